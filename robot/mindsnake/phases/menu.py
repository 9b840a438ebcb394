"""The spoken menu, which waits for ever."""

from mindsnake.brick import PAUSE
from mindsnake.head import HeadSteering
from mindsnake.narrator import Narrator
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.playing import Playing
from mindsnake.phases.setup import Setup
from mindsnake.rules import RULES

LEVEL_BUTTONS = ("left", "centre", "right")
# A press meant for the game can come just after its end. It must not cut off the verdict.
VERDICT_MS = 2000


class Menu(Phase):
    choices = ("menu", "menu_more")  # type: tuple[str, ...]

    def __init__(self, context: Context, after: "Phase | None") -> None:
        super().__init__(context)
        self._verdict_left_ms = VERDICT_MS if isinstance(after, Playing) else 0
        self._early_press = PAUSE
        context.emit("menu")
        if after is None:
            context.announcer.say("hello", [("hello",)])
        self._invite(briefly=isinstance(after, Playing))

    def _invite(self, briefly: bool) -> None:
        rest = ("rest",) if self._context.head.zero is None else ()
        clips = (*rest, *(("again",) if briefly else self.choices))
        self._context.announcer.say("menu", [(clip,) for clip in clips])

    def step(self, elapsed_ms: int) -> Phase:
        if self._verdict_left_ms <= 0:
            return self
        self._verdict_left_ms -= elapsed_ms
        return self.press(self._early_press)

    def press(self, button: str) -> Phase:
        context = self._context
        if self._verdict_left_ms > 0:
            self._early_press = button
            return self
        if button == PAUSE:
            return self
        context.announcer.silence()
        if button == "down":
            return Setup(context)
        if context.head.zero is None:
            context.head.take_zero()
        rules = RULES["practice" if button == "up" else context.settings["rules"]]
        level = LEVEL_BUTTONS.index(button) + 1 if button in LEVEL_BUTTONS else 1
        return Playing(context, rules, level, HeadSteering(context.head), Narrator)

    def thaw(self, counts_jumped: bool) -> None:
        self._verdict_left_ms = 0
        self._invite(briefly=False)
