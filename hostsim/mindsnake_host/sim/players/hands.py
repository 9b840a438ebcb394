"""A player at a keyboard, working the simulated robot."""

from collections import deque

from mindsnake import games
from mindsnake.events import Event
from mindsnake_host.sim.robot import Robot

MOVE = "centre"
MAX_QUEUE = 8


class Hands:
    """A listener. Keys are quicker than the simulated hand, so in a game with no clock a move waits
    for the turn typed before it, and a turn for the move typed before it."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._is_clockless = False
        self._takes_turns = False
        self._asked: deque[str] = deque()
        self._awaits_move = False

    def __call__(self, event: Event) -> None:
        kind = event["event"]
        if kind == "start":
            self._is_clockless = not games.rules(event["rules"]).has_clock
        if kind in ("start", "resume", "pause", "end"):
            self._takes_turns = self._is_clockless and kind in ("start", "resume")
            self._asked.clear()
        if kind in ("move", "refused", "pause", "end"):
            self._awaits_move = False

    def point(self, direction: str) -> None:
        if self._takes_turns:
            self._ask(direction)
        else:
            self._robot.point(direction)

    def press(self, button: str) -> None:
        if button == MOVE and self._takes_turns:
            self._ask(MOVE)
        else:
            self._robot.press(button, hold_ms=0)  # a key is never held

    def act(self) -> None:
        while self._asked and not self._awaits_move:
            if self._asked[0] != MOVE:
                self._robot.point(self._asked.popleft())
            elif self._robot.head.is_moving:
                return
            else:
                self._robot.press(self._asked.popleft())
                self._awaits_move = True

    def _ask(self, direction_or_move: str) -> None:
        if len(self._asked) < MAX_QUEUE:
            self._asked.append(direction_or_move)
