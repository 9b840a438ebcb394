"""The ladder of missions: its data, its rules, and what the robot says."""

import json
from itertools import pairwise

import pytest

from mindsnake.cube import distance
from mindsnake.games.snake.missions.plan import MISSIONS, WAYS, Mission
from mindsnake_host.logs.transcript import spoken
from mindsnake_host.sim import runner, simulate
from mindsnake_host.voices import load
from tests.support import forgetful
from tests.support.checker import Checker, digits
from tests.support.helpers import Table, contains, of
from tests.support.solver import after_move, shortest_way

LETTERS = {way: letter for letter, way in WAYS.items()}
LAST = len(MISSIONS)
NUMBERS = range(1, LAST + 1)


def at(mission, **more):
    """A robot that has told that mission's task."""
    table = Table(rules="missions", mission=mission, **more)
    table.press("centre", 45)
    return table


def walk(table, ways):
    for way in ways:
        table.point(way)
        table.press("centre", 0.7)
    return table


def listen(table, seconds=19):
    """Less than a reminder takes to come."""
    heard = len(table.heard)
    table.wait(seconds)
    return table.heard[heard:]


def crash(table):
    """Into the top of the cube. Then it begins the mission again."""
    ends = len(table.of("end"))
    while len(table.of("end")) == ends:
        walk(table, ["up"]).wait(6 * (table.of("start", "rules")[-1] == "mission_beat"))
    return listen(table) + table.press("centre", 30)


def choose(table, *items):
    table.hold("centre")
    for item in items:
        assert item in table.of("list", "items")[-1]
        while table.of("list", "item")[-1] != item:
            table.press("right")
        table.press("centre", 1)
    return table


@pytest.mark.parametrize("number", NUMBERS)
def test_a_mission_can_be_won_and_its_way_is_a_shortest_one(number):
    mission = MISSIONS[number - 1]
    cells = (*mission.snake, *mission.stones, *mission.food)
    assert len(set(cells)) == len(cells), "two things lie in one cell"
    assert set(map(distance, mission.snake, mission.snake[1:])) <= {1}, (
        "the snake's cells must touch"
    )
    shortest = shortest_way(mission)
    assert shortest, "it cannot be won"
    advice = f"Write this way: {''.join(map(LETTERS.get, shortest))}"
    assert len(mission.way) == len(shortest), advice
    state = mission.snake, mission.food
    for way in mission.way:
        assert (state := after_move(mission, *state, way)), advice
    assert not state[1], advice


@pytest.mark.parametrize("voice", ["en", pytest.param("ru", marks=pytest.mark.slow)])
def test_the_bot_climbs_the_ladder_by_ear_with_each_mission_in_two_minutes(voice):
    events, checker = simulate(rules="missions", games=LAST, voice=voice), Checker()
    for event in events:
        checker(event)
    assert of(events, "start", "mission") == [*NUMBERS]
    assert of(events, "end", "result") == ["win"] * LAST
    starts_ms = of(events, "start", "t")
    assert max(map(int.__sub__, starts_ms[1:], starts_ms)) < 120_000  # with its verdict
    ideas = [it for it in of(events, "say", "clip") if it.startswith("idea_")]
    assert ideas == [
        f"idea_{it}" for it in ("moves", "layers", "stones", "memory", "knot", "beat", "all")
    ]
    total = [it["line"] for it in of(events, "say") if it["clip"] == "all_stars"][-1]
    assert spoken(load("en"), total) == f"Stars in all: {sum(of(events, 'end', 'stars'))}"
    assert of(events, "say", "clip").count("missions_done") == 1


def test_the_first_mission_cannot_be_lost():
    table = walk(at(1), ["up"] * 3 + ["left", "right"] * 10)
    assert table.of("end") == []
    assert walk(table, ["down", "right", "closer"]).of("end", "stars") == [1]


@pytest.mark.parametrize(("detour", "stars"), [(0, 3), (1, 2), (2, 1)])
def test_stars_go_by_the_fewest_moves(detour, stars):
    table = walk(at(2), ["up", "down"] * detour + MISSIONS[1].way)
    assert table.of("end", "stars") == [stars]
    assert contains(table.heard + listen(table), *["star"] * stars, f"stars_{stars}", "all_stars")


def test_the_task_names_every_cell_and_a_stone_ends_it():
    table = at(20)
    mission = MISSIONS[19]
    snake, stones = (
        [d for cell in it for d in digits(cell)] for it in (mission.snake, mission.stones)
    )
    assert table.heard[table.heard.index("idea_moves") - 2 :][:2] == ["mission", "20"]
    assert contains(table.heard, "fewest", "10", "len", "7", "head", *snake, "stones", *stones)
    table.press("left", 3)
    assert table.press("left", 4) == ["stones", *stones]
    assert walk(table, ["up"]).of("end", "result") == ["stone"]
    assert contains(table.heard + listen(table), "stone", "head", "2", "2", "up", "end")


def test_food_by_heart_is_named_only_before_the_first_move():
    table = at(11)
    assert table.press("left", 5) == ["food", "2", "9", "food", "2", "2"]
    walk(table, ["left"])
    assert table.press("left", 3) == ["to_eat", "2"]
    assert "food" not in listen(choose(table, "go_on"), 60)


def test_the_beat_waits_for_the_player_and_again_after_any_interruption():
    table = at(22)
    assert (table.of("move"), contains(table.heard, "food", "2", "2", "begin")) == ([], True)
    table.point("farther")
    table.press("centre")
    table.until("move")
    choose(table, "go_on").wait(60)
    table.robot.unplug("A")
    table.wait(2)
    table.robot.plug("A")
    table.robot.place(0, 0)
    table.wait(5)
    assert contains(table.press("centre", 30), "head", "2", "2")
    assert len(table.of("move")) == 1
    table.press("centre")
    assert table.until("move")["direction"] == "right"


