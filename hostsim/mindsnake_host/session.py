"""The one way to wire a game on the computer, whichever robot plays it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mindsnake import games, loop
from mindsnake.brick import Brick
from mindsnake.clips import in_full
from mindsnake.controller import Controller
from mindsnake.events import Listener
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.menu import Menu
from mindsnake.rules import Rules
from mindsnake.saved import DEFAULTS, Saved, rules_of
from mindsnake.store import Store
from mindsnake_host.errors import MindSnakeError

Tell = Callable[[str], None]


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
    listed: tuple[str, ...] | None = None  # the games in the list
    mission: int | None = None

    def __post_init__(self) -> None:
        if self.mission:  # a mission's number chooses the game too
            object.__setattr__(self, "rules", "missions")

    def settings(self) -> dict[str, Any]:
        """What to lay over the saved settings, for this run only."""
        keys = ("rules", "head", "pace", "contest", "mission")
        given = {key: value for key in keys if (value := getattr(self, key)) is not None}
        return given | ({"list": list(self.listed)} if self.listed else {})


class Session:
    """A controller, its store and the listeners. With no store nothing is saved."""

    def __init__(
        self,
        options: Options,
        listeners: Sequence[Listener],
        store: Store | None,
        *,
        menu: Callable[[Context, Phase | None], Phase] = Menu,
        wording: Callable[[str], tuple[str, ...]] = in_full,
    ) -> None:
        check_rule_sets()
        self._store = store
        self._listeners: Sequence[Listener] = [store, *listeners] if store else listeners
        if store:
            self.saved = store.load(options.settings())
        else:
            self.saved = Saved(DEFAULTS.copy(), None)
            self.saved.settings.update(options.settings())  # type: ignore[typeddict-item]
        self.controller = Controller(self.saved, options.seed, menu, wording)

    @property
    def rules(self) -> Rules:
        """The rules of the next game."""
        return games.rules(rules_of(self.saved.settings))

    @property
    def is_running(self) -> bool:
        return not self.controller.has_quit

    def step(self, brick: Brick) -> None:
        loop.step(brick, self.controller, self._listeners)

    def keep(self, **settings: object) -> None:
        """Change settings, for this run and the later ones."""
        self.saved.settings.update(settings)  # type: ignore[typeddict-item]
        if self._store:
            self._store.change_settings(settings)


def read_list(text: object) -> tuple[str, ...]:
    """The games that a user has named for the list, with commas between them, or "all"."""
    names = tuple(dict.fromkeys(str(text).lower().replace(",", " ").split()))
    if names == ("all",):
        return tuple(games.LISTED)
    if not (isinstance(text, str) and names and set(names) <= set(games.LISTED)):
        raise MindSnakeError(
            f"The list cannot be {text!r:.60}. Give all, or some of these with commas between "
            f"them: {', '.join(games.LISTED)}."
        )
    return names


def mission_numbers() -> range:
    return range(1, games.rules("missions").mission_count + 1)


def require_cube(rules: str | None, player: str = "A brick") -> None:
    if games.rules(rules).is_flat:
        raise MindSnakeError(
            f"{player} cannot play the flat game {rules}. Play it in the browser with "
            f"`mindsnake play --rules {rules}`, or choose from: {', '.join(games.LISTED)}."
        )


def check_rule_sets() -> None:
    """Refuse a rule set that cannot be played. A pupil may have added one to the table."""
    for name in games.ON_BRICKS:
        is_named = name == name.lower() and games.names().count(name) == 1
        needs = games.rules(name).lacks() if is_named else "a name of its own, in small letters"
        if needs:
            raise MindSnakeError(f"The rule set {name} cannot be played: it needs {needs}.")
