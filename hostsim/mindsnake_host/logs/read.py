"""Reads an event log, which may be cut off, edited or written by another program.

Only the events and fields named below come out, each checked, so a view need not distrust them.
"""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from mindsnake.cube import CUBE, DIRECTIONS
from mindsnake.entries import MAX_NUMBER, is_record
from mindsnake.events import FIELDS, LOG_FORMAT, to_line
from mindsnake.games import names, rules
from mindsnake.history import MAX_LOG_BYTES as MAX_HISTORY_BYTES
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError

MAX_LOG_BYTES = 32_000_000
MAX_LINE = 100_000  # a snake that fills the largest board takes under 10,000 characters
FULL_HISTORY_BYTES = MAX_HISTORY_BYTES - 2000  # a history adds only the `end` to a log this long
MAX_NAME = 80
MAX_SIDE = 64
NAMED_LINES = 3
NOTICES = {
    "damaged": "Some of the log is left out: {details}.",
    "no_start": "A game with no start is left out. Look at line {lines}.",
    "cut": "The log is cut off in line {lines}. It replays up to there.",
}

# Most of a log's lines. A result needs none of them, but for the address that began an old race.
CHATTER = re.compile(r'"event": "(aim|clock|cut|press|say(?!", "clip": "food"))"')

Check = Callable[[Any], bool]


def _is_number(value: Any) -> bool:  # noqa: ANN401
    return type(value) in (int, float) and abs(value) <= MAX_NUMBER


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_NUMBER


def _is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= MAX_NAME


def _is_names(value: object) -> bool:
    return isinstance(value, list) and len(value) <= MAX_NAME and all(map(_is_name, value))


def _is_cell(value: object) -> bool:
    return isinstance(value, list) and [type(it) for it in value] == [int, int, int]


def _is_cells(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_cell, value))


def _is_body(value: object) -> bool:
    return bool(value) and _is_cells(value)


def _is_size(value: Any) -> bool:  # noqa: ANN401
    if not _is_cell(value):
        return False
    return tuple(value) == CUBE or (value[2] == 1 and 0 < min(value) <= max(value) <= MAX_SIDE)


def _one_of(*choices: object) -> Check:
    return lambda value: value in choices


CHECKS: dict[str, Check] = {
    **dict.fromkeys(("t", "a", "b"), _is_number),
    **dict.fromkeys(("level", "seed", "score", "length", "time_ms", "contest", "stars"), _is_count),
    **dict.fromkeys(("moves", "attempt", "began_ms", "began_s", "mission", "fewest"), _is_count),
    **dict.fromkeys(("rules", "clip", "pace", "group"), _is_name),
    "controls": _one_of("robot", "phone", "keys", "bot"),
    "best": is_record,
    "line": _is_names,
    "body": _is_body,
    **dict.fromkeys(("cells", "stones"), _is_cells),
    "size": _is_size,
    "direction": _one_of(*DIRECTIONS),
    "result": _one_of("win", "quit", *(it for name in names() for it in rules(name).endings)),
    **dict.fromkeys(("record", "shown"), _one_of(True, False)),
}
# The events that a replay or a result needs, and the fields that they cannot do without.
NEEDED = {
    "start": ("rules", "level", "body"),
    "aim": ("direction", "a", "b"),
    "food": ("cells",),
    "move": ("direction", "body"),
    "level": ("level",),
    "round": ("level", "body"),
    "say": ("clip",),
    "stopwatch": ("began_ms",),
    "controls": ("controls",),
    "shown": (),
    "record": (),
    "end": ("result", "length"),
}


@dataclass
class Game:
    rules: str
    size: tuple[int, ...]
    length: int
    result: str | None = None  # None if the log stops first
    score: int = 0
    contest: int | None = None
    mission: int | None = None
    time_ms: int | None = None
    shown: bool = False  # the cube, to its player
    lines: list[str] = field(default_factory=list)  # its events, as JSON


@dataclass(frozen=True)
class Log:
    name: str
    games: list[Game]
    notices: list[str]
    gaps: dict[str, str]  # the same in short, for any language: which lines, by what is wrong


class NewerLogError(MindSnakeError):
    pass


class _BadLineError(Exception):
    """Says what is wrong with a line, such as "is not JSON". The reader adds which line."""


