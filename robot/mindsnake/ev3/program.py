"""Puts the game together on the brick.

Brickman gives no arguments. `mindsnake run` gives one, a JSON object: `settings` that hold for
this run only, and the first `seed`.
"""

import json
import os
import sys

from mindsnake.compat import TYPE_CHECKING
from mindsnake.controller import Controller
from mindsnake.ev3.brick import Ev3
from mindsnake.ev3.last_game import LastGame
from mindsnake.loop import step
from mindsnake.store import Store

if TYPE_CHECKING:
    from collections.abc import Callable

    from mindsnake.ev3.speaker import Speaker
    from mindsnake.events import Listener  # noqa: F401

SCREEN = """MindSnake 3D

Left, centre, right:
  level 1, 2, 3
Up: practice
Down: set-up
Back: quit
"""


def play(home: str, argv: "list[str]", speaker: "Speaker", warn: "Callable[[str], None]") -> None:
    asked = json.loads(argv[0]) if argv else {}
    store = Store(home, warn)
    saved = store.load(asked.get("settings", {}))
    # The brick has no clock battery, so the date would be a poor seed.
    seed = asked.get("seed", int.from_bytes(os.urandom(3), "big"))
    listeners = [store, LastGame(os.path.join(home, "last-game.jsonl"))]  # type: list[Listener]
    try:
        if argv:
            from mindsnake.ev3.watched import WatchedEv3  # noqa: PLC0415 - seldom needed

            watched = WatchedEv3(speaker)
            listeners.insert(0, watched.send)
            brick = watched  # type: Ev3
        else:
            brick = Ev3(speaker)
            warn(SCREEN)
    except OSError as error:
        sys.exit("Cannot read the buttons ({}). Is this an EV3 with ev3dev?".format(error.strerror))
    controller = Controller(saved, seed)
    while not controller.has_quit:
        step(brick, controller, listeners)
