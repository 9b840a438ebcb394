"""Settings and records on disk. A fault here never stops the game, and never loses a file."""

import json
import os
import time
from contextlib import contextmanager, suppress

from mindsnake import games
from mindsnake.compat import TYPE_CHECKING
from mindsnake.entries import (
    FORMAT,
    MAX_FILE_BYTES,
    class_of,
    is_newer_format,
    is_record,
    is_setting,
    may_stand_in_contests,
    may_stand_in_records,
    parse,
)
from mindsnake.events import Event
from mindsnake.saved import DEFAULTS, RECORD_FIELDS, Saved

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from contextlib import AbstractContextManager
    from typing import Any  # noqa: TID251

    from mindsnake.entries import Entries
    from mindsnake.saved import Record, Records, Settings

SETTINGS_FILE = "settings.json"
RECORDS_FILE = "records.json"
CONTESTS_FILE = "contests.json"
MAX_CONTESTS = 50
NO_MEAL = {"length": 1, "moves": 0, "score": 0, "time_ms": 0}
MOUNTING = ("swapped", "sign_a", "sign_b")
RENAME_WAITS_S = (0.05, 0.1, 0.2, 0.4)


def write_whole(path: str, data: bytes) -> None:
    """Write the whole file, or leave the old one as it is. The program may end at any moment,
    since Back sends SIGKILL and a flat battery cuts the power."""
    draft = path + ".new"
    try:
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except OSError:
        with suppress(OSError):
            os.remove(draft)
        raise


def _replace(draft: str, path: str) -> None:
    """Retries the rename, because on Windows an antivirus may hold a new file open for a moment."""
    for wait_s in RENAME_WAITS_S:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(wait_s)
    return os.replace(draft, path)


