"""A voice as files for the NXT.

The brick lists only names and sizes, so a file is named after its content: a changed word has a
new name. The name ends in its own check digits, so that nobody else's file passes for the game's.
"""

import hashlib
import math
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mindsnake.clips import WORDS
from mindsnake_host import files
from mindsnake_host.voices import Voice, audio, rso
from mindsnake_host.voices.voice import WAV_HEADER_BYTES

# The firmware divides this clock by a whole number, so 8,000 Hz plays at 7,821.
SAMPLE_CLOCK_HZ = 93_857
# For a brick that is short of room: the rates from 7,220 to 5,215 Hz that it plays truly.
LOWER_RATES_HZ = tuple(SAMPLE_CLOCK_HZ // divider + 1 for divider in range(13, 19))


class SoundFile(NamedTuple):
    name: str
    data: bytes
    duration_ms: int


Pack = dict[str, SoundFile]  # by word


def load(voice: Voice, lowered_hz: int | None = None) -> Pack:
    """The NXT plays a damaged file as silence and reports success, so each is checked here."""
    pack = {}
    for word in WORDS:
        path = voice.wav_path(word) if lowered_hz else voice.rso_path(word)
        data = files.read(path, rso.MAX_FILE_BYTES, "is too large for an NXT. Import it again.")
        if lowered_hz:
            data = _lowered(data, lowered_hz)
        pack[word] = _sound_file(data, str(path))
    return pack


def contents(pack: Pack) -> dict[str, bytes]:
    """By name. Two words may have the same sound."""
    return {file.name: file.data for file in pack.values()}


def sizes(pack: Pack) -> dict[str, int]:
    """As the brick lists them."""
    return {file.name: len(file.data) for file in pack.values()}


def is_ours(name: str) -> bool:
    match = re.fullmatch(r"snake([0-9a-f]{7})[0-9a-f]{3}\.rso", name)
    return match is not None and name == _name(match[1])


def _name(digits: str) -> str:
    return f"snake{digits}{hashlib.sha256(digits.encode()).hexdigest()[:3]}.rso"


@lru_cache(maxsize=16 * len(WORDS))
def _lowered(wav: bytes, rate_hz: int) -> bytes:
    return audio.nxt_file(np.frombuffer(wav[WAV_HEADER_BYTES:], "<i2") / 32768, rate_hz)


@lru_cache(maxsize=16 * len(WORDS))
def _sound_file(data: bytes, path: str) -> SoundFile:
    sound = rso.decode(data, path)
    rate_hz = min(max(sound.rate_hz, rso.MIN_RATE_HZ), rso.MAX_RATE_HZ)
    divider = SAMPLE_CLOCK_HZ // rate_hz + 1
    duration_ms = math.ceil(len(sound.samples) * divider * 1000 / SAMPLE_CLOCK_HZ)
    return SoundFile(_name(hashlib.sha256(data).hexdigest()[:7]), data, duration_ms)
