"""The spoken list, which a hold opens."""

from mindsnake import games
from mindsnake.phases.base import Context, Lines, Phase
from mindsnake.rules import PACES

GO_ON, PACE, SETUP = "go_on", "pace", "setup"
STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}


def motorless_games(context: Context) -> "list[str]":
    """The games in the list that can be played with no motors. In a contest there are none."""
    listed = games.listed(context.settings["list"])
    return [name for name in listed if context.rules(name).control != "head"]


class Choosing(Phase):
    name = "list"
    opens_list = False

    def __init__(self, context: Context, held: Phase) -> None:
        super().__init__(context)
        self._playing = playing = context.playing
        self._counts_jumped = False
        self.needs_zero = bool(playing and playing.needs_zero)
        if playing:
            playing.suspend("list")
        context.take_up_changes()
        self.needs_motors = context.has_motors and held.needs_motors
        listed = games.listed(context.settings["list"])
        offered = (*(listed if context.has_motors else motorless_games(context)), PACE)
        self._items = (
            *((GO_ON,) if playing else ()),
            *(offered if context.settings["contest"] is None else ("race",)),
            *((SETUP,) if context.head.is_built and context.has_motors else ()),
        )
        self._place = 0
        self._name_item(with_help=True)

    def _name_item(self, with_help: bool = False) -> None:
        context, item = self._context, self._items[self._place]
        context.emit("list", items=self._items, item=item)
        context.announcer.silence()
        context.announcer.say("list", self.reminder()[: 1 + with_help])

    def reminder(self) -> Lines:
        item = self._items[self._place]
        return [(("pace_" if item in PACES else "name_") + item,), ("list_help",)]

    def press(self, button: str) -> Phase:
        if button in STEPS:
            self._place = (self._place + STEPS[button]) % len(self._items)
            self._name_item()
            return self
        return self.choose(self._items[self._place])

    def choose(self, item: str) -> Phase:
        context = self._context
        if item not in self._items:
            return self
        context.announcer.silence()
        if self._playing and item == GO_ON:
            self._playing.go_on("list", self._counts_jumped)
            return self._playing
        self.quit()
        if item == SETUP:
            from mindsnake.phases.setup import Setup  # noqa: PLC0415 - seldom needed

            return Setup(context)
        if item == PACE:
            self._items, self._place = PACES, PACES.index(context.settings["pace"])
            self._name_item()
            return self
        context.take_up_changes()
        if context.settings["contest"] is None:
            context.choose("pace" if item in PACES else "rules", item)
        rules = context.rules()
        # The menu asks for what is still missing: a level, the rest pose, or a phone's aim.
        is_ready = rules.level_count == 1 and (context.head.zero or not rules.needs_zero)
        needs_aim = context.head.is_hand_held and rules.control == "head"
        if is_ready and not needs_aim and item not in PACES:
            return context.start(1)
        self.is_over = True
        return self

    def end(self) -> Phase:
        """Closing the list leaves a paused game paused."""
        if not self._playing:
            return self.leave_for_menu()
        was_paused = self._playing.is_paused()
        playing = self.choose(GO_ON)
        if was_paused:
            playing.pause()
        return playing

    def resume_after_fault(self, counts_jumped: bool) -> None:
        self._counts_jumped |= counts_jumped
        self._name_item(with_help=True)

    def quit(self) -> None:
        if self._playing:
            self._playing.quit()
            self._playing, self.needs_zero = None, False
