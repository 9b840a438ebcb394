"""A game, running or paused."""

from mindsnake.brick import PAUSE
from mindsnake.compat import TYPE_CHECKING
from mindsnake.events import LOG_FORMAT
from mindsnake.game import Game
from mindsnake.move_clock import MoveClock
from mindsnake.phases.base import Context, Phase

if TYPE_CHECKING:
    from collections.abc import Callable

    from mindsnake.announcer import Announcer
    from mindsnake.narrator import Narrator
    from mindsnake.rules import Rules
    from mindsnake.steering import Steering

VOLUME_STEP_PERCENT = 10
MAX_MOVES_ASKED = 2
# The verdict waits this long, at most, to learn whether a record was saved.
MAX_SAVING_MS = 3000


class Playing(Phase):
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
        self.game = game = Game(rules, level, seed, self._emit)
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
        elif self._moves_asked and not steering.is_turning:
            self._moves_asked -= 1
            self._move()
        return self

    def _move(self) -> None:
        game, length = self.game, len(self.game.body)
        if self._steering.take_turn():
            self._emit_aim()
        game.move(self._steering.direction)
        if len(game.body) > length:
            # At each meal, not at the end: the EV3's Back button gives no time to save.
            record = {"length": len(game.body), "moves": game.moves, "score": game.score}
            if self._context.saved.claim(game.rules.name, record):
                self._emit("record", rules=game.rules.name, **record)
        if game.result:
            self._end_once_saved()
        else:
            self._clock.begin_move()

    def _end_once_saved(self) -> None:
        if not self._context.saved.open_claim or self._saving_ms >= MAX_SAVING_MS:
            self._end()

    def _end(self) -> None:
        game = self.game
        self.is_over = True
        self._emit(
            "end",
            result=game.result or "quit",
            length=len(game.body),
            moves=game.moves,
            score=game.score,
            record=self._context.saved.has_set_record,
            direction=self._steering.direction if game.result else None,
        )
        game.close()

    def press(self, button: str) -> Phase:
        now_ms = self._context.now_ms
        if self.game.result or self._steering.press(button, now_ms, self._is_paused):
            return self
        if button == "left":
            self._narrator.say_food()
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
            self._resume("player")
            self._clock.release()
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

    def _resume(self, reason: str) -> None:
        self._is_paused, self.light = False, "green"
        self._emit("resume", reason=reason)

    def freeze(self) -> None:
        self._moves_asked = 0
        self._emit("pause", reason="fault")
        self._clock.hold()

    def thaw(self, counts_jumped: bool) -> None:
        if counts_jumped:
            # The player has just pressed centre to go on, with the head at rest.
            self._steering.begin(self._context.now_ms)
            self._emit_aim()
            self._resume("fault")
            self._clock.release(self.game.move_ms)
        elif self._is_paused:
            self._pause()
        else:
            self._resume("fault")
            self._clock.release()

    def quit(self) -> None:
        self._end()
