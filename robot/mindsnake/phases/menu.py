"""The spoken menu, which waits for ever.

After a game, a press in the first second was meant for that game, and does nothing. A later press
of a level's button waits until the verdict has been heard whole. No other press is kept.
"""

from mindsnake.clips import PHRASES
from mindsnake.head import HeadSteering
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.playing import Playing

LEVEL_BUTTONS = ("left", "centre", "right")
DEAF_MS = 1000
# Well past the gears' slack and a knock on the table.
MOVED_DEG = 20


class Menu(Phase):
    def __init__(self, context: Context, after: "Phase | None") -> None:
        super().__init__(context)
        self.ignores_presses = self._is_in_verdict = isinstance(after, Playing)
        self._opened_ms = context.now_ms
        self._early_press = None  # type: str | None
        self._steering = HeadSteering(context.head)
        next_game = after.rules.leads_to if isinstance(after, Playing) else None
        if next_game:
            context.choose("rules", next_game)
        if after is None:
            context.announcer.say("hello", [("hello",)])
        self._open(is_first=after is None, again=self._is_in_verdict and not next_game)

    def _open(self, is_first: bool = False, again: bool = False) -> None:
        context = self._context
        context.take_up_changes()
        context.emit("menu")
        self._steering.begin(context.now_ms)
        self._asked_at = context.head.counts
        context.announcer.say("rest", [("rest",)] if context.head.zero is None else [])
        clips = ["list_hint"] if is_first else []
        rules, pace = context.rules(), context.settings["pace"]
        if rules.name != "standard" and "name_" + rules.name in PHRASES:
            clips.append("name_" + rules.name)
        if not rules.has_clock:
            clips.append("begin")
        else:
            clips += [] if pace == "normal" else ["pace_" + pace]
            clips += ["again"] if again else ["menu", "menu_more"]
        context.announcer.say("menu", [(clip,) for clip in clips])

    def step(self, elapsed_ms: int) -> Phase:
        context = self._context
        has_turned = self._steering.read(context.now_ms)
        if self._is_in_verdict:
            self.ignores_presses = context.now_ms - self._opened_ms < DEAF_MS
            self._is_in_verdict = self.ignores_presses or context.announcer.has_lines("verdict")
            return self.press(self._early_press) if self._early_press else self
        if has_turned:
            context.announcer.turn(self._steering.direction)
        elif context.saved.changes or self._needs_rest_again():
            context.announcer.drop("menu")
            self._open(is_first=context.head.zero is None)
        return self

    def _needs_rest_again(self) -> bool:
        """The first press takes the head's pose for the zero, wherever it is."""
        head = self._context.head
        return (
            head.zero is None
            and head.counts != self._asked_at
            and max(abs(now - was) for now, was in zip(head.counts, self._asked_at)) > MOVED_DEG
            and not self._context.announcer.has_lines("rest")
        )

    def press(self, button: str) -> Phase:
        context = self._context
        if self._is_in_verdict:
            self._early_press = button if button in LEVEL_BUTTONS else None
            return self
        context.announcer.silence()
        if button == "down":
            from mindsnake.phases.setup import Setup  # noqa: PLC0415 - seldom needed

            return Setup(context)
        if button == "up":
            return context.rules("practice").start(context, 1)
        return context.rules().start(context, LEVEL_BUTTONS.index(button) + 1)

    def pause(self) -> None:
        self._early_press = None

    def thaw(self, counts_jumped: bool) -> None:
        self.ignores_presses = self._is_in_verdict = False
        self._open()
