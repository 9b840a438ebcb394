"""The jobs that change a brick. Neither ends a game, or takes anything from under one."""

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
# A running game of an older release calls the settings damaged if they name any other rules.
RULES_OF_1_0 = ("standard", "endless", "original", "practice")
RULES_OF_1_1 = (*RULES_OF_1_0, "race", "learn")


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
    sources = [path for path, _, _ in manifest if path.endswith(".py")]
    answer = {}

    def finish(release: str) -> None:
        answer.update(_change_settings(home, release, settings))
        install.part_last_game(home)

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
    """The newest deploy wins, since one whose link is dead cannot be told from a slow one."""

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
    """Python makes a missing file anew, but one that was cut short stops the game."""
    bytecode = install.contents(cache_from_source(os.path.join(release, source)))
    try:
        return not bytecode or bool(marshal.loads(bytecode[PYC_HEADER_BYTES:]))
    except (EOFError, ValueError, TypeError):
        return False


def _is_known_to_players(home: str, release: str, rules: str) -> bool:
    others = [it for _, it in install.players(home) if it != os.path.basename(release)]
    return all(rules in (RULES_OF_1_1 if it else RULES_OF_1_0) for it in others)


def _change_settings(home: str, release: str, changes: "dict[str, Any]") -> "dict[str, Any]":
    """Gives the contest and the course that are on afterwards."""
    sys.path.insert(0, release)
    from mindsnake import history  # noqa: PLC0415 - these may only just have arrived
    from mindsnake.store import NEXT_RULES, Store  # noqa: PLC0415

    store, changes = (
        Store(home, lambda message: talk.tell(notice=message)),
        history.marked(home, changes),
    )
    with store.folder_lock():
        before = dict(store.settings())
        rules = changes.get("rules", before["rules"])
        if changes and not _is_known_to_players(home, release, rules):
            changes.update({"rules": RULES_OF_1_0[0], NEXT_RULES: rules})
        if changes and not store.change_settings(changes):
            raise InstallError("The settings could not be saved, so nothing was changed.")
    numbers = {key: changes.get(key, before[key]) for key in ("contest", "course")}
    for number in {numbers[key] for key in numbers if numbers[key] not in (None, before[key])}:
        if any(it["contest"] == number for it in history.games(home)):
            talk.tell(
                notice="It has earlier games of contest {}, and they will count. For a new "
                "contest, choose a new number.".format(number)
            )
    return numbers
