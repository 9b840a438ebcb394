"""What users stored with release 1.2.0 opens whole in every later one.

Commit 723bec4 wrote everything in `fixtures/1.2.0`: its site in Chromium, and its commands. Never
edit those files or make them again. Only the site's folder is not whole: it has its list of files
and a few small ones. tests/site/test_in_browser.py opens the same storage in a browser.
"""

import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from mindsnake import history
from mindsnake.store import Store
from mindsnake_host.cli import main
from mindsnake_host.site import folder
from tests.release.test_released import FIXTURES as OLDER
from tests.release.test_released import assert_opens_whole
from tests.site.harness import InPython, Shelf

FIXTURES = OLDER / "1.2.0"
LOCAL_STORAGE = json.loads((FIXTURES / "local-storage.json").read_text())


@pytest.fixture
def old_home(home):
    return shutil.copytree(FIXTURES / "home", home)


def test_the_flys_record_and_games(old_home):
    assert_opens_whole(old_home / "play")
    stored = json.loads((FIXTURES / "history.json").read_text())
    assert stored[1].items() <= history.games(str(old_home / "play"))[1].items()
    rows = [row.split() for row in CliRunner().invoke(main, ["results"]).stdout.splitlines()]
    assert ["1", "this", "computer", "12", "-", "106", "win", "fly", "keys", "-"] in rows


def test_a_game_of_learn_is_not_ranked(old_home):
    (old_home / "play/.history/2.jsonl").unlink()
    assert [game["length"] for game in history.games(str(old_home / "play"))] == [6]
    for arguments in ([], ["--logs", str(old_home / "play/.history/1.jsonl")]):
        assert "win" not in CliRunner().invoke(main, ["results", *arguments]).stdout


@pytest.mark.parametrize(("name", "rules"), [("class", "lesson"), ("class-beside-1.1.0", "fly")])
def test_a_classs_settings(tmp_path, name, rules):
    brick = shutil.copytree(FIXTURES / name, tmp_path / "brick")
    expected = json.loads((brick / "settings.json").read_text())
    expected = {key: expected[key] for key in expected if key not in ("format", "next_rules")}
    expected |= {"rules": rules, "list": ["lesson", "practice", "race", "fly"]}
    expected |= {"level": None, "mission": 1, "reached": 1}
    store = Store(str(brick), pytest.fail)
    assert store.settings() == expected
    assert store.change_settings({"volume": 50})
    assert store.settings() == expected | {"volume": 50}


def test_a_contests_log_that_the_site_saved():
    arguments = ["results", "--contest", "1203", "--logs", FIXTURES / "mindsnake-race-1203.jsonl"]
    table = CliRunner().invoke(main, list(map(str, arguments))).stdout
    assert "mindsnake-race-1203 9 13.60 s 26 win" in " ".join(table.split())


def test_a_browsers_storage(tmp_path):
    stored = {key.rpartition(":")[2]: text for key, text in LOCAL_STORAGE.items() if ":" in key}
    shelf = Shelf(stored)
    tab = InPython(tmp_path / "first", shelf)
    assert [tab.status[it] for it in ("rules", "level", "pace")] == ["fly", 2, "slow"]
    assert tab.status["voice"]["name"] == "ru"
    normal = InPython(tmp_path / "normal", shelf, "?pace=normal")  # the only pace that set records
    assert normal.status["records"] | {"format": 1} == json.loads(stored["records.json"])
    racer = InPython(tmp_path / "second", shelf, "?contest=1203")
    assert racer.status["records"]["race"]["time_ms"] == 13600
    assert (tab.notices + racer.notices, shelf) == ([], stored)


def test_a_sites_folder_is_replaced_whole(tmp_path):
    site = tmp_path / "site"
    zipfile.ZipFile(FIXTURES / "site.zip").extractall(site)
    folder.write(site, {"game-2/a.js": b"new", "index.html": b"new"})
    left = {it.relative_to(site).as_posix() for it in site.rglob("*")}
    assert left == {"game-2", "game-2/a.js", "index.html", folder.OWN_LIST}
