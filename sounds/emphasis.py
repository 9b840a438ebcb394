"""Makes the parts of a word louder by which a listener knows it among other robots' talk.

An emphasis is a grid of gains: a row for each band, from low to high, and a column for each moment
of the word. It is too coarse to add a sound of its own. In a table each gain is one digit.
"""

from typing import TypeVar

import numpy as np

from mindsnake_host.voices import audio
from mindsnake_host.voices.voice import RATE_HZ

Array = TypeVar("Array")  # numpy's, or torch's while an emphasis is learned

BANDS_HZ = np.geomspace(350, 4_000, 12)
MOMENTS = 14
MAX_GAIN_DB = 12
_DIGIT_DB = 3  # so 0 is -12 dB, 4 changes nothing, and 8 is +12 dB

_LIFT = 0.5  # how much of the way to the loudest part, in decibels
_MAX_LIFT_DB = 12
_HEARD_HZ = 400  # what lies under this seems loud here, but not from a small speaker
_WINDOW = np.hanning(RATE_HZ * 40 // 1000 + 1)


def lift(word: audio.Samples) -> audio.Samples:
    """Every word's weak parts are lifted first, since they are the first to drown."""
    size = 1 << len(word).bit_length()
    is_heard = np.fft.rfftfreq(size, 1 / RATE_HZ) > _HEARD_HZ
    heard = np.fft.irfft(np.fft.rfft(word, size) * is_heard)[: len(word)]
    levels_db = 10 * np.log10(np.convolve(heard**2, _WINDOW, "same") + 1e-12)
    gains_db = np.minimum((levels_db.max() - levels_db) * _LIFT, _MAX_LIFT_DB)
    return audio.level(word * 10 ** (gains_db / 20), RATE_HZ)


def apply(word: audio.Samples, digits: str) -> audio.Samples:
    if not digits:
        return word
    grid = np.array([[int(digit) for digit in row] for row in digits.split()])
    gains_db = grid * float(_DIGIT_DB) - MAX_GAIN_DB
    return audio.level(weigh(gains_db, *split(word, RATE_HZ)), RATE_HZ)


def as_digits(gains_db: audio.Samples) -> str:
    grid = np.rint((gains_db + MAX_GAIN_DB) / _DIGIT_DB).astype(int)
    return " ".join("".join(map(str, row)) for row in grid)


def split(word: audio.Samples, rate_hz: int) -> tuple[audio.Samples, audio.Samples]:
    """The word's bands, which add up to it, and each moment's share in each sample."""
    size = 2 << len(word).bit_length()
    octaves = np.log2(np.fft.rfftfreq(size, 1 / rate_hz) + 1)
    bands = np.fft.irfft(np.fft.rfft(word, size) * _shares(octaves, np.log2(BANDS_HZ)))
    return bands[:, : len(word)], _shares(np.linspace(0, 1, len(word)), np.linspace(0, 1, MOMENTS))


def weigh(gains_db: Array, bands: Array, moments: Array) -> Array:
    return (bands * 10 ** (gains_db @ moments / 20)).sum(0)  # type: ignore[operator, no-any-return]


def _shares(places: audio.Samples, centres: audio.Samples) -> audio.Samples:
    return np.array([np.interp(places, centres, row) for row in np.eye(len(centres))])
