"""The Python of a tab, on this computer's own: its links, its storage and its logs."""

import json

import pytest
from click.testing import CliRunner

from mindsnake_host.cli import main
from mindsnake_host.sim import simulate
from tests.site.harness import InPython, Shelf, pairs


@pytest.fixture
def tab(tmp_path_factory):
    return lambda *arguments: InPython(tmp_path_factory.mktemp("tab"), *arguments)


def foods(events):
    return [it["cells"] for it in events if it["event"] == "food" and it["cells"]]


def test_a_contests_link_is_the_robots_race_and_its_log_is_ranked(tab, tmp_path):
    player = tab(Shelf(), "?contest=1203")
    end = player.win_a_race()
    assert foods(player.events) == foods(simulate(rules="race", seed=1203))
    assert player.status["logged"] == {"rules": "race", "course": 1203, "races": 1, "group": ""}
    (tmp_path / "Ana.jsonl").write_text(player.program.log())
    table = CliRunner().invoke(main, ["results", "--contest=1203", "--logs", str(tmp_path)]).stdout
    assert table.splitlines()[1].split()[:4] == ["1", "Ana", "9", f"{end['time_ms'] / 1000:.2f}"]


def test_the_link_after_any_race_gives_its_course(tab):
    first = tab(Shelf(), "?rules=race&seed=77")
    first.win_a_race()
    second = tab(Shelf(), f"?contest={first.status['logged']['course']}")
    second.win_a_race()
    assert foods(second.events) == foods(first.events)


def test_a_contests_best_is_still_there_on_the_next_visit(tab):
    shelf = Shelf()
    end = tab(shelf, "?contest=5").win_a_race()
    assert tab(shelf, "?contest=5").status["records"]["race"]["time_ms"] == end["time_ms"]
    assert tab(shelf, "?contest=6").status["records"]["race"] is None


@pytest.mark.parametrize("number", [1, 12, 30])
def test_a_link_starts_a_new_player_at_its_mission(tab, number):
    player = tab(Shelf(), f"?mission={number}")
    player.go()
    player.run(2000)
    assert (player.status["rules"], player.last("start")["mission"]) == ("missions", number)


def test_a_link_changes_nothing_that_is_stored(tab):
    shelf = Shelf()
    player = tab(shelf, "?rules=practice&pace=slow&voice=ru")
    assert (player.status["pace"], player.status["voice"]["name"]) == ("slow", "ru")
    player.send("choose", level=2)
    status = tab(shelf).status
    assert (status["rules"], status["pace"], status["level"]) == ("standard", "normal", 2)


def test_two_tabs_lose_nothing(tab):
    shelf = Shelf()
    racer, other = tab(shelf, "?rules=race&seed=1"), tab(shelf, "?seed=1")
    other.go()
    racer.send("choose", voice="ru")
    assert racer.win_a_race()["record"]
    other.send("choose", level=3)
    assert other.finish()["record"]
    status = tab(shelf).status
    assert set(status["records"]) == {"race", "standard"}
    assert (status["voice"]["name"], status["level"]) == ("ru", 3)
    assert {json.loads(text)["format"] for text in shelf.values()} == {1}


def test_a_browser_that_stores_nothing_is_told_of_once_and_sets_no_record(tab):
    shelf = Shelf()
    shelf.is_refusing = True
    player = tab(shelf, "?rules=race&seed=1")
    assert not player.win_a_race()["record"]
    player.program.visit("keys", pairs("?contest=2"))
    player.send("choose", level=2)
    assert not player.win_a_race()["record"]
    assert "record" not in player.said()
    (notice,) = player.notices
    assert "not kept" in notice


@pytest.mark.parametrize("stored", ['{"race": {"length": 9', '{"format": 2, "race": []}', "[]"])
def test_what_cannot_be_read_is_kept(tab, stored):
    shelf = Shelf({"records.json": stored, "contests.json": stored})
    player = tab(shelf, "?contest=1")
    player.win_a_race()
    assert list(shelf.values()).count(stored) == 2
    (notice,) = player.notices
    assert "Nothing is deleted" in notice


def test_a_saved_log_opens_and_another_file_does_not(tab):
    player = tab(Shelf(), "?contest=3")
    player.win_a_race()
    log = player.program.log()
    assert not player.program.open_log("log", b"Dear diary")
    assert player.program.log() == log
    assert player.program.open_log("log", log.replace("\n", "\r\n").encode("utf-16"))
    player.run(40)
    assert player.status["mode"] == "replay"
    assert [game["result"] for game in player.status["log"]["games"]] == ["win"]
