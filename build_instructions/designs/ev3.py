"""The EV3 robot. The large motor is B too: its hub holds a head by four pins, where the medium
motor has only an axle hole. It stands on flat beams, since the thin tyres of its sets
are narrower than their wheels, and would not touch the table lying flat."""

from dataclasses import replace

from build_instructions import parts
from build_instructions.designs import carrier, shared
from build_instructions.designs.placing import (
    BACK,
    BACK_LEFT,
    FOUR_PINS,
    FRONT_LEFT,
    LEFT_SIDE,
    RIGHT_SIDE,
    axle,
    axle_pin,
    beam,
    bent_beam,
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
A = at(0, 350, TOWER_Z)
B = A + at(200, 100, 0)

_A_POST = small_l_beam(A + at(-40, 0, -60), DOWN, FAR)
_A_POINTER = beam(3, A + at(-40, 0, -20), FAR, RIGHT)
_B_POST = small_l_beam(B + at(-60, 0, 40), DOWN, RIGHT)
_B_POINTER = beam(3, B + at(-20, 0, 40), RIGHT, FAR)
_NOSE = place(parts.TOOTH, B + at(60, 0, -60), UP, LEFT)
_FANG = replace(place(parts.TOOTH, B + at(80, 20, -80), RIGHT, UP), colour=15)
_CLIP = carrier.clip_pins(A)
_POST_Z = TOWER_Z + 20
_POSTS = beam(15, at(-40, 30, _POST_Z), UP, FAR), beam(13, at(40, 30, _POST_Z), UP, FAR)
_FRAME = place(parts.FRAME, at(0, 170, TOWER_Z), RIGHT, UP)

_BASE = [
    shared.floor(place(parts.EV3_BRICK.part, at(BRICK_X, 110, 0), RIGHT, FAR)),
    Step(
        "Do the same at the near left corner, with two short pins and another beam 15.",
        UP,
        UNDERSIDE,
        [pin(at(x, 20, -120), UP) for x in (-120, -100)]
        + [beam(15, at(-120, 10, -120), RIGHT, UP)],
    ),
    Step(
        "At each of the other two corners, put short pins in the first and last holes. Press the "
        "short arm of an L-beam onto each pair. The long arms are on the outside, and point away "
        "from the brick.",
        UP,
        View(36, 55, upside_down=True),
        [pin(at(x, 20, far), UP) for far in (120, -120) for x in (-220, -180)]
        + [l_beam(at(-220, 10, 120), FAR, RIGHT), l_beam(at(-220, 10, -120), NEAR, RIGHT)],
    ),
    Step(
        "Turn the brick over, with its screen on top and ports 1 to 4 towards you. Put a short pin "
        "in the last hole of each long beam. Press a beam 13 onto both pins. This is the base.",
        DOWN,
        View(32, 35),
        [pin(at(160, 20, far), DOWN) for far in (120, -120)]
        + [beam(13, at(160, 30, -120), FAR, UP)],
    ),
]

_TOWER = [
    Step(
        "Count the holes of the far beam from the right. Hole 1 is under the beam 13. Press one "
        "H-block into holes 5 and 7, and another into holes 9 and 11.",
        DOWN,
        View(32, 35),
        [h_block(at(x, 30, 120), UP, FAR) for x in (-20, 60)],
    ),
    Step(
        "Put a short pin in the left hole of each H-block. Stand a beam 15 on the left and a beam "
        "13 on the right, and press the lowest hole of each onto its pin. These two beams are the "
        "posts of the tower.",
        FAR,
        View(20, 30),
        [pin(at(x, 30, 110), FAR) for x in (-40, 40)] + list(_POSTS),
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
        [pin(at(-50, up, TOWER_Z), LEFT) for up in (130, 170)] + [_FRAME],
    ),
    Step(
        "From behind, push three knob pins through the posts and into the frame. Two go into the "
        "top corners of the frame. The third goes through the shorter post, into the bottom "
        "corner.",
        NEAR,
        BACK,
        [knob_pin(at(x, up, 110), NEAR) for x, up in ((-40, 230), (40, 230), (40, 110))],
    ),
    Step(
        "This is motor A. Hold it with its round hub at the top and its thick part towards you. On "
        "its back are two rows of three holes. Slide these rows into the opening of the frame, at "
        "the top.",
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
        "pin into the top one. Push an axle 3 into the middle one, until its tip reaches the other "
        "side. Slide a beam 3 all the way onto the pin and the axle.",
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
        "and the motor's cross-shaped hole, until none of it sticks out in front. Push a knob pin "
        "into the hole below the axle.",
        FAR,
        View(18, -20),
        [axle(5, A + at(140, 40, -30), FAR), knob_pin(A + at(140, 20, -30), FAR)],
    ),
    Step(
        "From behind, push the short end of a long pin into the motor's hole above the axle. Slide "
        "the end of a beam 3 all the way onto it, pointing up.",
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

# The T-beam also keeps the jaws from rubbing on the motor and the carrier.
_HEAD = [
    Step(
        "Now build the snake's head, at the front of motor B. Push the short ends of four long "
        "pins into the four round holes of the hub. Slide a T-beam all the way onto the left and "
        "right pins, with the top of the T on the left.",
        FAR,
        FOUR_PINS,
        [long_pin(B + 30 * NEAR + 20 * side, NEAR) for side in (LEFT, RIGHT, UP, DOWN)]
        + [place(parts.T_BEAM, B + at(20, 0, -40), UP, LEFT)],
    ),
    Step(
        "Put a short pin in the top hole and the bottom hole of the T-beam. The long bent beam is "
        "the upper jaw. Hold it with its short arm on the left, pointing down. Find the two holes "
        "just to the right of the bend, and press them onto the top two pins.",
        FAR,
        FRONT_LEFT,
        [pin(B + at(-20, up, -50), FAR) for up in (-20, 20)]
        + [bent_beam(parts.LONG_BENT_BEAM, B + at(80, 20, -60), LEFT, DOWN)],
    ),
    Step(
        "A bent beam is the lower jaw. Press its second and third holes from the left onto the "
        "bottom two pins. Its right end points down, so the mouth is open. Between the jaws, press "
        "the middle hole of a beam 3 onto the pin on the right.",
        FAR,
        FRONT_LEFT,
        [
            bent_beam(parts.BENT_BEAM, B + at(-40, -20, -60), RIGHT, DOWN),
            replace(beam(3, B + at(0, 0, -60), RIGHT, FAR), colour=25),
        ],
    ),
    Step(
        "Put a short pin in the right end of the beam 3. Press on a small L-beam, with its corner "
        "over the middle of the hub and its short arm pointing down. Push the stop axle through "
        "that corner and the hub, as far as it goes. This axle holds the head on.",
        FAR,
        FRONT_LEFT,
        [
            pin(B + at(40, 0, -70), FAR),
            small_l_beam(B + at(0, 0, -80), RIGHT, DOWN),
            place(parts.STOP_AXLE, B + at(0, 0, -10), NEAR, UP),
        ],
    ),
    Step(
        "From behind, push an axle 2 into the small L-beam's cross-shaped hole. Press a tooth onto "
        "it, pointing out of the mouth. Take a red one if you can. This is the tongue. When the "
        "game says “nose”, it means this end of the head.",
        NEAR,
        View(20, 196),
        [axle(2, B + at(60, 0, -50), NEAR), _NOSE],
    ),
    Step(
        "Put short pins in the upper jaw's bend and in the hole below it. Press on the other bent "
        "beam, so that its left end lies on the left end of the upper jaw. This is the top of the "
        "head.",
        FAR,
        FRONT_LEFT,
        [
            pin(B + at(-40, 20, -70), FAR),
            pin(B + at(-52, 4, -70), FAR),
            bent_beam(parts.BENT_BEAM, B + at(32, 36, -80), LEFT, DOWN),
        ],
    ),
    Step(
        "Give the snake an eye. Push an axle 2 into the right end of that beam, and leave just "
        "enough sticking out for a half bush. Press the half bush onto it.",
        FAR,
        FRONT_LEFT,
        [axle(2, B + at(32, 36, -100), FAR), place(parts.HALF_BUSH, B + at(32, 36, -95), UP, FAR)],
    ),
    Step(
        "Give the snake a fang, which is a long tooth. Push an axle 2 into the tip of the upper "
        "jaw. Press a white tooth onto it, pointing down.",
        FAR,
        FRONT_LEFT,
        [axle(2, B + at(80, 20, -90), FAR), _FANG],
    ),
]

EV3 = Model(
    name="EV3",
    sets=("31313", "45544"),
    colours={
        **dict.fromkeys(parts.NAMES, 71),
        **dict.fromkeys((parts.PIN, parts.AXLES[6], "11146", "11147"), 0),
        **dict.fromkeys((parts.LONG_PIN, parts.AXLE_PIN), 1),
        **dict.fromkeys((parts.TOOTH, parts.AXLES[2], parts.KNOB_PIN), 4),
        **dict.fromkeys((parts.EV3_BRICK.part, parts.EV3_MOTOR.part), 15),
        **dict.fromkeys((parts.BEAMS[15], parts.L_BEAM, parts.SMALL_L_BEAM), 15),
        parts.BEAMS[3]: 10,
        # The pieces of the head lie on one another, so neighbours have different light colours.
        parts.T_BEAM: 19,
        parts.LONG_BENT_BEAM: 10,
        parts.BENT_BEAM: 27,
        parts.STOP_AXLE: 72,
        parts.HALF_BUSH: 14,
    },
    cables={"A": "11146", "B": "11147"},
    steps=[
        *_BASE,
        *_TOWER,
        *shared.checked("the fork", carrier.fork(A, _A_POINTER, "down"), *_POSTS, _FRAME, _A_POST),
        *shared.checked("motor B", _MOTOR_B),
        *shared.checked("the head", _HEAD),
    ],
    nose=_NOSE,
    marks={"A": (_A_POINTER, _A_POST), "B": (_B_POINTER, _B_POST)},
    clip=_CLIP,
)
