"""Nothing waits for the memory card."""

import json
import os

import pytest

from mindsnake.brick import STEP_MS
from mindsnake_host.sim import runner
from tests.support.helpers import eat_first_food

SLOW = {"open": 1000, "fsync": 1000, "replace": 1000}


def saved(table, name):
    return json.loads((table.folder / name).read_text())


def test_on_a_slow_card_the_head_is_read_and_the_beat_is_on_time(ev3):
    table = ev3()
    table.machine.card_ms = SLOW
    table.start("right")
    for word, pose in [("left", (0, 180)), ("closer", (90, 90)), ("right", (0, 0))]:
        table.press("up" if word == "closer" else "down", 0.1)
        table.robot.place(*pose)
        rested_ms = table.robot.now_ms
        moved_ms = table.until("move")["t"]
        heard = [it for it in table.machine.card.ear.heard if it.began_ms > rested_ms]
        assert next(it.began_ms for it in heard if it.clip == word) - rested_ms <= 200
        clock = [it for it in table.of("clock") if it["t"] < moved_ms][-1]
        assert moved_ms - clock["t"] - clock["left_ms"] <= STEP_MS
    assert table.of("record", "length") == [2]
    table.wait(10)
    assert saved(table, "records.json")["standard"]["length"] == 2
    assert saved(table, "settings.json")["volume"] == 70


@pytest.mark.slow
def test_a_win_on_a_slow_card_waits_for_its_record(ev3):
    table = ev3(rules="race")
    table.machine.card_ms = {"fsync": 1000}
    runner.play_bot(table.rig, 1, 1)
    assert table.of("end", "record") == [True]
    assert saved(table, "records.json")["race"]["length"] == 9


@pytest.mark.parametrize("after_s", [0.5, 1.5, 2.5, 3.5])
def test_back_during_a_slow_save_leaves_whole_files(ev3, after_s):
    table = ev3(settings={"volume": 50}).start()
    table.machine.card_ms = SLOW
    table.press("up", after_s)
    table.press("back")
    assert not table.rig.is_running
    assert saved(table, "settings.json")["volume"] == (60 if after_s > 3 else 50)


def test_quick_presses_of_the_volume_do_not_queue_a_save_each(ev3):
    table = ev3().start()
    table.machine.card_ms = {"fsync": 1000}
    for _ in range(6):
        table.press("down", 0.12)
    table.wait(1.6)
    assert saved(table, "settings.json")["volume"] == 20


def test_quitting_waits_for_the_last_save(ev3):
    table = ev3().start()
    table.machine.card_ms = SLOW
    eat_first_food(table)
    table.rig.quit()
    table.wait(10)
    assert not table.rig.is_running
    assert saved(table, "records.json")["standard"]["length"] == 2
    assert '"quit"' in (table.folder / "last-game.jsonl").read_text().splitlines()[-1]


def test_a_deploy_beside_the_menu_is_taken_up(ev3):
    table = ev3()
    table.until("menu")
    table.wait(5)
    changes = {"contest": 7, "sound": "aplay", "volume": 40}
    (table.folder / "settings.json").write_text(json.dumps(changes))
    table.until("menu", seconds=3)
    assert table.wait(8)[-1] == "begin"
    assert table.machine.card.aplays == 1
    assert table.machine.card.volume_percent == 40
    assert table.machine.console.lines[0] == "Contest 7"


def test_a_save_holds_the_lock_that_a_deploy_takes(ev3):
    table = ev3().start()
    table.machine.card_ms = {"fsync": 1000}
    table.press("up", 0.5)
    import fcntl  # noqa: PLC0415 - not on Windows

    folder = os.open(table.folder, os.O_RDONLY)
    with pytest.raises(BlockingIOError):
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    os.close(folder)


def test_a_job_that_crashes_is_logged_and_the_next_is_done(run):
    program = """from mindsnake.ev3.background import Background
jobs = Background(); jobs.add(int, 'x'); jobs.add(print, 'next'); jobs.finish()"""
    assert run(program) == "next"
