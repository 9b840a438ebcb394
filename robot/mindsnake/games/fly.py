"""The fly. The robot calls its moves, and the player presses centre when it leaves the cube."""

from _random import Random

from mindsnake.cube import CENTRE, CUBE, DIRECTIONS, digits, inside, neighbour
from mindsnake.events import Event
from mindsnake.phases.base import Context, Lines, Phase
from mindsnake.phases.playing import Playing
from mindsnake.rules import PACES, Rules
from mindsnake.saved import Record

LEVELS = 12
FLAT_LEVELS = 3
FLAT_WAYS = ("right", "left", "farther", "closer")
# The silence after each call, in which the player may press. It shrinks from level to level.
FIRST_GAP_MS = 2400
GAP_SHRINKS_MS = 140
MAX_STEP_MS = 200  # in a longer step the program stood still, and could not read the button


class Fly(Rules):
    control = "button"
    needs_zero = False
    level_count = 1
    measure = "score"
    endings = ("missed", "early")
    about = ("fly_rules", "fly_press", "fly_flat")
    buttons = ("Centre: it is out!", "Left, Right: pause")

    def start(self, context: Context, level: int) -> Phase:
        return Flight(context, self)

    def merit(self, record: Record) -> "tuple[int, bool, int]":
        """Only the score counts, because the number of calls is a matter of luck."""
        return record["score"], False, 0


class Flight(Playing):
    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context, rules)
        self._random = Random(self._seed).random
        self._announcer = context.announcer
        self._score = self._moves = 0
        self._begin(1, [CENTRE])
        is_new = not self._best() and context.is_untold("fly_rules")
        self._begin_round([(it,) for it in rules.about] if is_new else [])

    def _begin_round(self, opening: Lines) -> None:
        level = self._score + 1
        self._cell = CENTRE
        self._way = None  # type: str | None  # of the last call
        self._is_out = self._has_pressed = False
        # The number of calls is random, so that counting the calls is no help.
        self._calls_left = level + int(self._random() * (level + 3))
        self._left_ms = self._gap_ms() // 2
        self._emit("round", level=level, body=[CENTRE], score=self._score)
        self._unheard = opening
        self._announcer.say("advice", opening)
        self._announcer.say("start", [("level", str(level)), ("center",)])

    def _gap_ms(self) -> int:
        return (FIRST_GAP_MS - self._score * GAP_SHRINKS_MS) * (PACES.index(self._pace) + 1)

    def _play(self, elapsed_ms: int) -> None:
        if self._is_paused:
            return
        if self._has_pressed and self._is_out:
            self._catch()
        elif self._has_pressed:
            if not self._is_centre_down:
                self._finish("early")
        elif not any(map(self._announcer.has_lines, ("start", "heading"))):
            self._left_ms -= min(elapsed_ms, MAX_STEP_MS)
            if self._left_ms <= 0 and self._is_out:
                self._finish("missed")
            elif self._left_ms <= 0:
                self._call()

    def _call(self) -> None:
        ways = FLAT_WAYS if self._score < FLAT_LEVELS else DIRECTIONS
        outward = [way for way in ways if not inside(neighbour(self._cell, way), CUBE)]
        self._is_out = self._calls_left <= 0 and bool(outward)
        choices = outward if self._is_out else [way for way in ways if way not in outward]
        self._way = way = choices[int(self._random() * len(choices))]
        self._calls_left, self._unheard = self._calls_left - 1, []
        self._left_ms = self._gap_ms()
        self._announcer.say("heading", [(way,)])
        if not self._is_out:
            self._cell, self._moves = neighbour(self._cell, way), self._moves + 1
            self._emit("move", direction=way, body=[self._cell], ate=False, score=self._score)

    def _catch(self) -> None:
        self._score += 1
        self._claim()
        if self._score == LEVELS:
            self._finish("win")
        else:
            self._begin_round([("eat",), ("fly_high",) if self._score == FLAT_LEVELS else ()])

    def _take(self, button: str) -> None:
        if button != "centre":
            self.pause()
        elif self._way:
            self._has_pressed = True
        else:
            self._announcer.drop("advice")

    def suspend(self, reason: str) -> None:
        if self._has_pressed:  # otherwise a hold would let the player guess at no risk
            self._may_set_record = False
        self._announcer.drop("advice", "start", "heading")
        super().suspend(reason)

    def resume_after_fault(self, counts_jumped: bool) -> None:
        """The fly waits for a press. A player who pressed Centre to go on would lose otherwise."""
        self._is_paused, self.light = True, "amber"
        self.suspend("player")

    def go_on(self, reason: str, has_new_zero: bool = False) -> None:
        """The player has lost sight of the fly, so the level starts again."""
        super().go_on(reason)
        self._begin_round(self._unheard)

    def _standing(self) -> Record:
        return {"length": 1, "moves": self._moves, "score": self._score}

    def _direction(self) -> "str | None":
        return self._way

    def _hear(self, event: Event) -> None:
        if event["event"] != "end":
            return
        self._announcer.drop_lines()
        result, best = event["result"], event.get("best")
        if result == "quit":
            return
        lines = [("fanfare",), ("win",)]  # type: Lines
        if result != "win":
            lines = [("crash",), ("fly_" + result, *digits(self._cell)), ("end",)]
        lines.append(("score", str(self._score)))
        if event["record"]:
            lines.append(("record",))
        elif best:
            lines.append(("best", str(best["score"])))
        self._announcer.say("verdict", lines)
