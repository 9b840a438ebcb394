"""The lesson's first task, which gives the head a new zero."""

from collections.abc import Callable

from mindsnake.games.snake.teacher import REMINDER_MS
from mindsnake.phases.base import Context, Phase


class RestPose(Phase):
    def __init__(self, context: Context, play: "Callable[[], Phase]") -> None:
        super().__init__(context)
        self._play = play
        self._silent_ms = 0
        context.announcer.say("opening", [("learn_hello",), ("learn_rest",)])

    def _prompt(self) -> None:
        self._context.announcer.say("opening", [("learn_rest",)])

    def step(self, elapsed_ms: int) -> Phase:
        self._silent_ms = self._silent_ms + elapsed_ms if self._context.announcer.is_silent() else 0
        if self._silent_ms >= REMINDER_MS:
            self._prompt()
        return self

    def press(self, button: str) -> Phase:
        if button != "centre":
            self._prompt()
            return self
        self._context.announcer.silence()
        self._context.head.take_zero()
        return self._play()

    def thaw(self, counts_jumped: bool) -> None:
        self._prompt()
