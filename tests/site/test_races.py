"""What a browser keeps of a contest, what it hands in, and the file with all of its records."""

import json
import time

import pytest
from click.testing import CliRunner

from mindsnake import history
from mindsnake_host.cli import main
from mindsnake_host.site import races
from tests.release.test_released_1_2 import LOCAL_STORAGE
from tests.site.harness import InPython, Shelf, pairs
from tests.support.racing import log_of, race, rows, save


@pytest.fixture
def tab(tmp_path_factory):
    return lambda *arguments: InPython(tmp_path_factory.mktemp("tab"), *arguments)


@pytest.fixture
def ranked(tmp_path):
    def rank(player, *more):
        (tmp_path / "mindsnake-race.jsonl").write_text(player.program.log())
        return rows(CliRunner().invoke(main, ["results", "--logs", str(tmp_path), *more]))

    return rank


def crash(player):
    ends = len(player.all("end"))
    while len(player.all("end")) == ends:
        player.go()
        player.run(600)
    player.run(20_000)


def test_the_best_race_is_handed_in_whatever_came_after_it(tab, ranked):
    player = tab(shelf := Shelf(), "?contest=1203")
    crash(player)
    won = player.win_a_race()
    crash(player)
    player.program.name_group(" The\x1b  Reds ")
    player.go()
    player.run(1000)
    player = tab(shelf, "?contest=1203")  # a reload in the fourth race
    assert player.program.open_log("other", log_of(race(7)).encode())
    player.program.visit("keys", pairs("?contest=1203"))
    player.run(40)
    assert player.status["logged"] == {
        "rules": "race",
        "course": 1203,
        "races": 4,
        "group": "The Reds",
    }
    time_s = f"{won['time_ms'] / 1000:.2f} s"
    assert ranked(player) == [f"1 The Reds 9 {time_s} 26 win contest 1203 keys 2 of 4"]
    assert ranked(player, "--first-try")[0].startswith("1 The Reds 1 ")
    best = json.loads(player.program.result())
    assert (best["time_ms"], best["attempt"], best["attempts"]) == (won["time_ms"], 2, 4)
    assert tab(shelf, "?contest=1204").status["logged"] == {}


def test_the_next_class_is_asked_for_its_name_again(tab, monkeypatch):
    crash(player := tab(shelf := Shelf(), "?contest=1203"))
    assert not player.program.knows_group()
    player.program.name_group("Tigers")
    assert tab(shelf, "?contest=1203").program.knows_group()
    later_s = time.time() + 45 * 60
    monkeypatch.setattr(time, "time", lambda: later_s)
    assert not tab(shelf, "?contest=1203").program.knows_group()


def test_a_race_that_a_reload_cuts_short_counts_as_far_as_it_got(tab, ranked):
    player = tab(shelf := Shelf(), "?contest=1203")
    for way in (None, "right", "farther"):
        player.steer(way) if way else None
        player.go()
        player.run(2000)
    (row,) = ranked(tab(shelf, "?contest=1203"))
    time_s = player.last("record")["time_ms"] / 1000
    assert row.endswith(f" 2 {time_s:.2f} s 2 not finished contest 1203 keys 1 of 1")


def test_the_cube_and_the_bot_are_marked_in_the_line_and_the_log(tab, ranked):
    player = tab(Shelf(), "?contest=1203")
    player.go()
    player.run(200)
    player.send("draw_cube")
    assert not player.finish(has_clock=False)["record"]
    assert json.loads(player.program.result())["shown"]
    assert ranked(player)[0].startswith("- ")
    demo = tab(shelf := Shelf(), "?contest=1203&demo")
    demo.run(120_000, ["end"])
    assert json.loads(demo.program.result())["controls"] == "bot"
    assert ranked(demo)[0].endswith("A bot played.")
    assert shelf.races == {}


def test_the_races_are_bounded_and_the_first_and_the_best_stay():
    keeper = races.Races(shelf := Shelf(), pytest.fail)
    for attempt in range(1, 250):
        for event in race(length=9 if attempt == 3 else 2, attempt=attempt):
            keeper(event)
        assert len(shelf) <= history.MAX_GAMES
    assert [it["attempt"] for it in keeper.of_contest(1203)][:2] == [1, 3]
    start, *rest = race(7)
    for event in (start, *rest[:-1] * 50):
        keeper(event)
    assert max(map(len, shelf.values())) <= races.MAX_RACE_BYTES


