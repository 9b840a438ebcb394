"""The words for what happens in a game."""

from mindsnake.clips import number
from mindsnake.compat import TYPE_CHECKING
from mindsnake.cube import CENTRE, address
from mindsnake.events import Event

if TYPE_CHECKING:
    from mindsnake.announcer import Announcer
    from mindsnake.cube import Cell
    from mindsnake.game import Game

# A second question this soon counts as asking again, even if the snake has moved in between.
AGAIN_MS = 2000


def _digits(cell: "Cell") -> "tuple[str, ...]":
    layer, key = address(cell)
    return str(layer), str(key)


class Narrator:
    """Hears a game's events, and answers the player's two questions."""

    def __init__(self, announcer: "Announcer", game: "Game") -> None:
        self._announcer = announcer
        self._game = game
        self._heading = None  # type: str | None
        self._asked_where = None  # type: tuple[int, int] | None

    def hear(self, event: Event) -> None:
        """An event goes to the method of its name, if there is one."""
        handler = getattr(self, "_on_" + event["event"], None)
        if handler:
            handler(event)

    def say_food(self) -> None:
        self._announcer.drop("where", "heading")
        if not self._announcer.has_news("food"):
            self._announcer.say("food", [self._food()])

    def say_where(self, now_ms: int) -> None:
        """The head's cell and the heading; asked again, the whole body."""
        asked, game = self._asked_where, self._game
        if asked and (asked[0] == game.moves or now_ms - asked[1] < AGAIN_MS):
            self._asked_where = None
            self._announcer.drop("heading")
            rest = [_digits(cell) for cell in game.body[1:]]
            self._announcer.say("where", [self._length(), self._head(), *rest])
        else:
            self._asked_where = (game.moves, now_ms)
            self._announcer.say("where", [self._head()])
            self._say_heading(is_news=False)

    def _food(self) -> "tuple[str, ...]":
        return ("food", *_digits(self._game.food[0])) if self._game.food else ("nofood",)

    def _head(self) -> "tuple[str, ...]":
        return ("head", *_digits(self._game.body[0]))

    def _length(self) -> "tuple[str, ...]":
        return ("len", *number(len(self._game.body)))

    def _say_heading(self, is_news: bool) -> None:
        if self._heading:
            self._announcer.say("heading", [(self._heading,)], is_news)

    def _warn(self) -> None:
        self._announcer.drop("danger")
        if self._heading and self._game.level == self._game.rules.warns_on_level:
            danger = self._game.danger(self._heading)
            if danger:
                self._announcer.say("danger", [("danger", danger)])

    def _on_start(self, event: Event) -> None:
        if self._game.rules.has_clock:
            self._announcer.say(
                "start", [("start",), ("level", *number(event["level"]))], is_news=True
            )
        else:
            self._announcer.say("advice", [("practice",)])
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
        self._announcer.tick()
        if event["ate"]:
            self._announcer.say("meal", [("eat",), self._length()])
        if not self._game.rules.has_clock:
            self._announcer.say("where", [self._head()])
        self._warn()

    def _on_refused(self, event: Event) -> None:
        self._announcer.say_next("refusal", event["reason"])

    def _on_level(self, event: Event) -> None:
        lines = [("fanfare",), ("levelup", *number(event["level"]))]
        self._announcer.say("level", lines, is_news=True)
        self._warn()

    def _on_food(self, event: Event) -> None:
        self._announcer.drop("food")
        if event["cells"]:
            cue = [("expire",)] if event["expired"] else []
            self._announcer.say("food", [*cue, self._food()], is_news=True)
            self._warn()  # again, so that the warning is the last thing heard

    def _on_pause(self, event: Event) -> None:
        if event["reason"] == "player":
            self._announcer.say_next("pause", "pause")

    def _on_resume(self, event: Event) -> None:
        self._announcer.say_next("pause", "start")
        if event["reason"] != "player":
            # The fault cut everything short, so give the whole picture again.
            self._announcer.say("where", [self._head()], is_news=True)
            self._say_heading(is_news=True)
            self._announcer.say("food", [self._food()], is_news=True)
            self._warn()

    def _on_end(self, event: Event) -> None:
        self._announcer.drop_lines()
        if event["result"] != "quit":
            verdict = ("fanfare", "win") if event["result"] == "win" else (event["result"], "end")
            record = [("record",)] if event["record"] else []
            self._announcer.say("end", [verdict[:1], verdict[1:], self._length(), *record])
