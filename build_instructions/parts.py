"""The parts that the models use, and the facts about bricks and motors that the checks need."""

import csv
from dataclasses import dataclass
from pathlib import Path

Point = tuple[float, float, float]
Box = tuple[Point, Point]

PIN, LONG_PIN, KNOB_PIN, AXLE_PIN = "2780", "6558", "32054", "43093"
BUSH, HALF_BUSH, TOOTH, CROSS_BLOCK, H_BLOCK = "3713", "32123a", "41669", "42003", "48989"
L_BEAM, SMALL_L_BEAM, FRAME, TONGUE_BLOCK = "32526", "32140", "64179", "32184"
T_BEAM, BENT_BEAM, LONG_BENT_BEAM = "60484", "32348", "32271"
STOP_AXLE, WHEEL = "55013", "56145"
# A wheel is one piece of a model, and comes with its tyre on.
TYRES = {WHEEL: "44309"}
# Set 9797 has a fatter tyre for the same wheel.
STAND_INS = {"44309": "55976"}
BEAMS = {3: "32523", 5: "32316", 7: "32524", 9: "40490", 11: "32525", 13: "41239", 15: "32278"}
AXLES = {2: "32062", 3: "4519", 5: "32073", 6: "3706"}
PINS = {PIN, LONG_PIN, KNOB_PIN, AXLE_PIN}
FASTENERS = {*PINS, *AXLES.values(), STOP_AXLE}

# What a plug and the bend of its cable take up, straight out of a socket.
CABLE_ROOM_LDU = 60


@dataclass(frozen=True)
class Motor:
    """Both motors turn about their own X. `sign` is 1 if the count rises right-handed about +X."""

    part: str
    sign: int
    mass_g: float
    friction_g_cm: float
    socket: Point


@dataclass(frozen=True)
class Brick:
    """`keep_clear` is the space that a finger, a plug or the sound needs, in the brick's frame."""

    name: str
    part: str
    with_rechargeable: str
    ports: dict[str, Point]
    keep_clear: dict[str, Box]


# Signs: the Pybricks figure of positive directions. Friction: Pybricks' servo_settings.c.
EV3_MOTOR = Motor("95658", -1, 76, 168, (0, -58, -239))
NXT_MOTOR = Motor("53787", 1, 80, 208, (0, 41, -241))
MOTORS = {motor.part: motor for motor in (EV3_MOTOR, NXT_MOTOR)}

EV3_BRICK = Brick(
    "EV3",
    "95646",
    "95646c01",
    {"A": (-57, 19, 139), "B": (-29, 19, 139)},
    {
        "buttons": ((-80, -400, -400), (80, -20, 20)),
        "speaker": ((91, 15, -35), (109, 65, 35)),
        "ports": ((-80, 0, 140), (80, 45, 200)),
        "card slot": ((-200, 15, -65), (-91, 65, 65)),
        "charger socket": ((-12, 65, -250), (12, 89, -140)),
        "battery": ((-85, 91, -110), (85, 200, 110)),
    },
)
NXT_BRICK = Brick(
    "NXT",
    "53788",
    "53788c01",
    {"A": (-57, -73, 139), "B": (-19, -73, 139)},
    {
        "buttons": ((-80, -480, -400), (80, -101, 20)),
        "speaker": ((91, -100, -28), (109, -60, 28)),
        "ports": ((-80, -90, 140), (80, -45, 200)),
        "charger socket": ((-12, -25, -250), (12, -1, -140)),
        "battery": ((-70, 1, -110), (70, 110, 110)),
    },
)
BRICKS = {brick.part: brick for brick in (EV3_BRICK, NXT_BRICK)}

CABLE_CM = {"11146": 35, "11147": 50, "55805": 35, "55806": 50}

NAMES = {
    **{part: f"{brick.name} brick" for part, brick in BRICKS.items()},
    EV3_MOTOR.part: "large motor",
    NXT_MOTOR.part: "motor",
    **{part: f"cable, {cm} cm" for part, cm in CABLE_CM.items()},
    **{part: f"beam {holes}" for holes, part in reversed(BEAMS.items())},
    FRAME: "frame",
    L_BEAM: "L-beam",
    SMALL_L_BEAM: "small L-beam",
    LONG_BENT_BEAM: "long bent beam",
    BENT_BEAM: "bent beam",
    T_BEAM: "T-beam",
    H_BLOCK: "H-block",
    CROSS_BLOCK: "cross block",
    TONGUE_BLOCK: "tongue block",
    TOOTH: "tooth",
    **dict.fromkeys(TYRES, "wheel"),
    **dict.fromkeys(TYRES.values(), "tyre"),
    STOP_AXLE: "stop axle 8",
    **{part: f"axle {length}" for length, part in reversed(AXLES.items())},
    BUSH: "bush",
    HALF_BUSH: "half bush",
    KNOB_PIN: "knob pin",
    AXLE_PIN: "axle pin",
    LONG_PIN: "long pin",
    PIN: "short pin",
}


def inventory(set_number: str) -> dict[str, dict[int, int]]:
    """For each part in a LEGO set, how many there are of each LDraw colour."""
    with Path(__file__).with_name("sets.csv").open(encoding="utf-8") as file:
        stock = {
            row["part"]: {
                int(colour): int(count)
                for colour, count in (entry.split(":") for entry in row[set_number].split(";"))
            }
            for row in csv.DictReader(file)
            if row[set_number]
        }
    return {part: stock[other] for part, other in STAND_INS.items() if other in stock} | stock
