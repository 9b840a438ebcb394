"""Reads the teacher's list of bricks as a table, and refuses one whose meaning is unclear."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import cells
from mindsnake_host.ev3.cells import Row
from mindsnake_host.ev3.hosts import MAX_GROUP, MAX_HOST_LETTERS, MAX_QUOTED, Host, is_address

MAX_HOSTS = 100
MAX_LIST_BYTES = 65536
NO_ADDRESS = "?"  # `find` writes this when a brick's address has passed to another brick
ADDRESS_IS_EMPTY = "It has no address. Add it, or put # before the line."
EXAMPLE = "Save the list as plain text or CSV, with lines such as: 10.0.0.11, Red"

_HOST_HEADING = re.compile(
    r"(ip|host)? ?(add?ress?e?[sn]?|ip|hosts?|host ?names?|адреса?|dirección( ip)?)( ip)?"
)
_GROUP_HEADING = re.compile(
    r"(group|team|robot|brick)?(s|'s)? ?names?|(group|team|gruppe|groupe|grupo|équipe|equipo)s?"
    r"|nom|nombre|(название|имя)( группы| команды| робота)?|группа|команда"
)
_OTHER_HEADING = re.compile(
    r".*\b(pass ?(word|wort|code)?|pwd?|pin|kennwort|mot de passe|contraseña|парол[ьи]|user(name)?"
    r"|login|логин|note|notiz(en)?|comment|kommentar|remark|bemerkung(en)?|примечани[ея]|заметки"
    r"|комментари[йи]|pupil|student|member|child(ren)?|schüler|élève|ученики?|port|mac)s?\b.*"
)
# Four numbers with anything between them, or two dots inside a word that has a digit.
_NEARLY_AN_ADDRESS = re.compile(r"^\W*\d{1,3}(\W+\d{1,3}){3}\b|\d\.\w*\.\w|\w\.\w*\.\d|\.local\b")
_DATE_OR_TIME = re.compile(
    r"(?<![\w.])(\d\d?(:\d\d)+|\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.(20)?[2-9]\d|20\d\d\.\d\d?\.\d\d?)(?!\.?\w)"
)
_FOUR_NUMBERS = re.compile(r"\b\d{1,3}(\.\d{1,3}){3}\b")


class _LineError(Exception):
    def __init__(self, row: Row, cause: str) -> None:
        super().__init__(f"line {row.line}: {cause}")


@dataclass(frozen=True)
class Entry:
    row: Row
    host: Host | None  # None for NO_ADDRESS
    group: str


@dataclass(frozen=True)
class ClassList:
    text: str
    separator: str
    host_column: int
    group_column: int | None  # None if the table has no place for names
    width: int
    entries: list[Entry]


def load(path: Path) -> tuple[ClassList, str]:
    """The list and its encoding. Bytes that are not UTF-8 survive, for a later writing."""
    data = files.read(path, MAX_LIST_BYTES, "is too large for a list of bricks.")
    try:
        text = files.decode(data, "surrogateescape")
    except UnicodeError as error:
        raise MindSnakeError(f"{path} is not text. {EXAMPLE}") from error
    return parse(text, path), json.detect_encoding(data)


def read_list(path: Path) -> list[Host]:
    entries = load(path)[0].entries
    for entry in entries:
        if entry.group and not entry.host:
            files.warn(
                f"{path}, line {entry.row.line}: {entry.group} has no address, so it is left out. "
                f'Switch it on, and run: mindsnake find "{path}"'
            )
    hosts = [it.host for it in entries if it.host]
    if not 0 < len(hosts) <= MAX_HOSTS:
        raise MindSnakeError(f"{path} has {len(hosts)} hosts, not 1 to {MAX_HOSTS}. {EXAMPLE}")
    return hosts


def parse(text: str, path: Path) -> ClassList:
    """`path` is for the messages."""
    tables = {it: list(cells.rows(text, it)) for it in cells.SEPARATORS}
    separator = max(tables, key=lambda it: _fit(tables[it]))
    try:
        return _table(text, separator, tables[separator])
    except _LineError as error:
        raise MindSnakeError(f"{path}, {error}") from error


def _fit(rows: list[Row]) -> tuple[int, int]:
    """The right separator is the one that sets the most addresses apart from other cells."""
    apart = [it for it in rows if any(_is_certain(text.replace(",", ";")) for text in it.texts)]
    headings = [it for it in rows if any(_says(_HOST_HEADING, text) for text in it.texts)]
    return len(apart), sum(len(it.cells) > 1 for it in apart + headings)


def _is_certain(text: str) -> bool:
    return text == NO_ADDRESS or is_address(text)


def _says(heading: re.Pattern[str], text: str) -> bool:
    return bool(heading.fullmatch(re.sub(r"[\s_:*-]+", " ", text[:MAX_QUOTED]).strip().lower()))


def _is_heading(text: str) -> bool:
    return any(_says(it, text) for it in (_HOST_HEADING, _GROUP_HEADING, _OTHER_HEADING))


def _may_be_host(text: str) -> bool:
    """A word such as "ev3-red" or "red" may be a host's name. "Robotics" is a title."""
    is_one_word = re.fullmatch(r"[\w.@:%\[\]-]+,?", text, re.ASCII)
    is_title = text.isalpha() and not text.islower()
    return bool(is_one_word) and not is_title and not _is_heading(text)


