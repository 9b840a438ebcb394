"""The rules of the cube, written a second time, as a checker of events. It imports no game code."""

from collections import deque

from mindsnake_host.sim.head import VECTORS

CELLS = {(x, y, z) for x in range(3) for y in range(3) for z in range(3)}
WINS_AT = {"standard": 9, "original": 9, "endless": 27, "practice": 5, "race": 9}
WINS_AT |= {"lesson": 6, "beat": 3}


def step(cell, direction):
    return tuple(here + by for here, by in zip(cell, VECTORS[direction], strict=True))


def shortest_route(body, goal):
    """By search over whole bodies, so it is exact. None where there is no route."""
    queue, seen = deque([(tuple(body), 0)]), set()
    while queue:
        body, moves = queue.popleft()
        for direction in VECTORS:
            cell = step(body[0], direction)
            after = (cell, *body[:-1])
            if cell in CELLS and cell not in body[:-1] and after not in seen:
                if cell == goal:
                    return moves + 1
                seen.add(after)
                queue.append((after, moves + 1))
    return None


class Referee:
    def __init__(self, rules=None, level=None):
        self.rules, self.level = rules, level
        self.body, self.food = [(1, 1, 1)], []
        self._food_moves = self._food_lasts = 0
        self.stones, self.fewest = [], None  # in a mission

    def __call__(self, event):
        getattr(self, "on_" + event["event"], lambda event: None)(event)

    def on_start(self, event):
        self.__init__(event["rules"], event["level"])
        self.body, self.stones = ([*map(tuple, event.get(it, ()))] for it in ("body", "stones"))
        self.fewest = event.get("fewest")
        assert self.fewest or self.body == [(1, 1, 1)]

    def on_move(self, event):
        cell = step(self.body[0], event["direction"])
        body = [cell, *(self.body if cell in self.food else self.body[:-1])]
        assert [tuple(it) for it in event["body"]] == body
        assert cell in CELLS - set(self.stones)
        assert len(set(body)) == len(body) <= (27 if self.fewest else WINS_AT[self.rules])
        self.body = body
        self._food_moves += 1
        if self.rules in ("standard", "endless"):
            assert self.food, "there is always food"
            assert self._food_moves <= max(self._food_lasts, 27)

    def on_level(self, event):
        self.level += 1
        assert event["level"] == self.level
        assert len(self.body) == 3 * self.level - 3

    def on_food(self, event):
        before, self.food = self.food, [tuple(cell) for cell in event["cells"]]
        if self.fewest:
            assert not before or self.body[0] in before, "a mission's food stays until it is eaten"
            return
        free = CELLS - set(self.body)
        assert set(self.food) <= (CELLS if self.rules == "race" else free)
        assert len(self.food) <= 1
        if self.rules in ("original", "race", "lesson") or not self.food:
            return
        if before and before[0] in free:
            assert self.rules not in ("practice", "beat"), "food stays in practice"
            assert self._food_moves >= self._food_lasts
            assert self.food != before or self._reachable(free - set(before)) is False
        route = shortest_route(self.body, self.food[0])
        assert route or not self._reachable(free)
        self._food_moves, self._food_lasts = 0, max(12 - 2 * self.level, (route or 0) + 2)

    def _reachable(self, cells):
        return any(shortest_route(self.body, cell) for cell in cells)

    def on_end(self, event):
        assert event["length"] == len(self.body)
        is_long_enough = not self.food if self.fewest else len(self.body) == WINS_AT[self.rules]
        # The lesson goes on for a while at its last length.
        assert (
            is_long_enough
            if event["result"] == "win"
            else not is_long_enough or self.rules == "lesson"
        )
        if self.fewest and event["result"] == "win":
            assert event["stars"] == {0: 3, 1: 2, 2: 2}.get(event["moves"] - self.fewest, 1)
        elif event["result"] == "astray":
            assert event["moves"] == 2 * self.fewest + 6
        elif event["result"] == "stone":
            assert step(self.body[0], event["direction"]) in self.stones
        elif event["result"] in ("wall", "tail"):
            cell = step(self.body[0], event["direction"])
            assert self.rules not in ("practice", "beat", "lesson")
            solid = self.body if cell in self.food else self.body[:-1]
            assert cell not in CELLS if event["result"] == "wall" else cell in solid
