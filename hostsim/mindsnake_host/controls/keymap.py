"""What each key means. It is the same on the page and in the terminal."""

from mindsnake.brick import END, LIST, PAUSE
from mindsnake.controller import State
from mindsnake.phases.menu import LEVEL_BUTTONS, LEVEL_KEYS
from mindsnake_host.controls.base import Game

# Each key's place, as a browser names it. A terminal knows no places, so then come the characters
# that are typed there on English, French, Czech and Russian keyboards.
_SIGNS = {
    "left": ["ArrowLeft"],
    "right": ["ArrowRight"],
    "up": ["ArrowUp"],
    "down": ["ArrowDown"],
    "farther": ["KeyW", "PageUp", *"wz\u0446"],
    "closer": ["KeyS", "PageDown", *"s\u044b"],
    "go": ["Space", "Enter", *" \r\n"],
    "1": ["Digit1", *"1&"],
    "2": ["Digit2", *"2éě"],
    "3": ["Digit3", *'3"š'],
    "food": ["KeyF", *"f\u0430"],
    "head": ["KeyH", *"h\u0440"],
    "list": ["KeyL", *"l\u0434"],
    "louder": ["Equal", *"+="],
    "quieter": ["Minus", "-"],
    "escape": ["Escape", "\x1b"],
    "end": ["Backspace", *"\b\x7f"],
    # The page and the terminal deal with these three themselves.
    "cube": ["KeyC", *"c\u0441"],
    "help": ["?"],
    "quit": [*"q\u0439\x03\x04"],
}
KEYS = {sign: key for key, signs in _SIGNS.items() for sign in signs}
# The page's Play button is "go" between games, and does nothing in one.
START = "start"

_ARROWS = {arrow: arrow for arrow in ("left", "right", "up", "down")}
_DIGITS = dict(zip(LEVEL_KEYS, LEVEL_BUTTONS, strict=True))
_IN_ANY_GAME = {"go": "centre", "escape": PAUSE, "end": END}
_IN_A_SPOKEN_GAME = {**_IN_ANY_GAME, "list": LIST, "louder": "up", "quieter": "down"}


def is_key(key: str) -> bool:
    return key == START or key in _SIGNS


def button_for(key: str, game: Game) -> str | None:
    """The robot's button that the key stands for at this moment."""
    return _buttons(game.state).get(key)


def _buttons(state: State) -> dict[str, str]:
    if state.phase == "list":
        return {**_ARROWS, "go": "centre", "escape": END, "end": END}
    if state.phase in ("halt", "setup", "rest_pose"):
        return {"go": "centre", START: "centre", "list": LIST, "end": END}
    if state.rules.is_flat:
        between_games = {**dict.fromkeys((*_ARROWS, "go", START), "centre"), "escape": PAUSE}
        return {**_IN_ANY_GAME, **_ARROWS} if state.is_in_game else between_games
    if not state.is_in_game:
        levels = {key: key for key in LEVEL_KEYS}
        return {**levels, "go": "centre", START: "centre", "list": LIST, "escape": PAUSE}
    if state.rules.control == "head":
        return {**_IN_A_SPOKEN_GAME, **_DIGITS, "food": "left", "head": "right"}
    return _IN_A_SPOKEN_GAME
