"""The players on this computer: its page and terminal, and each NXT that it has run."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from mindsnake import history
from mindsnake_host import files
from mindsnake_host.results.players import Played, Player, in_history

Contents = TypeVar("Contents")


class Changing(Generic[Contents]):
    """Reads a file again only when it has changed, so that looking often costs little."""

    def __init__(self, read: Callable[[Path], Contents]) -> None:
        self._read = read
        self._known: dict[Path, tuple[object, Contents]] = {}

    def __call__(self, paths: Iterable[Path]) -> Iterator[Contents]:
        for path in paths:
            with suppress(FileNotFoundError):  # it has just been thinned out or moved
                status = path.stat()
                stamp = status.st_size, status.st_mtime_ns
                if path not in self._known or self._known[path][0] != stamp:
                    self._known[path] = stamp, self._read(path)
                yield self._known[path][1]


class Computer:
    def __init__(self) -> None:
        self._games = Changing(_read)

    def players(self) -> Iterator[Player]:
        folders = {
            "NXT " + ":".join(re.findall("..", it.name)): it
            for it in sorted(files.home().glob("nxt/*"))
        }
        for name, folder in (folders | {"this computer": files.home() / "play"}).items():
            paths = (Path(history.log_path(str(folder), it)) for it in history.numbers(str(folder)))
            games = [it for of_log in self._games(paths) for it in of_log]
            # A laptop keeps a folder for every NXT that it was ever connected to.
            yield Player(name, games=games, is_expected=False)


def _read(path: Path) -> list[Played]:
    controls = "keys" if path.parents[1].name == "play" else "robot"  # for a log of release 1.2.0
    return in_history(path.read_bytes(), controls=controls, began_s=path.stat().st_mtime)
