"""What web/server.py does, for the one tab in which it runs. python-link.js calls it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from mindsnake import games, history
from mindsnake.events import Event, Listener, to_line
from mindsnake_host import languages
from mindsnake_host.controls.plugged_nxt import PluggedNxt
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.live import FrontOptions
from mindsnake_host.page.messages import Messages
from mindsnake_host.page.play import Demo, Play
from mindsnake_host.page.source import Message, Source, Tab
from mindsnake_host.site import address
from mindsnake_host.site.races import Races, best_of
from mindsnake_host.site.storage import BrowserStore, Shelf

if TYPE_CHECKING:
    from mindsnake_host.site.drops import Drops


class Program:
    """`hear` and `advance` give a message for the page. What is seldom needed is imported late."""

    def __init__(
        self, folder: str, shelves: "list[Shelf]", language: str, front: str, query: str
    ) -> None:
        """`shelves` are one for the settings and records, and one for the races."""
        self._folder = Path(folder)
        self._shelf, races_shelf = shelves
        self._races = Races(races_shelf, self._tell_once)
        self._language = language
        self._told: set[str] = set()
        self._to_tell: list[str] = []
        self._steps_told: int | None = None  # the robot's steps, when news was last looked for
        self._drops: Drops | None = None
        self._source = Source(None)
        self.visit(front, query)

    def visit(self, front: str, query: str) -> None:
        self._front = front
        asked = address.read(query)
        self._link_parts = asked.parts
        wanted = FrontOptions(asked.voice)
        if asked.is_demo:
            self._show(Demo(asked.options, [self._note], None, wanted))
        else:
            listeners: list[Listener] = [self._races, self._note]
            play = Play(asked.options, listeners, self._store(), wanted)
            self._show(play, asked.options.contest)
        self._about["link_faults"] = asked.faults(self._source.voice.language)

    def open_log(self, name: str, data: memoryview) -> bool:
        """Returns whether the file is a log."""
        from mindsnake_host.logs.read import parse  # noqa: PLC0415
        from mindsnake_host.page.replay import Replay  # noqa: PLC0415

        try:
            self._show(Replay(self._source.voice, parse(bytes(data), name)))
        except MindSnakeError:
            return False
        return True

    def open_table(self) -> "Drops":
        """Shows the results of the files that were dropped so far, and gives where more can go."""
        from mindsnake_host.page.standings import Tables  # noqa: PLC0415
        from mindsnake_host.results.ranking import Choice  # noqa: PLC0415
        from mindsnake_host.site.drops import Drops  # noqa: PLC0415

        self._drops = self._drops or Drops()
        if isinstance(self._source, Tables):
            self._source.look()
            self.hear('{"do": "close_replay"}')
        else:
            self._show(Tables(self._source.voice, self._drops, Choice()))
        return self._drops

    def log(self) -> str:
        """All the races of the link's contest, or else the latest game that has ended."""
        return self._log if self._contest is None else self._races.hand_in(self._contest)

    def result(self) -> str:
        """The best race in `log`, as JSON."""
        if self._contest is None:
            return json.dumps(history.skim(self._log.encode()) | {"attempts": 0})
        races = self._races.of_contest(self._contest)
        attempts = max(it["attempt"] for it in races)
        return json.dumps((best_of(races) or {}) | {"attempts": attempts, "log": None})

    def knows_group(self) -> bool:
        return self._contest is not None and self._races.knows_group(self._contest)

    def name_group(self, name: str) -> None:
        if self._contest is not None:
            self._races.name_group(self._contest, name)
            self._describe_races()

    def records_file(self) -> str:
        from mindsnake_host.site import keepsake  # noqa: PLC0415

        return keepsake.pack(self._store(), self._races)

    def open_records(self, data: memoryview) -> str:
        """Gives the entry of the page's words that tells how it went."""
        from mindsnake_host.site import keepsake  # noqa: PLC0415

        store = self._store()
        try:
            entry = keepsake.merge(bytes(data), store, self._races)
        except MindSnakeError as error:
            return str(error)
        return "site.not_kept" if store.is_refused else entry

    def play_nxt(self, cable: object) -> None:
        """Reads the NXT that the player has just taken up, until it is put down."""
        from mindsnake_host.site import webusb  # noqa: PLC0415 - only a browser has Pyodide

        if isinstance(self._source, Play) and isinstance(self._source.live.controls, PluggedNxt):
            webusb.play(self._source.live.controls, cable)

    def hear(self, data: str) -> str | None:
        self._steps_told = None
        return self._messages.hear(data)

    def advance(self, elapsed_ms: float) -> str | None:
        self._source.advance(elapsed_ms)
        # Most calls fall between two steps of the robot, and looking for news is their whole cost.
        live = self._source.live if isinstance(self._source, Play) else None
        steps = live.steps if live else 0
        has_moved, self._steps_told = steps != self._steps_told, steps
        if (has_moved or (live and live.to_brick)) and (news := self._messages.news()):
            return news
        if self._to_tell:
            words = languages.words(self._source.voice.language)
            return json.dumps({"notice": words[self._to_tell.pop(0)]})
        return None

    def _store(self) -> BrowserStore:
        return BrowserStore(self._folder / "play", self._shelf, self._tell_once)

    def _show(self, source: Source, contest: int | None = None) -> None:
        tab = Tab(self._language, front=self._front)
        source.join(tab)
        self._source.close()
        self._source, self._contest = source, contest
        self._about: Message = {"run": "site", "link_faults": [], "logged": {}}
        self._about["link_parts"] = self._link_parts
        self._messages = Messages(source, tab, self._about)
        self._game: list[Event] = []
        self._log = ""
        self._describe_races()

    def _describe_races(self) -> None:
        self._steps_told = None
        if self._contest is not None and (races := self._races.of_contest(self._contest)):
            group = self._races.groups().get(str(self._contest), "")
            about_races = {"races": len(races), "group": group}
            self._about["logged"] = {"rules": "race", "course": self._contest} | about_races

    def _tell_once(self, entry: str) -> None:
        if entry not in self._told:
            self._told.add(entry)
            self._to_tell.append(entry)

    def _note(self, event: Event) -> None:
        if self._game or event["event"] == "start":
            self._game.append(event)
        if event["event"] == "end":
            start, self._log, self._game = self._game[0], "".join(map(to_line, self._game)), []
            course = start["seed"] if games.rules(start["rules"]).is_race else None
            self._about["logged"] = {"rules": start["rules"], "course": course}
            self._describe_races()
