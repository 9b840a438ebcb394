"""The picture of a checkpoint: the robot as it is built so far, in each pose that is tried."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from build_instructions.guides import ink, scenes
from build_instructions.guides.camera import Camera
from build_instructions.guides.steps import around, extent, lines
from build_instructions.ldraw import Array, transform
from build_instructions.mechanism import BASE, CARRIER, Mechanism
from build_instructions.model import DOWN, FAR, NEAR, RIGHT, UP, Model, Trial, View, at, turn

_WIDTH_PX, _HEIGHT_PX, _CAPTION_PX = 1120, 380, 44
# As A counts up, the top of what it carries goes away from the builder.
TIPS_DEG = {"towards you": -90, "away from you": 90}
_A_ARROW_LDU, _B_ARROW_MARGIN_LDU, _ARROW_HEAD_LDU = 120, 22, 35


def _arc(centre: Array, axis: Array, start: Array, from_deg: float, to_deg: float) -> Array:
    angles_deg = np.linspace(from_deg, to_deg, 40)
    return np.array([transform(turn(centre, axis, deg), centre + start) for deg in angles_deg])


def _a_arrow(mechanism: Mechanism, a_deg: int) -> Array:
    """Over the top of the hub, the way that the bridge has gone."""
    hub, axis = mechanism.axis("A")
    return _arc(hub + at(-60, 0, 0), axis, _A_ARROW_LDU * UP, -a_deg / 9, a_deg * 0.7)


def _b_arrow(mechanism: Mechanism, a_deg: int) -> Array:
    """Nearly all the way round what is on B's hub."""
    hub, axis = mechanism.axis("B")
    points = extent(mechanism.on_b) - hub
    radius_ldu = np.linalg.norm(np.cross(points, axis), axis=1).max() + _B_ARROW_MARGIN_LDU
    front = hub + NEAR * max(30, (points @ NEAR).max())
    ring = _arc(front, axis, radius_ldu * RIGHT, 20, 340)
    return transform(mechanism.pose(a_deg, 0)[CARRIER], ring)


def _moved(
    mechanism: Mechanism, a_deg: int, arrow: Array, view: View, size_px: tuple[int, int]
) -> Image.Image:
    """Everything that moves is in the picture, with the top of the tower."""
    pieces = scenes.posed(mechanism, a_deg, 0)
    moving = [p for name, group in pieces.items() if name != BASE for p in group]
    tower = mechanism.axis("A")[0] + np.array([at(-60, 0, 0), 150 * DOWN, 60 * FAR])
    frame = np.vstack([extent(moving), tower, arrow, around(arrow[-1:], _ARROW_HEAD_LDU)])
    camera = Camera.framing(frame, view, size_px)
    shot = camera.photograph(lines(mechanism.model, pieces[BASE] + moving))
    ink.curved_arrow(shot, np.array([camera.project(point) for point in arrow]))
    return shot


def _shots(
    mechanism: Mechanism, trial: Trial, size_px: tuple[int, int]
) -> Iterator[tuple[str, Image.Image]]:
    if trial is Trial.TIP_A:
        for way, a_deg in TIPS_DEG.items():
            arrow = _a_arrow(mechanism, a_deg)
            yield f"Tip it {way}", _moved(mechanism, a_deg, arrow, View(20, -55), size_px)
    elif trial is Trial.TURN_B:
        yield "One whole turn", _moved(mechanism, 0, _b_arrow(mechanism, 0), View(12, 12), size_px)
    elif trial is Trial.TURN_B_TIPPED:
        for way, a_deg in TIPS_DEG.items():
            arrow = _b_arrow(mechanism, a_deg)
            yield f"Tipped {way}", _moved(mechanism, a_deg, arrow, View(30, 30), size_px)
    else:
        yield scenes.mark(mechanism, "A" if trial is Trial.MARK_A else "B", size_px)


def picture(model: Model, number: int) -> Image.Image:
    """Of the checkpoint after that step."""
    so_far, trials = Mechanism(model, last_step=number), model.checkpoints[number].trials
    columns = sum(2 if trial in {Trial.TIP_A, Trial.TURN_B_TIPPED} else 1 for trial in trials)
    width_px, panels = _WIDTH_PX // columns, []
    for trial in trials:
        for caption, shot in _shots(so_far, trial, (width_px, _HEIGHT_PX - _CAPTION_PX)):
            panels.append(ink.canvas(width_px, _HEIGHT_PX))
            ink.paste(panels[-1], shot, 0, 0)
            ink.write(panels[-1], caption, width_px / 2, _HEIGHT_PX - _CAPTION_PX / 2, 20)
    return ink.grid(panels, columns)
