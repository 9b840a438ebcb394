"""Where a part's pins, axles and holes are, from the LDCad shadow library."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, product

import numpy as np

from build_instructions.ldraw import Array, find, library, parse, transform

_TECHNIC_RADIUS_LDU = 6


@dataclass(frozen=True)
class Connector:
    """A stretch of pin or axle (male), or a hole. `cross` is the shape of an axle."""

    male: bool
    cross: bool
    ends: Array
    label: str = ""

    def moved(self, matrix: Array) -> "Connector":
        return replace(self, ends=transform(matrix, self.ends))


def _metas(name: str) -> Iterator[tuple[str, dict[str, str]]]:
    path = find(name, library() / "shadow")
    for line in path.read_text("utf-8").splitlines() if path else []:
        if line.startswith("0 !LDCAD SNAP_"):
            options = re.findall(r"\[(\w+)=([^]]*)]", line)
            yield line.split()[2], {key.lower(): value for key, value in options}


def _placements(options: dict[str, str]) -> Iterator[Array]:
    """`grid` is "[C] columns [C] rows x-step z-step", where C centres that count."""
    base = np.eye(4)
    base[:3, 3] = np.array(options.get("pos", "0 0 0").split(), dtype=float)
    base[:3, :3] = np.array(options.get("ori", "1 0 0 0 1 0 0 0 1").split(), float).reshape(3, 3)
    *counts, x_step, z_step = re.findall(r"(C )?([-\d.]+)", options.get("grid", "1 1 0 0"))
    columns, rows = (np.arange(int(n)) - (int(n) - 1) / 2 * bool(c) for c, n in counts)
    for column, row in product(columns, rows):
        shift = np.eye(4)
        shift[0, 3], shift[2, 3] = column * float(x_step[1]), row * float(z_step[1])
        yield base @ shift


def _cylinder(options: dict[str, str]) -> Iterator[Connector]:
    """`secs` lists shape, radius and length, running along -Y."""
    words = options["secs"].split()
    sections = [
        (words[i], float(words[i + 1]), float(words[i + 2])) for i in range(0, len(words), 3)
    ]
    if "group" in options:
        return
    male = options["gender"] == "M"
    y = sum(length for *_, length in sections) / 2 if options.get("center") == "true" else 0.0
    # A hole is a cross if any of it is; a pin can be an axle for half of its length.
    cross_hole = not male and any(shape == "A" for shape, *_ in sections)
    for cross, group in groupby(sections, lambda section: cross_hole or section[0] == "A"):
        run = list(group)
        start, y = y, y - sum(length for *_, length in run)
        # Anything else, such as the stop of an axle, joins nothing.
        if any(radius == _TECHNIC_RADIUS_LDU for _, radius, _ in run):
            ends = np.array([[0, start, 0], [0, y, 0]])
            yield Connector(male, cross, ends, options.get("id", ""))


def _shadowed(name: str, inherited: list[Connector]) -> list[Connector]:
    found = inherited
    for meta, options in _metas(name):
        if meta == "SNAP_CLEAR":
            found = [c for c in found if options.get("id", c.label).lower() != c.label.lower()]
        elif meta in {"SNAP_CYL", "SNAP_INCL"}:
            new = list(_cylinder(options)) if meta == "SNAP_CYL" else _shadowed(options["ref"], [])
            found = found + [c.moved(matrix) for matrix in _placements(options) for c in new]
    return found


@cache
def connectors(name: str) -> list[Connector]:
    """A file inherits those of the files that it refers to, and its shadow adds or clears some."""
    references, _ = parse(name)
    return _shadowed(name, [c.moved(r.matrix) for r in references for c in connectors(r.name)])
