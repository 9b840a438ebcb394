"""What every game tells about itself, to the menu, the records and the views."""

from mindsnake.brick import STEP_MS
from mindsnake.compat import TYPE_CHECKING
from mindsnake.cube import CENTRE, CUBE, Cell

if TYPE_CHECKING:
    from collections.abc import Callable  # noqa: F401

    from mindsnake.phases.base import Context, OwnItems, Phase
    from mindsnake.saved import Record, Saved

# A move takes once, twice or three times as long.
PACES = ("normal", "slow", "slower")


class Rules:
    # What the player steers with: "head", or "button" for Centre alone. A flat game has "arrows",
    # "one_button" or "taps".
    control = "head"
    size = CUBE  # type: Cell
    body = (CENTRE,)  # type: tuple[Cell, ...]
    step_ms = STEP_MS
    # Only a game with a clock follows the pace, and can be paused.
    has_clock = True
    # If a game has several levels, the menu asks which one to start on.
    level_count = 3
    # Whether the menu must have asked for the rest pose before the game starts.
    needs_zero = True
    # The game's own menu, if it does not use the spoken one.
    menu = None  # type: Callable[[Context, Phase | None], Phase] | None
    # A fatal move is refused, and the game goes on.
    is_forgiving = False
    # Food comes and goes by the clock, and not straight after a meal.
    food_every_ms = None  # type: int | None
    # The way that the snake starts, if no head gives it.
    heading = None  # type: str | None
    # A lesson sets no record, and its result is not shown.
    is_lesson = False
    # The values of `result` with which this game can be lost.
    endings = ()  # type: tuple[str, ...]
    # A race is timed, and its food is the same for everyone who has the same seed.
    is_race = False
    # The field of a record that counts most.
    measure = "length"
    # Whether `mindsnake results` counts this game.
    is_ranked = True
    # How many missions this game has.
    mission_count = 0
    # More fields for the `start` event.
    start_fields = {}  # type: dict[str, object]  # noqa: RUF012 - replaced, and never changed
    # The sentences that say what this game is.
    about = ()  # type: tuple[str, ...]
    # What the buttons do, as rows for an EV3's screen.
    buttons = ()  # type: tuple[str, ...]

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def is_flat(self) -> bool:
        return self.size[2] == 1

    @property
    def goal_length(self) -> "int | None":
        """The length that wins, in a game that has a snake."""
        return None

    def start(self, context: "Context", level: int) -> "Phase":
        raise NotImplementedError

    def help(self, context: "Context") -> "list[str]":
        """All that a player who cannot read the manual needs to know."""
        return [*self.about, "help_volume"]

    def own_items(self, context: "Context") -> "OwnItems | None":
        return None

    def stars(self, saved: "Saved") -> "list[int]":
        """The best of each mission that the player has reached."""
        return []

    def next_mission(self, saved: "Saved") -> int:
        """Its number, or 0 in a game that has no missions."""
        return 0

    def record_name(self, pace: str) -> str:
        """Each pace keeps its own records. The name begins with that of the rules."""
        return self.name if pace == PACES[0] else "{} {}".format(self.name, pace)

    def course(self, seed: int) -> "list[Cell]":
        """The foods in order, where they are fixed."""
        return []

    def lacks(self) -> "str | None":
        """What is missing from a pupil's own rules, or None if they can be played."""
        return None

    def merit(self, record: "Record") -> "tuple[int, bool, int]":
        """A key for sorting records, from worst to best. The measure counts first. Then the shorter
        time wins in a race, and the fewer moves in other games. A record with a time beats one
        without, so that any two records can be compared."""
        is_timed = "time_ms" in record
        return record[self.measure], is_timed, -record["time_ms" if is_timed else "moves"]

    def is_better(self, record: "Record", best: "Record | None") -> bool:
        return not best or self.merit(record) > self.merit(best)
