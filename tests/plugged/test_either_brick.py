"""What an EV3 and an NXT share as controls, on the virtual bricks."""

import json

import pytest

from mindsnake_host import languages
from mindsnake_host.controls.mountings import MAX_BRICKS
from mindsnake_host.controls.troubles import OF_OPENING, TROUBLES
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.sim.robot import Mounting
from mindsnake_host.voices.clips import PLUG_PHRASES
from tests.controls.hands import OnEv3, OnKeys, OnNxt
from tests.support.helpers import contains


@pytest.fixture(params=[OnEv3, OnNxt])
def hands(request):
    return request.param


def in_a_game(player):
    player.wait(1)
    player.press("left")
    player.wait(6)
    assert player.status["phase"] == "playing"
    return player


def set_up(player):
    player.wait(1)
    player.open_list()
    for button in ("left", "centre", "centre"):
        player.press(button)
        player.wait(0.4)
    for pose in ((0, 90), (90, 90)):
        player.robot.place(*pose)
        player.wait(0.4)
        player.press("centre")
        player.wait(0.4)
    assert player.wait(3)[0] == "setup_done"


def steers_up(player):
    in_a_game(player).robot.place(0, -90)
    return player.wait(1.5)[:1] == ["up"]


def test_the_robot_speaks_within_a_second_and_asks_for_the_rest_pose(hands):
    player = hands()
    player.wait(1)
    assert player.of("say", "clip") == ["rest"]
    more = ["menu_more"] if hands is OnEv3 else []  # an NXT has no Up or Down
    assert player.wait(15) == ["rest", "list_hint", "level", "1", "again", *more]


def test_the_page_draws_the_head_as_it_stands_even_before_the_first_press(hands):
    player = hands()
    player.wait(1)
    player.robot.place(40, 100)
    player.wait(0.2)
    assert player.status["head"] == {"a": 40, "b": 100, "direction": "down"}


def test_a_pulled_cable_halts_the_game_and_presses_made_meanwhile_are_dropped(hands):
    player = in_a_game(hands())
    player.lose()
    player.point("up")
    for button in ("centre", "left", "centre", "back" if hands is OnNxt else "right"):
        player.press(button)
        player.wait(1)
    player.wait(5)
    assert player.played[-2:] == ["plug_lost", "plug_care"]
    assert (player.status["trouble"], player.of("move")) == ("lost", [])
    player.find_again()
    player.wait(10)
    assert (player.status["trouble"], player.of("press", "button")) == ("", ["left"])
    assert player.of("move", "direction")[0] == "up"


def test_a_brick_that_was_switched_off_asks_for_the_rest_pose_and_the_game_goes_on(hands):
    player = in_a_game(hands())
    player.brick.switch_off() if hands is OnEv3 else player.brick.power_cycle(5000)
    assert "plug_lost" in player.wait(5)
    player.brick.switch_on() if hands is OnEv3 else None
    assert "rezero" in player.wait(16)
    player.press("centre")
    player.wait(12)
    assert (player.of("move", "direction")[0], len(player.of("start"))) == ("right", 1)


@pytest.mark.parametrize(("trouble", "said"), [("hidden", ["plug_hidden"]), ("no_sound", [])])
def test_a_page_that_cannot_be_played_on_halts_the_game_and_takes_no_press(hands, trouble, said):
    player = in_a_game(hands())
    player.send("page", trouble=trouble)
    player.press("back")
    assert player.wait(15) == said
    assert player.of("move") + player.of("end") == []
    player.send("page", trouble="")
    player.wait(10)
    assert player.of("move")


def test_back_ends_the_game_and_the_robot_stays(hands):
    player = in_a_game(hands())
    player.press("back")
    assert player.wait(8)[-1] == "again"
    assert player.of("end", "result") == ["quit"]
    assert len(in_a_game(player).of("start")) == 2


def test_the_keys_that_do_not_steer_work_beside_the_brick(hands):
    player = in_a_game(hands())
    for key in ("up", "louder", "food", "go"):
        player.send("type", key=key)
    assert player.of("press", "button")[1:] == ["up", "left", "centre"]
    assert (player.status["volume_percent"], player.of("aim", "direction")) == (90, ["right"])


def test_a_low_battery_is_told_of(hands):
    player = in_a_game(hands("practice"))
    player.robot.battery_mv = 5600
    assert "battery" in player.wait(15)


def test_leaving_gives_the_menu_back_and_keeps_the_game(hands):
    player = in_a_game(hands())
    player.point("up")
    player.wait(1)
    player.send("take_up", controls="keys")
    assert player.wait(10)[-2:] == ["plug_menu_back", "pause_keys"]
    assert player.brick.is_menu_live if hands is OnEv3 else not player.brick.is_locked
    player.send("type", key="go")
    player.wait(10)
    assert (player.of("move", "direction")[0], player.status["trouble"]) == ("up", "")


