"""The computer's side of installing and removing the game."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mindsnake import __version__, history
from mindsnake.entries import class_of
from mindsnake.remote import install
from mindsnake.store import Store
from mindsnake_host import class_start, voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.release import Release, build, code
from mindsnake_host.ev3.remote import Message, Remote, printable
from mindsnake_host.ev3.ssh import Connection
from mindsnake_host.session import Tell

OLD_GAME_RUNS = (
    "The game that is running is still the old one. To change that, press Back and start it again."
)
OTHER_NAME = (
    "If addresses have changed, give your list to mindsnake find. To give it the list's name, "
    "deploy with --rename."
)
JOINS_CLASS = (
    "It missed today's --new-class and that command's other options. Its games count for this "
    "class from now on."
)
BRICKS_MENU = "choose File Browser, MindSnake, play on the brick"
STILL_RUNS = "A game is still running. To free its files too, press Back and do this again."


@dataclass(frozen=True)
class DeployRequest:
    """An option that is not given keeps its present value on each brick."""

    voice: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    autostarts: bool | None = None
    removes: bool = False
    purges: bool = False
    renames: bool = False
    _releases: dict[str, Release] = field(default_factory=dict)  # built once for all bricks

    def voice_for(self, installed: Message) -> str:
        return self.voice or str(installed.get("voice", "en"))

    def release(self, voice: str) -> Release | None:
        """None if this computer lacks the voice."""
        if voice in voices.names() and voice not in self._releases:
            self._releases[voice] = build(voices.load(voice))
        return self._releases.get(voice)

    def removed(self, is_running: bool) -> str:
        done = f"removed, {'with' if self.purges else 'but for'} its settings and records"
        return f"{done}. {STILL_RUNS}" if is_running else done


@dataclass(frozen=True)
class Outcome:
    group: str
    report: str
    way_to_play: str | None = None  # None if the game was removed, or is already running


def _lacks(voice: str) -> MindSnakeError:
    return MindSnakeError(
        f"Its game must be installed anew, but this computer lacks its voice, {voice!r}. Import "
        "that voice here, or choose another with --voice."
    )


def _ready(voice: str, state: Mapping[str, Any]) -> str:
    parts = [f"ready: MindSnake {__version__}", f"voice {printable(voice)}"]
    parts += ["starts at power-on"] if state.get("autostarts") else []
    parts += [f"{it} {state[it]} is on" for it in ("contest", "course") if state[it] is not None]
    return ", ".join(parts)


async def on_brick(
    request: DeployRequest, host: Host, connection: Connection, show_stage: Tell, tell: Tell
) -> Outcome:
    """The list's group names only a brick that has no name, unless the request renames it, because
    an address may have passed to another brick. A brick that was off when today's class began
    joins that class now."""
    group, address = host.group, str(host)
    show_stage("connected")
    remote = await Remote.start(connection, "deploy")
    if request.removes:
        return Outcome(
            remote.group, request.removed(await remote.do("remove", purge=request.purges))
        )
    name = (group or remote.group) if request.renames else (remote.group or group)
    voice = request.voice_for(remote.installed)
    release = request.release(voice)
    settings = request.settings | ({"group": name} if name != remote.group else {})
    missed_s = class_start.missed_s({name, group, address}, class_of(remote.settings)[0])
    if joins_class := missed_s and "class" not in settings:
        settings["class"] = {"began_s": missed_s}
    size, data = (len(release.data), io.BytesIO(release.data)) if release else (0, io.BytesIO())

    def follow(message: Message) -> None:
        if "send" in message:
            show_stage(f"sending {size / 1e6:.1f} MB: {data.tell() * 100 // size}%")
            remote.write(data.read(message["send"]))
        elif "stage" in message:
            show_stage(message["stage"])
        elif "notice" in message:
            tell(printable(message["notice"]))

    state = await remote.do(
        "deploy",
        follow,
        name=release and release.name,
        manifest=(release or Release(code())).manifest,
        settings=settings,
        autostarts=request.autostarts,
    )
    if state is None:
        raise _lacks(voice)
    if joins_class:
        tell(JOINS_CLASS)
    if group not in ("", name):
        tell(f"This brick is named {name}, and keeps that name. {OTHER_NAME}")
    elif remote.group not in ("", name):
        tell(f"It was named {remote.group} until now.")
    ready = _ready(voice, state) + (f". {OLD_GAME_RUNS}" if state["runs_old_release"] else "")
    way = "switch the brick off and on" if state["autostarts"] else BRICKS_MENU
    return Outcome(name, ready, None if state["runs"] else way)


def in_folder(request: DeployRequest, folder: Path, tell: Tell) -> str:
    home, store = str(folder), Store(str(folder), tell)

    def change_settings(_release: str) -> None:
        if request.settings and not store.change_settings(history.marked(home, request.settings)):
            raise MindSnakeError("The settings could not be saved, so nothing was changed.")

    try:
        install.check_owner(home)
        if request.removes:
            return request.removed(install.remove(home, request.purges))
        voice = request.voice_for(install.installed(home))
        release = request.release(voice)
        if intact := install.intact_release(home, (release or Release(code())).manifest):
            change_settings(intact)
            install.clean(home)
        elif release:
            release.write(folder, change_settings)
        else:
            raise _lacks(voice)
    except install.InstallError as error:
        raise MindSnakeError(str(error)) from error
    except OSError as error:
        raise MindSnakeError(f"Cannot write {folder}: {error.strerror}. Choose another.") from error
    return _ready(voice, store.settings())
