"""Puts a game on an NXT."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mindsnake.events import Listener
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.menu import Menu
from mindsnake.phases.setup import Setup
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import home
from mindsnake_host.nxt.bridge import Bridge
from mindsnake_host.nxt.clock import Clock
from mindsnake_host.nxt.device import Info
from mindsnake_host.nxt.errors import NoRoomError
from mindsnake_host.nxt.hold import Hold
from mindsnake_host.nxt.pack import Pack
from mindsnake_host.nxt.routes import Route
from mindsnake_host.nxt.sounds import ComputerSounds, NxtSounds, Sounds
from mindsnake_host.nxt.upload import Progress, upload
from mindsnake_host.session import Options, Session, Tell
from mindsnake_host.voices import Voice
from mindsnake_host.voices.playback import NoSoundError, Playback


class Stop:
    """Turns Ctrl-C, a kill and a closed terminal into a request, so that no telegram is left
    half sent and the NXT's buttons are always unlocked."""

    def __init__(self) -> None:
        self.is_asked = False
        self._interrupts = False

    def __call__(self, *_: object) -> None:
        self.is_asked = True
        if self._interrupts:
            raise KeyboardInterrupt

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For a wait that does not involve the brick."""
        self._interrupts = True
        try:
            yield
        finally:
            self._interrupts = False


@contextmanager
def holding(route: Route, tell: Tell) -> Iterator[tuple[Hold, Stop]]:
    hold, stop = Hold(route, Clock(), tell), Stop()
    with ExitStack() as stack:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if number := getattr(signal, name, None):
                stack.callback(signal.signal, number, signal.signal(number, stop))
        yield stack.enter_context(hold), stop


def nxt_sounds(
    hold: Hold, pack: Pack, stop: Stop, progress: Progress, may_do_without: Callable[[str], bool]
) -> Sounds | None:
    """Uploads the voice. None if there is no room, and the user would have the computer speak."""

    def report(sent_bytes: int, total_bytes: int) -> None:
        if stop.is_asked:
            raise MindSnakeError("The upload was stopped. The next run goes on with it.")
        progress(sent_bytes, total_bytes)

    try:
        upload(hold, pack, report)
    except NoRoomError as error:
        with stop.at_once():
            if may_do_without(error.cause):
                return None
        raise
    return NxtSounds(hold, pack)


@contextmanager
def computer_sounds(voice: Voice, clock: Clock) -> Iterator[Sounds]:
    try:
        playback = Playback(voice)
    except NoSoundError as error:
        raise MindSnakeError(f"{error} Connect one, or make room for the NXT to speak.") from error
    with playback:
        yield ComputerSounds(playback, voice, clock)


def folder_of(info: Info) -> Path:
    """By address, since every new brick is named NXT."""
    return home() / "nxt" / info.address.replace(":", "")


class NxtMenu(Menu):
    choices = ("menu",)  # the NXT has no up and down


class NxtGame:
    def __init__(  # noqa: PLR0913
        self,
        hold: Hold,
        sounds: Sounds,
        stop: Stop,
        *,
        options: Options,
        listeners: Sequence[Listener],
        folder: Path | None,
        with_setup: bool,
    ) -> None:
        def menu(context: Context, after: Phase | None) -> Phase:
            return Setup(context) if with_setup and after is None else NxtMenu(context, after)

        self.session = Session(options, listeners, folder, warn=hold.tell, menu=menu)
        self._bridge = Bridge(hold, sounds)
        self._stop = stop

    def step(self) -> None:
        self._bridge.told_to_quit = self._stop.is_asked
        self.session.step(self._bridge)

    def run(self) -> None:
        while self.session.is_running:
            self.step()
