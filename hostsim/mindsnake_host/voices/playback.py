"""The computer's own speaker."""

import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import miniaudio
import numpy as np

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices.voice import RATE_HZ, WAV_HEADER_BYTES, Voice

BUFFER_MS = 30
# Left to itself, miniaudio falls back on a device that plays nothing.
REAL_BACKENDS = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]


class NoSoundError(MindSnakeError):
    """This computer has no sound device."""


@contextmanager
def _without_stderr() -> Iterator[None]:
    """ALSA prints dozens of lines, past Python, for each device that it does not find."""
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as null:
            os.dup2(null.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


class Playback:
    """Plays clips in order from a thread of its own. No method waits."""

    def __init__(self, voice: Voice, backends: list[miniaudio.Backend] = REAL_BACKENDS) -> None:
        self.volume_percent = 100
        self._voice = voice
        self._queue: list[bytes] = []
        try:
            with _without_stderr():
                self._device = miniaudio.PlaybackDevice(
                    nchannels=1, sample_rate=RATE_HZ, buffersize_msec=BUFFER_MS, backends=backends
                )
            stream = self._stream()
            next(stream)
            self._device.start(stream)
        except miniaudio.MiniaudioError as error:
            raise NoSoundError("This computer has no sound device.") from error

    @property
    def name(self) -> str:
        return str(self._device.backend)

    def play(self, clip: str) -> None:
        samples = np.frombuffer(self._voice.wav_path(clip).read_bytes()[WAV_HEADER_BYTES:], "<i2")
        self._queue.append((samples * (self.volume_percent / 100)).astype("<i2").tobytes())

    def stop(self) -> None:
        self._queue = []

    def _stream(self) -> Generator[bytes, int, None]:
        queue, sound = self._queue, b""
        frames = yield b""
        while True:
            if queue is not self._queue:  # stop() swaps the list, so the threads need no lock
                queue, sound = self._queue, b""
            while queue:
                sound += queue.pop(0)
            chunk, sound = sound[: frames * 2], sound[frames * 2 :]
            frames = yield chunk.ljust(frames * 2, b"\0")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._device.close()
