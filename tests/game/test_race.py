import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake import games
from mindsnake.games.snake.game import Game
from mindsnake_host.sim import runner, simulate
from mindsnake_host.sim.players.bot import choose
from tests.support.helpers import Table, contains, of
from tests.support.referee import Referee


def race(seed, is_careful=True, heading="right"):
    foods = []
    game = Game(games.rules("race"), 1, seed, lambda _, cells=(), **__: foods.extend(cells))
    game.begin()
    while not game.result:
        game.move(choose(tuple(game.body), game.food[0], heading, is_careful))
    return game, foods


@given(st.integers(0, 10**12))
def test_every_course_is_24_moves_and_the_same_by_any_route(seed):
    (game, foods), (_, other) = race(seed), race(seed, heading="closer")
    assert game.result == "win"
    assert len(foods) == 8
    assert foods == other
    legs = pairwise([(1, 1, 1), *foods])
    assert sum(abs(a - b) for leg in legs for a, b in zip(*leg, strict=True)) == 24


def test_courses_differ():
    assert len({tuple(race(seed)[1]) for seed in range(50)}) == 50


def test_food_under_the_tail_is_fatal_until_the_tail_has_left():
    game = Game(games.rules("race"), 1, 0, lambda *_, **__: None)
    game.body, game.food = [(1, 1, 1), (0, 1, 1)], [(0, 1, 1)]
    assert game.danger("left") == "tail"
    for direction in ("up", "left", "down"):
        game.move(direction)
    assert game.result is None
    assert len(game.body) == 3


def test_nothing_moves_but_by_centre_and_the_wall_is_fatal():
    table = Table(rules="race")
    assert table.press("centre", 20) == ["race", "center", "right", "food", *table.food_digits()]
    table.wait(400)
    assert table.of("move") == []
    table.robot.press("centre", hold_ms=200)  # it may be a hold, until the button comes up
    assert 200 <= table.until("move")["t"] - table.of("press", "t")[-1] <= 240
    table.press("centre")
    assert table.of("end", "result") == ["wall"]


def race_to_a_meal(table):
    """Of seed 1, which is at three one."""
    for direction in ("down", "left", "farther"):
        table.point(direction, 0.8)
        table.press("centre", 0.1)
    return table.until("record")


def first_address_ms(table):
    return next(it["t"] for it in table.of("say") if it["clip"] == "food")


def test_the_stopwatch_runs_through_the_list_and_through_a_fault():
    table = Table(rules="race")
    table.press("centre", 10)
    table.hold("left", 5)
    table.press("centre", 5)
    table.robot.unplug("A")
    table.wait(20)
    table.robot.plug("A")
    table.wait(5)
    table.press("centre")
    meal = race_to_a_meal(table)
    assert table.of("resume", "t")[1] - table.of("pause", "t")[1] > 24_000
    assert meal["time_ms"] == meal["t"] - first_address_ms(table)
    assert table.of("stopwatch", "began_ms") == [first_address_ms(table)]


def test_the_stopwatch_runs_while_the_program_stands_still():
    table = Table(rules="race")
    table.press("centre", 8)
    table.robot.advance(table.robot.now_ms + 60_000)
    meal = race_to_a_meal(table)
    assert meal["time_ms"] == pytest.approx(meal["t"] - first_address_ms(table), abs=40)


def test_a_lost_race_has_the_time_of_its_last_meal():
    table = Table(rules="race")
    table.press("centre", 8)
    meal = race_to_a_meal(table)
    table.press("centre", 30)
    assert (table.of("end", "result"), table.of("end", "time_ms")) == (["wall"], [meal["time_ms"]])


def test_a_racer_who_knows_the_course_gets_no_free_moves():
    table = Table(rules="race")
    table.press("centre", 0.5)
    meal = race_to_a_meal(table)
    assert meal["time_ms"] == pytest.approx(meal["t"] - table.of("press", "t")[1], abs=40)


def test_the_time_is_spoken_and_kept_with_the_record(tmp_path):
    table = Table(rules="race", folder=tmp_path)
    runner.play_bot(table.rig, 1, 1)
    (end,) = table.of("end")
    assert end["time_ms"] == table.of("move", "t")[-1] - first_address_ms(table)
    assert json.loads((tmp_path / "records.json").read_text())["race"]["time_ms"] == end["time_ms"]
    assert contains(table.heard, "win", "len", "9", "time")
    spoken = table.heard[table.heard.index("time") + 1 : table.heard.index("record")]
    assert sum(map(int, spoken)) == round(end["time_ms"] / 1000)


def test_the_best_is_the_longest_and_then_the_fastest():
    best = {"length": 8, "moves": 20, "time_ms": 50_000}
    assert games.rules("race").is_better({"length": 9, "moves": 40, "time_ms": 90_000}, best)
    assert games.rules("race").is_better({"length": 8, "moves": 30, "time_ms": 49_999}, best)
    assert not games.rules("race").is_better({"length": 8, "moves": 19, "time_ms": 50_000}, best)


def test_the_bot_wins_by_ear_within_the_rules():
    events, referee = simulate(rules="race", games=20), Referee()
    for event in events:
        referee(event)
    assert of(events, "end", "result") == ["win"] * 20


@pytest.mark.parametrize("rules", ["race", "practice", "missions"])
def test_a_hold_opens_the_list_and_makes_no_move(rules):
    script = "0.5 press centre\n20 {} centre"
    held, pressed = (simulate(script.format(it), rules=rules, seed=1) for it in ("hold", "press"))
    assert (of(held, "move"), of(held, "list", "item")) == ([], ["go_on"])
    assert len(of(pressed, "move")) == 1


def test_a_hold_never_loses_a_race():
    script = "0.5 press centre\n6 point left\n8 press centre\n10 {} centre"
    held, pressed = (simulate(script.format(it), rules="race", seed=1) for it in ("hold", "press"))
    assert (of(held, "end"), of(held, "list", "item")) == ([], ["go_on"])
    assert of(pressed, "end", "result") == ["wall"]
    assert of(pressed, "move", "t") == [8120]
