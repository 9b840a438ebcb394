"""The EV3 robot. The large motor is B too: its hub holds a head by four pins, where the medium
motor has only an axle hole. Set 31313 has just three of the thin tyres, hence three feet, and a
prop at the fourth corner that touches the table only if a hand leans on the head."""

from build_instructions import parts
from build_instructions.designs import carrier, shared
from build_instructions.designs.placing import (
    BACK,
    BACK_LEFT,
    LEFT_SIDE,
    RIGHT_SIDE,
    axle,
    axle_pin,
    beam,
    cross_block,
    h_block,
    knob_pin,
    long_pin,
    pin,
    place,
    small_l_beam,
)
from build_instructions.designs.shared import BRICK_X, TOWER_Z, UNDERSIDE
from build_instructions.model import DOWN, FAR, LEFT, NEAR, RIGHT, UP, Model, Piece, Step, View, at

# B stands across A's axis like the beam of a balance: head above, heavy end below.
A = at(0, 350, TOWER_Z)
B = A + at(200, 100, 0)

_A_POST = small_l_beam(A + at(-40, 0, -60), DOWN, FAR)
_A_POINTER = beam(3, A + at(-40, 0, -20), FAR, RIGHT)
_B_POST = small_l_beam(B + at(-60, 0, 40), DOWN, RIGHT)
_B_POINTER = beam(3, B + at(-20, 0, 40), RIGHT, FAR)
_NOSE = place(parts.TOOTH, B + at(60, 0, -60), UP, LEFT)
_CLIP = carrier.clip_pins(A)
_POST_Z = TOWER_Z + 20


def _wheel(x: float, side: int) -> list[Piece]:
    """Its axle is gripped at both ends, so it cannot roll."""
    return [
        axle(2, at(x, -10, 110 * side), FAR * side),
        place(parts.THIN_WHEEL, at(x, -10, 145 * side), RIGHT, FAR),
    ]


_FEET = [
    shared.floor(place(parts.EV3_BRICK.part, at(BRICK_X, 110, 0), RIGHT, FAR)),
    Step(
        "Push in the short ends of four long pins. At the far right, use the two holes nearest the "
        "right edge. At the near left, use the two nearest the middle. Slide a beam 3 onto the far "
        "pair and a beam 15 onto the near pair, pointing outwards.",
        UP,
        UNDERSIDE,
        [long_pin(at(x, 20, 120), DOWN) for x in (-220, -200)]
        + [long_pin(at(x, 20, -120), DOWN) for x in (-140, -120)]
        + [beam(3, at(-200, 10, 120), LEFT, UP), beam(15, at(-140, 10, -120), RIGHT, UP)],
    ),
    Step(
        "Put short pins in the last two holes of the far beam 15. Press a cross block onto each of "
        "the three pairs of pins, with its cross-shaped hole outwards. Press an H-block into the "
        "end of the near beam 15. It is a prop, and will not quite touch the table.",
        UP,
        UNDERSIDE,
        [pin(at(x, 0, 120), UP) for x in (140, 160)]
        + [
            cross_block(at(180, -10, 120), LEFT, FAR),
            cross_block(at(-240, -10, 120), RIGHT, FAR),
            cross_block(at(-100, -10, -120), LEFT, FAR),
            h_block(at(120, -10, -120), UP, FAR),
        ],
    ),
    Step(
        "Put a tyre on a wheel. Push an axle 2 into the near cross block, and press the wheel onto "
        "its very end. This is a foot, so it does not roll.",
        FAR,
        View(30, 35, upside_down=True),
        _wheel(-100, -1),
    ),
    Step(
        "Do the same on the far side of the other two cross blocks.",
        NEAR,
        View(30, 150, upside_down=True),
        [*_wheel(180, 1), *_wheel(-240, 1)],
    ),
]

