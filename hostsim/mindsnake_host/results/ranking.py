"""The tables. Only like games share one: the same rules, pace, contest and controls."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from mindsnake.games import names, rules
from mindsnake_host.results.checks import Note
from mindsnake_host.results.players import Played, Player

# In the order of their tables. A log of release 1.2.0 does not tell its controls.
CONTROLS = ("robot", "phone", "keys", "unknown", "bot")
SHOWN_MS = 10


@dataclass(frozen=True)
class Gathered:
    players: list[Player]
    notes: list[Note]
    class_began_s: float = 0  # if only this class counts
    is_class_guessed: bool = False  # nothing tells when it began, so all of today counts


@dataclass(frozen=True)
class Choice:
    """Which games count."""

    contest: int | None = None
    since_s: float = 0  # in Unix time, in place of the class's start. An undated game counts.
    is_first_try: bool = False


class Kind(NamedTuple):
    rules: str
    pace: str
    contest: int | None


@dataclass(frozen=True)
class Row:
    player: Player
    game: Played
    attempt: int  # which of the player's races on this course it was; 0 in other games
    attempts: int = 0
    note: Note | None = None
    may_have_place: bool = True
    place: int | None = None

    @property
    def kind(self) -> Kind:
        return _kind(self.game)

    @property
    def controls(self) -> str:
        return str(self.game.result["controls"] or "unknown")

    @property
    def time_ms(self) -> int:
        """As a table shows it, so that two times that look the same share a place."""
        return int(self.game.result.get("time_ms", 0) + SHOWN_MS // 2) // SHOWN_MS * SHOWN_MS

    @property
    def merit(self) -> tuple[int, bool, int]:
        result = self.game.result
        shown = {"time_ms": self.time_ms} if "time_ms" in result else {}
        return rules(self.kind.rules).merit(result | shown)


@dataclass(frozen=True)
class Table:
    kind: Kind
    controls: str
    rows: list[Row]


@dataclass
class Standings:
    tables: list[Table] = field(default_factory=list)
    absent: list[Player] = field(default_factory=list)  # those with no row
    left_out: list[Row] = field(default_factory=list)  # games that contradict themselves
    headings: list[Note] = field(default_factory=list)  # since when, and what cannot be known


def _kind(game: Played) -> Kind:
    return Kind(*(game.result[name] for name in Kind._fields))


def rank(gathered: Gathered, choice: Choice) -> Standings:
    standings = Standings()
    is_own_time = bool(choice.since_s)
    choice = replace(choice, since_s=choice.since_s or gathered.class_began_s)
    rows = []
    for player in gathered.players:
        chosen = list(_chosen(player, choice))
        standings.left_out += [replace(it, note=it.game.fault) for it in chosen if it.game.fault]
        rows += [it for it in chosen if not it.game.fault]
        if player.is_expected and all(it.game.fault for it in chosen):
            standings.absent.append(player)
    standings.headings = list(_headings(rows, choice.since_s, is_own_time, gathered))
    alike: dict[tuple[Kind, str], list[Row]] = {}
    for row in _with_copies_marked(map(_with_help_marked, rows)):
        alike.setdefault((row.kind, row.controls), []).append(row)
    tables = [Table(*key, _placed(_bests(rows))) for key, rows in alike.items()]
    standings.tables = _in_order(tables)
    return standings


def _headings(
    rows: list[Row], since_s: float, is_own_time: bool, gathered: Gathered
) -> Iterator[Note]:
    if not since_s:
        return
    yield Note("table.heading_since", {"time": time.strftime("%H:%M", time.localtime(since_s))})
    if gathered.is_class_guessed and not is_own_time:
        yield Note("table.heading_no_class")
    if is_own_time and any(it.player.state for it in rows):
        yield Note("table.heading_no_clock")
    undated = (it.player for it in rows if it.player.is_file and "began_s" not in it.game.start)
    if labels := dict.fromkeys(it.label for it in undated):
        yield Note("table.heading_undated", {"names": ", ".join(labels)})


def _chosen(player: Player, choice: Choice) -> Iterator[Row]:
    """A robot or a browser numbers a contest's races itself, since it cannot keep them all. Those
    before `since_s` were another class's, so the numbers begin again after them."""
    latest: dict[int, int] = {}
    earlier: dict[int, int] = {}
    rows = []
    for game in player.games:
        contest, attempt = game.result["contest"], 0
        is_earlier = game.start.get("began_s", choice.since_s) < choice.since_s
        if contest is not None:
            attempt = latest[contest] = max(game.result["attempt"], latest.get(contest, 0) + 1)
            earlier[contest] = attempt if is_earlier else earlier.get(contest, 0)
            attempt -= earlier[contest]
        is_wanted = choice.contest in (None, contest) and (attempt == 1 or not choice.is_first_try)
        if is_wanted and not is_earlier:
            rows.append(Row(player, game, attempt))
    for row in rows:
        contest = row.kind.contest
        yield row if contest is None else replace(row, attempts=latest[contest] - earlier[contest])


