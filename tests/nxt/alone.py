"""The program on the emulated board, with the Python controller running beside it.

At each of the program's steps, the controller is given what the program sensed and the dice that
it threw. The two must then cut and start the same clip, and hold the same snake.
"""

import shutil
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from mindsnake import games
from mindsnake.announcer import Announcer
from mindsnake.brick import LOW_BATTERY, Senses
from mindsnake.clips import for_nxt
from mindsnake.controller import Controller
from mindsnake.cube import CUBE, cells
from mindsnake.games.snake.game import Game
from mindsnake.phases import base, choosing
from mindsnake.saved import DEFAULTS, Saved
from mindsnake_host import voices
from mindsnake_host.nxt import install, pack, program, spoken
from mindsnake_host.sim.rig import Rig
from tests.support.board.nxt import RealNxt, needs_firmware
from tests.support.helpers import of
from tests.support.referee import Referee
from tools import build_nxt

needs_tools = [needs_firmware, pytest.mark.skipif(not shutil.which("nbc"), reason="install nbc")]
NONE = 255
CELLS = cells(CUBE)
BUTTONS = (None, "right", "left", "centre")
RUNNING = 2
SIGNED_TYPES = (2, 4, 6)


@cache
def build():
    """The program's bytes; and by name, the place, size and sign of each of its variables."""
    with tempfile.TemporaryDirectory() as folder:
        binary, symbols = Path(folder, "program.rxe"), Path(folder, "symbols")
        build_nxt.compile_to(binary, f"-Y={symbols}")
        rows = (line.split("\t") for line in symbols.read_text("latin-1").splitlines())
        return binary.read_bytes(), {
            row[1]: (int(row[4]), int(row[5]), int(row[2]) in SIGNED_TYPES)
            for row in rows
            if len(row) > 5 and row[0].isdigit() and row[4].isdigit()
        }


def install_on(brick, voice="en", known=(), **asked):
    """Returns what it told the user."""
    told = []
    with brick.connect(told.append) as connection:
        chosen = voices.load(voice)
        install.install(connection, chosen, lambda *_: None, dict(known), asked)
    brick.is_plugged = False
    return told


@cache
def installed(voice="en", **asked):
    """The flash of a brick that was new."""
    install_on(brick := RealNxt(), voice, **asked)
    return brick.flash.raw


class AloneSaved(Saved):
    """The program's save has room for the records of the normal pace only."""

    def claim(self, rules, best, record):
        return self.settings["pace"] == "normal" and super().claim(rules, best, record)


def saved_in(save):
    places = enumerate(program.SETTINGS.items(), 1)
    settings = {key: values[save[place]] for place, (key, values) in places}
    records = save[1 + len(settings) :]
    return AloneSaved(
        DEFAULTS | settings,
        {
            rules: {"length": record[0], "moves": int.from_bytes(record[1:], "little")}
            for at, rules in enumerate(program.SETTINGS["rules"])
            if (record := records[3 * at : 3 * at + 3])[0]
        },
    )


def wording(word):
    name = word.removeprefix("name_").removeprefix("pace_")
    if name != word:
        return (str(spoken.ITEMS.index(name)),)
    clips = for_nxt(spoken.RENAMED.get(word, word))
    return tuple(clip for clip in clips if clip in spoken.CLIPS)


class AloneAnnouncer(Announcer):
    """With no words for a game's name or for "moves", their numbers would only mislead."""

    def say(self, topic, lines, is_news=False, gives_way=False):
        is_in_menu = topic in ("menu", "verdict") or ("list_hint",) in lines
        unsaid = ("moves", "name_", "pace_") if is_in_menu else ()
        lines = [it for it in lines if not (it and it[0].startswith(unsaid))]
        super().say(topic, lines, is_news, gives_way)


def sound_of(clip):
    return clip and (spoken.notes_of(clip), spoken.word_of(clip))


