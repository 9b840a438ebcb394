"""What is joined to what, worked out from the parts' own holes, and how the whole then moves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from build_instructions.connectors import connectors
from build_instructions.ldraw import Array, parse
from build_instructions.model import Model, Piece, turn
from build_instructions.parts import BRICKS, MOTORS, NAMES, TYRES

BASE, CARRIER, HEAD = "base", "carrier", "head"
TOLERANCE_LDU = 0.1


@dataclass(frozen=True, eq=False)
class Body:
    """One rigid thing: a whole piece, a motor's case or hub, or a wheel or its tyre."""

    piece: Piece
    file: str
    matrix: Array
    step: int

    def __str__(self) -> str:
        return f"the {NAMES.get(self.piece.part, self.piece.part)} of step {self.step}"


@dataclass(frozen=True)
class Joint:
    """The stretch `ends` over which a pin or an axle is inside a hole."""

    male: Body
    female: Body
    is_axle: bool
    in_cross_hole: bool
    ends: Array

    @property
    def axis(self) -> Array:
        return unit(self.ends[1] - self.ends[0])


def unit(vector: Array) -> Array:
    return vector / float(np.linalg.norm(vector))


def _bodies(piece: Piece, step: int) -> list[Body]:
    if piece.part in MOTORS:
        case_and_hub, _ = parse(f"{piece.part}.dat")
        return [Body(piece, r.name, piece.matrix @ r.matrix, step) for r in case_and_hub]
    # The thicker battery is the harder one to make room for.
    parts = [BRICKS[piece.part].with_rechargeable] if piece.part in BRICKS else piece.parts
    return [Body(piece, f"{part}.dat", piece.matrix, step) for part in parts]


def _joints(bodies: list[Body]) -> list[Joint]:
    placed = [(body, c.moved(body.matrix)) for body in bodies for c in connectors(body.file)]
    holes = [(body, c) for body, c in placed if not c.male]
    hole_ends = np.array([c.ends for _, c in holes])
    joints = []
    for body, male in placed:
        if not male.male:
            continue
        start, span = male.ends[0], male.ends[1] - male.ends[0]
        axis, offsets = unit(span), hole_ends - start
        in_line = np.abs(np.cross(offsets, axis)).max(axis=(1, 2)) < TOLERANCE_LDU
        inside = np.sort(np.clip(offsets @ axis, 0, span @ axis))
        for index in np.flatnonzero(in_line & (inside[:, 1] - inside[:, 0] > TOLERANCE_LDU)):
            owner, hole = holes[index]
            if owner is not body:
                ends = start + np.outer(inside[index], axis)
                joints.append(Joint(body, owner, male.cross, hole.cross, ends))
    return joints


class Mechanism:
    """The whole model, or as much of it as is built after `last_step`."""

    def __init__(self, model: Model, last_step: int | None = None) -> None:
        self.model = model
        self.bodies = [
            body
            for number, step in enumerate(model.steps[:last_step], 1)
            for piece in step.pieces
            for body in _bodies(piece, number)
        ]
        self.joints = _joints(self.bodies)
        for wheel, tyre in (self.of(piece) for piece in self.pieces if piece.part in TYRES):
            # The shadow library does not join these. A tyre grips as an axle in a cross does.
            ends = np.array([wheel.piece.point((0, 0, z)) for z in (-1, 1)])
            self.joints.append(Joint(wheel, tyre, is_axle=True, in_cross_hole=True, ends=ends))

    @property
    def pieces(self) -> list[Piece]:
        return list(dict.fromkeys(body.piece for body in self.bodies))

    @property
    def on_b(self) -> list[Piece]:
        """The pieces that turn with B's hub."""
        return [body.piece for body in self.groups[HEAD] if body.piece.part not in MOTORS]

    def of(self, piece: Piece) -> list[Body]:
        """The piece's body; for a motor, its case and hub; for a wheel, itself and its tyre."""
        return [body for body in self.bodies if body.piece is piece]

    @cached_property
    def groups(self) -> dict[str, list[Body]]:
        """Everything that is joined to the brick, to A's hub and to B's hub."""
        place = {body: index for index, body in enumerate(self.bodies)}
        linked = np.zeros((len(place), len(place)))
        for joint in self.joints:
            linked[place[joint.male], place[joint.female]] = 1
        _, labels = connected_components(linked, directed=False)
        roots = {BASE: self.model.brick, CARRIER: self.model.motors["A"]}
        roots[HEAD] = self.model.motors["B"]
        # A motor that is not built yet has no body, so its group is empty.
        root_labels = {
            name: [labels[place[body]] for body in self.of(root)[-1:]]
            for name, root in roots.items()
        }
        return {
            name: [body for body in self.bodies if labels[place[body]] in label]
            for name, label in root_labels.items()
        }

    def axis(self, port: str) -> tuple[Array, Array]:
        """A point on a motor's axis at rest, and the direction about which it counts up."""
        motor = self.model.motors[port]
        return motor.position, motor.counting_axis

    def pose(self, a_deg: float, b_deg: float) -> dict[str, Array]:
        """How each group has moved from rest when the motors read these counts."""
        carrier = turn(*self.axis("A"), a_deg)
        return {BASE: np.eye(4), CARRIER: carrier, HEAD: carrier @ turn(*self.axis("B"), b_deg)}

    def nose(self, a_deg: float, b_deg: float) -> Array:
        """The way that the nose points: straight out from B's axis."""
        centre, axis = self.axis("B")
        reach = self.model.nose.position - centre
        return self.pose(a_deg, b_deg)[HEAD][:3, :3] @ unit(reach - (reach @ axis) * axis)
