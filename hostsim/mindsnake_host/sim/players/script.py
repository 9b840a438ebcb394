"""Scripts: one timed action a line, read whole before anything runs."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from mindsnake.brick import BUTTONS
from mindsnake.cube import DIRECTIONS
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim.robot import PORTS

MAX_BYTES = 1_000_000
MAX_S = 3600
MAX_ANGLE_DEG = 1_000_000
SPELLINGS = {"center": "centre", "further": "farther", "away": "farther", "upward": "up"}
HOLDABLE = tuple(button for button in BUTTONS if button != "back")
CHOICES = {
    "press": BUTTONS,
    "hold": HOLDABLE,
    "point": DIRECTIONS,
    "unplug": PORTS,
    "plug": PORTS,
}
VERBS = (*CHOICES, "head", "tap", "quit")
NUMBER = re.compile(r"[+-]?([0-9]{1,9}([.,][0-9]{0,20})?|[.,][0-9]{1,20})")
# What word processors put for a hyphen, and what they hide between letters. The three surrogates
# are the bytes of an en dash, a no-break space and a degree sign in Windows' own code pages.
TYPOGRAPHY = str.maketrans(
    "\u2212\u2013\u2010\udc96\udca0\udcb0", "---- °", "\u200b\u2060\ufeff\x1a"
)


@dataclass(frozen=True)
class Action:
    at_ms: int
    verb: str
    word: str = ""
    numbers: tuple[float, ...] = ()


def read(path: Path) -> str:
    too_large = f"is over {MAX_BYTES:,} bytes, a script's limit. Split it."
    try:
        return files.decode(files.read(path, MAX_BYTES, too_large), "surrogateescape")
    except UnicodeError:
        raise MindSnakeError(f"{path} is not a text file. Save it as plain text.") from None


def parse(text: str, name: str = "The script") -> list[Action]:
    actions: list[Action] = []
    for number, line in enumerate(re.split(r"\r*\n|\r", text), start=1):
        clean = unicodedata.normalize("NFKC", line).translate(TYPOGRAPHY)
        words = clean.partition("#")[0].lower().split()
        try:
            if words:
                actions.append(_action(words, actions[-1].at_ms if actions else 0))
        except ValueError as error:
            shown = line.strip()[:60]
            raise MindSnakeError(f"{name}, line {number}: {error}. It reads {shown!r}.") from None
    if not actions:
        raise MindSnakeError(f"{name} has no actions. Start with a line like `0.5 press left`.")
    return actions


def _action(words: list[str], earliest_ms: int) -> Action:
    seconds = _number(words[0].removesuffix("s"), 0, MAX_S, "a line starts with seconds")
    at_ms = round(seconds * 1000)
    if at_ms < earliest_ms:
        raise ValueError(f"times must not go back, and the line before is at {earliest_ms / 1000}")
    match words[1:]:
        case ["quit"]:
            return Action(at_ms, "quit")
        case ["head", *angles] if len(angles) == len(PORTS):
            limit = MAX_ANGLE_DEG
            degrees = (_number(it.rstrip("°,"), -limit, limit, "angles are") for it in angles)
            return Action(at_ms, "head", numbers=tuple(degrees))
        case ["tap", across, down]:
            fractions = (_number(it, 0, 1, "a tap is two fractions") for it in (across, down))
            return Action(at_ms, "tap", numbers=tuple(fractions))
        case [verb, *rest] if verb in CHOICES:
            word = SPELLINGS.get(" ".join(rest), " ".join(rest))
            for choice in CHOICES[verb]:
                if word == choice.lower():
                    return Action(at_ms, verb, choice)
            raise ValueError(f"`{verb}` takes one of {', '.join(CHOICES[verb])}")
        case [verb, *_] if verb in VERBS:
            raise ValueError(f"`{verb}` takes {'nothing' if verb == 'quit' else 'two numbers'}")
    raise ValueError(f"after the seconds comes one of {', '.join(VERBS)}")


def _number(word: str, lowest: int, highest: int, what: str) -> float:
    if NUMBER.fullmatch(word) and lowest <= (value := float(word.replace(",", "."))) <= highest:
        return value
    raise ValueError(f"{what} from {lowest:,} to {highest:,}")
