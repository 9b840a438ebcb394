"""Whether gravity moves anything: the unpowered motors, or the whole robot."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
from scipy.spatial import ConvexHull

from build_instructions import cables
from build_instructions.checks.solids import corners, hull_centre, table_y
from build_instructions.ldraw import CM_PER_LDU, Array, transform, triangles
from build_instructions.mechanism import BASE, CARRIER, HEAD, TOLERANCE_LDU, Mechanism
from build_instructions.model import DOWN, Piece
from build_instructions.parts import BRICKS, MOTORS

# The friction figures are estimates and so are the centres of mass, hence the wide margin.
FRICTION_SHARE = 1 / 3
MIN_TILT_DEG = 25
ABS_G_PER_CM3 = 1.05
# Assumed: a light brick, which is the worse for tipping; the weight of a cable; and how hard the
# free part of B's cable pulls at its clip, in whichever direction is worst.
BRICK_G = 150
CABLE_G_PER_CM = 0.3
CABLE_PULL_G = 25

_POSES_DEG = list(product(range(-90, 91, 15), range(0, 360, 15)))


@cache
def mass_g(part: str) -> float:
    if part in MOTORS:
        return MOTORS[part].mass_g
    if part in BRICKS:
        return BRICK_G
    volume_ldu3 = np.linalg.det(triangles(f"{part}.dat")).sum() / 6
    return float(volume_ldu3 * CM_PER_LDU**3 * ABS_G_PER_CM3)


def _loads(mechanism: Mechanism) -> dict[str, Array]:
    """For each group, (mass x position, mass): a pose's matrix moves that as it does a point."""
    motors = mechanism.model.motors
    hubs = [mechanism.of(motor)[1] for motor in motors.values()]
    loads = {name: np.zeros(4) for name in mechanism.groups}
    for name, group in mechanism.groups.items():
        for piece in dict.fromkeys(body.piece for body in group if body not in hubs):
            for part in piece.parts:
                centre = transform(piece.matrix, hull_centre(f"{part}.dat"))
                loads[name] += mass_g(part) * np.append(centre, 1)
    loop = cables.loop(mechanism.model)
    loads[CARRIER] += CABLE_G_PER_CM * cables.length_cm(loop) * np.append(loop.mean(axis=0), 1)
    return loads


def cable_torque_g_cm(mechanism: Mechanism) -> float:
    centre, axis = mechanism.axis("A")
    lever_ldu = np.linalg.norm(np.cross(cables.clip(mechanism.model) - centre, axis))
    return float(CABLE_PULL_G * lever_ldu * CM_PER_LDU)


def worst_torque_g_cm(mechanism: Mechanism) -> dict[str, float]:
    """What gravity and B's cable put on each motor, in the worst pose."""
    loads, worst = _loads(mechanism), {"A": 0.0, "B": 0.0}
    for angles in _POSES_DEG:
        pose = mechanism.pose(*angles)
        for port, mount, carried in (("A", BASE, (CARRIER, HEAD)), ("B", CARRIER, (HEAD,))):
            centre, axis = mechanism.axis(port)
            load = np.sum([pose[name] @ loads[name] for name in carried], axis=0)
            lever = load[:3] - load[3] * transform(pose[mount], centre)
            torque = np.cross(lever, DOWN) @ pose[mount][:3, :3] @ axis * CM_PER_LDU
            worst[port] = max(worst[port], abs(float(torque)))
    worst["A"] += cable_torque_g_cm(mechanism)
    return worst


def limit_g_cm(motor: Piece) -> float:
    return MOTORS[motor.part].friction_g_cm * FRICTION_SHARE


def holds_its_pose(mechanism: Mechanism) -> Iterator[str]:
    for port, torque in worst_torque_g_cm(mechanism).items():
        limit = limit_g_cm(mechanism.model.motors[port])
        if torque > limit:
            yield f"motor {port} has to hold {torque:.0f} g cm, and its limit is {limit:.0f}"


def tipping_angle_deg(mechanism: Mechanism) -> float:
    """The least tilt of the table that tips the robot in some pose; negative if it falls as is."""
    points, table = np.vstack([corners(b) for b in mechanism.groups[BASE]]), table_y(mechanism)
    feet = points[points[:, 1] > table - TOLERANCE_LDU][:, [0, 2]]
    if np.linalg.matrix_rank(feet - feet[0], TOLERANCE_LDU) <= 1:
        return 0.0  # it balances on a line
    edges = ConvexHull(feet).equations
    loads, angles_deg = _loads(mechanism), []
    for angles in _POSES_DEG:
        pose = mechanism.pose(*angles)
        total = np.sum([pose[name] @ load for name, load in loads.items()], axis=0)
        x, y, z = total[:3] / total[3]
        angles_deg.append(np.degrees(np.arctan2(-(edges @ [x, z, 1]).max(), table - y)))
    return float(min(angles_deg))


def stands(mechanism: Mechanism) -> Iterator[str]:
    if (angle_deg := tipping_angle_deg(mechanism)) < MIN_TILT_DEG:
        yield f"the robot tips at a tilt of {angle_deg:.1f} degrees, and must take {MIN_TILT_DEG}"
