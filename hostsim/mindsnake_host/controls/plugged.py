"""A brick with LEGO's own firmware, on a USB cable. It is the head and the buttons.

The keys that do not steer go on working beside it, since an NXT has no buttons for the volume.
"""

from abc import abstractmethod

from mindsnake.brick import COUNTS_JUMPED, END, NO_LINK, Senses
from mindsnake.saved import DEFAULTS, Settings
from mindsnake.steering import REST_MS
from mindsnake_host.controls.base import Controls, Game, Message
from mindsnake_host.controls.keymap import button_for, is_key
from mindsnake_host.controls.troubles import OF_THE_PAGE, TROUBLES

# Nobody can steer by counts that are older than this, so the link then counts as lost.
STALE_MS = 600
# After a longer gap between readings, as when the computer slept, their presses are too old.
MAX_GAP_MS = 3000


class Plugged(Controls):
    verbs: tuple[str, ...] = ("type", "page")
    zero = None
    is_plugged = True

    def __init__(self, game: Game, direction: str = "right") -> None:
        super().__init__(game)
        self._head = DEFAULTS.copy()
        self._brick = ""
        self._ms = 0.0  # the time that has been played with this brick
        self._read_ms: float | None = None
        self._read_real_ms = game.real_ms
        self._counts = (0, 0)
        self._turned_ms = self._pressed_ms = 0.0
        self._is_held = self._is_fresh = self._has_jumped = False
        self._presses: tuple[str, ...] = ()
        self._typed: list[str] = []
        self._faults: tuple[str, ...] = ()
        self._page_trouble = self._told_trouble = ""

    @abstractmethod
    def _link_trouble(self, is_stale: bool) -> str:
        """A key of TROUBLES, or nothing. `is_stale` tells that readings have stopped coming."""

    @property
    def _trouble(self) -> str:
        is_stale = self._read_ms is not None and self._ms - self._read_ms > STALE_MS
        return self._link_trouble(is_stale) or self._page_trouble

    def head_settings(self, settings: Settings) -> Settings:
        self._head["head"] = settings["head"]
        return self._head

    def clips_for(self, word: str) -> tuple[str, ...]:
        return TROUBLES.get(self._trouble, ()) if word == "no_link" else super().clips_for(word)

    def receive(self, message: Message) -> bool:
        match message:
            case {"do": "type", "key": str(key)} if is_key(key):
                self._typed.append(key)
            case {"do": "page", "trouble": str(trouble)} if not trouble or trouble in OF_THE_PAGE:
                self._page_trouble = trouble
            case _:
                return False
        return True

    def advance(self, played_ms: float) -> None:
        self._ms += played_ms

    @property
    def has_input(self) -> bool:
        return self._is_fresh or bool(self._typed)

    def _take(self, brick: str, reading: Senses) -> None:
        """A reading has come from the brick with that number."""
        if brick != self._brick:
            self._brick, self._has_jumped, self.likely_zero = brick, True, reading.counts
            self._counts = reading.counts
            self._head.update(self._game.mountings.take_up(brick))  # type: ignore[typeddict-item]
        self._has_jumped |= COUNTS_JUMPED in reading.faults
        if self.likely_zero and COUNTS_JUMPED in reading.faults:
            # Where the brick has set a count to zero, that motor has most likely stood still.
            ports = zip(self.likely_zero, self._counts, reading.counts, strict=True)
            a, b = (zero - was if now == 0 else zero for zero, was, now in ports)
            self.likely_zero = a, b
        if reading.counts != self._counts:
            self._counts, self._turned_ms = reading.counts, self._ms
        real_ms = self._game.real_ms
        if not self._trouble and real_ms - self._read_real_ms < MAX_GAP_MS and reading.presses:
            # On a robot Back ends the program. Here there is nothing to go back to.
            self._presses += tuple(END if it == "back" else it for it in reading.presses)
            self._pressed_ms = self._ms
        self._read_ms, self._read_real_ms = self._ms, real_ms
        self._is_held = reading.held_ms is not None
        self._faults = tuple(it for it in reading.faults if it != COUNTS_JUMPED)
        # While the head comes to rest, each reading gets a step, so that its word is not late.
        self._is_fresh = bool(self._presses) or self._ms - self._turned_ms < 2 * REST_MS

    def _read(self, is_speaking: bool) -> Senses:
        trouble, presses, faults = self._trouble, self._presses, self._faults
        if trouble != self._told_trouble:
            self._told_trouble = trouble
            self._game.tell(trouble)
        if trouble or self._read_ms is None:
            presses, faults = (), (NO_LINK,)
        if self._typed and (button := button_for(self._typed.pop(0), self._game)):
            presses += (button,)
        faults += (COUNTS_JUMPED,) * self._has_jumped
        self._presses, self._is_fresh, self._has_jumped = (), False, False
        held_ms = round(self._ms - self._pressed_ms) if self._is_held else None
        return Senses(self._counts, presses, is_speaking, faults, held_ms)
