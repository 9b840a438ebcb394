import zipfile
from pathlib import Path

import pytest

from mindsnake.history import History
from mindsnake_host.logs import read
from mindsnake_host.sim import simulate
from tests.support.helpers import free_port, of

GAME = simulate(seed=1)
START, MOVE, END = (of(GAME, kind)[0] for kind in ("start", "move", "end"))


def play(folder, length, time_ms=None, moves=20, padding=0, **start):
    hear = History(str(folder))
    hear(START | {"rules": "race" if time_ms else "standard"} | start)
    for _ in range(padding):
        hear(MOVE)
    result = "win" if length == 9 else "wall"
    end = END | {"result": result, "length": length, "moves": moves}
    hear(end | ({"time_ms": time_ms} if time_ms else {}))


def rows(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()[1:]]


def test_the_longest_wins_and_then_the_fastest(mindsnake, home):
    for length, time_ms in ((8, 1000), (9, 70_000), (9, 80_000)):
        play(home / "play", length, time_ms, contest=0)
    play(home / "nxt/001653000001", 9, 61_240, moves=30, contest=0)
    play(home / "nxt/001653000002", 9, 70_000, moves=40, contest=0)
    play(home / "nxt/001653000003", 4, pace="slow")
    assert rows(mindsnake("results")) == [
        "1 NXT 00:16:53:00:00:01 9 61.24 s 30 win contest 0",
        "2 NXT 00:16:53:00:00:02 9 70.00 s 40 win contest 0",
        "2 this computer 9 70.00 s 20 win contest 0",
        "4 NXT 00:16:53:00:00:03 4 - 20 wall standard, slow",
    ]


def test_a_game_in_which_the_cube_was_shown_is_marked(mindsnake, home):
    play(home / "play", 9, 1000, contest=1)
    log = home / "play/.history/1.jsonl"
    log.write_text(log.read_text().replace('"event": "end"', '"event": "end", "shown": true'))
    assert rows(mindsnake("results")) == ["1 this computer 9 1.00 s 20 win, cube shown contest 1"]


def test_only_the_contests_games_count(mindsnake, home):
    play(home / "play", 9, 1000, contest=1)
    play(home / "play", 9, 1000, seed=0)
    play(home / "play", 3, 9000, contest=0)
    assert rows(mindsnake("results", "--contest", 0))[0].startswith("1 this computer 3 ")
    assert "no games of contest 2" in mindsnake("results", "--contest", 2).stdout


def test_games_with_no_death_or_no_cube_do_not_count(mindsnake, home):
    for rules in ("practice", "learn", "plc"):
        play(home / "play", 20, rules=rules)
    assert "has no games" in mindsnake("results").stdout


def test_a_dead_or_old_brick_costs_only_its_own_row(new_brick, mindsnake, tmp_path):
    (good, idle, old), dead = (new_brick() for _ in range(3)), f"127.0.0.1:{free_port()}"
    mindsnake("deploy", good.host, idle.host)
    zipfile.ZipFile(Path(__file__).parents[1] / "release/fixtures/deployed.zip").extractall(
        old.game
    )
    play(good.game, 9, padding=10_000)  # the longest log that there can be
    play(good.game, 2)
    result = mindsnake("results", dead, idle.host, old.host, good.host, "--save", tmp_path / "out")
    assert result.exit_code == 1
    table = rows(result)
    assert table[0] == f"1 {good.host} 9 - 20 win standard"
    assert table[1].startswith(f"- {dead} FAILED. It refuses ssh")
    assert table[2] == f"- {idle.host} no game"
    assert table[3].endswith("Run mindsnake deploy.")
    (saved,) = (tmp_path / "out").iterdir()
    assert saved.read_bytes() == (good.game / ".history/1.jsonl").read_bytes()


def test_saving_replaces_no_other_game(mindsnake, home, tmp_path):
    for length in (3, 3, 4):
        play(home / "play", length)
        mindsnake("results", "--save", tmp_path / "out")
    saved = {it.name: read.read(it).games for it in (tmp_path / "out").iterdir()}
    assert sorted(saved) == ["1-this-computer.jsonl", "1-this-computer_2.jsonl"]


def test_a_place_that_cannot_be_saved_to_still_gives_the_table(mindsnake, home, tmp_path):
    play(home / "play", 3)
    (tmp_path / "file").touch()
    result = mindsnake("results", "--save", tmp_path / "file/out")
    assert len(rows(result)) == 1
    assert "Choose another folder" in result.stderr


@pytest.mark.slow
def test_a_contests_number_that_was_used_before_is_pointed_out(brick, mindsnake):
    assert "contest 7 is on" in mindsnake("deploy", brick.host, "--contest", 7).stdout
    play(brick.game, 9, 1000, contest=7)
    assert "earlier games" not in mindsnake("deploy", brick.host, "--contest", 7).stderr
    assert "contest 7 is on" in mindsnake("deploy", brick.host, "--volume", 50).stdout
    assert "contest" not in mindsnake("deploy", brick.host, "--no-contest").stdout
    assert "earlier games of contest 7" in mindsnake("deploy", brick.host, "--contest", 7).stderr
