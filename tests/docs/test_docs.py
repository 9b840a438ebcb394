"""The manual says what the product does."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from mindsnake.events import FIELDS
from mindsnake.saved import DEFAULTS
from mindsnake.steering import HEAD_TABLES
from mindsnake.store import Store
from mindsnake_host.cli import COMMANDS, main
from mindsnake_host.logs.read import NEEDED
from mindsnake_host.logs.transcript import PLAIN
from mindsnake_host.web.feed import LASTING

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", read("simulator.md"), re.DOTALL), ids=len
)
def test_the_examples_pass(example):
    exec(example, names := {})
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    test()


def test_the_head_table_is_the_games():
    rows = re.findall(r"^\| (\d+) \| (\w+) \| (\w+) \| (\w+) \|$", read("playing.md"), re.MULTILINE)
    for column, head in enumerate(("gimbal", "original"), 2):
        table = [(int(it[0]), None if it[1] == "any" else int(it[1]), it[column]) for it in rows]
        assert tuple(table) == HEAD_TABLES[head]


def test_the_settings_shown_are_the_defaults(tmp_path):
    settings = re.findall(r"```json\n(.*?)```", read("formats.md"), re.DOTALL)[0]
    (tmp_path / "settings.json").write_text(settings)
    assert Store(str(tmp_path), pytest.fail).settings() == DEFAULTS
    assert all(f'"{key}"' in settings for key in DEFAULTS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_options_exist(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for command, rest in re.findall(r"mindsnake (\w+)([^`#\n]*)", text):
        if command in COMMANDS and command != "voice":
            usage = CliRunner().invoke(main, [command, "--help"]).stdout
            assert all(option in usage for option in re.findall(r"--[\w-]+", rest)), rest


def test_the_table_of_events_is_the_schema():
    rows = re.findall(r"^\| (`\w+`(?:, `\w+`)?) \|(.*?)\|", read("formats.md"), re.MULTILINE)
    documented = {
        kind: re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", fields))
        for kinds, fields in rows[1:]
        for kind in re.findall(r"\w+", kinds)
    }
    assert documented == {kind: fields.split() for kind, fields in FIELDS.items()}


def test_every_handler_is_for_an_event_that_exists():
    handler = r'def _on_(\w+)|\["event"\] [=!]= "(\w+)"|emit\(\s*"(\w+)"'
    named = {*LASTING, *PLAIN, *NEEDED}
    for path in (*ROOT.glob("robot/**/*.py"), *ROOT.glob("hostsim/**/*.py")):
        text = path.read_text(encoding="utf-8")
        named |= {"".join(it) for it in re.findall(handler, text)}
        for block in re.findall(r'match event\["event"\]:\n(.*?)(?:\n\n|\Z)', text, re.DOTALL):
            named |= set(re.findall(r'(?:case|\|) "(\w+)"', block))
    assert named == set(FIELDS)


def test_the_list_of_commands_says_what_each_says_of_itself():
    for name, summary in COMMANDS.items():
        assert main.get_command(None, name).help.splitlines()[0] == summary
