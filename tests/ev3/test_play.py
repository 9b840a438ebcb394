"""The deployed program, with the real python-ev3dev2, on the virtual EV3."""

import json
import os
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

import mindsnake
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim import runner, simulate
from tests.support.helpers import PYTHON_35, contains, needs_python_35, needs_unix, of

PYTHON_ARM = os.environ.get("MINDSNAKE_PYTHON_ARM")


@needs_python_35
def test_everything_for_the_brick_compiles_under_python_353():
    files = sorted(Path(mindsnake.__file__).parent.rglob("*.py"))
    program = "import sys\nfor it in sys.argv[1:]: compile(open(it, 'rb').read(), it, 'exec')"
    subprocess.run([PYTHON_35, "-c", program, *files], check=True)
    assert subprocess.check_output([PYTHON_35, "-V"], text=True).startswith("Python 3.5.3")


@needs_python_35
@pytest.mark.parametrize(("rules", "hash_seeds"), [("standard", "012"), ("original", "3")])
@pytest.mark.slow
def test_python_35_gives_the_same_events_under_any_hash_seed(ev3, rules, hash_seeds):
    expected = simulate(via="ev3", rules=rules, seed=1)
    assert len(of(expected, "move")) > 15
    of(expected, "start")[0]["controls"] = "robot"  # only the simulator knows that it is a bot
    for hash_seed in hash_seeds:
        table = ev3(rules=rules, environment={"PYTHONHASHSEED": hash_seed})
        runner.play_bot(table.rig, 1, 1)
        table.rig.close()
        (table.folder / "records.json").unlink()
        (table.folder / "settings.json").unlink()
        assert table.events == expected


@pytest.mark.skipif(
    not PYTHON_ARM, reason="no Python for 32-bit ARM: see tools/guest/arm_python.py"
)
@pytest.mark.slow
def test_a_game_on_the_bricks_processor_plays_on_the_sound_device(ev3):
    """The program packs the kernel's structs itself, and they differ on 32 bits. If one were
    wrong, the sound would go through aplay and the game would still be won."""
    table = ev3(python=PYTHON_ARM, settings={"volume": 30})
    card = table.machine.card
    table.until("menu")
    assert card.device.abi.long_bytes == 4
    runner.play_bot(table.rig, 1, 1)
    assert (card.aplays, table.rig.warnings, card.complaints) == (0, [], [])
    assert table.of("end", "result") == ["win"]
    assert {"hello", "food", "tick", "win"} <= set(table.robot.heard)
    assert {it.volume_percent for it in card.ear.heard} == {30}


@pytest.mark.slow
def test_launched_from_the_menu_it_plays_and_keeps_the_last_game(ev3):
    table = ev3(is_watched=False)
    runner.play_bot(table.rig, 2, 1)
    assert table.robot.heard[0] == "hello"
    assert table.robot.heard.count("win") == 2
    assert table.machine.card.complaints == []
    log = [json.loads(it) for it in (table.folder / "last-game.jsonl").read_text().splitlines()]
    assert len(of(log, "start")) == 1
    assert log[-1]["result"] == "win"


def test_the_greeting_is_over_before_the_menu_opens(ev3):
    table = ev3()
    table.until("menu")
    assert table.robot.heard == ["hello"]
    assert table.wait(15) == ["rest", "list_hint", "menu", "menu_more"]


def test_the_motors_are_let_go_and_nothing_else_is_written(ev3):
    table = ev3().start()
    for motor in table.machine.sysfs.motors.values():
        assert motor.writes == [("stop_action", "coast"), ("command", "stop")]
        assert motor.values["state"] == ""


def test_lights_are_written_only_when_they_change(ev3):
    table = ev3().start()
    table.until("end")
    leds = table.machine.sysfs.leds
    assert [value for _, value in leds["leds/led0:red:brick-status"].writes] == [
        "none",
        "255",
        "0",
        "255",
    ]
    assert len(leds["leds/led0:green:brick-status"].writes) == 2


@pytest.mark.slow
def test_a_short_game_in_real_time(ev3):
    table = ev3(is_real_time=True)
    table.until("menu")
    table.robot.press("right")
    table.until("say", clip="center")
    table.robot.press("up", hold_ms=30)
    for pose in [(0, 90), (0, -90), (90, 90), (0, 180), (0, 90), (0, -90)]:
        table.robot.place(*pose)
        table.until("aim")
    assert table.until("end")["result"] == "wall"
    table.until("say", clip="len")
    assert table.of("press", "button") == ["right", "up"]
    assert contains(table.robot.heard, "food", "2", "7")
    assert table.machine.card.aplays == 0


@needs_unix
@pytest.mark.parametrize(
    ("python", "cause"), [("/no/python", "Cannot start"), ("false", "status 1")]
)
def test_a_wrong_interpreter_is_explained(python, cause):
    with pytest.raises(MindSnakeError, match=cause):
        simulate(via="ev3", python=python)


def test_the_program_quits_when_the_computer_falls_silent(ev3, monkeypatch):
    monkeypatch.setattr("mindsnake_host.sim.ev3.rig.HEARTBEAT_MS", 10**9)
    table = ev3().start()
    assert table.until("end", seconds=11)["result"] == "quit"
    table.wait(1)
    assert not table.rig.is_running
    assert not table.machine.card.is_in_use


BEFORE_THE_GREETING = "_struct fcntl gc mindsnake struct time"
BEFORE_THE_MENU = """_collections _functools _heapq _json _operator _random _sre collections
collections.abc contextlib copyreg ev3dev2 ev3dev2._platform ev3dev2._platform.fake ev3dev2.led
ev3dev2.motor ev3dev2.stopwatch ev3dev2.version fnmatch functools heapq itertools json json.decoder
json.encoder json.scanner keyword operator re reprlib select sre_compile sre_constants
sre_parse types weakref"""


@needs_python_35
def test_the_brick_imports_exactly_these_modules():
    """Each costs the player time: run the benchmark before adding one."""
    program = (
        "import os, sys\n"
        "for name in ('mindsnake.ev3.main', 'mindsnake.ev3.program'):\n"
        "    before = set(sys.modules)\n"
        "    __import__(name)\n"
        "    if 'program' in name: sys.modules['mindsnake.games'].rules('standard')\n"
        "    print(*(it for it in set(sys.modules) - before if not it.startswith('mindsnake.')))"
    )
    roots = [Path(find_spec(name).origin).parents[1] for name in ("mindsnake", "ev3dev2")]
    environment = {"PYTHONPATH": os.pathsep.join(map(str, roots))}
    output = subprocess.check_output([PYTHON_35, "-S", "-c", program], env=environment, text=True)
    greeting, menu = (set(line.split()) for line in output.splitlines())
    assert greeting == set(BEFORE_THE_GREETING.split())
    assert menu == set(BEFORE_THE_MENU.split())
