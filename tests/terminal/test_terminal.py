"""`mindsnake play --terminal`, through a pty."""

import os
import select
import signal
import subprocess
import sys

import miniaudio
import pytest
from click.testing import CliRunner

from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.voices.playback import Playback
from tests.support.helpers import needs_unix, wait_until

# No test should make a noise, so the game finds no device.
SILENT = (
    "import miniaudio, mindsnake_host.voices.playback as it, mindsnake_host.cli as cli;"
    "it.REAL_BACKENDS[:] = [miniaudio.Backend.WEBAUDIO]; cli.main()"
)


class Terminal:
    def __init__(self, *args):
        import termios  # noqa: PLC0415 - not on Windows

        self.keyboard, self.tty = os.openpty()
        self.modes = lambda: termios.tcgetattr(self.tty)
        self.modes_before = self.modes()
        command = [sys.executable, "-c", SILENT, "play", "--terminal", "--seed=1", *args]
        self.process = subprocess.Popen(command, stdin=self.tty, stdout=self.tty, stderr=self.tty)
        self.text, self._seen = "", 0

    def expect(self, text):
        def has_come():
            if select.select([self.keyboard], [], [], 0)[0]:
                self.text += os.read(self.keyboard, 4096).decode()
            return text in self.text[self._seen :]

        wait_until(has_come, f"no {text!r}")
        self._seen = self.text.index(text, self._seen) + len(text)

    def type(self, keys, then):
        os.write(self.keyboard, keys.encode())
        self.expect(then)


@pytest.fixture
def terminal():
    opened = []
    yield lambda *args: opened.append(Terminal(*args)) or opened[-1]
    for it in opened:
        it.process.kill()
        it.process.wait()


@needs_unix
def test_a_meal_in_practice_in_whole_lines(terminal, home):
    game = terminal("--show")
    game.expect("MindSnake 3D")
    game.type("-", "This one needs none.")
    game.type("+", "Layer 2:  1 2 3 | 4 H 6 | F 8 9")
    game.type("\x1b[D S\r", "\nleft\r\n")  # typed ahead of the hand
    game.expect("Layer 2:  1 2 3 | H 5 6 | F 8 9")
    game.expect("\ncloser\r\n")
    game.expect("| o 5 6 | H 8 9")
    game.expect("length 2")
    game.type("h", "head 2 7\r\ncloser")
    game.type("q", "")
    assert game.process.wait() == 0
    assert game.text.startswith("There is no sound device, so the robot's words are only printed.")
    assert all(it.isprintable() for it in game.text.replace("\r\n", ""))
    assert game.modes() == game.modes_before
    assert '"practice"' in (home / "play/records.json").read_text()


@needs_unix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGQUIT"])
def test_the_terminal_is_restored_on_a_signal_and_the_cube_stays_hidden(terminal, name):
    game = terminal()
    game.expect("MindSnake 3D")
    game.type("1", "start")
    assert game.modes() != game.modes_before
    game.process.send_signal(getattr(signal, name))
    assert game.process.wait() == 0
    assert game.modes() == game.modes_before
    assert "Layer" not in game.text


@pytest.mark.parametrize(("args", "cause"), [([], "needs a keyboard"), (["--rules=plc"], "page")])
def test_what_the_terminal_cannot_do(args, cause):
    result = CliRunner().invoke(main, ["play", "--terminal", *args])
    assert result.exit_code == 1
    assert cause in result.stderr


def test_the_speaker_gives_the_device_each_clip_at_the_volume_and_stops():
    voice = voices.load("en")
    with Playback(voice, [miniaudio.Backend.NULL]) as speaker:
        speaker.play("up")
        wait_until(lambda: not speaker._queue, "the device takes nothing")
    stream = speaker._stream()
    next(stream)
    speaker.play("tick")
    speaker.play("up")
    expected = b"".join(voice.wav_path(it).read_bytes()[44:] for it in ("tick", "up"))
    assert stream.send(3000) == expected[:6000]
    speaker.stop()
    assert stream.send(100) == bytes(200)
    speaker.volume_percent = 50
    speaker.play("tick")
    loudest = [max(memoryview(it).cast("h")) for it in (stream.send(800), expected[:1600])]
    assert loudest[0] == loudest[1] // 2
