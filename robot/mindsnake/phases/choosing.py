"""The spoken list, which a hold opens."""

from mindsnake import games
from mindsnake.phases.base import Context, Lines, Phase
from mindsnake.rules import PACES

GO_ON, PACE, SETUP, HELP = "go_on", "pace", "setup", "help"
AFTER_GAMES = (HELP, PACE)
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
        offered = (*(listed if context.has_motors else motorless_games(context)), *AFTER_GAMES)
        self._rules = playing.rules if playing else context.rules()
        self._own = context.rules().own_items(context) if context.has_motors else None
        self._own_items = self._own.items() if self._own else ()
        self._items = (
            *((GO_ON,) if playing else ()),
            *self._own_items,
            *(offered if context.settings["contest"] is None else ("race", HELP)),
            *((SETUP,) if context.head.is_built and context.has_motors else ()),
        )
        self._place = 0
        self._name_item(with_help=True)

    def _name_item(self, with_help: bool = False) -> None:
        context, item = self._context, self._items[self._place]
        context.emit("list", items=self._items, item=item)
        context.announcer.silence()
        context.announcer.say("list", self.reminder()[: None if with_help else -1])

    def reminder(self) -> Lines:
        item = self._items[self._place]
        if self._own and item in self._own_items:
            return [*self._own.name(item), ("list_help",)]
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
        if item == HELP:
            self._show(self._items, self._items.index(HELP))
            sentences = (*self._rules.help(context), "list_help")
            context.announcer.say("list", [(it,) for it in sentences])
            return self
        self.quit()
        return self._take(item)

    def _take(self, item: str) -> Phase:
        context = self._context
        if self._own and item in self._own_items:
            self._own_items, place = self._own.choose(item)
            return self._show(self._own_items, place) if self._own_items else self._go_to_game()
        if item == SETUP:
            from mindsnake.phases.setup import Setup  # noqa: PLC0415 - seldom needed

            return Setup(context)
        if item == PACE:
            return self._show(PACES, PACES.index(context.settings["pace"]))
        context.take_up_changes()
        if context.settings["contest"] is None:
            context.choose("pace" if item in PACES else "rules", item)
        self.is_over = item in PACES
        return self if self.is_over else self._go_to_game()

    def _show(self, items: "tuple[str, ...]", place: int) -> Phase:
        self._items, self._place = items, place
        self._name_item()
        return self

    def _go_to_game(self) -> Phase:
        """The menu asks for what is still missing: a level, the rest pose, or a phone's aim."""
        context = self._context
        rules = context.rules()
        is_ready = rules.level_count == 1 and (context.head.zero or not rules.needs_zero)
        needs_aim = context.head.is_hand_held and rules.control == "head"
        if is_ready and not needs_aim:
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
