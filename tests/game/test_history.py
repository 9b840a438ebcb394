import json

import pytest

from mindsnake import history
from mindsnake.events import to_line
from mindsnake.games import rules
from mindsnake.history import History, games, log_path
from mindsnake_host.logs import read
from mindsnake_host.sim import simulate
from tests.support.helpers import of
from tests.support.racing import race

WIN = simulate(seed=1)
START, END = of(WIN, "start")[0], of(WIN, "end")[0]


def hear(folder, events):
    listener = History(str(folder))
    for event in events:
        listener(event)


def play(folder, length=2, **start):
    hear(folder, race(length=length, **{"attempt": 2} | start))


def test_the_next_game_leaves_the_log_of_a_win(tmp_path):
    hear(tmp_path, [*WIN, START])
    best = max(games(str(tmp_path)), key=rules("race").merit)
    assert (best["result"], best["length"], best["moves"]) == ("win", 9, END["moves"])
    (kept,) = read.read(tmp_path / log_path("", best["number"])).games
    assert kept.result == "win"
    assert (tmp_path / "last-game.jsonl").read_text() == to_line(START)


def test_a_game_that_is_cut_at_any_byte_counts_as_far_as_it_got(tmp_path):
    hear(tmp_path, WIN)
    path = tmp_path / log_path("", 1)
    log = path.read_bytes()
    for size in range(log.index(b"\n") + 1, len(log), 97):
        path.write_bytes(log[:size] + bytes(size % 3))
        events = [json.loads(line) for line in log[:size].split(b"\n")[:-1]]
        bodies = [START["body"], *of(events, "move", "body")]
        (game,) = games(str(tmp_path))
        assert (game["result"], game["length"]) == (None, len(bodies[-1]))
        assert game["moves"] == len(bodies) - 1


def test_the_history_is_bounded_and_keeps_the_best_of_each_contest(tmp_path):
    play(tmp_path, 8, contest=1)
    play(tmp_path, 5, contest=2)
    for _ in range(2 * history.MAX_GAMES):
        play(tmp_path, contest=2)
        assert len(list((tmp_path / ".history").iterdir())) <= history.MAX_GAMES
    kept = games(str(tmp_path))
    assert [game["length"] for game in kept[:3]] == [8, 5, 2]
    assert kept[-1]["number"] == 2 * history.MAX_GAMES + 2


def test_endless_contests_do_not_fill_the_card(tmp_path):
    start, *rest = race(length=2)
    for contest in range(history.MAX_GAMES + 30):
        hear(tmp_path, [start | {"contest": contest}, *rest])
    assert len(games(str(tmp_path))) <= history.MAX_GAMES


def test_a_long_log_is_bounded_and_still_has_its_result(tmp_path):
    hear(tmp_path, [START, *of(WIN, "move")[:1] * 10_000, END])
    assert (tmp_path / "last-game.jsonl").stat().st_size <= history.MAX_LOG_BYTES
    assert games(str(tmp_path))[0]["result"] == "win"


@pytest.mark.parametrize(
    "log", ["", "\0" * 99, "[]\n", '{"event": "start"}\n', to_line(START | {"format": 2})]
)
def test_a_log_that_cannot_be_read_costs_only_itself(tmp_path, log):
    play(tmp_path)
    (tmp_path / log_path("", 2)).write_text(log)
    play(tmp_path)
    assert [game["number"] for game in games(str(tmp_path))] == [1, 3]


def test_two_processes_keep_their_games_apart(tmp_path):
    first, second = History(str(tmp_path)), History(str(tmp_path))
    for event in WIN:
        first(event)
        second(event)
    assert [game["moves"] for game in games(str(tmp_path))] == [END["moves"]] * 2


def test_a_folder_that_cannot_be_written_is_told_of_once_and_stops_no_game(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    listener = History(str(tmp_path / "file"), warnings.append)
    for event in WIN * 2:
        listener(event)
    assert [it.partition(" (")[0] for it in warnings] == ["Cannot save the game for results"]


def test_emptying_the_last_game_leaves_the_history(tmp_path):
    hear(tmp_path, WIN)
    (tmp_path / "last-game.jsonl").write_bytes(b"")
    assert games(str(tmp_path))[0]["result"] == "win"


def test_a_race_keeps_its_time_and_a_slow_game_its_pace(tmp_path):
    won = simulate(rules="race")
    hear(tmp_path, [*won, *simulate("0 press left", pace="slow")])
    timed, slow = games(str(tmp_path))
    assert timed["time_ms"] == of(won, "end", "time_ms")[0]
    assert [timed["pace"], slow["pace"]] == ["normal", "slow"]
