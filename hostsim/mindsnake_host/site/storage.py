"""Settings and records in the browser's storage, as the very files that a computer keeps."""

import errno
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mindsnake.store import SETTINGS_FILE, Store

if TYPE_CHECKING:
    from mindsnake.saved import Record, Records, Settings


class Shelf(Protocol):
    """A part of localStorage that is this site's, from static/shelf.js."""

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
        self.is_refused = False
        self._copied: dict[str, str] | None = None  # what the folder holds
        folder.mkdir(parents=True, exist_ok=True)

    def _explain(self, _: str) -> None:
        self._tell("site.not_kept" if self.is_refused else "site.unreadable")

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
                self.is_refused = True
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

    def contests(self) -> "list[Record]":
        with suppress(OSError), self.lock():
            contests = super().contests()
        return contests

    def has_settings(self) -> bool:
        return SETTINGS_FILE in json.loads(self._shelf.read())
