"""The program that plays with no computer, and the files that it reads.

`tools/build_nxt.py` writes these layouts into the program's source, in robot/nxt. The compiled
program holds routines of John Hansen's compiler nbc, under the Mozilla Public License 1.1.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mindsnake.clips import WORDS
from mindsnake_host.nxt.pack import Pack

PROGRAM = "MindSnake.rxe"
BINARY = Path(__file__).with_name(PROGRAM)

# The index tells which file holds each word, and whose voice that is. It has a stamp, the digits
# of each word's file name, and last the voice's name. The stamp changes with the list of words, so
# that an older program never says one word for another.
INDEX = "MindSnake.dat"
INDEX_STAMP = hashlib.sha256(" ".join(WORDS).encode()).hexdigest()[:4]
NAME_START, NAME_DIGITS, NAME_END = "snake", 10, ".rso"

# Settings and records are saved in these two by turns, and the older is deleted last, so a power
# cut leaves one whole. If it leaves both, the first counts. A save is its format, a byte for each
# setting, and then three for the record of each rule set: the length and the moves, low byte first.
SAVES = ("MindSnake1.sav", "MindSnake2.sav")
SAVE_FORMAT = 1
# A setting's byte is the place of its value here, so new values go last.
SETTINGS: dict[str, tuple[Any, ...]] = {
    "rules": ("standard", "original", "endless", "practice"),
    "pace": ("normal", "slow", "slower"),
    "head": ("gimbal", "original"),
    "swapped": (False, True),
    "sign_a": (1, -1),
    "sign_b": (1, -1),
}
RECORD_BYTES = 3
NEW_SAVE = bytes([SAVE_FORMAT]) + bytes(len(SETTINGS) + RECORD_BYTES * len(SETTINGS["rules"]))

FILES = (PROGRAM, INDEX, *SAVES)


def index(pack: Pack, voice: str) -> bytes:
    digits = (pack[word].name.removeprefix(NAME_START)[:NAME_DIGITS] for word in WORDS)
    return "".join((INDEX_STAMP, *digits, "\n", voice)).encode(errors="replace")


def voice_in(index: bytes) -> str | None:
    name = index.partition(b"\n")[2].decode(errors="replace")
    return name if name and name.isprintable() else None


def with_settings(save: bytes, settings: Mapping[str, Any]) -> bytes:
    """What the program has no value for, such as the rules `race`, stays as it was."""
    changed = bytearray(save)
    for at, (key, values) in enumerate(SETTINGS.items(), 1):
        if settings.get(key) in values:
            changed[at] = values.index(settings[key])
    return bytes(changed)


def is_save(data: bytes) -> bool:
    return len(data) == len(NEW_SAVE) and data[0] == SAVE_FORMAT
