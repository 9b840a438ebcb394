"""`--bot`: a pupil's own."""

import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mindsnake_host.cli import main
from mindsnake_host.sim.players import own

MANUAL = (Path(__file__).parents[2] / "docs/simulator.md").read_text(encoding="utf-8")
(FIRST_BOT,) = re.findall(r"```python\n(def play.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])

    def simulate(source, *options, encoding="utf-8"):
        (tmp_path / "my.py").write_text(source, encoding=encoding)
        command = ["simulate", "--bot", str(tmp_path / "my.py"), "--seed", "1", *options]
        return CliRunner().invoke(main, command)

    return simulate


@pytest.mark.parametrize(("voice", "encoding"), [("en", "utf-8-sig"), ("ru", "utf-16")])
def test_the_manuals_bot_is_short_and_wins(run, voice, encoding):
    assert len(FIRST_BOT.splitlines()) <= 10
    options = ("--rules", "practice", "--games", "10", "--voice", voice)
    result = run(FIRST_BOT, *options, encoding=encoding)
    assert "won 10 of 10.\nOn average, it scored 4.0 and earned 3.0 stars." in result.stdout


def test_a_bot_that_waits_less_is_told_that_it_wins_sooner(run):
    def game_s(source):
        output = run(source, "--rules", "practice", "--games", "3").stdout
        return float(re.search(r"^A game took ([\d.]+) seconds on average.$", output, re.M)[1])

    patient_s = game_s(FIRST_BOT)
    assert 40 < patient_s < 120
    assert game_s(FIRST_BOT.replace("wait(8)", "wait(18)")) == pytest.approx(patient_s + 10, abs=1)


def test_it_hears_its_own_game_and_is_stopped_at_the_end(run):
    source = """def play(robot):
    print("BEGINS", [*robot.heard], robot.wait(2), hasattr(robot, "events"))
    while True:
        try:
            robot.wait(1)
        except Exception:
            pass
"""
    result = run(source, "--games", "2")
    assert result.stdout.count("BEGINS [] ['start', 'level', '1', 'center'] False") == 2
    assert "won 0 of 2" in result.stdout


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def play(robot):\n    robot.wait(1)\n    1 / 0", "line 3, in play.*ZeroDivisionError"),
        ("def play(robot):\n    robot.point('north')", "line 2, in play.*direction is 'north'"),
        ("def play(robot)\n    pass", "line 1.*SyntaxError"),
        ("import nothing_here", "line 1.*ModuleNotFoundError"),
        ("def play():\n    pass", "takes 0 positional arguments"),
        ("raise SystemExit", "line 1.*SystemExit"),
        ("x = 1", "has no function play"),
    ],
)
def test_a_mistake_gives_its_own_traceback_and_not_ours(run, source, told):
    result = run(source)
    assert result.exit_code == 1
    assert re.search(told, result.stderr, re.DOTALL)
    assert "mindsnake_host" not in result.stderr


def test_a_bot_that_lets_no_time_pass_is_shown_where_it_is(run, monkeypatch):
    monkeypatch.setattr(own, "MAX_THINKING_S", 0.2)
    result = run("import threading\ndef play(robot):\n    threading.Event().wait()")
    assert re.search(r"has not used the robot.*my\.py\", line 3", result.stderr, re.DOTALL)


def test_it_is_let_into_the_lesson(run):
    assert "ZeroDivisionError" in run("def play(robot):\n    1 / 0", "--rules", "lesson").stderr


@pytest.mark.parametrize(
    ("rules", "last_step"),
    [("practice", "wait(1)"), ("race", "wait(1)"), ("standard", "press('centre')")],
)
def test_a_play_that_returns_while_the_game_waits_is_named(run, rules, last_step):
    result = run(f"def play(robot):\n    robot.{last_step}", "--rules", rules)
    assert (result.exit_code, "play has returned" in result.stderr) == (1, True)


def test_a_play_may_return_with_the_press_that_ends_its_game(run):
    source = "def play(robot):\n    robot.press('centre')\n    robot.press('centre', seconds=0)"
    assert "won 0 of 1" in run(source, "--rules", "race").stdout


def test_it_imports_a_file_beside_it_and_no_file_there_replaces_a_module(run, tmp_path):
    (tmp_path / "my_ways.py").write_text("WAY = 'up'")
    (tmp_path / "colorsys.py").write_text("1 / 0")
    result = run("import colorsys, my_ways\ndef play(robot):\n    robot.point(my_ways.WAY)")
    assert (result.exit_code, "won 0 of 1" in result.stdout) == (0, True)


def test_a_loop_outside_play_is_shown_where_it_is(run, monkeypatch):
    monkeypatch.setattr(own, "MAX_THINKING_S", 0.2)
    result = run("import time\nfor _ in range(20):\n    time.sleep(0.1)")
    assert re.search(r"before any game.*my\.py\", line 3", result.stderr, re.DOTALL)