def _float_or_whole(text: str) -> float:
    """Tools such as pandas write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_decode_json = json.JSONDecoder(parse_float=_float_or_whole).decode


def read(path: Path) -> Log:
    too_large = (
        f"is over {MAX_LOG_BYTES // 1_000_000} MB, the most that can be replayed. "
        "Copy the games that you want to another file: each begins at a start event."
    )
    return parse(files.read(path, MAX_LOG_BYTES, too_large), path)


def parse(data: bytes, path: PurePath | str, is_brief: bool = False) -> Log:
    """`path` names the log in messages. A brief log has only what a result needs."""
    text = files.decode(data)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0 \t\n").split("\n")
    games: list[Game] = []
    game: Game | None = None
    is_lost = False  # within a game that has no start, and is named already
    faults: list[str] = []
    gaps: dict[str, list[int]] = {"damaged": [], "no_start": [], "cut": []}
    for number, line in enumerate(lines, 1):
        event = None
        try:
            if (is_brief and CHATTER.search(line)) or not (event := _parse(line)):
                continue
            if event["event"] == "start":
                game, is_lost = None, False  # if it is damaged, its moves are not the last game's
                game = _begin(path, event)
                games.append(game)
            elif game and not game.result:
                _add(game, event)
            elif event["event"] in ("move", "end"):
                gaps["no_start"] += [] if is_lost else [number]
                is_lost = event["event"] == "move"
        except _BadLineError as fault:
            is_cut = games and not event and number == len(lines)
            gaps["cut" if is_cut else "damaged"].append(number)
            if not is_cut and len(faults) < NAMED_LINES:
                faults.append(f"line {number} {fault}")
    if not games:
        cause = "holds no game" + (" that has a start" if gaps["no_start"] else "")
        cause = f"is not a game log: {faults[0]}" if faults else cause
        raise MindSnakeError(f"{path} {cause}. Record one with `mindsnake play --record LOG`.")
    short = {gap: _some(numbers) for gap, numbers in gaps.items() if numbers}
    more = len(gaps["damaged"]) - len(faults)
    details = "; ".join(faults) + (f"; and {more} more" if more else "")
    notices = [NOTICES[gap].format(lines=which, details=details) for gap, which in short.items()]
    return Log(PurePath(path).name, games, notices, short)


def _some(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:NAMED_LINES])) + (", …" if numbers[NAMED_LINES:] else "")


def _parse(line: str) -> dict[str, Any] | None:
    """None for a blank line or an event that is not known."""
    if len(line) > MAX_LINE:
        raise _BadLineError("is too long")
    line = line.replace("\xa0", " ").strip("\ufeff \t")  # logs that were joined keep their BOMs
    if not line:
        return None
    try:
        event = _decode_json(line)
    except (ValueError, RecursionError):
        raise _BadLineError("is not JSON") from None
    if not (isinstance(event, dict) and isinstance(event.get("event"), str)):
        raise _BadLineError("is not an event")
    return event if event["event"] in NEEDED else None


def _checked(event: dict[str, Any]) -> dict[str, Any]:
    kind = event["event"]
    checked = {"event": kind}
    for name in ("t", *FIELDS[kind].split()):
        value = event.get(name)
        if name not in CHECKS or (value is None and name not in ("t", *NEEDED[kind])):
            continue
        if not CHECKS[name](value):
            raise _BadLineError(f"has no valid {name}")
        checked[name] = value
    return checked | {"t": int(checked["t"])}


def _check_cells(event: dict[str, Any], size: tuple[int, ...]) -> None:
    cells = [*(event.get("body") or event.get("cells") or ()), *event.get("stones", ())]
    if len(cells) > math.prod(size):
        raise _BadLineError("has more cells than the board")
    for cell in cells:
        if not all(0 <= at < side for at, side in zip(cell, size, strict=True)):
            raise _BadLineError("has a cell outside the board")


def _begin(path: PurePath | str, event: dict[str, Any]) -> Game:
    version = event.get("format")
    if _is_count(version) and version not in range(LOG_FORMAT + 1):
        raise NewerLogError(f"{path} is in format {version}, from a newer MindSnake. Upgrade.")
    start = _checked(event)
    start["rules"] = rules(start["rules"]).name  # it may have had another name then
    size = tuple(start.setdefault("size", rules(start["rules"]).size))
    _check_cells(start, size)
    game = Game(start["rules"], size, len(start["body"]), lines=[to_line(start)])
    game.contest, game.mission = start.get("contest"), start.get("mission")
    return game


def _add(game: Game, event: dict[str, Any]) -> None:
    event = _checked(event)
    _check_cells(event, game.size)
    if event["event"] == "move":
        game.length = len(event["body"])
    elif event["event"] == "end":
        game.result, game.time_ms = event["result"], event.get("time_ms")
    game.shown |= event["event"] == "shown" or event.get("shown", False)
    game.score = event.get("score", game.score)
    game.lines.append(to_line(event))
