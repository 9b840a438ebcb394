"""What the player does, and what the robot says. Seed 1 puts the first food at two seven."""

from itertools import pairwise, product

import pytest

from mindsnake.cube import DIRECTIONS
from mindsnake.head import work_out_mounting
from mindsnake_host.sim import runner, simulate
from mindsnake_host.sim.robot import Mounting
from tests.support.helpers import Table, contains, eat_first_food, of

FOOD = ("food", "2", "7")


def test_the_menu_greets_and_waits():
    table = Table()
    assert table.wait(30) == ["hello", "rest", "list_hint", "menu", "menu_more"]
    assert not table.of("start")


@pytest.mark.parametrize(("button", "level"), [("left", 1), ("centre", 2), ("right", 3)])
def test_a_press_cuts_the_menu_short_and_starts(button, level):
    table = Table()
    table.wait(0.3)
    assert table.press(button, 6)[:8] == ["start", "level", str(level), "center", "right", *FOOD]
    kinds = [event["event"] for event in table.events]
    assert kinds[kinds.index("start") :][:3] == ["start", "aim", "food"]


def test_the_clock_waits_for_news_but_not_for_a_repeat():
    table = Table().start()
    began_ms = table.events[-1]["t"]
    assert table.robot.heard[-3:] == list(FOOD)
    assert table.press("left", 2.5) == list(FOOD)
    assert table.until("move")["t"] - began_ms == 5000


def test_the_original_clock_never_waits_and_never_drifts():
    table = Table(rules="original").start("right")
    due_ms = table.of("start", "t")[0]
    for move in range(6):
        table.robot.point("down" if move % 2 else "up")
        due_ms += 3000 - 10 * move
        assert 0 <= table.until("move")["t"] - due_ms < 40
    assert "danger" not in table.robot.heard
    assert table.press("left", 1.5)[-1] == "nofood"


def test_a_turn_is_confirmed_at_once_and_the_address_is_said_again_whole():
    table = Table()
    table.robot.press("left")
    table.until("say", clip="2")
    table.robot.place(0, -90)
    at_rest_ms = table.robot.now_ms
    assert table.until("say", clip="up")["t"] - at_rest_ms <= 200
    assert table.wait(2.5) == ["up", *FOOD]


def test_a_newer_turn_replaces_the_older():
    table = Table().start()
    table.robot.place(90, -90)
    heard = table.wait(0.2)
    table.robot.place(0, 90)
    assert heard + table.wait(1.5) == ["down"]


def test_a_tick_waits_for_the_word_to_end_and_the_address_goes_on():
    table = Table().start("centre")
    table.wait(3.4)
    heard = table.press("left", 3)
    assert [clip for clip in heard if clip != "tick"] == list(FOOD)
    assert "tick" in heard[1:3]


def test_the_beat_waits_for_a_turning_head_and_the_tick_follows_the_turn():
    table = Table().start()
    table.wait(4.76)
    assert table.point("up", 1.6)[:2] == ["up", "tick"]
    assert table.of("move", "direction") == ["up"]


def test_the_beat_waits_no_more_than_half_a_second():
    table = Table().start()
    due_ms = table.events[-1]["t"] + 5000
    while not table.of("move"):
        table.robot.place(table.robot.now_ms % 400 / 4, 0)
        table.wait(0.04)
    assert 400 < table.of("move", "t")[0] - due_ms <= 500


def test_a_restless_head_cannot_hold_the_clock_for_ever():
    table = Table()
    table.press("right")
    for turn in range(30):
        table.point("down" if turn % 2 else "up", 0.7)
    assert 15_000 < table.of("move", "t")[0] < 19_000


def test_a_fatal_heading_is_warned_of_on_level_one_only():
    assert contains(Table().start("left").wait(8), "tick", "danger", "wall")
    assert "danger" not in Table().start("centre").wait(12)


def test_a_lost_game_is_explained_and_one_press_plays_again():
    table = Table().start("right")
    assert table.wait(17) == [
        *("soon", "tick", "soon", "wall", "head", "2", "6", "right", "end", "len", "1"),
        *("level", "3", "again"),
    ]
    table.point("up")
    table.start()
    assert table.of("start", "seed") == [1, 2]
    assert table.of("aim", "direction") == ["right", "up"], "the zero is kept from game to game"


def test_a_meal_is_announced_and_a_record_is_kept(tmp_path):
    table = Table(folder=tmp_path).start()
    eat_first_food(table)
    assert table.wait(4)[:7] == ["tick", "eat", "len", "2", "food", *table.food_digits()]
    assert contains(table.wait(15), "end", "len", "2", "record")
    again = Table(folder=tmp_path).start()
    eat_first_food(again)
    assert again.until("end")["record"] is False


def test_expired_food_has_a_cue_and_a_new_address():
    table = Table().start("right")
    for move in range(6):
        table.robot.point("down" if move % 2 else "up")
        table.until("move")
    assert table.wait(2.5) == ["tick", "expire", "food", *table.food_digits()]
    assert ("food", *table.food_digits()) != FOOD


def test_pause_stops_the_clock_and_questions_are_still_answered():
    table = Table().start()
    eat_first_food(table)
    table.wait(4.5)
    assert table.press("centre", 70)[-2:] == ["pause", "pause_help"]
    assert table.press("right", 4) == ["head", "2", "7", "closer"]
    assert table.press("right", 6) == ["len", "2", "head", "2", "7", "2", "4"]
    assert table.point("up", 1.5) == ["up"]
    assert len(table.of("move")) == 2
    table.robot.press("centre")
    assert table.until("move", seconds=5.1)["direction"] == "up"


