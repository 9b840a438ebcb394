"""The speaker: one aplay, fed through a pipe that never blocks.

aplay takes some tenths of a second to start on a brick, too long a gap between two digits, so one
stays alive from clip to clip. Audio that was written cannot be taken back, so to interrupt is to
kill it, wait, and start the next. The driver has one stream, and a second aplay would fail.
"""

import fcntl
import os
import time

from mindsnake.compat import TYPE_CHECKING
from mindsnake.ev3 import process

if TYPE_CHECKING:
    from collections.abc import Callable

BYTES_PER_S = 44100
PERIOD_BYTES = 4096  # aplay plays only whole periods, and keeps the rest for the next clip
WAV_HEADER_BYTES = 44
LEAD_IN = bytes(1324)  # 30 ms, for the amplifier, which switches on with each stream
FIONREAD = 0x541B if os.uname().sysname == "Linux" else 0x4004667F  # spares importing termios


class Speaker:
    def __init__(self, folder: str, warn: "Callable[[str], None]") -> None:
        self._folder = folder
        self._warn = warn
        self._pid = None  # type: int | None
        self._pipe = (-1, -1)
        self._has_failed = False
        self._has_clip = False
        self._unwritten = b""
        self._written_bytes = 0
        self._is_reading = False
        self._checked_s = 0.0
        self._clip_ends_s = 0.0
        self._padding_ends_s = 0.0

    def play(self, clip: str) -> None:
        if not self._is_alive() and not self._has_failed:
            self._start()
        if self._pid is None:
            return
        try:
            with open(os.path.join(self._folder, clip + ".wav"), "rb") as file:
                samples = file.read()[WAV_HEADER_BYTES:]
        except OSError:
            self._warn("A sound file is missing. Run mindsnake deploy again.")
            return
        self._checked_s = now_s = time.monotonic()
        if now_s >= self._padding_ends_s:
            samples = LEAD_IN + samples
        padding = bytes(-len(samples) % PERIOD_BYTES)
        self._clip_ends_s = max(now_s, self._padding_ends_s) + len(samples) / BYTES_PER_S
        self._padding_ends_s = self._clip_ends_s + len(padding) / BYTES_PER_S
        self._unwritten += samples + padding
        self._has_clip = True
        self._feed()

    def is_speaking(self) -> bool:
        """Call this on every step: it also feeds clips that are longer than the pipe."""
        if not (self._has_clip and self._is_alive()):
            return False
        now_s = time.monotonic()
        if not self._is_reading:
            self._is_reading = self._unread_bytes() < self._written_bytes
            if not self._is_reading:  # aplay is still starting, so the clip has not begun
                self._clip_ends_s += now_s - self._checked_s
                self._padding_ends_s += now_s - self._checked_s
                self._checked_s = now_s
                return True
        if self._unwritten:
            self._feed()
        self._has_clip = now_s < self._clip_ends_s or bool(self._unwritten)
        return self._has_clip

    def stop(self) -> None:
        if self._pid is not None:
            process.kill(self._pid)
            self._release()

    def try_again(self) -> None:
        """A failed aplay is started again only when asked, so that it cannot loop."""
        self._has_failed = False

    def _is_alive(self) -> bool:
        if self._pid is not None and process.has_ended(self._pid):
            self._release()
            self._fail()
        return self._pid is not None

    def _start(self) -> None:
        # We keep the reading end too, to see when aplay begins to read.
        self._pipe = os.pipe()
        os.set_blocking(self._pipe[1], False)
        try:
            self._pid = process.spawn(process.APLAY.split(), self._pipe[0])
        except OSError:
            self._release()
            self._fail()

    def _release(self) -> None:
        for end in self._pipe:
            os.close(end)
        self._pid, self._has_clip, self._is_reading = None, False, False
        self._unwritten, self._written_bytes = b"", 0
        self._clip_ends_s = self._padding_ends_s = 0.0

    def _fail(self) -> None:
        self._has_failed = True
        self._warn("No sound: aplay failed. A press tries again; mindsnake doctor finds the cause.")

    def _unread_bytes(self) -> int:
        return int.from_bytes(fcntl.ioctl(self._pipe[0], FIONREAD, bytes(4)), "little")

    def _feed(self) -> None:
        try:
            count = os.write(self._pipe[1], self._unwritten)
        except BlockingIOError:
            return
        self._unwritten = self._unwritten[count:]
        self._written_bytes += count
