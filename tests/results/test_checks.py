"""A result comes from a log's moves, and a log that contradicts them is left out."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake import history
from mindsnake.cube import DIRECTIONS
from mindsnake_host.results.players import in_history
from mindsnake_host.sim import simulate
from tests.support.helpers import of
from tests.support.racing import log_of, race, rows, save


def edited(events, kind, at=-1, **fields):
    target = of(events, kind)[at]
    return [it | fields if it is target else it for it in events]


def without(events, kind, at):
    return [it for it in events if it is not of(events, kind)[at]]


@cache
def bots_game(rules, seed=1):
    return simulate(rules=rules, seed=seed)


def with_food_at_hand(events):
    """The first move is made to eat, with a food that is not the course's."""
    start, move = events[0], of(events, "move")[0]
    food = {"t": start["t"], "event": "food", "cells": move["body"]}
    return [start, food, move | {"body": move["body"] + start["body"]}]


EDITS = {
    "It claims 1.463 s, but its moves took": lambda: edited(race(), "end", time_ms=1463),
    "It claims length 27, but its moves give 2": lambda: edited(race(length=2), "end", length=27),
    "It claims 1 moves, but it has 26": lambda: edited(race(), "end", moves=1),
    "It claims a win at length 2": lambda: edited(race(length=2), "end", result="win"),
    "It does not start as the rules say": lambda: [race()[0] | {"body": [[0, 0, 0], [0, 0, 1]]}],
    "It is not on the course of its contest": lambda: edited(race(7), "start", contest=1203),
    "Move 2 breaks the rules": lambda: edited(race(7), "start", contest=1203, seed=1203),
    "Move 5 breaks the rules": lambda: without(race(), "move", 4),
    "Move 1 breaks the rules": lambda: with_food_at_hand(race()),
    "Its clock runs backwards": lambda: edited(race(ends=False), "stopwatch", began_ms=40_000),
    "It claims a score of 99": lambda: edited(bots_game("fly"), "end", score=99),
    "breaks the rules, or a line": lambda: edited(bots_game("fly"), "round", score=99),
}


@pytest.mark.parametrize("cause", EDITS)
def test_a_log_that_contradicts_itself_is_left_out_with_the_cause(results, tmp_path, cause):
    save(tmp_path / "logs/Red.jsonl", EDITS[cause]())
    save(tmp_path / "logs/Blue.jsonl", race(length=3, think_s=1))
    output = results("--logs", tmp_path / "logs")
    assert [it[:8] for it in rows(output)] == ["1 Blue 3", "- Red no"]
    assert "Left out: " in output.stderr
    assert cause in output.stderr


def test_a_left_out_race_is_still_a_try_and_costs_no_other(results, tmp_path):
    save(tmp_path / "Red.jsonl", edited(race(), "end", time_ms=1), race(length=3, attempt=2))
    output = results("--logs", tmp_path)
    assert rows(output)[0].endswith("2 of 2")
    assert output.stderr.startswith("Left out: Try 1 of Red, contest 1203. It claims 0.001 s")


@pytest.mark.parametrize("rules", ["standard", "original", "endless", "race", "fly"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_honest_game_passes_wherever_it_is_cut_and_a_brick_agrees(rules, seed):
    events = bots_game(rules, seed)
    begins, ends = events.index(of(events, "start")[0]), events.index(of(events, "end")[0])
    for stop in range(ends + 1, begins, -max(7, (ends - begins) // 12)):
        log = log_of(events[begins:stop]).encode()
        (game,) = in_history(log)
        assert game.fault is None
        assert game.result == history.skim(log)
    (whole,) = in_history(log_of(events[begins:]).encode())
    claimed = {it: events[ends].get(it) for it in ("length", "moves", "score", "time_ms")}
    assert {it: whole.result.get(it) for it in claimed} == claimed


@given(st.integers(0, 25), st.sampled_from(DIRECTIONS))
def test_no_move_of_a_race_can_be_changed(at, direction):
    events = race()
    (game,) = in_history(log_of(edited(events, "move", at, direction=direction)).encode())
    is_same = of(events, "move")[at]["direction"] == direction
    assert (game.fault and game.fault.fields) == (None if is_same else {"number": at + 1})


def test_a_game_that_has_filled_its_log_counts_as_far_as_its_moves_were_kept(tmp_path):
    events, hear = race(), history.History(str(tmp_path))
    middle = events.index(of(events, "move")[9])
    for event in (*events[:middle], *[of(events, "say")[0]] * 10_000, *events[middle:]):
        hear(event)
    log = (tmp_path / "last-game.jsonl").read_bytes()
    assert json.loads(log.splitlines()[-1])["result"] == "win"
    (game,) = in_history(log)
    assert (game.fault, game.result["moves"]) == (None, 9)