def test_a_browser_that_stores_nothing_still_hands_in_this_visits_races(tab, ranked):
    shelf = Shelf()
    shelf.is_refusing = shelf.races.is_refusing = True
    player = tab(shelf, "?contest=1203")
    player.win_a_race()
    crash(player)
    player.program.name_group("Red")
    assert ranked(player)[0].startswith("1 Red 9 ")
    assert len(player.notices) == 1


def test_a_file_of_records_merges_and_loses_no_better_one(tab, ranked):
    old = {key.rpartition(":")[2]: text for key, text in LOCAL_STORAGE.items() if ":" in key}
    at_school = tab(Shelf(old), "?contest=5")
    at_school.win_a_race()
    at_school.program.name_group("Red")
    file = at_school.program.records_file()

    at_home = tab(shelf := Shelf(), "?rules=race&seed=1")
    at_home.send("choose", level=3)
    won = at_home.win_a_race()
    assert won["time_ms"] < 13600
    for _ in range(2):
        assert at_home.program.open_records(file.encode("utf-16")) == "site.records_opened"
    status = tab(shelf).status
    assert (status["records"]["race"]["time_ms"], status["records"]["fly"]["score"]) == (
        won["time_ms"],
        3,
    )
    assert (status["level"], status["voice"]["name"]) == (3, "en")
    assert tab(shelf, "?contest=1203").status["records"]["race"]["time_ms"] == 13600
    crash(racer := tab(shelf, "?contest=5"))
    assert ranked(racer)[0].startswith("1 Red 9 ")
    assert ranked(racer)[0].endswith("1 of 2")

    tab(new := Shelf()).program.open_records(file.encode())
    assert tab(new).status["voice"]["name"] == "ru"


@pytest.mark.parametrize(("name", "is_taken"), [("Blue", False), ("RED", True), ("", True)])
def test_another_groups_races_and_bests_are_left_out(tab, name, is_taken):
    tab(theirs := Shelf(), "?contest=6").win_a_race()
    (red := tab(theirs, "?contest=5")).win_a_race()
    red.program.name_group("Red")
    crash(player := tab(ours := Shelf(), "?contest=5"))
    player.program.name_group(name)
    entry = player.program.open_records(red.program.records_file().encode())
    assert entry == ("site.records_opened" if is_taken else "site.other_group")
    status = tab(ours, "?contest=5").status
    assert (status["logged"]["races"], status["logged"]["group"]) == (1 + is_taken, name or "Red")
    assert ((status["records"]["race"] or {}).get("length") == 9) == is_taken
    status = tab(ours, "?contest=6").status
    assert (status["logged"]["races"], status["records"]["race"]["length"]) == (1, 9)


@pytest.mark.parametrize(
    ("change", "entry"),
    [
        ({"format": 2}, "site.newer_records"),
        ({"kind": "other"}, "site.bad_records"),
        ({"records": {"race": {"length": "9"}}}, "site.bad_records"),
        ({"contests": [5]}, "site.bad_records"),
        ({"groups": {"5": 5}}, "site.bad_records"),
        ({"races": ["hello\n"]}, "site.bad_records"),
    ],
)
def test_a_wrong_file_of_records_changes_nothing(tab, change, entry):
    player = tab(Shelf(), "?contest=5")
    crash(player)
    file = json.dumps(json.loads(player.program.records_file()) | change)
    assert tab(shelf := Shelf()).program.open_records(file.encode()) == entry
    assert (shelf, shelf.races) == ({}, {})


def test_dropped_files_give_the_commands_table(tab, tmp_path):
    save(tmp_path / "Ann/mindsnake-race-1203.jsonl", race(length=3))
    save(tmp_path / "Bo/mindsnake-race-1203.jsonl", race(length=3))
    save(tmp_path / "mindsnake-race-1203-Red.jsonl", race(group="Red"))
    teacher = tab(Shelf())
    drops = teacher.program.open_table()
    for path in sorted(tmp_path.rglob("*.jsonl")) * 2:
        drops.add(path.relative_to(tmp_path.parent).as_posix(), path.read_bytes())
    assert not drops.wants("photo.png", 5)
    teacher.program.open_table()
    teacher.run(40)
    wanted = ["1 Red 9", "2 Ann = Bo 3"]
    (table,) = teacher.status["table"]["tables"]
    printed = rows(CliRunner().invoke(main, ["results", "--logs", str(tmp_path)]))
    assert [f"{it['place']} {it['name']} {it['measure']}" for it in table["rows"]] == wanted
    assert all(map(str.startswith, printed, wanted))
    assert teacher.status["table"]["notes"] == [
        "photo.png is left out, since a log's name ends in .jsonl."
    ]
