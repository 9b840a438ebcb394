"""What a user's own program can do with the robot, in a `Simulation` or as a bot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from mindsnake.brick import BUTTONS
from mindsnake.cube import DIRECTIONS
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim.players.script import HOLDABLE, MAX_S, SPELLINGS
from mindsnake_host.sim.robot import Robot


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise MindSnakeError(f"{name} is {value!r}, not one of {', '.join(map(str, choices))}.")


class Verbs(ABC):
    """`press`, `hold`, `point` and `wait` let `seconds` pass, and return the clips that were heard
    whole in that time."""

    _robot: Robot
    heard: list[str]

    @abstractmethod
    def _run_until(self, end_ms: int) -> None: ...

    def press(self, button: str, seconds: float = 0.2) -> list[str]:
        self._robot.press(_one_of("button", button, BUTTONS))
        return self._pass(seconds)

    def hold(self, button: str, seconds: float = 1.6) -> list[str]:
        self._robot.hold(_one_of("button", button, HOLDABLE))
        return self._pass(seconds)

    def point(self, direction: str, seconds: float = 1) -> list[str]:
        self._robot.point(_one_of("direction", direction, DIRECTIONS))
        return self._pass(seconds)

    def wait(self, seconds: float) -> list[str]:
        return self._pass(seconds)

    def _pass(self, seconds: float) -> list[str]:
        heard = len(self.heard)
        self._run_until(self._after(seconds))
        return self.heard[heard:]

    def _after(self, seconds: float) -> int:
        if not (isinstance(seconds, int | float) and 0 <= seconds <= MAX_S):
            raise MindSnakeError(f"seconds is {seconds!r}, but must be 0 to {MAX_S:,}.")
        return self._robot.now_ms + round(seconds * 1000)


def _one_of(name: str, word: str, choices: tuple[str, ...]) -> str:
    word = SPELLINGS.get(str(word), word)
    check_choice(name, word, choices)
    return word
