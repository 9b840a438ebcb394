"""Whether a log's moves bear out what it claims. A log is not signed, so this finds mistakes and
simple edits, and not a forgery that keeps all the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mindsnake.cube import Cell, neighbour
from mindsnake.events import Event
from mindsnake.games import rules
from mindsnake.result import Result
from mindsnake.rules import Rules
from mindsnake_host import languages


@dataclass(frozen=True)
class Note:
    """An entry of the language tables, with its fields."""

    entry: str
    fields: dict[str, object] = field(default_factory=dict)

    def text(self, language: str = "en") -> str:
        return languages.words(language)[self.entry].format_map(self.fields)


def fault(events: Sequence[Event], result: Result) -> Note | None:
    """The first thing that is wrong with a game, whose `events` come from the log's reader."""
    return next(_faults(events, result), None)


def _faults(events: Sequence[Event], result: Result) -> Iterator[Note]:
    start, end = events[0], events[-1]
    played = rules(start["rules"])
    if _cells(start["body"]) != list(played.body) or tuple(start["size"]) != played.size:
        yield Note("table.wrong_start")
    if played.is_race and ("seed" not in start or result["contest"] not in (None, start["seed"])):
        yield Note("table.wrong_course")
    moves_ms = [it["t"] for it in events if it["event"] == "move"]
    began_ms = [it["began_ms"] for it in events if it["event"] == "stopwatch"]
    if any(later < sooner for sooner, later in pairwise([start["t"], *began_ms, *moves_ms])):
        yield Note("table.wrong_clock")
    if number := _wrong_move(events, played):
        yield Note("table.wrong_move", {"number": number})
    if end["event"] != "end":
        return
    for name in ("length", "moves", "score", "time_ms"):
        if name in result and end.get(name, result[name]) != result[name]:
            per_unit = 1000 if name == "time_ms" else 1
            claimed, real = (f"{it[name] / per_unit:g}" for it in (end, result))
            yield Note(f"table.wrong_{name}_at_end", {"claimed": claimed, "real": real})
    if end["result"] == "win" and result["length"] < (played.goal_length or 0):
        yield Note("table.wrong_win", {"length": result["length"]})


def _cells(cells: list[list[int]]) -> list[Cell]:
    return [(x, y, z) for x, y, z in cells]


def _wrong_move(events: Sequence[Event], played: Rules) -> int | None:
    """The number of the first move that the rules forbid. A race's food is its course's, whatever
    the log says. The reader has already refused any cell outside the cube."""
    start = events[0]
    course = played.course(start["seed"]) if played.is_race else []
    body, food, number, score, round_from = _cells(start["body"]), course[:1], 0, 0, 0
    for event in events:
        if event["event"] == "food" and not played.is_race:
            food = _cells(event["cells"])
        elif event["event"] == "round":
            gain, score = event.get("score", score) - score, event.get("score", score)
            if gain > min(1, number - round_from):  # a catch gives one point, and needs a flight
                return number + 1
            body, round_from = _cells(event["body"]), number
        elif event["event"] == "move":
            number += 1
            head = neighbour(body[0], event["direction"])
            is_over = played.goal_length and len(body) >= played.goal_length
            rest = body if head in food else body[:-1]
            is_scored_wrong = played.measure == "score" and event.get("score", score) != score
            if is_over or is_scored_wrong or head in rest or _cells(event["body"]) != [head, *rest]:
                return number
            if head in food:
                food = course[len(rest) :][:1]
            body = [head, *rest]
    return None
