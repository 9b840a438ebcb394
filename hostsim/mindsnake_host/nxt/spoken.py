"""How an NXT speaks with only its words and its tones."""

from mindsnake.clips import CUES, STAND_INS, WORDS
from mindsnake.games import LISTED
from mindsnake.phases.choosing import GO_ON, PACE, SETUP
from mindsnake.rules import PACES
from mindsnake_host.nxt.program import SETTINGS

Notes = tuple[tuple[int, int], ...]  # hertz and milliseconds

# A low note says "read the screen". Without it, a request to point the head right would sound
# like a turn that has been confirmed.
PROMPT = ((262, 300),)
PROMPTED = (
    "setup_rest", "setup_down", "setup_closer", "setup_unclear", "still_a", "still_b", "rezero",
    "battery", "setup_still",
)  # fmt: skip

# The rest is for the program on the brick, which has no computer to say its sentences.
CLIPS = (*WORDS, *sorted(CUES), *sorted({*STAND_INS, *PROMPTED}))
RENAMED = {"rest": "setup_rest", "setup_done": "eat"}
# Its list. An item is spoken as its place here.
ITEMS = (GO_ON, *(game for game in LISTED if game in SETTINGS["rules"]), PACE, SETUP, *PACES)


def notes_of(clip: str) -> Notes:
    """They come before the word."""
    return PROMPT if clip in PROMPTED else CUES.get(clip, ())


def word_of(clip: str) -> str | None:
    return clip if clip in WORDS else STAND_INS.get(clip)


def title(item: str) -> str:
    return {GO_ON: "Go on", SETUP: "Set-up"}.get(item, item.capitalize())
