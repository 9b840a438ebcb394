"""The files that pupils hand in: whose they are, and what is saved of them."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from mindsnake_host.logs import read
from mindsnake_host.results import hand_ins
from mindsnake_host.results.players import Player, in_history
from mindsnake_host.results.ranking import Choice, Gathered, rank
from mindsnake_host.sim import simulate
from tests.support.racing import keep, log_of, race, rows, save, seconds

HERE = Path(__file__).parent  # its logs were saved by release 1.2.0


def test_each_pupils_folder_names_its_row_and_a_copy_counts_once(results):
    anna, both = rows(results("--logs", HERE / "hand-in"))
    assert anna.startswith("1 Anna_assignsubmission_file 9 13.72 s 26 win contest 1203 unknown")
    assert both.startswith("2 Ben_assignsubmission_file = Cara_assignsubmission_file 1 ")
    assert both.endswith("These files have the same game, so it counts once. Ask whose it is.")
    assert rows(results("--logs", *sorted((HERE / "hand-in").iterdir()))) == [anna, both]


@pytest.mark.parametrize("copier", ["Apes", "Zebras"])
def test_a_copier_gains_nothing_by_its_name(results, tmp_path, copier):
    for name in ("Owls", copier):
        save(tmp_path / f"mindsnake-{name}.jsonl", race(group=name))
    (row,) = rows(results("--logs", tmp_path))
    assert row.startswith(f"1 {' = '.join(sorted(['Owls', copier]))} 9 ")


def test_a_group_that_corrects_its_name_has_one_row(results, tmp_path):
    save(tmp_path / "mindsnake-1.jsonl", race(group="Dragns"))
    later = race(group="Dragons"), race(length=4, group="Dragons", attempt=2)
    save(tmp_path / "mindsnake-2.jsonl", *later)
    output = results("--logs", tmp_path)
    assert [it[:11] for it in rows(output)] == ["1 Dragons 9"]
    assert "Dragns is from the same browser as Dragons" in output.stderr


def test_the_bots_game_of_an_older_release_has_no_place(results):
    (row,) = rows(results("--logs", HERE / "saved-from-demo.jsonl"))
    assert row == "- saved-from-demo 9 51.20 s 26 win contest 1203 bot 1 of 1 A bot played."


def test_an_older_log_with_another_time_is_left_out(results, tmp_path):
    (log,) = HERE.glob("hand-in/Anna*/*")
    (tmp_path / "Eve.jsonl").write_text(log.read_text().replace("13720", "1463"))
    assert "It claims 1.463 s, but its moves took 13.68 s" in results("--logs", tmp_path).stderr


def test_a_group_has_one_row_however_often_it_hands_in(results, tmp_path):
    first, second = race(length=3, group="Red", began_s=1), race(group="Red", attempt=2, began_s=2)
    save(tmp_path / "mindsnake-race-1203-Red (1).jsonl", first, second)
    save(tmp_path / "mindsnake-race-1203-Red.jsonl", first)
    save(tmp_path / "mindsnake-race-1203-Red (2).jsonl", race(length=2, group="Red", began_s=3))
    save(tmp_path / "Ann/mindsnake-race-1203-Blue.jsonl", race(length=4, group="Blue"))
    assert [
        it.partition(" s ")[0].rsplit(maxsplit=1)[0] for it in rows(results("--logs", tmp_path))
    ] == [
        f"1 Red ({tmp_path.name}/mindsnake-race-1203-Red (1).jsonl) 9",
        "2 Blue (Ann) 4",
        f"3 Red ({tmp_path.name}/mindsnake-race-1203-Red (2).jsonl) 2",
    ]


def test_an_ev3s_own_game_comes_before_a_file_of_it():
    games = in_history(log_of(race()).encode())
    players = [Player("Aaron", games=games, is_file=True), Player("Red", games=games)]
    (table,) = rank(Gathered(players, []), Choice()).tables
    assert [(it.place, it.player.name) for it in table.rows] == [(1, "Red"), (None, "Aaron")]
    assert table.rows[1].note.text() == "It is a copy of the game of Red."


@pytest.mark.parametrize(("folder", "robot"), [("play", "this computer"), ("nxt/01", "NXT 01")])
def test_a_group_that_raced_on_the_teachers_laptop_keeps_its_place(
    results, home, tmp_path, folder, robot
):
    keep(home / folder, race())
    save(tmp_path / "logs/Green.jsonl", race())
    (row,) = rows(results("--logs", tmp_path / "logs"))
    assert row.startswith("1 Green 9 ")
    assert row.endswith(f"1 of 1 It was played on {robot}.")
    save(tmp_path / "logs/Aaron.jsonl", race())
    (row,) = rows(results("--logs", tmp_path / "logs"))
    assert row.startswith("1 Aaron = Green 9 ")


def test_files_as_people_save_them(results, tmp_path):
    logs = tmp_path / "logs"
    save(logs / "Ann.jsonl", race(length=2, ends=False), won := race(attempt=2), simulate(seed=1))
    save(logs / "Bo/game.JSONL.txt", race(length=1, ends=False), encoding="utf-16")
    save(logs / "Cy.jsonl", simulate(seed=2))
    save(logs / "Ed.jsonl", race(format=2))
    for name in ("Di.jsonl", "photo.png", "all.zip", ".DS_Store"):
        (logs / name).write_text("hello")
    output = results("--logs", logs, "--contest", 1203, "--save", tmp_path / "out")
    assert rows(output) == [
        f"1 Ann 9 {seconds(won)} 26 win contest 1203 robot 2 of 2",
        "2 Bo 1 - 0 not finished contest 1203 robot 1 of 1",
        "- Cy no game",
        "- Di FAILED. The file is not a game's log. Ask for the file that “Hand in” saves.",
        "- Ed FAILED. The file is from a newer MindSnake. Upgrade to read it.",
    ]
    assert "logs/photo.png is left out" in output.stderr
    assert "Unzip it" in output.stderr
    assert "The table lacks Di, Ed." in output.stderr
    assert [it.result for it in read.read(tmp_path / "out/1-Ann.jsonl").games] == ["win"]
    assert rows(results("--logs", tmp_path / "out"))[0].startswith(f"1 Ann 9 {seconds(won)}")


def test_the_logs_that_record_has_put_aside_are_the_same_groups(results, tmp_path):
    for name, length in (("Red.1", 4), ("Red.2", 2), ("Red", 3), ("Team.1", 5), ("Team.2", 6)):
        save(tmp_path / f"logs/{name}.jsonl", race(length=length))
    assert [it.split()[:3] for it in rows(results("--logs", tmp_path / "logs"))] == [
        ["1", "Team.2", "6"],
        ["2", "Team.1", "5"],
        ["3", "Red", "4"],
    ]


def test_logs_that_a_shell_has_listed_are_no_hosts_and_keep_their_rows(results, tmp_path):
    paths = [save(tmp_path / it / "game.jsonl", race(length=len(it))) for it in ("ann", "bo")]
    assert [it.split(")")[0] for it in rows(results("--logs", *paths))] == [
        "1 game (ann/game.jsonl",
        "2 game (bo/game.jsonl",
    ]
    assert results("--logs", tmp_path, "--save", tmp_path / "a").exit_code == 2


@pytest.mark.parametrize("name", ["\x1b[2J<b>&", "Ж" * 120, "../../up"])
def test_a_name_stays_text(results, tmp_path, name):
    save(tmp_path / "logs/mindsnake.jsonl", race(group=name[:80]))
    forbidden = r"[/<>\x1b]" if sys.platform == "win32" else "/"  # in a file's name
    stem = re.sub(forbidden, "_", name).lstrip(".")
    save(tmp_path / f"logs/{stem}.jsonl", edited := race(length=2))
    save(tmp_path / f"logs/{stem}.txt", [*edited[:-1], edited[-1] | {"length": 5}])
    (tmp_path / f"logs/{stem}.png").touch()
    output = results("--logs", tmp_path / "logs", "--save", tmp_path / "out")
    assert output.exit_code == 0
    assert len(list((tmp_path / "out").glob("[12]-*.jsonl"))) == 2
    with pytest.MonkeyPatch.context() as patch:  # click would take the codes out of a pipe
        patch.setattr("click.utils.should_strip_ansi", lambda *_: False)
        assert "\x1b" not in results("--logs", tmp_path / "logs").output


def test_a_folder_with_too_many_files_is_refused(results, tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "MAX_FILES", 3)
    for name in "abcd":
        (tmp_path / name).touch()
    assert "has over 3 files" in results("--logs", tmp_path).stderr


def test_a_second_save_has_one_winner_and_loses_no_game(results, home, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "2026-notes.jsonl").touch()
    for robot, length in (("play", 3), ("play", 3), ("play", 4), ("nxt/01", 5)):
        keep(home / robot, race(length=length), race(7, length=length, controls="keys"))
        results("--save", out)
    assert sorted(it.relative_to(out).as_posix() for it in out.rglob("*.jsonl")) == [
        "1-NXT-01.jsonl",
        "2-this-computer.jsonl",
        "2026-notes.jsonl",
        "earlier/1-this-computer.jsonl",
        "earlier/1-this-computer_2.jsonl",
        "earlier/race-7-keys-1-this-computer.jsonl",
        "earlier/race-7-keys-1-this-computer_2.jsonl",
        "race-7-keys-1-NXT-01.jsonl",
        "race-7-keys-2-this-computer.jsonl",
    ]
    shutil.rmtree(home)
    assert [it.split()[1] for it in rows(results("--logs", out, "--contest", 1203))[:3]] == [
        "NXT-01",
        "this-computer",
        "2026-notes",
    ]


def test_a_place_that_cannot_be_saved_to_still_gives_the_table(results, home, tmp_path):
    keep(home / "play", race())
    (tmp_path / "file").touch()
    output = results("--save", tmp_path / "file/out")
    assert len(rows(output)) == 1
    assert "Choose another folder" in output.stderr
