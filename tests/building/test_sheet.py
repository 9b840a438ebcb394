"""The players' sheet is whole in each language, and says what the controller does."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from reportlab.lib.units import mm

import build_instructions
from build_instructions.__main__ import main
from build_instructions.guides import sheet
from build_instructions.guides.languages import ENGLISH, LANGUAGES, RUSSIAN
from build_instructions.ldraw import BuildError
from mindsnake.brick import BUTTONS
from mindsnake.cube import DIRECTIONS
from mindsnake_host import voices
from tests.support.helpers import Table

ROOT = Path(build_instructions.__file__).parent
each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def fonts():
    try:
        sheet.load_fonts()
    except BuildError as error:
        pytest.skip(str(error))


def test_each_built_in_voice_has_a_sheet():
    assert set(voices.names()) == set(LANGUAGES) == set(sheet.FILES)


@each_language
def test_no_entry_is_missing(language):
    assert {entry for entry, words in LANGUAGES[language].items() if words} == set(ENGLISH)


def test_no_russian_entry_is_left_in_english():
    assert [entry for entry, words in RUSSIAN.items() if not re.search("[а-я]", words)] == []


@pytest.mark.usefixtures("fonts")
@each_language
def test_the_sheet_is_one_page_and_needs_no_parts_library(language, tmp_path, monkeypatch):
    monkeypatch.delenv("LDRAWDIR", raising=False)
    CliRunner().invoke(main, ["--sheets", "--out", str(tmp_path / "out")], catch_exceptions=False)
    pdf = (tmp_path / "out" / sheet.FILES[language]).read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


@each_language
def test_the_committed_sheet_has_todays_words(language):
    stamp = sheet.stamp(sheet.words_of(language)).encode()
    is_current = stamp in (ROOT / sheet.FILES[language]).read_bytes()
    assert is_current, "Run: python -m build_instructions --sheets"


def test_a_cell_holds_a_counter_as_big_as_a_2_by_2_brick():
    assert sheet.CELL_PT / mm > 16


def test_the_table_of_moves():
    assert {way: sheet.change(way, ENGLISH).replace("−", "-") for way in DIRECTIONS} == {
        "left": "key -1",
        "right": "key +1",
        "farther": "key -3",
        "closer": "key +3",
        "up": "layer -1",
        "down": "layer +1",
    }


def test_every_button_is_on_the_sheet():
    assert tuple(sheet.BUTTONS) == BUTTONS


def done_by(button, table):
    """What a press does, by the name of the sheet's words for it."""
    seen = len(table.events)
    heard = table.press(button, 1.5)
    events = {event["event"]: event for event in table.events[seen:]}
    start, percent = events.get("start", {}), events.get("volume", {}).get("percent")
    happened = {
        {1: "easier", 2: "own_level", 3: "harder"}.get(start.get("level")): (
            start.get("rules") == "standard"
        ),
        "practice": start.get("rules") == "practice",
        "setup": "setup" in events,
        "food": heard[:1] == ["food"],
        "where": heard[:1] == ["head"],
        "pause": "pause" in events,
        "louder": percent and percent > table.of("volume", "percent")[0],
        "quieter": percent and percent < table.of("volume", "percent")[0],
        "quit": not table.rig.is_running,
    }
    return [action for action, is_so in happened.items() if is_so]


@pytest.mark.parametrize("button", sheet.BUTTONS)
def test_a_button_in_the_menu(button):
    table = Table()
    table.until("menu")
    assert done_by(button, table) == [sheet.BUTTONS[button][0]]


@pytest.mark.parametrize("button", sheet.BUTTONS)
def test_a_button_in_a_game(button):
    table = Table().start()
    table.press("down", 1)  # so that the volume is known, and can go either way
    assert done_by(button, table) == [sheet.BUTTONS[button][1]]


def test_centre_moves_where_there_is_no_clock():
    table = Table()
    table.press("up", 8)
    table.press("centre", 1)
    assert len(table.of("move")) == 1


def test_holding_centre_opens_the_list_on_the_sheet():
    table = Table(listed="all")
    table.hold("centre")
    assert [tuple(items) for items in table.of("list", "items")] == [sheet.LIST]


def test_left_and_right_step_through_the_list_and_centre_chooses():
    table = Table(listed="all")
    table.hold("centre")
    for button in ("right", "right", "left", "centre"):
        table.press(button, 0.5)
    assert table.of("choice", "value") == [sheet.LIST[1]]
