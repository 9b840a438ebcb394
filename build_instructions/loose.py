"""Two loose motors on a table, each with a beam on its hub. They steer as the robot does."""

from dataclasses import dataclass, replace

import numpy as np

from build_instructions.designs.placing import beam, pin, place
from build_instructions.ldraw import Array
from build_instructions.model import DOWN, FAR, POSES, RIGHT, UP, Model, Piece, at, turn
from build_instructions.parts import MOTORS

_HUBS = {"A": at(-125, 0, 0), "B": at(125, 0, 0)}
_BEAM_COLOUR = 27


@dataclass(frozen=True)
class LooseMotor:
    """It has turned by `count_deg` from rest, where its beam points right."""

    motor: Piece
    count_deg: float

    @property
    def _motion(self) -> Array:
        return turn(self.motor.position, self.motor.counting_axis, self.count_deg)

    @property
    def pointing(self) -> Array:
        return np.array(self._motion[:3, :3] @ RIGHT)

    @property
    def pieces(self) -> list[Piece]:
        """The beam is last."""
        hub = self.motor.position
        pins = [pin(hub + at(x, 30, 0), DOWN) for x in (-20, 20)]
        pointer = replace(beam(5, hub + at(-20, 40, 0), RIGHT, UP), colour=_BEAM_COLOUR)
        return [self.motor, *(piece.moved(self._motion) for piece in (*pins, pointer))]


def poses(model: Model) -> dict[str, dict[str, LooseMotor]]:
    """By direction and port. Each motor lies with the face up that B shows to the player."""
    part = model.motors["B"].part
    a, b = (place(part, hub, -MOTORS[part].sign * UP, FAR) for hub in _HUBS.values())
    return {
        direction: {"A": LooseMotor(a, a_deg), "B": LooseMotor(b, b_deg)}
        for direction, a_deg, b_deg in POSES
    }
