"""Both robots pass every check, and every check fails a robot that is spoiled on purpose."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from build_instructions import cables, checks, parts
from build_instructions.checks import balance, joints, locks, room, stock, trials, use
from build_instructions.checks.solids import solid, space
from build_instructions.designs import EV3, MODELS, NXT, nxt
from build_instructions.designs.ev3 import A, B
from build_instructions.designs.placing import axle, beam, long_pin, pin
from build_instructions.mechanism import Mechanism
from build_instructions.model import DOWN, FAR, LEFT, NEAR, RIGHT, UP, Piece, at, shift, turn

pytestmark = pytest.mark.usefixtures("ldraw")
each_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)


@each_model
def test_the_robot_is_small(model):
    assert sum(model.bill().values()) <= 105


def test_each_of_the_four_sets_builds_a_robot():
    assert {number for model in MODELS for number in model.sets} == {
        "31313",
        "45544",
        "8547",
        "9797",
    }


@each_model
def test_the_set_up_poses_take_one_motor_each(model):
    mechanism = Mechanism(model)
    noses = [mechanism.nose(*counts) for counts in ((0, 0), (0, 90), (90, 90))]
    assert np.allclose(noses, [RIGHT, DOWN, NEAR])


@each_model
@pytest.mark.parametrize("a_deg", [-90, -45, 0, 45, 90])
@pytest.mark.parametrize("port", "AB")
def test_a_cable_is_drawn_through_no_piece(model, port, a_deg):
    mechanism = Mechanism(model)
    pose, solids = mechanism.pose(a_deg, 0), []
    for name, group in mechanism.groups.items():
        for body in group:
            solids.append(solid(body))
            solids[-1].move(pose[name])
    between_plugs = cables.route(mechanism, port, a_deg)[4:-4]
    box = ((-4, -4, -4), (4, 4, 4))
    hits = [hit for point in between_plugs for hit in space("", shift(point), box).hits(solids)]
    assert [hit.name for hit in hits] == []


@each_model
def test_a_robot_held_by_parallel_pins_comes_apart(model):
    """The files are release 1.0.0's models."""
    path = Path(__file__).parent / "data" / f"unlocked-{model.name.lower()}.mpd"
    pieces = []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("1 "):
            *numbers, file = line.split()[2:]
            matrix = shift(np.array(numbers[:3], dtype=float))
            matrix[:3, :3] = np.array(numbers[3:], dtype=float).reshape(3, 3)
            pieces.append(Piece(file.removesuffix(".dat"), matrix))
    released = replace(model, steps=[replace(model.steps[0], pieces=pieces)], nose=pieces[-1])
    assert set(locks.locked(Mechanism(released))) >= {
        "pulled right, motor A slides off the brick",
        "pulled closer, motor B slides off motor A",
        "pulled closer, the head slides off motor B",
    }


@each_model
def test_every_checkpoint_promises_what_the_robot_does_so_far(model):
    assert [point.part for point in model.checkpoints.values()] == [
        "the fork",
        "motor B",
        "the head",
    ]
    assert list(trials.come_true(Mechanism(model))) == []


def piece(part, position, model=EV3):
    (found,) = (p for p in model.pieces if p.part == part and np.allclose(p.position, position))
    return found


def edited(changes, model=EV3):
    """The robot with each of some pieces replaced by a list of others."""
    steps = [
        replace(step, pieces=[new for old in step.pieces for new in changes.get(old, [old])])
        for step in model.steps
    ]

    def now(old):
        return (changes.get(old) or [old])[0]

    marks = {port: tuple(map(now, pair)) for port, pair in model.marks.items()}
    return replace(model, steps=steps, nose=now(model.nose), marks=marks)


def without(*pieces):
    return edited({old: [] for old in pieces})


def moved(matrix, *pieces):
    return edited({old: [old.moved(matrix)] for old in pieces})


def plus(*pieces):
    return edited({EV3.pieces[-1]: [EV3.pieces[-1], *pieces]})


def with_step(number, **changes):
    steps = list(EV3.steps)
    steps[number - 1] = replace(steps[number - 1], **changes)
    return replace(EV3, steps=steps)


def in_order(*numbers):
    """These steps first, then the others."""
    first = [EV3.steps[number - 1] for number in numbers]
    rest = [step for number, step in enumerate(EV3.steps, 1) if number not in numbers]
    return replace(EV3, steps=first + rest)


def turned_over(port):
    """The motor counts the other way: it is mounted with its other face forward."""
    motor = EV3.motors[port]
    return moved(turn(motor.position, UP, 180), motor)


def on_the_head(*pieces):
    """A beam on the front of the head, by the two free holes behind the fang."""
    return plus(*(pin(B + at(x, 20, -70), FAR) for x in (40, 60)), *pieces)


def on_the_carrier(*pieces):
    """Behind motor B, by two free holes of the clip's L-beam."""
    return plus(*(pin(A + at(x, -20, 50), NEAR) for x in (240, 280)), *pieces)


