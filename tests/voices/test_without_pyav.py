"""`start.py` installs PyAV only for `voice import`, `voice convert` and `site`."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import mindsnake_host

PROGRAM = """
import sys
sys.modules["av"] = None  # so that importing it fails
from mindsnake_host import cli, voices
from mindsnake_host.nxt import pack

for command in cli.COMMANDS:
    cli.main([command, "--help"], standalone_mode=False)
cli.main(["voice", "list"], standalone_mode=False)
cli.main(["deploy", "--folder", sys.argv[1]], standalone_mode=False)
print(len(pack.load(voices.load("en"), pack.LOWER_RATES_HZ[-1])), "lowered words")
"""


def imports_pyav(path):
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    names = [it.name for node in nodes if isinstance(node, ast.Import) for it in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return any(name.split(".")[0] == "av" for name in names)


def test_only_one_module_imports_it():
    modules = Path(mindsnake_host.__file__).parent.rglob("*.py")
    assert [path.name for path in modules if imports_pyav(path)] == ["recordings.py"]


@pytest.mark.slow
def test_every_command_loads_and_an_nxts_words_are_lowered(tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, tmp_path / "brick"])
    assert printed.splitlines()[-1] == b"32 lowered words"
