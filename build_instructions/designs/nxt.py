"""The NXT robot. Its sets have no frame, so a triangle braces the tower. Their tyres differ, so the
wheels lie flat, where either kind fits."""

from build_instructions import parts
from build_instructions.designs import carrier, shared
from build_instructions.designs.placing import (
    BACK_LEFT,
    FOUR_PINS,
    FRONT,
    FRONT_LEFT,
    RIGHT_SIDE,
    axle,
    beam,
    bush,
    cross_block,
    h_block,
    knob_pin,
    l_beam,
    long_pin,
    pin,
    place,
    small_l_beam,
)
from build_instructions.designs.shared import BRICK_X, TOWER_Z, UNDERSIDE
from build_instructions.model import DOWN, FAR, LEFT, NEAR, RIGHT, UP, Model, Step, View, at

# B stands across A's axis like the beam of a balance: head above, heavy end below.
A = at(0, 330, TOWER_Z - 20)
B = A + at(180, 100, 0)

_A_POST = l_beam(A + at(-40, 0, -40), DOWN, NEAR)
_A_POINTER = beam(3, A + at(-40, 0, -20), FAR, RIGHT)
_B_POST = l_beam(B + at(-40, 0, 40), DOWN, LEFT)
_B_POINTER = beam(3, B + at(-20, 0, 40), RIGHT, FAR)
_NOSE = place(parts.TONGUE_BLOCK, B + at(80, 0, -60), FAR, UP)
_CLIP = carrier.clip_pins(A)
_LEGS = (at(-220, 0, 180), at(-100, 0, -180))
_LONG_LEG = at(160, 0, 120)
_RAIL_HEIGHTS = (150, 190)
_POSTS = beam(15, at(-40, 10, TOWER_Z), UP, RIGHT), beam(13, at(40, 30, TOWER_Z), UP, RIGHT)
_MOTOR_A = place(parts.NXT_MOTOR.part, A, LEFT, UP)

_FEET = [
    shared.floor(place(parts.NXT_BRICK.part, at(BRICK_X, 20, 0), RIGHT, FAR)),
    Step(
        "At the far right and at the near left, put short pins in the two holes nearest the side "
        "edge. Press the short arm of a small L-beam onto each pair. The long arms are on the "
        "outside, and point away from the brick.",
        UP,
        UNDERSIDE,
        [pin(at(x, 20, 120), UP) for x in (-220, -200)]
        + [pin(at(x, 20, -120), UP) for x in (-120, -100)]
        + [small_l_beam(at(-220, 10, 120), FAR, RIGHT)]
        + [small_l_beam(at(-100, 10, -120), NEAR, LEFT)],
    ),
    Step(
        "Push an axle 3 into the end of each small L-beam. Slide a bush all the way onto each.",
        UP,
        UNDERSIDE,
        [axle(3, leg + 20 * UP, DOWN) for leg in _LEGS]
        + [bush(leg + 10 * DOWN, UP) for leg in _LEGS],
    ),
    Step(
        "Push a knob pin all the way into the last hole of the beam 15. Push an axle 2 into the "
        "knob.",
        UP,
        UNDERSIDE,
        [knob_pin(_LONG_LEG, UP), axle(2, _LONG_LEG + 4 * DOWN, DOWN)],
    ),
    Step(
        "Put the tyres on the three wheels. Smooth tyres and bumpy tyres both fit. The wheels are "
        "the robot's feet. Press one wheel onto each axle, with its spokes towards the robot.",
        UP,
        UNDERSIDE,
        [place(parts.WHEEL, leg + 40 * DOWN, RIGHT, DOWN) for leg in (*_LEGS, _LONG_LEG)],
    ),
]

