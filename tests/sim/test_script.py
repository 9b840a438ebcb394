import json

import pytest
from click.testing import CliRunner

from mindsnake.cube import DIRECTIONS
from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.sim import simulate
from mindsnake_host.sim.players import script
from tests.support.helpers import of

CLEAN = """\
0.5  press center  # level 2
2    point up
7.2  head 90 -90
9    unplug A
12   plug A
30   quit
"""


def run(tmp_path, data, *args):
    (tmp_path / "game.txt").write_bytes(data)
    return CliRunner().invoke(main, ["simulate", str(tmp_path / "game.txt"), "--seed=1", *args])


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.upper().encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace(" ", "\xa0").encode("cp1252"),
        CLEAN.replace(".", ",").encode(),
        CLEAN.replace("-", "\N{MINUS SIGN}").encode(),
    ],
)
def test_a_script_as_people_save_it_plays_like_a_clean_one(tmp_path, data):
    clean = run(tmp_path, CLEAN.encode(), "--json").stdout
    assert of(map(json.loads, clean.splitlines()), "aim", "direction")[-2:] == ["up", "farther"]
    assert run(tmp_path, data, "--json").stdout == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("press left", "starts with seconds"),
        ("nan quit", "starts with seconds"),
        ("3601 quit", "from 0 to 3,600"),
        ("0.2 quit", "must not go back"),
        ("2 jump", "one of press, hold, point"),
        ("2 press", "one of left, centre"),
        ("2 point sideways", "one of right, left"),
        ("2 head 90", "two numbers"),
        ("2 head 1e999 0", "angles are"),
        ("2 unplug C", "one of A, B"),
        ("2 quit now", "takes nothing"),
    ],
)
def test_a_wrong_line_is_refused_with_its_number_before_anything_runs(tmp_path, line, cause):
    result = run(tmp_path, f"0.5 press left\n\n{line}\n".encode())
    assert result.exit_code == 1
    assert result.stdout == ""
    assert "game.txt, line 3: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("size", "cause"), [(1_000_001, "over 1,000,000 bytes"), (0, "no actions")]
)
def test_limits(tmp_path, size, cause):
    result = run(tmp_path, b"#" * size)
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("script", "results"),
    [
        ("0.5 press left", ["wall"]),
        ("0.5 press left\n3 quit\n4 press left", ["quit"]),
        ("0.5 press left\n8 press centre", []),
        ("0.5 press left\n8 unplug B", []),
        ("0.5 press up", []),
        ("0.5 point up", []),
    ],
)
def test_the_run_ends_when_the_game_is_over_or_waits(script, results):
    assert of(simulate(script), "end", "result") == results


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_direction_may_be_written_as_the_robot_says_it(direction):
    (action,) = script.parse(f"1 point {voices.load('en').caption(direction)}")
    assert action.word == direction
