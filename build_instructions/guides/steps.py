"""The parts list and the step pictures."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageChops

from build_instructions.checks.solids import outline
from build_instructions.connectors import connectors
from build_instructions.guides import ink
from build_instructions.guides.camera import OVERSAMPLE, Camera
from build_instructions.ldraw import PITCH_LDU, Array, transform
from build_instructions.mechanism import TOLERANCE_LDU, Mechanism
from build_instructions.model import DOWN, FAR, NEAR, RIGHT, UP, Model, Piece, View, shift
from build_instructions.parts import (
    BEAMS,
    BENT_BEAM,
    BRICKS,
    BUSH,
    CABLE_CM,
    CROSS_BLOCK,
    FASTENERS,
    FRAME,
    H_BLOCK,
    HALF_BUSH,
    L_BEAM,
    LONG_BENT_BEAM,
    MOTORS,
    NAMES,
    SMALL_L_BEAM,
    T_BEAM,
    TONGUE_BLOCK,
    TOOTH,
)
from mindsnake.steering import deviation

Arrow = tuple[Array, Array]

_HEIGHT_PX, LIST_PX, _MOVE_PX, _RESULT_PX = 460, 190, 560, 370
_ICON_PX = (190, 130)
_ROW_PX, _NAME_PX, _NAME_MARGIN_PX, _UNDER_NAME_PX = 152, 17, 8, 18
_NEW_SIDE_DEG, _SIGN_PX = 60, 60
_SIDES = ("from the front", "from the right", "from behind", "from the left")
_GAP_LDU, _MOTOR_GAP_LDU = 60, 150
_FLAT = {*BEAMS.values(), FRAME, L_BEAM, SMALL_L_BEAM, T_BEAM, BENT_BEAM, LONG_BENT_BEAM, TOOTH}
_POINTED = FASTENERS | {H_BLOCK, BUSH, HALF_BUSH}
_SURROUNDINGS_LDU, _NEIGHBOURHOOD_LDU = 85, 200


def extent(pieces: list[Piece]) -> Array:
    return np.vstack([transform(p.matrix, outline(f"{q}.dat")) for p in pieces for q in p.parts])


def lines(model: Model, pieces: list[Piece]) -> list[str]:
    return [line for piece in pieces for line in piece.lines(model.colours)]


def around(points: Array, radius_ldu: float) -> Array:
    return np.vstack([points + radius_ldu * way for way in (*np.eye(3), *-np.eye(3))])


def icon(model: Model, part: str) -> Image.Image:
    """A part on its own, turned so that its holes show."""
    matrix = np.eye(4)
    if part in _FLAT:
        matrix[:3, :3] = np.column_stack([UP, NEAR, -RIGHT])
    elif part in MOTORS or part == H_BLOCK:
        matrix[:3, :3] = np.column_stack([NEAR, DOWN, RIGHT])
    elif part in {CROSS_BLOCK, TONGUE_BLOCK}:
        matrix[:3, :3] = np.column_stack([UP, RIGHT, FAR])
    points = transform(matrix, outline(f"{part}.dat"))
    # Small parts share one scale, so that a long pin looks longer than a short one.
    points = np.vstack([points, around(points.mean(axis=0, keepdims=True), 34)])
    view = View(45 if part in BRICKS or part in CABLE_CM else 25, 25)
    without_tyre = lines(model, [Piece(part, matrix)])[:1]
    return Camera.framing(points, view, _ICON_PX).photograph(without_tyre)


def _entry(page: Image.Image, picture: Image.Image, text: str, x_px: int, y_px: int) -> None:
    box = (x_px * OVERSAMPLE, y_px * OVERSAMPLE)
    under = page.crop((*box, box[0] + picture.width, box[1] + picture.height))
    page.paste(ImageChops.multiply(under, picture), box)
    x_px += _ICON_PX[0] // 2
    for row, words in enumerate(_wrapped(text)):
        ink.write(page, words, x_px, y_px + _ICON_PX[1] + 10 + row * (_NAME_PX + 3), _NAME_PX)


def _wrapped(text: str) -> list[str]:
    if ink.text_width_px(text, _NAME_PX) <= _ICON_PX[0] - 2 * _NAME_MARGIN_PX:
        return [text]
    return text.rsplit(" ", 1)


def parts_panel(bill: dict[str, int], icons: dict[str, Image.Image]) -> Image.Image:
    """What to take for one step. An icon moves down if it would be too close to the name above."""
    page, y_px = ink.canvas(LIST_PX, _HEIGHT_PX, ink.PANEL), 0
    for row, (part, needed) in enumerate(bill.items()):
        drawn = ImageChops.invert(icons[part]).getbbox()
        if row and drawn:
            y_px += max(0, _UNDER_NAME_PX - drawn[1] // OVERSAMPLE)
        text = f"{needed} x {NAMES[part]}"
        _entry(page, icons[part], text, 0, y_px)
        y_px += _ROW_PX + (len(_wrapped(text)) - 1) * (_NAME_PX + 3)
    return page


def parts_list(model: Model, icons: dict[str, Image.Image]) -> Image.Image:
    bill, columns = model.bill(), 6
    page = ink.canvas(columns * 220, -(-len(bill) // columns) * 190, ink.PANEL)
    for index, (part, number) in enumerate(bill.items()):
        row, column = divmod(index, columns)
        _entry(page, icons[part], f"{number} x {NAMES[part]}", 15 + column * 220, 15 + row * 190)
    return page


def _depths(mechanism: Mechanism, piece: Piece, through: Array, push: Array) -> list[float]:
    """How far along `push` the piece's pins and holes on one line begin and end."""
    ends = np.vstack(
        [transform(b.matrix, c.ends) for b in mechanism.of(piece) for c in connectors(b.file)]
    )
    in_line = np.linalg.norm(np.cross(ends - through, push), axis=1) < TOLERANCE_LDU
    return sorted((ends[in_line] - through) @ push)


