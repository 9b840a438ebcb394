"""Twelve games that the NXC program played."""

import json
from pathlib import Path

import pytest

from mindsnake import games
from mindsnake.games.snake.game import Game
from mindsnake.steering import classify

LINES = (Path(__file__).parent / "original_games.jsonl").read_text().splitlines()
# While it announced food, the NXC program held the beat back but not the food's timer.
ANNOUNCING_MS = 2976


@pytest.mark.parametrize("number", range(12))
def test_reproduced_move_for_move(number):
    recorded = json.loads(LINES[number])

    def announce(event, cells=None, **fields):
        if cells:
            game.postpone_move(ANNOUNCING_MS)

    game = Game(games.rules("original"), recorded["level"], 0, announce)
    game.begin()
    for move in recorded["moves"]:
        food = [tuple(move["food"])] if move["food"] else []
        # Only the dice are the recording's. When food comes and goes is the game's own doing.
        game.draw = lambda free, food=food: free[free.index(food[0])]
        assert game.result is None
        assert game.left_ms == move["wait_ms"]
        assert game.level == move["level"]
        while game.left_ms > 0:
            game.wait(min(10, game.left_ms))
        assert game.food == food
        assert classify("original", move["a"], move["b"]) == move["direction"]
        game.move(move["direction"])
        if move["body"]:
            assert [list(cell) for cell in game.body] == move["body"]
    assert game.result == recorded["result"]
    assert len(game.body) == recorded["length"]
