"""A race's running time, which no event tells."""

from mindsnake import games
from mindsnake.events import Event


class Stopwatch:
    """A listener. Like the robot's own, it runs from the first address or the first move."""

    def __init__(self) -> None:
        self.now_ms = 0.0  # on the robot's clock, which its source moves on between events
        self._is_racing = False
        self._began_ms: int | None = None

    def __call__(self, event: Event) -> None:
        kind, self.now_ms = event["event"], event["t"]
        if kind in ("start", "end"):
            self._is_racing = kind == "start" and games.rules(event["rules"]).is_race
            self._began_ms = None
        elif self._is_racing and self._began_ms is None:
            has_begun = event.get("clip") == "food" or event.get("button") == "centre"
            self._began_ms = event["t"] if has_begun else None

    @property
    def seconds(self) -> int:
        return 0 if self._began_ms is None else int(self.now_ms - self._began_ms) // 1000
