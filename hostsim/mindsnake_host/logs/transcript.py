"""Events as lines that a person can read."""

from collections.abc import Sequence

from mindsnake import games
from mindsnake.clips import CUES, NUMBERS
from mindsnake.cube import CUBE, address
from mindsnake.events import Event
from mindsnake_host.voices import Voice

FAULTS = {
    "motor_a": "no motor on port A",
    "motor_b": "no motor on port B",
    "link": "the link is lost",
    "counts": "the counts have jumped",
    "battery": "the battery is low",
}
ENDINGS = {
    "wall": "hit the wall",
    "tail": "hit the tail",
    "stone": "hit a stone",
    "astray": "made too many moves",
    "win": "won",
}
# The events whose line is only a matter of filling in their fields.
PLAIN = {
    "press": "{button}",
    "aim": "{direction}",
    "level": "{level}",
    "round": "level {level}",
    "pause": "({reason})",
    "resume": "",
    "refused": "{direction} ({reason})",
    "volume": "{percent}%",
    "list": "{item}",
    "choice": "{setting}: {value}",
    "flash": "red, {count}",
    "mounting": "ports swapped: {swapped}, sign of A: {sign_a:+}, sign of B: {sign_b:+}",
}


def spoken(voice: Voice, clips: Sequence[str]) -> str:
    """The caption of a line of clips. A cue is named in brackets."""
    words: list[str] = []
    for before, clip in zip(("", *clips), clips, strict=False):
        if before in NUMBERS and clip.isdigit():  # 20 and 7 are 27
            words[-1] = str(int(words[-1]) + int(clip))
        else:
            words.append(f"[{clip}]" if clip in CUES else voice.caption(clip))
    return " ".join(words)


class Transcript:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._is_cube = True
        self._measure = "length"

    def line(self, event: Event) -> str | None:
        text = self._text(event)
        if text is None:
            return None
        label = "says" if event["event"] in ("say", "cut") else event["event"]
        return f"{event['t'] / 1000:7.2f}  {label:<8} {text}".rstrip()

    def _text(self, event: Event) -> str | None:
        text = None
        match event["event"]:
            case "say" if event["line"] and event["clip"] not in ("tick", "soon"):
                text = spoken(self._voice, event["line"])
            case "cut":
                text = "(cut short)"
            case "start":
                self._is_cube = tuple(event["size"]) == CUBE
                self._measure = games.rules(event["rules"]).measure
                text = "{rules} rules, level {level}, seed {seed}".format(**event)
                if "mission" in event:
                    text = "mission {mission}, fewest moves: {fewest}".format(**event)
                text += f", {event['pace']} pace" if "pace" in event else ""
            case "move":
                text = f"{event['direction']} to {self._cell(event['body'][0])}"
                text += f", eats: {self._size(len(event['body']), event)}" if event["ate"] else ""
            case "food":
                text = ", ".join(map(self._cell, event["cells"])) or "none"
                text += " (the last one expired)" if event["expired"] else ""
            case "end":
                text = str(ENDINGS.get(event["result"], event["result"]))
                text += f": {self._size(event['length'], event)}"
                text += f", moves {event['moves']}"
                text += f", {event['time_ms'] / 1000:.1f} s" if "time_ms" in event else ""
                text += ", " + "*" * event["stars"] if "stars" in event else ""
                text += ", a record" if event["record"] else ""
            case "faults":
                text = ", ".join(FAULTS.get(it, it) for it in event["faults"]) or "none"
            case kind if kind in PLAIN:
                text = PLAIN[kind].format(**event)
        return text

    def _cell(self, cell: Sequence[int]) -> str:
        x, y, z = cell
        return "{}-{}".format(*address((x, y, z))) if self._is_cube else f"({x}, {y})"

    def _size(self, length: int, event: Event) -> str:
        measure = f"{self._measure} {event.get(self._measure, length)}"
        return measure + ("" if self._is_cube else f", score {event['score']}")
