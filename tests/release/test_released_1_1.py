"""What users stored with release 1.1.0, and what they typed, works in every later one.

Commit 3142e52 wrote everything in `fixtures/1.1.0`, and its NXT program wrote the save. Never edit
those files or make them again.
"""

import json
import shutil
import wave

import click
import pytest
from click.testing import CliRunner

from mindsnake import history
from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.logs import read as log
from mindsnake_host.nxt import program
from mindsnake_host.sim import simulate
from tests.nxt.alone import saved_in
from tests.nxt.bench import new_brick
from tests.nxt.test_install import put
from tests.release.test_released import FIXTURES as OLDER
from tests.release.test_released import assert_opens_whole
from tests.support.helpers import of

FIXTURES = OLDER / "1.1.0"
SCRIPTS = [json.loads(line) for line in (FIXTURES / "scripts.jsonl").read_text().splitlines()]
COMMANDS = json.loads((FIXTURES / "commands.json").read_text())
LENGTHS = json.loads((FIXTURES / "lengths.json").read_text())
# A press cuts these short, and no script can hear the keyboard's. No game waits for any of them.
NEVER_WAITED_FOR = ("rest", "menu", "again", "begin", "list_", "name_", "pace_", "setup_", "still_")
NEVER_WAITED_FOR += ("rezero",)


@pytest.fixture
def old_home(home):
    return shutil.copytree(FIXTURES / "home", home)


def test_settings_and_records(old_home):
    assert_opens_whole(old_home / "play")


def test_the_history(old_home):
    stored = json.loads((FIXTURES / "history.json").read_text())
    opened = history.games(str(old_home / "play"))
    assert all(was.items() <= now.items() for was, now in zip(stored, opened, strict=True))
    table = CliRunner().invoke(main, ["results", "--contest", "1203"]).stdout
    assert "this computer" in table
    assert "51.20 s" in table


def test_an_event_log():
    opened = log.read(FIXTURES / "game.jsonl")
    stored = [json.loads(line) for line in (FIXTURES / "game.jsonl").read_text().splitlines()]
    (game,) = opened.games
    events = [json.loads(line) for line in game.lines]
    assert opened.notices == []
    assert of(events, "start", "contest") == [1203]
    assert of(events, "move", "body") == of(stored, "move", "body")
    assert of(events, "end", "time_ms") == [51200]


def test_an_nxt_keeps_its_voice_settings_and_record_through_an_install():
    brick = new_brick()
    for path in (FIXTURES / "nxt").iterdir():
        brick.flash.put(path.name, path.read_bytes())
    index = brick.flash.files[program.INDEX]
    assert index.startswith(program.INDEX_STAMP.encode())
    assert program.voice_in(index) == "ru"
    put(brick)
    (save,) = (saved_in(data) for name, data in brick.flash.files.items() if name in program.SAVES)
    assert {"rules": "practice", "pace": "slow", "head": "original"}.items() < save.settings.items()
    assert save.records == {"practice": {"length": 5, "moves": 9}}


@pytest.mark.parametrize("language", list(LENGTHS))
def test_a_clip_that_a_game_waits_for_keeps_its_length(language):
    voice = voices.load(language)
    for clip, frames in LENGTHS[language].items():
        if not (clip.startswith(NEVER_WAITED_FOR) or clip.endswith("_keys")):
            with wave.open(str(voice.wav_path(clip))) as file:
                assert file.getnframes() == frames, clip


@pytest.mark.parametrize("game", SCRIPTS, ids="{0[rules]}-{0[voice]}-{0[seed]}".format)
def test_a_script_keeps_its_games_and_their_times(game):
    events = simulate(game["script"], **{it: game[it] for it in ("rules", "voice", "seed", "pace")})
    starts = of(events, "start")
    # 1.1.0 said a wrong time for a lost race, and the next game waits for that verdict.
    is_timed = [True] + [game["rules"] != "race" or it == "win" for it, _ in game["endings"]]
    for start, (start_ms, *kind), keeps_time in zip(starts, game["starts"], is_timed, strict=False):
        assert [start["rules"], start["level"], start.get("pace", "normal")] == kind
        assert start["t"] == start_ms or not keeps_time
    assert len(starts) == len(game["starts"])
    assert ["{t}:{direction}".format(**it) for it in of(events, "move")] == game["moves"].split()
    assert of(events, "food", "cells") == game["food"]
    assert [[end["result"], end["length"]] for end in of(events, "end")] == game["endings"]


@pytest.mark.parametrize("words", list(COMMANDS))
def test_every_option_and_choice_is_still_there(words):
    command = main
    for word in words.split():
        command = command.get_command(click.Context(command), word)
    options = {name: it for it in command.params for name in it.opts + it.secondary_opts}
    for name, choices in COMMANDS[words].items():
        assert set(choices) <= set(getattr(options[name].type, "choices", ())), name
