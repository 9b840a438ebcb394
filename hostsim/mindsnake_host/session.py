"""The one way to wire a game on the computer, whichever robot plays it."""

import secrets
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mindsnake import loop
from mindsnake.brick import Brick
from mindsnake.clips import in_full
from mindsnake.controller import Controller
from mindsnake.cube import CUBE, inside
from mindsnake.events import Listener
from mindsnake.history import History
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.menu import Menu
from mindsnake.rules import RULES, Rules
from mindsnake.saved import DEFAULTS, Saved
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import SharedStore
from mindsnake_host.flat.menu import FlatMenu
from mindsnake_host.flat.rules import FLAT_RULES

Tell = Callable[[str], None]
GREETING = ("hello", "list_hint")


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True)
class Options:
    """What a game is asked to be. None leaves the robot's own setting as it is."""

    rules: str | None = None
    head: str | None = None
    voice: str = "en"
    seed: int = field(default_factory=new_seed)  # of the first game; the next ones count up
    pace: str | None = None
    contest: int | None = None

    def settings(self) -> dict[str, Any]:
        """What to lay over the saved settings, for this run only."""
        asked = {"rules": self.rules, "head": self.head, "pace": self.pace, "contest": self.contest}
        return {key: value for key, value in asked.items() if value is not None}


class Session:
    """A controller, the store in `folder`, and the listeners. With no folder nothing is saved."""

    def __init__(  # noqa: PLR0913
        self,
        options: Options,
        listeners: Sequence[Listener],
        folder: Path | None,
        *,
        warn: Tell = lambda message: print(message, file=sys.stderr),
        menu: Callable[[Context, Phase | None], Phase] = Menu,
        zero: tuple[int, int] | None = None,
        wording: Callable[[str], tuple[str, ...]] = in_full,
        keeps_history: bool = True,
    ) -> None:
        """`zero` is the ports' counts at rest, for a front whose head may be anywhere."""
        check_rule_sets()
        self.warn = warn
        self._listeners = list(listeners)
        self._store = store = SharedStore(str(folder), warn) if folder else None
        if store:
            self.saved = store.load(options.settings())
            self._listeners[:0] = (store, History(str(folder))) if keeps_history else (store,)
        else:
            self.saved = Saved(DEFAULTS.copy(), None)
            self.saved.settings.update(options.settings())  # type: ignore[typeddict-item]
        self._menu, self._zero, self._wording = menu, zero, wording
        self._switch_on(options.seed, wording)

    @property
    def is_flat(self) -> bool:
        return self.saved.settings["rules"] in FLAT_RULES

    @property
    def is_running(self) -> bool:
        return not self._controller.has_quit

    def step(self, brick: Brick) -> None:
        loop.step(brick, self._controller, self._listeners)

    def restart(self, rules: str | None = None) -> None:
        """Back to the menu, with no greeting. Settings and records stay, and the seeds count on."""
        self.saved.settings["rules"] = rules or self.saved.settings["rules"]
        self._switch_on(
            self._controller.next_seed, lambda word: () if word in GREETING else self._wording(word)
        )

    def keep(self, **settings: object) -> None:
        """Change settings, for this run and the later ones."""
        self.saved.settings.update(settings)  # type: ignore[typeddict-item]
        if self._store:
            self._store.change_settings(settings)

    def _switch_on(self, seed: int, wording: Callable[[str], tuple[str, ...]]) -> None:
        menu = FlatMenu if self.is_flat else self._menu
        self._controller = Controller(self.saved, seed, menu, self._zero, wording)


def require_cube(rules: str | None) -> None:
    """For anything that stands for a brick."""
    if rules in FLAT_RULES:
        raise MindSnakeError(
            f"The flat game {rules} does not run on the bricks. Play it in the browser with "
            f"`mindsnake play --rules {rules}`, or choose from: {', '.join(RULES)}."
        )


def check_rule_sets() -> None:
    """A pupil may have added one."""
    for name, rules in RULES.items():
        if needs := _what_it_lacks(name, rules):
            raise MindSnakeError(f"The rule set {name} cannot be played: it needs {needs}.")


def _what_it_lacks(name: str, rules: Rules) -> str | None:
    body, levels = rules.body, rules.levels
    if not name == rules.name == name.lower():
        return "a name of its own, in small letters"
    if tuple(rules.size) != CUBE:
        return "the size (3, 3, 3), since the voice has addresses for that cube only"
    if not (body and len(set(body)) == len(body) and all(inside(it, CUBE) for it in body)):
        return "a body of different cells inside the cube"
    if not (isinstance(levels, tuple | list) and levels and levels[0].move_ms is not None):
        return "a list of levels, the first of them with a time for a move"
    return None
