"""The list, the pace, and settings that change beside a running game."""

import json

import pytest

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim import simulate
from mindsnake_host.sim.direct import DirectBrick
from tests.support.helpers import Table, contains, eat_first_food, of

GAMES = ["lesson", "practice", "standard", "race", "endless", "original", "fly", "missions"]
ITEMS = [*GAMES, "help", "pace", "setup"]


def choose(table, item, hold=True):
    if hold:
        table.hold("left")
    while table.of("list", "item")[-1] != item:
        table.press("right")
    return table.press("centre", 9)


@pytest.mark.parametrize("button", ["left", "centre", "right", "up", "down"])
def test_any_hold_in_the_menu_opens_the_list_and_does_nothing_else(button):
    table = Table()
    assert table.hold(button, 8)[-2:] == ["name_lesson", "list_help"]
    assert table.of("list", "items") == [ITEMS]
    assert table.of("start") + table.of("setup") == []


def test_a_slow_tap_is_still_a_tap():
    table = Table()
    table.robot.press("right", hold_ms=950)
    assert table.until("start")["level"] == 3
    table.wait(2)
    assert not table.of("list")


def test_left_and_right_step_round_the_list():
    table = Table()
    table.hold("centre", 8)
    assert [table.press("right", 2.5) for _ in ITEMS] == [
        ["name_" + item] for item in (*ITEMS[1:], ITEMS[0])
    ]
    assert table.press("left", 1.6) == ["name_setup"]
    table.press("centre")
    assert table.of("setup")


@pytest.mark.parametrize("button", ["left", "centre", "right", "up"])
def test_a_slow_finger_in_a_game_loses_nothing(button):
    table = Table().start()
    table.wait(3.5)
    assert "name_go_on" in table.hold(button, 60)
    assert not table.of("move")
    table.point("up")
    assert contains(table.press("centre", 5), "head", "2", "5")
    assert table.until("move")["direction"] == "up"
    assert len(table.of("start")) == 1


def test_a_replug_under_the_list_takes_a_new_zero_for_the_game():
    table = Table().start()
    table.hold("left")
    table.robot.unplug("B")
    table.point("up")
    table.robot.plug("B")
    assert "rezero" in table.point("right", 6)
    assert table.press("centre", 2)[0] == "name_go_on"
    table.press("centre")
    assert table.until("move")["direction"] == "right"


def test_another_choice_ends_the_game_and_is_remembered(tmp_path):
    table = Table(folder=tmp_path).start()
    assert choose(table, "endless")[:4] == ["name_endless", "level", "1", "again"]
    assert table.of("end", "result") == ["quit"]
    again = Table(folder=tmp_path).start("centre")
    assert again.of("start", "rules") == ["endless"]
    assert again.of("start", "level") == [1]


def test_back_in_the_list_ends_the_game():
    table = Table().start()
    table.hold("left")
    table.press("back")
    assert table.of("end", "result") == ["quit"]


@pytest.mark.parametrize("rules", ["practice", "race"])
def test_a_game_with_no_levels_starts_at_once_unless_the_rest_pose_is_needed(rules):
    fresh, zeroed = Table(), Table().start()
    assert choose(fresh, rules) == ["rest", "name_" + rules, "begin"]
    assert not fresh.of("start")
    choose(zeroed, rules)
    assert zeroed.of("start", "rules") == ["standard", rules]


@pytest.mark.parametrize(("pace", "times"), [("slow", 2), ("slower", 3)])
def test_a_slow_pace_is_remembered_stretches_each_move_and_has_its_record(tmp_path, pace, times):
    table = Table(folder=tmp_path)
    assert choose(table, "pace") == ["pace_normal"]
    assert contains(choose(table, pace, hold=False), "pace_" + pace, "menu")
    again = Table(folder=tmp_path).start()
    eat_first_food(again)
    assert again.until("end")["record"]
    assert again.of("clock", "move_ms")[:3] == [5000 * times, 5000 * times, 4990 * times]
    assert again.of("start", "pace") == [pace]
    assert json.loads((tmp_path / "records.json").read_text()).keys() == {
        "format",
        f"standard {pace}",
    }


@pytest.mark.parametrize("rules", ["standard", "original"])
def test_a_slow_game_has_the_same_food_and_moves(rules):
    games = [simulate(rules=rules, pace=pace, seed=2) for pace in ("normal", "slower")]
    assert of(games[0], "food", "cells")[0] == of(games[1], "food", "cells")[0]
    assert of(games[1], "end", "result") == ["win"]
    meals = [[move["ate"] for move in of(game, "move")].index(True) for game in games]
    assert abs(meals[0] - meals[1]) <= 2


def test_a_script_can_hold():
    events = simulate("0.5 HOLD center\n3 press centre\n5 press centre")
    assert of(events, "start", "rules") == ["lesson"]


def test_a_flat_game_has_no_list():
    events = simulate("0.5 hold centre\n2 hold up", rules="touch")
    assert of(events, "list") == []
    assert "up" in of(events, "move", "direction")


def test_a_contest_makes_every_game_one_race_and_leaves_the_settings_beneath(tmp_path):
    (tmp_path / "settings.json").write_text('{"contest": 7, "rules": "endless", "seed": 3}')
    table = Table(folder=tmp_path)
    table.press("up")
    choose(table, "race")
    assert table.of("list", "items")[0] == ["go_on", "race", "help", "setup"]
    starts = [(it["rules"], it["seed"], it["contest"]) for it in table.of("start")]
    assert starts == [("race", 7, 7)] * 2
    assert json.loads((tmp_path / "settings.json").read_text())["rules"] == "endless"


def test_new_settings_wait_for_the_next_game(tmp_path):
    table = Table(folder=tmp_path).start()
    table.press("up")
    (tmp_path / "settings.json").write_text('{"contest": 7, "volume": 90}')
    table.rig.session._listeners[0].refresh()
    assert table.until("end")["result"] == "wall"
    assert table.wait(12)[-2:] == ["name_race", "begin"]
    (tmp_path / "settings.json").write_text('{"rules": "endless", "volume": 90}')
    table.rig.session._listeners[0].refresh()
    assert table.wait(3) == ["name_endless"]
    assert table.start().of("start", "rules") == ["standard", "endless"]


def test_a_keyboard_opens_the_list_at_once_and_does_nothing_else():
    table = Table(rules="race")
    table.press("centre")
    for _ in range(2):
        table.robot.press("list")
        table.wait(0.04)
    assert table.of("list", "item") == ["go_on"]
    assert not table.of("move")


def test_a_new_volume_reaches_the_speaker(tmp_path, monkeypatch):
    table, volumes = Table(folder=tmp_path), []
    monkeypatch.setattr(DirectBrick, "act", lambda _, output: volumes.append(output.volume_percent))
    table.wait(1)
    table.rig.session.saved.changes = {"volume": 30}
    table.wait(1)
    assert list(filter(None, volumes)) == [80, 30]


@pytest.mark.parametrize(
    ("listed", "items"),
    [
        ("all", " ".join(GAMES)),
        (" Fly, lesson,fly", "fly lesson"),
    ],
)
def test_the_list_is_a_setting(listed, items):
    table = Table(listed=listed)
    table.hold("centre")
    assert table.of("list", "items") == [[*items.split(), "help", "pace", "setup"]]


@pytest.mark.parametrize("listed", ["", "plc", "lesson,snake", None, ["fly"]])
def test_a_wrong_list_is_explained(listed):
    with pytest.raises(MindSnakeError, match=r"The list cannot be .* lesson, practice"):
        simulate(listed=listed)
