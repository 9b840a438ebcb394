from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindsnake import games
from mindsnake.cube import DIRECTIONS
from mindsnake.games.snake.game import Game
from mindsnake_host.sim.players.bot import choose
from tests.support.referee import Referee


def new_game(rules="standard", level=1, seed=0, listener=lambda event: None):
    game = Game(games.rules(rules), level, seed, lambda kind, **it: listener({"event": kind, **it}))
    game.begin()
    return game


def play(rules, level, seed, whim):
    """A good player who makes a random move with the chance `whim`."""
    referee, random = Referee(rules, level), Random(seed)
    game = new_game(rules, level, seed, referee)
    while not game.result and game.moves < 400:
        game.wait(game.left_ms)
        direction = choose(tuple(game.body), (game.food or [None])[0], "right", True)
        direction = random.choice(DIRECTIONS) if random.random() < whim else direction
        game.move(direction)
    if game.result:
        length = len(game.body)
        referee({"event": "end", "result": game.result, "length": length, "direction": direction})
    return game


@settings(max_examples=150)
@given(
    st.sampled_from(["standard", "original", "endless"]),
    st.integers(1, 3),
    st.integers(0, 10**9),
    st.sampled_from([0, 0.02, 0.3]),
)
def test_invariants_hold_on_random_games(rules, level, seed, whim):
    game = play(rules, level, seed, whim)
    assert game.move_ms >= 1500


def test_invariants_hold_up_to_a_full_cube():
    full = [game for seed in range(8) if (game := play("endless", 1, seed, 0)).result == "win"]
    assert full
    assert all(len(game.body) == 27 and game.food == [] for game in full)


@pytest.mark.parametrize(
    ("body", "direction", "result"),
    [
        ([(1, 1, 1), (0, 1, 1)], "left", None),
        ([(2, 1, 1), (1, 1, 1), (0, 1, 1)], "left", "tail"),
        ([(1, 1, 1), (1, 2, 1), (0, 2, 1), (0, 1, 1)], "left", None),
        ([(2, 1, 1)], "right", "wall"),
    ],
)
def test_the_tail_leaves_first(body, direction, result):
    game = new_game()
    game.body, game.food = body, [(0, 0, 0)]
    game.move(direction)
    assert game.result == result


@pytest.mark.parametrize(("level", "move_ms", "lasts"), [(1, 5000, 10), (2, 4000, 8), (3, 3000, 6)])
def test_pace_and_the_life_of_food(level, move_ms, lasts):
    game = new_game(level=level, seed=1)
    food = game.food
    assert food == [(0, 1, 0)]
    for move in range(lasts):
        assert game.food == food
        assert game.move_ms == move_ms - 10 * move
        game.move("down" if move % 2 else "up")
    assert game.food not in (food, [])


def test_the_pace_stops_quickening_at_one_and_a_half_seconds():
    game = new_game(level=3)
    game.draw = lambda free: next(cell for cell in free if cell[0] != 1)
    game.food = [(0, 0, 0)]
    for move in range(200):
        game.move("down" if move % 2 else "up")
    assert game.move_ms == 1500


def test_a_new_level_has_its_own_time():
    game = new_game()
    game.body, game.food = [(1, 1, 1), (0, 1, 1)], [(2, 1, 1)]
    game.move("right")
    assert game.level == 2
    assert game.move_ms == 4000


def test_first_food_is_spread_over_all_free_cells():
    firsts = [new_game(seed=seed).food[0] for seed in range(2600)]
    counts = [firsts.count(cell) for cell in set(firsts)]
    assert len(counts) == 26
    assert 65 < min(counts) <= max(counts) < 135


def test_the_referee_objects_to_a_wrong_move():
    with pytest.raises(AssertionError):
        Referee("original", 1)({"event": "move", "direction": "up", "body": [(2, 1, 1)]})


def test_a_move_that_fell_due_first_goes_before_the_food_expires():
    game = new_game("original")
    game.left_ms = 19_990
    game.wait(20_000)
    assert game.food == []
    game.move("up")
    game.wait(0)
    assert len(game.food) == 1


def test_food_goes_only_where_the_snake_can_reach_it():
    game, offered = new_game("endless"), []
    # The head is in a corner, and its three neighbours stay under the body for some moves.
    game.body = [(1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1), (1, 0, 1), (2, 0, 1)]
    game.body += [(2, 1, 1), (2, 2, 1), (1, 2, 1)]
    game.body = [(2, 0, 0), (2, 1, 0), *game.body[1:]]
    game.food, game.draw = [(1, 0, 0)], lambda free: offered.append(free) or free[0]
    game.move("left")
    assert offered == [[(0, 0, 0)]]