def with_clip_at(offset):
    return replace(EV3, clip=tuple(pin.moved(shift(offset)) for pin in EV3.clip))


FOOT_PIN = piece(parts.PIN, at(-180, 20, 120))
RAIL_PIN = piece(parts.PIN, A + at(200, -40, 30))
CARRIER_PIN = piece(parts.LONG_PIN, A + at(80, 40, 0))
FLOOR, _, LEFT_POST = (p for p in EV3.pieces if p.part == parts.BEAMS[15])
_, RIGHT_POST = (p for p in EV3.pieces if p.part == parts.BEAMS[13])
BRIDGE = piece(parts.BEAMS[11], A + at(40, 40, 20))
FEET = EV3.steps[EV3.step_of(FOOT_PIN) - 1].pieces
KEEPER = piece(parts.CROSS_BLOCK, A + at(-60, 20, 0))
NEAR_BLOCK = piece(parts.CROSS_BLOCK, A + at(60, 20, -40))
HEAD_AXLE = piece(parts.STOP_AXLE, B + at(0, 0, -10))
B_STEP = EV3.step_of(EV3.motors["B"])
B_PINS = [*EV3.steps[B_STEP].pieces, *EV3.steps[B_STEP + 1].pieces]

SPOILED = {
    "a pin beside its hole": (
        joints.seated,
        lambda: moved(shift(3 * FAR), FOOT_PIN),
        "short pin of step 3 does not join two pieces",
    ),
    "a pin half in": (
        joints.seated,
        lambda: moved(shift(8 * UP), FOOT_PIN),
        "only part of the way into the L-beam",
    ),
    "a pin in an axle hole": (
        joints.seated,
        lambda: moved(shift(20 * DOWN), RAIL_PIN),
        "in a cross-shaped hole of the large motor",
    ),
    "an axle in round holes": (
        joints.seated,
        lambda: plus(axle(2, at(100, 0, 120), UP)),
        "not gripped",
    ),
    "a beam in the air": (
        joints.connected,
        lambda: plus(beam(5, at(400, 10, 0), RIGHT, UP)),
        "beam 5 of step 39 is loose",
    ),
    "a hub pinned to its case": (
        joints.connected,
        lambda: plus(
            *(pin(A + at(-50, 0, far), RIGHT) for far in (-20, -40)),
            beam(3, A + at(-60, 0, -20), NEAR, RIGHT),
        ),
        "hub is pinned fast",
    ),
    "motor B left unpinned": (
        joints.connected,
        lambda: without(*B_PINS),
        "motor B is not fixed to the carrier",
    ),
    "a foot on one pin": (joints.rigid, lambda: without(FOOT_PIN), "L-beam of step 3 can swivel"),
    "jaws in a parallelogram": (
        joints.rigid,
        lambda: edited({piece(parts.PIN, nxt.B + at(-40, 0, -70), NXT): []}, NXT),
        "beam 7 of step 35 can swivel",
    ),
    "a carrier on one side of the hub": (
        locks.locked,
        lambda: without(KEEPER),
        "pulled right, motor B slides off motor A",
    ),
    "a frame that only the brick's side holds": (
        locks.locked,
        lambda: without(LEFT_POST, RIGHT_POST),
        "pulled right, motor A slides off the brick",
    ),
    "a head with no axle": (
        locks.locked,
        lambda: without(HEAD_AXLE),
        "pulled closer, the head slides off motor B",
    ),
    "two beams in one place": (
        room.no_overlap,
        lambda: plus(beam(5, at(100, 10, 104), RIGHT, UP)),
        "beam 5 of step 39 overlaps the beam 15",
    ),
    "a long pin the wrong way round": (
        room.buildable,
        lambda: edited({CARRIER_PIN: [long_pin(A + at(80, 40, -10), FAR)]}),
        "cannot get past the long pin",
    ),
    "a cross block before the beam behind it": (
        room.buildable,
        lambda: in_order(*range(1, EV3.step_of(KEEPER)), EV3.step_of(NEAR_BLOCK)),
        "L-beam of step 23 cannot get past the cross block",
    ),
    "a motor before its frame": (
        room.buildable,
        lambda: in_order(1, EV3.step_of(EV3.motors["A"])),
        "large motor of step 2 has nothing to hold it",
    ),
    "a beam pushed sideways": (
        room.buildable,
        lambda: with_step(EV3.step_of(LEFT_POST), push=DOWN),
        "beam 15 of step 6 is pushed across a pin",
    ),
    "a head too long for the tower": (
        room.free_to_turn,
        lambda: on_the_head(beam(9, B + at(60, 20, -80), RIGHT, FAR)),
        "beam 9 of step 39 hits the",
    ),
    "a pin that catches the carrier": (
        room.free_to_turn,
        lambda: plus(long_pin(B + at(60, 20, -50), FAR)),
        "long pin of step 39 hits the",
    ),
    "a carrier that reaches the table": (
        room.free_to_turn,
        lambda: on_the_carrier(
            beam(15, A + at(280, -20, 60), DOWN, FAR),
            pin(A + at(280, -300, 70), FAR),
            beam(9, A + at(280, -300, 80), DOWN, FAR),
        ),
        "hits the table",
    ),
    "an axle where B's cable swings": (
        room.free_to_turn,
        lambda: plus(axle(6, at(50, 170, 80), RIGHT)),
        "cable B hits the axle 6",
    ),
    "no left post": (room.stops, lambda: without(LEFT_POST), "A turns to 1"),
    "a stop before the quarter turn": (
        room.stops,
        lambda: plus(long_pin(A + at(40, -80, 10), NEAR)),
        "A turns to -6",
    ),
    "a beam over the buttons": (
        room.reachable,
        lambda: plus(beam(7, at(-220, 160, -40), RIGHT, UP)),
        "in the room for the buttons",
    ),
    "a beam under the battery": (
        room.reachable,
        lambda: plus(beam(7, at(-220, -10, 0), RIGHT, UP)),
        "in the room for the battery",
    ),
    "a heavy tail on the carrier": (
        balance.holds_its_pose,
        lambda: on_the_carrier(beam(15, A + at(240, -20, 60), DOWN, FAR)),
        "motor A has to hold",
    ),
    "a heavy nose": (
        balance.holds_its_pose,
        lambda: on_the_head(
            beam(15, B + at(60, 20, -80), RIGHT, FAR),
            pin(B + at(340, 20, -90), FAR),
            beam(15, B + at(340, 20, -100), RIGHT, FAR),
        ),
        "motor B has to hold",
    ),
    "a cable that pulls at the socket": (
        balance.holds_its_pose,
        lambda: with_clip_at(120 * DOWN),
        "motor A has to hold",
    ),
    "a narrow base": (balance.stands, lambda: without(*FEET), "tips at a tilt of 24"),
    "motor A turned over": (use.points_true, lambda: turned_over("A"), "says closer"),
    "motor B turned over": (use.points_true, lambda: turned_over("B"), "says down"),
    "the head on backwards": (
        use.points_true,
        lambda: moved(turn(B, FAR, 180), EV3.nose),
        "says right",
    ),
    "a tail as long as the nose": (
        use.nose_stands_out,
        lambda: on_the_head(beam(11, B + at(60, 20, -80), LEFT, FAR)),
        "does not stand out",
    ),
    "a mark that is out of line": (
        use.marks_line_up,
        lambda: replace(EV3, marks={**EV3.marks, "A": (EV3.marks["A"][0], FLOOR)}),
        "mark of A does not line up",
    ),
    "a mark on the wrong motor": (
        use.marks_line_up,
        lambda: replace(EV3, marks={**EV3.marks, "A": EV3.marks["B"]}),
        "does not show how A has turned",
    ),
    "a motor out of the cable's reach": (
        use.cables_reach,
        lambda: moved(shift(400 * RIGHT), EV3.motors["B"]),
        "cable B is too short",
    ),
    "a post one hole too low": (
        trials.come_true,
        lambda: moved(shift(20 * DOWN), LEFT_POST),
        "after step 24, A turns to",
    ),
    "a rest mark one hole too low": (
        trials.come_true,
        lambda: moved(shift(20 * DOWN), EV3.marks["A"][1]),
        "after step 24, the rest mark of A does not line up",
    ),
    "a beam 5 for B's rest mark": (
        trials.come_true,
        lambda: edited({EV3.marks["B"][0]: [beam(5, B + at(-20, 0, 40), RIGHT, FAR)]}),
        "after step 31, the beam 5 of step 29 hits the small L-beam",
    ),
    "a head that hits a post when it is tipped": (
        trials.come_true,
        lambda: on_the_head(beam(9, B + at(60, 20, -80), RIGHT, FAR)),
        "after step 39, the beam 9 of step 39 hits the beam 13 of step 6 at A = -91",
    ),
    "a checkpoint before the bridge that stops A": (
        trials.come_true,
        lambda: with_step(EV3.step_of(BRIDGE) - 1, checkpoint=EV3.checkpoints[24]),
        "after step 17, A turns to",
    ),
}


@pytest.mark.parametrize("name", SPOILED)
@pytest.mark.slow
def test_a_check_finds(name):
    check, spoil, words = SPOILED[name]
    faults = list(check(Mechanism(spoil())))
    assert any(words in fault for fault in faults), faults


def test_every_check_is_shown_to_fail():
    assert {check for check, _, _ in SPOILED.values()} == set(checks.CHECKS)


def test_an_unknown_part_is_found():
    assert "there is no part 99999" in checks.faults(plus(Piece("99999", np.eye(4))))


def test_each_set_must_have_enough_on_its_own():
    assert list(stock.in_the_sets(plus(*[FLOOR] * 2))) == [
        "set 31313 has 4 of part 32278, and the model needs 5"
    ]
