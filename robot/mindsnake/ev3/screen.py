"""What the screen says: the buttons, the last result and the faults. Never anything of the cube.

What matters most comes first, since the rows that do not fit are left out.
"""

import re
from collections.abc import Callable

from mindsnake import games
from mindsnake.brick import LOW_BATTERY, NO_MOTOR_A, NO_MOTOR_B
from mindsnake.ev3.console import COLUMNS
from mindsnake.events import Event
from mindsnake.rules import Rules
from mindsnake.saved import Record, Saved, offered_levels, rules_of

FAULTS = {
    NO_MOTOR_A: "No motor on port A",
    NO_MOTOR_B: "No motor on port B",
    LOW_BATTERY: "The battery is low",
}
VERDICTS = {"win": "You win!", "quit": "Stopped.", "astray": "Too far!"}
HOLD = "Hold Centre: list"
REST_POSE = ["Head upright, nose", "right. Press Centre."]
SETUP = ["Set-up", "Give each pose,", "then press Centre.", "Other buttons: leave"]
ITEMS = {
    "go_on": "go on",
    "setup": "set-up",
    "again": "try it again",
    "mission": "choose a mission",
}
MAX_WARNING_ROWS = 3
_ROW = re.compile(r"\S.{{0,{}}}(?= |$)|\S{{{}}}".format(COLUMNS - 1, COLUMNS))


def _effort(record: "Record") -> str:
    if "time_ms" in record:
        return "{}.{} s".format(*divmod(record["time_ms"] // 100, 10))
    return "{} move{}".format(record["moves"], "" if record["moves"] == 1 else "s")


def _result(rules: Rules, end: Event) -> "list[str]":
    verdict, measure = VERDICTS.get(end["result"], end["result"].capitalize() + "!"), rules.measure
    rows = ["{} {} {}".format(verdict, measure.capitalize(), end[measure])]
    rows.append("in {} {}".format(_effort(end), "*" * end.get("stars", 0)).strip())
    if end["record"]:
        rows.append("A new record!")
    elif "best" in end:
        rows.append("Best: {} in {}".format(end["best"][measure], _effort(end["best"])))
    return rows


class Screen:
    """A listener."""

    def __init__(self, saved: "Saved", show: "Callable[[list[str]], None]") -> None:
        self._saved = saved
        self._settings = saved.settings
        self._show = show
        self._faults = []  # type: list[str]
        self._warning = []  # type: list[str]  # until the next game begins
        self._result = []  # type: list[str]
        self._game = []  # type: list[str]
        self._page = []  # type: list[str]
        self._rules = Rules("")

    def __call__(self, event: Event) -> None:
        kind = event["event"]
        if kind == "start":
            self._warning, self._result = [], []
            self._page = self._game = self._playing(event)
        elif kind == "resume":
            self._page = self._game
        elif kind == "end":
            self._result = [] if self._rules.is_lesson else _result(self._rules, event)
        elif kind == "menu":
            self._page = self._menu()
        elif kind == "list":
            item = ITEMS.get(event["item"]) or event["item"]
            self._page = ["> " + item, "", "Left, Right: next", "Centre: choose"]
        elif kind == "setup":
            self._page = SETUP
        elif kind == "faults":
            self._faults = [FAULTS[fault] for fault in event["faults"]]
        elif kind == "say" and event["clip"] in ("rezero", "learn_rest"):
            self._page = REST_POSE
        else:
            return
        self._draw()

    def warn(self, message: str) -> None:
        """Only its first words fit."""
        words = re.split(r"[.,] | \(", message)[0].rstrip(".")
        self._warning = [*_ROW.findall(words)[:MAX_WARNING_ROWS], "Run mindsnake doctor"]
        self._draw()

    def _draw(self) -> None:
        contest = self._settings["contest"]
        rows = [] if contest is None else ["Contest {}".format(contest)]
        rows += self._faults + self._warning + self._page
        self._show([part for row in rows for part in _ROW.findall(row) or [""]])

    def _menu(self) -> "list[str]":
        is_contest = self._settings["contest"] is not None
        rules = games.rules(rules_of(self._settings))
        pace = self._settings["pace"] if rules.has_clock else "normal"
        name = rules.name if pace == "normal" else "{}, {}".format(rules.name, pace)
        rows = list(self._result or ["MindSnake 3D"])
        if rules.mission_count:
            stars = sum(rules.stars(self._saved))
            rows.append("Mission {}. Stars {}".format(rules.next_mission(self._saved), stars))
        elif name != "standard" and not is_contest:
            rows.append("Game: " + name)
        levels = "level {}, {}, {}".format(*offered_levels(self._settings))
        rows += ["Left, Centre, Right:", levels] if rules.level_count > 1 else ["Centre: begin"]
        rows += [HOLD] if is_contest else [HOLD, "Up: practice"]
        return [*rows, "Down: set-up", "Back: brick's menu"]

    def _playing(self, start: Event) -> "list[str]":
        self._rules = rules = games.rules(start["rules"])
        return [
            "Mission {}".format(start["mission"])
            if "mission" in start
            else "Playing " + rules.name,
            *rules.buttons,
            "Up, Down: volume",
            HOLD,
        ]
