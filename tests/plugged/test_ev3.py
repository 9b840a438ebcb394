"""A stock EV3 as the controls: above all, that no motor is ever driven."""

from random import Random

import pytest

from mindsnake.cube import DIRECTIONS
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.stock_ev3.bytecode import Op
from tests.controls.hands import OnEv3
from tests.plugged.test_either_brick import in_a_game
from tests.plugged.test_virtual_ev3 import DEMO, ROWS
from tests.support.helpers import contains, ways_by_ear
from tests.support.referee import Referee

# None of these can power a motor. Before you add one, try it on LEGO's own firmware.
OPCODES = """PROGRAM_STOP, PROGRAM_START, ADD8, SUB8, SUB32, OR8, AND8, XOR8, MOVE8_8, MOVE16_16,
MOVE32_32, JR, JR_FALSE, CP_EQ8, JR_LT32, JR_NEQ16, MEMORY_WRITE, MEMORY_READ, UI_READ GET_VBATT,
UI_READ GET_WARNING, UI_WRITE SCREEN_BLOCK, UI_WRITE LED, UI_BUTTON PRESSED, UI_DRAW UPDATE,
UI_BUTTON SET_BACK_BLOCK, UI_DRAW TEXT, UI_DRAW FILLWINDOW, TIMER_WAIT, TIMER_READY, TIMER_READ,
INPUT_DEVICE GET_TYPEMODE, OUTPUT_GET_COUNT, FILE LOAD_IMAGE, FILE REMOVE, COM_GET GET_ID"""


def powered(player):
    player.brick.read()
    return [name for name, port in player.robot.ports.items() if port.is_powered]


def tap_the_demo(player):
    for button in DEMO:
        player.press(button)
        player.wait(0.3)


def test_only_these_opcodes_are_sent_and_each_request_was_tried_on_legos_firmware():
    player = in_a_game(OnEv3(report_bytes=64))
    player.robot.unplug("A")  # for the red light
    player.wait(1)
    player.send("take_up", controls="keys")
    player.wait(1)
    opcodes = set(OPCODES.replace("\n", " ").split(", "))
    assert player.brick.opcodes - {"BEGIN_DOWNLOAD", "CONTINUE_DOWNLOAD", "OBJECT_END"} == opcodes
    assert {it.name for it in Op} == {it.replace(" ", "_") for it in opcodes} | {"OBJECT_END"}
    assert player.brick.unknown_opcodes == set()
    recorded = {bytes.fromhex(row["request"])[4:] for row in ROWS if row["request"]}
    assert {request[4:] for request in player.requests} <= recorded


def test_the_guard_runs_before_the_robot_says_anything_and_leaves_no_file():
    player = OnEv3()
    while not player.of("say"):
        assert player.now_ms < 1000
        player.step()
    assert (player.brick.is_menu_live, player.brick.files) == (False, {})
    tap_the_demo(player)
    assert powered(player) == []
    player.send("take_up", controls="keys")
    player.wait(1)
    tap_the_demo(player)
    assert powered(player) == ["A"], "the brick's own menu is as dangerous as ever"


def test_a_program_that_runs_on_the_brick_is_stopped_and_its_presses_are_not_ours():
    def start_the_demo(brick, robot):
        for button in DEMO:
            robot.press(button)
            robot.advance(robot.now_ms + 300)
        assert not brick.is_menu_live

    player = OnEv3(prepare=start_the_demo)
    assert (player.wait(4), player.of("press")) == (["rest"], [])


def test_the_light_follows_the_game():
    player, lights = OnEv3(), []
    for act in (lambda: None, lambda: player.press("left"), lambda: player.robot.unplug("B")):
        act()
        player.wait(1)
        lights.append(player.brick.light)
    assert lights == ["amber", "green", "red"]


@pytest.mark.parametrize("away_s", [0, 5])
def test_a_pulled_motor_asks_for_the_rest_pose(away_s):
    player = in_a_game(OnEv3())
    player.robot.unplug("B")
    assert player.wait(away_s) == ["missing_b"] * bool(away_s)
    player.robot.plug("B")
    assert (player.wait(8)[-1], player.of("move")) == ("rezero", [])


def test_with_no_motors_the_fly_plays():
    player = OnEv3(prepare=lambda brick, robot: [robot.unplug(port) for port in "AB"])
    assert player.wait(12) == ["missing_a", "missing_b", "no_motors"]
    assert player.of("cut") == []
    player.open_list()
    player.press("centre")
    player.wait(1)
    assert player.of("start", "rules") == ["fly"]


@pytest.mark.parametrize(("cause", "advice"), [("left", "plug_go_on"), ("flat", "battery")])
def test_a_guard_that_has_ended_is_told_of_and_starts_again_only_at_a_click(cause, advice):
    player = in_a_game(OnEv3())
    if cause == "left":
        player.robot.press("back", hold_ms=3500)
    else:
        player.robot.battery_mv = 4300
    player.wait(5)
    player.robot.battery_mv = 7800
    player.wait(12)
    assert contains(player.played, "plug_menu_back", advice)
    assert (player.status["trouble"], player.brick.is_menu_live) == (cause, True)
    player.take_up()
    player.wait(1)
    assert (player.status["trouble"], player.brick.is_menu_live) == ("", False)