def _with_help_marked(row: Row) -> Row:
    if row.controls == "bot":
        return replace(row, note=Note("table.by_bot"), may_have_place=False)
    if row.game.result["shown"]:
        return replace(row, note=Note("table.cube_shown"), may_have_place=False)
    return row


def _with_copies_marked(rows: Iterable[Row]) -> list[Row]:
    """No two people make the same moves in the same milliseconds. An EV3's own game comes before a
    file of it. This computer does not know who played on it, so there the file names the player.
    Of two files, nobody can tell which is the copy, so they get one row together."""
    same: dict[object, list[Row]] = {}
    for row in rows:
        moves = (row.kind, row.game.start["t"], row.game.moves)
        same.setdefault(moves if row.game.moves else id(row), []).append(row)
    marked: list[Row] = []
    together: dict[tuple[str, ...], Player] = {}
    for alike in same.values():
        own = [it for it in alike if not it.player.is_file]
        files = {it.player.label: it for it in reversed(alike) if it.player.is_file}
        if own and (own[0].player.is_expected or not files):
            note = Note("table.copy", {"name": own[0].player.label})
            marked += own + [replace(it, note=note, may_have_place=False) for it in files.values()]
        elif len(labels := tuple(sorted(files))) > 1:
            player = together.setdefault(labels, Player(" = ".join(labels), stands_for=labels))
            worst = min(files.values(), key=lambda it: (it.may_have_place, -it.attempt))
            marked.append(replace(worst, player=player, note=worst.note or Note("table.copied")))
        else:
            where = Note("table.played_on", {"name": own[0].player.label}) if own else None
            marked += [replace(it, note=it.note or where) for it in files.values()]
    return marked


def _bests(rows: list[Row]) -> list[Row]:
    """Each player's best game that may have a place, and a better one that may not. The sort is
    stable, so the earlier of two equally good games is taken."""
    bests: dict[tuple[int, bool], Row] = {}
    for row in sorted(rows, key=lambda it: (it.merit, it.may_have_place), reverse=True):
        if (id(row.player), True) not in bests:
            bests.setdefault((id(row.player), row.may_have_place), row)
    return list(bests.values())


def _placed(best_first: list[Row]) -> list[Row]:
    """Equally good games share a place. The games with no place come last."""
    placed: list[Row] = []
    for _, equal in groupby((it for it in best_first if it.may_have_place), lambda it: it.merit):
        place = len(placed) + 1
        placed += [replace(it, place=place) for it in equal]
    return placed + [it for it in best_first if not it.may_have_place]


def _in_order(tables: list[Table]) -> list[Table]:
    """The contests come first, and among those the one that the most players have played."""
    sizes = {it.kind: sum(len(of.rows) for of in tables if of.kind == it.kind) for it in tables}

    def order(table: Table) -> tuple[object, ...]:
        kind = table.kind
        listed_at = [*names(), kind.rules].index(kind.rules)
        is_fly = rules(kind.rules).measure != "length"
        by_kind = (kind.contest is None, is_fly, -sizes[kind], listed_at, kind.rules, kind.pace)
        return *by_kind, -(kind.contest or 0), CONTROLS.index(table.controls)

    return sorted(tables, key=order)
