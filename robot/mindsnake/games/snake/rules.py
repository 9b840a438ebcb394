"""The snake's rule sets."""

from mindsnake.cube import CUBE, inside
from mindsnake.games.snake.narrator import Narrator
from mindsnake.games.snake.playing import Snake
from mindsnake.head import HeadSteering
from mindsnake.phases.base import Context, Phase
from mindsnake.rules import Rules


class Level:
    """`move_ms` of None runs on at the pace of the level before; `food_moves` of None is food
    that does not expire by moves."""

    def __init__(self, move_ms: "int | None", ends_at: int, food_moves: "int | None") -> None:
        self.move_ms = move_ms
        self.ends_at_length = ends_at
        self.food_moves = food_moves


class Standard(Rules):
    """Every other rule set names only what it changes. With no clock, a button makes the move."""

    endings = ("wall", "tail")
    narrator = Narrator  # type: type[Narrator]
    levels = (Level(5000, 3, 10), Level(4000, 6, 8), Level(3000, 9, 6))  # type: tuple[Level, ...]
    # A game begun on this level never leaves it.
    sticky_level = None  # type: int | None

    # A fatal move is refused, and the game goes on.
    is_forgiving = False
    # After the game, the player's route is compared with the shortest.
    has_stars = True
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
    # A game that is begun on this level says "danger" before a fatal move.
    warns_on_level = 1  # type: int | None

    def __init__(self, name: str) -> None:
        super().__init__(name)
        is_list = isinstance(self.levels, (tuple, list))  # or `lacks` will say so
        self.level_count = len(self.levels) if is_list else 0
        centre = "Centre: pause, go on" if self.has_clock else "Centre: move"
        self.buttons = ("Left: where is food?", "Right: where am I?", centre)

    def start(self, context: Context, level: int) -> Phase:
        if context.head.zero is None:
            context.head.take_zero()
        return Snake(context, self, level, HeadSteering(context.head))

    def lacks(self) -> "str | None":
        body, levels = self.body, self.levels
        if tuple(self.size) != CUBE:
            return "the size (3, 3, 3), since the voice has addresses for that cube only"
        if not (body and len(set(body)) == len(body) and all(inside(it, CUBE) for it in body)):
            return "a body of different cells inside the cube"
        if not (self.level_count and levels[0].move_ms is not None):
            return "a list of levels, the first of them with a time for a move"
        return None


class Original(Standard):
    levels = (Level(5000, 3, None), Level(None, 6, None), Level(3000, 9, None))
    sticky_level = 2
    clock_waits = False
    has_soft_cue = False
    food_is_reachable = False
    food_every_ms = 20000
    warns_on_level = None


class Endless(Standard):
    levels = (*Standard.levels[:2], Level(3000, 27, 6))


class Practice(Standard):
    levels = (Level(0, 5, None),)
    has_clock = False
    is_forgiving = True
    is_ranked = False  # a snake that cannot die would beat any other
    warns_on_level = None


class Race(Standard):
    levels = (Level(0, 9, None),)
    has_clock = False
    is_race = True  # the food follows a course that the seed fixes
    warns_on_level = None