_TOWER = [
    Step(
        "Stand the brick on its feet, with ports 1 to 4 towards you. Find the top row of three "
        "holes at the far end of its right side. Push the short end of a long pin into the "
        "farthest hole, and a short pin into the nearest. Slide an L-beam onto them, with its long "
        "arm pointing down.",
        LEFT,
        RIGHT_SIDE,
        [
            long_pin(at(-70, 110, TOWER_Z), RIGHT),
            pin(at(-70, 110, 40), LEFT),
            l_beam(at(-60, 110, TOWER_Z), DOWN, NEAR),
        ],
    ),
    Step(
        "Put a short pin in the middle hole of the long arm. Hold a beam 15 upright, and press its "
        "holes 4 and 6 from the bottom onto the two pins. This is the left post of the tower.",
        LEFT,
        View(20, 50),
        [pin(at(-50, 70, TOWER_Z), LEFT), _POSTS[0]],
    ),
    Step(
        "Find the long beam that lies flat. Put a short pin in its hole 8, counting from the "
        "right. Press a cross block onto it by its round end hole, with its cross-shaped hole "
        "towards you.",
        DOWN,
        View(35, 50),
        [pin(at(20, 20, 120), DOWN), cross_block(at(20, 30, TOWER_Z), FAR, RIGHT)],
    ),
    Step(
        "Put short pins in the post's holes 8 and 10 from the bottom. Hold motor A with its round "
        "hub at the top and its thick part towards you. On its back are two rows of three holes. "
        "Press the left row onto the pins.",
        LEFT,
        View(15, 148),
        [pin(at(-30, up, TOWER_Z), LEFT) for up in _RAIL_HEIGHTS] + [_MOTOR_A],
    ),
    Step(
        "Put short pins in the top and bottom holes of the other row. Hold a beam 13 upright, and "
        "press its holes 7 and 9 from the bottom onto the pins. This is the right post.",
        LEFT,
        View(18, 125),
        [pin(at(30, up, TOWER_Z), LEFT) for up in _RAIL_HEIGHTS] + [_POSTS[1]],
    ),
    Step(
        "Slide an axle 5 into the post's lowest hole and through the cross block, until none of "
        "it sticks out.",
        LEFT,
        View(25, 140),
        [axle(5, at(-50, 30, TOWER_Z), RIGHT)],
    ),
    Step(
        "Press an H-block down into holes 3 and 5 of the long beam that lies flat, counting from "
        "the right.",
        DOWN,
        View(30, 40),
        [h_block(at(100, 30, 120), UP, FAR)],
    ),
    Step(
        "Put a short pin in the H-block's right hole. Press the second hole of a beam 7 onto the "
        "pin, and lean the beam towards the post.",
        FAR,
        FRONT,
        [pin(at(120, 30, 110), FAR), beam(7, at(132, 14, 100), at(-3, 4, 0) / 5, FAR)],
    ),
    Step(
        "Press another H-block into holes 3 and 5 of the right post, counting from the bottom.",
        LEFT,
        RIGHT_SIDE,
        [h_block(at(60, 90, TOWER_Z), RIGHT, FAR)],
    ),
    Step(
        "Push a knob pin through that H-block's top hole, into the end of the leaning beam. That "
        "makes a triangle.",
        FAR,
        FRONT,
        [knob_pin(at(60, 110, 70), FAR)],
    ),
    Step(
        "Find the three holes just under the orange hub. From the left, push the short ends of "
        "two long pins into the top and bottom ones. Slide a beam 3 all the way onto them.",
        RIGHT,
        View(20, -48),
        [long_pin(A + at(-10, -down, -40), LEFT) for down in (20, 60)]
        + [beam(3, A + at(-20, -20, -40), DOWN, RIGHT)],
    ),
    Step(
        "Press the long arm of an L-beam onto the same pins. The short arm is at the top, level "
        "with the middle of the hub, and points towards you.",
        RIGHT,
        View(20, -52),
        [_A_POST],
    ),
]

_MOTOR_B = [
    carrier.slot_in(place(parts.NXT_MOTOR.part, B, FAR, UP)),
    Step(
        "Hold the motor with one hand. With the other, push two knob pins through the L-beam into "
        "the motor: one at the corner and one at the top.",
        FAR,
        View(18, -20),
        [knob_pin(A + at(140, up, -30), FAR) for up in (40, 80)],
    ),
    Step(
        "From behind, put a short pin in the end of the bridge, and the short end of a long pin in "
        "the motor's hole above it. Press on the long arm of an L-beam. Its short arm is level "
        "with the middle of the hub, and points away from the hub.",
        NEAR,
        BACK_LEFT,
        [pin(A + at(140, 40, 30), NEAR), long_pin(A + at(140, 60, 10), FAR), _B_POST],
    ),
    carrier.pointer_step(B, _B_POINTER),
    *carrier.clip(A, _CLIP, pin(A + at(200, -60, 30), NEAR), "another"),
]

