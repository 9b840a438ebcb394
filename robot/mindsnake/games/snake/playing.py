"""A snake's game: it joins the steering, the clock, the rules and the narrator."""

from collections.abc import Callable

from mindsnake.announcer import Announcer
from mindsnake.events import Event
from mindsnake.games.snake.game import Game, SnakeRules
from mindsnake.games.snake.move_clock import RESUME_GRACE_MS, MoveClock
from mindsnake.games.snake.narrator import Narrator
from mindsnake.phases.base import Context, Lines, Phase
from mindsnake.phases.playing import Playing
from mindsnake.rules import PACES
from mindsnake.saved import Record
from mindsnake.steering import Steering

MAX_MOVES_ASKED = 2
MAX_TICKS_OWED = 2
# After this many refused moves in a row, nobody seems to be steering, so the game is paused.
MAX_REFUSED_BEATS = 6
QUICK_LOSS_MEALS = 1


class Snake(Playing):
    def __init__(
        self,
        context: Context,
        rules: SnakeRules,
        level: int,
        steering: Steering,
        narrator: "Callable[[Announcer, Game], Narrator]",
    ) -> None:
        super().__init__(context, rules)
        self.needs_zero = steering.needs_zero
        self.opens_list = not rules.is_flat
        self.game = game = Game(rules, level, self._seed, self._emit, PACES.index(self._pace) + 1)
        self._race_began_ms = None  # type: int | None
        self._meal_ms = 0  # the race's time at the last meal
        self._refused_beats = 0
        self._steering = steering
        self._narrator = narrator(context.announcer, game)
        self.patience_ms = self.patience_ms and self._narrator.patience_ms
        self._clock = MoveClock(game, context.announcer, context.emit)
        self._moves_asked = 0  # presses of Centre that wait, in a game with no clock
        self._begin(game.level, game.body)
        self._take_up_steering()
        game.begin()
        self._clock.begin_move()

    def _hear(self, event: Event) -> None:
        self._narrator.hear(event)

    def _take_up_steering(self) -> None:
        self._steering.begin(self._context.now_ms)
        self._emit_aim()

    def _emit_aim(self) -> None:
        a_deg, b_deg = self._steering.angles()
        self._emit("aim", direction=self._steering.direction, a=a_deg, b=b_deg)

    def _play(self, elapsed_ms: int) -> None:
        steering = self._steering
        if steering.read(self._context.now_ms):
            self._emit_aim()
        if self.rules.has_clock:
            if self._clock.is_due(elapsed_ms, steering.is_turning):
                self._move()
            return
        if self.rules.is_race and self._race_began_ms is None:
            self._start_stopwatch_if_due(elapsed_ms)
        self._narrator.step(elapsed_ms)
        self.result = self.game.result  # the teacher may have ended the lesson
        may_move = not steering.is_turning and len(self._context.announcer.ticks) < MAX_TICKS_OWED
        # While Centre is down, the press may still become a hold.
        if self._moves_asked and may_move and not (self._is_centre_down or self.result):
            self._moves_asked -= 1
            self._move()

    def _start_stopwatch_if_due(self, elapsed_ms: int) -> None:
        """A race is timed from the first address, or from the first move if that is sooner. Either
        began in the step before this one. Nothing stops the stopwatch, not even a fault."""
        context = self._context
        if self._moves_asked or context.announcer.is_saying("food"):
            self._race_began_ms = context.now_ms - elapsed_ms
            context.emit("stopwatch", began_ms=self._race_began_ms)

    def owes_move(self) -> bool:
        return self._moves_asked > 0

    def _standing(self) -> Record:
        game = self.game
        standing = {"length": len(game.body), "moves": game.moves, "score": game.score}
        return dict(standing, time_ms=self._meal_ms) if game.rules.is_race else standing

    def _more_at_the_end(self) -> "dict[str, int]":
        stars = self.game.stars() if self.result and self.game.rules.has_stars else 0
        return {"stars": stars} if stars else {}

    def reminder(self) -> Lines:
        return super().reminder() if self._is_paused else self._narrator.reminder()

    def _direction(self) -> str:
        return self._steering.direction

    def _move(self) -> None:
        game, length = self.game, len(self.game.body)
        if self._steering.take_turn():
            self._emit_aim()
        direction = self._steering.direction
        refusal = self._narrator.refusal(direction)
        if refusal:
            self._emit("refused", direction=direction, reason=refusal)
            return
        self._refused_beats = self._refused_beats + 1 if game.danger(direction) else 0
        game.move(direction)
        if len(game.body) > length:
            self._meal_ms = self._context.now_ms - (self._race_began_ms or 0)
            self._claim()
        if game.result:
            self._finish(game.result)
        else:
            self._clock.begin_move()
        if self._refused_beats >= MAX_REFUSED_BEATS:
            self._refused_beats = 0
            self.pause()

    def press(self, button: str) -> Phase:
        is_for_steering = self._steering.press(button, self._context.now_ms, self._is_paused)
        return self if is_for_steering else super().press(button)

    def _take(self, button: str) -> None:
        if button == "left":
            self._narrator.say_food(self._context.now_ms)
        elif button == "right":
            self._narrator.say_where(self._context.now_ms)
        elif not self.rules.has_clock:
            self._moves_asked = min(self._moves_asked + 1, MAX_MOVES_ASKED)
        elif not self._narrator.answer_centre_press():
            self.pause()

    def suspend(self, reason: str) -> None:
        self._moves_asked = 0
        super().suspend(reason)
        self._clock.hold()

    def go_on(self, reason: str, has_new_zero: bool = False) -> None:
        if has_new_zero:
            self._take_up_steering()
        super().go_on(reason)
        self._clock.release(self.game.move_ms if has_new_zero else RESUME_GRACE_MS)

    def quit(self) -> None:
        super().quit()
        self._count_loss()
        self.game.close()

    def _count_loss(self) -> None:
        """After quick losses the menu offers a slower pace, so only the normal one counts."""
        is_real = self._may_set_record and self.rules.has_clock and not self.rules.is_flat
        if self.result and is_real and self._pace == PACES[0]:
            is_quick = self.result != "win" and self.game.score <= QUICK_LOSS_MEALS
            self._context.quick_losses = self._context.quick_losses + 1 if is_quick else 0
