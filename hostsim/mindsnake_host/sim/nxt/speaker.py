"""The firmware's one sound channel (c_sound.c), and an ear that knows the voice."""

import math
import struct
from dataclasses import dataclass
from functools import lru_cache

from mindsnake.clips import CUES
from mindsnake_host.nxt import pack
from mindsnake_host.sim.robot import Robot
from mindsnake_host.voices import rso

HEADER_BYTES = 8
BLOCK_BYTES = 64
EARLY_BYTES = 128  # still to be played when the "running" flag clears
SAMPLE_CLOCK_HZ = 93_857
PCM, ADPCM, NEVER_ENDS = b"\1\0", b"\1\1", b"\1\2"
# What an ear forgives in a cue.
NOTE_ERROR_MS = 2
MAX_REST_MS = 250


@lru_cache(maxsize=256)
def _decode(encoding: bytes, payload: bytes) -> bytes:
    return rso.decode(encoding + struct.pack(">3H", 0, 8000, 0) + payload).samples


@dataclass(frozen=True)
class _Sound:
    began_ms: float
    ends_ms: float
    flag_clears_ms: float
    is_audible: bool
    pitch_hz: int = 0
    payload: bytes = b""
    samples: bytes = b""
    rate_hz: int = 0


class VirtualSpeaker:
    def __init__(self, robot: Robot) -> None:
        self.last_samples = b""  # of the last file that was played to its end
        self._robot = robot
        self._words: dict[int, dict[bytes, str]] = {}  # by rate
        self._sounds: list[_Sound] = []  # the one that plays, and one that may wait behind it
        self._stale = b""
        self._notes: list[_Sound] = []

    def is_running(self, now_ms: int) -> bool:
        return bool(self._sounds) and now_ms < self._sounds[-1].flag_clears_ms

    def advance(self, now_ms: int) -> None:
        while self._sounds and now_ms >= self._sounds[0].ends_ms:
            sound = self._sounds.pop(0)
            if not sound.pitch_hz:
                self.last_samples = sound.samples
            if sound.is_audible:
                self._hear(sound)

    def stop(self) -> None:
        self._sounds, self._stale, self._notes = [], b"", []

    def play_tone(self, now_ms: int, pitch_hz: int, duration_ms: int, volume: int) -> None:
        self._cut(now_ms)
        ends_ms = now_ms + max(duration_ms, 10)
        is_audible = bool(volume and pitch_hz)
        self._start(_Sound(now_ms, ends_ms, ends_ms, is_audible, min(max(pitch_hz, 220), 14080)))

    def play_file(self, now_ms: int, data: bytes, volume: int) -> None:
        encoding, payload = data[:2], data[HEADER_BYTES:]
        began_ms, before = float(now_ms), b""
        if self._sounds and not self.is_running(now_ms):
            # It follows the last file's tail, and the decoder is not reset between them.
            began_ms, before = self._sounds[-1].ends_ms, self._sounds[-1].payload
        else:
            self._cut(now_ms)
        if encoding == NEVER_ENDS:
            self._start(_Sound(now_ms, math.inf, math.inf, False))
        if encoding not in (PCM, ADPCM) or not payload:
            return
        if len(payload) > BLOCK_BYTES:
            payload = payload[: len(payload) // BLOCK_BYTES * BLOCK_BYTES]
        stale, self._stale = self._stale, b""
        samples_per_byte = 2 if encoding == ADPCM else 1
        samples = _decode(encoding, before + stale + payload)[-len(payload) * samples_per_byte :]
        rate_hz = min(max(int.from_bytes(data[4:6]), 2000), 16000)
        byte_ms = samples_per_byte * 1000 * (SAMPLE_CLOCK_HZ // rate_hz + 1) / SAMPLE_CLOCK_HZ
        ends_ms = began_ms + len(stale + payload) * byte_ms
        clears_ms = max(ends_ms - EARLY_BYTES * byte_ms, now_ms + 1)
        self._start(_Sound(began_ms, ends_ms, clears_ms, volume > 0, 0, payload, samples, rate_hz))

    def _start(self, sound: _Sound) -> None:
        self._sounds.append(sound)

    def _cut(self, now_ms: int) -> None:
        """Without a stop, the block that was read ahead is left for the next file."""
        if self._sounds:
            sound, self._notes = self._sounds[-1], []
            if sound.payload and self.is_running(now_ms):
                played = max(now_ms - sound.began_ms, 0) / (sound.ends_ms - sound.began_ms)
                start = (int(played * len(sound.payload)) // BLOCK_BYTES + 1) * BLOCK_BYTES
                self._stale = sound.payload[start : start + BLOCK_BYTES]
        self._sounds = []

    def _words_at(self, rate_hz: int) -> dict[bytes, str]:
        if rate_hz not in self._words:
            lowered_hz = rate_hz if rate_hz in pack.LOWER_RATES_HZ else None
            self._words[rate_hz] = {
                _decode(file.data[:2], file.data[HEADER_BYTES:]): word
                for word, file in pack.load(self._robot.voice, lowered_hz).items()
            }
        return self._words[rate_hz]

    def _hear(self, sound: _Sound) -> None:
        if not sound.pitch_hz:
            self._notes = []
            if word := self._words_at(sound.rate_hz).get(sound.samples):
                self._robot.heard.append(word)
            return
        if self._notes and sound.began_ms - self._notes[-1].ends_ms > MAX_REST_MS:
            self._notes = []
        self._notes.append(sound)
        for cue, notes in CUES.items():
            if len(self._notes) >= len(notes) and all(
                note.pitch_hz == pitch_hz
                and abs(note.ends_ms - note.began_ms - duration_ms) <= NOTE_ERROR_MS
                for note, (pitch_hz, duration_ms) in zip(
                    self._notes[-len(notes) :], notes, strict=True
                )
            ):
                self._robot.heard.append(cue)
                self._notes = []