class Alone(Rig):
    """A brick that has just been switched on, and on which centre was pressed four times."""

    def __init__(self, flash, voice="en", seed=1, prepare=lambda brick: None):
        self.brick = brick = RealNxt(flash, voice=voice, seed=seed)
        self.robot = brick.robot
        self.events = []
        self.each_ms = bool  # something for a test to do in the middle of steps
        with brick.connect() as connection:
            index = connection.nxt.read_file(program.INDEX)
            saves = (connection.nxt.read_file(name) for name in program.SAVES)
            self.saved = saved_in(next(filter(None, saves), program.NEW_SAVE))
        brick.is_plugged = False
        packs = (pack.load(self.robot.voice, hz) for hz in (None, *pack.LOWER_RATES_HZ))
        brick.ear.pack = next(it for it in packs if program.index(it, voice) == index)
        brick.ear.cues["prompt"] = spoken.PROMPT
        prepare(brick)
        brick.tap(*["centre"] * 3)
        self.robot.press("centre")
        while not self.is_running:
            brick.tick()
        brick.ear.garbled.clear()  # the menu's clicks
        self._data = int.from_bytes(brick.peek("Command", 24, 2), "little")
        self._steps = 0
        self._referee = Referee()
        with patch.object(base, "Announcer", AloneAnnouncer):
            self._controller = Controller(self.saved, 0, wording=wording)
        self._patches = (
            patch.object(games, "LISTED", spoken.ITEMS[1 : spoken.ITEMS.index("pace")]),
            patch.object(choosing, "AFTER_GAMES", ("pace",)),  # it has no words for any help
            patch.object(Game, "draw", lambda _, free: free[(self["dice"] >> 16) % len(free)]),
        )

    def __getitem__(self, name):
        at, size, is_signed = build()[1][name]
        data = self.brick.peek("Command", self._data + at, size)
        return int.from_bytes(data, "little", signed=is_signed)

    def __setitem__(self, name, value):
        at, size, is_signed = build()[1][name]
        self.brick.poke(
            "Command", self._data + at, value.to_bytes(size, "little", signed=is_signed)
        )

    @property
    def game(self):
        """The controller's, while one is being played."""
        return getattr(self._controller._phase, "game", None)

    def load_dice(self, roll):
        """So that the next throw is `roll`."""
        self["dice"] = ((roll << 16) - 1013904223) * pow(1664525, -1, 2**32) % 2**32

    def hurry(self):
        """The next move or reminder comes at once, in the program and in the controller."""
        reminders = self._controller._reminders
        self["silent_ms"] = reminders._silent_ms = self["gap_ms"]
        if self.game and self["has_clock"] and not self["is_paused"]:
            self["left_ms"] = self.game.left_ms = 0

    def fall_silent(self):
        while self["clip"] != NONE or self["queued"]:
            self.step()

    def fix_dice(self, seed):
        """For the first game. The program adds the time of its start to them."""

        def cancel_the_time():
            if self["length"]:
                self.each_ms = bool
            else:
                self["dice"] = (seed - self["now_ms"]) % 2**32

        self.each_ms = cancel_the_time

    @property
    def is_running(self):
        return self.brick.is_on and self.brick.peek("Command", 28, 1)[0] == RUNNING

    def step(self):
        brick, end_ms = self.brick, self.brick.now_ms + 1000
        while self["steps"] == self._steps:
            brick.tick()
            self.each_ms()
            if not brick.is_on:
                return
            assert brick.now_ms < end_ms, "the program has stopped"
        self._steps = self["steps"]
        self._compare()
        assert not brick.ear.garbled
        assert not brick.avr.has_powered_a_motor

    def wait(self, seconds):
        """Returns what was heard."""
        heard, end_ms = len(self.robot.heard), self.brick.now_ms + 1000 * seconds
        while self.brick.now_ms < end_ms and self.brick.is_on:
            self.step()
        return self.robot.heard[heard:]

    def press(self, button, seconds=0.5):
        self.robot.press(button)
        return self.wait(seconds)

    def hold(self, button, seconds=2):
        self.robot.press(button, 1400)
        return self.wait(seconds)

    def until(self, kind):
        seen, end_ms = len(self.events), self.brick.now_ms + 60_000
        while not (found := [it for it in self.events[seen:] if it["event"] == kind]):
            assert self.brick.now_ms < end_ms, f"no {kind}"
            self.step()
        return found[0]

    def of(self, kind, field):
        return of(self.events, kind, field)

    def _compare(self):
        button, held_ms = BUTTONS[self["button"]], self["held_ms"]
        senses = Senses(
            (self["count_a"], self["count_b"]),
            (button,) if button else (),
            bool(self["must_stop"] or (self["is_speaking"] and self["next_clip"] == NONE)),
            (LOW_BATTERY,) if self["is_battery_low"] else (),
            None if held_ms < 0 else held_ms,
        )
        with self._patches[0], self._patches[1], self._patches[2]:
            output = self._controller.step(self["now_ms"], senses)
        for event in output.events if output else ():
            self.events.append(event)
            self._referee(event)
        if self.saved.open_claim and not self["claim_at"]:
            self._settle(self.saved.open_claim)
        clip = None if self["next_clip"] == NONE else spoken.CLIPS[self["next_clip"]]
        wanted = (output.cut, output.clip) if output else (False, None)
        story = f"the controller gave {wanted} and the program {clip}, after {self.events[-12:]}"
        assert (self["must_stop"], sound_of(clip)) == (wanted[0], sound_of(wanted[1])), story
        if output and any(event["event"] in ("move", "food") for event in output.events):
            body, food = self._referee.body, self._referee.food
            assert (CELLS[self["head"]], self["length"]) == (body[0], len(body))
            assert self["taken"] == sum(1 << CELLS.index(cell) for cell in body)
            assert self["food"] == (CELLS.index(food[0]) if food else NONE)

    def _settle(self, record):
        if was_saved := bool(self["has_set_record"]):
            self.saved.records[self.of("record", "rules")[-1]] = record
        self.saved.settle(record, was_saved)
