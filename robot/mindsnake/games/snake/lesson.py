"""The lesson: the rest pose, the teacher's tasks, and then a game on the beat."""

from mindsnake.games.snake.playing import Snake
from mindsnake.games.snake.rules import Level, Practice, Standard
from mindsnake.games.snake.teacher import BeatTeacher, Teacher
from mindsnake.head import HeadSteering
from mindsnake.phases.base import Context, Lines, Phase


class Learn(Practice):
    """The teacher sets the food, and says when it is over."""

    narrator = Teacher
    levels = (Level(0, 9, None),)
    leads_to = "standard"
    needs_zero = has_stars = food_is_replaced = False
    food_count = 0

    def start(self, context: Context, level: int) -> Phase:
        return RestPose(context, self) if context.head.is_built else super().start(context, level)


class Lesson(Learn):
    sequel = "beat"


class Beat(Standard):
    """The clock runs, and there is no way to lose."""

    narrator = BeatTeacher
    levels = (Level(5000, 3, None),)
    is_forgiving = leads_to_level_one = True
    is_ranked = has_stars = False
    leads_to = "standard"


class RestPose(Phase):
    """The first task, which gives the head a new zero."""

    def __init__(self, context: Context, rules: Learn) -> None:
        super().__init__(context)
        self._rules = rules
        context.announcer.say("opening", [("learn_hello",), ("learn_rest",)])

    def _prompt(self) -> None:
        self._context.announcer.say("opening", [("learn_rest",)])

    def reminder(self) -> Lines:
        return [("learn_rest",)]

    def press(self, button: str) -> Phase:
        if button != "centre":
            self._prompt()
            return self
        self._context.announcer.silence()
        self._context.head.take_zero()
        self._context.take_up_changes()
        if self._context.settings["contest"] is not None:
            return self._context.start(1)
        return Snake(self._context, self._rules, 1, HeadSteering(self._context.head))

    def thaw(self, counts_jumped: bool) -> None:
        self._prompt()
