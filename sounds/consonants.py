"""Lifts the weak parts of a word, which are the first to drown in other robots' talk."""

import numpy as np

from mindsnake_host.voices import audio
from mindsnake_host.voices.voice import RATE_HZ

LIFT = 0.6  # how much of the way to the loudest part, in decibels
MAX_LIFT_DB = 14
_TILT_HZ = (500, 2_500)
_HEARD_HZ = 400  # what lies under this seems loud here, but not from a small speaker
_WINDOW = np.hanning(RATE_HZ * 40 // 1000 + 1)


def lift(word: audio.Samples, share: float, tilt_db: float) -> audio.Samples:
    """The tilt lifts the higher tones too, by that much for each octave."""
    size = 1 << len(word).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE_HZ)
    octaves = np.log2(hertz.clip(*_TILT_HZ) / _TILT_HZ[0])
    spectrum = np.fft.rfft(word, size) * 10 ** (tilt_db * octaves / 20)
    word, heard = np.fft.irfft([spectrum, spectrum * (hertz > _HEARD_HZ)])[:, : len(word)]
    levels_db = 10 * np.log10(np.convolve(heard**2, _WINDOW, "same") + 1e-12)
    gains_db = np.minimum((levels_db.max() - levels_db) * share, MAX_LIFT_DB)
    return audio.level(word * 10 ** (gains_db / 20), RATE_HZ)
