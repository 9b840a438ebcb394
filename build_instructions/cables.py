"""One tidy way for each cable to lie. The checks measure it, and the guides draw it."""

import numpy as np
from scipy.interpolate import make_interp_spline

from build_instructions.ldraw import CM_PER_LDU, PITCH_LDU, Array, transform
from build_instructions.mechanism import CARRIER, Mechanism
from build_instructions.model import DOWN, FAR, NEAR, RIGHT, UP, Model, at
from build_instructions.parts import BRICKS, MOTORS

RADIUS_LDU = 6
# Behind the robot, on the way to the brick. B's keeps outside the circle that its motor sweeps.
_FREE = {
    "A": (at(18, 58, 70), at(16, 60, 150), at(-50, 75, 215), at(-165, 85, 220)),
    "B": (at(305, 270, 140), at(230, 130, 225), at(40, 95, 245), at(-130, 100, 215)),
}


def _curve(stops: Array, points: int) -> Array:
    along = np.append(0, np.linalg.norm(np.diff(stops, axis=0), axis=1).cumsum())
    return np.array(make_interp_spline(along, stops)(np.linspace(0, along[-1], points)))


def _plug(model: Model, port: str) -> list[Array]:
    motor = model.motors[port]
    socket = motor.point(MOTORS[motor.part].socket)
    return [socket + 8 * UP, socket + 15 * DOWN]


def clip(model: Model) -> Array:
    """The middle of the gap between the clip's two long pins."""
    first, second = model.clip
    return (first.position + second.position) / 2


def loop(model: Model) -> Array:
    """The part of B's cable that turns with motor B, at rest: from its socket to the clip."""
    (inside, outside), end = _plug(model, "B"), clip(model)
    level = end + DOWN * (DOWN @ (outside - end))
    bottom = (outside + level) / 2 + 48 * DOWN
    return _curve(np.array([inside, outside, bottom, level, end + PITCH_LDU * DOWN, end]), 31)


def route(mechanism: Mechanism, port: str, a_deg: float = 0) -> Array:
    """From the motor to the brick."""
    model = mechanism.model
    start = np.array(_plug(model, port))
    if port == "B":
        beyond = clip(model) + np.array([22 * UP + 4 * RIGHT, 42 * UP + 40 * RIGHT])
        carried = np.vstack([loop(model)[::3], beyond])
        start = transform(mechanism.pose(a_deg, 0)[CARRIER], carried)
    end = model.brick.point(BRICKS[model.brick.part].ports[port])
    return _curve(np.vstack([start, *_FREE[port], end + 20 * FAR, end + 12 * NEAR]), 120)


def length_cm(points: Array) -> float:
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum() * CM_PER_LDU)
