"""The menu: presses that come early, the rest pose, and the offer of help."""

from pathlib import Path

import pytest

from mindsnake_host.sim import simulate
from tests.support.helpers import Table, of

SCRIPTS = Path(__file__).parent / "scripts"
VERDICT = ["wall", "head", "2", "6", "right", "end", "len", "1"]


def test_help_is_offered_once_after_two_quick_losses():
    table, offers = Table(), []
    for _ in range(5):
        table.start().until("end")
        offers.append("offer" in table.wait(15))
    assert offers == [False, True, False, False, False]


@pytest.mark.parametrize("name", ["late-press", "late-quieter"])
def test_a_press_that_was_meant_for_the_game_does_nothing(name):
    events = simulate((SCRIPTS / f"{name}.txt").read_text(), seed=1)
    (end,) = of(events, "end")
    assert 0 < of(events, "press", "t")[-1] - end["t"] < 1000
    after = events[events.index(end) :]
    assert of(after, "start") + of(after, "setup") + of(after, "cut") == []
    assert of(after, "say", "clip")[-8:-3] == ["len", "2", "record", "star", "stars_1"]


def just_lost(wait_s):
    table = Table().start("right")
    table.until("end")
    table.wait(wait_s)
    return table, len(table.heard[: table.heard.index("tick") + 2])


def test_a_later_level_press_waits_for_the_whole_verdict():
    table, before = just_lost(1.1)
    table.press("centre", 8)
    assert table.heard[before:][:11] == [*VERDICT, "start", "level", "3"]


@pytest.mark.parametrize(
    "act",
    [
        lambda table: table.hold("left", 1.1),
        lambda table: table.wait(1.1) + table.press("down"),
        lambda table: table.wait(1.1) + table.press("up"),
        lambda table: table.point("up"),
    ],
    ids=["an early hold", "down", "up", "a turn"],
)
def test_nothing_else_is_carried_over(act):
    table, before = just_lost(0)
    act(table)
    table.wait(12)
    assert table.heard[before:] == [*VERDICT, "level", "3", "again"]


def test_fiddling_before_the_first_press_brings_the_rest_pose_again():
    table = Table()
    table.wait(20)
    table.robot.place(15, -15)
    assert table.wait(5) == []
    assert table.point("left", 20).count("rest") in (1, 2)
    assert table.point("right", 3.5)[0] == "rest"
    assert "left" not in table.heard
    assert table.start().point("up", 1.5)[0] == "up"


def test_once_there_is_a_zero_the_menu_names_directions():
    table, _ = just_lost(12)
    assert table.point("closer", 3) == ["closer"]


def test_the_zero_is_where_the_head_was_as_the_button_went_down():
    events = simulate("0.5 press left\n0.56 head 0 -90")
    assert of(events, "move", "direction") == ["up"]
