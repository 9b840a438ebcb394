"""Reading the LDraw parts library. Lengths are LDU (0.4 mm; holes are 20 apart) and -Y is up."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

PITCH_LDU = 20
CM_PER_LDU = 0.04
_CORNERS = {"3": [(0, 1, 2)], "4": [(0, 1, 2), (0, 2, 3)]}


class BuildError(Exception):
    """A tool or a part is missing, or a model fails its checks."""


@dataclass(frozen=True)
class Reference:
    """A line of type 1: another file, placed by a 4x4 matrix."""

    name: str
    matrix: Array
    inverted: bool


def library() -> Path:
    folder = os.environ.get("LDRAWDIR", "")
    needed = ("parts", "p", "shadow")
    if not folder or not all((Path(folder) / name).is_dir() for name in needed):
        raise BuildError(f"Set LDRAWDIR to an LDraw library with the folders {', '.join(needed)}.")
    return Path(folder)


def find(name: str, root: Path) -> Path | None:
    name = name.lower().replace("\\", "/")
    return next((p for p in (root / "parts" / name, root / "p" / name) if p.is_file()), None)


def transform(matrix: Array, points: Array) -> Array:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def _lines(name: str) -> Iterator[list[str]]:
    path = find(name, library())
    if path is None:
        raise BuildError(f"The library has no file {name}.")
    return (line.split() for line in path.read_text("utf-8").splitlines() if line.strip())


@cache
def parse(name: str) -> tuple[list[Reference], Array]:
    """A file's references, and its own triangles wound anticlockwise."""
    references, faces = [], []
    clockwise = invert_next = False
    for words in _lines(name):
        if words[:2] == ["0", "BFC"]:
            invert_next = invert_next or "INVERTNEXT" in words
            clockwise = "CW" in words or (clockwise and "CCW" not in words)
        elif words[0] == "1":
            numbers = np.array(words[2:14], dtype=float)
            matrix = np.eye(4)
            matrix[:3, 3], matrix[:3, :3] = numbers[:3], numbers[3:].reshape(3, 3)
            references.append(Reference(words[14].lower(), matrix, invert_next))
            invert_next = False
        elif words[0] in _CORNERS:
            points = np.array(words[2:], dtype=float).reshape(-1, 3)
            faces += [points[list(c[::-1] if clockwise else c)] for c in _CORNERS[words[0]]]
    return references, np.array(faces).reshape(-1, 3, 3)


@cache
def triangles(name: str) -> Array:
    """A file's whole surface, as n x 3 corners x 3 coordinates, anticlockwise from outside."""
    references, own = parse(name)
    found = [own]
    for reference in references:
        placed = transform(reference.matrix, triangles(reference.name))
        mirrored = bool(np.linalg.det(reference.matrix) < 0)
        found.append(placed[:, ::-1] if mirrored != reference.inverted else placed)
    return np.concatenate(found)
