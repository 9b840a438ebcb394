"""Sound straight on the kernel's device, with no aplay, no amixer and no library.

The device plays round a ring of three seconds, so a stall in the game is not heard. What was
written can be taken back, so an interruption costs no restart. Every fault is an OSError.

The driver never clears its ring, and the kernel sees that it has run dry only between two periods.
So what is written always ends with a period, or the rest of that period would be an old word.
"""

import errno
import fcntl
import os
import struct
import time

from mindsnake.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from io import FileIO

DEVICE = "/dev/snd/pcmC0D0p"
CONTROL = "/dev/snd/controlC0"
RATE_HZ = 22050
FRAME_BYTES = 2
PERIOD_FRAMES = 2048  # the driver's smallest
RING_FRAMES = 65536  # the driver's largest
REFILL_FRAMES = RING_FRAMES * 3 // 4
LEAD_IN_FRAMES = 662  # 30 ms, for the amplifier, which switches on with each stream
TAIL_FRAMES = 4 * PERIOD_FRAMES  # silence after a clip, which keeps the amplifier on for the next
MARGIN_FRAMES = 220  # 10 ms is left to play at a cut, so that the ring does not run dry meanwhile
EARLY_FRAMES = 882  # a clip counts as over 40 ms before its end, so the next follows with no gap
STUCK_S = 1.0
FULL_VOLUME = 256

# From Linux's sound/asound.h. The layouts are native, so they are right on 32 and on 64 bits.
LONG = struct.Struct("l")
PARAMS = struct.Struct("I64I63I6IL64x")  # flags, 8 masks, 21 intervals, 6 words, fifo_size
ELEMENT = struct.Struct("IiII44sII0ql{}x".format(127 * LONG.size + 128))  # its id, its values
HW_PARAMS = 0xC0004111 | PARAMS.size << 16
DELAY = 0x80004121 | LONG.size << 16
REWIND = 0x40004146 | LONG.size << 16
PREPARE = 0x4140
DROP = 0x4143
ELEM_WRITE = 0xC0005513 | ELEMENT.size << 16
MIXER = 2
ANY = 0xFFFFFFFF


def _params() -> bytes:
    masks = [0] * 64
    masks[0], masks[8], masks[16] = 1 << 3, 1 << 2, 1  # RW_INTERLEAVED, S16_LE, no subformat
    intervals = [0, ANY, 0] * 21
    for index, value in ((2, 1), (3, RATE_HZ), (5, PERIOD_FRAMES), (9, RING_FRAMES)):  # 2: channels
        intervals[3 * index : 3 * index + 2] = value, value
    return PARAMS.pack(0, *masks, *intervals, ANY, 0, 0, 0, 0, 0, 0)


class Pcm:
    """A stream is silence, a clip, and silence. Every position is in frames since it began."""

    def __init__(self) -> None:
        # Without O_NONBLOCK, this would wait for ever while another program has the device.
        self._device = os.open(DEVICE, os.O_RDWR | os.O_NONBLOCK)
        try:
            fcntl.ioctl(self._device, HW_PARAMS, _params())
        except OSError:
            self.close()
            raise
        self.is_busy = False  # a stream is running
        self._clip = None  # type: FileIO | None
        self._written = self._played = self._clip_start = self._clip_end = self._end = 0
        self._promised = 0  # the end of the last clip that was reported as over: it is never cut
        self._moved_s = 0.0

    def play(self, clip: "FileIO", size_bytes: int, cuts: bool) -> None:
        """Play the last bytes of a file. It is read as it plays, so a long one is no burden."""
        self._clip, frames = clip, size_bytes // FRAME_BYTES
        if not self._replace_from(self._promised if cuts else self._clip_end, frames):
            self._begin(frames)

    def stop(self) -> None:
        self._replace_from(self._promised, 0)

    def is_speaking(self) -> bool:
        """Call this on every step while `is_busy`: it feeds long clips, and ends the stream."""
        if not self.is_busy:
            return False
        try:
            self._locate()
            if self._written < min(self._end, self._played + REFILL_FRAMES):
                self._feed()
        except BrokenPipeError:  # it ran dry in a stall
            self.is_busy = False
            if self._written < self._clip_end:
                self._begin(self._clip_end - self._written)
            return self.is_busy
        if self._played < self._clip_end - EARLY_FRAMES:
            return True
        self._promised = self._clip_end
        if self._played > self._clip_end + TAIL_FRAMES - PERIOD_FRAMES:
            fcntl.ioctl(self._device, DROP)
            self.is_busy = False
        return False

    def try_out(self) -> None:
        """Play a moment of silence, with every call that a game makes on the stream."""
        self._begin(RING_FRAMES)
        self._replace_from(0, 2 * PERIOD_FRAMES)
        while self.is_speaking():
            time.sleep(EARLY_FRAMES / RATE_HZ)

    def set_volume(self, percent: int) -> None:
        # Rounded up, so 20% is 52. The driver ignores 51, which is the level of its Beep.
        level = -(-percent * FULL_VOLUME // 100)
        element = ELEMENT.pack(0, MIXER, 0, 0, b"PCM Playback Volume", 0, 0, level)
        control = os.open(CONTROL, os.O_RDWR)
        try:
            fcntl.ioctl(control, ELEM_WRITE, bytearray(element))  # bytes are limited to 1,024
        finally:
            os.close(control)

    def close(self) -> None:
        os.close(self._device)

    def _begin(self, frames: int) -> None:
        fcntl.ioctl(self._device, DROP)
        fcntl.ioctl(self._device, PREPARE)
        self.is_busy, self._moved_s = True, time.monotonic()
        self._written = self._played = self._promised = 0
        self._queue(LEAD_IN_FRAMES, frames)

    def _replace_from(self, position: int, frames: int) -> bool:
        """Tells whether the stream still runs."""
        if self.is_busy:
            try:
                self._locate()
                unwanted = self._written - max(position, self._played + MARGIN_FRAMES)
                if unwanted > 0:
                    self._written -= self._ask(REWIND, unwanted)
                self._queue(self._written, frames)
            except BrokenPipeError:
                self.is_busy = False
        return self.is_busy

    def _locate(self) -> None:
        played, now_s = self._written - self._ask(DELAY, 0), time.monotonic()
        if played != self._played:
            self._played, self._moved_s = played, now_s
        elif now_s - self._moved_s > STUCK_S:
            raise OSError(errno.EIO, "The device does not play")

    def _ask(self, request: int, frames: int) -> int:
        return int(LONG.unpack(fcntl.ioctl(self._device, request, LONG.pack(frames)))[0])

    def _queue(self, start: int, frames: int) -> None:
        self._clip_start, self._clip_end = start, start + frames
        self._end = self._clip_end + TAIL_FRAMES + -self._clip_end % PERIOD_FRAMES
        self._feed()

    def _feed(self) -> None:
        until = min((self._played + RING_FRAMES) // PERIOD_FRAMES * PERIOD_FRAMES, self._end)
        data = bytearray((until - self._written) * FRAME_BYTES)
        first = max(self._clip_start, self._written)
        if self._clip and first < self._clip_end:
            self._clip.seek((first - self._clip_end) * FRAME_BYTES, os.SEEK_END)
            self._clip.readinto(memoryview(data)[(first - self._written) * FRAME_BYTES :])
        self._written += os.write(self._device, data) // FRAME_BYTES