def _table(text: str, separator: str, all_rows: list[Row]) -> ClassList:
    rows = [it for it in all_rows if any(it.texts)]
    first = next((at for at, it in enumerate(rows) if any(map(_is_certain, it.texts))), len(rows))
    headings = [at for at in range(first) if any(map(_is_heading, rows[at].texts))]
    heading = rows[headings[-1]] if headings else Row(0, [], "")
    start = headings[-1] + 1 if headings else first
    host_column = _host_column(heading, rows[first:] or rows[start:])
    for row in rows[:start]:
        _refuse_a_mistyped_address(row)
        if row.line >= heading.line:
            _refuse_a_title_like_a_brick(row, host_column)
    if rows and not headings and start == len(rows):
        raise _LineError(rows[0], f"There is no address here or below. {EXAMPLE}")
    for row in all_rows:
        _refuse_a_name_that_hides_its_row(row, separator, host_column)
    body = rows[start:]
    hosts = [_host(row, host_column) for row in body]
    group_column = _group_column(heading, body, host_column)
    groups = [_group(row, group_column) for row in body]
    entries = [
        Entry(row, host and replace(host, group=group), group)
        for row, host, group in zip(body, hosts, groups, strict=True)
    ]
    _refuse_repeats(entries)
    width = max(len(it.cells) for it in (heading, *body))
    return ClassList(text, separator, host_column, group_column, width, entries)


def _host_column(heading: Row, rows: list[Row]) -> int:
    headed = [at for at, it in enumerate(heading.texts) if _says(_HOST_HEADING, it)]
    found = [at for row in rows[:1] for at, it in enumerate(row.texts) if _is_certain(it)]
    columns = [at for at in found if at in headed] or found or headed or [0]
    if columns[1:]:
        raise _LineError(
            rows[0] if found else heading,
            'It has two addresses. Keep one, or put the heading "Address" above only one.',
        )
    return columns[0]


def _refuse_a_mistyped_address(row: Row) -> None:
    """A first brick with a mistyped address must not be passed over as if it were a title."""
    for text in (*row.texts, ",".join(row.texts)):
        if _NEARLY_AN_ADDRESS.search(_DATE_OR_TIME.sub("", text[:MAX_HOST_LETTERS])):
            raise _LineError(row, _not_an_address(text))


def _refuse_a_title_like_a_brick(row: Row, host_column: int) -> None:
    """With no heading below it, a row that has a brick's shape may well be one."""
    text = _DATE_OR_TIME.sub("", row[host_column][:MAX_HOST_LETTERS])
    others = [it for at, it in enumerate(row.texts) if it and at != host_column]
    if any(map(_is_heading, others)):
        return
    if _may_be_host(text) or (others and text[:1].isdigit()):
        raise _LineError(row, _not_an_address(text))
    if others and host_column < len(row.cells) and not row[host_column]:
        raise _LineError(row, ADDRESS_IS_EMPTY)


def _not_an_address(text: str) -> str:
    return (
        f"{text[:MAX_QUOTED]!r} is not a host's address, which has four numbers with dots between "
        "them. Correct it, or put # before the line if it is a title. If it is a host's name, put "
        'the heading "Host" above it.'
    )


def _refuse_a_name_that_hides_its_row(row: Row, separator: str, host_column: int) -> None:
    """Where names come first, "#Winners,10.0.0.12" may be a brick or a comment."""
    if host_column and not row.cells and re.match(r"#\S", row.comment.strip()):
        (uncommented,) = cells.rows(row.comment.replace("#", "_", 1), separator)
        if _is_certain(uncommented[host_column]):
            raise _LineError(row, _unclear_hash(row.comment.strip()))


