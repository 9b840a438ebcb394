"""The players in the files that pupils hand in."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from operator import attrgetter
from pathlib import Path, PurePath

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.logs import read
from mindsnake_host.results.checks import Note
from mindsnake_host.results.computer import Changing
from mindsnake_host.results.players import Played, Player, in_file
from mindsnake_host.results.saving import EARLIER, NO_PLACE, SAVED_NAME

MAX_FILES = 1000
MAX_FILE_MB = 8  # a browser reads it in one go, and cannot be stopped
LOG_ENDINGS = (".jsonl", ".json", ".txt", "")  # a phone or a pupil may have changed the ending
# The page gives such a name to the file that it saves.
PAGES_NAME = re.compile(r"mindsnake\b", re.IGNORECASE)
PUT_ASIDE = re.compile(r"(.+)\.([0-9]{1,3})")
SAVED_PLACE = re.compile(rf"^(\d{{1,3}}|{NO_PLACE})-")


@dataclass(frozen=True)
class HandIn:
    path: PurePath
    depth: int = 0  # 0 if the teacher chose the file itself, 1 if its folder, and so on
    games: list[Played] = field(default_factory=list)
    trouble: Note | None = None  # for its row
    note: Note | None = None  # for under the table
    has_row: bool = True

    @property
    def group(self) -> str:
        return next((it.start["group"] for it in self.games if "group" in it.start), "")


def unread(path: PurePath, size_bytes: int) -> HandIn | None:
    """The file as it is left out, if it is not worth reading."""
    fields: dict[str, object] = {"file": _short(path), "size": MAX_FILE_MB}
    if path.suffix.lower() not in LOG_ENDINGS:
        entry = "table.zip" if path.suffix.lower() == ".zip" else "table.wrong_ending"
        return HandIn(path, note=Note(entry, fields), has_row=False)
    if size_bytes > MAX_FILE_MB * 1_000_000:
        return HandIn(path, note=Note("table.large_file", fields), has_row=False)
    return None


def opened(path: PurePath, data: bytes, depth: int) -> HandIn:
    try:
        games, log = in_file(data, path.name)
    except read.NewerLogError:
        return HandIn(path, depth, trouble=Note("table.newer_log"))
    except MindSnakeError:
        return HandIn(path, depth, trouble=Note("table.no_log"))
    damage = Note("table.damaged", {"file": _short(path), "lines": ", ".join(log.gaps.values())})
    return HandIn(path, depth, games, note=damage if log.gaps else None)


class Place:
    """A file or a folder on this computer. Subfolders are searched too, since a school's hand-in
    page may give each pupil a folder."""

    def __init__(self, place: Path) -> None:
        self._place = place.resolve()
        self._read = Changing(partial(_from_disk, self._place))

    def hand_ins(self) -> Iterator[HandIn]:
        return self._read(self.paths())

    def paths(self) -> list[Path]:
        place = self._place
        if not place.is_dir():
            return [place]
        shown = (it for it in place.rglob("*") if not is_hidden(it.relative_to(place)))
        inside = list(islice(shown, 2 * MAX_FILES + 1))  # each file may have a folder of its own
        paths = sorted(filter(Path.is_file, inside))
        if len(paths) > MAX_FILES or len(inside) > 2 * MAX_FILES:
            raise MindSnakeError(
                f"{place} has over {MAX_FILES} files. Put the logs in a new folder."
            )
        return paths


def _from_disk(place: Path, path: Path) -> HandIn:
    if path != place and (left_out := unread(path, path.stat().st_size)):
        return left_out
    try:
        data = files.read(path, read.MAX_LOG_BYTES, "is too large for a log.")
    except MindSnakeError as error:
        return HandIn(path, trouble=Note("table.failed", {"why": str(error)}))
    return opened(path, data, len(path.relative_to(place).parts))


def players(hand_ins: Collection[HandIn]) -> tuple[list[Player], list[Note]]:
    """The players, and what there is to say about the files."""
    with_rows = _joined(sorted((it for it in hand_ins if it.has_row), key=lambda it: it.path))
    in_folder = Counter(it.path.parent for it in with_rows)
    named = {it.path: _player(it, is_alone=in_folder[it.path.parent] == 1) for it in with_rows}
    notes = [it.note for it in hand_ins if it.note]
    for file, later in _replaced(with_rows):
        if (label := named.pop(file.path).label) != named[later.path].label:
            notes.append(Note("table.replaced", {"name": label, "by": named[later.path].label}))
    labels = Counter(it.label for it in named.values())
    found = [
        replace(it, source=_short(path)) if labels[it.label] > 1 else it
        for path, it in named.items()
    ]
    return found, notes


def _joined(hand_ins: list[HandIn]) -> list[HandIn]:
    """Each time that `--record Red.jsonl` is run again, it moves the games so far to Red.1.jsonl,
    Red.2.jsonl and so on. All of those are one group's."""
    by_path = {it.path: it for it in hand_ins}
    numbered = [
        (int(found[2]), it.path, it.path.with_stem(found[1]))
        for it in hand_ins
        if it.games and not it.group and (found := PUT_ASIDE.fullmatch(it.path.stem))
    ]
    for _, path, newest in sorted(numbered, reverse=True):
        if newest in by_path and not by_path[newest].group:
            games = by_path.pop(path).games + by_path[newest].games
            by_path[newest] = replace(by_path[newest], games=games)
    return list(by_path.values())


def _short(path: PurePath) -> str:
    return "/".join(path.parts[-2:])


def _replaced(hand_ins: list[HandIn]) -> Iterator[tuple[HandIn, HandIn]]:
    """A group may hand in twice, even under a new name, or each of its pupils may. Its files begin
    with the same race, unlike those of another group that has chosen the same name. Two files that
    differ only in their name both stay, since either may be a copy."""
    from_one_browser: dict[str, list[HandIn]] = {}
    for file in filter(attrgetter("group"), hand_ins):
        from_one_browser.setdefault(str(file.games[0].start | {"group": ""}), []).append(file)
    for files_of_one in from_one_browser.values():
        latest = max(files_of_one, key=lambda it: _progress(it.games))
        for file in files_of_one:
            is_earlier = _progress(file.games) < _progress(latest.games)
            if file is not latest and (is_earlier or file.group == latest.group):
                yield file, latest


def _progress(games: list[Played]) -> tuple[int, int]:
    return (games[-1].result["attempt"], len(games[-1].moves)) if games else (0, 0)


def _player(file: HandIn, is_alone: bool) -> Player:
    """The name that the group gave comes first. Then comes whichever a person has chosen, of the
    names of the file and its folder."""
    given = SAVED_PLACE.sub("", file.path.stem) or file.path.stem
    is_pages = bool(PAGES_NAME.match(given))
    is_pupils_folder = file.depth == 1 and is_pages and is_alone and not file.group
    if is_pupils_folder or (file.depth > 1 and (is_pages or is_alone)):
        given = file.path.parent.name
    elif is_pages and file.group:
        given = ""
    name, source = (file.group, given) if file.group else (given, "")
    return Player(name, "" if source == name else source, file.games, file.trouble, is_file=True)


def is_hidden(path: PurePath) -> bool:
    """The logs that `--save` has put aside are an earlier class's."""
    is_put_aside = path.parent.name == EARLIER and SAVED_NAME.fullmatch(path.name)
    return bool(is_put_aside) or any(part.startswith(".") for part in path.parts)
