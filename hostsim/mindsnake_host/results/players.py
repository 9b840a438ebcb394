"""Who has played, and their games."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from mindsnake.events import LOG_FORMAT, Event, to_line
from mindsnake.games import rules
from mindsnake.result import Result, result_of
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.logs import read
from mindsnake_host.results import checks
from mindsnake_host.results.checks import Note


@dataclass(frozen=True, eq=False)
class Played:
    start: Event
    result: Result
    fault: Note | None  # why the game is left out
    moves: tuple[tuple[int, str], ...]  # each one's time and direction
    log: Callable[[], bytes]


@dataclass
class Player:
    """A robot, or a group that has handed in a file."""

    name: str
    source: str = ""  # its address or its file, if the name does not tell that
    games: list[Played] = field(default_factory=list)  # oldest first
    trouble: Note | None = None  # why its games may be missing
    state: str = ""  # of an EV3 that is watched: "off", "waiting", "playing" or "racing"
    is_file: bool = False
    stands_for: tuple[str, ...] = ()  # the labels of those who have handed in the same game
    is_expected: bool = True  # whether it is listed even if it has no game that counts

    @property
    def label(self) -> str:
        return f"{self.name} ({self.source})" if self.source else self.name


def _played(game: read.Game, log: Callable[[], bytes], **known: object) -> Played:
    events = list(map(json.loads, game.lines))
    events[0] = start = known | events[0]
    if "controls" not in start and _is_old_demo(events):
        start["controls"] = "bot"
    result = result_of(events)
    moves = tuple((it["t"], it["direction"]) for it in events if it["event"] == "move")
    return Played(start, result, checks.fault(events, result), moves, log)


def _is_old_demo(events: list[Event]) -> bool:
    """Release 1.2.0 did not mark the bot's games. But the bot keeps no records, so a game of its
    own, unlike a person's, neither claims a record nor names the one to beat."""
    start, end = events[0], events[-1]
    knows_a_record = (
        end.get("record") or "best" in end or "record" in (it["event"] for it in events)
    )
    return (
        bool(end.get("moves") and end.get("score") and "pace" not in start) and not knows_a_record
    )


def in_history(log: bytes, **known: object) -> list[Played]:
    """The game in one log of a history, if it has one. `known` is what its start may not tell."""
    try:
        (game, *_) = read.parse(log, "", is_brief=True).games
    except MindSnakeError:  # a power cut may have left the log empty
        return []
    is_cut_short = len(log) > read.FULL_HISTORY_BYTES and game.result
    if is_cut_short:  # it has its end, but not the moves that led there
        game.lines.pop()
    return [_played(game, lambda: log, **known)] if rules(game.rules).is_ranked else []


def in_file(data: bytes, name: str) -> tuple[list[Played], read.Log]:
    """Raises MindSnakeError if the file is no log."""

    def whole(index: int) -> bytes:
        start, *rest = read.parse(data, name).games[index].lines
        return "".join([to_line(json.loads(start) | {"format": LOG_FORMAT}), *rest]).encode()

    log = read.parse(data, name, is_brief=True)
    ranked = (it for it in enumerate(log.games) if rules(it[1].rules).is_ranked)
    return [_played(game, partial(whole, index)) for index, game in ranked], log
