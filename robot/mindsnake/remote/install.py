"""Puts a release in the game's folder, or takes the game away.

    play               the launcher, which names one release
    .mindsnake/NAME/   a release: the code and one voice
    settings.json, records.json, last-game.jsonl

A release is never changed once the launcher names it, so one rename swaps the whole game, and a
cut at any point leaves either the old game or the new.
"""

import hashlib
import json
import os
import py_compile
import re
import shutil
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any  # noqa: TID251

FOLDER = "MindSnake"
LAUNCHER = "play"
RELEASES = ".mindsnake"
ABOUT = "release.json"
SAVED = re.compile(r"(settings\.json|records\.json|last-game\.jsonl|play\.err\.log)(\..*)?$")
DESKTOP_LITTER = (".ds_store", "desktop.ini", "thumbs.db")
# A pulled cable closes nothing, and this program must not hold its lock for ever.
SILENCE_S = 180
PIECE_BYTES = 32768

# Python compiles a launched script every time, so this one is tiny.
LAUNCHER_TEXT = """\
#!/usr/bin/env python3
import os, sys
home = os.path.dirname(os.path.abspath(__file__))
sys.path[0] = release = os.path.join(home, ".mindsnake", "{}")
from mindsnake.ev3.main import main
main(home, release)
"""


class InstallError(Exception):
    """The message gives the cause and the next step."""


def check_owner(home: str) -> None:
    if not os.path.lexists(home) or os.path.isdir(os.path.join(home, RELEASES)):
        return
    if not os.path.isdir(home) or not all(
        SAVED.match(name) or name.lower() in DESKTOP_LITTER for name in os.listdir(home)
    ):
        raise InstallError(
            "{} exists and is not the game's folder, so it is left alone. Move or rename it, "
            "and try again.".format(home)
        )


def installed(home: str) -> "dict[str, Any]":
    """The `name`, `version`, `voice` and `language` of the release that the launcher names, as
    far as they can be read."""
    about = {}  # type: dict[str, Any]
    try:
        with open(os.path.join(home, LAUNCHER), "rb") as file:
            about["name"] = re.findall(r'"\.mindsnake", "([\w.-]+)"', file.read().decode())[0]
        with open(os.path.join(home, RELEASES, about["name"], ABOUT), "rb") as file:
            about.update(json.loads(file.read().decode()))
    except (OSError, ValueError, IndexError):
        pass
    return about


def clean(home: str) -> None:
    """Delete every release that the launcher does not name."""
    releases, current = os.path.join(home, RELEASES), installed(home).get("name")
    for name in os.listdir(releases):
        if name != current and os.path.isdir(os.path.join(releases, name)):
            shutil.rmtree(os.path.join(releases, name))


def unpack(release: str, manifest: "list[Any]", read: "Callable[[int], bytes]") -> None:
    """`manifest` has each file's name, size and SHA-256, in the order that `read` gives them."""
    for name, size, digest in manifest:
        path = os.path.join(release, *name.split("/"))
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(read(size))
        with open(path, "rb") as written:
            if hashlib.sha256(written.read()).hexdigest() != digest:
                raise InstallError("{} arrived damaged. Deploy again.".format(name))


def swap(home: str, name: str, sync: "Callable[[], None]") -> None:
    launcher = os.path.join(home, RELEASES, name, LAUNCHER)
    with open(launcher, "wb") as file:
        file.write(LAUNCHER_TEXT.format(name).encode())
    os.chmod(launcher, 0o755)
    sync()
    os.replace(launcher, os.path.join(home, LAUNCHER))
    sync()


def remove(home: str, purge: bool) -> None:
    """The launcher goes first, so that a cut leaves no game that starts and fails."""
    if not os.path.isdir(home):
        return
    for name in sorted(os.listdir(home)):
        if name == LAUNCHER or (purge and SAVED.match(name)):
            os.remove(os.path.join(home, name))
    if os.path.isdir(os.path.join(home, RELEASES)):
        clean(home)
        if all(name == RELEASES or SAVED.match(name) for name in os.listdir(home)):
            shutil.rmtree(os.path.join(home, RELEASES))
    if not os.listdir(home):
        os.rmdir(home)


def _tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _read(size: int) -> bytes:
    """Asks piece by piece, so that on a slow link ssh's keep-alives never wait in a long queue."""
    data = b""
    for done in range(0, size, PIECE_BYTES):
        wanted = min(size - done, PIECE_BYTES)
        signal.alarm(SILENCE_S)
        _tell(send=wanted)
        data += sys.stdin.buffer.read(wanted)
    return data


def _install(home: str, request: "dict[str, Any]") -> None:
    import fcntl  # noqa: PLC0415 - the computer imports this module too, and may be Windows

    os.makedirs(os.path.join(home, RELEASES), exist_ok=True)
    try:
        lock = os.open(os.path.join(home, RELEASES), os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InstallError("Another deploy is at work. Try again in three minutes.") from None
    if request["name"] == installed(home).get("name"):
        raise InstallError("Another deploy has just finished. Try again.")
    release = os.path.join(home, RELEASES, request["name"])
    clean(home)
    try:
        unpack(release, request["manifest"], _read)
        _tell(stage="compiling")
        for name, _, _ in request["manifest"]:
            if name.endswith(".py"):
                py_compile.compile(os.path.join(release, name), doraise=True)
        _change_settings(home, release, request["settings"])
        swap(home, request["name"], os.sync)
    finally:
        clean(home)


def _change_settings(home: str, release: str, changes: "dict[str, Any]") -> None:
    sys.path.insert(0, release)
    from mindsnake.store import Store  # noqa: PLC0415 - it has only just arrived

    store = Store(home, lambda message: _tell(notice=message))
    if changes and not store.change_settings(changes):
        raise InstallError("The settings could not be saved, so the old game is kept.")


def main() -> None:
    """Tells what is installed, then carries out one request from standard input."""
    home = os.path.join(os.path.expanduser("~"), FOLDER)
    signal.alarm(SILENCE_S)
    try:
        check_owner(home)
        _tell(installed=installed(home))
        request = json.loads(sys.stdin.buffer.readline().decode() or "null")
        if request and "purge" in request:
            remove(home, request["purge"])
            os.sync()
        elif request:
            _install(home, request)
        _tell(stage="done")
    except InstallError as error:
        _tell(error=str(error))
    except OSError as error:
        _tell(error=error.strerror, errno=error.errno)


if __name__ == "__main__":
    main()
