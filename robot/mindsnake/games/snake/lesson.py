"""The lesson: the rest pose, the teacher's tasks, a game on the beat, and the menu after it."""

from mindsnake.games import listed
from mindsnake.games.snake.game import Level
from mindsnake.games.snake.playing import Snake
from mindsnake.games.snake.rules import Practice, Standard
from mindsnake.games.snake.teacher import BeatTeacher, Teacher
from mindsnake.head import HeadSteering
from mindsnake.phases.base import Context, Lines, Phase
from mindsnake.phases.menu import Menu

SEQUELS = ("missions", "standard")  # the first of these that is in the list follows the lesson


class Lesson(Practice):
    """The first half has no clock. The teacher sets the food, and says when it is over."""

    levels = (Level(0, 9, None),)
    about = ("help_lesson",)
    is_lesson = True
    needs_zero = has_stars = food_is_replaced = False
    food_count = 0

    def start(self, context: Context, level: int) -> Phase:
        if context.head.is_built:
            return RestPose(context, self)
        return Tasks(context, self, 1, HeadSteering(context.head), Teacher)


class Beat(Standard):
    """In the second half the clock runs, but there is no way to lose."""

    levels = (Level(5000, 3, None),)
    about = ("help_lesson", "learn_just_point")
    is_lesson = is_forgiving = True
    is_ranked = has_stars = False

    def start(self, context: Context, level: int) -> Phase:
        if context.head.zero is None:
            context.head.take_zero()
        return OnTheBeat(context, self, 1, HeadSteering(context.head), BeatTeacher)


class RestPose(Phase):
    """The first task, which gives the head a new zero."""

    name = "rest_pose"

    def __init__(self, context: Context, rules: Lesson) -> None:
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
        return Tasks(self._context, self._rules, 1, HeadSteering(self._context.head), Teacher)

    def resume_after_fault(self, counts_jumped: bool) -> None:
        self._prompt()


class Tasks(Snake):
    def step(self, elapsed_ms: int) -> Phase:
        super().step(elapsed_ms)
        return Beat("beat").start(self._context, 1) if self.is_over else self


class OnTheBeat(Snake):
    def step(self, elapsed_ms: int) -> Phase:
        super().step(elapsed_ms)
        return FirstGameMenu(self._context, self) if self.is_over else self

    def quit(self) -> None:
        context = self._context
        if self.result:
            context.take_up_changes()
            if context.rules().is_lesson:  # a deploy may have chosen another game meanwhile
                games = [it for it in listed(context.settings["list"]) if it != "lesson"]
                if games:
                    context.choose("rules", next(it for it in (*SEQUELS, *games) if it in games))
            # Whoever has had the lesson is new to the game, even on a robot that others have used.
            context.told.clear()
            context.keep_level(1)
            if context.settings["mission"] > 1:
                context.choose("mission", 1)
        super().quit()
        sequel = context.rules()
        if self.result and sequel.has_clock and sequel.control == "head":
            more = [(it,) for it in (*sequel.about, "learn_pause")]
            context.announcer.say("verdict", context.announcer.lines_on("verdict") + more)


class FirstGameMenu(Menu):
    """No press counts until the closing words have been heard."""

    def press(self, button: str) -> Phase:
        return self if self._is_in_verdict else super().press(button)
