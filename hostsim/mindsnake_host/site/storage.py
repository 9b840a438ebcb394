"""Settings and records in the browser's storage, as the very files that a computer keeps."""

import errno
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mindsnake import games
from mindsnake.events import Event
from mindsnake.store import FORMAT, RECORD_FIELDS, Store

if TYPE_CHECKING:
    from mindsnake.saved import Records, Settings


CONTESTS_FILE = "contests.json"
MAX_CONTESTS = 50


class Shelf(Protocol):
    """This site's part of localStorage, from static/shelf.js."""

    def read(self) -> str:
        """Each file's text by its name, as JSON."""

    def write(self, name: str, text: str) -> bool:
        """Tells whether the browser has kept it."""

    def remove(self, name: str) -> None: ...


class BrowserStore(Store):
    """The folder is only a working copy. It is brought up to date for each reading and each
    change, so another tab's records are never written over."""

    def __init__(self, folder: Path, shelf: Shelf, tell: Callable[[str], None]) -> None:
        """`tell` gets an entry of the page's words."""
        super().__init__(str(folder), self._explain)
        self._copy = folder
        self._shelf = shelf
        self._tell = tell
        self._is_refused = False
        self._copied: dict[str, str] | None = None  # what the folder holds
        folder.mkdir(parents=True, exist_ok=True)

    def _explain(self, _: str) -> None:
        self._tell("site.not_kept" if self._is_refused else "site.unreadable")

    @contextmanager
    def lock(self, path: str = "") -> Iterator[None]:
        before = json.loads(self._shelf.read())
        if before != self._copied:  # files are slow here, and a meal's tick waits for its record
            for file in self._copy.iterdir():
                file.unlink()
            for name, text in before.items():
                (self._copy / name).write_text(text, "utf-8", "replace")
            self._copied = before
        yield
        after = self._copied = {file.name: file.read_text("utf-8") for file in self._copy.iterdir()}
        for name, text in after.items():
            if text != before.get(name) and not self._shelf.write(name, text):
                self._is_refused = True
                raise OSError(errno.ENOSPC, "the browser will not keep it")
        for name in before.keys() - after.keys():
            self._shelf.remove(name)

    def settings(self) -> "Settings":
        with suppress(OSError), self.lock():  # a damaged file that cannot be set aside stays
            settings = super().settings()
        return settings

    def records(self) -> "Records":
        with suppress(OSError), self.lock():
            records = super().records()
        return records


class Contests:
    """A listener that keeps the best race of each recent contest. A computer finds those in its
    history, for which a browser has no room."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._contest: int | None = None

    def _read(self) -> list[dict[str, int]] | None:
        """None if it is damaged or newer, and must be left as it is."""
        if (text := json.loads(self._shelf.read()).get(CONTESTS_FILE)) is None:
            return []
        with suppress(ValueError, LookupError, TypeError):
            if (stored := json.loads(text))["format"] == FORMAT:
                fields = ("contest", *RECORD_FIELDS)
                return [{name: int(best[name]) for name in fields} for best in stored["bests"]]
        return None

    def bests(self) -> list[dict[str, int]]:
        return self._read() or []

    def __call__(self, event: Event) -> None:
        if event["event"] == "start":
            self._contest = event.get("contest")
        if event["event"] != "end" or self._contest is None or "time_ms" not in event:
            return
        if (bests := self._read()) is None:
            return
        race = {"contest": self._contest} | {name: event[name] for name in RECORD_FIELDS}
        best = next((it for it in bests if it["contest"] == self._contest), None)
        if games.rules("race").is_better(race, best):
            bests = [*(it for it in bests if it is not best), race][-MAX_CONTESTS:]
            self._shelf.write(CONTESTS_FILE, json.dumps({"format": FORMAT, "bests": bests}))
