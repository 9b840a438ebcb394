"""Where the player stands among the missions, and what the menu and the list say of that."""

from mindsnake.games.snake.missions.plan import MISSIONS, STARS
from mindsnake.phases.base import Context, Lines, OwnItems
from mindsnake.saved import Saved

FAILURES_FOR_HINT, FAILURES_FOR_SKIP = 2, 4
AGAIN, SKIP, CHOOSE = "again", "skip", "mission"


def record_name(number: int) -> str:
    """The same at every pace, so that a slow player climbs too."""
    return "missions {}".format(number)


def current(saved: Saved) -> int:
    """The settings may name a mission that only another release has."""
    return min(saved.settings["mission"], len(MISSIONS))


def stars(saved: Saved) -> "list[int]":
    """The best of each mission that has been reached, or 0 if it was never won."""
    records = [(saved.records or {}).get(record_name(it + 1)) for it in range(len(MISSIONS))]
    earned = [it.stars(best["moves"]) if best else 0 for it, best in zip(MISSIONS, records)]
    after_won = [at + 2 for at, it in enumerate(earned) if it]
    return earned[: max(saved.settings["reached"], current(saved), *after_won)]


class Ladder(OwnItems):
    """It lasts as long as the program. What must last longer is in the settings and records."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._failures = {}  # type: dict[int, int]  # since each mission was last won
        self._to_improve = None  # type: int | None  # just won, with stars to spare

    @property
    def number(self) -> int:
        return current(self._context.saved)

    def is_hint_due(self, number: int) -> bool:
        return self._failures.get(number, 0) >= FAILURES_FOR_HINT

    def new_ideas(self, number: int) -> "list[str]":
        """Those that were not heard in this run, nor met in an earlier mission that was won. Stars
        of later missions may be another child's."""
        earlier = zip(MISSIONS[: number - 1], stars(self._context.saved))
        known = self._context.told.union(*(it.ideas() for it, earned in earlier if earned))
        return [it for it in MISSIONS[number - 1].ideas() if it not in known]

    def begin(self, number: int) -> None:
        self._to_improve = None
        self._reach(number)

    def finish(self, number: int, earned: int) -> Lines:
        """Goes on to the next mission, if this one has earned stars. Returns what to add to the
        verdict."""
        self._failures[number] = 0 if earned else self._failures.get(number, 0) + 1
        if not earned:
            return [("offer_skip",), ("list_hint",)] if self._may_skip(number) else []
        bests = stars(self._context.saved)
        lines = [("all_stars", str(sum(bests)))] if sum(bests) else []  # type: Lines
        if max([earned, *bests[number - 1 : number]]) < STARS:
            self._to_improve = number
            if self._context.is_untold("offer_stars"):
                lines += [("offer_stars",), ("list_hint",)]
        if self.number == number:  # or else a deploy has chosen another meanwhile
            self._go_to(self._next())
        return [("missions_done",)] * (number == len(MISSIONS)) + lines

    def _may_skip(self, number: int) -> bool:
        return self._failures.get(number, 0) >= FAILURES_FOR_SKIP

    def _next(self) -> int:
        """After the last mission comes the first of those with the fewest stars."""
        if self.number < len(MISSIONS):
            return self.number + 1
        bests = stars(self._context.saved)[:-1]
        return bests.index(min(bests)) + 1

    def _go_to(self, number: int) -> None:
        self._reach(self.number)
        self._context.choose("mission", number)
        self._reach(number)

    def _reach(self, number: int) -> None:
        if number > self._context.settings["reached"]:
            self._context.choose("reached", number)

    def items(self) -> "tuple[str, ...]":
        return (
            *((AGAIN,) if self._to_improve else ()),
            *((SKIP,) if self._may_skip(self.number) else ()),
            CHOOSE,
        )

    def name(self, item: "str | None" = None) -> Lines:
        if item and not item.isdigit():
            return [("name_" + item,)]
        number = int(item or self.number)
        earned = stars(self._context.saved)[number - 1]
        return [("mission", str(number), *(["stars_{}".format(earned)] if earned else []))]

    def choose(self, item: str) -> "tuple[tuple[str, ...], int]":
        if item == CHOOSE:
            reached = len(stars(self._context.saved))
            return tuple([str(it + 1) for it in range(reached)]), self.number - 1
        others = {AGAIN: self._to_improve, SKIP: self._next()}
        self._go_to(others.get(item) or int(item))
        return (), 0
