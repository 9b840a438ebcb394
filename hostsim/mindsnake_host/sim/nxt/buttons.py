"""The four buttons and their counters (c_button.c)."""

from collections.abc import Iterator

from mindsnake_host.sim.robot import Press, Robot

NAMES = ("back", "right", "left", "centre")
SHORTEST_MS = 16
LONG_MS = 2000
BETWEEN_MS = 20
MERGED_MS = 70  # a button that is down again this soon has not been seen to come up
STATES = 32
HELD = 0x80


class Buttons:
    def __init__(self, robot: Robot) -> None:
        self.io_map = bytearray(36)
        self.held: str | None = None
        self._robot = robot
        self._down_ms = self._up_ms = -BETWEEN_MS

    def advance(self, now_ms: int) -> Iterator[str]:
        """Yields each button that goes down, and "off" when grey has been held for long.
        The brick senses one at a time, so presses that overlap follow one another."""
        presses = self._robot.presses
        while self.held or presses:
            if self.held:
                if self.held == "back" and min(now_ms, self._up_ms) - self._down_ms >= LONG_MS:
                    yield "off"
                if now_ms <= self._up_ms + MERGED_MS and not presses:
                    return
                if presses and self._is_merged(presses[0]):
                    self._up_ms = presses.popleft().up_ms
                elif now_ms < self._up_ms:
                    return
                else:
                    self._release(NAMES.index(self.held))
                continue
            down_ms = max(presses[0].down_ms, self._up_ms + BETWEEN_MS)
            if now_ms < down_ms:
                return
            press = presses.popleft()
            hold_ms = press.up_ms - press.down_ms
            if press.button in NAMES and hold_ms >= SHORTEST_MS:
                self.held, self._down_ms, self._up_ms = press.button, down_ms, down_ms + hold_ms
                self._count(8 * NAMES.index(press.button))
                self.io_map[STATES + NAMES.index(press.button)] = HELD
                yield press.button

    def _is_merged(self, press: Press) -> bool:
        return press.button == self.held and 0 < press.down_ms - self._up_ms <= MERGED_MS

    def _release(self, button: int) -> None:
        is_long = self._up_ms - self._down_ms >= LONG_MS
        for counter in (1, 3, 4) if is_long else (2, 4):
            self._count(8 * button + counter)
        self.held, self.io_map[STATES + button] = None, 0

    def _count(self, offset: int) -> None:
        self.io_map[offset] = (self.io_map[offset] + 1) % 256
