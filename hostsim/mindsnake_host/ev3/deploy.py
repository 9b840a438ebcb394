"""The computer's side of installing and removing the game."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mindsnake import __version__
from mindsnake.remote import install
from mindsnake.store import Store
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.release import build
from mindsnake_host.ev3.remote import Remote
from mindsnake_host.ev3.ssh import Connection
from mindsnake_host.session import Tell

PROGRESS_STEPS = 4


@dataclass(frozen=True)
class Order:
    """What is not given stays as it is on each brick."""

    voice: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    removes: bool = False
    purges: bool = False

    def voice_for(self, installed: dict[str, Any]) -> voices.Voice:
        name = self.voice or installed.get("voice", "en")
        if not self.voice and name not in voices.names():
            raise MindSnakeError(
                f"It has the voice {name!r}, which this computer does not. Import that voice "
                "here, or choose another with --voice."
            )
        return voices.load(name)

    def removed(self) -> str:
        return "removed" + (", with" if self.purges else ", but for") + " its settings and records"


def _ready(voice: voices.Voice) -> str:
    return f"ready: MindSnake {__version__}, voice {voice.name}"


async def on_brick(order: Order, connection: Connection, tell: Tell) -> str:
    tell("connected")
    remote = await Remote.start(connection, "install")
    installed = await remote.hear("installed")
    if order.removes:
        await remote.ask({"purge": order.purges})
        await remote.hear("stage")
        return order.removed()
    voice = order.voice_for(installed)
    release = build(voice, installed.get("name"))
    await remote.ask(
        {"name": release.name, "manifest": release.manifest, "settings": order.settings}
    )
    told, sent, size = None, 0, len(release.data)
    while sent < size:
        wanted = await remote.hear("send")
        if told != (step := sent * PROGRESS_STEPS // size):
            tell(f"sending {size / 1e6:.1f} MB: {step * 100 // PROGRESS_STEPS}%")
            told = step
        await remote.write(release.data[sent : sent + wanted])
        sent += wanted
    try:
        tell(await remote.hear("stage"))
        await remote.hear("stage")
    finally:
        for notice in remote.notices:
            tell(notice)
    return _ready(voice)


def in_folder(order: Order, folder: Path, tell: Tell) -> str:
    try:
        install.check_owner(str(folder))
        if order.removes:
            install.remove(str(folder), order.purges)
            return order.removed()
        installed = install.installed(str(folder))
        voice = order.voice_for(installed)
        build(voice, installed.get("name")).write(folder)
    except install.InstallError as error:
        raise MindSnakeError(str(error)) from error
    except OSError as error:
        raise MindSnakeError(f"Cannot write {folder}: {error.strerror}. Choose another.") from error
    if order.settings and not Store(str(folder), tell).change_settings(order.settings):
        raise MindSnakeError(f"The game is in {folder}, but its settings could not be saved.")
    return _ready(voice)
