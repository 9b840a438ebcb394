"""The spoken menu.

After a game, a press in the first second was meant for that game, and does nothing. A later press
of a level's button waits until the verdict (how the game ended) has been heard whole. A press of
any other button during the verdict does nothing.

Centre starts the player's own level, Left the one below it and Right the one above it.
"""

from mindsnake.games import LISTED, listed
from mindsnake.head import HeadSteering
from mindsnake.phases.base import Context, Lines, Phase
from mindsnake.phases.playing import Playing
from mindsnake.saved import level_of, offered_levels

LEVEL_BUTTONS = ("left", "centre", "right")
LEVEL_KEYS = ("1", "2", "3")  # a keyboard can name its level
STARTERS = (*LEVEL_BUTTONS, *LEVEL_KEYS)
DEAF_MS = 1000
# The head counts as moved after this much, which neither the gears' slack nor a knock reaches.
MOVED_DEG = 20
QUICK_LOSSES = 2  # in a row, after which help is offered


class Menu(Phase):
    def __init__(self, context: Context, after: "Phase | None") -> None:
        super().__init__(context)
        self.ignores_presses = self._is_in_verdict = isinstance(after, Playing)
        self._opened_ms = context.now_ms
        self._early_press = None  # type: str | None
        self._unheard_verdict = []  # type: Lines
        self._steering = HeadSteering(context.head)
        context.take_up_changes()
        opening = []  # type: Lines
        if after is None:
            context.announcer.say("hello", [("hello",)])
            opening = self._if_lesson_is_listed("list_hint")
        elif context.quick_losses >= QUICK_LOSSES and context.is_untold("offer"):
            opening = self._if_lesson_is_listed("offer")
        self._open(opening, again=self._is_in_verdict)

    def _open(self, opening: Lines, again: bool = False) -> None:
        context = self._context
        context.take_up_changes()
        context.emit("menu")
        self.needs_motors = context.rules().control == "head"
        self._steering.begin(context.now_ms)
        self._counts_at_prompt = context.head.counts
        context.announcer.say("rest", self._ask_for_rest_pose())
        self._lines = opening + self._invitation(again)
        context.announcer.say("menu", self._lines)

    def _reopen(self) -> None:
        """A player who has not yet shown the rest pose may be new, and is told of the lesson."""
        is_new = self._context.head.zero is None
        self._open(self._if_lesson_is_listed("list_hint") if is_new else [])

    @property
    def name(self) -> str:  # type: ignore[override]
        if self._is_in_verdict:
            return "starting" if self._early_press else "verdict"
        return "invitation" if self._context.announcer.has_lines("menu") else "menu"

    def _if_lesson_is_listed(self, sentence: str) -> Lines:
        """The sentence sends the player to the lesson, so it is said only if the list has that."""
        settings = self._context.settings
        has_lesson = "lesson" in listed(settings["list"])
        return [(sentence,)] if has_lesson and settings["contest"] is None else []

    def _ask_for_rest_pose(self) -> Lines:
        return [("rest",)] if self.needs_motors and self._context.head.zero is None else []

    def _invitation(self, again: bool) -> Lines:
        rules, pace = self._context.rules(), self._context.settings["pace"]
        lines = []  # type: Lines
        own = rules.own_items(self._context)
        if own:
            lines += own.name()
        elif rules.name in LISTED and rules.name != "standard":
            lines.append(("name_" + rules.name,))
        if rules.has_clock and pace != "normal":
            lines.append(("pace_" + pace,))
        return lines + ([("begin",)] if rules.level_count == 1 else self._offer_levels(again))

    def _offer_levels(self, again: bool) -> Lines:
        level = level_of(self._context.settings)
        gives_all_three = level == len(LEVEL_KEYS) - 1 and not again
        offer = [("menu",)] if gives_all_three else [("level", str(level)), ("again",)]  # type: Lines
        return offer if again else [*offer, ("menu_more",)]

    def reminder(self) -> Lines:
        return [
            *self._ask_for_rest_pose(),
            *self._invitation(again=False),
            *self._if_lesson_is_listed("list_hint"),
        ]

    def step(self, elapsed_ms: int) -> Phase:
        context = self._context
        has_turned = self._steering.read(context.now_ms)
        if self._is_in_verdict:
            self.ignores_presses = context.now_ms - self._opened_ms < DEAF_MS
            self._is_in_verdict = self.ignores_presses or context.announcer.has_lines("verdict")
            return self.press(self._early_press) if self._early_press else self
        if has_turned and self.needs_motors:
            context.announcer.turn(self._steering.direction)
        elif context.saved.changes or self._needs_rest_again():
            context.announcer.drop("menu")
            self._reopen()
        return self

    def _needs_rest_again(self) -> bool:
        """Whether the head has been moved since the robot asked for the rest pose. That matters,
        because the first press takes the head's pose as the zero, whatever that pose is."""
        head = self._context.head
        return (
            head.zero is None
            and self.needs_motors
            and head.counts != self._counts_at_prompt
            and max(abs(now - was) for now, was in zip(head.counts, self._counts_at_prompt))
            > MOVED_DEG
            and not self._context.announcer.has_lines("rest")
        )

    def press(self, button: str) -> Phase:
        context = self._context
        if self._is_in_verdict:
            self._keep_press(button if button in STARTERS else None)
            return self
        if not self.needs_motors and (context.saved.changes or button not in STARTERS):
            self._keep_press(None)  # a snake would start with no rest pose
            return self
        context.announcer.silence()
        if button == "down":
            from mindsnake.phases.setup import Setup  # noqa: PLC0415 - seldom needed

            return Setup(context)
        if button == "up":
            return context.start(1, "practice")
        if button in LEVEL_KEYS:
            return context.start(int(button))
        context.take_up_changes()
        return context.start(offered_levels(context.settings)[LEVEL_BUTTONS.index(button)])

    def _keep_press(self, button: "str | None") -> None:
        """While a press waits for the verdict to end, the robot does not ask for one."""
        if bool(button) != bool(self._early_press):
            self._context.announcer.say("menu", [] if button else self._lines)
        self._early_press = button

    def pause(self) -> None:
        self._keep_press(None)

    def suspend(self, reason: str) -> None:
        self._unheard_verdict = self._context.announcer.lines_on("verdict")

    def resume_after_fault(self, counts_jumped: bool) -> None:
        self._context.announcer.say("verdict", self._unheard_verdict)
        self.ignores_presses = self._is_in_verdict = False
        self._early_press = None
        self._reopen()
