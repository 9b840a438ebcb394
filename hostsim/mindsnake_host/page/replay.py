"""A recorded log, of which each tab looks at one game."""

from mindsnake_host.logs.read import Log
from mindsnake_host.page.source import Message, Source, Tab
from mindsnake_host.voices import Voice

SUMMARY = ("rules", "result", "length", "score", "time_ms", "contest", "mission", "shown")


class Replay(Source):
    mode = "replay"

    def __init__(self, voice: Voice | None, log: Log) -> None:
        super().__init__(voice)
        self._games = log.games
        self._about_log = {
            "name": log.name,
            "gaps": log.gaps,
            "games": [{name: getattr(game, name) for name in SUMMARY} for game in log.games],
        }

    def status(self, tab: Tab) -> Message:
        return super().status(tab) | {"log": self._about_log, "game": tab.game}

    def news(self, tab: Tab) -> tuple[list[str], bool]:
        if tab.place is not None:
            return [], False
        lines = self._games[tab.game].lines
        tab.place = len(lines)
        return lines, True

    def receive(self, tab: Tab, message: Message) -> None:
        match message:
            case {"do": "open", "game": int(game)} if 0 <= game < len(self._games):
                tab.game, tab.place = int(game), None
            case _:
                super().receive(tab, message)
