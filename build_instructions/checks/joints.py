"""Whether the pieces hold together, and move only where they should."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import null_space

from build_instructions.ldraw import PITCH_LDU, Array
from build_instructions.mechanism import BASE, CARRIER, TOLERANCE_LDU, Body, Mechanism
from build_instructions.model import UP
from build_instructions.parts import FASTENERS, PINS, TYRES

_STILL = 1e-6


def seated(mechanism: Mechanism) -> Iterator[str]:
    """A pin clicks into round holes of two pieces or more. An axle needs a cross to grip it."""
    for body in mechanism.bodies:
        joints = [joint for joint in mechanism.joints if joint.male is body]
        pins = [joint for joint in joints if not joint.is_axle]
        # A knob pin's knob is a hole for an axle.
        held = {j.female for j in joints} | {j.male for j in mechanism.joints if j.female is body}
        if body.piece.part in PINS and len(held) <= 1:
            yield f"{body} does not join two pieces"
        if body.piece.part in FASTENERS - PINS and not any(j.in_cross_hole for j in joints):
            yield f"{body} is not gripped by a cross-shaped hole"
        for female in dict.fromkeys(joint.female for joint in pins):
            here = [joint for joint in pins if joint.female is female]
            if any(joint.in_cross_hole for joint in here):
                yield f"{body} is in a cross-shaped hole of {female}"
            if max(np.linalg.norm(j.ends[1] - j.ends[0]) for j in here) < PITCH_LDU - TOLERANCE_LDU:
                yield f"{body} is only part of the way into {female}"


def connected(mechanism: Mechanism) -> Iterator[str]:
    """Three separate groups, with a motor between each and the next."""
    groups = mechanism.groups
    grouped = [body for group in groups.values() for body in group]
    yield from (f"{body} is loose" for body in mechanism.bodies if body not in grouped)
    if len(grouped) > len(set(grouped)):
        yield "a motor's hub is pinned fast"
    for port, group in (("A", BASE), ("B", CARRIER)):
        if mechanism.of(mechanism.model.motors[port])[0] not in groups[group]:
            yield f"motor {port} is not fixed to the {group}"


def _forbidden(point: Array, axis: Array, *, turns: bool, slides: bool) -> Array:
    """The rows that a joint demands be zero, in a twist (spin, velocity at the origin)."""
    across = np.eye(3) - np.outer(axis, axis)
    spin = np.hstack([np.eye(3), np.zeros((3, 3))])
    velocity = np.hstack([np.cross(point / PITCH_LDU, np.eye(3)), np.eye(3)])
    return np.vstack([across @ spin if turns else spin, across @ velocity if slides else velocity])


def _may_spin(mechanism: Mechanism, body: Body) -> bool:
    """Pins may. So may a wheel that lies flat, with its axle, since it cannot roll."""
    held = [body, *(joint.female for joint in mechanism.joints if joint.male is body)]
    return body.piece.part in PINS or any(
        other.piece.part in TYRES and abs(other.matrix[:3, 2] @ UP) == 1 for other in held
    )


def rigid(mechanism: Mechanism) -> Iterator[str]:
    """With the brick held and both motors locked, only pins may still spin.

    Every round hole counts as a frictionless hinge. Solving for all small motions at once also
    finds linkages, such as a parallelogram, that counting pins would miss.
    """
    columns = {body: slice(6 * i, 6 * i + 6) for i, body in enumerate(mechanism.bodies)}
    rows = []

    def tie(first: Body, second: Body | None, forbidden: Array) -> None:
        rows.append(np.zeros((6, 6 * len(columns))))
        rows[-1][:, columns[first]] = forbidden
        if second:
            rows[-1][:, columns[second]] = -forbidden

    tie(mechanism.of(mechanism.model.brick)[0], None, np.eye(6))
    for motor in mechanism.model.motors.values():
        case, hub = mechanism.of(motor)
        tie(case, hub, np.eye(6))
    for joint in mechanism.joints:
        turns = not joint.in_cross_hole
        slides = turns and joint.is_axle
        forbidden = _forbidden(joint.ends[0], joint.axis, turns=turns, slides=slides)
        tie(joint.male, joint.female, forbidden)
    motions = null_space(np.linalg.qr(np.vstack(rows), mode="r"), rcond=1e-9)
    for body, column in columns.items():
        if not _may_spin(mechanism, body) and np.abs(motions[column]).max(initial=0) > _STILL:
            yield f"{body} can swivel or slide"
