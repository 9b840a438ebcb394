"""The names of all the clips that a robot can play. Each voice has its own text for them."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.cube import DIRECTIONS
from mindsnake.games import TABLE

if TYPE_CHECKING:
    from collections.abc import Callable

    # Gives the clips with which one kind of robot says a word. A word is a clip's name, a number,
    # or a key of _BORROWED.
    Wording = Callable[[str], tuple[str, ...]]
else:
    Wording = object

DIGITS = tuple("0123456789")

# The words that a game cannot do without. They fit in an NXT's flash. The directions, food, 1 to 9,
# start, center, levelup, len and end have the first MindSnake3D's names, so its sounds can be
# imported.
WORDS = (
    *DIRECTIONS,
    *DIGITS,
    "food",
    "nofood",
    "start",
    "center",
    "level",
    "levelup",
    "len",
    "head",
    "danger",
    "pause",
    "wall",
    "tail",
    "end",
    "win",
    "record",
    "ready",
)

NUMBERS = tuple(map(str, (*range(10, 20), *range(20, 100, 10), *range(100, 1000, 100))))
MAX_SPOKEN_NUMBER = 999

# An NXT has no room for sentences. It says the word beside each of these.
STAND_INS = {
    "menu": "ready",
    "again": "ready",
    "begin": "ready",
    "practice": "start",
    "best": "record",
    "setup_rest": "right",
    "setup_down": "down",
    "setup_closer": "closer",
    "setup_unclear": "danger",
    "setup_still": "danger",
    "still_a": "danger",
    "still_b": "danger",
    "missing_a": "danger",
    "missing_b": "danger",
    "rezero": "right",
}
# Sentences that an NXT cannot store, and that have no stand-in. Its computer says them.
_SENTENCES = """hello rest menu_more setup_done battery time moves list_hint list_help name_go_on
name_pace name_setup pace_normal pace_slow pace_slower pause_help offer no_motors stars_1 stars_2
stars_3 name_help help_goal help_danger help_snake help_gone help_stars help_volume""".split()  # noqa: SIM905
_SENTENCES += [sentence for row in TABLE for sentence in row.sentences]
# Words that have no clip of their own. A robot whose link is lost cannot say so.
_BORROWED = {"resume": ("start",), "start_beat": ("begin",), "no_link": ()}  # type: dict[str, tuple[str, ...]]

# Every spoken clip that is not in WORDS, each with an NXT's stand-in for it, or None.
PHRASES = dict.fromkeys((*_SENTENCES, *NUMBERS))  # type: dict[str, str | None]
PHRASES.update(STAND_INS)

# Tones, as (hertz, milliseconds). A turn waits for a tick to end, so the tick is very short.
CUES = {
    "tick": ((880, 40),),
    "eat": ((660, 80), (990, 120)),
    "expire": ((660, 110), (440, 170)),
    "fanfare": ((523, 100), (659, 100), (784, 100), (1047, 220)),
    "crash": ((392, 120), (330, 120), (262, 240)),
    "volume": ((587, 160),),
    "star": ((1319, 70), (1760, 190)),
    "soon": ((330, 180),),  # the beat is a second away
}

# Sorted, since the order of a dictionary changes from run to run on the brick.
CLIPS = (*WORDS, *sorted(PHRASES), *sorted(CUES))
_SHORT_CLIPS = frozenset((*WORDS, *NUMBERS, *CUES))


def is_sentence(clip: "str | None") -> bool:
    return clip is not None and clip not in _SHORT_CLIPS


def in_full(word: str) -> "tuple[str, ...]":
    """The wording of an EV3. 127 is "100", "20", "7" in every language so far."""
    if not word.isdigit():
        return _BORROWED.get(word, (word,))
    number = int(word)
    if not 0 < number <= MAX_SPOKEN_NUMBER:
        return tuple(word)
    rest = number % 100
    parts = (
        (number - rest, rest)
        if str(rest) in NUMBERS
        else (number - rest, rest // 10 * 10, rest % 10)
    )
    return tuple([str(part) for part in parts if part])


def for_nxt(word: str) -> "tuple[str, ...]":
    """The wording of an NXT, which has no up and down buttons, and no room for numbers past 9."""
    if word in ("menu_more", "help_volume"):
        return ()
    return tuple(word) if word.isdigit() else in_full(word)
