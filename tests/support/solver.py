"""The fewest moves of a mission, by trying every way. It has no code of the game or the bot."""

from itertools import pairwise, permutations

from tests.support.referee import CELLS, VECTORS, step


def _at_least(head, foods, in_order):
    def moves(cells):
        return sum(
            abs(a - b) for one, other in pairwise(cells) for a, b in zip(one, other, strict=True)
        )

    return min(moves((head, *it)) for it in ([foods] if in_order else permutations(foods)))


def after_move(mission, body, foods, way):
    """The snake and the foods that are left, or None if the move is fatal."""
    cell = step(body[0], way)
    eats = cell in (foods if mission.by_heart else foods[:1])
    rest = body if eats else body[:-1]
    if cell not in CELLS or cell in rest or cell in mission.stones:
        return None
    at = foods.index(cell) if eats else len(foods)
    return (cell, *rest), foods[:at] + foods[at + 1 :]


def _way_within(mission, body, foods, moves):
    if not foods:
        return []
    if _at_least(body[0], foods, not mission.by_heart) > moves or not moves:
        return None
    for way in VECTORS:
        after = after_move(mission, body, foods, way)
        if after and (rest := _way_within(mission, *after, moves - 1)) is not None:
            return [way, *rest]
    return None


def shortest_way(mission, most_moves=24):
    ways = (_way_within(mission, mission.snake, mission.food, it) for it in range(most_moves + 1))
    return next((it for it in ways if it is not None), None)
