"""The game in a terminal: single keys in, whole lines out, and nothing redrawn."""

import os
import re
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from mindsnake.cube import CUBE, DIRECTIONS, address, cells
from mindsnake.events import Event, Listener
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import home
from mindsnake_host.flat.rules import FLAT_RULES
from mindsnake_host.logs.transcript import spoken
from mindsnake_host.session import Options
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.sim.players.hands import Hands
from mindsnake_host.sim.robot import Robot
from mindsnake_host.voices.playback import NoSoundError, Playback

HELP = """\
The cube has layers 1 to 3 from the top. Each is a telephone keypad, with 1 2 3 the far row.
Point the head with the arrow keys for left, right, up and down, W for farther and S for closer.
The robot's buttons are 1 for left, 2 or space for centre, 3 for right, plus for up, minus for down.
In a game, F says the food, H says where the head is, and space pauses. ? is help, and Q quits."""
POINTS = {
    **{
        f"\x1b{it}{code}": way for it in "[O" for code, way in zip("CDAB", DIRECTIONS, strict=False)
    },
    "w": "farther",
    "s": "closer",
}
PRESSES = {
    **dict.fromkeys("2 \r\n", "centre"),
    **dict.fromkeys("+=", "up"),
    "1": "left",
    "3": "right",
    "-": "down",
}
QUITS = ("q", "\x03", "\x04")
QUESTIONS = {"f": "left", "h": "right"}
RUSSIAN_LAYOUT = str.maketrans("\u0446\u044b\u0439\u0440\u0430", "wsqhf")
WINDOWS_ARROWS = {"M": "\x1b[C", "K": "\x1b[D", "H": "\x1b[A", "P": "\x1b[B"}
KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
# After a longer gap, such as Ctrl-Z, the game goes on from where it was.
CATCH_UP_S = 0.25

Keys = Callable[[], list[str]]

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _keyboard() -> Iterator[Keys]:
        def keys() -> list[str]:
            typed = []
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                typed.append(WINDOWS_ARROWS.get(msvcrt.getwch(), "") if key in "\0\xe0" else key)
            return typed

        yield keys

else:
    import termios
    import tty

    @contextmanager
    def _keyboard() -> Iterator[Keys]:
        def keys() -> list[str]:
            if not select.select([0], [], [], 0)[0]:
                return []
            return KEY.findall(os.read(0, 1024).decode(errors="ignore")) or ["q"]

        with ExitStack() as stack:
            stack.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
            for number, handler in (
                (signal.SIGTERM, signal.default_int_handler),
                (signal.SIGQUIT, signal.default_int_handler),
                (signal.SIGHUP, signal.SIG_DFL),  # there is no terminal left to restore
                (signal.SIGCONT, lambda *_: tty.setcbreak(0)),  # the shell reset it at Ctrl-Z
            ):
                stack.callback(signal.signal, number, signal.signal(number, handler))
            tty.setcbreak(0)
            yield keys


def layers(body: list[tuple[int, ...]], food: list[tuple[int, ...]]) -> list[str]:
    """A line for each layer, far row first: H is the head, o the body and F the food."""
    marks = dict.fromkeys(food, "F") | dict.fromkeys(body, "o") | {body[0]: "H"}
    keys = [marks.get(cell, str(address(cell)[1])) for cell in sorted(cells(CUBE), key=address)]
    rows = [" ".join(keys[at : at + 3]) for at in range(0, len(keys), 3)]
    return [f"Layer {it + 1}:  " + " | ".join(rows[3 * it : 3 * it + 3]) for it in range(3)]


class _Screen:
    """A listener that prints and plays what the robot says, and no more unless asked."""

    def __init__(self, voice: voices.Voice, playback: Playback | None, shows_cube: bool) -> None:
        self._voice = voice
        self._playback = playback
        self._shows_cube = shows_cube
        self._body: list[tuple[int, ...]] = []
        self._food: list[tuple[int, ...]] = []
        self._has_changed = False

    def __call__(self, event: Event) -> None:
        match event["event"]:
            case "say":
                if self._playback:
                    self._playback.play(event["clip"])
                if event["line"]:
                    click.echo(spoken(self._voice, event["line"]))
            case "cut" if self._playback:
                self._playback.stop()
            case "volume" if self._playback:
                self._playback.volume_percent = event["percent"]
            case "start":
                self._body, self._food, self._has_changed = list(event["body"]), [], True
            case "move":
                self._body, self._has_changed = event["body"], True
            case "food":
                self._food, self._has_changed = event["cells"], True

    def end_step(self) -> None:
        if self._shows_cube and self._has_changed:
            click.echo("\n".join(layers(self._body, self._food)))
        self._has_changed = False


def play(options: Options, listener: Listener, *, show: bool, demo: bool, level: int) -> None:
    if options.rules in FLAT_RULES:
        raise MindSnakeError(f"The flat game {options.rules} needs the page. Leave out --terminal.")
    voice = voices.load(options.voice)
    if not sys.stdin.isatty():
        raise MindSnakeError("--terminal needs a keyboard. For a script, use mindsnake simulate.")
    folder = None if demo else home() / "play"
    with ExitStack() as stack:
        try:
            playback = stack.enter_context(Playback(voice))
        except NoSoundError:
            playback = None
            click.echo("There is no sound device, so the robot's words are only printed.")
        screen, robot = _Screen(voice, playback, show), Robot(voice, options.seed)
        hands = Hands(robot)
        rig = DirectRig(robot, options, [listener, hands, screen], folder, zero=robot.counts)
        if playback:
            playback.volume_percent = rig.session.saved.settings["volume"]
        keys = stack.enter_context(_keyboard())
        click.echo("The bot plays. Q quits." if demo else HELP)
        try:
            _run(rig, keys, screen, Bot(robot, sys.maxsize, level) if demo else hands)
        except KeyboardInterrupt:
            rig.quit()
            rig.step()


def _obey(key: str, hands: Hands) -> None:
    try:
        if key in PRESSES:
            hands.press(PRESSES[key])
        elif key in POINTS:
            hands.point(POINTS[key])
        elif key in QUESTIONS and hands.is_playing:
            hands.press(QUESTIONS[key])
        elif key == "?":
            click.echo(HELP)
    except MindSnakeError as refusal:
        click.echo(refusal)


def _run(rig: DirectRig, keys: Keys, screen: _Screen, player: Bot | Hands) -> None:
    robot, began_s = rig.robot, time.monotonic()
    while rig.is_running:
        for typed in keys():
            key = typed.lower().translate(RUSSIAN_LAYOUT) if len(typed) == 1 else typed
            if key in QUITS:
                rig.quit()
            elif isinstance(player, Hands):
                _obey(key, player)
        player.act()
        rig.step()
        screen.end_step()
        ahead_s = began_s + robot.now_ms / 1000 - time.monotonic()
        if ahead_s < -CATCH_UP_S:
            began_s -= ahead_s
        time.sleep(max(ahead_s, 0))
