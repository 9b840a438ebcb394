"""Placing parts by their holes, so that no design has to spell out a matrix."""

import numpy as np

from build_instructions import parts
from build_instructions.ldraw import PITCH_LDU, Array
from build_instructions.model import Piece, View, shift

FRONT, BACK = View(20, 38), View(20, 142)
FRONT_LEFT, BACK_LEFT = View(16, -34), View(20, 214)
RIGHT_SIDE, LEFT_SIDE = View(20, 52), View(20, -52)
# From here, the four pins that go into the front of B's hub do not hide one another.
FOUR_PINS = View(11, -40)


def place(part: str, position: Array, x: Array, z: Array) -> Piece:
    """`x` and `z` are the ways that the part's own axes point."""
    matrix = shift(position)
    matrix[:3, :3] = np.column_stack([x, np.cross(z, x), z])
    return Piece(part, matrix)


def _across(direction: Array) -> Array:
    return np.roll(np.abs(direction), 1)


def beam(holes: int, first_hole: Array, along: Array, holes_along: Array) -> Piece:
    middle = first_hole + along * PITCH_LDU * (holes - 1) / 2
    return place(parts.BEAMS[holes], middle, np.cross(holes_along, along), along)


def l_beam(corner: Array, long_arm: Array, short_arm: Array) -> Piece:
    return place(parts.L_BEAM, corner + long_arm * 4 * PITCH_LDU, short_arm, -long_arm)


def small_l_beam(corner: Array, long_arm: Array, short_arm: Array) -> Piece:
    """Its cross-shaped hole is at the end of the long arm."""
    return place(parts.SMALL_L_BEAM, corner + long_arm * 3 * PITCH_LDU, short_arm, -long_arm)


def bent_beam(part: str, end: Array, along: Array, bends: Array) -> Piece:
    """From the cross-shaped hole at the end of its long arm. It bends by 53 degrees: 3 holes
    along for every 4 across."""
    return place(part, end, bends, along)


def cross_block(cross_hole: Array, along: Array, cross_along: Array) -> Piece:
    middle = cross_hole + along * PITCH_LDU
    return place(parts.CROSS_BLOCK, middle, cross_along, np.cross(cross_along, along))


def h_block(middle: Array, pins_along: Array, end_holes_along: Array) -> Piece:
    return place(parts.H_BLOCK, middle, end_holes_along, pins_along)


def pin(mouth: Array, push: Array) -> Piece:
    """A short pin, pushed into the hole that opens at `mouth`."""
    return place(parts.PIN, mouth, push, _across(push))


def long_pin(collar: Array, long_end: Array) -> Piece:
    """The collar cannot pass through a hole, so it matters which way the long end points."""
    return place(parts.LONG_PIN, collar + long_end * PITCH_LDU / 2, long_end, _across(long_end))


def knob_pin(mouth: Array, push: Array) -> Piece:
    return place(parts.KNOB_PIN, mouth + push * PITCH_LDU / 2, push, _across(push))


def axle_pin(mouth: Array, axle_end: Array) -> Piece:
    return place(parts.AXLE_PIN, mouth, axle_end, _across(axle_end))


def axle(length: int, end: Array, along: Array) -> Piece:
    return place(parts.AXLES[length], end + along * length * PITCH_LDU / 2, along, _across(along))


def bush(middle: Array, along: Array) -> Piece:
    return place(parts.BUSH, middle, _across(along), along)
