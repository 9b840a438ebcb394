"""A teacher's commands, run by Windows' own Python under Wine. Only .ci/wine collects this file.

The tests themselves run on Linux, which the bricks' ssh servers need.
"""

import os
import signal
import subprocess
import urllib.request
from contextlib import contextmanager

import pytest

from mindsnake_host import voices
from mindsnake_host.sim import runner
from mindsnake_host.voices import recordings
from tests.support.helpers import wait_until
from tests.voices.takes import WORD, encoded, likeness
from tests.web.test_server import next_with, tab

pytestmark = pytest.mark.timeout(900)  # the first command sets up .venv
START = ["wine", "python", "start.py"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture(autouse=True)
def _in_the_clone(monkeypatch):
    monkeypatch.chdir(os.environ["WINDOWS_CLONE"])


def windows(*args, typed="maker\r\n"):
    done = subprocess.run(
        [*START, *map(str, args)], input=typed, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_redirected_transcript_keeps_its_russian():
    assert voices.load("ru").caption("up") in windows("simulate", "--voice", "ru", "--seed", 1)


def test_the_bot_wins_on_a_brick_that_windows_deployed_to(brick):
    assert f"{brick.host}: ready" in windows("deploy", brick.host, "--seed", 7)
    with brick.launch() as table:
        runner.play_bot(table.rig, 2, 1)
        assert table.of("end", "result") == ["win", "win"]
    assert "standard" in windows("results", brick.host)


def test_recordings_become_a_voice_that_reaches_the_brick(brick, tmp_path):
    takes = tmp_path / "Запись 5б"
    takes.mkdir()
    for name, recipe in {
        "UP.M4A": "ipod aac 44100 stereo",
        "down.mp3": "mp3 libmp3lame 44100 mono",
        "left.wav": "wav pcm_s24le 48000 stereo",
    }.items():
        (takes / name).write_bytes(encoded(WORD, recipe))
    assert "Imported 3 of" in windows("voice", "import", f"Z:{takes}", "--name", "Класс")
    assert "voice Класс" in windows("deploy", brick.host, "--voice", "класс")
    for clip in ("up", "down", "left"):
        (sent,) = brick.game.rglob(f"{clip}.wav")
        (kept,) = voices.load("Класс").wav_path(clip).parent.glob(sent.name)
        assert sent.read_bytes() == kept.read_bytes()
        assert likeness(*recordings.read(sent)) > 0.3


@contextmanager
def page_server():
    command = [*START, "play", "--no-browser", "--port=0"]
    with subprocess.Popen(command, text=True, start_new_session=True, **PIPES) as process:
        try:
            yield next(it for it in process.stderr if "MindSnake is at" in it).split()[-1]
        finally:
            os.killpg(process.pid, signal.SIGINT)  # Wine makes this a Ctrl-C
        assert process.wait(60) == 0


def test_the_page_is_served_until_ctrl_c_and_a_game_starts():
    with page_server() as address:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(address + "main.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
        with tab(address) as page:
            page.send('{"do": "type", "key": "start"}')
            wait_until(lambda: any(it["event"] == "start" for it in next_with(page, "events")))
