"""The words for a mission."""

from mindsnake.announcer import Announcer
from mindsnake.cube import digits
from mindsnake.events import Event
from mindsnake.games.snake.game import Game
from mindsnake.games.snake.missions.plan import Mission
from mindsnake.games.snake.narrator import Narrator
from mindsnake.phases.base import Lines


class Guide(Narrator):
    def __init__(self, announcer: Announcer, game: Game, mission: Mission, opening: Lines) -> None:
        super().__init__(announcer, game)
        self._mission = mission
        self._has_named_food = False  # whole, before a move
        self.unheard = opening  # what was cut short of the opening, or has yet to be said
        self.hint = []  # type: Lines
        self.last_words = []  # type: Lines  # after the verdict

    def reminder(self) -> Lines:
        prompt = "start_beat" if self._mission.beat_ms else "help_move"
        return [self._head(), *self._foods(), (prompt,)]

    def put_off_opening(self) -> None:
        self.unheard = self.unheard + self._announcer.lines_on("opening")
        self._announcer.drop("opening")

    def say_food(self, now_ms: int) -> None:
        """A second question gets the stones, and the hint if one is due."""
        self.put_off_opening()
        self._announcer.drop("advice", "where", "heading")
        more = self._stones() + self.hint
        if self._is_asked_again("food", now_ms) and more:
            self._announcer.drop("food")
            self._announcer.say("where", more)
        else:
            self._announcer.say("food", self._foods())

    def say_where(self, now_ms: int) -> None:
        self.put_off_opening()
        super().say_where(now_ms)

    def _food(self) -> "tuple[str, ...]":
        if self._mission.by_heart:
            return ("to_eat", str(len(self._game.food)))
        return super()._food()

    def _foods(self) -> Lines:
        """Food that is eaten by heart is named only until the player has heard it and moved."""
        if self._mission.by_heart and not self._has_named_food:
            return [("food", *digits(cell)) for cell in self._game.food]
        return [self._food()]

    def _stones(self) -> Lines:
        cells = [digits(cell) for cell in self._mission.stones]
        return [("stones", *cells[0]), *cells[1:]] if cells else []

    def _brief(self) -> None:
        """The food follows, since what is heard last is remembered best."""
        body = self._game.body
        snake = (
            [self._length(), self._head(), *map(digits, body[1:])] if body[1:] else [self._head()]
        )
        task = [("fewest", str(len(self._mission.way))), *snake, *self._stones()]
        self._announcer.say("opening", self.unheard)
        self.unheard = []
        self._announcer.say("centre", task, is_news=True)

    def _on_start(self, event: Event) -> None:
        self._brief()

    def _on_move(self, event: Event) -> None:
        self._has_named_food |= not self._announcer.has_lines("food")
        self.put_off_opening()
        self._announcer.drop("prompt")
        super()._on_move(event)

    def _on_food(self, event: Event) -> None:
        self._announcer.say("food", self._foods() if event["cells"] else [], is_news=True)
        self._warn()

    def _on_pause(self, event: Event) -> None:
        if event["reason"] != "plan":
            self.put_off_opening()

    def _on_resume(self, event: Event) -> None:
        if event["reason"] == "player":
            self.put_off_opening()
            super()._on_resume(event)
            return
        # The fault or the list cut everything short, so give the whole picture again.
        if not self._mission.beat_ms:  # a beat waits for a press again
            self._announcer.say_next("pause", "resume")
        self._brief()
        self._say_heading(is_news=True)
        self._announcer.say("food", self._foods(), is_news=True)
        self._warn()

    def _on_end(self, event: Event) -> None:
        self._announcer.drop_lines()
        result, stars = event["result"], event.get("stars", 0)
        if result == "quit":
            return
        if stars:
            lines = [("fanfare",), ("win",), ("moves", str(event["moves"]))]  # type: Lines
            lines += [("star",) * stars, ("stars_{}".format(stars),)]
        else:
            place = () if result == "astray" else (*self._head(), event["direction"])
            lines = [(result,), place, ("end",)]
        self._announcer.say("verdict", lines)
        self._announcer.say("stars", self.last_words)  # the next mission need not wait for these
