"""The jobs that concern the games on a brick."""

import binascii
import json
import os
import signal
import time
import zlib
from contextlib import suppress

from mindsnake.remote import autostart, install, running, talk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: TID251

MAX_LEAVING_S = 10
MAX_NEWS_BYTES = 600000  # more than a whole log
MAX_START_BYTES = 10000

_writers = {}  # type: dict[str, list[running.Process]]


def news(
    home: str, number: int, offset: int, contest: "int | None", unranked: "list[str]"
) -> "dict[str, Any]":
    """What the history has gained since `offset` bytes of game `number`: some of it, if that is
    much. A teacher's table asks every second, on the game's one core, so nothing is parsed here
    but the first line of each log."""
    folder = os.path.join(home, install.HISTORY)
    logs, room_bytes, start = [], MAX_NEWS_BYTES, {}  # type: list[Any], int, dict[str, Any]
    for it in (it for it in _numbers(home) if it >= number and room_bytes > 0):
        number, offset, start = it, offset if it == number else 0, {}
        with suppress(OSError, ValueError, TypeError), open(_log(folder, it), "rb") as file:
            start = dict(json.loads(file.readline(MAX_START_BYTES).decode()))
            if start.get("rules") not in unranked and contest in (None, start.get("contest")):
                file.seek(offset)
                data = file.read(MAX_NEWS_BYTES)
                offset, room_bytes = offset + len(data), room_bytes - len(data)
                logs.append([it, binascii.b2a_base64(zlib.compress(data, 1)).decode()])
    is_all = room_bytes > 0
    is_playing = is_all and start and _is_open(_log(folder, number))
    return {
        "logs": logs,
        "next": [number, offset],
        "is_all": is_all,
        "playing": start.get("rules") if is_playing else None,
        "settings": talk.settings(home),
    }


def _numbers(home: str) -> "list[int]":
    """Of the history's logs. The game's own `history` is not imported, since that takes seconds."""
    with suppress(FileNotFoundError):
        names = os.listdir(os.path.join(home, install.HISTORY))
        return sorted(int(it[:-6]) for it in names if it[-6:] == ".jsonl" and it[:-6].isdecimal())
    release = os.path.join(home, install.RELEASES, install.installed(home).get("name", ""))
    if not os.path.exists(os.path.join(release, "mindsnake", "history.py")):
        raise install.InstallError(
            "It has no version of the game that keeps results. Run mindsnake deploy."
        )
    return []


def _log(folder: str, number: int) -> str:
    return os.path.join(folder, "{}.jsonl".format(number))


def _is_open(log: str) -> bool:
    """Whether a game is still writing the log. /proc is searched only once for each log."""
    log = os.path.realpath(log)
    writers = _writers[log] if log in _writers else running.pythons()
    _writers[log] = [it for it in writers if log in it.open_files()]
    return bool(_writers[log])


def stop_idle_game(home: str) -> None:
    """A brick that starts the game by itself is never free for `mindsnake run`. So that game is
    ended as Back would end it, but only between games, when it has no log open."""
    players, history = install.players(home), os.path.join(os.path.realpath(home), install.HISTORY)
    if not (players and autostart.is_on(home)):
        return
    if not (os.access(home, os.W_OK) and os.statvfs(home).f_bavail):
        return  # the card cannot take a log, so we cannot tell whether a game is in progress
    for process, release in players:
        is_watched = os.path.basename(process.argv[-1]) != install.LAUNCHER
        if not release or is_watched or history in map(os.path.dirname, process.open_files()):
            return
    for process, _ in players:
        if os.getpgid(process.pid) == process.pid:
            os.killpg(process.pid, signal.SIGKILL)
            break
    deadline_s = time.monotonic() + MAX_LEAVING_S
    while time.monotonic() < deadline_s and not os.system("pgrep -x brickrun > /dev/null"):
        time.sleep(0.2)