# A spacer keeps the head from rubbing on the motor and the carrier.
_HEAD = [
    Step(
        "Now build the snake's head, at the front of motor B. Push the short ends of four long "
        "pins into the four round holes of the hub. Slide a beam 3 all the way onto the left and "
        "right pins.",
        FAR,
        FOUR_PINS,
        [long_pin(B + 30 * NEAR + 20 * side, NEAR) for side in (LEFT, RIGHT, UP, DOWN)]
        + [beam(3, B + at(-20, 0, -40), RIGHT, FAR)],
    ),
    Step(
        "Press the second and fourth holes of a beam 5 onto the same two pins. Two beams 7 are the "
        "jaws. Press the third hole of one onto the top pin, and of the other onto the bottom pin. "
        "Push them in as far as the beam 5. The left ends of all three beams line up.",
        FAR,
        FRONT_LEFT,
        [beam(5, B + at(-40, 0, -60), RIGHT, FAR)]
        + [beam(7, B + at(-40, up, -60), RIGHT, FAR) for up in (-20, 20)],
    ),
    Step(
        "Put a short pin in the left end of each of the three beams. Press a beam 3 onto them.",
        FAR,
        FRONT_LEFT,
        [pin(B + at(-40, up, -70), FAR) for up in (-20, 0, 20)]
        + [beam(3, B + at(-40, -20, -80), UP, FAR)],
    ),
    Step(
        "Put a short pin in the right end of the beam 5. Press a small L-beam onto it, with "
        "its corner over the middle of the hub and its short arm pointing down.",
        FAR,
        FRONT_LEFT,
        [pin(B + at(40, 0, -70), FAR), small_l_beam(B + at(0, 0, -80), RIGHT, DOWN)],
    ),
    Step(
        "Push an axle 6 through that corner and into the hub, and leave just enough sticking out "
        "for a half bush. Press the half bush onto it. It is the snake's eye, and it holds the "
        "head on.",
        FAR,
        FRONT_LEFT,
        [axle(6, B + at(0, 0, -100), FAR), place(parts.HALF_BUSH, B + at(0, 0, -95), UP, FAR)],
    ),
    Step(
        "From behind, push an axle 2 into the cross-shaped hole in the mouth. Press a tongue block "
        "onto it, pointing out of the mouth. This is the tongue. When the game says “nose”, it "
        "means this end of the head.",
        NEAR,
        View(20, 196),
        [axle(2, B + at(60, 0, -50), NEAR), _NOSE],
    ),
]

NXT = Model(
    name="NXT",
    sets=("8547", "9797"),
    colours={
        **dict.fromkeys(parts.NAMES, 71),
        **dict.fromkeys((parts.PIN, parts.AXLES[6], "55805", "55806", *parts.TYRES.values()), 0),
        **dict.fromkeys((parts.BEAMS[7], parts.BEAMS[11], parts.BEAMS[15]), 15),
        **dict.fromkeys((parts.NXT_BRICK.part, parts.NXT_MOTOR.part), 151),
        parts.BEAMS[3]: 10,
        **dict.fromkeys((parts.AXLES[2], parts.TONGUE_BLOCK, parts.KNOB_PIN), 4),
        **dict.fromkeys((parts.LONG_PIN, parts.AXLE_PIN), 1),
        parts.HALF_BUSH: 14,
    },
    cables={"A": "55805", "B": "55806"},
    steps=[
        *_FEET,
        *_TOWER,
        *shared.checked("the fork", carrier.fork(A, _A_POINTER, "up"), *_POSTS, _MOTOR_A, _A_POST),
        *shared.checked("motor B", _MOTOR_B),
        *shared.checked("the head", _HEAD),
    ],
    nose=_NOSE,
    marks={"A": (_A_POINTER, _A_POST), "B": (_B_POINTER, _B_POST)},
    clip=_CLIP,
)
