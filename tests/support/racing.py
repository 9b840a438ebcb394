"""Pupils at robots. Every log here comes from a game that was really played."""

import json
from functools import cache

from mindsnake.events import to_line
from mindsnake.history import History, marked
from mindsnake.store import Store
from mindsnake_host.sim.players.bot import choose
from tests.support.helpers import Table


def steer(table, length=9, think_s=0.0, is_on_beat=False):
    """Goes on with the game that has begun, by the shortest ways, until the snake is so long."""
    while len(body := table.of_game("start", "move")[-1]["body"]) < length:
        food, heading = table.of_game("food")[-1]["cells"][0], table.of_game("aim")[-1]["direction"]
        table.point(choose(tuple(map(tuple, body)), tuple(food), heading, True), 1 + think_s)
        if is_on_beat:
            table.until("move")
        else:
            table.press("centre", 0.6)
    return table


def crash(table):
    while not table.of_game("end"):
        table.press("centre", 0.6)
    return table


class Pupil(Table):
    """At a robot that keeps a history in `folder`."""

    def __init__(self, folder, rules=None, pace=None, **settings):
        assert Store(str(folder), print).change_settings(marked(str(folder), settings))
        self._history = History(str(folder))
        super().__init__(rules=rules, pace=pace, folder=folder)

    def _hear(self, event):
        super()._hear(event)
        self._history(event)

    def begin(self):
        self.wait(25 if self.of("end") else 1)
        self.press("left", 2)
        assert not self.of_game("end")
        return self

    def race(self, length=9, think_s=0.0, ends=True):
        """One that does not end is still being run, or was cut short by Back."""
        steer(self.begin(), length, think_s)
        return crash(self) if ends else self


def log_of(events):
    return "".join(map(to_line, events))


@cache
def _race_log(contest, length, think_s, ends):
    table = Table(rules="race", seed=contest)
    table.press("left", 2)
    steer(table, length, think_s)
    return log_of((crash(table) if ends else table).of_game())


def race(contest=1203, length=9, think_s=0.0, ends=True, **start):
    """The events of a race. `start` has more fields for its start."""
    first, *rest = map(json.loads, _race_log(contest, length, think_s, ends).splitlines())
    return [first | {"contest": contest, "attempt": 1} | start, *rest]


def save(path, *games, encoding="ascii"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(map(log_of, games)), encoding)
    return path


def keep(folder, *games):
    """Puts games into a robot's history."""
    history = History(str(folder))
    for game in games:
        for event in game:
            history(event)
    history._close()


def seconds(events):
    """A race's time by the robot's own stopwatch, as a table shows it."""
    times_ms = [it["time_ms"] for it in events if "time_ms" in it]
    return f"{times_ms[-1] / 1000:.2f} s"


def rows(result):
    """The rows of the tables that `mindsnake results` has printed, with single spaces."""
    lines = (" ".join(it.split()) for it in result.stdout.splitlines())
    return [it for it in lines if it[:1].isdigit() or it[:1] == "-"]
