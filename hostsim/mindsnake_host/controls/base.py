"""What all controls share. They give counts, presses and faults, and the computer speaks."""

from abc import abstractmethod
from typing import Any, ClassVar, Protocol

from mindsnake.brick import COUNTS_JUMPED, Brick, Output, Senses
from mindsnake.controller import State
from mindsnake.rules import Rules
from mindsnake.saved import DEFAULTS, Settings
from mindsnake_host.controls.mountings import Mountings
from mindsnake_host.sim.speaker import TimedSpeaker
from mindsnake_host.voices.clips import in_wording

Message = dict[str, Any]


class Game(Protocol):
    """What the controls may know of the session that they serve."""

    now_ms: int  # the game's clock, which leaves out a computer's sleep
    real_ms: float  # all the time that has passed
    front: str  # "keys" or "touch"
    speaker: TimedSpeaker
    mountings: Mountings
    to_brick: list[Message]  # requests that the page has yet to carry

    @property
    def state(self) -> State: ...

    @property
    def level(self) -> int: ...

    @property
    def has_races_to_hand_in(self) -> bool: ...

    def tell(self, trouble: str) -> None: ...

    def say(self, *clips: str) -> None: ...


def are_within(lowest: float, highest: float, *values: object) -> bool:
    return all(isinstance(it, int | float) and lowest <= it <= highest for it in values)


class Controls(Brick):
    name: ClassVar[str]
    # The kinds of message that `receive` takes.
    verbs: tuple[str, ...] = ()
    # The counts in the rest pose. None for a head of LEGO, whose player must show that pose.
    zero: tuple[int, int] | None = (0, 0)
    # While the rest pose is not known, the page draws the head from this best guess at it.
    likely_zero: tuple[int, int] | None = None
    is_plugged: ClassVar[bool] = False  # a real brick, on a cable
    is_hand_held: ClassVar[bool] = False  # the player aims them before each game
    # What the robot says first, when the player takes them up.
    greeting: ClassVar[tuple[str, ...]] = ()
    # The player has asked these controls themselves for the keys.
    has_left = False

    def __init__(self, game: Game, direction: str = "right") -> None:
        """`direction` is where the last controls pointed, for those that can take it over."""
        self._game = game
        # These controls have just replaced others in a game, so its counts have jumped.
        self.have_taken_over = False

    @property
    def wording(self) -> str:
        """Which twins the robot's sentences have: a key of `voices.clips.TWINS`."""
        return self.name

    def clips_for(self, word: str) -> tuple[str, ...]:
        return in_wording(self.wording, word)

    @classmethod
    def can_play(cls, rules: Rules) -> bool:
        """A flat game needs arrows or taps."""
        return not rules.is_flat

    def head_settings(self, settings: Settings) -> Settings:
        """The head table and the mounting. A robot's mounting must not turn other controls."""
        return DEFAULTS

    def receive(self, message: Message) -> bool:
        """Takes a message from the page, and tells whether it was a valid one."""
        return False

    def advance(self, played_ms: float) -> None:
        """Time has passed. This is called more often than a step."""

    def put_down(self) -> None:
        """The player has just taken up other controls."""

    def status(self) -> Message:
        """What the page shows of these controls."""
        return {"name": self.name, "is_plugged": self.is_plugged}

    @property
    def has_input(self) -> bool:
        """Whether `sense` has something to give that should not wait for the next step."""
        return False

    @abstractmethod
    def _read(self, is_speaking: bool) -> Senses: ...

    def sense(self) -> Senses:
        senses = self._read(self._game.speaker.is_speaking(self._game.now_ms))
        if self.have_taken_over:
            self.have_taken_over = False
            senses.faults += (COUNTS_JUMPED,)
        return senses

    def now_ms(self) -> int:
        return self._game.now_ms

    def act(self, output: Output) -> None:
        self._game.speaker.act(self._game.now_ms, output)

    def wait(self) -> None:
        """The session has the clock, and decides when the next step is due."""
