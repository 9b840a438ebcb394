import pytest

from mindsnake.announcer import Announcer
from mindsnake.controller import Controller
from mindsnake.games.snake.game import Game
from mindsnake.games.snake.narrator import Narrator
from mindsnake_host.errors import MindSnakeError
from tests.support.fuzz import PARSERS, fuzz
from tests.support.helpers import needs_unix
from tests.support.storm import storm


@pytest.mark.parametrize(
    ("via", "storms"), [("direct", 30), pytest.param("ev3", 2, marks=needs_unix), ("nxt", 3)]
)
@pytest.mark.slow
def test_a_short_storm(via, storms):
    counts = [storm(via, seed) for seed in range(storms)]
    assert all(sum(it[kind] for it in counts) for kind in ("end", "move", "fault"))


def test_one_storm():
    assert storm("direct", 30)["move"]


def nothing(*args):
    return None


def hurry(game, elapsed_ms, wait=Game.wait):
    wait(game, elapsed_ms * 13 // 10)


def flatter(narrator, event, on_end=Narrator._on_end):
    on_end(narrator, event | {"result": "win"})


@pytest.mark.parametrize(
    ("owner", "name", "spoiled", "complaint"),
    [
        (Announcer, "drop", nothing, "has left|is gone|old"),
        (Announcer, "tick", nothing, "ticks pile up|ahead of a tick"),
        (Controller, "_halt", lambda _, phase: phase, "the snake moved during"),
        (Game, "wait", hurry, "before its time"),
        (Narrator, "_on_end", flatter, "a false verdict"),
        (Narrator, "_food", lambda _: ("nofood",), "food that is gone"),
    ],
)
def test_the_checkers_catch_a_spoiled_controller(monkeypatch, owner, name, spoiled, complaint):
    monkeypatch.setattr(owner, name, spoiled)
    with pytest.raises((AssertionError, MindSnakeError), match=complaint):
        [storm("direct", seed) for seed in range(30)]


@pytest.mark.parametrize("parser", list(PARSERS))
@pytest.mark.slow
def test_a_short_fuzz(parser):
    assert fuzz(parser, 1000) > 0
