"""Whether there is room: at rest, while building, while playing, and for fingers and plugs."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

from build_instructions import cables
from build_instructions.checks.solids import Solid, cable_space, corners, solid, space, table_y
from build_instructions.ldraw import Array
from build_instructions.mechanism import BASE, CARRIER, HEAD, TOLERANCE_LDU, Body, Mechanism
from build_instructions.model import DOWN, Piece, shift
from build_instructions.parts import BRICKS, Box
from mindsnake_host.sim.head import MAX_A_DEG

SWEEP_DEG = range(0, 360, 5)
QUARTER_TURN_DEG = 90
MAX_STOP_DEG = 100
# Finely while a pin is still in its hole, so that a collar cannot jump through a beam.
_APPROACH_LDU = (*range(4, 64, 4), *range(70, 310, 10))
_TABLE: Box = ((-2000, TOLERANCE_LDU, -2000), (2000, 1000, 2000))
_CABLE_BOX: Box = ((-cables.RADIUS_LDU,) * 3, (cables.RADIUS_LDU,) * 3)


def no_overlap(mechanism: Mechanism) -> Iterator[str]:
    bodies = mechanism.bodies
    solids = [solid(body) for body in bodies]
    for index, body in enumerate(bodies):
        earlier = [solids[i] for i in range(index) if bodies[i].piece is not body.piece]
        yield from (f"{body} overlaps {other.name}" for other in solids[index].hits(earlier))


def buildable(mechanism: Mechanism) -> Iterator[str]:
    """In the guide's order, each piece slides home in a straight line and meets a pin or a hole,
    or else is pinned by the very next step."""
    built: dict[Body, Solid] = {}
    for step in mechanism.model.steps:
        for piece in step.pieces:
            new = {body: solid(body) for body in mechanism.of(piece)}
            name = next(iter(new))
            axes = [
                joint.axis
                for joint in mechanism.joints
                if (joint.male in new and joint.female in built)
                or (joint.female in new and joint.male in built)
            ]
            if built and not axes and not _is_pinned_next(mechanism, piece):
                yield f"{name} has nothing to hold it yet"
            elif any(np.linalg.norm(np.cross(axis, step.push)) > TOLERANCE_LDU for axis in axes):
                yield f"{name} is pushed across a pin, not along it"
            elif blocker := _in_the_way(list(new.values()), step.push, list(built.values())):
                yield f"{name} cannot get past {blocker.name}"
            for body, shape in new.items():
                shape.move(np.eye(4))
                built[body] = shape


def _is_pinned_next(mechanism: Mechanism, piece: Piece) -> bool:
    body = mechanism.of(piece)[0]
    pins = {j.male for j in mechanism.joints if j.female is body and j.male.step == body.step + 1}
    return any(j.male in pins and j.female.step < body.step for j in mechanism.joints)


def _in_the_way(moving: list[Solid], push: Array, built: list[Solid]) -> Solid | None:
    for distance in _APPROACH_LDU:
        for shape in moving:
            shape.move(shift(-distance * push))
            if hit := shape.hits(built):
                return hit[0]
    return None


def _spaces(mechanism: Mechanism) -> list[Solid]:
    brick = mechanism.model.brick
    return [cable_space("A", mechanism.model.motors["A"])] + [
        space(f"the room for the {name}", brick.matrix, box)
        for name, box in BRICKS[brick.part].keep_clear.items()
    ]


def reachable(mechanism: Mechanism) -> Iterator[str]:
    """Nothing is built over the buttons, the speaker, a socket or the battery."""
    model = mechanism.model
    solids = [solid(body) for body in mechanism.bodies if body.piece is not model.brick]
    for room in (*_spaces(mechanism), cable_space("B", model.motors["B"])):
        yield from (f"{shape.name} is in {room.name}" for shape in room.hits(solids))


def _solids(mechanism: Mechanism, group: str) -> list[Solid]:
    """Without the hubs: a hub is round, and touches its own case in every pose."""
    hubs = [hub for motor in mechanism.model.motors.values() for hub in mechanism.of(motor)[1:]]
    return [solid(body) for body in mechanism.groups[group] if body not in hubs]


def stops_deg(mechanism: Mechanism) -> list[int]:
    """For each way, the first whole degree of A at which its load meets the base, or 180."""
    base = _solids(mechanism, BASE)
    carrier = _solids(mechanism, CARRIER) + _solids(mechanism, HEAD)

    def meets(a_deg: int) -> bool:
        motion = mechanism.pose(a_deg, 0)[CARRIER]
        for shape in carrier:
            shape.move(motion)
        return any(shape.hits(base) for shape in carrier)

    angles_deg = (*range(5, QUARTER_TURN_DEG, 5), *range(QUARTER_TURN_DEG, 180))
    return [way * next((a for a in angles_deg if meets(way * a)), 180) for way in (-1, 1)]


def stops(mechanism: Mechanism) -> Iterator[str]:
    """A stops just past a quarter turn each way, and leaves the simulator's hand its range."""
    for stop_deg in stops_deg(mechanism):
        if not MAX_A_DEG < abs(stop_deg) <= MAX_STOP_DEG:
            yield f"A turns to {stop_deg} degrees, and should stop just past a quarter turn"