class Store:
    """The settings and records of one folder. As a listener, it saves the changes in the events.

    On a brick, `lock` does nothing, because callers hold `folder_lock` around each use of the
    store. The computer's stores override `lock` instead.
    """

    # False for a page's store, which serves many bricks and so cannot have just one mounting.
    keeps_mounting = True

    def __init__(self, folder: str, warn: "Callable[[str], None]") -> None:
        self.saved = Saved(DEFAULTS.copy(), {})
        self._folder = folder
        self.warn = warn
        self._on_disk = dict(DEFAULTS)
        self._class_of_game_s = 0  # when the class began in which the latest game started
        self._left_alone = set()  # type: set[str]
        self._has_warned_of_saving = False

    def lock(self, path: str) -> "AbstractContextManager[object]":
        return suppress()  # noqa: B022 - Python 3.5 has no nullcontext

    @contextmanager
    def folder_lock(self) -> "Iterator[None]":
        """On a brick, the game and a deploy each hold this while they use the store."""
        import fcntl  # noqa: PLC0415 - Windows has none

        folder = os.open(self._folder, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def load(self, for_this_run: "Entries") -> Saved:
        self.saved.settings = self.settings()
        self._on_disk = dict(self.saved.settings)
        self.saved.settings.update(for_this_run)  # type: ignore[typeddict-item]
        self._read_bests()
        return self.saved

    def refresh(self) -> None:
        """Hand the controller whatever another program has changed in the settings."""
        before, self._on_disk = self._on_disk, dict(self.settings())
        changes = {key: self._on_disk[key] for key in DEFAULTS if self._on_disk[key] != before[key]}
        self._read_bests()  # a new class has no contests yet
        self.saved.changes = dict(self.saved.changes, **changes)

    def settings(self) -> "Settings":
        stored = self._read(SETTINGS_FILE, is_setting)
        return dict(DEFAULTS, **stored)  # type: ignore[return-value]

    def records(self) -> "Records":
        entries = self._read(RECORDS_FILE, may_stand_in_records)
        return {rules: record for rules, record in entries.items() if is_record(record)}

    def contests(self) -> "list[Record]":
        """The best race of each `contest` in each class, which began at `class_s`."""
        bests = self._read(CONTESTS_FILE, may_stand_in_contests).get("bests", ())
        return [dict({"attempts": 1, "class_s": 0}, **it) for it in bests]

    def _read_bests(self) -> None:
        class_s = class_of(self._on_disk)[0]
        self.saved.records = self.records()
        self.saved.contests = {
            it["contest"]: it for it in self.contests() if it["class_s"] == class_s
        }

    def change_settings(self, changes: "Entries") -> bool:
        """Returns whether the changes were saved."""
        was_saved = self._change(SETTINGS_FILE, lambda: dict(self.settings(), **changes))
        if was_saved:
            self._on_disk.update(changes)
        return was_saved

    def __call__(self, event: Event) -> None:
        if event["event"] == "start":
            self._class_of_game_s = class_of(self._on_disk)[0]
            if "attempt" in event:
                self.save_contest(event["contest"], dict(NO_MEAL, attempts=event["attempt"]))
            self._read_bests()  # another process may have played meanwhile
        elif event["event"] == "volume":
            self.change_settings({"volume": event["percent"]})
        elif event["event"] == "mounting" and self.keeps_mounting:
            self.change_settings({key: event[key] for key in MOUNTING})
        elif event["event"] == "record":
            record = {key: event[key] for key in RECORD_FIELDS if key in event}
            if "contest" in event:
                was_saved = self.save_contest(event["contest"], record)
            else:
                was_saved = self.save_record(event.get("name") or event["rules"], record)
            self._read_bests()
            self.saved.settle(record, was_saved)
        elif event["event"] == "choice":
            self.change_settings({event["setting"]: event["value"]})

    def save_record(self, name: str, record: "Record") -> bool:
        """Returns whether it was better than the stored record, and was saved."""

        def with_record() -> "Entries | None":
            entries = self._read(RECORDS_FILE, may_stand_in_records)
            best = entries[name] if is_record(entries.get(name)) else None
            if not games.rules(name.partition(" ")[0]).is_better(record, best):
                return None
            return dict(entries, **{name: record})

        return self._change(RECORDS_FILE, with_record)

    def save_contest(self, contest: int, race: "Record") -> bool:
        """Keeps the better race and the higher number of `attempts`. Returns whether the stored
        contest has changed."""

        def with_race() -> "Entries | None":
            bests = self.contests()
            new = dict({"attempts": 1}, **race)
            new.update(contest=contest, class_s=self._class_of_game_s)
            same = [
                it for it in bests if all(it[key] == new[key] for key in ("contest", "class_s"))
            ]
            best = max([*same, new], key=games.rules("race").merit)
            best = dict(best, attempts=max(it["attempts"] for it in (*same, new)))
            if best in same:
                return None
            return {"bests": [*(it for it in bests if it not in same), best][-MAX_CONTESTS:]}

        return self._change(CONTESTS_FILE, with_race)

    def _read(self, name: str, is_valid: "Callable[[str, Any], bool]") -> "Entries":
        """The file's valid entries."""
        try:
            with open(os.path.join(self._folder, name), "rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            self._leave_alone(name, "cannot be read ({})".format(error.strerror))
            return {}
        try:
            entries = parse(data)
        except ValueError as error:
            self._set_aside(name, str(error))
            return {}
        is_newer = is_newer_format(entries.pop("format", FORMAT))
        valid = {key: value for key, value in entries.items() if is_valid(key, value)}
        if is_newer:
            self._leave_alone(name, "is from a newer MindSnake")
        elif len(valid) < len(entries):
            wrong = ", ".join(ascii(key) for key in sorted(entries) if key not in valid)
            self._set_aside(name, "has a wrong value for " + wrong)
            if valid:
                self._change(name, lambda: valid)
        return valid

    def _leave_alone(self, name: str, reason: str) -> None:
        if name not in self._left_alone:
            self._left_alone.add(name)
            self.warn("{} {}, so it is left as it is and nothing is saved.".format(name, reason))

    def _set_aside(self, name: str, reason: str) -> None:
        path, copy = os.path.join(self._folder, name), 1
        while os.path.exists("{}.damaged-{}".format(path, copy)):
            copy += 1
        try:
            os.rename(path, "{}.damaged-{}".format(path, copy))
        except OSError:
            self._leave_alone(name, reason)
            return
        self.warn(
            "{0} {1}. It is kept as {0}.damaged-{2}. To get it all back, correct that file and "
            "rename it to {0}.".format(name, reason, copy)
        )

    def _change(self, name: str, changed: "Callable[[], Entries | None]") -> bool:
        """Rewrite a file under the lock, and return whether it was saved. `changed` reads the file
        and returns its new entries, or None to leave it as it is."""
        path = os.path.join(self._folder, name)
        try:
            os.makedirs(self._folder, exist_ok=True)
            with self.lock(path):
                entries = changed()
                if entries is None or name in self._left_alone:
                    return False
                text = json.dumps(dict(entries, format=FORMAT), indent=2, sort_keys=True) + "\n"
                write_whole(path, text.encode())
        except OSError as error:
            if not self._has_warned_of_saving:
                self._has_warned_of_saving = True
                self.warn(
                    "Cannot save {} ({}). Play goes on; check that the card or disk has room "
                    "and is not read-only.".format(name, error.strerror or "it is in use")
                )
            return False
        return True
