"""A small harness: work the robot, let time pass, read the events."""

import csv
import os
import shutil
import socket
import sys
import tempfile
import time
from pathlib import Path

import pytest

from mindsnake.events import fits_its_kind
from mindsnake_host.sim import Simulation
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.head import VECTORS

PYTHON_35 = os.environ.get("MINDSNAKE_PYTHON35") or shutil.which("python3.5")
needs_python_35 = pytest.mark.skipif(
    not PYTHON_35, reason="no Python 3.5: set MINDSNAKE_PYTHON35 to one"
)
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork or ptys")
FOLDERS = tempfile.TemporaryDirectory()


def of(events, kind, field=None):
    found = [event for event in events if event["event"] == kind]
    return [event[field] for event in found] if field else found


def contains(clips, *run):
    return any(tuple(clips[at : at + len(run)]) == run for at in range(len(clips)))


def ways_by_ear(heard):
    """For each tick, the last direction that was heard whole before it."""
    ways, way = [], None
    for clip in heard:
        if clip in VECTORS:
            way = clip
        elif clip == "tick":
            ways.append(way)
    return ways


def rso_samples():
    """Each public sound file's bytes, with its row of SOURCES.tsv."""
    if "MINDSNAKE_RSO_SAMPLES" not in os.environ:
        pytest.skip("MINDSNAKE_RSO_SAMPLES names no folder of LEGO's sounds, which we may not ship")
    folder = Path(os.environ["MINDSNAKE_RSO_SAMPLES"])
    lines = (folder / "SOURCES.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))
    assert len(rows) >= 9
    return [((folder / row["file"]).read_bytes(), row) for row in rows]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what="the condition never came true"):
    deadline_s = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline_s, what
        time.sleep(0.005)
    return result


def eat_first_food(table):
    """Of seed 1, which is at two seven."""
    for direction in ("left", "closer"):
        table.robot.point(direction)
        table.until("move")


class Table(Simulation):
    """A `Simulation` on any rig, whose robot and rig a test may reach into."""

    def __init__(
        self, rig=DirectRig, *, rules=None, pace=None, seed=1, mounting=None, prepare=None, **kwargs
    ):
        asked = {it: kwargs.pop(it) for it in ("listed", "mission", "voice") if it in kwargs}
        self._wiring = rig, mounting, prepare, kwargs
        super().__init__(rules=rules, head=None, pace=pace, seed=seed, **asked)

    def _switch_on(self):
        rig, mounting, prepare, kwargs = self._wiring
        self.robot = robot = self._robot
        robot.mounting = mounting or robot.mounting
        if prepare:
            prepare(robot)
        kwargs.setdefault("folder", Path(tempfile.mkdtemp(dir=FOLDERS.name)))
        self._stack.callback(lambda: self.rig.close())  # noqa: PLW0108 - a storm changes rigs
        return rig(robot, self._run.options, [self._hear], **kwargs)

    @property
    def rig(self):
        return self._rig

    def _hear(self, event):
        super()._hear(event)
        self.told_ms = self.robot.now_ms  # the robot's clock, which an EV3's events do not share
        assert fits_its_kind(event), event

    def start(self, button="left"):
        """Begin a game, and wait until its clock runs."""
        if not self.events:
            self.until("menu")
        ended_ms = (self.of("end", "t") or [-9999])[-1]
        self.wait(1.2 if self.events[-1]["t"] < ended_ms + 1200 else 0)  # a sooner press is ignored
        self.robot.press(button)
        self.until("clock", runs=True)
        return self

    def of(self, kind, field=None):
        return of(self.events, kind, field)

    def of_game(self, *kinds):
        """The latest game's events up to its end, or only those of these kinds."""
        game = self.events[max(at for at, it in enumerate(self.events) if it["event"] == "start") :]
        game = game[: next((at + 1 for at, it in enumerate(game) if it["event"] == "end"), None)]
        return [it for it in game if it["event"] in kinds or not kinds]

    def food_digits(self):
        x, y, z = self.of("food", "cells")[-1][0]
        return str(3 - y), str(7 - 3 * z + x)
