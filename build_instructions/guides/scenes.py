"""Pictures of the finished robot: its portrait, its wiring, its rest marks and its six poses."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL import Image
from scipy.interpolate import make_interp_spline

from build_instructions.designs.placing import at
from build_instructions.guides import ink
from build_instructions.guides.camera import Camera
from build_instructions.guides.steps import extent, lines
from build_instructions.ldraw import Array, transform
from build_instructions.mechanism import HEAD, Mechanism, unit
from build_instructions.model import DOWN, FAR, Model, Piece, View
from build_instructions.parts import BRICKS, MOTORS, inventory
from mindsnake.steering import HEAD_TABLES

# Every direction once: (direction, A, B).
POSES = [(direction, a_deg or 0, b_deg) for b_deg, a_deg, direction in HEAD_TABLES["gimbal"][:6]]

_CABLE_RADIUS_LDU = 6
# One tidy way for each cable to lie, between its two plugs.
_ROUTES = {
    "A": (at(0, 55, 110), at(-40, 45, 200), at(-160, 55, 225)),
    "B": (at(120, 70, 170), at(60, 15, 280), at(-110, 35, 280)),
}


def _route(model: Model, port: str) -> Array:
    motor, brick = model.motors[port], model.brick
    start = motor.point(MOTORS[motor.part].socket)
    end = brick.point(BRICKS[brick.part].ports[port])
    stops = np.array(
        [start - 8 * DOWN, start + 15 * DOWN, *_ROUTES[port], end + 20 * FAR, end - 12 * FAR]
    )
    along = np.append(0, np.linalg.norm(np.diff(stops, axis=0), axis=1).cumsum())
    return np.array(make_interp_spline(along, stops)(np.linspace(0, along[-1], 80)))


def _tube(route: Array, colour: int) -> list[str]:
    """The library's cables are coiled, so a plugged one is drawn as a tube of quadrilaterals."""
    rings, side = [], np.array([1.0, 0, 0])
    angles = np.linspace(0, 2 * np.pi, 11)[:, None]
    for point, following in pairwise(route):
        along = unit(following - point)
        side = unit(side - (side @ along) * along)
        circle = np.cos(angles) * side + np.sin(angles) * np.cross(along, side)
        rings.append(point + _CABLE_RADIUS_LDU * circle)
    return [
        f"4 {colour} " + " ".join(f"{n:.2f}" for n in np.ravel([a, b, c, d]))
        for near, far in pairwise(rings)
        for (a, b), (d, c) in zip(pairwise(near), pairwise(far), strict=True)
    ]


def _wired(
    model: Model, view: View, size_px: tuple[int, int], colours: tuple[int, int]
) -> tuple[Camera, Image.Image]:
    routes = [_route(model, port) for port in "AB"]
    camera = Camera.framing(np.vstack([extent(model.pieces), *routes]), view, size_px)
    tubes = [line for pair in zip(routes, colours, strict=True) for line in _tube(*pair)]
    return camera, camera.photograph(lines(model, model.pieces) + tubes)


def portrait(model: Model) -> Image.Image:
    return _wired(model, View(15, 16), (960, 800), (0, 0))[1]


def in_colours_of(model: Model, set_number: str) -> Model:
    """Each part in the colour that the set has most of. A motor's colour is that of its shell."""
    stock = inventory(set_number)
    plain = [part for part in model.bill() if part not in MOTORS]
    colours = {part: max(stock[part], key=stock[part].__getitem__) for part in plain}
    return replace(model, colours=model.colours | colours)


def wiring(model: Model) -> Image.Image:
    camera, page = _wired(model, View(16, 168), (1100, 700), (1, 25))
    brick = model.brick
    for port, port_offset, motor_offset in (
        ("A", (150, -60), (190, -170)),
        ("B", (110, -170), (-190, 0)),
    ):
        socket = brick.point(BRICKS[brick.part].ports[port])
        ink.label(page, f"port {port}", camera.project(socket), port_offset)
        body = model.motors[port].point((0, 0, -130))
        ink.label(page, f"motor {port}", camera.project(body), motor_offset)
    return page


def rest(model: Model) -> Image.Image:
    """The player's view, and each rest mark from its own side."""
    page = ink.canvas(1120, 520)
    camera = Camera.framing(extent(model.pieces), View(14, 6), (520, 470))
    front = camera.photograph(lines(model, model.pieces))
    ink.paste(page, front, 0, 0)
    ink.write(page, "From your seat", 260, 495, 20)
    marks = (("A", View(12, -72), "from the left"), ("B", View(12, 172), "from behind"))
    for column, (port, view, side) in enumerate(marks):
        hub = model.motors[port].position
        frame = np.vstack([hub + 105 * way for way in (*np.eye(3), *-np.eye(3))]) + 30 * DOWN
        camera = Camera.framing(frame, view, (280, 470))
        others = [piece for piece in model.pieces if piece not in model.marks[port]]
        mark = camera.photograph(lines(model, others), lines(model, list(model.marks[port])))
        ink.paste(page, mark, 540 + column * 300, 0)
        ink.write(page, f"Mark {port}, {side}", 680 + column * 300, 495, 20)
    return page


def _posed(mechanism: Mechanism, a_deg: int, b_deg: int) -> list[Piece]:
    # A hub looks the same every quarter turn, so each motor can move whole, with its case.
    pose = mechanism.pose(a_deg, b_deg)
    return [
        body.piece.moved(pose[name])
        for name, group in mechanism.groups.items()
        for body in group
        if mechanism.of(body.piece)[0] is body
    ]


def poses(mechanism: Mechanism) -> Image.Image:
    model, page = mechanism.model, ink.canvas(1120, 1440)
    shots = []
    for _, a_deg, b_deg in POSES:
        nose = transform(mechanism.pose(a_deg, b_deg)[HEAD], model.nose.position)
        arrow = nose + np.outer((65, 150), mechanism.nose(a_deg, b_deg))
        shots.append((_posed(mechanism, a_deg, b_deg), arrow))
    # Close up on what moves: the brick need only show which way round the robot is.
    hub = model.motors["A"].position
    frame = np.vstack([hub + at(-150, -170, -100), *(arrow for _, arrow in shots)])
    camera = Camera.framing(frame, View(24, 36), (540, 460))
    for index, ((direction, _, _), (pieces, arrow)) in enumerate(zip(POSES, shots, strict=True)):
        picture = camera.photograph(lines(model, pieces))
        ink.arrow(picture, camera.project(arrow[0]), camera.project(arrow[1]), 7)
        row, column = divmod(index, 2)
        ink.paste(page, picture, column * 560, row * 480)
        ink.write(page, direction, column * 560 + 90, row * 480 + 50, 34)
    return page
