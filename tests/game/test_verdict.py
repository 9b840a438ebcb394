"""What the robot says after a game: the record, and the stars."""

from random import Random
from statistics import mean

import pytest

from mindsnake import games
from mindsnake.cube import DIRECTIONS
from mindsnake.games.snake.game import Game
from mindsnake_host.sim import runner
from mindsnake_host.sim.players.bot import choose
from tests.support.helpers import Table, contains, eat_first_food


def stars_of(seed, slips):
    """A player who never crashes, but takes a way by chance that often."""
    game, random = Game(games.rules("standard"), 1, seed, lambda *_, **__: None), Random(seed)
    game.begin()
    while not game.result:
        way = choose(tuple(game.body), game.food[0], "right", True)
        safe = [it for it in DIRECTIONS if not game.danger(it)]
        game.move(random.choice(safe) if safe and random.random() < slips else way)
    return game.stars()


def test_more_stars_mean_better_play():
    good, fair, poor = (mean(stars_of(seed, it) for seed in range(60)) for it in (0, 0.25, 0.6))
    print(f"Mean stars: {good:.2f}, {fair:.2f}, {poor:.2f}")
    assert good > 2.9
    assert 1.7 < fair < 2.5
    assert poor < 1.3


def test_stars_follow_the_verdict_and_one_lucky_meal_earns_one():
    table = Table().start()
    eat_first_food(table)
    assert table.until("end")["stars"] == 1
    assert contains(table.wait(10), "record", "star", "stars_1", "level")
    assert "stars" not in Table().start().until("end")


def test_the_record_to_beat_is_said_and_a_tie_is_told_by_moves(tmp_path):
    (tmp_path / "records.json").write_text('{"standard": {"length": 27, "moves": 9, "score": 1}}')
    assert contains(Table(folder=tmp_path).start().wait(30), "len", "1", "best", "len", "20", "7")
    (tmp_path / "records.json").write_text('{"standard": {"length": 2, "moves": 1, "score": 1}}')
    table = Table(folder=tmp_path).start()
    eat_first_food(table)
    assert contains(table.wait(30), "len", "2", "moves", "2", "best", "len", "2", "moves", "1")


@pytest.mark.parametrize("folder", [None, "a file/in the way"])
def test_a_game_that_saves_no_record_claims_none(tmp_path, folder):
    (tmp_path / "a file").touch()
    table = Table(folder=folder and tmp_path / folder)
    runner.play_bot(table.rig, 1, 1)
    assert table.of("end", "record") == [False]
    assert "record" not in table.heard


def test_a_save_that_fails_only_at_the_winning_meal_claims_none(tmp_path):
    (tmp_path / "records.json").write_text('{"standard": {"length": 9, "moves": 99, "score": 8}}')
    (tmp_path / "records.json.new").mkdir()
    table = Table(folder=tmp_path)
    runner.play_bot(table.rig, 1, 1)
    assert table.of("record", "length") == [9]
    assert table.of("end", "record") == [False]
