"""The virtual EV3 is no kinder than a brick: the obvious ways to use the library fail on it."""

import os
import subprocess
import sys

import pytest

from mindsnake_host import voices
from mindsnake_host.sim.ev3.alsa import Card
from mindsnake_host.sim.robot import Robot
from tests.support.helpers import PYTHON_35, needs_unix

pytestmark = needs_unix
RAW = ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", "22050"]
PROMPT = [*RAW, "--period-size=2048", "--buffer-size=6144", "--start-delay=1"]
PRELUDE = "import time; from ev3dev2.motor import *\n"


@pytest.fixture
def robot():
    return Robot(voices.load("en"), 1)


def last_error(robot, program, *on_each_sleep):
    from mindsnake_host.sim.ev3.machine import Machine  # noqa: PLC0415

    machine, steps = Machine(robot), list(on_each_sleep)
    command = [PYTHON_35 or sys.executable, "-c", PRELUDE + program]
    with subprocess.Popen(command, env=machine.environment, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            machine.serve(0.01)
            if machine.is_asleep:
                if steps:
                    steps.pop(0)()
                machine.advance(0)
                machine.wake()
        machine.close()
        return "".join(process.stderr.read().decode().splitlines()[-1:])


def test_the_wrong_type_of_motor_is_not_connected(robot):
    assert "is not connected" in last_error(robot, "LargeMotor('outB')")


def test_a_handle_stays_dead_after_a_replug(robot):
    program = "m = Motor('outA'); m.position; time.sleep(1); time.sleep(2); m.position"
    error = last_error(robot, program, lambda: robot.unplug("A"), lambda: robot.plug("A"))
    assert "DeviceNotFound" in error


@pytest.mark.parametrize(
    ("program", "error"),
    [
        ("m.stop()", "PermissionError"),
        ("m.position; time.sleep(2); m.position = 0", "UnsupportedOperation"),
    ],
)
def test_a_new_motor_belongs_to_root_for_a_while(robot, program, error):
    robot.unplug("A")
    program = "time.sleep(0.5); m = Motor('outA'); " + program
    assert error in last_error(robot, program, lambda: robot.plug("A"))


@pytest.mark.parametrize("program", ["m.off()", "m.run_forever()"])
def test_a_powered_motor_is_noticed(robot, program):
    assert last_error(robot, "m = Motor('outA'); " + program) == ""
    assert robot.ports["A"].is_powered


def heard(robot, argv, pad, close=False):
    card, (read, write) = Card(robot), os.pipe()
    samples = robot.voice.wav_path("eat").read_bytes()[44:]
    card.aplay(argv, read, lambda status: None)
    os.write(write, samples + bytes(-len(samples) % 4096 if pad else 0))
    if close:
        os.close(write)
    for _ in range(50):
        card.advance(40)
    return robot.heard


@pytest.mark.parametrize(
    ("argv", "pad", "close", "clips"),
    [
        (PROMPT, True, False, ["eat"]),
        (PROMPT, False, False, []),
        (RAW, True, False, []),
        (RAW, False, True, ["eat"]),
    ],
)
def test_aplay_holds_back_part_periods_and_short_clips(robot, argv, pad, close, clips):
    assert heard(robot, argv, pad, close) == clips


def test_a_second_aplay_and_a_wrong_format_are_refused(robot):
    card = Card(robot)
    started = [card.aplay(argv, os.pipe()[0], print) for argv in ([], PROMPT, PROMPT)]
    assert started == [False, True, False]
