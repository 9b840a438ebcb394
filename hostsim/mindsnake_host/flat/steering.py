"""Steering by buttons and taps."""

from collections import deque
from typing import TYPE_CHECKING

from mindsnake.steering import Steering

if TYPE_CHECKING:
    from mindsnake_host.flat.rules import FlatRules

MAX_QUEUED_TURNS = 2
LOCKOUT_MS = 250  # of the one button, which makes a quarter turn clockwise
CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}


def tap_zone(across: float, down: float) -> str:
    """The button for a tap, given in fractions of the board from its top left corner."""
    dx, dy = across - 0.5, down - 0.5
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"


class ButtonSteering(Steering):
    """One turn a move, so two quick turns make a U and never a reversal."""

    def __init__(self, rules: "FlatRules") -> None:
        self.direction = rules.heading
        self._rules = rules
        self._turns: deque[str] = deque()
        self._button_free_ms = 0

    def take_turn(self) -> bool:
        if not self._turns:
            return False
        self.direction = self._turns.popleft()
        return True

    def press(self, button: str, now_ms: int, is_paused: bool) -> bool:
        latest = self._turns[-1] if self._turns else self.direction
        if button in CLOCKWISE:
            if not is_paused:
                self._queue(button, latest)
        elif button != "centre" or is_paused or self._rules.control != "one_button":
            return False
        elif now_ms >= self._button_free_ms:
            self._button_free_ms = now_ms + LOCKOUT_MS
            self._queue(CLOCKWISE[latest], latest)
        return True

    def _queue(self, direction: str, latest: str) -> None:
        is_ignored = self._rules.ignores_reversing and direction == CLOCKWISE[CLOCKWISE[latest]]
        if direction != latest and len(self._turns) < MAX_QUEUED_TURNS and not is_ignored:
            self._turns.append(direction)
