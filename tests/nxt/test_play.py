"""The game through the bridge, on virtual time."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from mindsnake import clips
from mindsnake.brick import Output
from mindsnake_host.nxt import play
from mindsnake_host.nxt.bridge import Bridge
from mindsnake_host.nxt.device import Info
from mindsnake_host.nxt.sounds import ComputerSounds, NxtSounds
from mindsnake_host.nxt.spoken import PROMPT
from mindsnake_host.sim import runner
from mindsnake_host.sim.robot import Mounting
from tests.nxt.bench import (
    both_links,
    connect_to,
    english,
    fresh_table_on,
    install,
    new_brick,
    table_on,
)
from tests.support.helpers import contains


def say(bridge, clip):
    output = Output()
    output.clip = clip
    bridge.act(output)
    while bridge.sense().speaking:
        bridge.wait()


def prompts(brick):
    ((pitch_hz, _),) = PROMPT
    return sum(it[1:4] == b"\3" + pitch_hz.to_bytes(2, "little") for it in brick.telegrams)


@both_links
@pytest.mark.parametrize(("rules", "level"), [("standard", 3), ("original", 1), ("practice", 1)])
def test_the_bot_wins(link, rules, level):
    with fresh_table_on(link, rules=rules, seed=level) as table:
        runner.play_bot(table.rig, 1, level)
    assert table.of("end", "result") == ["win"]
    assert table.robot.heard.count("tick") == len(table.of("move"))
    assert table.rig.machine.menu_presses == 0
    assert table.rig.messages == []
    assert table.of("faults") == []


def test_the_bot_wins_and_no_word_is_clipped_on_an_uneven_link():
    random = Random(1)
    with table_on("bluetooth") as table:
        brick, send = table.rig.machine, table.rig.machine.send

        def send_unevenly(telegram):
            brick.times_ms = (random.randrange(10, 70), random.randrange(10, 70), 1500, 5000)
            send(telegram)

        brick.send = send_unevenly
        runner.play_bot(table.rig, 2, 2)
    said = [clips.PHRASES.get(clip, clip) for clip in table.of("say", "clip")]
    assert table.of("end", "result") == ["win", "win"]
    assert table.robot.heard.count("tick") == len(table.of("move"))
    assert len(table.robot.heard) >= len(list(filter(None, said))) - len(table.of("cut"))


@both_links
def test_every_clip_is_heard_whole_back_to_back(link):
    brick, names = new_brick(link), [*clips.WORDS, *clips.CUES, "tick", *clips.PHRASES]
    install(brick)
    with connect_to(brick) as connection:
        bridge = Bridge(connection, NxtSounds(connection, english()))
        for clip in names:
            say(bridge, clip)
        brick.advance(400)
    assert brick.robot.heard == list(filter(None, (clips.PHRASES.get(it, it) for it in names)))


def test_the_menu_says_ready_once_and_nothing_of_up_or_down():
    with table_on("usb") as table:
        assert table.wait(15) == ["hello", "rest", "list_hint", "ready"]
        assert table.of("say", "clip") == ["hello", "rest", "list_hint", "menu"]


def test_a_computer_with_no_loudspeaker_keeps_nobody_waiting():
    with table_on("usb", computer_speaks=False) as table:
        assert table.wait(2) == ["ready"]


@both_links
def test_no_press_is_lost_though_the_counters_wrap_and_the_head_never_rests(link):
    with table_on(link) as table:
        table.start().press("centre")
        for number in range(300):
            table.robot.turn(0, 90 * (number % 2))
            table.robot.press("left", hold_ms=20)
            table.wait(0.1)  # the firmware merges quicker taps
        assert table.of("press", "button").count("left") > 290
        table.wait(1)
        assert table.of("press", "button") == ["left", "centre", *["left"] * 300]


def test_a_press_from_before_the_menu_is_not_the_games():
    def press(brick):
        brick.robot.press("left")
        brick.advance(500)

    with table_on("usb", press) as table:
        table.wait(1)
        assert table.of("press") == []


@both_links
def test_grey_quits_and_the_menu_is_unlocked_only_once_it_is_let_go(link):
    with table_on(link) as table:
        brick = table.start().rig.machine
        assert brick.is_locked
        table.robot.press("back", hold_ms=1200)
        table.wait(5)
        assert table.of("end", "result") == ["quit"]
        assert not (table.rig.is_running)
        assert not (brick.is_locked)
        assert brick.menu_presses == 0
        assert brick.is_on


def test_an_error_unlocks_the_menu_even_over_a_link_that_died_unnoticed():
    brick = new_brick("bluetooth")

    def crash():
        with connect_to(brick, pytest.fail):
            brick.drop_link(0)
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        crash()
    assert not brick.is_locked


@both_links
@pytest.mark.slow
def test_a_running_program_is_stopped_first(link):
    with table_on(link, lambda brick: brick.run_program(name="Rover.rxe")) as table:
        table.start()
        assert table.point("up", 1.5)[0] == "up"
        assert table.rig.messages == ["Stopping Rover.rxe, which is running on the NXT."]
        assert table.rig.machine.is_locked
        assert table.of("faults") == []


@pytest.mark.slow
def test_fifteen_minutes_of_play_do_not_put_the_brick_to_sleep():
    with table_on("bluetooth", rules="endless") as table:
        while table.robot.now_ms < 15 * 60_000:
            table.start().until("end")
        assert table.rig.machine.is_on
        assert table.of("faults") == []


def test_volume_0_is_raised_told_and_put_back():
    with table_on("usb", lambda brick: brick.set_volume(0), computer_speaks=False) as table:
        assert table.wait(2) == ["ready"]
        assert table.rig.messages == ["The NXT's volume was 0. It is 3 until you quit."]
    assert table.rig.machine.volume == 0


def test_a_chosen_volume_is_kept_and_a_later_0_is_noticed():
    with table_on("usb", lambda brick: brick.set_volume(1)) as table:
        table.start().press("centre", 2)
        assert table.rig.machine.volume == 1
        table.rig.machine.set_volume(0)
        table.wait(3.5)
        assert table.point("up", 1.5)[0] == "up"


def test_a_low_battery_is_told_and_play_goes_on():
    with table_on("usb") as table:
        table.start().robot.battery_mv = 6000
        table.until("say", clip="battery")
        table.until("move")
        assert table.of("faults", "faults") == [["battery"]]
        assert prompts(table.rig.machine) == 1
        assert table.rig.machine.is_locked


@both_links
def test_set_up_learns_the_mounting_and_the_next_run_has_it(link, tmp_path):
    mounting = Mounting(swapped=True, sign_a=-1)
    with table_on(link, mounting=mounting, folder=tmp_path, setup=True) as table:
        for word, pose in (("right", (0, 0)), ("down", (0, 90)), ("closer", (90, 90))):
            assert table.wait(2) == [word]
            table.robot.place(*pose)
            table.press("centre", 0)
        assert table.wait(6) == ["setup_done", "rest", "ready"]
        assert prompts(table.rig.machine) == 3
    assert json.loads((tmp_path / "settings.json").read_text())["swapped"]
    with table_on(link, mounting=mounting, folder=tmp_path) as table:
        assert table.start().point("farther", 1.5)[0] == "farther"


def test_set_up_finds_an_unplugged_motor():
    with table_on("usb", prepare=lambda robot: robot.unplug("A"), setup=True) as table:
        for pose in ((0, 0), (0, 90), (90, 90)):
            table.robot.place(*pose)
            table.press("centre", 1.5)
        assert contains(table.of("say", "clip"), "still_a")


def test_each_brick_has_a_folder_of_its_own(home):
    first, second = (play.folder_of(Info("NXT", f"00:16:53:00:00:0{n}", 0)) for n in (1, 2))
    assert first == home / "nxt" / "001653000001"
    assert second == home / "nxt" / "001653000002"


def test_the_computer_says_whole_sentences_and_the_brick_nothing():
    brick, calls = new_brick(), []
    speaker = SimpleNamespace(play=calls.append, stop=lambda: calls.append("stop"))
    with connect_to(brick) as connection:
        bridge = Bridge(connection, ComputerSounds(speaker, brick.robot.voice, connection.clock))
        say(bridge, "menu")
        assert 0 <= bridge.now_ms() - brick.robot.voice.duration_ms("menu") < 100
        for cut, clip in ((False, "food"), (True, None)):
            output = Output()
            output.cut, output.clip = cut, clip
            bridge.act(output)
        assert not bridge.sense().speaking
    assert calls == ["menu", "food", "stop"]
    assert brick.robot.heard == []