def _unclear_hash(text: str) -> str:
    return (
        f"The # in {text[:MAX_QUOTED]!r} may begin a comment, or be part of a name. Put a space "
        "after it for a comment, or put the name in quotes."
    )


def _host(row: Row, column: int) -> Host | None:
    text = row[column]
    if any(cells.LINE_END.search(it.typed) and _FOUR_NUMBERS.search(it.text) for it in row.cells):
        raise _LineError(row, "A quote begins here and hides the next address. Close the quote.")
    if text == NO_ADDRESS:
        return None
    if not text:
        raise _LineError(row, ADDRESS_IS_EMPTY)
    try:
        host = Host.parse(text)
    except ValueError as error:
        raise _LineError(
            row, f"{error} Use the same separator and columns in every line. {EXAMPLE}"
        ) from error
    if not host.is_numeric and _FOUR_NUMBERS.search(re.sub("[oil]", "0", host.name)):
        raise _LineError(
            row, f"{text[:MAX_QUOTED]!r} has a letter in place of a digit. Correct it."
        )
    if not (is_address(text) or _may_be_host(text)):
        raise _LineError(
            row,
            f"{text[:MAX_QUOTED]!r} looks like a title, not a host. Put # before the line, or "
            f"write the host as robot@{text[:MAX_QUOTED].lower()}.",
        )
    return host


def _group_column(heading: Row, body: list[Row], host_column: int) -> int | None:
    used = {at for row in (heading, *body) for at, it in enumerate(row.texts) if it} | {host_column}
    others = [at for at in range(min(used), max(used) + 1) if at != host_column]
    named = [at for at in others if _says(_GROUP_HEADING, heading[at])]
    if named[1:]:
        both = " and ".join(repr(heading[at]) for at in named[:2])
        raise _LineError(heading, f"Both {both} may hold the group's name. Change one heading.")
    if named:
        _refuse_more_cells_than_headings(heading, body, named[0])
        return named[0]
    if not others:
        return host_column + 1
    if heading[host_column] and all(_says(_OTHER_HEADING, heading[at]) for at in others):
        return None
    if others[1:]:
        raise _LineError(
            next(row for row in (heading, *body) if row[others[-1]]),
            'It has more columns than an address and a name, and none is headed "Group". Begin '
            "the list with headings such as: Address, Group, Notes. If a comma is part of a name, "
            "put that name in quotes.",
        )
    return others[0]


def _refuse_more_cells_than_headings(heading: Row, body: list[Row], group_column: int) -> None:
    """A separator inside a cell would cut a name, or move another cell into its place."""
    width = len(heading.cells)
    for row in body:
        if any(row.texts[width:]) or (group_column > 1 and len(row.cells) > width):
            raise _LineError(
                row,
                f"It has {len(row.cells)} cells, but line {heading.line} has {width} headings. Add "
                "a heading, or put quotes round a cell that has a separator in it.",
            )


def _group(row: Row, column: int | None) -> str:
    group = row[column]
    if column is None or not group:
        return ""
    if cells.NOT_UTF_8.search(group):
        raise _LineError(row, 'The group\'s name is not in UTF-8. Save the list as "CSV UTF-8".')
    if len(group) > MAX_GROUP:
        raise _LineError(row, f"A group's name can have up to {MAX_GROUP} letters. Shorten it.")
    if _FOUR_NUMBERS.search(group):
        raise _LineError(row, "It has two addresses. Give each brick a line of its own.")
    if re.match(r'[^"].*\s#\D', row.cells[column].typed):
        raise _LineError(row, _unclear_hash(group))
    return group


def is_fit_for_a_cell(group: str) -> bool:
    """Whether a name that a brick gives would be read back as it is, by a spreadsheet too."""
    is_like_an_address = _is_certain(group) or _FOUR_NUMBERS.search(group)
    is_formula = group.startswith(("=", "+", "-", "@"))
    return not (is_like_an_address or is_formula or cells.NOT_UTF_8.search(group))


def _refuse_repeats(entries: list[Entry]) -> None:
    firsts: dict[str, Entry] = {}
    for entry in entries:
        first = firsts.setdefault(str(entry.host), entry)
        if entry.host and first.group != entry.group:
            raise _LineError(
                entry.row,
                f"{entry.host} is on line {first.row.line} too, with another name. Correct one of "
                "the two addresses.",
            )
