"""What goes wrong in a classroom."""

import json

import pytest

from mindsnake_host.sim import runner
from mindsnake_host.sim.robot import Mounting
from tests.support.helpers import contains


def test_a_motor_missing_at_launch_is_named_and_waited_for(ev3):
    table = ev3(prepare=lambda robot: robot.unplug("B"))
    table.until("menu")
    assert table.press("left", 9) == ["missing_b", "no_motors"]
    assert not table.of("start")
    table.robot.plug("B")
    assert table.wait(6)[0] == "rest"
    assert table.start().point("up", 1.8) == ["up"]


@pytest.mark.parametrize("away_s", [0, 20])
@pytest.mark.parametrize(("port", "clip"), [("A", "missing_a"), ("B", "missing_b")])
@pytest.mark.slow
def test_a_replug_pauses_takes_a_new_zero_and_resumes(ev3, port, clip, away_s):
    table = ev3().start()
    table.robot.point("left")
    body = table.until("move")["body"]
    table.robot.unplug(port)
    heard = table.wait(away_s)
    table.robot.plug(port)
    assert "rezero" in table.wait(30)
    assert clip in (heard if away_s else table.of("say", "clip"))
    assert table.machine.sysfs.list("/sys/class/tacho-motor")[-1] == "motor2"
    assert table.of("move", "body") == [body]
    table.point("right")
    assert contains(table.press("centre", 6.5), "head", "2", "4", "right", "food", "2", "7")
    table.robot.point("closer")
    assert table.until("move")["body"] == [[0, 1, 0], *body]


@pytest.mark.slow
def test_set_up_is_saved_and_holds_at_the_next_launch(ev3):
    table = ev3(mounting=Mounting(True, -1, 1))
    table.until("menu")
    table.press("down")
    for direction in ("down", "closer", "right"):
        table.press("centre")
        table.point(direction)
    table.press("back")
    again = ev3(mounting=Mounting(True, -1, 1))
    runner.play_bot(again.rig, 1, 1)
    assert again.of("end", "result") == ["win"]


def test_set_up_names_a_motor_that_does_not_count(ev3):
    table = ev3()
    table.robot.ports["A"].is_broken = True
    table.until("menu")
    table.press("down")
    for direction in ("down", "closer", "right"):
        table.press("centre")
        table.point(direction)
    table.wait(4)
    assert "still_a" in table.robot.heard


def test_back_during_speech_leaves_nothing_running_and_keeps_the_log(ev3):
    table = ev3().start()
    table.press("up", 0.5)
    table.press("left", 0.3)
    assert table.machine.card.is_in_use
    table.press("back")
    assert not (table.rig.is_running)
    assert not (table.machine.card.is_in_use)
    assert json.loads((table.folder / "settings.json").read_text())["volume"] == 90
    last = (table.folder / "last-game.jsonl").read_text().splitlines()[-1]
    assert json.loads(last)["clip"] == "food"


@pytest.mark.parametrize("call", ["open", "fsync", "replace"])
def test_back_during_a_save_leaves_the_old_file_whole(ev3, call):
    table = ev3().start()
    table.press("up")
    table.machine.on_card_call = lambda it: it == call and table.machine.kill()
    table.press("up")
    assert not table.rig.is_running
    again = ev3().start()
    assert again.machine.card.volume_percent == 90
    assert again.rig.warnings == []
    again.press("up")
    assert json.loads((table.folder / "settings.json").read_text())["volume"] == 100


def test_damaged_files_are_set_aside_with_an_ascii_notice(ev3, tmp_path):
    (tmp_path / "MindSnake").mkdir()
    (tmp_path / "MindSnake/settings.json").write_bytes(b'{"vol')
    (tmp_path / "MindSnake/records.json").write_bytes('{"standard": "змея"}'.encode())
    table = ev3().start()
    assert (table.folder / "settings.json.damaged-1").read_bytes() == b'{"vol'
    assert [line.split()[0] for line in table.rig.warnings] == ["settings.json", "records.json"]


@pytest.mark.slow
def test_a_read_only_card_and_a_jumping_date_do_not_stop_play(ev3):
    table = ev3()
    table.machine.is_read_only = True

    def jump(call):
        table.machine.date_s += 6 * 365 * 86_400

    table.machine.on_card_call = jump
    runner.play_bot(table.rig, 1, 2)  # the level that is set, so that a record is the first to save
    assert table.of("end", "result") == ["win"]
    assert table.events[-1]["t"] < 300_000
    of_history, of_records = table.rig.warnings
    assert "Read-only file system" in of_history
    assert "Cannot save records.json (Read-only file system)" in of_records


def test_a_failing_aplay_is_reported_once_and_tried_again_only_on_a_press(ev3):
    table = ev3()
    card = table.machine.card
    card.is_broken = True
    table.until("menu")
    table.wait(20)
    assert card.aplays == 1
    table.press("left", 30)
    assert card.aplays == 2
    assert table.of("end", "result") == ["wall"]
    assert [it.split(":")[0] for it in table.rig.warnings] == [
        "Sound goes through aplay",
        "No sound",
    ]
    card.is_broken = False
    assert table.press("left", 2)[0] == "start"


@pytest.mark.parametrize(
    ("technology", "millivolts", "is_low"),
    [("Li-ion", 6600, True), ("Unknown", 6600, False), ("Unknown", 5600, True)],
)
@pytest.mark.slow
def test_a_low_battery_is_announced(ev3, technology, millivolts, is_low):
    table = ev3()
    table.until("menu")
    table.machine.sysfs.battery.values["technology"] = technology
    table.robot.battery_mv = millivolts
    assert table.wait(60).count("battery") == is_low
