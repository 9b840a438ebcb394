"""A class's tables, and the replay of the game in a row that a tab has chosen."""

import time
from collections.abc import Callable
from dataclasses import replace

from mindsnake.games import rules
from mindsnake_host.logs import read
from mindsnake_host.page.replay import Replay
from mindsnake_host.page.source import Message, Source, Tab
from mindsnake_host.results.checks import Note
from mindsnake_host.results.players import Player
from mindsnake_host.results.ranking import Choice, Gathered, Row, Standings, Table, rank
from mindsnake_host.voices import Voice

LOOK_EVERY_MS = 500


class Tables(Source):
    mode = "table"

    def __init__(self, voice: Voice | None, gather: Callable[[], Gathered], choice: Choice) -> None:
        super().__init__(voice)
        self._gather = gather
        self.choice = choice
        self._gathered = gather()
        self._looked_ms = 0.0
        self._shown: Message | None = None
        self._rows: dict[str, Row] = {}
        self._replays: dict[Tab, Replay] = {}

    def advance(self, elapsed_ms: float) -> None:
        self._looked_ms += elapsed_ms
        if self._looked_ms >= LOOK_EVERY_MS:
            self.look()

    def look(self) -> None:
        self._looked_ms = 0
        if (gathered := self._gather()) != self._gathered:
            self._gathered, self._shown = gathered, None

    def join(self, tab: Tab) -> None:
        super().join(tab)
        self._shown = None  # the first tab may have chosen the language

    def leave(self, tab: Tab) -> None:
        super().leave(tab)
        self._replays.pop(tab, None)

    def status(self, tab: Tab) -> Message:
        if replay := self._replays.get(tab):
            return replay.status(tab)
        self._shown = self._shown or self._describe(rank(self._gathered, self.choice))
        return super().status(tab) | {"table": self._shown, "log": None}

    def news(self, tab: Tab) -> tuple[list[str], bool]:
        return self._replays[tab].news(tab) if tab in self._replays else super().news(tab)

    def receive(self, tab: Tab, message: Message) -> None:
        match message:
            case {"do": "watch", "row": str(name)}:
                if row := self._rows.get(name):  # or it has just left the table
                    log = replace(read.parse(row.game.log(), ""), name=row.player.name)
                    self._replays[tab], tab.place, tab.game = Replay(self.voice, log), None, 0
            case {"do": "close_replay"}:
                self._replays.pop(tab, None)
                tab.place = None
            case {"do": "count", "is_first_try": bool(is_first_try)}:
                self.choice, self._shown = replace(self.choice, is_first_try=is_first_try), None
            case {"do": "count", "since_s": int(since_s)} if 0 <= since_s <= time.time() * 2:
                self.choice, self._shown = replace(self.choice, since_s=since_s), None
            case _ if tab in self._replays:
                self._replays[tab].receive(tab, message)
            case _:
                super().receive(tab, message)

    def _describe(self, standings: Standings) -> Message:
        self._rows = {}
        left_out = [
            Note("table.left_out", {"name": it.player.label, "why": self._text(it.note)})
            for it in standings.left_out
        ]
        troubles = [
            f"{it.label}: {self._text(it.trouble)}" for it in self._gathered.players if it.trouble
        ]
        noted = {it.player.label for it in standings.left_out}
        noted |= {it.label for it in self._gathered.players if it.trouble and it.state != "off"}
        return {
            "is_first_try": self.choice.is_first_try,
            "headings": list(map(self._text, standings.headings)),
            "tables": list(map(self._describe_table, standings.tables)),
            "players": [
                _describe_player(it) | {"has_note": it.label in noted}
                for it in self._gathered.players
                if it.is_expected
            ],
            "notes": [
                *map(self._text, left_out),
                *troubles,
                *map(self._text, self._gathered.notes),
            ],
        }

    def _describe_table(self, table: Table) -> Message:
        rows = [self._describe_row(it) for it in table.rows]
        return table.kind._asdict() | {"controls": table.controls, "rows": rows}

    def _describe_row(self, row: Row) -> Message:
        """A row keeps its name while its player improves, so that the page can keep the focus."""
        result = row.game.result
        name = f"{hash((row.player.label, row.kind, row.controls, row.may_have_place)):x}"
        self._rows[name] = row
        return _describe_player(row.player) | {
            "row": name,
            "place": row.place,
            "measure": result[rules(row.kind.rules).measure],
            "moves": result["moves"],
            "time_ms": row.time_ms,
            "attempt": row.attempt,
            "attempts": row.attempts,
            "note": self._text(row.note),
        }

    def _text(self, note: Note | None) -> str:
        return note.text(self.voice.language) if note else ""


def _describe_player(player: Player) -> Message:
    labels = player.stands_for or (player.label,)
    return {"name": player.name, "source": player.source, "state": player.state, "labels": labels}
