"""Splits the text of a list into rows and cells, and changes a cell without touching the rest.

The `csv` module cannot do this: it knows no comments, and does not say where a cell stands.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mindsnake_host.ev3.hosts import is_address

SEPARATORS = ",;\t"
LINE_END = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMENT_LINE = re.compile(r"[ \t\ufeff]*+#(?![,;])")  # a table's first heading may be "#"
_COMMENT = re.compile(r"(?<!\S)#(?!\S)")
NOT_UTF_8 = re.compile("[\ufffd\udc80-\udcff]")


class Cell(NamedTuple):
    text: str
    typed: str  # with its quotes and line breaks, but without the spaces round it
    start: int


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[Cell]
    comment: str

    def __getitem__(self, column: int | None) -> str:
        """A cell's text. A row may leave out its last cells, which are then empty."""
        return self.cells[column].text if column is not None and column < len(self.cells) else ""

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


def rows(text: str, separator: str) -> Iterator[Row]:
    space = rf"[^\S\r\n{separator}]*+"
    cell = re.compile(
        rf'{space}(?:(?P<quoted>"(?:[^"]|"")*+"){space}(?![^{separator}\r\n#])'
        rf"|(?P<plain>[^{separator}\r\n]*))"
    )
    at, line = 0, 1
    while at < len(text):
        start, cells = at, list[Cell]()
        while cells or not _COMMENT_LINE.match(text, at):
            found = cell.match(text, at)
            assert found  # a plain cell may be empty
            if found["quoted"]:
                inside = found["quoted"][1:-1].replace('""', '"')
                cells.append(Cell(_tidy(inside), found["quoted"], found.start("quoted")))
                at = found.end()
            else:
                plain = _before_comment(found["plain"], text[found.end() : found.end() + 1])
                cells.append(Cell(_tidy(plain), plain.rstrip(), found.start("plain")))
                at = found.start("plain") + len(plain)
            if not text.startswith(separator, at):
                break
            at += 1
        rest = _REST_OF_LINE.match(text, at)
        assert rest
        yield Row(line, cells, rest[0])
        at = rest.end() + (2 if text.startswith("\r\n", rest.end()) else 1)
        line += len(LINE_END.findall(text, start, at))


def _before_comment(plain: str, next_letter: str) -> str:
    """A comment begins at a # that stands alone or follows an address, so "C# Coders" is whole."""
    first = plain.partition("#")[0]
    if first != plain and is_address(first):
        return first
    comment = _COMMENT.search(plain + next_letter)
    return plain[: comment.start()] if comment else plain


def _tidy(text: str) -> str:
    words = " ".join(NOT_UTF_8.sub("\ufffd", text).split())
    return "".join(filter(str.isprintable, words)).strip()


def quoted(text: str) -> str:
    """The text as a cell, in quotes if it needs them."""
    needs_quotes = any(it in text for it in f'{SEPARATORS}"#')
    return '"{}"'.format(text.replace('"', '""')) if needs_quotes else text


def changed(text: str, separator: str, row: Row, columns: dict[int, str]) -> str:
    """The text, with new cells in some columns of one row. The rows above keep their places."""
    end = row.cells[-1].start + len(row.cells[-1].typed)
    missing = range(len(row.cells), max(columns, default=0) + 1)
    added = "".join(separator + quoted(columns.get(it, "")) for it in missing)
    rest = text[end:]
    if columns and row.comment:  # only a # between spaces begins a comment after every cell
        gap, _, comment = rest.partition("#")
        rest = f"{gap or ' '}#{' ' * bool(comment[:1].strip())}{comment}"
    text = text[:end] + added + rest
    for column, cell in reversed(list(enumerate(row.cells))):
        if column in columns:
            after = cell.start + len(cell.typed)
            text = text[: cell.start] + quoted(columns[column]) + text[after:]
    return text