def test_a_player_who_is_lost_starts_again():
    table = walk(at(6), ["farther", "closer"] * 7)
    assert table.of("end", "result") == ["astray"]


def test_two_failures_give_a_hint_and_four_a_way_on():
    table = at(6)
    assert "hint" not in crash(table)
    assert contains(crash(table), "hint", *MISSIONS[5].way[:2])
    assert "offer_skip" not in crash(table)
    assert "offer_skip" in crash(table)
    assert "hint" not in listen(choose(table, "skip"))
    assert table.of("start", "mission") == [6] * 5 + [7]


def test_the_hint_can_be_heard_again():
    table = at(6)
    crash(table)
    crash(table)
    table.press("left", 2)
    assert contains(table.press("left", 9), "stones", "2", "5", "hint", *MISSIONS[5].way[:2])


def test_food_by_heart_is_named_once_even_to_a_player_who_moves_too_soon():
    table = Table(rules="missions", mission=13)
    table.press("centre", 1)
    assert contains(table.press("centre", 9), "food", "2", "1", "food", "2", "9")
    assert "food" not in walk(table, ["up"]).press("left", 3)


@pytest.mark.parametrize("button", ["left", "centre", "right"])
def test_an_idea_that_was_cut_short_is_told_at_the_next_try(button):
    table = Table(rules="missions", mission=11)
    table.press("centre", 2)
    table.press(button, 1)
    assert "idea_memory" in crash(table)
    assert "idea_memory" not in crash(table)


def test_after_the_list_the_beat_is_explained_and_nothing_says_that_it_runs():
    table = Table(rules="missions", mission=21)
    table.press("centre", 2)
    table.hold("centre", 3)
    heard = table.press("centre", 60)
    assert "idea_beat" in heard
    assert not {"start", "pause"} & set(heard)
    assert heard.count("begin") > 1  # with the reminder


@pytest.mark.parametrize(
    ("food", "way", "cause"),
    [("26", "X", "'X'"), ("2 6", "R", "'2'"), ("46", "R", "'46'"), ("26,29", "RC", "'26,29'")],
)
def test_a_slip_in_a_pupils_mission_is_named(food, way, cause):
    with pytest.raises(ValueError, match=cause):
        Mission(food, way)


def test_nobody_is_stuck_on_the_last_mission():
    table = at(LAST)
    for _ in range(4):
        heard = crash(table)
    assert "offer_skip" in heard
    assert choose(table, "skip").of("start", "mission")[-1] == 1


def test_the_robot_remembers_the_ladder_and_each_best(tmp_path):
    table = walk(at(2, folder=tmp_path, pace="slow"), ["up", "down", *MISSIONS[1].way])
    assert contains(listen(table, 30), "offer_stars")
    listen(choose(table, "again"))
    walk(table, MISSIONS[1].way).wait(2)
    table = Table(folder=tmp_path, rules="missions")
    assert contains(listen(table), "mission", "3", "begin")
    assert "idea_moves" not in table.press("centre", 20)
    listen(choose(table, "mission", "2"))
    walk(table, ["up", "down"] * 2 + MISSIONS[1].way)
    assert contains(listen(table), "stars_1", "all_stars", "3", "mission", "3", "begin")
    listen(choose(table, "mission", "1"))
    assert table.of("list", "items")[-1] == ["1", "2", "3"]
    assert json.loads((tmp_path / "records.json").read_text())["missions 2"]["moves"] == 5


def test_a_mission_that_was_reached_stays_open_after_an_earlier_one(tmp_path):
    choose(at(20, folder=tmp_path), "mission", "3")
    table = choose(Table(folder=tmp_path, rules="missions"), "mission")
    assert (len(table.of("list", "items")[-1]), table.of("list", "item")[-1]) == (20, "3")


def test_settings_from_a_longer_ladder_give_the_last_mission(tmp_path):
    (tmp_path / "settings.json").write_text('{"mission": 77, "reached": 99}')
    table = Table(folder=tmp_path, rules="missions")
    table.press("centre")
    assert table.of("start", "mission") == [len(MISSIONS)]


def test_the_lesson_leads_into_the_missions_and_promises_no_warning():
    events = simulate(rules="lesson", games=2)
    assert of(events, "start", "rules") == ["lesson", "beat", "missions"]
    assert "help_danger" not in of(events, "say", "clip")


def test_the_next_pupil_begins_at_the_first_mission_and_hears_each_idea(tmp_path):
    runner.play_bot(Table(folder=tmp_path, rules="missions").rig, 8, 1)
    table = Table(folder=tmp_path, rules="lesson")
    runner.play_bot(table.rig, 7, 1)
    assert [it["mission"] for it in table.of("start")[2:]] == [1, 2, 3, 4, 5, 6]
    ideas = [it for it in table.heard if it.startswith("idea_")]
    assert ideas == ["idea_moves", "idea_layers", "idea_stones"]
    assert json.loads((tmp_path / "settings.json").read_text())["reached"] == 9


@pytest.mark.slow
@pytest.mark.parametrize("rate", forgetful.RATES)
def test_for_a_bot_that_forgets_it_gets_harder_with_no_cliff(rate):
    won = [forgetful.percent_won(it, rate, tries=6) for it in forgetful.CHAPTERS]
    drops = [round(before - after) for before, after in pairwise(won)]
    assert won[0] >= 90
    assert won[-1] <= min(won[:-1])
    assert -10 <= min(drops) <= max(drops) <= 30, won  # 30 games give only about that precision
