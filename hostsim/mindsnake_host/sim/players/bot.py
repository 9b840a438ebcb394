"""A player who only listens. It shares no code with the game, hears only clips that were played
to their end, and acts only through the head and the buttons. If it wins, the voice says enough.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from mindsnake_host.sim.head import VECTORS, Vector
from mindsnake_host.sim.players.catcher import Catcher
from mindsnake_host.sim.players.climber import Climber
from mindsnake_host.sim.players.pupil import Pupil, cell_at

Body = tuple[Vector, ...]

CELLS = [(x, y, z) for x in range(3) for y in range(3) for z in range(3)]
CENTRE = (1, 1, 1)
NEIGHBOURS = {
    (x, y, z): {
        direction: (x + dx, y + dy, z + dz)
        for direction, (dx, dy, dz) in VECTORS.items()
        if (x + dx, y + dy, z + dz) in CELLS
    }
    for x, y, z in CELLS
}
LEVEL_BUTTONS = {1: "left", 2: "centre", 3: "right"}
MENUS = ("menu", "again", "begin", "ready")
REACTION_MS = 200
# A hand needs this long to make any turn before the beat.
TURN_MS = 1400
# With no meal for this many moves, the bot risks being trapped rather than circle for ever.
PATIENCE_MOVES = 40
# In a game with no clock, it presses centre after this much silence.
OWN_MOVE_MS = 1000


class EarsAndHands(Protocol):
    """All that the bot may know of the robot."""

    now_ms: int
    heard: list[str]

    def point(self, direction: str) -> None: ...
    def press(self, button: str) -> None: ...


class Player(Protocol):
    """This bot, or a pupil's own."""

    is_done: bool
    games_and_meals: int

    def act(self) -> None: ...


MakeBot = Callable[[Any, int, int], Player]  # of the robot, the games to play and the level


def _moves(body: Body) -> list[tuple[str, Vector]]:
    return [(way, cell) for way, cell in NEIGHBOURS[body[0]].items() if cell not in body[:-1]]


def _survives(body: Body, moves: int) -> bool:
    return moves == 0 or any(_survives((cell, *body[:-1]), moves - 1) for _, cell in _moves(body))


def choose(body: Body, food: Vector | None, heading: str, is_careful: bool) -> str:
    """The first move of a shortest safe way to the food, or else a move that stays safe."""
    # Food that lies under the tail is fatal, as the tail stays when the snake eats.
    first = [move for move in _moves(body) if not move[1] == food == body[-1]]
    first.sort(key=lambda move: move[0] != heading)
    queue = deque((way, cell, body) for way, cell in first if food)
    seen = set()
    while queue:
        way, cell, before = queue.popleft()
        after = (cell, *before[:-1])
        if cell == food:
            grown = (cell, *before)
            is_safe = not is_careful or len(grown) == len(CELLS) or _survives(grown, len(grown))
            if is_safe and cell not in before:
                return way
        elif after[:3] not in seen:
            seen.add(after[:3])
            queue.extend((way, near, after) for _, near in _moves(after))
    # Food can come at any time, and the middle is near to everything.
    first.sort(key=lambda move: -len(NEIGHBOURS[move[1]]))
    safe = (way for way, cell in first if _survives((cell, *body[:-1]), len(body)))
    return next(safe, first[0][0] if first else heading)


