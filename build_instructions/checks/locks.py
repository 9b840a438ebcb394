"""Whether a tug takes the robot apart."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from build_instructions.checks.solids import solid
from build_instructions.checks.use import DIRECTIONS
from build_instructions.ldraw import Array
from build_instructions.mechanism import HEAD, TOLERANCE_LDU, Mechanism
from build_instructions.model import shift

# Far enough to meet a neighbour, and too little to free a pin.
_TUG_LDU = 4


def _drags(mechanism: Mechanism, way: Array) -> Array:
    """Whether the body of each row, moved that way, must take the body of each column along."""
    place = {body: index for index, body in enumerate(mechanism.bodies)}
    drags = np.zeros((len(place), len(place)))
    ties = [mechanism.of(motor) for motor in mechanism.model.motors.values()]
    for joint in mechanism.joints:
        is_across = np.linalg.norm(np.cross(joint.axis, way)) > TOLERANCE_LDU
        # B turns all the way round, so nothing can reach round its hub. The grip of an axle in
        # cross-shaped holes is all that the head can have, and it counts nowhere else.
        grips_head = joint.in_cross_hole and joint.male in mechanism.groups[HEAD]
        if is_across or grips_head:
            ties.append([joint.male, joint.female])
    for first, second in ties:
        drags[place[first], place[second]] = drags[place[second], place[first]] = 1
    # Only within a group: what lies in the way at rest need not do so in another pose.
    for group in mechanism.groups.values():
        still = {solid(body): place[body] for body in group}
        for body in group:
            moving = solid(body)
            moving.move(shift(_TUG_LDU * way))
            others = [shape for shape, index in still.items() if index != place[body]]
            drags[place[body], [still[shape] for shape in moving.hits(others)]] = 1
    return drags


def locked(mechanism: Mechanism) -> Iterator[str]:
    """No straight pull parts the brick, the motors and the head by sliding pins alone.

    Pins have no friction here. A piece takes another along only if a pin lies across the pull,
    or if it runs into it. Some single piece always comes off, or nothing could be built.
    """
    model = mechanism.model
    chain = {
        "the head": model.nose,
        "motor B": model.motors["B"],
        "motor A": model.motors["A"],
        "the brick": model.brick,
    }
    places = {name: mechanism.bodies.index(mechanism.of(p)[0]) for name, p in chain.items()}
    for direction, way in DIRECTIONS.items():
        drags = _drags(mechanism, way)
        for pulled, held in pairwise(chain):
            dragged = breadth_first_order(drags, places[pulled], return_predecessors=False)
            if places[held] not in dragged:
                yield f"pulled {direction}, {pulled} slides off {held}"
