"""Plays a mission as the bot plays: by ear, with no code of the game's."""

import heapq
from collections.abc import Callable, Set
from functools import cache
from itertools import count

from mindsnake_host.sim.head import VECTORS, Vector
from mindsnake_host.sim.players.pupil import TURN_MS, cell_at

Body = tuple[Vector, ...]

# The robot has named all the food once it has been silent for this long.
LISTEN_MS = 900
REACTION_MS = 200


@cache
def ahead(cell: Vector, way: str) -> Vector:
    x, y, z = (at + by for at, by in zip(cell, VECTORS[way], strict=True))
    return x, y, z


@cache
def _least_moves(head: Vector, foods: frozenset[Vector]) -> int:
    """With nothing in the way."""
    return min(
        (
            sum(abs(a - b) for a, b in zip(head, it, strict=True)) + _least_moves(it, foods - {it})
            for it in foods
        ),
        default=0,
    )


def safe_moves(body: Body, foods: Set[Vector], stones: Set[Vector]) -> list[tuple[str, Body]]:
    found = []
    for way in VECTORS:
        cell = ahead(body[0], way)
        rest = body if cell in foods else body[:-1]
        if 0 <= min(cell) <= max(cell) <= 2 and cell not in rest and cell not in stones:  # noqa: PLR2004
            found.append((way, (cell, *rest)))
    return found


def first_move(body: Body, foods: Set[Vector], stones: Set[Vector]) -> str | None:
    """Of a shortest way through all the foods. More food may follow a single one, so that way does
    not end with the snake shut in, unless every way does."""
    order, seen, into_dead_end = count(), set(), None
    queue = [(0, 0, next(order), "", body, frozenset(foods))]
    while queue:
        _, to_go, _, first, body, left = heapq.heappop(queue)
        moves = safe_moves(body, left, stones)
        if not left and (moves or len(foods) > 1):
            return first
        into_dead_end = into_dead_end or (None if left else first)
        for way, after in moves:
            if (state := (after, left - {after[0]})) not in seen:
                seen.add(state)
                cost = 1 - to_go + _least_moves(after[0], state[1])
                heapq.heappush(queue, (cost, to_go - 1, next(order), first or way, *state))
    return into_dead_end


class Climber:
    """It points, and then presses Centre. That makes a move, or else it starts the beat."""

    def __init__(self, point: Callable[[str], None], press: Callable[[str], None]) -> None:
        self._point = point
        self._press = press
        self._body: Body = ()
        self._foods: set[Vector] = set()
        self._stones: set[Vector] = set()
        self._heading = self._pointing = self._topic = ""
        self._digits: list[int] = []
        self._has_moved = self._has_beat = False
        self._think_at_ms: int | None = None
        self._press_at_ms: int | None = None

    def hear(self, clip: str, now_ms: int) -> None:
        if clip.isdigit():
            self._hear_digit(int(clip))
        elif clip == "tick":
            self._moved()
        elif clip != "soon":
            self._topic, self._digits = clip, []
            self._heading = clip if clip in VECTORS else self._heading
            self._has_beat |= clip in ("start", "resume") and not self._has_moved
        if clip == "tick":  # the food that it was about to head for may be eaten
            self._think_at_ms = None
        if clip in ("start", "fewest") and self._has_moved:  # the task is told again after a fault
            self._pointing, self._think_at_ms, self._press_at_ms = "", None, None
        is_news = clip in ("tick", "food") or (clip.isdigit() and self._topic in ("food", "to_eat"))
        if is_news and self._foods and self._press_at_ms is None:
            self._think_at_ms = now_ms + (REACTION_MS if self._has_moved else LISTEN_MS)

    def act(self, now_ms: int) -> None:
        if self._think_at_ms is not None and now_ms >= self._think_at_ms:
            self._think_at_ms = None
            way = self._choose()
            if way != self._pointing:
                self._point(way)
            self._press_at_ms = None if self._has_beat else now_ms + TURN_MS
            self._pointing = way
        if self._press_at_ms is not None and now_ms >= self._press_at_ms:
            self._press_at_ms = None
            self._press("centre")

    def _choose(self) -> str:
        return first_move(self._body, self._foods, self._stones) or self._pointing

    def _hear_digit(self, digit: int) -> None:
        self._digits.append(digit)
        if len(self._digits) % 2 or self._topic not in ("food", "stones", "head"):
            return
        cell = cell_at(*self._digits[-2:])
        if self._topic == "food":
            self._foods.add(cell)
        elif self._topic == "stones":
            self._stones.add(cell)
        elif not self._has_moved:
            self._body = (*self._body[: len(self._digits) // 2 - 1], cell)

    def _moved(self) -> None:
        self._has_moved, cell = True, ahead(self._body[0], self._heading)
        self._body = (cell, *(self._body if cell in self._foods else self._body[:-1]))
        self._foods.discard(cell)
