"""What a phase is, and what the phases share."""

from mindsnake.announcer import Announcer
from mindsnake.brick import Output
from mindsnake.compat import TYPE_CHECKING
from mindsnake.events import Event

if TYPE_CHECKING:
    from mindsnake.head import Head
    from mindsnake.saved import Saved


class Context:
    """What lasts from game to game."""

    def __init__(self, saved: "Saved", seed: int, head: "Head") -> None:
        self.saved = saved
        self.settings = saved.settings
        self.head = head
        self.announcer = Announcer()
        self.output = Output()
        self.now_ms = 0
        self.next_seed = seed

    def emit(self, event: str, **fields: object) -> Event:
        fields.update(t=self.now_ms, event=event)
        self.output.events.append(fields)
        return fields

    def take_seed(self) -> int:
        """Seeds count up from game to game, unless the settings fix one for a contest."""
        fixed = self.settings["seed"]
        self.next_seed += 1
        return self.next_seed - 1 if fixed is None else fixed


class Phase:
    light = "amber"
    is_over = False
    # Whether the phase must have a new zero before it goes on after the counts have jumped.
    needs_zero = False

    def __init__(self, context: Context) -> None:
        self._context = context

    def step(self, elapsed_ms: int) -> "Phase":
        """Let time pass. The phase that is returned takes over."""
        return self

    def press(self, button: str) -> "Phase":
        return self

    def freeze(self) -> None:
        """Steering is lost."""

    def thaw(self, counts_jumped: bool) -> None:
        """Steering is back."""

    def quit(self) -> None:
        """The program is about to end."""
