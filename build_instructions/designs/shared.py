"""Where things stand in both robots. Motor A is at X = 0, with the brick on its left.
Heights are from the underside of the beam that the tower stands on."""

from dataclasses import replace

from build_instructions.designs.placing import beam, pin
from build_instructions.model import RIGHT, UP, Checkpoint, Piece, Step, Trial, View, at

BRICK_X = -160
TOWER_Z = 80
UNDERSIDE = View(42, 18, upside_down=True)
_TRIALS = {
    "the fork": (Trial.TIP_A, Trial.MARK_A),
    "motor B": (Trial.TIP_A, Trial.TURN_B, Trial.MARK_B),
    "the head": (Trial.TURN_B, Trial.TURN_B_TIPPED),
}


def checked(part: str, steps: list[Step], *earlier: Piece) -> list[Step]:
    """The steps that build a moving part, and then its checkpoint."""
    checkpoint = Checkpoint(part, _TRIALS[part], steps[0].pieces[0], earlier)
    return [*steps[:-1], replace(steps[-1], checkpoint=checkpoint)]


def floor(brick: Piece) -> Step:
    """The beam passes behind the battery."""
    return Step(
        "Lay the brick with its screen on the table, and with ports 1 to 4 towards you. Each "
        "corner has three holes. At the far left, put short pins in the two holes nearest the left "
        "edge. Press a beam 15 onto them by its last two holes, so that the beam points left.",
        UP,
        UNDERSIDE,
        [
            brick,
            *(pin(at(x, 20, 120), UP) for x in (-120, -100)),
            beam(15, at(-120, 10, 120), RIGHT, UP),
        ],
    )
