"""Follows each recipe of CONTRIBUTING.md on a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^### (.*?)\n(.*?)(?=^### |\Z)", PAGE, re.MULTILINE | re.DOTALL))
# The real generator, with a recorded word in place of the synthesisers, which CI does not have.
MAKE_VOICES = """
import engines, make_voices
from mindsnake_host import voices
from mindsnake_host.voices import recordings
word = recordings.read(voices.load("en").wav_path("ready"))
engines.ENGINES.update(dict.fromkeys(engines.ENGINES, lambda model: lambda *_: word))
make_voices.main()
"""
# These tests know every game, so they fail if a recipe leaves a part of one out.
LISTS = (
    "tests/web/test_languages.py",
    "tests/docs/test_docs.py::test_a_packages_map_names_all_that_is_in_it_and_nothing_else",
)


def block(recipe, language):
    (text,) = re.findall(rf"```{language}\n(.*?)```", recipe, re.DOTALL)
    return text


def edit(project, diff):
    for name, change in re.findall(r"^--- (.*)\n((?:(?!--- ).*\n)*)", diff, re.MULTILINE):
        lines = change.splitlines(keepends=True)
        old, new = ("\n" + "".join(it[1:] for it in lines if it[0] != sign) for sign in "+-")
        text = (project / name).read_text(encoding="utf-8")
        assert text.count(old) == 1, f"the recipe in CONTRIBUTING.md no longer fits {name}"
        (project / name).write_text(text.replace(old, new), encoding="utf-8")


def python(project, *args):
    sources = os.pathsep.join(str(project / name) for name in ("robot", "hostsim", "sounds"))
    environment = os.environ | {"PYTHONPATH": sources}
    return subprocess.check_output(
        [sys.executable, *args], cwd=project, env=environment, encoding="utf-8"
    )


@pytest.mark.parametrize("name", list(RECIPES))
def test_a_recipe_gives_what_it_shows(name, tmp_path):
    for folder in ("robot", "hostsim", "sounds", "docs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("fixtures"))
    for file in ("pyproject.toml", "start.py"):
        shutil.copy(ROOT / file, tmp_path)
    for old, new in re.findall(r"Copy `(.*?)` to\s+`(.*?)`", RECIPES[name]):
        shutil.copy(tmp_path / old, tmp_path / new)
    edit(tmp_path, block(RECIPES[name], "diff"))
    *commands, shown = block(RECIPES[name], "console").splitlines()
    for command in commands:
        args = command.removeprefix("$ python start.py ").split()
        is_script = args[0] == "sounds/make_voices.py"
        program = ["-c", MAKE_VOICES] if is_script else ["-m", "mindsnake_host"]
        output = python(tmp_path, *program, *args[is_script:])
    assert shown in output, "the recipe in CONTRIBUTING.md shows another result"
    if "TABLE = [" in RECIPES[name]:
        python(tmp_path, "-m", "pytest", "-n", "0", *LISTS)
