"""The rules at work: one snake, its food and the time to its next move."""

# `random` would load hashlib and OpenSSL on the brick. This is the generator beneath it, and
# Python promises the same random() sequence for a seed in every version.
from _random import Random
from collections.abc import Callable

from mindsnake.cube import CUBE, DIRECTIONS, Cell, cells, inside, neighbour
from mindsnake.phases.base import Context
from mindsnake.rules import Rules

SPARE_MOVES = 2
# The most moves that still earn three stars, or two, as a share of the shortest safe routes.
THREE_STARS_PERCENT, TWO_STARS_PERCENT = 125, 175


class Level:
    """`move_ms` of None runs on at the pace of the level before; `food_moves` of None is food
    that does not expire by moves."""

    def __init__(self, move_ms: "int | None", ends_at: int, food_moves: "int | None") -> None:
        self.move_ms = move_ms
        self.ends_at_length = ends_at
        self.food_moves = food_moves


class SnakeRules(Rules):
    """All that a rule set can change, with the values of `standard`. In a game with no clock, a
    button makes the move."""

    endings = ("wall", "tail")  # type: tuple[str, ...]
    about = ("help_goal", "help_danger")  # type: tuple[str, ...]
    levels = (Level(5000, 3, 10), Level(4000, 6, 8), Level(3000, 9, 6))  # type: tuple[Level, ...]
    # A game that begins on this level stays on it.
    sticky_level = None  # type: int | None

    # After the game, the player's route is compared with the shortest.
    has_stars = True
    # The clock waits while new food or a new level is announced, and for a head that is turning.
    clock_waits = True
    # A soft tone comes a second before each beat.
    has_soft_cue = True
    quickening_ms = 10
    fastest_ms = 1500
    # The time for a move at each score, in place of the levels' times. Higher scores use the last.
    pace_by_score_ms = ()  # type: tuple[int, ...]

    food_count = 1
    food_is_replaced = True
    food_is_reachable = True
    food_scores_level = False

    stones = ()  # type: tuple[Cell, ...]
    may_follow_tail = True
    # A game that is begun on this level says "danger" before a fatal move.
    warns_on_level = 1  # type: int | None

    def __init__(self, name: str) -> None:
        super().__init__(name)
        is_list = isinstance(self.levels, (tuple, list))  # or `lacks` will say so
        self.level_count = len(self.levels) if is_list else 0
        centre = "Centre: pause, go on" if self.has_clock else "Centre: move"
        self.buttons = ("Left: where is food?", "Right: where am I?", centre)

    @property
    def goal_length(self) -> int:
        return self.levels[-1].ends_at_length

    def help(self, context: Context) -> "list[str]":
        food_goes = self.food_every_ms or self.levels[0].food_moves
        return [
            *self.about,
            *("learn_ask_food", *(["help_way"] if self.is_forgiving else [])),
            *("learn_ask_head", "help_snake", *(["learn_pause"] if self.has_clock else [])),
            *(["help_gone", "expire"] if food_goes else []),
            *(["help_stars"] if self.has_stars else []),
            "help_volume",
        ]

    def course(self, seed: int) -> "list[Cell]":
        if not self.is_race:
            return []
        from mindsnake.games.snake.course import draw_course  # noqa: PLC0415 - seldom needed

        random = Random(seed).random
        return draw_course(lambda fitting: fitting[int(random() * len(fitting))])

    def lacks(self) -> "str | None":
        body, levels = self.body, self.levels
        if tuple(self.size) != CUBE:
            return "the size (3, 3, 3), since the voice has addresses for that cube only"
        if not (body and len(set(body)) == len(body) and all(inside(it, CUBE) for it in body)):
            return "a body of different cells inside the cube"
        if not (self.level_count and levels[0].move_ms is not None):
            return "a list of levels, the first of them with a time for a move"
        return None


def routes(body: "list[Cell]", size: Cell) -> "dict[Cell, list[str]]":
    """A short safe route to each cell that has one, as the tail draws out of the way."""
    free_after = {cell: len(body) - index for index, cell in enumerate(body)}
    found = {body[0]: []}  # type: dict[Cell, list[str]]
    frontier = [body[0]]
    for cell in frontier:
        moves = len(found[cell]) + 1
        for direction in DIRECTIONS:
            near = neighbour(cell, direction)
            if near not in found and inside(near, size) and free_after.get(near, 0) <= moves:
                found[near] = [*found[cell], direction]
                frontier.append(near)
    return found


