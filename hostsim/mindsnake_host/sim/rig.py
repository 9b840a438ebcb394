"""A rig is what stands between the game and the simulated robot."""

from abc import ABC, abstractmethod
from typing import Self

from mindsnake_host.sim.robot import Robot


class Rig(ABC):
    """Each is built as `Rig(robot, options, listeners, folder)`, where `folder` keeps the settings
    and records. Without one, nothing is kept."""

    robot: Robot

    @property
    @abstractmethod
    def is_running(self) -> bool:
        """False once the game's program has ended."""

    @abstractmethod
    def step(self) -> None:
        """Run the game for one step, and move the robot's clock on."""

    def quit(self) -> None:
        """Ask the program to end in good order. Further steps carry it out."""
        self.robot.press("back")

    def close(self) -> None:  # noqa: B027
        """Leave nothing running."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
