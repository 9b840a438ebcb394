"""A game, running or paused."""

from mindsnake.brick import PAUSE
from mindsnake.compat import TYPE_CHECKING
from mindsnake.events import LOG_FORMAT
from mindsnake.game import Game
from mindsnake.move_clock import RESUME_GRACE_MS, STALL_MS, MoveClock
from mindsnake.phases.base import Context, Phase
from mindsnake.rules import PACES

if TYPE_CHECKING:
    from collections.abc import Callable

    from mindsnake.announcer import Announcer
    from mindsnake.narrator import Narrator
    from mindsnake.rules import Rules
    from mindsnake.saved import Record
    from mindsnake.steering import Steering

VOLUME_STEP_PERCENT = 10
MAX_MOVES_ASKED = 2
MAX_TICKS_OWED = 2
# The verdict waits this long, at most, to learn whether a record was saved.
MAX_SAVING_MS = 3000


def _given(**fields: object) -> "dict[str, object]":
    return {name: value for name, value in fields.items() if value is not None}


class Playing(Phase):
    acts_on_button_down = True

    def __init__(
        self,
        context: Context,
        rules: "Rules",
        level: int,
        steering: "Steering",
        narrator: "Callable[[Announcer, Game], Narrator]",
    ) -> None:
        super().__init__(context)
        seed = context.take_seed()
        self.light = "green"
        self.needs_zero = steering.needs_zero
        self.opens_list = rules.control == "head"
        pace = context.settings["pace"] if rules.has_clock else PACES[0]
        self.game = game = Game(rules, level, seed, self._emit, PACES.index(pace) + 1)
        self._may_set_record = pace == PACES[0] and not rules.is_lesson
        self._time_ms = None  # type: int | None  # a race's stopwatch, once it runs
        self._steering = steering
        self._narrator = narrator(context.announcer, game)
        self._clock = MoveClock(game, context.announcer, context.emit)
        self._is_paused = False
        self._moves_asked = 0  # by centre, in a game with no clock
        self._saving_ms = 0
        context.saved.begin_game()
        self._emit(
            "start",
            format=LOG_FORMAT,
            rules=rules.name,
            level=game.level,
            seed=seed,
            body=game.body,
            size=rules.size,
            **_given(pace=None if pace == PACES[0] else pace, contest=context.settings["contest"]),
        )
        steering.begin(context.now_ms)
        self._emit_aim()
        game.begin()
        self._clock.begin_move()

    def _emit(self, event: str, **fields: object) -> None:
        self._narrator.hear(self._context.emit(event, **fields))

    def _emit_aim(self) -> None:
        a_deg, b_deg = self._steering.angles()
        self._emit("aim", direction=self._steering.direction, a=a_deg, b=b_deg)

    def step(self, elapsed_ms: int) -> Phase:
        game, steering = self.game, self._steering
        if game.result:
            self._saving_ms += elapsed_ms
            self._end_once_saved()
            return self
        if steering.read(self._context.now_ms):
            self._emit_aim()
        if game.rules.has_clock:
            if self._clock.is_due(elapsed_ms, steering.is_turning):
                self._move()
            return self
        self.run_stopwatch(elapsed_ms)
        self._narrator.step(elapsed_ms)
        may_move = not steering.is_turning and len(self._context.announcer.ticks) < MAX_TICKS_OWED
        if self._moves_asked and may_move and not game.result:
            self._moves_asked -= 1
            self._move()
        return self

    def run_stopwatch(self, elapsed_ms: int) -> None:
        """From the first address, or the first move if that comes sooner. A stall is a fault."""
        if self._time_ms is None and self.game.rules.is_race:
            has_begun = self._moves_asked or self._context.announcer.is_saying("food")
            self._time_ms = 0 if has_begun else None
        if self._time_ms is not None and elapsed_ms <= STALL_MS:
            self._time_ms += elapsed_ms

    def _standing(self) -> "Record":
        game = self.game
        standing = {"length": len(game.body), "moves": game.moves, "score": game.score}
        return dict(standing, time_ms=self._time_ms or 0) if game.rules.is_race else standing

    def _move(self) -> None:
        game, length = self.game, len(self.game.body)
        if self._steering.take_turn():
            self._emit_aim()
        direction = self._steering.direction
        refusal = self._narrator.refusal(direction)
        if refusal:
            self._emit("refused", direction=direction, reason=refusal)
            return
        game.move(direction)
        # At each meal, not at the end: the EV3's Back button gives no time to save.
        has_grown = len(game.body) > length and self._may_set_record
        if has_grown and self._context.saved.claim(game.rules.name, self._standing()):
            self._emit("record", rules=game.rules.name, **self._standing())
        if game.result:
            self.opens_list = False
            self._end_once_saved()
        else:
            self._clock.begin_move()

    def _end_once_saved(self) -> None:
        if not self._context.saved.open_claim or self._saving_ms >= MAX_SAVING_MS:
            self._end()

    def _end(self) -> None:
        game, saved = self.game, self._context.saved
        self.is_over = True
        is_to_beat = self._may_set_record and not saved.has_set_record
        self._emit(
            "end",
            result=game.result or "quit",
            record=saved.has_set_record,
            direction=self._steering.direction if game.result else None,
            **self._standing(),
            **_given(best=(saved.records or {}).get(game.rules.name) if is_to_beat else None),
        )
        game.close()

    def press(self, button: str) -> Phase:
        now_ms = self._context.now_ms
        if self.game.result or self._steering.press(button, now_ms, self._is_paused):
            return self
        if button == "left":
            self._narrator.say_food(now_ms)
        elif button == "right":
            self._narrator.say_where(now_ms)
        elif button in ("up", "down"):
            self._change_volume(VOLUME_STEP_PERCENT if button == "up" else -VOLUME_STEP_PERCENT)
        elif not self.game.rules.has_clock:
            if button == "centre":
                self._moves_asked = min(self._moves_asked + 1, MAX_MOVES_ASKED)
        elif not self._is_paused:
            self._pause()
        elif button != PAUSE:
            self.go_on("player")
        return self

    def _change_volume(self, change_percent: int) -> None:
        context = self._context
        # Never down to silence: the voice is the only way to find the volume again.
        percent = min(max(context.settings["volume"] + change_percent, VOLUME_STEP_PERCENT), 100)
        if percent != context.settings["volume"]:
            context.settings["volume"] = context.output.volume_percent = percent
            context.emit("volume", percent=percent)
        context.announcer.say_next("volume", "volume")

    def _pause(self) -> None:
        self._is_paused, self.light = True, "amber"
        self._emit("pause", reason="player")
        self._clock.hold()

    def go_on(self, reason: str, has_new_zero: bool = False) -> None:
        self._is_paused, self.light = False, "green"
        if has_new_zero:
            self._steering.begin(self._context.now_ms)
            self._emit_aim()
        self._emit("resume", reason=reason)
        self._clock.release(self.game.move_ms if has_new_zero else RESUME_GRACE_MS)

    def freeze(self, reason: str) -> None:
        self._moves_asked = 0
        self._emit("pause", reason=reason)
        self._clock.hold()

    def thaw(self, counts_jumped: bool) -> None:
        # After a jump, the player has just pressed centre to go on.
        if self._is_paused and not counts_jumped:
            self._pause()
        else:
            self.go_on("fault", counts_jumped)

    def quit(self) -> None:
        self._end()
