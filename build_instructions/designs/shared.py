"""Where things stand in both robots, and the head. Motor A is at X = 0, with the brick on its left.
Heights are from the underside of the beam that the tower stands on."""

from build_instructions.designs.placing import (
    FRONT_LEFT,
    axle,
    beam,
    long_pin,
    pin,
    place,
    small_l_beam,
)
from build_instructions.ldraw import Array
from build_instructions.model import DOWN, FAR, LEFT, NEAR, RIGHT, UP, Piece, Step, View, at
from build_instructions.parts import HALF_BUSH

BRICK_X = -160
TOWER_Z = 80
UNDERSIDE = View(42, 18, upside_down=True)


def floor(brick: Piece) -> Step:
    """The beam passes behind the battery."""
    return Step(
        "Lay the brick on its face, with ports 1 to 4 towards you. Each corner has three holes. "
        "At the far left, put short pins in the two holes nearest the left edge. Press a beam 15 "
        "onto them by its last two holes, pointing left.",
        UP,
        UNDERSIDE,
        [
            brick,
            *(pin(at(x, 20, 120), UP) for x in (-120, -100)),
            beam(15, at(-120, 10, 120), RIGHT, UP),
        ],
    )


def head(hub: Array, tongue: Piece, name: str) -> list[Step]:
    """A spacer keeps the head from rubbing on the motor and the carrier."""
    return [
        Step(
            "Now the head, at the front of motor B. Push the short ends of four long pins into "
            "the four round holes of the hub. Slide a beam 3 all the way onto the left and right "
            "pins.",
            FAR,
            FRONT_LEFT,
            [long_pin(hub + 30 * NEAR + 20 * side, NEAR) for side in (LEFT, RIGHT, UP, DOWN)]
            + [beam(3, hub + at(-20, 0, -40), RIGHT, FAR)],
        ),
        Step(
            "Press a beam 5 onto the same two pins, by its second and fourth holes. The jaws are "
            "two beams 7: press one onto the top pin and one onto the bottom pin, until they are "
            "level with it. All three line up on the left.",
            FAR,
            FRONT_LEFT,
            [beam(5, hub + at(-40, 0, -60), RIGHT, FAR)]
            + [beam(7, hub + at(-40, up, -60), RIGHT, FAR) for up in (-20, 20)],
        ),
        Step(
            "Put a short pin in the left end of each of the three beams. Press a beam 3 onto them.",
            FAR,
            FRONT_LEFT,
            [pin(hub + at(-40, up, -70), FAR) for up in (-20, 0, 20)]
            + [beam(3, hub + at(-40, -20, -80), UP, FAR)],
        ),
        Step(
            "Put a short pin in the right end of the beam 5. Press a small L-beam onto it, with "
            "its corner over the middle of the hub and its short arm pointing down.",
            FAR,
            FRONT_LEFT,
            [pin(hub + at(40, 0, -70), FAR), small_l_beam(hub + at(0, 0, -80), RIGHT, DOWN)],
        ),
        Step(
            "Push an axle 6 through that corner and into the hub, until there is just room on it "
            "for a half bush. The half bush is the eye, and holds the head on.",
            FAR,
            FRONT_LEFT,
            [axle(6, hub + at(0, 0, -100), FAR), place(HALF_BUSH, hub + at(0, 0, -95), UP, FAR)],
        ),
        Step(
            f"From behind, push an axle 2 into the cross-shaped hole in the mouth. Press a {name} "
            "onto it, pointing out of the mouth. This is the tongue: it marks the nose.",
            NEAR,
            View(20, 196),
            [axle(2, hub + at(60, 0, -50), NEAR), tongue],
        ),
    ]