class Bot:
    def __init__(self, robot: EarsAndHands, games: int, level: int = 1) -> None:
        self.is_done = False
        self.games_and_meals = 0
        self._robot = robot
        self._games_left = games
        self._level = level
        self._listened = len(robot.heard)
        self._is_playing = False
        self._is_fly = False  # the menu names the game
        self._catcher = Catcher(robot.press)
        self._think_at_ms: int | None = None
        self._press_at_ms: int | None = None
        self._forget()

    def _forget(self) -> None:
        self._trail: Body = (CENTRE,)
        self._length = 1
        self._food: Vector | None = None
        self._heading = self._pointing = "right"
        self._topic = ""
        self._digits: list[int] = []
        self._tick_ms: int | None = None
        self._beat_ms = 3000
        self._hungry_moves = 0
        self._has_clock = False  # until a level is named
        self._pupil: Pupil | Climber | None = None

    def act(self) -> None:
        robot = self._robot
        while self._listened < len(robot.heard):
            self._listened += 1
            self._hear(robot.heard[self._listened - 1].removesuffix("_keys"))
        if self._pupil:
            self._pupil.act(robot.now_ms)
        if self._think_at_ms is not None and robot.now_ms >= self._think_at_ms:
            self._think_at_ms = None
            self._think()
        if self._press_at_ms is not None and robot.now_ms >= self._press_at_ms:
            self._press_at_ms = robot.now_ms + 3 * OWN_MOVE_MS
            robot.press("centre")

    def _hear(self, clip: str) -> None:
        if not self._is_playing:
            self._is_fly |= clip == "name_fly"
            if clip in MENUS:
                self._start()
            return
        self._is_fly |= clip == "fly_rules"
        if clip == "learn_beat":  # the lesson goes on as a game
            self._forget()
            self._has_clock, self._pointing = True, ""
        elif clip.startswith("learn_") and not (self._pupil or self._has_clock):
            self._pupil = Pupil(self._robot.point, self._robot.press)
        elif clip == "mission" and not self._pupil:
            self._pupil = Climber(self._robot.point, self._robot.press)
        if clip in ("end", "win", "learn_end"):
            self._is_playing = False
            self._think_at_ms = self._press_at_ms = self._pupil = None
        elif self._is_fly:
            self._catcher.hear(clip)
        elif self._pupil:
            self._pupil.hear(clip, self._robot.now_ms)
        elif clip != "soon":
            self._follow_the_game(clip)
            may_move = self._food and not self._has_clock
            self._press_at_ms = self._robot.now_ms + OWN_MOVE_MS if may_move else None

    def _follow_the_game(self, clip: str) -> None:
        if clip == "tick":
            self._moved()
        elif clip.isdigit():
            self._hear_digit(int(clip))
        else:
            self._topic, self._digits = clip, []
            if clip in VECTORS:
                self._heading = clip
            elif clip == "level":
                self._has_clock = True
            elif clip == "expire":
                self._food = None
            elif clip == "center":
                self._pointing = ""
                self._think_soon()

    def _start(self) -> None:
        self.is_done = self._games_left == 0
        if not self.is_done:
            self._games_left -= 1
            self.games_and_meals += 1
            self._is_playing = True
            self._forget()
            self._robot.press(LEVEL_BUTTONS[self._level])

    def _moved(self) -> None:
        now_ms = self._robot.now_ms
        if self._tick_ms is not None:
            self._beat_ms = min(self._beat_ms, now_ms - self._tick_ms)
        self._tick_ms = now_ms
        cell = NEIGHBOURS[self._trail[0]].get(self._heading, self._trail[0])
        self._trail = (cell, *self._trail[: len(CELLS)])
        self._hungry_moves += 1
        if cell == self._food:
            self._food, self._hungry_moves = None, 0
            self._length += 1
            self.games_and_meals += 1
        self._think_soon()

    def _hear_digit(self, digit: int) -> None:
        self._digits.append(digit)
        match self._topic, self._digits:
            case "food", [layer, key]:
                self._food = cell_at(layer, key)
                # Too near the beat, the safe way that the head already points is the better one.
                since_ms = self._robot.now_ms - (self._tick_ms or self._robot.now_ms)
                if self._hungry_moves == 0 or since_ms < self._beat_ms - TURN_MS:
                    self._think_soon()
            case "len", [length] if self._length < length < 10:  # noqa: PLR2004
                self._length = length  # it ate food that it had not yet heard of
                self._food = None
                self._think_soon()

    def _think_soon(self) -> None:
        self._think_at_ms = self._robot.now_ms + REACTION_MS

    def _think(self) -> None:
        body = self._trail[: self._length]
        way = choose(body, self._food, self._heading, self._hungry_moves < PATIENCE_MOVES)
        if way != self._pointing:
            self._pointing = way
            self._robot.point(way)
