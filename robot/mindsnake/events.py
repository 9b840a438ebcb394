"""Events: all that the controller tells the world. docs/formats.md says what each one means."""

import json

from mindsnake.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any  # noqa: TID251

    Event = dict[str, Any]
    Listener = Callable[[Event], None]
else:
    Event, Listener = dict, object

LOG_FORMAT = 1
# Each kind of event, with the fields that it has besides `t` and `event`.
FIELDS = {
    "start": "format rules level seed body size pace contest controls attempt group began_s "
    "mission fewest stones",
    "aim": "direction a b",
    "move": "direction body ate score",
    "level": "level",
    "round": "level body score",
    "food": "cells expired",
    "end": "result length moves score record direction time_ms best stars shown",
    "say": "clip line again",
    "cut": "",
    "clock": "runs left_ms move_ms",
    "stopwatch": "began_ms",
    "controls": "controls",
    "shown": "",
    "pause": "reason",
    "resume": "reason",
    "refused": "direction reason",
    "press": "button",
    "menu": "",
    "setup": "",
    "list": "items item",
    "choice": "setting value",
    "faults": "faults",
    "record": "rules length moves score time_ms contest name",
    "volume": "percent",
    "mounting": "swapped sign_a sign_b",
    "flash": "count",
}
# An event leaves these fields out where they do not apply, or in an earlier release's log.
OPTIONAL = "pace contest controls attempt group began_s time_ms best stars shown again".split()  # noqa: SIM905
OPTIONAL += ["mission", "fewest", "stones", "name"]

_encode = json.JSONEncoder(sort_keys=True).encode


def fits_its_kind(event: Event) -> bool:
    if str(event.get("event")) not in FIELDS:
        return False
    fields = {"t", "event", *FIELDS[event["event"]].split()}
    return fields.difference(OPTIONAL) <= set(event) <= fields


def tell(listeners: "Iterable[Listener]", event: Event) -> None:
    for listener in listeners:
        listener(event)


def to_line(event: Event) -> str:
    """A line of the log: ASCII, with `t` and `event` first and the same bytes on every Python."""
    fields = {key: value for key, value in event.items() if key not in ("t", "event")}
    rest = ", " + _encode(fields)[1:] if fields else "}"
    return '{{"t": {}, "event": {}{}\n'.format(event["t"], _encode(event["event"]), rest)
