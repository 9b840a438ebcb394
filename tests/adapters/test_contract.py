"""What every adapter must do, each against its own virtual hardware."""

from functools import partial

import pytest

from mindsnake.cube import DIRECTIONS
from mindsnake_host.sim import runner
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.nxt import NxtRig
from tests.support.helpers import Table, contains, needs_unix
from tests.support.referee import Referee


def ev3_rig(*args, **kwargs):
    from mindsnake_host.sim.ev3.rig import Ev3Rig  # noqa: PLC0415 - not on Windows

    return Ev3Rig(*args, **kwargs)


def ev3_rig_with_aplay(*args, folder):
    folder.mkdir()
    (folder / "settings.json").write_text('{"sound": "aplay"}')
    return ev3_rig(*args, folder=folder)


@pytest.fixture(
    params=[
        pytest.param(DirectRig, id="direct"),
        pytest.param(ev3_rig, id="ev3", marks=needs_unix),
        pytest.param(ev3_rig_with_aplay, id="ev3-aplay", marks=needs_unix),
        pytest.param(NxtRig, id="nxt-usb"),
        pytest.param(partial(NxtRig, link="bluetooth"), id="nxt-bluetooth"),
    ]
)
def table(request, tmp_path):
    with Table(request.param, folder=tmp_path / "saved") as table:
        yield table
        assert not any(port.is_powered for port in table.robot.ports.values())
        assert [it["t"] for it in table.events] == sorted(it["t"] for it in table.events)


def test_the_bot_wins_and_the_record_is_saved(table, tmp_path):
    runner.play_bot(table.rig, 1, 1)
    referee = Referee()
    for event in table.events:
        referee(event)
    assert table.of("end", "result") == ["win"]
    assert table.robot.heard.count("tick") == len(table.of("move"))
    (records,) = (tmp_path / "saved").rglob("records.json")
    assert '"length": 9' in records.read_text()


def test_the_opening_is_heard_whole_and_in_order(table):
    table.start().wait(0.5)
    assert contains(table.robot.heard, "start", "level", "1", "center", "right", "food", "2", "7")


def test_all_six_directions_steer_and_are_spoken(table):
    table.start().press("centre", 2)
    for direction in (*DIRECTIONS[1:], "right"):
        assert table.point(direction, 2.2) == [direction]


def test_short_taps_count_once_each(table):
    table.start()
    for button in ("left", "right", "centre", "left"):
        table.robot.press(button, hold_ms=30)
        table.wait(0.3)
    assert table.of("press", "button")[1:] == ["left", "right", "centre", "left"]


def test_a_turn_interrupts_and_the_address_comes_again(table):
    table.start().press("centre", 2)
    table.robot.press("left")
    table.until("say", clip="food")
    assert contains(table.point("up", 4.5), "up", "food", "2", "7")


def test_quitting_ends_the_game_and_the_program(table):
    table.start().rig.quit()
    table.wait(3)
    assert table.of("end", "result") == ["quit"]
    assert not (table.rig.is_running)
