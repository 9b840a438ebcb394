"""A game's result, worked out from the moves in its log. What the `end` event claims is not used,
so a game that Back or a reload has cut short counts just as a finished one does."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.games import rules

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any  # noqa: TID251

    from mindsnake.events import Event

    Result = dict[str, Any]
else:
    Result = dict


def result_of(events: "Sequence[Event]") -> Result:
    """`events` begin with the `start`. Only a race has a `time_ms`: that of its last meal. The
    `result` is None if the log has no end, and `controls` is None if the log does not tell."""
    start, end = events[0], events[-1] if events[-1]["event"] == "end" else {}
    played = rules(str(start["rules"]))
    length, moves, score, meal_ms = len(start["body"]), 0, 0, None
    controls, used = start.get("controls"), set()
    for event in events:
        if event["event"] == "controls":
            controls = event["controls"]
        elif event["event"] == "round":
            score = event.get("score", score)
        elif event["event"] == "move":
            used.add(controls)
            meal_ms = event["t"] if len(event["body"]) > length else meal_ms
            length, moves, score = len(event["body"]), moves + 1, event.get("score", score)
    if played.measure == "score" and end.get("result") == "win":
        score += 1  # no round follows the last catch
    result = {
        "rules": start["rules"],
        "pace": str(start.get("pace", "normal")),
        "contest": None if start.get("contest") is None else int(start["contest"]),
        "attempt": int(start.get("attempt", 0)),
        # A game that changed hands counts among the keys, which are the fastest controls.
        "controls": "keys" if len(used) > 1 else next(iter(used), controls),
        "shown": bool(end.get("shown")) or any(it["event"] == "shown" for it in events),
        "result": end.get("result"),
        "length": length,
        "moves": moves,
        "score": int(score),
    }
    if played.is_race:
        result["time_ms"] = 0 if meal_ms is None else meal_ms - _began_ms(events, meal_ms)
    return result


def _began_ms(events: "Sequence[Event]", meal_ms: int) -> int:
    for event in events:
        if event["event"] == "stopwatch":
            return int(event["began_ms"])
    # Release 1.2.0 logged no stopwatch. That began at the first address, or just before the first
    # move, and only the `end` event knows how long before.
    first = next(it for it in events if it["event"] == "move" or it.get("clip") == "food")
    by_the_end_ms = meal_ms - events[-1].get("time_ms", 0)
    return int(by_the_end_ms if events[0]["t"] <= by_the_end_ms < first["t"] else first["t"])
