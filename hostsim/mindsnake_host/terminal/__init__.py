"""The game in a terminal: single keys in, whole lines out, and nothing redrawn.

keys      reads them, on Unix and on Windows
screen    prints and plays
"""

import sys
import time
from contextlib import ExitStack, suppress

from mindsnake.events import Listener
from mindsnake.store import Store
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.keyboard import FrontOptions, Keyboard
from mindsnake_host.session import Options, require_cube
from mindsnake_host.sim.players.bot import MakeBot, Player
from mindsnake_host.terminal.keys import Keys, reading
from mindsnake_host.terminal.screen import Screen
from mindsnake_host.voices.playback import NoSoundError, Playback

# After a longer gap, such as Ctrl-Z, the game goes on from where it was.
CATCH_UP_S = 0.25


def play(
    options: Options,
    listeners: list[Listener],
    store: Store | None,
    asked: FrontOptions,
    make_bot: MakeBot | None,
) -> None:
    require_cube(options.rules, "The terminal")
    if not sys.stdin.isatty():
        raise MindSnakeError("--terminal needs a keyboard. For a script, use mindsnake simulate.")
    # The screen needs the voice, which the keyboard remembers.
    keyboard = Keyboard(options, [*listeners, lambda event: screen(event)], store, asked)  # noqa: PLW0108
    voice, sound = keyboard.robot.voice, asked.sound or "voice"
    with ExitStack() as stack:
        playback = None
        if sound != "silent":
            with suppress(NoSoundError):
                playback = stack.enter_context(Playback(voice))
                playback.volume_percent = keyboard.session.saved.settings["volume"]
        screen: Screen = Screen(voice, playback, sound, asked.shows_cube)
        keys = stack.enter_context(reading())
        if sound == "voice":
            screen.print("terminal.only_speaks" if playback else "terminal.no_device")
        screen.print("terminal.bot" if make_bot else "terminal.welcome")
        bot = make_bot(keyboard.robot, sys.maxsize, keyboard.level) if make_bot else None
        with suppress(KeyboardInterrupt):
            _run(keyboard, keys, screen, bot)
        keyboard.end_game()


def _run(keyboard: Keyboard, keys: Keys, screen: Screen, bot: Player | None) -> None:
    began_s = time.time()  # the monotonic clock stands still while a laptop sleeps
    while True:
        for key in keys():
            if key == "quit":
                return
            if key == "cube":
                screen.toggle_cube()
            elif key == "help" and not bot:
                keyboard.type("pause")
                screen.print_help(keyboard.session.rules)
            elif not bot:
                keyboard.type(key)
        if bot:
            bot.act()
        keyboard.step()
        keyboard.was_shown |= screen.end_step()
        ahead_s = began_s + keyboard.robot.now_ms / 1000 - time.time()
        if abs(ahead_s) > CATCH_UP_S:
            if ahead_s < 0 and not bot:
                keyboard.skip(round(-ahead_s * 1000))
            began_s, ahead_s = time.time() - keyboard.robot.now_ms / 1000, 0
        time.sleep(max(ahead_s, 0))