def b_turns_round(mechanism: Mechanism, a_deg: int) -> Iterator[str]:
    """With A held at that angle, what is on B's hub meets no other piece."""
    base, carrier, head = (_solids(mechanism, name) for name in (BASE, CARRIER, HEAD))
    for shape in carrier:
        shape.move(mechanism.pose(a_deg, 0)[CARRIER])
    for b_deg in SWEEP_DEG:
        yield from _sweep(mechanism, head, base + carrier, a_deg, b_deg)


def _sweep(
    mechanism: Mechanism, moving: list[Solid], fixed: list[Solid], a_deg: int, b_deg: int
) -> Iterator[str]:
    motion = mechanism.pose(a_deg, b_deg)[HEAD]
    for shape in moving:
        shape.move(motion)
        for other in shape.hits(fixed):
            yield f"{shape.name} hits {other.name} at A = {a_deg}, B = {b_deg}"


def free_to_turn(mechanism: Mechanism) -> Iterator[str]:
    """B turns all the way round, and A from stop to stop, with the loop of B's cable that it
    carries. Yields the first collision."""
    model = mechanism.model
    base, carrier, head = (_solids(mechanism, name) for name in (BASE, CARRIER, HEAD))
    base += [*_spaces(mechanism), space("the table", shift(table_y(mechanism) * DOWN), _TABLE)]
    carrier.append(cable_space("B", model.motors["B"]))
    carrier += [space("cable B", shift(point), _CABLE_BOX) for point in cables.loop(model)[::3]]
    envelope = [_envelope(mechanism)]
    sweep = partial(_sweep, mechanism)

    def collisions() -> Iterator[str]:
        for b_deg in SWEEP_DEG:
            yield from sweep(head, carrier, 0, b_deg)
        for a_deg in range(-QUARTER_TURN_DEG, QUARTER_TURN_DEG + 1, 5):
            yield from sweep(carrier, base, a_deg, 0)
            if any(sweep(envelope, base, a_deg, 0)):
                for b_deg in SWEEP_DEG:
                    yield from sweep(head, base, a_deg, b_deg)

    yield from islice(collisions(), 1)


def _envelope(mechanism: Mechanism) -> Solid:
    """A box round the head at every angle of B. Where it is clear, B need not be swept."""
    motor = mechanism.model.motors["B"]
    points = np.vstack([corners(body) for body in mechanism.groups[HEAD]])
    own = motor.own(points)
    radius = np.hypot(own[:, 1], own[:, 2]).max()
    box = (own[:, 0].min(), -radius, -radius), (own[:, 0].max(), radius, radius)
    return space("the head", motor.matrix, box)
