"""A robot's latest games and its best ones, for `mindsnake results` and `mindsnake replay`.

    .history/N.jsonl   the event log of game N
    last-game.jsonl    a copy of the newest of them.

A brick has no clock battery, so games are numbered and never dated. A log is written while its
game is played, because Back sends SIGKILL. Results are read from the logs, so there is no index
that could go stale.
"""

import json
import os
import sys
from contextlib import suppress

from mindsnake.compat import TYPE_CHECKING
from mindsnake.entries import class_of, settings_in
from mindsnake.events import LOG_FORMAT, Event, to_line
from mindsnake.games import rules
from mindsnake.result import Result, result_of
from mindsnake.store import SETTINGS_FILE

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO  # noqa: F401, TID251

FOLDER = ".history"
LAST_GAME = "last-game.jsonl"
MAX_LOG_BYTES = 512 * 1024
END_BYTES = 512  # reserved, so that even a full log has room for its `end` event
# At MAX_GAMES logs, all but the latest games and those that may still be ranked are deleted. That
# is slow on a brick, so it frees room for many games at once.
MAX_GAMES = 100
LATEST_GAMES = 50
MAX_OLDER_GAMES = 30
# The last line that has each of these is enough for a result.
TELLING_LINES = (
    *('"event": "{}"'.format(it) for it in ("start", "stopwatch", "controls", "shown")),
    '"ate": true',
    *('"event": "{}"'.format(it) for it in ("move", "round", "end")),
)


def _print(message: str) -> None:
    print(message, file=sys.stderr)


class History:
    """A listener that writes the logs. On a full or read-only card it stops, and play goes on."""

    def __init__(self, folder: str, warn: "Callable[[str], None]" = _print) -> None:
        self._folder = folder
        self._warn = warn
        self._has_warned = False
        self._files = []  # type: list[BinaryIO]  # the log, and then its copy
        self._room_bytes = 0

    def __call__(self, event: Event) -> None:
        try:
            if event["event"] == "start":
                self._begin()
            if self._files:
                self._write(to_line(event).encode(), event["event"] == "end")
        except OSError as error:
            self._close()
            if not self._has_warned:
                self._has_warned = True
                self._warn(
                    "Cannot save the game for results ({}). Play goes on; check that the card or "
                    "disk has room and is not read-only.".format(error.strerror)
                )

    def _write(self, line: bytes, is_end: bool) -> None:
        self._room_bytes -= len(line)
        for file in self._files if self._room_bytes >= 0 or is_end else ():
            file.write(line)
            file.flush()
        if is_end:
            os.fsync(self._files[0].fileno())
            self._close()

    def _begin(self) -> None:
        self._close()
        os.makedirs(os.path.join(self._folder, FOLDER), exist_ok=True)
        taken = numbers(self._folder)
        if len(taken) >= MAX_GAMES:
            _thin(self._folder, taken)
        number = max(taken, default=0)
        while not self._files:
            number += 1
            with suppress(FileExistsError):  # another process has just taken this number
                self._files.append(open(log_path(self._folder, number), "xb"))  # noqa: SIM115
        self._room_bytes = MAX_LOG_BYTES - END_BYTES
        last_game = os.path.join(self._folder, LAST_GAME)
        with suppress(OSError):
            os.remove(last_game)
        with suppress(OSError):  # on Windows, another process may still have the file open
            self._files.append(open(last_game, "xb"))  # noqa: SIM115

    def _close(self) -> None:
        while self._files:
            with suppress(OSError):  # closing repeats a failed write, which was already reported
                self._files.pop().close()


def marked(folder: str, settings: "dict[str, Any]") -> "dict[str, Any]":
    """A copy of a deploy's settings. If they begin a class, the copy also has the number of the
    last game before that class."""
    marked = dict(settings)
    if "class" in marked:
        marked["class"] = dict(marked["class"], after_game=max(numbers(folder), default=0))
    return marked


def log_path(folder: str, number: int) -> str:
    return os.path.join(folder, FOLDER, "{}.jsonl".format(number))


def games(folder: str) -> "list[Result]":
    """The results of the logs that can be read, oldest first, each with its `number`."""
    found = []
    for number in numbers(folder):
        with suppress(OSError, ValueError, LookupError, TypeError):
            with open(log_path(folder, number), "rb") as file:
                log = file.read(MAX_LOG_BYTES)
            found.append(dict(skim(log), number=number))
    return found


def numbers(folder: str) -> "list[int]":
    try:
        names = os.listdir(os.path.join(folder, FOLDER))
    except (FileNotFoundError, NotADirectoryError):
        return []
    return sorted(int(it[:-6]) for it in names if it.endswith(".jsonl") and it[:-6].isdecimal())


def skim(log: bytes) -> Result:
    """A log's result, unchecked. Only a few lines are parsed: a whole log takes a brick seconds."""
    log = log[: log.rindex(b"\n") + 1]  # a power cut may have left half a line
    places = (log.rfind(it.encode()) for it in TELLING_LINES)
    starts = sorted({log.rfind(b"\n", 0, at) + 1 for at in places if at >= 0})
    events = [dict(json.loads(log[at : log.index(b"\n", at)].decode())) for at in starts]
    if events[0]["format"] > LOG_FORMAT:
        raise ValueError("a newer format")
    return dict(result_of(events), moves=log.count(b'"event": "move"'))


def worth_keeping(played: "list[Result]", after_game: int = 0) -> "list[int]":
    """The numbers of the best game of each kind that is ranked by itself, and of each contest's
    first try. The kinds that were played last come first. A class began `after_game`."""
    kinds = {}  # type: dict[object, list[Result]]
    for game in played:
        kind = [game[it] for it in ("rules", "pace", "contest", "controls", "shown")]
        kinds.setdefault((game["number"] > after_game, *kind), []).append(game)
    kept = []
    for alike in sorted(kinds.values(), key=lambda it: -it[-1]["number"]):
        best = max(alike, key=rules(alike[0]["rules"]).merit)
        kept += [it["number"] for it in alike if it is best or it["attempt"] == 1]
    return kept[:MAX_OLDER_GAMES]


def _thin(folder: str, taken: "list[int]") -> None:
    settings = {}
    with suppress(OSError), open(os.path.join(folder, SETTINGS_FILE), "rb") as file:
        settings = settings_in(file.read())
    kept = worth_keeping(games(folder), class_of(settings)[1])
    for number in taken[:-LATEST_GAMES]:
        if number not in kept:
            with suppress(OSError):
                os.remove(log_path(folder, number))
