"""All the players that `mindsnake results` counts: EV3s, this computer's, and those in files."""

from collections.abc import Sequence
from pathlib import Path

from mindsnake_host import class_start
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.results import hand_ins
from mindsnake_host.results.bricks import Ev3Player
from mindsnake_host.results.checks import Note
from mindsnake_host.results.computer import Computer
from mindsnake_host.results.ranking import Gathered


class Gathering:
    def __init__(self, bricks: Sequence[Ev3Player], logs: Sequence[Path], this_class: bool) -> None:
        self._bricks = bricks
        self._places = [hand_ins.Place(it) for it in logs]
        self._this_class = this_class
        self._computer = Computer()
        for place in self._places:
            place.paths()  # refuses a folder that is too large, before any brick is reached

    def __call__(self) -> Gathered:
        """How things stand now. Only the files that have changed are read again."""
        files: dict[object, hand_ins.HandIn] = {}
        notes = []
        for place in self._places:
            try:
                files |= {it.path: it for it in place.hand_ins()}
            except MindSnakeError as error:
                notes.append(Note("table.failed", {"why": str(error)}))
        groups, about_files = hand_ins.players(files.values())
        players = [*(it.player for it in self._bricks), *self._computer.players(), *groups]
        notes += about_files
        if not self._this_class:
            return Gathered(players, notes)
        starts_s = [class_start.began_s(), *(it.class_began_s for it in self._bricks)]
        began_s = next(filter(None, starts_s), None)
        return Gathered(players, notes, began_s or class_start.today_at_s(), began_s is None)
