"""What a link asks for, after its question mark."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote

from mindsnake import games
from mindsnake.rules import PACES
from mindsnake_host import languages, voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.session import Options, mission_numbers, read_list

MAX_DIGITS = 12  # as `--contest` has
MAX_SHOWN = 40
MAX_UNKNOWN = 3
YES, NO = ("", "1", "true", "yes", "on"), ("0", "false", "no", "off")
# What someone might write for a part that they do not quite remember.
GUESSES = ("game", "games", "mode", "level", "speed", "lang", "language", "sound", "show", "bot")


@dataclass(frozen=True)
class Address:
    options: Options
    voice: str | None
    is_demo: bool
    parts: dict[str, str]  # those that hold, as a link should have them
    refused: list[tuple[str, str]]  # each part that is left out, and the entry that says why

    def faults(self, language: str) -> list[str]:
        words = languages.words(language) if self.refused else {}
        choices = {
            "rules": ", ".join(games.offered()),
            "games": ", ".join(games.LISTED),
            "paces": ", ".join(PACES),
            "voices": ", ".join(voices.names()),
            "missions": len(mission_numbers()),
            "parts": ", ".join(_READERS),
        }
        return [
            words["link.left_out"].format(part=part, why=words[why].format_map(choices))
            for part, why in self.refused
        ]


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= MAX_DIGITS):
        raise ValueError(text)
    return int(text)


def _one_of(choices: Sequence[str]) -> Callable[[str], str]:
    return lambda text: choices[choices.index(text.lower())]


_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "contest": (_number, "link.number"),
    "seed": (_number, "link.number"),
    "rules": (_one_of(games.offered()), "link.rules"),
    "mission": (lambda text: mission_numbers().index(_number(text)) + 1, "link.mission"),
    "pace": (_one_of(PACES), "link.pace"),
    "voice": (lambda text: voices.load(text).name, "link.voice"),
    "list": (read_list, "link.list"),
    "demo": (lambda text: _one_of(YES + NO)(text) in YES, "link.switch"),
}


def _pairs(query: str) -> Iterator[tuple[str, str]]:
    """Undoes what a mail or a portal does to a link: & becomes &amp;, or = and & are encoded."""
    for whole_name, whole_value in json.loads(query):
        decoded = unquote(whole_name)
        inside = parse_qsl(decoded, keep_blank_values=True) if "=" in decoded else None
        for name, value in inside or [(whole_name, whole_value)]:
            yield re.sub(r"^(amp;|\?)+", "", name.strip().lower()), value


def _slips(name: str) -> set[str]:
    """Two names that differ by one slip of the hand have one of these in common."""
    return {name[:at] + name[at + 1 :] for at in range(len(name) + 1)}


def _is_meant_for_us(name: str) -> bool:
    """Any other name is a messenger's or a portal's own, such as utm_source."""
    return (
        name.isdecimal()
        or name in (*GUESSES, *PACES, *games.offered())
        or name.startswith(tuple(_READERS))
        or any(_slips(name[:MAX_SHOWN]) & _slips(it) for it in _READERS)
    )


def read(query: str) -> Address:
    """`query` has the names and values in pairs, as JSON. A wrong part is left out, and the rest
    holds."""
    given = {name: unicodedata.normalize("NFC", it).strip() for name, it in _pairs(query)}
    asked: dict[str, Any] = {}
    refused = []

    def refuse(name: str, why: str) -> None:
        asked.pop(name, None)
        part = f"{name}={given[name]}" if given[name] or name in _READERS else name
        text = "".join(filter(str.isprintable, part[: MAX_SHOWN + 1]))
        refused.append((text[:MAX_SHOWN] + "…" * (len(part) > MAX_SHOWN), why))

    for name, (reader, why) in _READERS.items():
        if name in given:
            try:
                asked[name] = reader(given[name])
            except (ValueError, MindSnakeError):
                refuse(name, why)
    for name in ("rules", "seed", "mission"):
        if "contest" in asked and asked.get(name, "race") != "race":
            refuse(name, "link.contest")
    if "mission" in asked and asked.get("rules", "missions") != "missions":
        refuse("rules", "link.own_rules")
    for name in [it for it in given if it not in _READERS and _is_meant_for_us(it)][:MAX_UNKNOWN]:
        refuse(name, "link.unknown")
    is_demo = asked.pop("demo", False)
    if is_demo and "rules" in asked and games.rules(asked["rules"]).is_flat:
        refuse("rules", "link.demo")
    parts = {name: given[name] for name in asked} | ({"demo": ""} if is_demo else {})
    asked["listed"] = asked.pop("list", None)
    return Address(Options(**asked), asked.get("voice"), is_demo, parts, refused)
