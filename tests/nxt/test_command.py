"""`mindsnake nxt` as its user runs it, against a virtual NXT on a pty."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.nxt import pack, program
from mindsnake_host.nxt.pack import contents
from mindsnake_host.sim.robot import Robot
from tests.nxt.bench import english, install, ours
from tests.support.helpers import needs_unix, of, wait_until

PATIENCE_S = 120
# The real command, but with miniaudio's device that plays nothing, and no hurry for a reply.
PROGRAM = """
import sys
from mindsnake_host.nxt import bridge, link
link.REPLY_MS = bridge.FRESH_MS = 60_000
if "deaf" in sys.argv[1] or "null" in sys.argv[1]:
    import miniaudio
    from mindsnake_host.nxt import pack
    pack.LOWER_RATES_HZ = pack.LOWER_RATES_HZ[-1:]  # on a full brick, each costs time in vain
    from mindsnake_host.voices import playback
    name = "NULL" if sys.argv[1] == "null" else "CUSTOM"
    playback.REAL_BACKENDS[:] = [miniaudio.Backend[name]]
from mindsnake_host.cli import main
main(sys.argv[2:])
"""


@pytest.fixture
def nxt():
    from tests.support.pty_nxt import PtyNxt  # noqa: PLC0415 - not on Windows

    with PtyNxt(Robot(voices.load("en"), 1)) as nxt:
        yield nxt
        assert not any(port.is_powered for port in nxt.machine.robot.ports.values())
        assert not (nxt.machine.is_locked)
        assert nxt.machine.menu_presses == 0


@contextmanager
def command(nxt, *options, sound="", stdin=subprocess.DEVNULL):
    # With no desktop, --view opens no browser.
    environment = {key: it for key, it in os.environ.items() if "DISPLAY" not in key}
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, sound, "nxt", "--serial", nxt.device, *options],
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=environment | {"BROWSER": "true"},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, words):
    text = ""
    while words not in text:
        line = process.stdout.readline()
        assert line, f"no {words!r} in:\n{text}"
        text += line
    return text


def finish(process):
    text = process.stdout.read()
    assert "Traceback" not in text
    return process.wait(PATIENCE_S), text


def press(nxt, button):
    with nxt.lock:
        nxt.machine.robot.press(button)


@needs_unix
def test_a_first_run_uploads_plays_records_and_can_be_removed(nxt, tmp_path, home):
    robot, log, before = nxt.machine.robot, tmp_path / "game.jsonl", dict(nxt.machine.flash.files)
    with command(nxt, "--practice", "--seed", "1", "--record", str(log), "--view") as process:
        text = read_until(process, "Press centre to start")
        assert f"Connected to NXT (00:16:53:0A:0B:0C) on {nxt.device}." in text
        assert "Uploading the voice" in text
        assert "100%" in text
        address = text.partition("MindSnake is at ")[2].split()[0]
        with build_opener(ProxyHandler({})).open(address) as page:
            assert page.status == 200
        wait_until(lambda: "ready" in robot.heard)
        press(nxt, "left")
        read_until(process, "practice rules")
        for pose, way in (((0, 180), "left"), ((90, 90), "closer")):
            with nxt.lock:
                robot.place(*pose)
            read_until(process, f"aim      {way}")
            press(nxt, "centre")
            read_until(process, f"move     {way}")
        press(nxt, "back")
        assert finish(process)[0] == 0
    events = [json.loads(line) for line in log.read_text().splitlines()]
    assert of(events, "end", "result") == ["quit"]
    assert of(events, "end", "length") == [2]
    assert "practice" in json.loads((home / "nxt/0016530A0B0C/records.json").read_text())
    assert ours(nxt.machine) == contents(english())
    with command(nxt, "--remove") as process:
        assert f"Removed the game's {len(english()) + 1} files" in finish(process)[1]
    assert nxt.machine.flash.files == before


@needs_unix
def test_removing_ignores_the_rules_even_a_flat_games(nxt):
    install(nxt.machine)
    with command(nxt, "--rules", "matrix", "--remove") as process:
        assert finish(process)[0] == 0
    assert ours(nxt.machine) == {}


@needs_unix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
@pytest.mark.slow
def test_ctrl_c_a_kill_and_a_closed_terminal_end_the_game_in_good_order(nxt, name):
    install(nxt.machine)
    with command(nxt, "--practice") as process:
        assert "Uploading" not in read_until(process, "Press centre to start")
        press(nxt, "centre")
        read_until(process, "start")
        assert nxt.machine.is_locked
        process.send_signal(getattr(signal, name))
        status, text = finish(process)
    assert status == 0
    assert "quit: length 1" in text


@needs_unix
@pytest.mark.slow
def test_a_record_onto_a_pipe_with_no_reader_waits_before_it_takes_the_brick(nxt, tmp_path):
    install(nxt.machine)
    os.mkfifo(pipe := tmp_path / "pipe")
    with command(nxt, "--record", str(pipe)) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(3)
        assert not nxt.machine.telegrams
        pipe.open("rb").close()  # a reader that goes away at once
        read_until(process, "has stopped")
        press(nxt, "back")
        assert finish(process)[0] == 0


@needs_unix
@pytest.mark.slow
def test_a_game_stuck_on_a_full_pipe_unlocks_at_a_second_ctrl_c(nxt, tmp_path):
    install(nxt.machine)
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDWR | os.O_NONBLOCK), "wb", buffering=0) as idle_reader:
        while idle_reader.write(bytes(4096)):
            pass
        with command(nxt, "--record", str(pipe)) as process:
            read_until(process, "Ctrl-C quits")
            wait_until(
                lambda: (
                    process.send_signal(signal.SIGINT) or time.sleep(1) or not nxt.machine.is_locked
                )
            )


@needs_unix
@pytest.mark.slow
def test_an_install_and_a_game_keep_the_voice_that_the_brick_was_given(nxt):
    russian = contents(pack.load(voices.load("ru")))
    nxt.machine.flash.pages += 100
    for options in (["--voice", "ru"], []):
        with command(nxt, "--install", *options) as process:
            status, text = finish(process)
        assert status == 0
        assert "MindSnake is on the NXT, with the voice ru" in text
        assert "switch the NXT off and on. Then press centre four times" in text
    with command(nxt) as process:
        read_until(process, voices.load("ru").caption("hello"))
        press(nxt, "back")
        finish(process)
    assert ours(nxt.machine) == russian
    assert nxt.machine.flash.files["MindSnake.rxe"] == program.BINARY.read_bytes()


@needs_unix
def test_output_that_nobody_reads_any_more_still_unlocks(nxt):
    install(nxt.machine)
    with command(nxt, "--setup") as process:
        read_until(process, "Set-up.")
        process.stdout.close()
        press(nxt, "centre")
        assert process.wait(PATIENCE_S) == 1


@needs_unix
def test_ctrl_c_during_the_upload_leaves_nothing_half_written(nxt):
    with command(nxt) as process:
        nxt.machine.after(300, lambda: process.send_signal(signal.SIGINT))
        status, text = finish(process)
    assert status == 1
    assert "The upload was stopped" in text
    assert nxt.machine.flash.handles == {}
    assert 0 < len(ours(nxt.machine)) < len(english())


@needs_unix
@pytest.mark.slow
def test_a_full_brick_with_nobody_to_ask(nxt):
    nxt.machine.flash.fill(25_872)
    with command(nxt) as process:
        status, text = finish(process)
    assert status == 1
    assert "room for 26,112" in text
    assert "--speaker computer" in text


@needs_unix
@pytest.mark.parametrize(
    ("answer", "sound", "status", "words"),
    [
        (b"\n", "null", 0, "MindSnake 3D."),
        (b"n\n", "null", 1, "Delete files on the NXT"),
        (b"y\n", "deaf", 1, "no sound device"),
        (b"", "null", 1, "Aborted"),
    ],
)
@pytest.mark.slow
def test_a_full_brick_offers_the_computers_speaker(nxt, answer, sound, status, words):
    nxt.machine.flash.fill(25_872)
    keyboard, terminal = os.openpty()
    with command(nxt, sound=sound, stdin=terminal) as process:
        read_until(process, "too few")
        if not answer:
            process.send_signal(signal.SIGINT)
        # Python notices a signal that comes just before a read only when the read returns.
        os.write(keyboard, answer or b"y\n")
        read_until(process, words)
        if status == 0:
            press(nxt, "back")
        assert finish(process)[0] == status
    os.close(keyboard)
    os.close(terminal)
    assert ours(nxt.machine) == {}


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--usb --serial COM5", 2, "Choose one of"),
        ("--bluetooth NXT", 2, "is not an address"),
        ("--practice --rules endless", 2, "Leave out --rules endless"),
        ("--remove --setup", 2, "--remove plays no game"),
        ("--install --remove", 2, "--remove plays no game"),
        ("--install --setup", 2, "Set-up is in the game's list"),
        ("--install --contest 0", 2, "--install takes only"),
        ("--install --rules race", 2, "race needs the computer"),
        ("--voice klingon", 1, "There is no voice"),
        ("--bluetooth 001653010203", 1, "no Bluetooth support"),
    ],
)
def test_a_call_that_cannot_work(options, status, words):
    result = CliRunner().invoke(main, ["nxt", *options.split()])
    assert result.exit_code == status
    assert words in result.stderr


def test_no_brick_leaves_an_older_log_alone(tmp_path):
    (log := tmp_path / "game.jsonl").write_text('{"t": 0, "event": "menu"}\n')
    result = CliRunner().invoke(main, ["nxt", "--bluetooth", "001653010203", "--record", str(log)])
    assert result.exit_code == 1
    assert "menu" in log.read_text()
