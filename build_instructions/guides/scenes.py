"""Pictures of the finished robot: its portrait, its wiring, its rest marks and its six poses."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL import Image

from build_instructions import cables
from build_instructions.designs.placing import beam, pin, place
from build_instructions.guides import ink
from build_instructions.guides.booklet import SAID
from build_instructions.guides.camera import OVERSAMPLE, Camera
from build_instructions.guides.steps import extent, lines
from build_instructions.ldraw import Array, transform
from build_instructions.mechanism import HEAD, Mechanism, unit
from build_instructions.model import DOWN, FAR, NEAR, RIGHT, UP, Model, Piece, View, at
from build_instructions.parts import BRICKS, MOTORS, inventory
from mindsnake.cube import DIRECTIONS
from mindsnake.steering import HEAD_TABLES

# Every direction once: (direction, A, B).
POSES = [(direction, a_deg or 0, b_deg) for b_deg, a_deg, direction in HEAD_TABLES["gimbal"][:6]]
POSE_PX = (540, 460)
_CABLE_A_COLOUR, _CABLE_B_COLOUR = 1, 22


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


def in_colours_of(model: Model, set_number: str) -> Model:
    """Each part in the colour that the set has most of. A motor's colour is that of its shell."""
    stock = inventory(set_number)
    plain = [part for part in model.bill() if part not in MOTORS]
    colours = {part: max(stock[part], key=stock[part].__getitem__) for part in plain}
    return replace(model, colours=model.colours | colours)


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


def first_try(model: Model) -> Image.Image:
    """The two motors lie on the table, each with the face up that B shows to the player."""
    part, pieces, hubs = model.motors["B"].part, [], {"B": at(-130, 0, 0), "A": at(190, 0, 0)}
    for hub in hubs.values():
        pieces.append(place(part, hub, -MOTORS[part].sign * UP, FAR))
        pieces += [pin(hub + at(x, 30, 0), DOWN) for x in (-20, 20)]
        pieces.append(beam(5, hub + at(-20, 40, 0), RIGHT, UP))
    frame = np.vstack([extent(pieces), at(-290, 40, 150), at(400, 40, 0)])
    camera = Camera.framing(frame, View(75, 0), (1000, 560))
    page = camera.photograph(lines(model, pieces))

    def write(words: str, point: Array) -> None:
        x_px, y_px = camera.project(point) / OVERSAMPLE
        ink.write(page, words, x_px, y_px, 22)

    for port, hub in hubs.items():
        write(f"port {port}", hub + at(60, 0, -215))
    for way, x, far in (("right", 115, 0), ("left", -90, 0), ("up", 0, 70), ("down", 0, -70)):
        write(SAID[way], hubs["B"] + at(x, 40, far))
    tip = hubs["A"] + at(90, 40, -10)
    ink.arrow(page, camera.project(tip), camera.project(tip + 55 * NEAR - 45 * RIGHT), 5)
    words = "a quarter turn:\ndown is closer,\n{up} is {farther}".format_map(SAID)
    write(words, hubs["A"] + at(125, 40, -115))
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
        picture = camera.photograph(lines(model, _posed(mechanism, a_deg, b_deg)) + cable)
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
