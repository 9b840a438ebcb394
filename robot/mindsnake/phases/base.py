"""What a phase is, and what the phases share."""

from mindsnake import games
from mindsnake.announcer import Announcer
from mindsnake.brick import Output
from mindsnake.clips import Wording
from mindsnake.compat import TYPE_CHECKING
from mindsnake.events import Event
from mindsnake.head import Head
from mindsnake.rules import Rules
from mindsnake.saved import Saved, level_of, rules_of

if TYPE_CHECKING:
    from mindsnake.phases.playing import Playing  # noqa: F401

    Lines = list[tuple[str, ...]]
else:
    Lines = list

PATIENCE_MS = 20000


class OwnItems:
    """What a game adds to the list while it is the chosen one."""

    def items(self) -> "tuple[str, ...]":
        raise NotImplementedError

    def name(self, item: "str | None" = None) -> Lines:
        """The words for an item, or else for what the menu will start."""
        raise NotImplementedError

    def choose(self, item: str) -> "tuple[tuple[str, ...], int]":
        """Returns further items and the place to begin at, or no items if the choice is made."""
        raise NotImplementedError


class Context:
    """What the phases share. It lasts from game to game."""

    def __init__(self, saved: Saved, seed: int, head: Head, wording: Wording) -> None:
        self.saved = saved
        self.settings = saved.settings
        self.head = head
        self.announcer = Announcer(wording)
        self.output = Output()
        self.now_ms = 0
        self.next_seed = seed
        self.playing = None  # type: Playing | None  # the game in progress, even under the list
        self.controls = "robot"  # or "phone", "keys" or "bot", for the log
        self.has_motors = True
        self.quick_losses = 0  # games in a row that were lost with hardly a meal
        self.told = set()  # type: set[str]  # the sentences that are said only once in a run
        self.ladder = None  # type: OwnItems | None  # of the missions, once one was chosen

    def is_untold(self, sentence: str) -> bool:
        """True the first time only."""
        is_new = sentence not in self.told
        self.told.add(sentence)
        return is_new

    def emit(self, event: str, **fields: object) -> Event:
        fields.update(t=self.now_ms, event=event)
        self.output.events.append(fields)
        return fields

    def rules(self, name: "str | None" = None) -> Rules:
        return games.rules(rules_of(self.settings, name))

    def start(self, level: int, name: "str | None" = None) -> "Phase":
        """Start the next game. A deploy may only just have changed which game that is."""
        self.take_up_changes()
        rules = self.rules(name)
        phase = rules.start(self, level)
        if rules.level_count > 1 and not rules.is_flat:
            self.keep_level(min(level, rules.level_count))
        return phase

    def keep_level(self, level: int) -> None:
        if level != level_of(self.settings):
            self.choose("level", level)

    def contest(self, rules: Rules) -> "int | None":
        """The seed that a contest, or a class's course, fixes for this game."""
        contest = self.settings["contest"]
        return (self.settings["course"] if contest is None else contest) if rules.is_race else None

    def take_seed(self, rules: Rules) -> int:
        """Seeds count up from game to game, unless the settings fix one."""
        self.next_seed += 1
        seeds = (self.contest(rules), self.settings["seed"], self.next_seed - 1)
        return next(seed for seed in seeds if seed is not None)

    def choose(self, setting: str, value: "str | int") -> None:
        self.settings[setting] = value  # type: ignore[literal-required]
        self.emit("choice", setting=setting, value=value)

    def take_up_changes(self) -> None:
        """Use the settings that a deploy has changed while this program was running."""
        changes, self.saved.changes = self.saved.changes, {}
        self.settings.update(changes)  # type: ignore[typeddict-item]
        if "volume" in changes:
            self.output.volume_percent = self.settings["volume"]


class Phase:
    name = ""  # as in `controller.State`
    light = "amber"
    is_over = is_halt = False
    # Whether a press counts as soon as the button goes down. Otherwise it counts when the button
    # comes up, since only then is it known not to be a hold.
    acts_on_button_down = False
    ignores_presses = False
    opens_list = True
    needs_motors = True
    # The silence before the first reminder. It is 0 in a phase that does not wait for the player.
    patience_ms = PATIENCE_MS
    # Whether the phase must have a new zero before it goes on after the counts have jumped.
    needs_zero = False

    def __init__(self, context: Context) -> None:
        self._context = context

    def step(self, elapsed_ms: int) -> "Phase":
        """Let time pass. The phase that is returned takes over."""
        return self

    def press(self, button: str) -> "Phase":
        return self

    def release(self) -> None:
        """The button that was pressed has come up."""

    def reminder(self) -> Lines:
        """The lines that tell the player what this phase is waiting for."""
        return []

    def choose(self, item: str) -> "Phase":
        """The player has clicked or tapped that item of the list."""
        return self

    def notice(self, faults: "list[str]") -> None:
        """The faults that stop steering have changed to these."""

    def pause(self) -> None:
        """The player is away, or has pressed PAUSE."""

    def suspend(self, reason: str) -> None:
        """Another phase takes over for a while."""

    def resume_after_fault(self, counts_jumped: bool) -> None:
        """Steering is back. If the counts have jumped, the old zero no longer holds."""

    def end(self) -> "Phase":
        """The player has pressed END."""
        return self.leave_for_menu()

    def leave_for_menu(self) -> "Phase":
        if not self.is_over:
            self.quit()
        self._context.announcer.silence()
        left = Phase(self._context)  # after this one, the menu expects no verdict
        left.is_over = True
        return left

    def quit(self) -> None:
        """The program is about to end, or the player has left this phase."""
