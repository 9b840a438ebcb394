"""Starts a flat game: buttons steer it, and tones replace speech."""

from mindsnake.events import Event
from mindsnake.games.snake.narrator import Narrator
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.playing import Playing

FLASH_MS = 500


class Tones(Narrator):
    def hear(self, event: Event) -> None:
        kind, result = event["event"], event.get("result")
        if kind == "move" and event["ate"]:
            self._announcer.say("meal", [("eat",)])
        elif kind == "level" or result == "win":
            self._announcer.say("level", [("fanfare",)])
        elif result in ("wall", "tail"):
            self._announcer.say("verdict", [("crash",)])


class FlatMenu(Phase):
    """Any press starts a game, and does not steer it."""

    acts_on_button_down = True
    opens_list = False
    patience_ms = 0

    def __init__(self, context: Context, after: Phase | None) -> None:
        super().__init__(context)
        has_crashed = isinstance(after, Playing) and after.result in ("wall", "tail")
        self._death_flashes = getattr(context.rules(), "death_flashes", 0)
        self._restarts = has_crashed and self._death_flashes > 0
        self._flashes = 0
        self._opened_ms = context.now_ms
        context.emit("menu")

    def step(self, elapsed_ms: int) -> Phase:
        if self._restarts and self._context.now_ms >= self._opened_ms + self._flashes * FLASH_MS:
            if self._flashes == self._death_flashes:
                return self._start()
            self._flashes += 1
            self._context.emit("flash", count=self._flashes)
        return self

    def press(self, button: str) -> Phase:
        return self if self._restarts else self._start()

    def pause(self) -> None:
        self._restarts = False

    def _start(self) -> Phase:
        return self._context.rules().start(self._context, 1)
