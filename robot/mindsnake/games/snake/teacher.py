"""The narrators of the lesson. One sets the tasks of the lesson plan, and judges each try. The
other follows, with the clock running."""

from mindsnake.announcer import Announcer
from mindsnake.cube import Cell, cell_at, digits, distance, neighbour
from mindsnake.events import Event
from mindsnake.games.snake.game import Game
from mindsnake.games.snake.lesson_plan import (
    ASK,
    EAT,
    FOLLOWED_BY,
    FOOD_TO_ASK_FOR,
    GO,
    POINT,
    TASKS,
    TRY,
)
from mindsnake.games.snake.narrator import Narrator
from mindsnake.phases.base import Lines


def _cell(address: str) -> Cell:
    return cell_at(int(address[0]), int(address[1]))


class Teacher(Narrator):
    patience_ms = 10000

    def __init__(self, announcer: Announcer, game: Game) -> None:
        super().__init__(announcer, game)
        self._tasks = list(TASKS)
        self._opening, self._goal, self._target = self._tasks[0]
        self._cut_opening = self._opening
        self._is_done = True
        self._has_hinted = False

    def step(self, elapsed_ms: int) -> None:
        if self._goal == POINT and self._heading == self._target and self._announcer.is_silent():
            self._is_done = True  # the head already pointed that way
        if self._is_done:
            self._set_next_task()

    def reminder(self) -> Lines:
        """The teacher says its reminder itself, as a prompt that lasts until the next try."""
        self._explain()
        self._prompt(with_help=True)
        return []

    def refusal(self, direction: str) -> "str | None":
        if self._goal == TRY:
            return None if direction == self._target else "lesson"
        if self._goal in (GO, EAT):
            here, there = self._game.body[0], _cell(self._target)
            if distance(neighbour(here, direction), there) < distance(here, there):
                return None
        return "lesson"

    def say_food(self, now_ms: int) -> None:
        self._cut_short()
        if self._game.food:
            super().say_food(now_ms)
        else:
            self._prompt()
        self._is_done |= self._target == "learn_ask_food"

    def say_where(self, now_ms: int) -> None:
        self._cut_short()
        super().say_where(now_ms)
        self._is_done |= self._target == "learn_ask_head"

    def _set_next_task(self) -> None:
        if not self._tasks:
            if not self._announcer.has_lines("refusal"):  # so that "tail" is heard first
                self._game.result = "win"
            return
        self._opening, self._goal, self._target = self._tasks.pop(0)
        self._is_done = self._has_hinted = False
        if self._goal in (EAT, ASK):
            self._game.put_food(_cell(self._target if self._goal == EAT else FOOD_TO_ASK_FOR))
        self._explain()
        self._prompt()

    def _explain(self) -> None:
        if self._opening:
            self._announcer.say("opening", [(self._opening,), FOLLOWED_BY.get(self._opening, ())])
            self._cut_opening, self._opening = self._opening, None

    def _cut_short(self) -> None:
        """Stop talking. A task's explanation that was cut short comes again with the reminder."""
        if self._announcer.has_lines("opening"):
            self._opening = self._cut_opening
        self._announcer.drop("opening", "prompt", "refusal")

    def _prompt(self, with_help: bool = False) -> None:
        goal, target = self._goal, self._target
        if goal in (GO, EAT):
            lines = [("food" if goal == EAT else "learn_go", *target)]
            if with_help:
                lines = [self._place(), *lines, self._help(_cell(target))]
        elif goal == ASK:
            lines = [(target,)]
        elif goal == TRY and self._heading == target:
            lines = [("learn_move",)]
        else:
            lines = [("learn_point", target)]
        self._announcer.say("prompt", lines)

    def _help(self, there: Cell) -> "tuple[str, ...]":
        """A hint first, and the answer only after that."""
        if self._has_hinted:
            return ("learn_way", *self._game.route_to(there))
        self._has_hinted = True
        return ("learn_hint_key" if there[1] == self._game.body[0][1] else "learn_hint_layer",)

    def _place(self) -> "tuple[str, ...]":
        return ("learn_at", *digits(self._game.body[0]))

    def _on_start(self, event: Event) -> None:
        """Says nothing, since the first task opens the lesson."""

    def _on_food(self, event: Event) -> None:
        """Says nothing, since the task's prompt names the food."""

    def _on_aim(self, event: Event) -> None:
        """A wrong turn skips no explanation: the sentence that it interrupts starts again."""
        is_turn, self._heading = self._heading is not None, event["direction"]
        if not is_turn:
            return
        self._announcer.drop("heading")
        self._announcer.turn(event["direction"])
        if self._goal == POINT and self._heading == self._target:
            self._cut_short()
            self._is_done = True
        elif self._goal in (POINT, TRY) and not self._is_done:
            self._prompt()

    def _on_move(self, event: Event) -> None:
        self._cut_short()
        self._announcer.drop("food", "heading")
        self._announcer.tick(event["direction"])
        meal = [("eat",), self._length()] if event["ate"] else []
        self._announcer.say("where", [*meal, self._place()])
        self._is_done = self._goal == TRY or self._game.body[0] == _cell(self._target)

    def _on_refused(self, event: Event) -> None:
        if self._is_done:
            return
        self._cut_short()
        direction = event["direction"]
        danger = self._game.danger(direction)
        if self._goal in (POINT, ASK):
            self._prompt()
        elif self._goal == TRY and direction == self._target:
            self._announcer.say("refusal", [(event["reason"],)])
            self._is_done = True
        else:
            ahead = neighbour(self._game.body[0], direction)
            astray = ("learn_blocked",) if danger else ("learn_astray", *digits(ahead))
            self._announcer.say("refusal", [astray, ("learn_undone",)])
            self._prompt(with_help=True)

    def _on_pause(self, event: Event) -> None:
        self._cut_short()

    def _on_resume(self, event: Event) -> None:
        self.reminder()

    def _on_end(self, event: Event) -> None:
        if event["result"] == "win":
            self._announcer.say("opening", [("fanfare",)])


class BeatTeacher(Narrator):
    _has_hinted = False

    def answer_centre_press(self) -> bool:
        self._announcer.say("advice", [("learn_just_point",)], is_news=True)
        return True

    def _head(self) -> "tuple[str, ...]":
        return ("learn_at", *digits(self._game.body[0]))

    def _on_start(self, event: Event) -> None:
        self._announcer.say("start", [("learn_beat",), ("learn_just_point",)], is_news=True)
        self._announcer.say("centre", [self._head()], is_news=True)

    def _on_move(self, event: Event) -> None:
        """The food is named again, as a pupil has much else to think of."""
        super()._on_move(event)
        if not event["ate"]:
            self._announcer.say("food", [self._food()], gives_way=True)

    def _on_refused(self, event: Event) -> None:
        game = self._game
        way = ("learn_way", *game.route_to(game.food[0])) if self._has_hinted else ()
        self._has_hinted = True
        self._announcer.drop("danger", "food")
        lines = [(event["reason"],), ("learn_undone",), self._head(), self._food(), way]
        self._announcer.say("where", lines, is_news=True)

    def _on_end(self, event: Event) -> None:
        self._announcer.drop_lines()
        if event["result"] == "win":
            self._announcer.say("verdict", [("fanfare",), ("learn_end",)])
