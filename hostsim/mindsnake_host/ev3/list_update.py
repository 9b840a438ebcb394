"""Brings the teacher's list up to date with the bricks that were found.

A brick is known by the name that it keeps, so a line's address follows its name. No line is
deleted, and no name is changed.
"""

import stat
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mindsnake_host import files
from mindsnake_host.ev3 import cells, class_list
from mindsnake_host.ev3.class_list import NO_ADDRESS, ClassList, Entry
from mindsnake_host.ev3.hosts import DEFAULT_USER, Host

Line = tuple[str, str]  # an address and a name; a line that is there twice counts once
Brick = list[Host]  # one brick's addresses, each with the name that the brick keeps


def load(path: Path) -> tuple[ClassList, str]:
    """A list that does not exist yet is an empty one."""
    return class_list.load(path) if path.exists() else (class_list.parse("", path), "utf-8")


def update(path: Path, bricks: list[Brick]) -> list[str]:
    """Returns a line about each brick and each entry, for the teacher."""
    listed, encoding = load(path)
    text, report = updated(listed, bricks)
    if text != listed.text:
        class_list.parse(text, path)  # a list that could not be read again is never written
        target = path.resolve()
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        files.write(target, text.encode(encoding, "surrogateescape"))
        if mode is not None:
            with suppress(OSError):  # a memory stick has no modes
                target.chmod(mode)
    return report


def updated(listed: ClassList, bricks: list[Brick]) -> tuple[str, list[str]]:
    places, new = _match(listed.entries, bricks)
    taken = {str(host) for brick in places.values() for host in brick}
    text, report = listed.text, list[str]()
    for entry in reversed(listed.entries):  # from the end, so that the cells above stay in place
        address, group, news = _news(entry, places.get(_line(entry)), taken)
        text = cells.changed(text, listed.separator, entry.row, _columns(listed, address, group))
        report[:0] = [news] if news else []
    line_end = next(iter(cells.LINE_END.findall(text)), "\n")
    for host, *_ in new:
        columns = _columns(listed, _typed(host), host.group)
        width = max(listed.width, max(columns) + 1)
        text += line_end if text and not text.endswith(("\r", "\n")) else ""
        text += listed.separator.join(cells.quoted(columns.get(it, "")) for it in range(width))
        text += line_end
        report.append(f"{host.label()}: added. Check that it is yours.")
    return text, report


def _match(entries: list[Entry], bricks: list[Brick]) -> tuple[dict[Line, Brick], list[Brick]]:
    """The brick of each line that has one, and the bricks that have no line."""
    places: dict[Line, Brick] = {}
    left = list(bricks)
    for tests in ((_has_name, _has_address), (_has_name,), (_has_address,)):
        for entry in entries:
            fitting = [it for it in left if all(test(it, entry) for test in tests)]
            if fitting and _line(entry) not in places:
                places[_line(entry)] = fitting[0]
                left.remove(fitting[0])
    return places, left


def _line(entry: Entry) -> Line:
    return str(entry.host), entry.group


def _has_name(brick: Brick, entry: Entry) -> bool:
    return bool(entry.group) and _plain(brick[0].group) == _plain(entry.group)


def _plain(group: str) -> list[str]:
    return group.casefold().split()


def _has_address(brick: Brick, entry: Entry) -> bool:
    return str(entry.host) in map(str, brick)


def _news(entry: Entry, brick: Brick | None, taken: set[str]) -> tuple[str, str, str]:
    """A line's new address and new name, each empty if it stays, and what to tell the teacher."""
    old = entry.host
    if brick is None:
        if old and str(old) not in taken:
            return "", "", f"{old.label()}: not found. Its line stays as it is."
        news = f"{entry.group}: not found, and another brick has its address. Switch it on."
        return NO_ADDRESS if old else "", "", news if entry.group else ""
    found = brick[0]
    if old is None or (old.is_numeric and not _has_address(brick, entry)):
        moved = replace(found, user=(old or found).user, group=entry.group)
        return _typed(moved), "", f"{moved.label()}: has a new address."
    if not entry.group:
        return "", found.group, f"{old.label(found.group)}: found."
    if found.group and not _has_name(brick, entry):
        advice = "Correct the list, or deploy with --rename."
        return "", "", f"{old.label()}: the brick here is named {found.group}. {advice}"
    return "", "", f"{old.label()}: found."


def _typed(host: Host) -> str:
    return str(host) if host.user == DEFAULT_USER else f"{host.user}@{host}"


def _columns(listed: ClassList, address: str, group: str) -> dict[int, str]:
    columns = {listed.host_column: address} if address else {}
    if group and listed.group_column is not None and class_list.is_fit_for_a_cell(group):
        columns[listed.group_column] = group
    return columns
