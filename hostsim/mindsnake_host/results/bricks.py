"""The players on EV3s. Each brick's logs are copied here once, and then only what they gain."""

import asyncio
import base64
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread

from mindsnake.entries import class_of
from mindsnake.games import FORMER_NAMES, names, rules
from mindsnake_host import class_start
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.classroom import Classroom
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.remote import Remote
from mindsnake_host.ev3.ssh import Connection
from mindsnake_host.results.checks import Note
from mindsnake_host.results.players import Played, Player, in_history

LOOK_EVERY_S = 1
KNOCK_EVERY_S = 3
UNRANKED = [it for it in (*names(), *FORMER_NAMES) if not rules(it).is_ranked]


class Ev3Player:
    """`player` is replaced whole, so any thread may read it. It keeps its games while it is off."""

    def __init__(self, host: Host, contest: int | None, this_class: bool) -> None:
        self.host = host
        self.class_began_s: int | None = None
        self._contest = contest
        self._this_class = this_class
        self._group = host.group
        self.player = self._player([], "off")

    def _player(self, games: list[Played], state: str, trouble: Note | None = None) -> Player:
        address = str(self.host)
        return Player(self._group or address, self._group and address, games, trouble, state)

    def fail(self, error: MindSnakeError) -> None:
        self.player = self._player(
            self.player.games, "off", Note("table.failed", {"why": str(error)})
        )

    async def read(self, connection: Connection, keeps_looking: bool = False) -> None:
        brick = await Remote.start(connection, "games", yields=True)
        await self._read_class(brick, keeps_looking)
        while keeps_looking:
            await self._read_class(brick, keeps_looking)

    async def _read_class(self, brick: Remote, keeps_looking: bool) -> None:
        """If it keeps looking, it returns only when a deploy has begun another class."""
        began_s, after_game = marks = class_of(brick.settings)
        trouble = self._class_trouble(brick.group, began_s)
        self.class_began_s = began_s if self._this_class and not trouble else None
        number, offset = after_game + 1 if self._this_class else 0, 0
        logs: dict[int, bytes] = {}
        games: dict[int, list[Played]] = {}
        while class_of(brick.settings) == marks:
            news = await brick.do(
                "news", number=number, offset=offset, contest=self._contest, unranked=UNRANKED
            )
            (number, offset), brick.installed["settings"] = news["next"], news["settings"]
            for it, packed in news["logs"]:
                if gained := zlib.decompress(base64.b64decode(packed)):
                    logs[it] = logs.get(it, b"") + gained
                    games[it] = in_history(logs[it], controls="robot")
            if news["is_all"]:
                self._group = brick.group or self.host.group
                played = [] if trouble else [it for of_log in games.values() for it in of_log]
                self.player = self._player(played, _state(news["playing"]), trouble)
                if not keeps_looking:
                    return
                await asyncio.sleep(LOOK_EVERY_S)

    def _class_trouble(self, group: str, began_s: int) -> Note | None:
        if not self._this_class:
            return None
        if class_start.missed_s({group, self.host.group, str(self.host)}, began_s):
            return Note("table.missed_class")
        return Note("table.no_class") if began_s < class_start.today_at_s() else None


def _state(playing: str | None) -> str:
    if playing is None:
        return "waiting"
    return "racing" if rules(playing).is_race else "playing"


@contextmanager
def watching(classroom: Classroom, bricks: Sequence[Ev3Player]) -> Iterator[None]:
    """Keeps each brick's player up to date, from a thread of its own."""

    async def watch(brick: Ev3Player) -> None:
        while True:
            result = await classroom.visit_without_asking(
                brick.host, lambda _, connection: brick.read(connection, keeps_looking=True)
            )
            if isinstance(result, MindSnakeError):
                brick.fail(result)
            await asyncio.sleep(KNOCK_EVERY_S)

    async def watch_all() -> None:
        await asyncio.gather(*map(watch, bricks))

    def run() -> None:
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(task)

    loop = asyncio.new_event_loop()
    task = loop.create_task(watch_all())
    thread = Thread(target=run, name="bricks", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(task.cancel)
        thread.join()
        loop.close()
