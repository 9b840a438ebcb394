"""A model is a list of steps, and a step is some pieces that are all pushed on the same way."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from build_instructions.ldraw import Array, transform
from build_instructions.parts import BRICKS, MOTORS, NAMES, TYRES
from mindsnake.steering import HEAD_TABLES

# As the player sees them.
RIGHT, UP, FAR = np.array([1.0, 0, 0]), np.array([0, -1.0, 0]), np.array([0, 0, 1.0])
LEFT, DOWN, NEAR = -RIGHT, -UP, -FAR
# Every direction of the game once: (direction, A, B).
POSES = [(direction, a_deg or 0, b_deg) for b_deg, a_deg, direction in HEAD_TABLES["gimbal"][:6]]


@dataclass(frozen=True, eq=False)
class Piece:
    """It has the model's colour for its part, unless it has a `colour` of its own."""

    part: str
    matrix: Array
    colour: int | None = None

    @property
    def position(self) -> Array:
        return self.matrix[:3, 3]

    @property
    def parts(self) -> list[str]:
        return [self.part, TYRES[self.part]] if self.part in TYRES else [self.part]

    @property
    def counting_axis(self) -> Array:
        """The direction about which a motor's count rises, right-handed."""
        return MOTORS[self.part].sign * self.matrix[:3, 0]

    def moved(self, matrix: Array) -> "Piece":
        return replace(self, matrix=matrix @ self.matrix)

    def point(self, own: tuple[float, float, float]) -> Array:
        return transform(self.matrix, np.array(own, dtype=float))

    def own(self, points: Array) -> Array:
        """Points of the model, in this piece's frame."""
        return (points - self.position) @ self.matrix[:3, :3]

    def lines(self, colours: dict[str, int]) -> list[str]:
        numbers = np.concatenate([self.position, self.matrix[:3, :3].ravel()]).round(4) + 0.0
        place = " ".join(f"{number:g}" for number in numbers)
        if self.colour is not None:
            colours = colours | {self.part: self.colour}
        return [f"1 {colours[part]} {place} {part}.dat" for part in self.parts]


@dataclass(frozen=True)
class View:
    """Degrees above the table, and round it from the player's seat towards the right."""

    above_deg: float
    around_deg: float
    upside_down: bool = False


class Trial(Enum):
    """Something that the builder tries by hand."""

    TIP_A = auto()
    MARK_A = auto()
    TURN_B = auto()
    MARK_B = auto()
    TURN_B_TIPPED = auto()


@dataclass(frozen=True)
class Checkpoint:
    """After a step, the builder tries `part`, which was begun with the piece `first`. If it does
    not move as it should, the fault is in the steps since then, or at one of the `earlier` pieces.
    """

    part: str
    trials: tuple[Trial, ...]
    first: Piece
    earlier: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Step:
    words: str
    push: Array
    view: View
    pieces: list[Piece]
    checkpoint: Checkpoint | None = None

    def bill(self) -> dict[str, int]:
        return count([part for piece in self.pieces for part in piece.parts])


@dataclass(frozen=True)
class Model:
    """Built in the rest pose, with the player at -Z. B's cable runs between the `clip` pins."""

    name: str
    sets: tuple[str, ...]
    colours: dict[str, int]
    cables: dict[str, str]
    steps: list[Step]
    nose: Piece
    marks: dict[str, tuple[Piece, Piece]]
    clip: tuple[Piece, Piece]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for step in self.steps for piece in step.pieces]

    @property
    def brick(self) -> Piece:
        return next(piece for piece in self.pieces if piece.part in BRICKS)

    @property
    def motors(self) -> dict[str, Piece]:
        """By port. A is built first."""
        return dict(zip("AB", (p for p in self.pieces if p.part in MOTORS), strict=True))

    @property
    def checkpoints(self) -> dict[int, Checkpoint]:
        """By the number of the step that each follows."""
        return {n: step.checkpoint for n, step in enumerate(self.steps, 1) if step.checkpoint}

    def step_of(self, piece: Piece) -> int:
        return next(number for number, step in enumerate(self.steps, 1) if piece in step.pieces)

    def bill(self) -> dict[str, int]:
        parts = [part for piece in self.pieces for part in piece.parts]
        return count(parts + list(self.cables.values()))

    def mpd(self) -> str:
        file = f"mindsnake-{self.name.lower()}.ldr"
        lines = [f"0 FILE {file}", f"0 MindSnake 3D for the {self.name}", f"0 Name: {file}"]
        for step in self.steps:
            lines += ["", f"0 // {step.words}"]
            lines += [line for piece in step.pieces for line in piece.lines(self.colours)]
            lines.append("0 STEP")
        return "\n".join([*lines, "0 NOFILE", ""])


def count(parts: list[str]) -> dict[str, int]:
    """How many of each part, in the order of a parts list."""
    order = {part: place for place, part in enumerate(NAMES)}
    return dict(sorted(Counter(parts).items(), key=lambda item: order.get(item[0], len(order))))


def at(right: float, up: float, far: float) -> Array:
    return np.array([right, -up, far], dtype=float)


def shift(offset: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def turn(centre: Array, axis: Array, angle_deg: float) -> Array:
    """A right-handed rotation, by Rodrigues' formula."""
    angle, skew = np.radians(angle_deg), np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] += np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew
    return shift(centre) @ matrix @ shift(-centre)