def explode(mechanism: Mechanism, number: int) -> tuple[list[Piece], list[Arrow]]:
    """A step's pieces, each drawn back clear of what it joins, and an arrow for each joint."""
    step, order = mechanism.model.steps[number - 1], mechanism.model.pieces
    back_ldu: dict[Piece, float] = {}
    arrows = []
    for piece in step.pieces:
        # For each line of joints: where the piece ends, and where what it goes onto begins.
        spans: dict[tuple[float, ...], tuple[float, float]] = {}
        for joint in mechanism.joints:
            earlier, later = sorted((joint.male.piece, joint.female.piece), key=order.index)
            if later is piece and earlier is not piece:
                line = joint.ends[0] - (joint.ends[0] @ step.push) * step.push
                key = tuple(line.round(1))
                target = _depths(mechanism, earlier, line, step.push)[0] - back_ldu.get(earlier, 0)
                lead = _depths(mechanism, piece, line, step.push)[-1]
                spans[key] = lead, min(target, spans.get(key, (0, target))[1])
        gap_ldu = _MOTOR_GAP_LDU if piece.part in MOTORS else _GAP_LDU
        back_ldu[piece] = max((lead - to + gap_ldu for lead, to in spans.values()), default=0)
        if not spans and piece.part in MOTORS:
            # It slides into a slot, and the next step pins it: the arrow leads to the first pin.
            slot = next(j.ends.mean(axis=0) for j in mechanism.joints if j.female.piece is piece)
            back_ldu[piece] = gap_ldu
            arrows.append((slot - gap_ldu * step.push, slot))
        # An arrow starts at the tip of a pin, but at the side of a hole that the builder sees.
        start_ldu = back_ldu[piece] + (0 if piece.part in _POINTED else PITCH_LDU)
        arrows += [
            (key + (lead - start_ldu) * step.push, key + target * step.push)
            for key, (lead, target) in spans.items()
        ]
    return [piece.moved(shift(-back_ldu[piece] * step.push)) for piece in step.pieces], arrows


def turn_sign(model: Model, number: int) -> str:
    """What the sign says, where a step is seen from another side than the step before."""
    before, view = model.steps[max(number - 2, 0)].view, model.steps[number - 1].view
    if view.upside_down != before.upside_down:
        return "turn it over"
    was, side = (_SIDES[round(seen.around_deg / 90) % 4] for seen in (before, view))
    turned_deg = abs(deviation(round(view.around_deg), round(before.around_deg)))
    return side if side != was and turned_deg >= _NEW_SIDE_DEG else ""


def step_picture(mechanism: Mechanism, number: int, icons: dict[str, Image.Image]) -> Image.Image:
    """Left to right: what to take, where it goes, and how it looks afterwards."""
    model = mechanism.model
    step = model.steps[number - 1]
    built = [piece for earlier in model.steps[: number - 1] for piece in earlier.pieces]
    apart, arrows = explode(mechanism, number)
    page = ink.canvas(LIST_PX + _MOVE_PX + _RESULT_PX, _HEIGHT_PX)

    if own := {piece.part: piece.colour for piece in step.pieces if piece.colour is not None}:
        icons = icons | {part: icon(replace(model, colours=own), part) for part in own}
    ink.paste(page, parts_panel(step.bill(), icons), 0, 0)

    def photograph(camera: Camera, pieces: list[Piece]) -> Image.Image:
        old = built + [piece for piece in pieces if piece.part in BRICKS]
        new = [piece for piece in pieces if piece not in old]
        return camera.photograph(lines(model, old), lines(model, new))

    targets = np.array([tip for _, tip in arrows])
    is_on_head = step.pieces[-1] in mechanism.on_b
    head = [piece for piece in mechanism.on_b if is_on_head and piece in built]
    close = np.vstack([extent(apart + head), around(targets, _SURROUNDINGS_LDU)])
    sign = turn_sign(model, number)
    top_px = _SIGN_PX if sign else 0
    camera = Camera.framing(close, step.view, (_MOVE_PX, _HEIGHT_PX - top_px))
    move = photograph(camera, apart)
    for start, tip in arrows:
        ink.arrow(move, camera.project(start), camera.project(tip))
    ink.paste(page, move, LIST_PX, top_px)
    if sign:
        ink.paste(page, ink.turn_sign(sign, _MOVE_PX, _SIGN_PX), LIST_PX, 0)

    if head:
        # The head has several layers. Their holes are easiest to count from nearly straight on.
        frame = extent([*head, *step.pieces, model.motors["B"]])
        view = View(8, 180 * round(step.view.around_deg / 180) - 8)
    else:
        new, done = extent(step.pieces), extent(built + step.pieces)
        nearby = done[np.linalg.norm(done - new.mean(axis=0), axis=1) < _NEIGHBOURHOOD_LDU]
        frame, view = np.vstack([new, nearby, around(targets, _SURROUNDINGS_LDU)]), step.view
    camera = Camera.framing(frame, view, (_RESULT_PX - 10, _HEIGHT_PX))
    result = photograph(camera, step.pieces)
    ink.paste(page, ink.canvas(4, _HEIGHT_PX, ink.PANEL), LIST_PX + _MOVE_PX, 0)
    ink.paste(page, result, LIST_PX + _MOVE_PX + 10, 0)
    return page
