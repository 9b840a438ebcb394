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


def python(project, *args, **more):
    sources = os.pathsep.join(str(project / name) for name in ("robot", "hostsim", "sounds"))
    environment = os.environ | {"PYTHONPATH": sources}
    return subprocess.check_output(
        [sys.executable, *args], cwd=project, env=environment, encoding="utf-8", **more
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


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('Mission("1 3", "RUF"),', "'1' is no address"),
        ('Mission("13", "ruf"),', "capital letters"),
        ('Mission(“13”, "RUF"),', "invalid character"),
        ('Mission("13", "RUF", stone="12"),', "'stone'"),
        ('Mission("", "RUF"),', "needs a snake and some food"),
        ('Mission("13", "RUF", snake=""),', "needs a snake and some food"),
    ],
)
def test_a_pupil_is_shown_the_line_with_the_mistake_and_no_other(line, cause, tmp_path):
    shutil.copytree(ROOT / "robot", tmp_path / "robot")
    edit(tmp_path, re.sub(r"Mission\(.*", line, block(RECIPES["Add a mission"], "diff")))
    command = ("-m", "mindsnake_host", "simulate", "--mission", "31")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        python(tmp_path, *command, stderr=subprocess.STDOUT)
    told = refusal.value.output
    assert line.rstrip(",") in told
    assert cause in told
    assert re.findall(r'File ".*?(\w+\.py)", line \d', told) == ["plan.py"]
