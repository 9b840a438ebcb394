"""When today's latest class began. This computer remembers it, for its own games, and for a brick
that was off at the time."""

import json
from collections.abc import Set
from contextlib import suppress
from datetime import date, datetime

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError

FILE = "class.json"
FORMAT = 1


def today_at_s(hour: int = 0, minute: int = 0) -> float:
    today = date.today()
    return datetime(today.year, today.month, today.day, hour, minute).timestamp()


def _read() -> tuple[int | None, set[str]]:
    """The start, and the bricks that missed it. The file matters for one day only, so a damaged
    one is as good as none."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads((files.home() / FILE).read_bytes())
        if stored["began_s"] >= today_at_s():
            return int(stored["began_s"]), set(stored["missed"])
    return None, set()


def began_s() -> int | None:
    return _read()[0]


def remember(now_s: int, named: Set[str] = frozenset(), missed: Set[str] = frozenset()) -> None:
    """A class has begun for the `named` bricks, of which the `missed` ones were not reached. Each
    goes by its group's name, or else its address. Trying those again begins no other class."""
    before_s, missed_before = _read()
    is_retry = bool(named) and named <= missed_before
    stored = {
        "format": FORMAT,
        "began_s": before_s if is_retry else now_s,
        "missed": sorted(missed_before - named | missed),
    }
    with suppress(OSError, MindSnakeError):  # `results` then says that it knows of no class
        files.home().mkdir(parents=True, exist_ok=True)
        files.write(files.home() / FILE, json.dumps(stored).encode())


def missed_s(names: Set[str], own_began_s: int) -> int | None:
    """The start of today's class, if a brick has not been told of it. `names` are its group's name
    and its address, and `own_began_s` is the start of the latest class that it knows."""
    due_s, missed = _read()
    may_have_missed = names & missed or own_began_s < today_at_s()
    return due_s if due_s and may_have_missed and own_began_s < due_s else None
