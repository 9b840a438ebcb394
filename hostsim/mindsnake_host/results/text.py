"""The tables as rows of cells, for a terminal."""

from collections.abc import Iterator

from mindsnake.games import rules
from mindsnake_host.results.ranking import Kind, Row, Standings

Cells = tuple[object, ...]


def tables(standings: Standings) -> Iterator[list[Cells]]:
    """Players with no game are listed at the end of the first table."""
    absent: list[Cells] = [
        ("-", it.label, f"FAILED. {it.trouble.text()}" if it.trouble else "no game")
        for it in standings.absent
    ]
    if absent and not standings.tables:
        yield [_heading("length"), *absent]
    for table in standings.tables:
        measure = rules(table.kind.rules).measure
        yield [_heading(measure), *(_cells(row, measure) for row in table.rows), *absent]
        absent = []


def left_out(standings: Standings) -> Iterator[str]:
    for row in standings.left_out:
        which = f"Try {row.attempt} of {row.player.label}" if row.attempt else row.player.label
        yield f"Left out: {which}, {_title(row.kind)}. {row.note and row.note.text()}"


def _heading(measure: str) -> Cells:
    return "Place", "Robot", measure.capitalize(), "Time", "Moves", "End", "Game", "Controls", "Try"


def _cells(row: Row, measure: str) -> Cells:
    game = row.game.result
    attempt = f"{row.attempt} of {row.attempts}" if row.attempt else "-"
    return (
        row.place or "-",
        row.player.label,
        game[measure],
        f"{row.time_ms / 1000:.2f} s" if row.time_ms else "-",
        game["moves"],
        game["result"] or "not finished",
        _title(row.kind),
        row.controls,
        f"{attempt}  {row.note.text()}" if row.note else attempt,
    )


def _title(kind: Kind) -> str:
    if kind.contest is not None:
        return f"contest {kind.contest}"
    return kind.rules if kind.pace == "normal" else f"{kind.rules}, {kind.pace}"
