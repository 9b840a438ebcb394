"""Follows the spoken lesson as the bot plays: by ear, with no code of the game's."""

from collections.abc import Callable

from mindsnake_host.sim.head import VECTORS, Vector

TURN_MS = 900
QUESTIONS = {"learn_ask_food": "left", "learn_ask_head": "right"}


def cell_at(layer: int, key: int) -> Vector:
    return (key - 1) % 3, 3 - layer, 2 - (key - 1) // 3


class Pupil:
    def __init__(self, point: Callable[[str], None], press: Callable[[str], None]) -> None:
        self._point = point
        self._press = press
        self._said: list[str] = []
        self._is_asking = False
        self._here: Vector = (1, 1, 1)
        self._goal: Vector | None = None
        self._move_at_ms: int | None = None

    def act(self, now_ms: int) -> None:
        if self._move_at_ms is not None and now_ms >= self._move_at_ms:
            self._move_at_ms = None
            self._press("centre")

    def hear(self, clip: str, now_ms: int) -> None:
        self._said = [*self._said[-2:], clip]
        match self._said:
            case [*_, "learn_rest" | "learn_move"]:
                self._press("centre")
            case [*_, question] if question in QUESTIONS:
                self._press(QUESTIONS[question])
                self._is_asking = question == "learn_ask_food"
            case [*_, "learn_point", direction] if direction in VECTORS:
                self._point(direction)
            case ["learn_at", layer, key] if (layer + key).isdigit():
                self._here = cell_at(int(layer), int(key))
                self._head_for_the_goal(now_ms)
            case ["learn_go" | "food", layer, key] if (layer + key).isdigit():
                if self._is_asking:  # that was only the answer
                    self._is_asking = False
                else:
                    self._goal = cell_at(int(layer), int(key))
                    self._head_for_the_goal(now_ms)

    def _head_for_the_goal(self, now_ms: int) -> None:
        goal = self._goal or self._here
        for direction, vector in VECTORS.items():
            if sum(by * (to - at) for by, to, at in zip(vector, goal, self._here, strict=True)) > 0:
                self._point(direction)
                self._move_at_ms = now_ms + TURN_MS
                return
        self._goal = None
