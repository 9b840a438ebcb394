"""Where things stand in both robots. Motor A is at X = 0, with the brick on its left.
Heights are from the underside of the beam that the tower stands on."""

from build_instructions.designs.placing import beam, pin
from build_instructions.model import RIGHT, UP, Piece, Step, View, at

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
