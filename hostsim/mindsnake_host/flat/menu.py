"""Starts a flat game: buttons steer it, and tones replace speech."""

from mindsnake.brick import PAUSE
from mindsnake.events import Event
from mindsnake.narrator import Narrator
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.playing import Playing
from mindsnake_host.flat.rules import FLAT_RULES
from mindsnake_host.flat.steering import ButtonSteering

FLASH_MS = 500


class _Tones(Narrator):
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

    def __init__(self, context: Context, after: Phase | None) -> None:
        super().__init__(context)
        self._rules = FLAT_RULES[context.settings["rules"]]
        has_crashed = isinstance(after, Playing) and after.game.result in ("wall", "tail")
        self._restarts = has_crashed and self._rules.death_flashes > 0
        self._flashes = 0
        self._opened_ms = context.now_ms
        context.emit("menu")

    def step(self, elapsed_ms: int) -> Phase:
        if self._restarts and self._context.now_ms >= self._opened_ms + self._flashes * FLASH_MS:
            if self._flashes == self._rules.death_flashes:
                return self._start()
            self._flashes += 1
            self._context.emit("flash", count=self._flashes)
        return self

    def press(self, button: str) -> Phase:
        if button == PAUSE:
            self._restarts = False
        elif not self._restarts:
            return self._start()
        return self

    def _start(self) -> Phase:
        return Playing(self._context, self._rules, 1, ButtonSteering(self._rules), _Tones)
