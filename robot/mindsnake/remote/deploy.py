"""The jobs that identify and change a brick. None ends a game, or deletes files that it needs."""

import fcntl
import marshal
import os
import py_compile
import signal
import sys
from contextlib import suppress
from importlib.util import cache_from_source

from mindsnake.remote import autostart, install, running, talk
from mindsnake.remote.install import InstallError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: TID251

PYC_HEADER_BYTES = 12 if sys.version_info < (3, 7) else 16
BOARD = "/sys/class/board-info/board0"


def serial_number(_home: str) -> str:
    """The same at each of a brick's addresses. It is empty on a machine that is no EV3."""
    lines = install.contents(BOARD, "uevent").decode("latin-1").splitlines()
    return "".join(it.partition("=")[2] for it in lines if it.startswith("BOARD_INFO_SERIAL_NUM="))


def deploy(
    home: str,
    name: "str | None",
    manifest: "list[Any]",
    settings: "dict[str, Any]",
    autostarts: "bool | None",
) -> "dict[str, Any] | None":
    """A computer that lacks the brick's voice gives no `name`, and a manifest of the code alone.
    If that code is not what is installed, nothing is changed and the answer is None."""
    _take_over()
    install.check_owner(home)
    if autostarts:
        autostart.check_image()
    talk.tell(stage="checking")
    code = [entry for entry in manifest if entry[0].endswith(".py")]
    sources = [path for path, _, _ in code]
    answer = {}
    if settings:
        _refuse_beside_another_version(home, code)

    def finish(release: str) -> None:
        if settings:  # check again, since someone may have started the game during the transfer
            _refuse_beside_another_version(home, code)
        answer.update(_change_settings(home, release, settings))

    def prepare(release: str) -> None:
        for source in sources:
            talk.tell(stage="compiling")
            _compile(release, source)
        finish(release)
        talk.tell(stage="saving")

    release = install.intact_release(home, manifest)
    if release and all(_has_sound_bytecode(release, source) for source in sources):
        finish(release)
        install.clean(home)
    elif name:
        install.put(home, name, manifest, talk.receive, prepare, os.sync)
    else:
        return None
    if autostarts or (autostarts is None and autostart.is_on(home)):
        autostart.switch_on(home)
    elif autostarts is not None:
        autostart.switch_off(home)
    os.sync()
    current = install.installed(home)["name"]
    in_use = [release for _, release in install.players(home)]
    answer.update(runs=bool(in_use), runs_old_release=any(it != current for it in in_use))
    return dict(answer, autostarts=autostart.is_on(home))


def remove(home: str, purge: bool) -> bool:
    _take_over()
    install.check_owner(home)
    autostart.switch_off(home)
    is_running = install.remove(home, purge)
    os.sync()
    return is_running


def _take_over() -> None:
    """Stop any earlier deploy on this brick, and take its lock. We do not wait for it, because a
    deploy whose connection has died looks the same as a slow one."""

    def give_way(*_: object) -> None:
        raise InstallError("Another deploy has taken over this brick. Let it finish.")

    signal.signal(signal.SIGTERM, give_way)
    place, argv = os.path.realpath(os.path.expanduser("~")), running.Process(os.getpid()).argv
    for process in running.pythons():
        if process.argv == argv and place in process.open_files():
            with suppress(ProcessLookupError):
                os.kill(process.pid, signal.SIGTERM)
    fcntl.flock(os.open(place, os.O_RDONLY), fcntl.LOCK_EX)


def _compile(release: str, source: str) -> None:
    try:
        py_compile.compile(os.path.join(release, source), doraise=True)
    except py_compile.PyCompileError as error:
        raise InstallError(install.not_python_35(source, error.exc_value)) from None


def _has_sound_bytecode(release: str, source: str) -> bool:
    """Python replaces a missing .pyc file, but a truncated one stops the game from starting."""
    bytecode = install.contents(cache_from_source(os.path.join(release, source)))
    try:
        return not bytecode or bool(marshal.loads(bytecode[PYC_HEADER_BYTES:]))
    except (EOFError, ValueError, TypeError):
        return False


def _refuse_beside_another_version(home: str, code: "list[Any]") -> None:
    """A running game reads the settings again when they change. If it has other code, it may not
    know a new value, and would then set the file aside as damaged."""
    if not all(install.has_files(home, name, code) for name in install.releases_in_use(home)):
        raise InstallError(
            "Another version of the game is running, and it could lose the new settings, so "
            "nothing was changed. Press Back on the brick, and deploy again."
        )


def _change_settings(home: str, release: str, changes: "dict[str, Any]") -> "dict[str, Any]":
    """Returns the contest and the course that are on afterwards."""
    sys.path.insert(0, release)
    from mindsnake import history  # noqa: PLC0415 - only now is the release there
    from mindsnake.entries import class_of  # noqa: PLC0415
    from mindsnake.store import Store  # noqa: PLC0415

    store = Store(home, lambda message: talk.tell(notice=message))
    changes = history.marked(home, changes)
    with store.folder_lock():
        before = dict(store.settings())
        if changes and not store.change_settings(changes):
            raise InstallError("The settings could not be saved, so nothing was changed.")
    numbers = {key: changes.get(key, before[key]) for key in ("contest", "course")}
    after_game = class_of(dict(before, **changes))[1]
    for number in {numbers[key] for key in numbers if numbers[key] not in (None, before[key])}:
        if any(it["contest"] == number and it["number"] > after_game for it in history.games(home)):
            talk.tell(
                notice="It has earlier games of contest {}, and they will count. For a new "
                "contest, choose a new number.".format(number)
            )
    return numbers
