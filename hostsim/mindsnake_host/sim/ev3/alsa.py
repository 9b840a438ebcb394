"""aplay and amixer on the EV3's sound card, with the habits that make sound go missing."""

import argparse
import os
from collections.abc import Callable

from mindsnake.clips import CLIPS
from mindsnake_host.sim.robot import Robot
from mindsnake_host.voices.voice import RATE_HZ, WAV_HEADER_BYTES

START_UP_MS = (150, 400)
SMALLEST_PERIOD_FRAMES = 2048
BEEP_PERCENT = 20
FRAME_BYTES = 2

_APLAY = argparse.ArgumentParser(add_help=False, exit_on_error=False)
_APLAY.add_argument("-q", action="store_true")
_APLAY.add_argument("-t")
_APLAY.add_argument("-f", default="U8")
_APLAY.add_argument("-c", type=int, default=1)
_APLAY.add_argument("-r", type=int, default=8000)
_APLAY.add_argument("--period-size", type=int, default=RATE_HZ // 8)
_APLAY.add_argument("--buffer-size", type=int, default=RATE_HZ // 2)
_APLAY.add_argument("--start-delay", type=int, default=0)


class Aplay:
    """Reads whole periods from its pipe into the card's buffer, which drains in real time."""

    def __init__(self, args: argparse.Namespace, pipe: int, start_up_ms: int) -> None:
        self.has_finished = False
        self._pipe = pipe
        self._starting_ms = start_up_ms
        self._period_bytes = max(args.period_size, SMALLEST_PERIOD_FRAMES) * FRAME_BYTES
        self._buffer_bytes = args.buffer_size * FRAME_BYTES
        # By default it waits for a full buffer.
        self._start_bytes = 1 if args.start_delay else self._buffer_bytes - self._period_bytes + 1
        self._held = b""
        self._buffer = b""
        self._is_running = False
        self._pipe_is_closed = False
        os.set_blocking(pipe, False)

    @property
    def is_dry(self) -> bool:
        return not self._is_running

    def play(self, elapsed_ms: int) -> bytes:
        """The samples that leave the speaker in that time."""
        self._starting_ms -= elapsed_ms
        if self._starting_ms >= 0:
            return b""
        wanted = min(elapsed_ms, -self._starting_ms) * RATE_HZ // 1000 * FRAME_BYTES
        played = b""
        while len(played) < wanted:
            self._fill()
            self._is_running |= len(self._buffer) >= self._start_bytes or self._pipe_is_closed
            if not self._buffer or not self._is_running:
                self._is_running, self.has_finished = False, self._pipe_is_closed
                break
            count = wanted - len(played)
            played, self._buffer = played + self._buffer[:count], self._buffer[count:]
        return played

    def _fill(self) -> None:
        while len(self._buffer) + self._period_bytes <= self._buffer_bytes:
            try:
                data = os.read(self._pipe, self._period_bytes - len(self._held))
            except BlockingIOError:
                return
            self._held += data
            self._pipe_is_closed = not data
            if len(self._held) == self._period_bytes or not data:
                self._buffer, self._held = self._buffer + self._held, b""
            if not data:
                return

    def close(self) -> None:
        os.close(self._pipe)


class Card:
    """One stream at a time. The player hears a clip when its every sample has been played."""

    def __init__(self, robot: Robot) -> None:
        self.volume_percent = 100
        self.is_broken = False
        self.starts = 0
        self.complaints: list[str] = []  # what a listener would have noticed
        self._robot = robot
        self._aplay: Aplay | None = None
        self._exit: Callable[[int], None] = lambda status: None
        self._sound = b""
        self._clips = {
            clip: robot.voice.wav_path(clip).read_bytes()[WAV_HEADER_BYTES:].strip(b"\0")
            for clip in CLIPS
        }

    @property
    def is_in_use(self) -> bool:
        return self._aplay is not None

    def aplay(self, argv: list[str], pipe: int, exit_with: Callable[[int], None]) -> bool:
        """Whether it got the card."""
        self.starts += 1
        args, unknown = _APLAY.parse_known_args(argv)
        is_native = (args.t, args.f, args.c, args.r) == ("raw", "S16_LE", 1, RATE_HZ)
        if self._aplay:
            self.complaints.append("a second aplay: device or resource busy")
        elif unknown or not is_native or args.buffer_size <= SMALLEST_PERIOD_FRAMES:
            self.complaints.append(f"aplay cannot play this: {argv}")
        elif not self.is_broken:
            low, high = START_UP_MS
            self._aplay = Aplay(args, pipe, low + int(self._robot.random.random() * (high - low)))
            self._exit = exit_with
            return True
        os.close(pipe)
        return False

    def amixer(self, argv: list[str]) -> bool:
        match [it for it in argv if it != "-q"]:
            case ["sset" | "set", "PCM", level] if level.removesuffix("%").isdigit():
                percent = int(level.removesuffix("%"))
                self.volume_percent = self.volume_percent if percent == BEEP_PERCENT else percent
                return True
        return False

    def release(self) -> None:
        """aplay has ended, and what it had not played is lost."""
        if self._aplay:
            self._aplay.close()
        self._aplay, self._sound = None, b""

    def advance(self, elapsed_ms: int) -> None:
        aplay = self._aplay
        if aplay is None:
            return
        played = aplay.play(elapsed_ms)
        if played:
            self._recognise(played)
        if aplay.is_dry and self._sound:
            self.complaints.append("a clip broke off, or was not one of the voice's")
            self._sound = b""
        if aplay.has_finished or self.is_broken:
            self.release()
            self._exit(int(self.is_broken))

    def _recognise(self, played: bytes) -> None:
        self._sound = (self._sound + played).lstrip(b"\0")
        for clip, samples in self._clips.items():
            if self._sound.startswith(samples):
                self._robot.heard.append(clip)
                self._sound = self._sound[len(samples) :]
                self._recognise(b"")
                return
