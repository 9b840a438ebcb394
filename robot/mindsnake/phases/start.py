"""How a game begins."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.head import HeadSteering
from mindsnake.narrator import Narrator
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.playing import Playing
from mindsnake.teacher import REMINDER_MS, Teacher

if TYPE_CHECKING:
    from mindsnake.rules import Rules


def start_game(context: Context, rules: "Rules", level: int = 1) -> Phase:
    head = context.head
    if rules.is_lesson and head.is_built:
        return RestPose(context, rules)
    if head.zero is None:
        head.take_zero()
    return _play(context, rules, level)


def _play(context: Context, rules: "Rules", level: int) -> Phase:
    narrator = Teacher if rules.is_lesson else Narrator
    return Playing(context, rules, level, HeadSteering(context.head), narrator)


class RestPose(Phase):
    """The lesson's first task, which gives the head a new zero."""

    def __init__(self, context: Context, rules: "Rules") -> None:
        super().__init__(context)
        self._rules = rules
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
        context = self._context
        if button != "centre":
            self._prompt()
            return self
        context.announcer.silence()
        context.head.take_zero()
        return _play(context, self._rules, 1)

    def thaw(self, counts_jumped: bool) -> None:
        self._prompt()
