"""Follows the fly as the bot plays: by ear, with no code of the game's."""

from collections.abc import Callable

from mindsnake_host.sim.head import VECTORS


class Catcher:
    def __init__(self, press: Callable[[str], None]) -> None:
        self._press = press
        self._from_centre = [0, 0, 0]

    def hear(self, clip: str) -> None:
        if clip == "center":
            self._from_centre = [0, 0, 0]
        elif clip in VECTORS:
            steps = zip(self._from_centre, VECTORS[clip], strict=True)
            self._from_centre = [at + by for at, by in steps]
            if max(map(abs, self._from_centre)) > 1:
                self._press("centre")