def test_with_the_cable_out_the_robot_warns_of_the_menu_since_back_frees_it():
    player = in_a_game(OnEv3())
    player.lose()
    assert player.wait(9) == ["plug_lost", "plug_care"]
    assert not player.brick.is_menu_live
    player.press("back")
    assert player.wait(30) == ["plug_lost", "plug_care"]
    assert player.brick.is_menu_live
    player.send("take_up", controls="keys")
    assert player.wait(8) == ["plug_care", "pause_keys"]


def test_the_fly_never_asks_for_motors():
    player = OnEv3("fly", prepare=lambda brick, robot: [robot.unplug(port) for port in "AB"])
    player.wait(5)
    player.press("centre")
    player.wait(5)
    player.lose()
    player.wait(9)
    player.find_again()
    assert player.wait(5)[-1] == "pause_help"
    assert {"missing_a", "missing_b"} & set(player.of("say", "clip")) == set()


def test_a_brick_that_never_answers_is_told_of():
    player = OnEv3(prepare=lambda brick, robot: brick.switch_off())
    assert player.wait(9) == ["plug_lost", "plug_care"]


def test_a_brick_that_refuses_the_guard_is_asked_for_no_press(monkeypatch):
    monkeypatch.setattr("tests.support.stock_ev3.firmware.Firmware.start", lambda *_: None)
    player = OnEv3()
    assert (player.wait(10), player.status["trouble"]) == (["plug_firmware"], "not_lego")


@pytest.mark.parametrize("requests", range(1, 12))
def test_a_cable_that_is_pulled_during_the_upload_leaves_nothing_once_it_is_back(requests):
    player = OnEv3()
    player.TICK_MS = 40
    while len(player.requests) < requests:
        player.step()
    player.lose()
    player.wait(1)
    player.find_again()
    assert in_a_game(player).brick.files == {}


@pytest.mark.parametrize("serial", ["", "0" * 12, "\x1b[2J"])
def test_a_brick_with_no_serial_number_plays(serial):
    in_a_game(OnEv3(prepare=lambda brick, robot: setattr(brick, "serial", serial)))


def test_presses_from_before_the_computer_slept_are_dropped():
    player = in_a_game(OnEv3("race"))
    for _ in range(3):
        player.press("centre")
        player.robot.advance(player.robot.now_ms + 3000)
        player.brick.read()
    player.game.advance(9000)
    player.wait(5)
    assert player.of("move") == []


def storm(seed, seconds):
    """Returns the numbers of taps, moves and pulled cables."""
    random = Random(seed)
    rules = random.choice(["standard", "practice", "race"])
    player = OnEv3(rules, report_bytes=random.choice([64, 1024]))
    player.wait(1)
    player.press("left")  # with the head still in its rest pose
    player.wait(1)
    taps, pulls = ["left"], 0
    while player.now_ms < seconds * 1000:
        whim = random.random()
        if whim < 0.6:
            taps.append(random.choice(["left", "centre", "centre", "right"]))
            player.robot.press(taps[-1], hold_ms=random.choice([12, 12, 30, 80]))
        elif whim < 0.85:
            player.point(random.choice(DIRECTIONS))
        elif whim < 0.97:
            player.brick.delay_ms = random.choice([0, 0, 30, 65, 200, 450])
        else:
            player.wait(1.2)  # so that every tap so far has had time to arrive
            player.brick.delay_ms, pulls = 0, pulls + 1
            player.lose() if random.random() < 0.5 else player.brick.pull_cable()
            player.wait(0.6)
            for _ in range(random.randrange(8)):
                player.robot.press(random.choice(DEMO))
                player.wait(0.3)
            player.find_again()
        player.wait(random.uniform(0.16, 1.5))
    player.brick.delay_ms = 0
    player.send("pause")
    player.wait(5)
    # Two taps that arrive in one reply have no order, so only their numbers can be compared.
    assert sorted(it for it in player.of("press", "button") if it != "pause") == sorted(taps)
    referee = Referee()
    for event in player.events:
        referee(event)
    assert ways_by_ear(player.played) == player.of("move", "direction")
    assert (powered(player), player.brick.unknown_opcodes) == ([], set())

    player.robot.place(0, 0)
    player.send("choose", rules="standard")
    bot = Bot(player, games=1)
    while not bot.is_done:
        player.step()
        bot.act()
    assert player.of("end", "result")[-1] == "win"
    return len(taps), len(player.of("move")), pulls


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 7))
def test_a_storm_makes_no_wrong_move_loses_no_tap_and_drives_no_motor(seed):
    taps, moves, pulls = storm(seed, seconds=600)
    print(f"\n{taps} taps, {moves} moves, {pulls} pulled cables")
    assert min(taps, moves, pulls) > 5


@pytest.mark.parametrize("outage", ["cable", "motor", "power"])
def test_while_the_robot_asks_for_the_rest_pose_the_head_is_drawn_as_it_stands(outage):
    player = in_a_game(OnEv3("practice"))
    player.robot.place(0, -90)
    player.wait(1)
    assert player.status["head"]["direction"] == "up"
    begin, end = {
        "cable": (player.lose, player.find_again),
        "motor": (lambda: player.robot.unplug("B"), lambda: player.robot.plug("B")),
        "power": (player.brick.switch_off, player.brick.switch_on),
    }[outage]
    begin()
    player.wait(40)
    end()
    assert "rezero" in player.wait(8)
    assert player.status["head"] == {"a": 0, "b": -90, "direction": "up"}