def test_an_answer_that_a_move_outdates_is_dropped():
    table = Table().start("centre")
    table.wait(3.8)
    assert table.press("right", 3) == ["head", "tick"]


def test_volume_stays_audible_and_is_saved(tmp_path):
    table = Table(folder=tmp_path).start()
    table.press("centre")
    for button in ["up"] * 4 + ["down"] * 12:
        table.press(button)
    assert table.of("volume", "percent") == [90, 100, *range(90, 0, -10)]
    assert '"volume": 10' in (tmp_path / "settings.json").read_text()


@pytest.mark.parametrize(("rules", "button"), [(None, "up"), ("practice", "right")])
def test_practice_has_no_clock_and_no_death(rules, button):
    table = Table(rules=rules)
    table.press(button, 120)
    table.until("say", clip="food")
    table.wait(3)  # the reminder is over, and the next is not due
    assert table.press("centre", 3) == ["tick", "head", "2", "6"]
    assert table.press("centre", 3) == ["wall"]
    assert len(table.of("move")) == 1
    assert table.of("end") == []


def test_a_player_who_begins_is_not_told_again_how_to_practise():
    mover, turner = Table(), Table()
    for table in (mover, turner):
        table.press("up", 0.5)
    assert mover.press("centre", 0.8) == ["right", "tick"]
    assert turner.point("up", 9) == ["up", "center", *FOOD]


def test_a_practice_move_waits_for_the_head_to_come_to_rest():
    table = Table()
    table.press("up", 10)
    table.point("left", 0.2)
    table.press("centre", 1)
    assert table.of("move", "direction") == ["left"]


def test_a_stall_costs_the_player_no_move():
    table = Table().start()
    table.wait(4.9)
    table.robot.advance(table.robot.now_ms + 30_000)
    back_ms = table.robot.now_ms
    assert table.until("move")["t"] - back_ms >= 1000


def set_up(table):
    table.press("down", 7)
    for direction in ("down", "closer"):
        table.press("centre")
        table.point(direction)
    return table.press("centre", 8)


@pytest.mark.parametrize("way", list(product((False, True), (1, -1), (1, -1))))
def test_set_up_works_out_each_of_the_eight_mountings(way, tmp_path):
    first = Table(mounting=Mounting(*way), folder=tmp_path)
    assert set_up(first)[0] == "setup_done"
    first.point("right")
    # The first has set-up's zero. The second is a new launch, with only what was saved.
    for table in (first, Table(mounting=Mounting(*way), folder=tmp_path)):
        table.press("up")
        for direction in DIRECTIONS[1:]:
            table.point(direction)
        assert table.of("aim", "direction") == list(DIRECTIONS)


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize(("port", "clip"), [("A", "still_a"), ("B", "still_b")])
def test_set_up_names_a_motor_that_does_not_count(port, clip, swapped):
    table = Table(mounting=Mounting(swapped))
    table.robot.ports[port].is_broken = True
    assert set_up(table)[:2] == [clip, "rest"]
    assert not table.of("mounting")


def test_any_other_button_leaves_set_up():
    table = Table()
    table.press("down")
    table.press("centre")
    assert table.press("left", 15) == ["rest", "menu", "menu_more"]
    assert not table.of("start")


def test_set_up_refuses_poses_that_are_not_quarter_turns():
    table = Table()
    table.press("down")
    for pose in [(0, 0), (90, 90), (90, 180)]:
        table.robot.place(*pose)
        heard = table.press("centre", 5)
    assert heard[0] == "setup_unclear"
    assert table.of("mounting") == []


def test_a_low_battery_is_announced_every_five_minutes():
    table = Table()
    table.robot.battery_mv = 5600
    table.wait(700)
    times = [event["t"] for event in table.of("say") if event["clip"] == "battery"]
    assert [round((b - a) / 60_000) for a, b in pairwise(times)] == [5, 5]


@pytest.mark.parametrize(
    ("down", "closer"), [((0, 90), (0, 180)), ((0, 54), (90, 54)), ((36, 90), (126, 90))], ids=str
)
def test_set_up_wants_a_clear_quarter_turn_of_each_motor(down, closer):
    assert work_out_mounting((0, 0), down, closer) is None
    assert work_out_mounting((0, 0), (35, 55), (160, 55))


def test_set_up_starts_again_when_the_counts_have_jumped():
    table = Table()
    table.press("down")
    table.press("centre")
    table.robot.unplug("A")
    table.wait(1)
    table.robot.plug("A")
    assert table.wait(8) == ["setup_rest"]


def test_a_new_level_is_announced_with_its_number():
    table = Table()
    runner.play_bot(table.rig, 1, 1)
    assert contains(table.heard, "len", "3", "fanfare", "levelup", "2", "food")


def test_asking_twice_gives_the_body_even_across_a_move():
    table = Table().start()
    table.wait(4.5)
    table.press("right", 1)
    assert table.of("move")
    assert contains(table.press("right", 4), "len", "1", "head", "2", "6")


@pytest.mark.parametrize(("level", "warns"), [(1, True), (2, False)])
def test_only_a_game_begun_on_level_one_warns_on_every_level(level, warns):
    events = simulate(seed=1, level=level)
    last_level_ms = of(events, "level", "t")[-1]
    assert (
        any(it["clip"] == "danger" for it in of(events, "say") if it["t"] > last_level_ms) == warns
    )


@pytest.mark.parametrize(
    ("turned", "said"), [((), "setup_still"), (("down",), "still_a")], ids=["neither", "only B"]
)
def test_set_up_says_what_was_not_turned(turned, said):
    table = Table()
    table.press("down")
    table.press("centre")
    for direction in turned:
        table.robot.place(0, 90 * (direction == "down"))
    table.press("centre")
    assert table.press("centre", 8)[0] == said
