"""What the brick's screen shows, when the game is started from the brick's menu."""

import pytest

from mindsnake.entries import MAX_NUMBER
from mindsnake.saved import DEFAULTS, Saved
from tests.support.helpers import eat_first_food, needs_unix

pytestmark = needs_unix
LEVELS = ["Left, Centre, Right:", "level 1, 2, 3"]


@pytest.fixture
def menu(ev3):
    def launch(**how):
        table = ev3(is_watched=False, **how)
        table.console = table.machine.console
        table.wait(5)
        return table

    return launch


def test_the_menu_shows_the_buttons_in_a_big_font(menu):
    console = menu().console
    assert console.lines == [
        "MindSnake 3D",
        *LEVELS,
        "Hold Centre: list",
        "Up: practice",
        "Down: set-up",
        "Back: brick's menu",
    ]
    assert console.font == "Lat15-TerminusBold16"
    assert not console.has_cursor


def test_the_menu_speaks_before_the_font_is_changed(ev3):
    table = ev3(is_watched=False)
    console, card, was_speaking = table.machine.console, table.machine.card, []
    console.setfont = lambda *_: was_speaking.append((table.robot.heard[:], card.device.is_playing))
    table.wait(5)
    assert was_speaking == [(["hello"], True)]


def test_presses_and_moves_leave_a_games_screen_as_it_is(menu):
    table = menu(settings={"rules": "practice"})
    table.press("centre", 1)
    before = list(table.console.lines)
    for button in ("left", "centre", "right", "up", "down", "centre"):
        table.press(button, 2)
    assert "tick" in table.robot.heard
    assert before[0] == "Playing practice"
    assert table.console.lines == before


@pytest.mark.slow
def test_the_last_result_stays_until_the_next_game(ev3):
    table = ev3().start("right")
    table.console = table.machine.console
    eat_first_food(table)
    table.until("menu")
    table.wait(10)
    assert table.console.lines[:3] == ["Wall! Length 2", "in 2 moves *", "A new record!"]
    assert table.console.lines[3:5] == [LEVELS[0], "level 2, 3, 3"]
    table.press("right", 1)
    assert table.console.lines[0] == "Playing standard"
    table.until("menu")
    table.wait(1)
    assert table.console.lines[:3] == ["Wall! Length 1", "in 1 move", "Best: 2 in 2 moves"]
    assert table.console.lines_lost == 0


def test_a_contest_is_shown_in_the_menu_the_game_and_the_list(menu):
    table = menu(settings={"contest": 42})
    assert table.console.lines[:3] == ["Contest 42", "MindSnake 3D", "Centre: begin"]
    table.press("centre", 1)
    assert table.console.lines[:2] == ["Contest 42", "Playing race"]
    table.hold("left")
    assert table.console.lines[:2] == ["Contest 42", "> go on"]


def test_a_missing_motor_is_named_until_it_is_back(menu):
    table = menu()
    table.press("left", 1)
    table.robot.unplug("B")
    table.wait(1)
    assert table.console.lines[0] == "No motor on port B"
    table.robot.plug("B")
    table.wait(3)
    assert table.console.lines == ["Head upright, nose", "right. Press Centre."]
    table.press("centre", 1)
    assert table.console.lines[0] == "Playing standard"


def test_a_warning_is_short_on_the_screen_and_whole_in_the_error_log(menu, tmp_path):
    (tmp_path / "MindSnake").mkdir()
    (tmp_path / "MindSnake/settings.json").write_text('{\n"volume" 3}')
    table = menu()
    shown = ["settings.json has a", "mistake in line 2", "Run mindsnake doctor"]
    assert table.console.lines[:3] == shown
    (warning,) = table.rig.warnings
    assert warning.endswith("rename it to settings.json.")


def test_under_run_the_screen_is_the_bricks_own(ev3):
    table = ev3().start()
    assert table.machine.console.lines[0] == "Playing standard"


def test_a_brick_without_the_font_still_shows_the_menu(ev3):
    table = ev3(is_watched=False)
    table.machine.console.setfont = lambda *_: False
    table.wait(5)
    assert table.machine.console.lines[0] == "MindSnake 3D"


def test_the_longest_texts_lose_no_letter_and_fit_the_width():
    from mindsnake.ev3.screen import Screen  # noqa: PLC0415 - Windows has no termios

    shown = []
    screen = Screen(Saved(DEFAULTS | {"contest": MAX_NUMBER}, {}), shown.append)
    best = {"length": 9, "moves": 24, "time_ms": 12_345_678}
    screen({"event": "end", "result": "tail", "record": False, "best": best, **best})
    screen({"event": "menu"})
    assert shown[-1][:5] == [
        "Contest",
        str(MAX_NUMBER),
        "Tail! Length 9",
        "in 12345.6 s",
        "Best: 9 in 12345.6 s",
    ]
    screen.warn("x" * 30 + " is damaged. It is kept.")
    assert shown[-1][2:4] == ["x" * 22, "x" * 8 + " is damaged"]