_TOWER = [
    Step(
        "Stand the brick on its feet, with ports 1 to 4 towards you. Count the holes of the far "
        "beam from its free end. Press one H-block into holes 5 and 7, and another into "
        "holes 9 and 11.",
        DOWN,
        View(32, 35),
        [h_block(at(x, 30, 120), UP, FAR) for x in (-20, 60)],
    ),
    Step(
        "Put a short pin in the left hole of each H-block. Press on two upright posts by their "
        "lowest holes: a beam 15 on the left, and a beam 13 on the right.",
        FAR,
        View(20, 30),
        [pin(at(x, 30, 110), FAR) for x in (-40, 40)]
        + [beam(15, at(-40, 30, _POST_Z), UP, FAR), beam(13, at(40, 30, _POST_Z), UP, FAR)],
    ),
    Step(
        "Find the five holes at the far end of the brick's right side. Put short pins in the "
        "corner hole and the lowest hole. Press a beam 7 onto them, pointing up.",
        LEFT,
        RIGHT_SIDE,
        [pin(at(-70, up, TOWER_Z), LEFT) for up in (70, 110)]
        + [beam(7, at(-60, 70, TOWER_Z), UP, RIGHT)],
    ),
    Step(
        "Put short pins in the beam 7's second and fourth holes from the top. Hold the frame "
        "upright, in front of the posts. Press the two lower holes in its side onto the pins.",
        LEFT,
        View(20, 45),
        [pin(at(-50, up, TOWER_Z), LEFT) for up in (130, 170)]
        + [place(parts.FRAME, at(0, 170, TOWER_Z), RIGHT, UP)],
    ),
    Step(
        "From behind, push three knob pins through the posts: into both top corners of the frame, "
        "and into the bottom corner at the shorter post.",
        NEAR,
        BACK,
        [knob_pin(at(x, up, 110), NEAR) for x, up in ((-40, 230), (40, 230), (40, 110))],
    ),
    Step(
        "This is motor A. Hold it with its round hub at the top and its thick part towards you. "
        "On its back are two rows of three holes. Slide them into the top of the frame's window.",
        FAR,
        View(15, 62),
        [place(parts.EV3_MOTOR.part, A, RIGHT, UP)],
    ),
    Step(
        "Hold the motor with one hand. With the other, push two knob pins through the side of the "
        "frame, into the motor's round holes.",
        LEFT,
        View(18, 118),
        [knob_pin(at(50, up, TOWER_Z), LEFT) for up in (170, 210)],
    ),
    Step(
        "From the left, push one more knob pin into the frame's top hole.",
        RIGHT,
        View(25, 240),
        [knob_pin(at(-50, 210, TOWER_Z), RIGHT)],
    ),
    Step(
        "Find the three holes just under the red hub. From the left, push the short end of a long "
        "pin into the top one, and an axle 3 into the middle one, until it is level on the other "
        "side. Slide a beam 3 all the way onto them.",
        RIGHT,
        View(20, -48),
        [
            long_pin(A + at(-10, -40, -60), LEFT),
            axle(3, A + at(10, -60, -60), LEFT),
            beam(3, A + at(-20, -40, -60), DOWN, RIGHT),
        ],
    ),
    Step(
        "Press a small L-beam onto the pin and the axle. Its short arm points at the hub.",
        RIGHT,
        LEFT_SIDE,
        [_A_POST],
    ),
]

_MOTOR_B = [
    carrier.slot_in(place(parts.EV3_MOTOR.part, B, NEAR, UP)),
    Step(
        "Hold the motor with one hand. With the other, push an axle 5 through the L-beam's corner "
        "and the motor's cross-shaped hole, until it is level in front. Push a knob pin into the "
        "hole below it.",
        FAR,
        View(18, -20),
        [axle(5, A + at(140, 40, -30), FAR), knob_pin(A + at(140, 20, -30), FAR)],
    ),
    Step(
        "Push the short end of a long pin into the motor's hole above the axle. Slide the end of a "
        "beam 3 all the way onto it, pointing up.",
        NEAR,
        BACK_LEFT,
        [long_pin(A + at(140, 60, 10), FAR), beam(3, A + at(140, 60, 20), UP, FAR)],
    ),
    Step(
        "Put a short pin in the middle of the beam 3. Slide a small L-beam onto the axle and the "
        "two pins. Its short arm points at the hub.",
        NEAR,
        BACK_LEFT,
        [pin(A + at(140, 80, 30), NEAR), _B_POST],
    ),
    carrier.pointer_step(B, _B_POINTER),
    *carrier.clip(A, _CLIP, axle_pin(A + at(200, -60, 30), NEAR), "an axle pin"),
]

EV3 = Model(
    name="EV3",
    sets=("31313", "45544"),
    colours={
        **dict.fromkeys(parts.NAMES, 71),
        **dict.fromkeys((parts.PIN, parts.AXLES[6], "11146", "11147", *parts.TYRES.values()), 0),
        **dict.fromkeys((parts.LONG_PIN, parts.AXLE_PIN), 1),
        **dict.fromkeys((parts.TOOTH, parts.AXLES[2], parts.KNOB_PIN), 4),
        **dict.fromkeys((parts.EV3_BRICK.part, parts.EV3_MOTOR.part), 15),
        **dict.fromkeys((parts.BEAMS[15], parts.L_BEAM, parts.SMALL_L_BEAM), 15),
        parts.BEAMS[3]: 10,
        parts.HALF_BUSH: 14,
    },
    cables={"A": "11146", "B": "11147"},
    steps=[
        *_FEET,
        *_TOWER,
        *carrier.fork(A, _A_POINTER, "down"),
        *_MOTOR_B,
        *shared.head(B, _NOSE, "tooth"),
    ],
    nose=_NOSE,
    marks={"A": (_A_POINTER, _A_POST), "B": (_B_POINTER, _B_POST)},
    clip=_CLIP,
)
