"""Pictures of the finished robot: its portrait, its wiring, its rest marks and its six poses."""

from itertools import pairwise

import numpy as np
from PIL import Image

from build_instructions import cables
from build_instructions.guides import ink
from build_instructions.guides.booklet import SAID
from build_instructions.guides.camera import Camera
from build_instructions.guides.steps import around, extent, lines
from build_instructions.ldraw import Array, transform
from build_instructions.mechanism import HEAD, Mechanism, unit
from build_instructions.model import DOWN, POSES, Model, Piece, View, at
from build_instructions.parts import BRICKS
from mindsnake.cube import DIRECTIONS

POSE_PX = (540, 460)
_CABLE_A_COLOUR, _CABLE_B_COLOUR = 1, 22
_MARK_VIEWS = {"A": (View(12, -72), "from the left"), "B": (View(12, 172), "from behind")}


def _tube(route: Array, colour: int) -> list[str]:
    """The library's cables are coiled, so a plugged one is drawn as a tube of quadrilaterals."""
    rings, side = [], np.array([1.0, 0, 0])
    angles = np.linspace(0, 2 * np.pi, 11)[:, None]
    for point, following in pairwise(route):
        along = unit(following - point)
        side = unit(side - (side @ along) * along)
        circle = np.cos(angles) * side + np.sin(angles) * np.cross(along, side)
        rings.append(point + cables.RADIUS_LDU * circle)
    return [
        f"4 {colour} " + " ".join(f"{n:.2f}" for n in np.ravel([a, b, c, d]))
        for near, far in pairwise(rings)
        for (a, b), (d, c) in zip(pairwise(near), pairwise(far), strict=True)
    ]


def _wired(
    model: Model, view: View, size_px: tuple[int, int], colours: tuple[int, int]
) -> tuple[Camera, Image.Image]:
    routes = [cables.route(Mechanism(model), port) for port in "AB"]
    camera = Camera.framing(np.vstack([extent(model.pieces), *routes]), view, size_px)
    tubes = [line for pair in zip(routes, colours, strict=True) for line in _tube(*pair)]
    return camera, camera.photograph(lines(model, model.pieces) + tubes)


def portrait(model: Model) -> Image.Image:
    return _wired(model, View(15, 20), (960, 800), (0, 0))[1]


def wiring(model: Model) -> Image.Image:
    camera, page = _wired(model, View(16, 168), (1100, 700), (_CABLE_A_COLOUR, _CABLE_B_COLOUR))
    brick = model.brick
    for port, port_offset, motor_offset in (
        ("A", (150, -60), (230, -110)),
        ("B", (110, -170), (190, -100)),
    ):
        socket = brick.point(BRICKS[brick.part].ports[port])
        ink.label(page, f"port {port}", camera.project(socket), port_offset)
        body = model.motors[port].point((0, 0, -70))
        ink.label(page, f"motor {port}", camera.project(body), motor_offset)
    ink.label(page, "clip", camera.project(cables.clip(model)), (-170, 30))
    return page


def mark(mechanism: Mechanism, port: str, size_px: tuple[int, int]) -> tuple[str, Image.Image]:
    """A caption, and the rest mark from its own side."""
    model, (view, side) = mechanism.model, _MARK_VIEWS[port]
    hub = model.motors[port].position
    frame = around(hub, 105) + 30 * DOWN
    others = [piece for piece in mechanism.pieces if piece not in model.marks[port]]
    camera = Camera.framing(frame, view, size_px)
    picture = camera.photograph(lines(model, others), lines(model, list(model.marks[port])))
    return f"Mark {port}, {side}", picture


def rest(model: Model) -> Image.Image:
    """The player's view, and each rest mark from its own side."""
    page = ink.canvas(1120, 520)
    camera = Camera.framing(extent(model.pieces), View(14, 6), (520, 470))
    front = camera.photograph(lines(model, model.pieces))
    ink.paste(page, front, 0, 0)
    ink.write(page, "From your seat", 260, 495, 20)
    for column, port in enumerate(model.marks):
        caption, picture = mark(Mechanism(model), port, (280, 470))
        ink.paste(page, picture, 540 + column * 300, 0)
        ink.write(page, caption, 680 + column * 300, 495, 20)
    return page


def posed(mechanism: Mechanism, a_deg: int, b_deg: int) -> dict[str, list[Piece]]:
    """The pieces of each group, where they are in that pose."""
    # A hub looks the same every quarter turn, so each motor can move whole, with its case.
    pose = mechanism.pose(a_deg, b_deg)
    return {
        name: [b.piece.moved(pose[name]) for b in group if mechanism.of(b.piece)[0] is b]
        for name, group in mechanism.groups.items()
    }


def pose_pictures(mechanism: Mechanism) -> dict[str, Image.Image]:
    """By direction, each with B's cable and an arrow from the nose."""
    model = mechanism.model
    arrows = {
        direction: transform(mechanism.pose(a_deg, b_deg)[HEAD], model.nose.position)
        + np.outer((65, 150), mechanism.nose(a_deg, b_deg))
        for direction, a_deg, b_deg in POSES
    }
    # Close up on what moves: the tower need only show which way round the robot is.
    hub = model.motors["A"].position
    frame = np.vstack([hub + at(-70, -200, -60), hub + at(300, 0, -200), *arrows.values()])
    camera, pictures = Camera.framing(frame, View(24, 30), POSE_PX), {}
    for direction, a_deg, b_deg in POSES:
        cable = _tube(cables.route(mechanism, "B", a_deg), _CABLE_B_COLOUR)
        pieces = [piece for group in posed(mechanism, a_deg, b_deg).values() for piece in group]
        picture = camera.photograph(lines(model, pieces) + cable)
        start, tip = (camera.project(point) for point in arrows[direction])
        ink.arrow(picture, start, tip, 12)
        pictures[direction] = picture
    return pictures


def poses(pictures: dict[str, Image.Image]) -> Image.Image:
    page = ink.canvas(1120, 1440)
    for index, direction in enumerate(DIRECTIONS):
        row, column = divmod(index, 2)
        ink.paste(page, pictures[direction], column * 560, row * 480)
        ink.write(page, SAID[direction], column * 560 + 90, row * 480 + 50, 34)
    return page


def pose_strip(pictures: dict[str, Image.Image]) -> Image.Image:
    """Half size and with no words, for the players' sheets."""
    width_px, height_px = POSE_PX[0] // 2, POSE_PX[1] // 2
    page = ink.canvas(width_px * len(DIRECTIONS), height_px)
    for index, direction in enumerate(DIRECTIONS):
        ink.paste(page, pictures[direction].reduce(2), index * width_px, 0)
    return page
