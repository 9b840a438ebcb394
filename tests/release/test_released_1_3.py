"""What users stored with release 1.3.0 opens whole in every later one.

That release's site wrote everything in `fixtures/1.3.0`, but for the list of commands. Never edit
those files or make them again. A robot stores the same settings, records and contests as a browser.
"""

import json

import pytest
from click.testing import CliRunner

from mindsnake_host.cli import main
from tests.release.test_released import FIXTURES as OLDER
from tests.site.harness import InPython, Shelf

FIXTURES = OLDER / "1.3.0"
STORED, RACES = json.loads((FIXTURES / "shelves.json").read_text())
HANDED_IN = (FIXTURES / "Red.jsonl").read_text()


def as_it_was_left(folder):
    shelf = Shelf(STORED)
    shelf.races.update(RACES)
    return shelf


def from_its_file_of_records(folder):
    shelf, data = Shelf(), memoryview((FIXTURES / "records.json").read_bytes())
    assert InPython(folder, shelf).program.open_records(data) == "site.records_opened"
    return shelf


@pytest.mark.parametrize("opened", [as_it_was_left, from_its_file_of_records])
def test_a_browsers_stars_records_and_races(tmp_path, opened):
    shelf = opened(tmp_path / "opening")
    tab = InPython(tmp_path / "first", shelf)
    assert [tab.status[it] for it in ("rules", "pace", "mission")] == ["missions", "slow", 3]
    assert tab.status["stars"] == [3, 3, 0]
    assert tab.status["records"]["standard"] == json.loads(STORED["records.json"])["standard slow"]
    racer = InPython(tmp_path / "second", shelf, "?contest=1203")
    assert racer.status["records"]["race"]["length"] == 9
    start, *rest = map(json.loads, racer.program.log().splitlines())
    assert start["group"] == "Red"
    assert rest == [json.loads(line) for line in HANDED_IN.splitlines()[1:]]
    assert tab.notices + racer.notices == []


def test_a_file_that_was_handed_in():
    arguments = ["results", "--contest", "1203", "--logs", str(FIXTURES / "Red.jsonl")]
    row = CliRunner().invoke(main, arguments).stdout.splitlines()[1]
    assert row.split()[:3] == ["1", "Red", "9"]