class Game:
    """Reports each change as `emit(event, **fields)`. It reads no clock: `wait` gives it time."""

    def __init__(
        self,
        rules: SnakeRules,
        level: int,
        seed: int,
        emit: "Callable[..., None]",
        slowness: int = 1,
    ) -> None:
        self.rules = rules
        self.level = level = min(level, len(rules.levels))
        self.first_level = level
        self.body = list(rules.body)
        self.food = []  # type: list[Cell]
        self.moves = 0
        self.score = 0
        self.result = None  # type: str | None
        self._slowness = slowness
        self._full_ms = [it.move_ms for it in rules.levels[:level] if it.move_ms is not None][-1]
        self.left_ms = self.move_ms  # to the next move; below zero when it is late
        self._emit = emit
        self._random = Random(seed)
        self._cells = cells(rules.size)
        self._stays_on_level = level == rules.sticky_level
        self._food_every_ms = self._food_in_ms = (
            rules.food_every_ms and rules.food_every_ms * slowness
        )
        self._food_until_move = None  # type: int | None
        self._shortest_moves = self._used_moves = 0  # added up over all the meals
        self._hungry_moves = 0  # moves since the last meal, while there was food
        self._route_moves = 0  # to the food, from where the snake was when it came
        self._course = rules.course(seed)

    @property
    def move_ms(self) -> int:
        return self._full_ms * self._slowness

    def begin(self) -> None:
        if self._food_in_ms is None:
            self._serve(self.rules.food_count)

    def close(self) -> None:
        """Free the game at once. It and its owner refer to each other, through `emit`, so Python
        would keep both until its next full collection."""
        del self._emit

    def wait(self, elapsed_ms: int) -> None:
        self.left_ms -= elapsed_ms
        if self._food_in_ms is not None:
            self._food_in_ms -= elapsed_ms
            # If the move fell due first, it goes first.
            if self._food_in_ms <= min(0, self.left_ms):
                self._food_in_ms += self._food_every_ms or 0
                self._expire()

    def postpone_move(self, time_ms: int) -> None:
        """Put the next move off, if need be, so that it is at least this far away."""
        self.left_ms = max(self.left_ms, time_ms)

    def danger(self, direction: str) -> "str | None":
        """What a move that way would hit: "wall", "stone", "tail" or nothing."""
        cell = neighbour(self.body[0], direction)
        if not inside(cell, self.rules.size):
            return "wall"
        if cell in self.rules.stones:
            return "stone"
        # The tail stays where it is when the snake eats.
        tail_leaves = self.rules.may_follow_tail and cell not in self.food
        solid = self.body[:-1] if tail_leaves else self.body
        return "tail" if cell in solid else None

    def route_to(self, cell: Cell) -> "list[str]":
        """The directions that lead safely to the cell. Empty if there is no such route."""
        return routes(self.body, self.rules.size).get(cell, [])

    def put_food(self, cell: Cell) -> None:
        if self.food != [cell]:
            self.food = [cell]
            self._serve(0)

    def move(self, direction: str) -> None:
        danger = self.danger(direction)
        if danger:
            if self.rules.is_forgiving:
                self.left_ms += self.move_ms
                self._emit("refused", direction=direction, reason=danger)
            else:
                self.result = danger
            return
        cell = neighbour(self.body[0], direction)
        eats = cell in self.food
        self.body = [cell, *(self.body if eats else self.body[:-1])]
        self.moves += 1
        self._hungry_moves += bool(self.food)
        self._full_ms = max(self._full_ms - self.rules.quickening_ms, self.rules.fastest_ms)
        if eats:
            self.score += self.level if self.rules.food_scores_level else 1
        self._emit("move", direction=direction, body=self.body, ate=eats, score=self.score)
        if eats:
            self._digest(cell)
        elif self.moves == self._food_until_move:
            self._expire()
        # Counted from when the move was due, so that a late step leaves no drift.
        self.left_ms += self.move_ms

    def stars(self) -> int:
        """A game earns no more stars than it had meals, since one food can be reached by luck."""
        limits = (THREE_STARS_PERCENT, TWO_STARS_PERCENT)
        extra = sum(self._used_moves * 100 <= self._shortest_moves * it for it in limits)
        return min(1 + extra, len(self.body) - len(self.rules.body))

    def _digest(self, cell: Cell) -> None:
        rules, length = self.rules, len(self.body)
        self.food = [it for it in self.food if it != cell]
        self._shortest_moves += self._route_moves or self._hungry_moves
        self._used_moves, self._hungry_moves = self._used_moves + self._hungry_moves, 0
        if length >= min(rules.goal_length, len(self._cells)):
            self.result = "win"
        elif length >= rules.levels[self.level - 1].ends_at_length and not self._stays_on_level:
            self.level += 1
            self._full_ms = rules.levels[self.level - 1].move_ms or self._full_ms
            self._emit("level", level=self.level)
        if rules.pace_by_score_ms:
            self._full_ms = rules.pace_by_score_ms[min(self.score, len(rules.pace_by_score_ms) - 1)]
        if self._food_every_ms:
            self._food_in_ms = self.left_ms + self._food_every_ms
        serves = rules.food_is_replaced and not rules.food_every_ms and not self.result
        self._serve(1 if serves else 0)

    def _expire(self) -> None:
        expired, self.food = self.food, []
        self._serve(1, expired[0] if expired else None)

    def _serve(self, count: int, expired: "Cell | None" = None) -> None:
        for _ in range(count):
            self._add_food(expired)
        self._emit("food", cells=self.food, expired=expired is not None)

    def _add_food(self, expired: "Cell | None") -> None:
        if self._course:
            self.food = [*self.food, self._course.pop(0)]
            self._route_moves = len(self.route_to(self.food[-1]))
            return
        taken = set(self.body + self.food)
        free = [cell for cell in self._cells if cell not in taken]
        ways = {}  # type: dict[Cell, list[str]]
        if self.rules.food_is_reachable or self.rules.has_stars:
            ways = routes(self.body, self.rules.size)
        if self.rules.food_is_reachable:
            free = [cell for cell in free if cell in ways] or free
            free = [cell for cell in free if cell != expired] or free
        if not free:
            return
        cell = self.draw(free)
        self.food = [*self.food, cell]
        self._route_moves = len(ways.get(cell, ()))
        lasts = self.rules.levels[self.level - 1].food_moves
        if lasts:
            self._food_until_move = self.moves + max(lasts, self._route_moves + SPARE_MOVES)

    def draw(self, free: "list[Cell]") -> Cell:
        return free[int(self._random.random() * len(free))]
