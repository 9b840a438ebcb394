"""Every command in the manual starts, with the options and values that the manual gives it.

The commands are found in the pages, and in the docstrings of the scripts. None does its work.
"""

import ast
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

import start
from mindsnake_host.cli import main
from tests.conftest import MAY_BE_MISSING
from tests.docs.test_docs import PAGES, ROOT
from tests.support.helpers import needs_unix

SCRIPTS = (*ROOT.glob("tools/*.py"), *ROOT.glob("sounds/*.py"))
# Each way in which the manual begins a command, and the same as it is typed in a fresh clone.
BEGINNINGS = {
    r"mindsnake (?=\S)": "start.py ",
    r"python (?=start\.py \S|-m )": "",
    r"(?:python )?(?=(?:tools|sounds)/\w+\.py)": "start.py ",
    r"pytest\b": "start.py test",
}
# What the manual's examples take the reader to have.
READERS_FILES = ("PATH/TO/python3.5", "FOLDER/offline.js", "recordings/up.wav", "FILE.py")
READERS_SCRIPT = 'def main(): ...\nif __name__ == "__main__":\n    main()\n'


def commands_in(text):
    """Gives each command, and whether it is inside a sentence."""
    text = re.sub(r"(?s)```console.*?```", "", text)  # test_recipes.py runs these in full
    prose = re.sub(r"(?s)```.*?```", "", text)
    blocks = [*re.findall(r"(?s)```.*?```", text), *re.findall(r"(?m)^    .*|^python .*", prose)]
    lines = [(line, False) for block in blocks for line in block.splitlines()]
    lines += [(" ".join(span.split()), True) for span in re.findall(r"`([^`]+)`", prose)]
    for line, is_in_a_sentence in lines:
        bare = re.sub(r"^(\$ )?([A-Z_]+=\S+ )*", "", line.strip())  # a prompt, and variables
        bare = re.split(r"  | [#>|\[]", bare)[0]  # a comment, a pipe, or an optional part
        for written, typed in BEGINNINGS.items():
            if found := re.match(written, bare):
                yield typed + bare[found.end() :], is_in_a_sentence


def documented():
    texts = [page.read_text(encoding="utf-8") for page in PAGES]
    texts += [ast.get_docstring(ast.parse(it.read_bytes()), clean=False) or "" for it in SCRIPTS]
    return sorted({found for text in texts for found in commands_in(text)})


def kind_of(command):
    first, second, *_ = command.split()
    if first == "-m" or second == "lint" or second.endswith(".py"):
        return "script"
    return "pytest" if second == "test" else "mindsnake"


FOUND = documented()


def commands(kind):
    return sorted({command for command, _ in FOUND if kind_of(command) == kind})


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Not the clone, so that a relative path is found only if start.py leaves its meaning alone."""
    for name in READERS_FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(READERS_SCRIPT)
        (tmp_path / name).chmod(0o755)
    monkeypatch.chdir(tmp_path)


def as_started(command):
    """Python's arguments, and the folder that it runs in."""
    first, *args = shlex.split(command)
    if first == "-m":
        return [first, *args], ROOT
    if (ROOT / args[0]).is_file():
        args[0] = os.path.relpath(ROOT / args[0])
    _, arguments, folder = start.plan(args)
    return arguments, folder


def python(arguments, folder, **variables):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def test_commands_are_found_in_each_way_that_the_manual_writes_them():
    page = """Type `python start.py` or `mindsnake`. Run `mindsnake nxt
--install`, `tools/a.py B` or `python -m c`, but not `pip install .`.

   ```sh
   mindsnake find > class.txt
   LONG=1 pytest -s tests    # slow
   python start.py deploy "@class.txt"
   ```"""
    assert list(commands_in(page)) == [
        ("start.py find", False),
        ("start.py test -s tests", False),
        ('start.py deploy "@class.txt"', False),
        ("start.py nxt --install", True),
        ("start.py tools/a.py B", True),
        ("-m c", True),
    ]
    assert all(map(commands, ("mindsnake", "script", "pytest")))


@pytest.mark.parametrize("command", commands("mindsnake"))
@pytest.mark.usefixtures("readers_folder")
def test_a_mindsnake_command_is_accepted(command, monkeypatch):
    arguments, folder = as_started(command)
    assert (arguments[:3], folder) == (["-P", "-m", "mindsnake_host"], Path.cwd())
    monkeypatch.setattr(click.Context, "invoke", lambda *_, **__: None)  # it parses, and no more
    try:
        main(arguments[3:], standalone_mode=False)
    except (click.MissingParameter, click.exceptions.NoArgsIsHelpError):
        if (command, False) in FOUND:  # a sentence may name a command without its arguments
            raise


@pytest.mark.slow
@needs_unix
@pytest.mark.parametrize("command", commands("script"))
@pytest.mark.usefixtures("readers_folder")
def test_a_script_imports_all_and_takes_its_arguments(command):
    stopper = Path(__file__).with_name("stop_before_work")
    done = python(*as_started(command), PYTHONPATH=str(stopper))
    for name in MAY_BE_MISSING:
        if f"No module named '{name}'" in done.stdout:
            pytest.skip(f"no {name}")
    assert "Stopped before" in done.stdout, done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("command", commands("pytest"))
def test_a_pytest_command_selects_some_tests(command):
    arguments, folder = as_started(command)
    done = python([*arguments, "--collect-only", "-q", "-p", "no:cacheprovider"], folder)
    if done.returncode == pytest.ExitCode.NO_TESTS_COLLECTED and "SKIPPED" in done.stdout:
        pytest.skip("its tests need a tool that is missing")
    assert done.returncode == pytest.ExitCode.OK, done.stdout
