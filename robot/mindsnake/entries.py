"""What a file of settings, records or contests may hold, and how its bytes become entries."""

import json

from mindsnake import games
from mindsnake.compat import TYPE_CHECKING, decode_json
from mindsnake.rules import PACES
from mindsnake.saved import DEFAULTS, RECORD_FIELDS
from mindsnake.steering import HEAD_TABLES

if TYPE_CHECKING:
    from collections.abc import Container, Mapping  # noqa: F401
    from typing import Any  # noqa: TID251

    Entries = dict[str, Any]

FORMAT = 1
MAX_FILE_BYTES = 65536
MAX_NUMBER = 2**53 - 1  # the largest whole number that JavaScript reads exactly
SOUNDS = ("device", "aplay")
RANGES = {"volume": (0, 100), "mission": (1, 999), "reached": (1, 999)}
CHOICES = {
    "rules": games.ON_BRICKS,
    "head": HEAD_TABLES,
    "pace": PACES,
    "sound": SOUNDS,
}  # type: dict[str, Container[str]]


def _is_whole(value: object, lowest: int, highest: int) -> bool:
    return type(value) is int and lowest <= value <= highest


def is_newer_format(number: object) -> bool:
    return _is_whole(number, FORMAT + 1, MAX_NUMBER)


def is_setting(key: str, value: "Any") -> bool:  # noqa: ANN401
    if key in CHOICES:
        return isinstance(value, str) and value in CHOICES[key]
    if key in ("sign_a", "sign_b"):
        return _is_whole(value, -1, 1) and value != 0
    if key in RANGES:
        return _is_whole(value, *RANGES[key])
    if key == "list":
        return value is None or (isinstance(value, list) and all(type(it) is str for it in value))
    if key in ("seed", "contest", "course"):
        return value is None or _is_whole(value, 0, MAX_NUMBER)
    return key != "swapped" or isinstance(value, bool)  # an unknown key is always valid


def is_record(value: "Any") -> bool:  # noqa: ANN401
    return isinstance(value, dict) and all(
        _is_whole(value.get(field, 0 if field == "time_ms" else None), 0, MAX_NUMBER)
        for field in RECORD_FIELDS
    )


def may_stand_in_records(key: str, value: object) -> bool:
    return key not in games.ON_BRICKS or is_record(value)


def is_contest(value: "Any") -> bool:  # noqa: ANN401
    return (
        is_record(value)
        and {"contest", "time_ms"} <= set(value)
        and all(_is_whole(value.get(it, 0), 0, MAX_NUMBER) for it in ("contest", "attempts"))
    )


def may_stand_in_contests(key: str, value: object) -> bool:
    return key != "bests" or (isinstance(value, list) and all(map(is_contest, value)))


def class_of(settings: "Mapping[str, Any]") -> "tuple[int, int]":
    """When the robot's latest class began, in Unix time, and its last game before that."""
    try:
        return int(settings["class"]["began_s"]), int(settings["class"]["after_game"])
    except (ValueError, LookupError, TypeError, OverflowError):
        return 0, 0


def _tidy(pairs: "list[tuple[str, Any]]") -> "Entries":
    """Put our own keys and values in lower case, and translate the names that earlier releases
    stored. Unknown keys and their values stay as they are."""
    tidy = {}  # type: Entries
    for key, value in pairs:
        word = key.strip().lower()
        is_ours = word in DEFAULTS or word in ("format", *RECORD_FIELDS) or is_record(value)
        is_choice = word in CHOICES and isinstance(value, str)
        tidy[word if is_ours else key] = _tidy_name(value) if is_choice else value
    if isinstance(tidy.get("next_rules"), str):  # release 1.2.0 could store the chosen game here
        tidy["rules"] = _tidy_name(tidy.pop("next_rules"))
    if isinstance(tidy.get("list"), list):
        tidy["list"] = [_tidy_name(it) if isinstance(it, str) else it for it in tidy["list"]]
    return tidy


def _tidy_name(name: str) -> str:
    name = name.strip().lower()
    return games.FORMER_NAMES.get(name, name)


def parse(data: bytes) -> "Entries":
    """A file's entries. A ValueError's message says what is wrong, to follow the file's name."""
    try:
        entries = json.loads(decode_json(data).replace("\xa0", " "), object_pairs_hook=_tidy)
    except json.JSONDecodeError as error:
        fault = "has a mistake in line {}, or just before it".format(error.lineno)
        raise ValueError(fault) from error
    except (ValueError, RecursionError):
        entries = None
    if not isinstance(entries, dict) or len(data) > MAX_FILE_BYTES:
        raise ValueError("is damaged")
    return entries


def settings_in(data: bytes) -> "Entries":
    """The valid settings in the bytes of a settings file, as a `Store` would read them. The
    computer uses this for a brick's file."""
    try:
        return {key: value for key, value in parse(data).items() if is_setting(key, value)}
    except ValueError:
        return {}
