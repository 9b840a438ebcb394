"""What every command does with its log, its input and its output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mindsnake_host.cli import main
from tests.support.helpers import free_port, needs_unix

OLD_LOG = (Path(__file__).parents[1] / "release/fixtures/game.jsonl").read_bytes()
MINDSNAKE = [sys.executable, "-m", "mindsnake_host"]


@pytest.mark.parametrize(
    "call",
    [
        "simulate --rules matrix",
        "simulate --rules plc --via nxt",
        "simulate --via ev3 --python /no/python",
        "play --terminal --voice xx",
        "play --terminal",
        "play --demo --rules plc",
        f"run 127.0.0.1:{free_port()}",
    ],
    ids=lambda call: call.partition(":")[0],
)
def test_a_refused_command_replaces_no_log_and_makes_none(tmp_path, call):
    (tmp_path / "old").write_bytes(OLD_LOG)
    for name in ("old", "new"):
        result = CliRunner().invoke(main, [*call.split(), "--record", str(tmp_path / name)])
        assert result.exit_code == 1
        assert "Error: " in result.stderr
    assert (tmp_path / "old").read_bytes() == OLD_LOG
    assert not (tmp_path / "new").exists()


def test_a_run_with_no_game_leaves_the_older_log(tmp_path):
    (tmp_path / "script").write_text("1 point up")
    (tmp_path / "log").write_bytes(OLD_LOG)
    call = ["simulate", str(tmp_path / "script"), "--record", str(tmp_path / "log")]
    assert CliRunner().invoke(main, call).exit_code == 0
    assert (tmp_path / "log").read_bytes() == OLD_LOG


@pytest.mark.parametrize(
    "theirs",
    [
        '{"t": 21.5, "room": "lab"}\n',
        '{"t": 0, "event": "start"}',
        '{"t": 0, "event": "menu"}\n{"t": 1, "event": "order", "dish": "soup"}\n',
        '[["t", 0]]\n7\n',
    ],
)
def test_another_programs_json_lines_are_never_replaced(tmp_path, theirs):
    (tmp_path / "log").write_text(theirs)
    result = CliRunner().invoke(main, ["simulate", "--record", str(tmp_path / "log")])
    assert "is not a game log" in result.stderr
    assert (tmp_path / "log").read_text() == theirs


def test_each_older_log_is_kept_under_another_name_even_one_that_was_cut_off(tmp_path):
    (log := tmp_path / "game.jsonl").write_bytes(OLD_LOG[:1000])
    call = ["simulate", "--json", "--record", str(log)]
    first, second = (CliRunner().invoke(main, [*call, f"--seed={it}"]) for it in (1, 2))
    assert (tmp_path / "game.1.jsonl").read_bytes() == OLD_LOG[:1000]
    assert (tmp_path / "game.2.jsonl").read_text() == first.stdout
    assert log.read_text() == second.stdout
    assert "game.2.jsonl" in second.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")
@pytest.mark.parametrize("call", ["simulate", "voice list", "--help"])
def test_a_full_disk_under_the_output_is_told_in_one_line(call):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(
            [*MINDSNAKE, *call.split()], stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert ended.returncode == 1
    (line,) = ended.stderr.splitlines()
    assert "No space left" in line


@needs_unix
def test_closed_input_is_no_keyboard():
    call = ["sh", "-c", '"$@" <&-', "sh", *MINDSNAKE, "play", "--terminal"]
    ended = subprocess.run(call, capture_output=True, text=True, check=False)
    assert ended.stderr.startswith("Error: --terminal needs a keyboard")


def test_redirected_russian_is_utf_8_under_any_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*MINDSNAKE, "simulate", "--voice=ru"], env=environment)
    assert "победа" in output.decode()


def test_help_imports_no_command():
    program = "import sys, mindsnake_host.cli as it\nit.main(['-h'], standalone_mode=False)\n"
    output = subprocess.check_output([sys.executable, "-c", program + "print(*sys.modules)"])
    assert b"simulate  " in output
    assert b"mindsnake_host.cli." not in output


@pytest.mark.parametrize("command", ["deploy", "run", "nxt", "play", "simulate"])
def test_the_flat_games_are_offered_only_where_they_run(command):
    are_offered = command in ("play", "simulate")
    for call in ("--help", "--rules=snake"):
        output = CliRunner().invoke(main, [command, call]).output
        assert "standard" in output
        assert ("matrix" in output) == are_offered


@pytest.mark.parametrize("command", ["deploy", "run", "nxt"])
def test_a_bricks_command_says_where_a_flat_game_is_played(command):
    result = CliRunner().invoke(main, [command, "--rules", "Matrix"])
    assert result.exit_code == 1
    assert "`mindsnake play --rules matrix`" in result.stderr
