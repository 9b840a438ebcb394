"""The snake's rule sets."""

from mindsnake.games.snake.game import Level, SnakeRules
from mindsnake.games.snake.narrator import Narrator
from mindsnake.games.snake.playing import Snake
from mindsnake.head import HeadSteering
from mindsnake.phases.base import Context, Phase


class Standard(SnakeRules):
    """Its numbers are those of `SnakeRules`. Every other rule set names only what it changes."""

    def start(self, context: Context, level: int) -> Phase:
        if context.head.zero is None:
            context.head.take_zero()
        return Snake(context, self, level, HeadSteering(context.head), Narrator)


class Original(Standard):
    levels = (Level(5000, 3, None), Level(None, 6, None), Level(3000, 9, None))
    about = ("help_original", "help_goal")
    sticky_level = 2
    clock_waits = False
    has_soft_cue = False
    food_is_reachable = False
    food_every_ms = 20000
    warns_on_level = None


class Endless(Standard):
    levels = (*Standard.levels[:2], Level(3000, 27, 6))
    about = ("help_endless", "help_danger")


class Practice(Standard):
    levels = (Level(0, 5, None),)
    has_clock = False
    about = ("practice",)
    is_forgiving = True
    is_ranked = False  # a snake that cannot die would beat any other
    warns_on_level = None


class Race(Standard):
    levels = (Level(0, 9, None),)
    has_clock = False
    about = ("race",)
    is_race = True  # the food follows a course that the seed fixes
    warns_on_level = None
