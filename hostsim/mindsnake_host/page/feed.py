"""The recent events, from which each tab reads at its own pace."""

from collections import deque
from itertools import islice

from mindsnake.events import Event, to_line

KEPT_BYTES = 2_000_000
# The latest of each of these is needed to draw a game, however long ago it came.
LASTING = ("start", "aim", "food", "move", "level", "round", "pause", "resume", "end", "faults")


class Feed:
    """Events are numbered from 0. A reader's place is the number of the next one it needs."""

    def __init__(self) -> None:
        self._recent: deque[tuple[str, str]] = deque()
        self._recent_bytes = 0
        self._older: dict[str, str] = {}
        self._count = 0
        self._game_from = 0

    def add(self, event: Event) -> None:
        kind, line = event["event"], to_line(event)
        if kind == "start":
            self._game_from = self._count
            self._older.clear()
        self._recent.append((kind, line))
        self._recent_bytes += len(line)
        self._count += 1
        while self._recent_bytes > KEPT_BYTES:
            self._drop_oldest()

    def read(self, place: int | None) -> tuple[list[str], bool, int]:
        """The lines from `place`, whether they replace all that the reader knew, and its new
        place. A reader who is new, or too far behind, gets the latest game."""
        if place == self._count:
            return [], False, place
        oldest = self._count - len(self._recent)
        if place is not None and place >= oldest:
            return self._latest(self._count - place), False, self._count
        lines = [*self._older.values(), *self._latest(self._count - self._game_from)]
        return lines, True, self._count

    def _latest(self, count: int) -> list[str]:
        return [line for _, line in islice(reversed(self._recent), count)][::-1]

    def _drop_oldest(self) -> None:
        is_of_this_game = self._count - len(self._recent) >= self._game_from
        kind, line = self._recent.popleft()
        self._recent_bytes -= len(line)
        if is_of_this_game and kind in LASTING:
            self._older.pop(kind, None)  # so that the dictionary stays in order of time
            self._older[kind] = line
