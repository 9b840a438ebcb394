"""Rule sets, as data."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.cube import CENTRE, CUBE

if TYPE_CHECKING:
    from mindsnake.cube import Cell  # noqa: F401

# A move takes once, twice or three times as long.
PACES = ("normal", "slow", "slower")


class Level:
    """`move_ms` of None runs on at the pace of the level before; `food_moves` of None is food
    that does not expire by moves."""

    def __init__(self, move_ms: "int | None", ends_at: int, food_moves: "int | None") -> None:
        self.move_ms = move_ms
        self.ends_at_length = ends_at
        self.food_moves = food_moves


class Rules:
    """The `standard` rules. Every other rule set names only what it changes."""

    name = "standard"
    # What the player steers with. The flat games have other controls.
    control = "head"
    size = CUBE  # type: Cell
    body = (CENTRE,)  # type: tuple[Cell, ...]
    levels = (Level(5000, 3, 10), Level(4000, 6, 8), Level(3000, 9, 6))  # type: tuple[Level, ...]
    # A game begun on this level never leaves it.
    sticky_level = None  # type: int | None

    # Without a clock, a button makes the move.
    has_clock = True
    # A fatal move is refused, and the game goes on.
    is_forgiving = False
    # The food follows a course that the seed fixes, and a stopwatch runs.
    is_race = False
    # The teacher sets the food and says when it is over. It sets no record.
    is_lesson = False
    # The clock waits for news, and for a head that is still turning.
    clock_waits = True
    # A soft tone comes a second before each beat.
    has_soft_cue = True
    quickening_ms = 10
    fastest_ms = 1500
    # The time for a move at each score, in place of the levels' times. The last one holds.
    pace_by_score_ms = ()  # type: tuple[int, ...]

    food_count = 1
    food_is_replaced = True
    food_is_reachable = True
    # Food comes, and goes, by the clock and not at once.
    food_every_ms = None  # type: int | None
    food_scores_level = False

    may_follow_tail = True
    warns_on_level = 1  # type: int | None

    @property
    def title(self) -> str:
        return self.name.capitalize()


class Original(Rules):
    name = "original"
    levels = (Level(5000, 3, None), Level(None, 6, None), Level(3000, 9, None))
    sticky_level = 2
    clock_waits = False
    has_soft_cue = False
    food_is_reachable = False
    food_every_ms = 20000
    warns_on_level = None


class Endless(Rules):
    name = "endless"
    levels = (*Rules.levels[:2], Level(3000, 27, 6))


class Practice(Rules):
    name = "practice"
    levels = (Level(0, 5, None),)
    has_clock = False
    is_forgiving = True
    warns_on_level = None


class Race(Rules):
    name = "race"
    levels = (Level(0, 9, None),)
    has_clock = False
    is_race = True
    warns_on_level = None


class Learn(Practice):
    name = "learn"
    levels = (Level(0, 9, None),)
    is_lesson = True
    food_count = 0
    food_is_replaced = False


_ALL = (
    Rules(),
    Original(),
    Endless(),
    Practice(),
    Race(),
    Learn(),
)
RULES = {rules.name: rules for rules in _ALL}
