"""The manual says what the product does."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from mindsnake.events import FIELDS
from mindsnake.saved import DEFAULTS
from mindsnake.steering import HEAD_TABLES
from mindsnake.store import Store
from mindsnake_host import voices
from mindsnake_host.cli import COMMANDS, main
from mindsnake_host.logs.read import NEEDED
from mindsnake_host.logs.transcript import PLAIN
from mindsnake_host.page.feed import LASTING
from mindsnake_host.sim import Simulation

ROOT = Path(__file__).parents[2]
FOLDERS = ("", "docs/", "robot/nxt/", "build_instructions/**/")
PAGES = sorted(page for folder in FOLDERS for page in ROOT.glob(f"{folder}*.md"))


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(from.*?)```", read("simulator.md"), re.DOTALL), ids=len
)
def test_the_examples_pass(example):
    exec(example, names := {})
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    test()


def test_the_head_table_is_the_games():
    rows = re.findall(r"^\| (\d+) \| (\w+) \| (\w+) \| (\w+) \|$", read("rules.md"), re.MULTILINE)
    for column, head in enumerate(("gimbal", "original"), 2):
        table = [(int(it[0]), None if it[1] == "any" else int(it[1]), it[column]) for it in rows]
        assert tuple(table) == HEAD_TABLES[head]


def test_the_settings_shown_are_the_defaults(tmp_path):
    settings = re.findall(r"```json\n(.*?)```", read("formats.md"), re.DOTALL)[0]
    (tmp_path / "settings.json").write_text(settings)
    assert Store(str(tmp_path), pytest.fail).settings() == DEFAULTS
    assert all(f'"{key}"' in settings for key in DEFAULTS)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / file).resolve() if file else page, anchor


def test_the_index_has_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {target for target, _ in links(ROOT / "README.md")}


def test_the_first_pages_game_is_what_the_robot_says():
    row = r"^\| (?:Press|Point)[^|]*? \**(\w+)\**\. \| (.*) \|$"
    (button, *directions), said = zip(*re.findall(row, read("../README.md"), re.M), strict=True)
    with Simulation(seed=1) as robot:
        robot.press(button.lower())
        robot.until("clock", runs=True)
        for direction in directions:
            robot.point(direction)
            robot.until("say", clip="wall")
            robot.wait(1)
    captions = {"tick": "tick", "eat": "♪", "soon": " "}
    heard = " ".join(captions.get(it) or voices.load("en").caption(it) for it in robot.heard)
    assert re.findall(r"[\w♪]+", " ".join(said).lower()) == heard.split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere_and_options_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    for command, rest in re.findall(r"mindsnake (\w+)([^`#\n]*)", text):
        if command in COMMANDS and command != "voice":
            usage = CliRunner().invoke(main, [command, "--help"]).stdout
            assert all(option in usage for option in re.findall(r"--[\w-]+", rest)), rest


def test_the_table_of_events_is_the_schema():
    events = read("formats.md").split("\n## ")[1]
    rows = re.findall(r"^\| (`\w+`(?:, `\w+`)?) \|(.*?)\|", events, re.MULTILINE)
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


def test_each_packages_map_names_all_that_is_in_it():
    packages = [*ROOT.glob("robot/**/__init__.py"), *ROOT.glob("hostsim/**/__init__.py")]
    for init in (it for it in packages if it.parent.name != "cli"):  # which has COMMANDS
        words = re.findall(r"\w+", init.read_text(encoding="utf-8").split('"""')[1])
        parts = {it.stem for it in init.parent.glob("[a-z]*") if it.suffix in ("", ".py")}
        assert parts <= set(words), init
