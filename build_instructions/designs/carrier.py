"""What motor A turns, in both robots: a fork round its hub, a slot for motor B, and a cable clip.

A long beam bridges the hub and is pinned on both sides of it, so the carrier cannot be pulled off.
Two cross blocks stand outside the slot's sides, so it cannot spread. A stops where the bridge or
the arm meets the tower.
"""

from build_instructions.designs.placing import (
    BACK_LEFT,
    FRONT,
    FRONT_LEFT,
    LEFT_SIDE,
    RIGHT_SIDE,
    axle,
    axle_pin,
    beam,
    cross_block,
    knob_pin,
    l_beam,
    long_pin,
    pin,
)
from build_instructions.ldraw import Array
from build_instructions.model import DOWN, FAR, LEFT, NEAR, RIGHT, UP, Piece, Step, View, at


def fork(hub: Array, pointer: Piece, short_arm: str) -> list[Step]:
    def block(far: float) -> list[Piece]:
        return [axle_pin(hub + at(50, 0, far), RIGHT), cross_block(hub + at(60, 0, far), UP, RIGHT)]

    return [
        Step(
            "Now build the fork, which will hold motor B. Turn A's hub until one round hole is at "
            "the top. On the hub's left side, put a short pin in the far hole. Press a beam 3 onto "
            "it, so that it lies level across the hub. This beam is A's rest mark.",
            RIGHT,
            LEFT_SIDE,
            [pin(hub + at(-30, 0, 20), RIGHT), pointer],
        ),
        Step(
            "On the right side of the hub, put short pins in the near and far holes. Press a "
            "beam 7 onto them, with one hole left over at the far end. This is the arm.",
            LEFT,
            RIGHT_SIDE,
            [pin(hub + at(30, 0, far), LEFT) for far in (-20, 20)]
            + [beam(7, hub + at(40, 0, 40), NEAR, RIGHT)],
        ),
        Step(
            "Push the round end of an axle pin into the far end of the arm. Press a cross block "
            "onto it, pointing up.",
            LEFT,
            RIGHT_SIDE,
            block(40),
        ),
        Step(
            "Put a short pin in the front of the block's top hole. Take a beam 11, and press its "
            "fifth hole from the right onto the pin. This beam is the bridge. It lies across motor "
            "A.",
            FAR,
            FRONT,
            [pin(hub + at(60, 40, 30), FAR), beam(11, hub + at(-60, 40, 20), RIGHT, FAR)],
        ),
        Step(
            "From the left, push an axle 6 through the middle of the rest mark and the hub, until "
            "its tip reaches the outer side of the arm. Press a cross block onto its left end, "
            "pointing up.",
            RIGHT,
            LEFT_SIDE,
            [axle(6, hub + at(-70, 0, 0), RIGHT), cross_block(hub + at(-60, 0, 0), UP, RIGHT)],
        ),
        Step(
            "Push a knob pin through that block's top hole, into the end of the bridge.",
            FAR,
            FRONT_LEFT,
            [knob_pin(hub + at(-60, 40, -10), FAR)],
        ),
        Step(
            "Push the short ends of two long pins into the bridge's second and fourth holes from "
            "the right. Slide a beam 3 all the way onto them.",
            FAR,
            FRONT,
            [long_pin(hub + at(x, 40, 10), NEAR) for x in (80, 120)]
            + [beam(3, hub + at(80, 40, 0), RIGHT, FAR)],
        ),
        Step(
            "Press the long arm of an L-beam onto the same pins. Its short arm is on the right, "
            f"and points {short_arm}.",
            FAR,
            FRONT,
            [l_beam(hub + at(140, 40, -20), LEFT, {"up": UP, "down": DOWN}[short_arm])],
        ),
        Step(
            "Push the round end of an axle pin into the arm's third hole from the near end. Press "
            "a cross block onto it, pointing up.",
            LEFT,
            RIGHT_SIDE,
            block(-40),
        ),
        Step(
            "Push a knob pin through that block's top hole, into the L-beam. The fork is finished.",
            FAR,
            FRONT,
            [knob_pin(hub + at(60, 40, -50), FAR)],
        ),
    ]


def slot_in(motor: Piece) -> Step:
    return Step(
        "This is motor B. Hold it with its hub at the top and its thick part towards motor A. It "
        "has a row of three holes just under the hub. Slide that row into the gap between the "
        "L-beam and the bridge. Keep holding the motor, because nothing fixes it until the next "
        "step.",
        LEFT,
        View(15, 28),
        [motor],
    )


def clip_pins(hub: Array) -> tuple[Piece, Piece]:
    first, second = (long_pin(hub + at(x, -20, 30), NEAR) for x in (220, 260))
    return first, second


def clip(hub: Array, pins: tuple[Piece, Piece], second: Piece, name: str) -> list[Step]:
    """It is as near to A's axis as the motor's holes allow, so the cable has little leverage."""
    return [
        Step(
            "Low on the back of motor B is a row of three holes. Put a short pin in the top one, "
            f"and {name} in the middle one. Press on an L-beam by the last two holes of its short "
            "arm. Its long arm points away from the robot.",
            NEAR,
            BACK_LEFT,
            [
                pin(hub + at(200, -40, 30), NEAR),
                second,
                l_beam(hub + at(200, -20, 40), RIGHT, DOWN),
            ],
        ),
        Step(
            "From the front, push the short ends of two long pins into that arm's second and "
            "fourth holes. Press a beam 3 onto their tips only, so that there is a gap behind it. "
            "This is the clip that will hold B's cable.",
            FAR,
            View(35, 40),
            [*pins, beam(3, hub + at(220, -20, 0), RIGHT, FAR)],
        ),
    ]


def pointer_step(hub: Array, pointer: Piece) -> Step:
    return Step(
        "Turn B's hub until one round hole is at the top. On the back of the hub, put short pins "
        "in the left and right holes. Press a beam 3 onto them. This beam is B's rest mark.",
        NEAR,
        View(25, 150),
        [pin(hub + at(x, 0, 30), NEAR) for x in (-20, 20)] + [pointer],
    )
