"""The words for what happens in a game."""

from mindsnake.announcer import Announcer
from mindsnake.cube import CENTRE, digits
from mindsnake.events import Event
from mindsnake.games.snake.game import Game
from mindsnake.phases.base import PATIENCE_MS, Lines
from mindsnake.saved import Record

# A second question this soon counts as asking again, even if the snake has moved in between.
AGAIN_MS = 2000


def _standing(record: Record, is_tie: bool) -> "list[tuple[str, ...]]":
    """Says the length. A race adds its time, and a tie with the record adds the moves."""
    length = ("len", str(record["length"]))
    if record.get("time_ms"):
        return [length, ("time", str((record["time_ms"] + 500) // 1000))]
    return [length, ("moves", str(record["moves"]))] if is_tie else [length]


class Narrator:
    """Hears a game's events, and answers the player's two questions."""

    patience_ms = PATIENCE_MS

    def __init__(self, announcer: Announcer, game: Game) -> None:
        self._announcer = announcer
        self._game = game
        self._heading = None  # type: str | None
        self._asked = None  # type: tuple[str, int, int] | None

    def hear(self, event: Event) -> None:
        """An event goes to the method of its name, if there is one."""
        handler = getattr(self, "_on_" + event["event"], None)
        if handler:
            handler(event)

    def step(self, elapsed_ms: int) -> None:
        """Time passes, in a game with no clock."""

    def reminder(self) -> Lines:
        """What to say to a player who does nothing, in a game with no clock."""
        return [self._advice(), self._food()]

    def answer_centre_press(self) -> bool:
        """Centre was pressed in a game with a clock. The game pauses, unless this returns True."""
        return False

    def refusal(self, direction: str) -> "str | None":
        """A reason, beyond the rules, why the snake may not go that way."""
        return None

    def say_food(self, now_ms: int) -> None:
        """Say the food's address. In a game that cannot be lost, a second question gets the way."""
        game = self._game
        self._announcer.drop("advice", "where", "heading")
        wants_way = self._is_asked_again("food", now_ms) and game.rules.is_forgiving and game.food
        way = game.route_to(game.food[0]) if wants_way else []
        if way:
            self._announcer.drop("food")
            self._announcer.say("where", [way])
        elif self._announcer.has_news("food"):
            self._announcer.ask_again("food")
        else:
            self._announcer.say("food", [self._food()])

    def say_where(self, now_ms: int) -> None:
        """Say the head's cell and the heading. A second question gets the whole body."""
        self._announcer.drop("advice", "heading")
        if self._is_asked_again("where", now_ms):
            rest = [digits(cell) for cell in self._game.body[1:]]
            self._announcer.say("where", [self._length(), self._head(), *rest])
        else:
            self._announcer.say("where", [self._head()])
            self._say_heading(is_news=False)

    def _is_asked_again(self, question: str, now_ms: int) -> bool:
        before, moves = self._asked, self._game.moves
        if (
            before
            and before[0] == question
            and (before[1] == moves or now_ms - before[2] < AGAIN_MS)
        ):
            self._asked = None
            return True
        self._asked = (question, moves, now_ms)
        return False

    def _food(self) -> "tuple[str, ...]":
        return ("food", *digits(self._game.food[0])) if self._game.food else ("nofood",)

    def _head(self) -> "tuple[str, ...]":
        return ("head", *digits(self._game.body[0]))

    def _length(self) -> "tuple[str, ...]":
        return ("len", str(len(self._game.body)))

    def _say_heading(self, is_news: bool) -> None:
        if self._heading:
            self._announcer.say("heading", [(self._heading,)], is_news)

    def _warn(self) -> None:
        self._announcer.drop("danger")
        game, level = self._game, self._game.rules.warns_on_level
        danger = game.danger(self._heading) if self._heading and level == game.first_level else None
        if danger:
            self._announcer.say("danger", [("danger", danger)])

    def _advice(self) -> "tuple[str, ...]":
        return ("practice" if self._game.rules.is_forgiving else "race",)

    def _on_start(self, event: Event) -> None:
        if self._game.rules.has_clock:
            self._announcer.say("start", [("start",), ("level", str(event["level"]))], is_news=True)
        else:
            self._announcer.say("advice", [self._advice()])
        place = ("center",) if self._game.body[0] == CENTRE else self._head()
        self._announcer.say("centre", [place], is_news=True)

    def _on_aim(self, event: Event) -> None:
        is_turn = self._heading is not None
        self._heading = event["direction"]
        if is_turn:
            self._announcer.drop("advice", "heading", "refusal")
            self._announcer.turn(event["direction"])
            self._warn()
        else:
            self._say_heading(is_news=True)

    def _on_move(self, event: Event) -> None:
        self._announcer.drop("start", "advice", "centre", "where", "heading", "refusal")
        self._announcer.tick(event["direction"])
        if event["ate"]:  # a racer has no time for the length
            self._announcer.say(
                "meal", [("eat",), () if self._game.rules.is_race else self._length()]
            )
        if self._game.rules.is_forgiving:
            self._announcer.say("where", [self._head()])
        self._warn()

    def _on_refused(self, event: Event) -> None:
        self._announcer.say_next("refusal", event["reason"])

    def _on_level(self, event: Event) -> None:
        lines = [("fanfare",), ("levelup", str(event["level"]))]
        self._announcer.say("level", lines, is_news=True)
        self._warn()

    def _on_food(self, event: Event) -> None:
        self._announcer.drop("food")
        if event["cells"]:
            cue = [("expire",)] if event["expired"] else []
            self._announcer.say("food", [*cue, self._food()], is_news=True)
            self._warn()  # again, so that the warning is the last thing heard

    def _on_resume(self, event: Event) -> None:
        self._announcer.say_next("pause", "resume")
        if event["reason"] != "player":
            # The fault or the list cut everything short, so give the whole picture again.
            self._announcer.say("where", [self._head()], is_news=True)
            self._say_heading(is_news=True)
            self._announcer.say("food", [self._food()], is_news=True)
            self._warn()

    def _on_end(self, event: Event) -> None:
        self._announcer.drop_lines()
        result = event["result"]
        if result == "quit":
            return
        if result == "win":
            lines = [("fanfare",), ("win",)]  # type: list[tuple[str, ...]]
        else:
            lines = [(result,), (*self._head(), event["direction"]), ("end",)]
        best = event.get("best")
        is_tie = best is not None and best["length"] == event["length"]
        lines += _standing(event, is_tie)
        if event["record"]:
            lines.append(("record",))
        elif best and best["length"] >= event["length"]:
            length, *more = _standing(best, is_tie)
            lines += [("best", *length), *more]
        self._announcer.say("verdict", lines)
        stars = event.get("stars")
        if stars:  # the stars have their own topic, so that the next game need not wait for them
            self._announcer.say("stars", [("star",) * stars, ("stars_{}".format(stars),)])
