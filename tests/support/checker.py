"""Judges a storm's events: the rules, the clock, and what may be said."""

from functools import reduce

from mindsnake.clips import DIGITS
from mindsnake_host.sim.head import VECTORS
from tests.support.referee import CELLS, Referee, step

MAX_STEP_MS = 500  # any longer is a stall
CLOCKLESS = ("practice", "race", "lesson", "missions")
SLOWNESS = {None: 1, "slow": 2, "slower": 3}
FIRST_MOVE_MS = {
    "standard": (5000, 4000, 3000),
    "endless": (5000, 4000, 3000),
    "original": (5000, 5000, 3000),
    "beat": (5000,),
    "mission_beat": (None,),  # each has its own
    **dict.fromkeys((*CLOCKLESS, "fly"), (0,)),
}
LOSSES = ["wall", "tail", "stone", "astray"]
VERDICTS = {"win": ["win"], "end": LOSSES} | {it: [it] for it in LOSSES}


def digits(cell):
    return [str(3 - cell[1]), str(7 - 3 * cell[2] + cell[0])]


def number(clips):
    """Digit by digit, as an NXT says it, or in hundreds, tens and ones."""
    return int("".join(clips)) if len(clips[0]) == 1 else sum(map(int, clips))


class FlyChecker:
    """Follows the fly by the calls that were begun."""

    def __init__(self):
        self.cell, self.score, self.is_paused, self.is_over = None, -1, False, False
        self.has_pressed, self.is_told = False, True

    def __call__(self, event):
        kind = event["event"]
        if self.is_over:
            return
        if kind == "round":
            is_caught = self.has_pressed and self.cell not in CELLS
            assert event["score"] == self.score + (is_caught or self.score < 0), "a false score"
            self.cell, self.score, self.has_pressed = (1, 1, 1), event["score"], False
        elif kind in ("pause", "resume"):
            self.is_paused, self.has_pressed = kind == "pause", False
        elif kind == "press" and event["button"] == "centre" and not self.is_paused:
            self.has_pressed = True
        elif kind == "move":
            assert not self.is_paused, "the fly moved in a pause"
            assert event["body"] == [list(step(self.cell, event["direction"]))]
            self.cell = tuple(event["body"][0])
            self.is_told = False
        elif kind == "say" and event["clip"] in VECTORS and not self.is_paused:
            if self.is_told:  # a call with no move takes it out
                self.cell = step(self.cell, event["clip"])
                assert self.cell not in CELLS, "a call that the fly did not follow"
            self.is_told = True
        elif kind == "end":
            self.is_over = True
            if event["result"] != "quit":
                assert (self.cell in CELLS) == (event["result"] == "early"), "a false verdict"


class Checker(Referee):
    def __init__(self, rules=None, level=None):
        super().__init__(rules, level)
        self.is_playing = rules is not None
        self.is_paused = False
        self.heading, self.line = None, []
        self.ending = self.clock = self.fly = None
        self.owed = []  # the ways of the moves whose ticks have not begun

    def __call__(self, event):
        if event["event"] == "start":
            self.fly = FlyChecker() if event["rules"] == "fly" else None
        if not self.fly or event["event"] in ("start", "pause", "resume"):
            super().__call__(event)
        if self.fly:
            self.is_playing &= event["event"] != "end"
            self.fly(event)

    def on_refused(self, event):
        if self.rules == "beat":
            full_ms = self.full_ms
            self.check_beat(event)
            self.full_ms = full_ms

    def on_start(self, event):
        owed, fly = self.owed, self.fly
        super().on_start(event)
        self.owed, self.fly = owed, fly
        self.full_ms = FIRST_MOVE_MS[self.rules][self.level - 1]
        self.slowness = SLOWNESS[event.get("pace")]

    def on_clock(self, event):
        self.full_ms = self.full_ms or event["move_ms"] // self.slowness
        assert event["move_ms"] == self.full_ms * self.slowness, "a wrong pace"
        self.clock = event

    def on_level(self, event):
        super().on_level(event)
        if (self.rules, self.level) != ("original", 2):
            self.full_ms = FIRST_MOVE_MS[self.rules][self.level - 1]

    def check_beat(self, event):
        """Each hold and stall sets the clock anew, so only a turning head can delay a move."""
        if self.rules not in CLOCKLESS:
            late_ms = event["t"] - self.clock["t"] - self.clock["left_ms"]
            assert self.clock["runs"], "a move while the clock stood still"
            assert late_ms >= 0, "a move before its time"
            assert late_ms <= MAX_STEP_MS + (self.rules != "original") * 500, "a late move"
            self.full_ms = max(self.full_ms - 10 * (not self.fewest), 1500)

    def on_pause(self, event):
        self.is_paused = True

    def on_resume(self, event):
        self.is_paused = False

    def on_aim(self, event):
        self.heading = event["direction"]

    def on_move(self, event):
        super().on_move(event)
        assert event["direction"] == self.heading
        assert not self.is_paused
        self.check_beat(event)
        self.owed.append(event["direction"])

    def on_end(self, event):
        super().on_end(event)
        self.is_playing, self.ending = False, event
        if event["result"] in ("wall", "tail", "stone"):
            self.check_beat(event)

    def on_say(self, event):  # noqa: PLR0912
        clip = event["clip"]
        if clip == "tick":
            del self.owed[0]
            return
        if self.owed:
            assert clip == self.owed[0], "something went ahead of a tick"
            return
        self.line = line = event["line"] or self.line
        assert clip in line
        if not self.is_playing and line[0] in VECTORS:
            return  # the menu names directions, and the log does not say where the head points
        if line[0] in VECTORS:
            ends_at = reduce(step, line, self.body[0])
            is_way = self.rules in ("practice", "beat", "lesson") and [ends_at] == self.food
            assert line == [self.heading] or is_way, "an old direction"
        elif line[0] in ("food", "nofood"):
            assert line[1:] in (map(digits, self.food) if self.food else [[]]), "food that is gone"
        elif line[0] in ("to_eat", "stones"):
            assert line[1:] in ([str(len(self.food))], *map(digits, self.stones)), "a false task"
        elif line[0] in ("head", "center", "learn_at"):
            assert (line[1:3] or ["2", "5"]) == digits(self.body[0]), (
                "a cell that the head has left"
            )
            assert line[3:] == [] or line[3:] == [self.ending["direction"]], "a false verdict"
        elif line[0] == "len":
            assert number(line[1:]) == len(self.body), "an old length"
        elif line[0] in DIGITS:
            assert line in map(digits, self.body + self.stones), "a cell that the body has left"
        elif line[0] in VERDICTS and not self.is_playing:
            assert self.ending["result"] in VERDICTS[line[0]], "a false verdict"
        elif line[0] == "star":
            assert len(line) == self.ending["stars"], "false stars"
            assert self.fewest or len(line) < self.ending["length"], "more stars than meals"
        elif line == ["record"]:
            assert self.ending["record"], "a false record"
        elif line[0] == "danger":
            ahead = step(self.body[0], self.heading)
            assert ahead in self.body[:-1] if line[1] == "tail" else ahead not in CELLS
