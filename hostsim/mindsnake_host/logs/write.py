"""`--record`: events to a file as they happen."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from mindsnake.events import Event, Listener, fits_its_kind, to_line
from mindsnake_host.errors import MindSnakeError

CHECKED_BYTES = 65536
LOG_START = re.compile(rb'{"t": \d+, "event": "')


def _is_ours(path: Path) -> bool:
    """It begins as a log does, and no line is another program's. Lines may be blank or cut off."""
    with path.open("rb") as file:
        start = file.read(CHECKED_BYTES)
    for number, line in enumerate(start.splitlines()):
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            if number == 0 and not LOG_START.match(line):
                return False
        else:
            if not (isinstance(value, dict) and fits_its_kind(value)):
                return False
    return True


def _keep(path: Path) -> Path:
    """Copies game.jsonl to game.1.jsonl, or the next number that is free."""
    copies = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    return shutil.copyfile(path, next(it for it in copies if not it.exists()))


class _Recorder:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path = path
        self._warn = warn
        self._is_unused = not path.exists()
        self._holds_older_log = path.is_file() and path.stat().st_size > 0
        if self._holds_older_log and not _is_ours(path):
            raise MindSnakeError(f"{path} exists and is not a game log. Record to another name.")
        self._file = path.open("a", encoding="ascii", newline="\n", buffering=1)
        self._waiting: list[str] = []

    def __call__(self, event: Event) -> None:
        if self._file.closed:
            return
        self._waiting.append(to_line(event))
        try:
            if self._holds_older_log and event["event"] == "start":
                self._warn(f"The earlier games are kept in {_keep(self._path.resolve())}.")
                self._file.truncate(0)
                self._holds_older_log = False
            if not self._holds_older_log:
                self._is_unused = False
                self._file.writelines(self._waiting)
                self._waiting.clear()
        except OSError as error:
            self.close()
            self._warn(f"Recording to {self._path} has stopped: {error.strerror}.")

    def close(self) -> None:
        with suppress(OSError):  # what is left in the buffer has already been warned of
            self._file.close()
            if self._is_unused:
                self._path.unlink()


@contextmanager
def recording(path: Path | None, warn: Callable[[str], None]) -> Iterator[Listener]:
    """A listener that writes to `path`, or does nothing without one. An older log gets another
    name once a game starts. Any other file is refused. A full disk ends only the recording."""
    if path is None:
        yield lambda event: None
        return
    try:
        recorder = _Recorder(path, warn)
    except OSError as error:
        raise MindSnakeError(
            f"Cannot record to {path}: {error.strerror}. Choose a folder that you can write to."
        ) from error
    try:
        yield recorder
    finally:
        recorder.close()
