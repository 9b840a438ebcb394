"""Whether the robot does what the game and the player expect of it."""

from collections.abc import Iterator

import numpy as np

from build_instructions import cables
from build_instructions.checks.solids import corners
from build_instructions.connectors import connectors
from build_instructions.ldraw import PITCH_LDU, Array, transform
from build_instructions.mechanism import BASE, CARRIER, HEAD, TOLERANCE_LDU, Body, Mechanism
from build_instructions.model import DOWN, FAR, LEFT, NEAR, RIGHT, UP
from build_instructions.parts import CABLE_CM
from mindsnake.steering import HEAD_TABLES, classify

DIRECTIONS = {"right": RIGHT, "left": LEFT, "up": UP, "down": DOWN, "farther": FAR, "closer": NEAR}


def points_true(mechanism: Mechanism) -> Iterator[str]:
    for b_deg, row_a_deg, _ in HEAD_TABLES["gimbal"]:
        for a_deg in (0, 90, 180, 270) if row_a_deg is None else (row_a_deg,):
            said = classify("gimbal", a_deg, b_deg)
            if not np.allclose(mechanism.nose(a_deg, b_deg), DIRECTIONS[said]):
                yield f"at A = {a_deg}, B = {b_deg} the game says {said}, but the nose disagrees"


def nose_stands_out(mechanism: Mechanism) -> Iterator[str]:
    """A hand finds the nose as the end that is longer, by a hole at least, than any other side."""
    centre, axis = mechanism.axis("B")
    points = np.vstack([corners(body) for body in mechanism.groups[HEAD]]) - centre
    nose = mechanism.nose(0, 0)
    sides = np.array([-nose, np.cross(axis, nose), np.cross(nose, axis)])
    if (points @ nose).max() < (points @ sides.T).max() + PITCH_LDU - TOLERANCE_LDU:
        yield "the nose does not stand out from the head"


def _hole_centres(body: Body) -> Array:
    return transform(body.matrix, np.array([c.ends.mean(axis=0) for c in connectors(body.file)]))


def mark_lines_up(mechanism: Mechanism, port: str) -> Iterator[str]:
    """At rest, a beam on the hub runs straight on into a beam that does not turn with it."""
    turning, still = {"A": (CARRIER, BASE), "B": (HEAD, CARRIER)}[port]
    if not set(mechanism.model.marks[port]) <= set(mechanism.pieces):
        yield f"the rest mark of {port} is not built"
        return
    pointer, post = (mechanism.of(piece)[0] for piece in mechanism.model.marks[port])
    if pointer not in mechanism.groups[turning] or post not in mechanism.groups[still]:
        yield f"the rest mark of {port} does not show how {port} has turned"
    own = np.round(pointer.piece.own(_hole_centres(post)) / PITCH_LDU, 2)
    in_line = {abs(z) for x, y, z in own if x == y == 0}
    # The pointer's own holes are -1, 0 and 1 along its Z.
    if not {2, 3} <= in_line:
        yield f"the rest mark of {port} does not line up"


def marks_line_up(mechanism: Mechanism) -> Iterator[str]:
    for port in mechanism.model.marks:
        yield from mark_lines_up(mechanism, port)


def cable_needed_cm(mechanism: Mechanism, port: str) -> float:
    """The length of the way that the guide draws, in the pose where it is longest."""
    return max(cables.length_cm(cables.route(mechanism, port, a_deg)) for a_deg in (-90, 0, 90))


def cables_reach(mechanism: Mechanism) -> Iterator[str]:
    for port, cable in mechanism.model.cables.items():
        if cable_needed_cm(mechanism, port) > CABLE_CM[cable]:
            yield f"cable {port} is too short"
