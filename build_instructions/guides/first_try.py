"""The picture of two loose motors in each of the six directions."""

import numpy as np
from PIL import Image

from build_instructions import loose
from build_instructions.guides import ink
from build_instructions.guides.booklet import SAID
from build_instructions.guides.camera import OVERSAMPLE, Camera
from build_instructions.guides.steps import extent, lines
from build_instructions.model import Model, View, at
from mindsnake.cube import DIRECTIONS

_PANEL_PX = (400, 400)
_TITLE_PX, _PORTS_PX = 56, 44
# From the middle of a beam.
_ARROW_LDU = (57, 95)
# The motors are drawn too large and then reduced, or their outlines would hide the beams' colour.
_SHRINK = 2


def _panel(model: Model, camera: Camera, direction: str) -> Image.Image:
    motors = loose.poses(model)[direction]
    shot = camera.photograph(lines(model, [p for motor in motors.values() for p in motor.pieces]))
    shot = shot.reduce(_SHRINK)
    page = ink.canvas(*_PANEL_PX)
    for motor in motors.values():
        ends = motor.pieces[-1].position + np.outer(_ARROW_LDU, motor.pointing)
        start, tip = (camera.project(end) / _SHRINK for end in ends)
        ink.arrow(shot, start, tip, 5)
    ink.paste(page, shot, 0, _TITLE_PX)
    ink.write(page, SAID[direction], _PANEL_PX[0] / 2, _TITLE_PX / 2 + 4, 34)
    for port, motor in motors.items():
        x_px = camera.project(extent([motor.motor]).mean(axis=0))[0] / _SHRINK / OVERSAMPLE
        ink.write(page, f"port {port}", x_px, _PANEL_PX[1] - _PORTS_PX / 2 - 4, 22)
    return page


def picture(model: Model) -> Image.Image:
    """Opposite directions are one above the other."""
    motors = [motor.motor for motor in loose.poses(model)["right"].values()]
    arrows = [m.position + at(x, 40, far) for m in motors for x, far in ((-95, 115), (120, 0))]
    size_px = _SHRINK * _PANEL_PX[0], _SHRINK * (_PANEL_PX[1] - _TITLE_PX - _PORTS_PX)
    camera = Camera.framing(np.vstack([extent(motors), *arrows]), View(80, 0), size_px)
    panels = [_panel(model, camera, way) for way in (*DIRECTIONS[::2], *DIRECTIONS[1::2])]
    return ink.grid(panels, columns=3)
