"""What comes out of the speaker's pin, and an ear for it.

The firmware sends a sample as 8 words with that many one bits, and a tone's cycle as 16 words.
"""

from collections import deque
from dataclasses import dataclass, field
from functools import cache

from mindsnake.clips import CUES
from mindsnake_host.voices import rso

DIVIDER, ENABLE, DISABLE = 0x04, 0x44, 0x48
POINTER, COUNT, NEXT_POINTER, NEXT_COUNT = 0x108, 0x10C, 0x118, 0x11C
TONE_WORDS = 16
LEAD_IN_SAMPLES = 40
# What an ear forgives in a note. The firmware plays 880 Hz at 869.
PITCH_ERROR, LENGTH_ERROR = 0.04, 0.15


@dataclass
class Sound:
    began_ms: int
    pitch_hz: int  # 0 for a file
    duration_ms: float = 0
    samples: bytearray = field(default_factory=bytearray)


class Speaker:
    def __init__(self, ram, counts_per_ms):
        self.now = 0  # in counts of the board's clock
        self._sounds = deque()
        self._ram, self._ms = ram, counts_per_ms
        self._registers = {}
        self._sound = self._next = None
        self._free_at = 0
        self._is_enabled = False

    def take(self):
        """The oldest sound that has ended."""
        return self._sounds.popleft() if len(self._sounds) > bool(self._next) else None

    def interrupts(self):
        while self._next and self._free_at <= self.now:
            self._play(*self._next)
            self._next = None
            if self._is_enabled:
                yield

    def write(self, _cpu, at, _size, value, _):
        self._registers[at] = value
        if at == NEXT_COUNT:
            self._next = (self._registers[NEXT_POINTER], value)
        elif at == COUNT:
            self._sound, self._free_at = None, self.now
            self._play(self._registers[POINTER], value)
        elif at == ENABLE:
            if self._next and self._next[1] == TONE_WORDS:
                self._sound = None
            self._is_enabled, self._free_at = True, max(self._free_at, self.now)
        elif at == DISABLE:
            self._is_enabled = False

    def _play(self, at, words):
        counts = 4 * words * self._registers[DIVIDER]
        is_tone, sound = words == TONE_WORDS, self._sound
        if not (self._sounds and sound and bool(sound.pitch_hz) == is_tone):
            pitch_hz = round(self._ms * 1000 / counts) if is_tone else 0
            sound = self._sound = Sound(int(self._free_at // self._ms), pitch_hz)
            self._sounds.append(sound)
        sound.duration_ms += counts / self._ms
        if not is_tone:
            at %= len(self._ram)
            sound.samples.append(min(255, int.from_bytes(self._ram[at : at + 32]).bit_count()))
        self._free_at += counts


@cache
def _as_played(data, volume):
    """The firmware sends the levels 1 to 7 as 0."""
    levels = (((level - 128) >> 4 - volume) + 128 for level in range(256))
    return rso.decode(data).samples.translate(bytes(it if it > 7 else 0 for it in levels))


class Ear:
    """Knows a word only if every sample of it came out, at the volume that it expects."""

    def __init__(self):
        self.pack = {}
        self.volume = 3
        self.cues = dict(CUES)
        self.log = []  # when each word or cue that was heard whole began, and its name
        self.garbled = []  # sounds that are neither a word nor the start of one
        self._notes = []

    def hear(self, sound):
        heard = self._hear_note(sound) if sound.pitch_hz else self._hear_file(sound)
        self.log += heard
        return [clip for _, clip in heard]

    def _hear_note(self, sound):
        self._notes.append(sound)
        for cue, notes in self.cues.items():
            played = self._notes[-len(notes) :]
            if len(played) == len(notes) and all(
                abs(note.pitch_hz / pitch_hz - 1) < PITCH_ERROR
                and abs(note.duration_ms / duration_ms - 1) < LENGTH_ERROR
                for note, (pitch_hz, duration_ms) in zip(played, notes, strict=True)
            ):
                self._notes = []
                return [(played[0].began_ms, cue)]
        return []

    def _hear_file(self, sound):
        self._notes = []
        words = {word: _as_played(file.data, self.volume) for word, file in self.pack.items()}
        starts = {word: sound.samples.find(it[LEAD_IN_SAMPLES:-4]) for word, it in words.items()}
        whole = sorted((start, word) for word, start in starts.items() if start >= 0)
        if not whole and not any(sound.samples[LEAD_IN_SAMPLES:] in it for it in words.values()):
            self.garbled.append(sound)
        sample_ms = sound.duration_ms / len(sound.samples)
        return [
            (sound.began_ms + round((start - LEAD_IN_SAMPLES) * sample_ms), word)
            for start, word in whole
        ]