def test_an_nxt_that_is_out_of_reach_cannot_be_unlocked_and_the_robot_says_what_to_do():
    player = in_a_game(OnNxt())
    player.lose()
    player.wait(2)
    player.send("take_up", controls="keys")
    assert "plug_locked" in player.wait(10)


def test_each_brick_keeps_its_own_mounting_and_the_keys_have_none(hands, tmp_path):
    def crossed(brick, robot):
        robot.mounting = Mounting(swapped=True, sign_a=-1, sign_b=-1)

    def another(brick, robot):
        brick.serial = brick.address = "001653ABCDEF" if hands is OnEv3 else bytes(range(1, 7))

    assert not steers_up(hands(folder=tmp_path, prepare=crossed))
    set_up(hands(folder=tmp_path, prepare=crossed))
    assert steers_up(hands(folder=tmp_path, prepare=crossed))
    assert steers_up(hands(folder=tmp_path, prepare=another))
    stored = json.loads((tmp_path / "settings.json").read_text())
    assert (stored["swapped"], len(stored["bricks"])) == (False, 1)


@pytest.mark.parametrize("bricks", [7, [], {"0016533F0A1B": {"sign_b": 5}}, {"0016533F0A1B": None}])
def test_a_mounting_that_cannot_be_read_is_the_usual_one(tmp_path, bricks):
    (tmp_path / "settings.json").write_text(json.dumps({"bricks": bricks}))
    assert steers_up(OnEv3(folder=tmp_path))


def test_the_mountings_of_many_bricks_still_fit_in_the_settings(tmp_path):
    usual = {"swapped": False, "sign_a": 1, "sign_b": 1}
    many = {f"FF{number:010}": usual for number in range(MAX_BRICKS)}
    (tmp_path / "settings.json").write_text(json.dumps({"bricks": many}))
    set_up(OnEv3(folder=tmp_path))
    kept = json.loads((tmp_path / "settings.json").read_text())["bricks"]
    assert (len(kept), "0016533F0A1B" in kept) == (MAX_BRICKS, True)


def test_a_contest_counts(hands, tmp_path):
    player = hands(folder=tmp_path, contest=1203)
    bot = Bot(player, games=1)
    while not bot.is_done:
        player.step()
        bot.act()
    assert player.of("start", "contest") == [1203]
    assert [player.status["records"]["race"]["time_ms"]] == player.of("end", "time_ms")


@pytest.mark.parametrize("trouble", OF_OPENING)
def test_a_brick_that_will_not_open_is_explained_and_the_keys_play_on(trouble):
    player = OnKeys()
    player.wait(20)
    player.send("plug_failed", trouble=trouble)
    assert tuple(player.wait(10)) == TROUBLES[trouble] != ()
    assert player.status["trouble"] == trouble
    assert in_a_game(player).status["trouble"] == ""


def test_every_trouble_is_shown_and_every_sentence_is_for_one():
    assert {f"plug.{trouble}" for trouble in TROUBLES} <= set(languages.words("en"))
    assert {clip for clips in TROUBLES.values() for clip in clips} == {*PLUG_PHRASES, "battery"}


@pytest.mark.parametrize(
    "message",
    [
        {"do": "report", "hex": "xyz"},
        {"do": "report", "hex": 7},
        {"do": "page", "trouble": "lost"},
        {"do": "plug_failed", "trouble": []},
        {"do": "take_up", "controls": "bot"},
    ],
    ids=str,
)
def test_a_wrong_message_is_refused(message):
    player = OnEv3()
    with pytest.raises(MindSnakeError):
        player.game.receive(player.tab, message)


def test_a_verdict_that_a_pulled_cable_cuts_short_is_finished_afterwards(hands):
    player = in_a_game(hands())
    while not player.of("end"):
        player.step()
    player.lose()
    player.wait(10)
    before = len(player.played)
    player.find_again()
    player.wait(12)
    assert contains(player.played[before:], "head", "2", "6", "right", "end", "len", "1")


def test_stopping_the_program_gives_the_menu_back_with_a_warning(hands):
    player = in_a_game(hands())
    player.game.close()
    assert "plug_menu_back" in player.wait(5)
    assert player.brick.is_menu_live if hands is OnEv3 else not player.brick.is_locked


def test_an_nxt_that_stalls_halts_the_game_although_its_loop_is_still_waiting():
    player = in_a_game(OnNxt())
    for _ in range(100):  # the game's timer runs on, and the brick's loop does not
        player.game.advance(100)
    assert (player.status["trouble"], player.of("move")) == ("lost", [])
