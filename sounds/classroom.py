"""A word as a pupil hears it: from a small speaker, while the other robots talk."""

import numpy as np

from mindsnake.cube import DIRECTIONS
from mindsnake_host.voices import audio, rso, voice

RATE_HZ = 16_000  # what the recognisers take
VITAL = (*DIRECTIONS, *"123456789")  # a player who mishears one of these loses the game
OTHER_ROBOTS = 9
BABBLE_DB = -10  # all of the others together, against the word, within the band
_BAND_HZ = (400, 3_400)
MARGIN = RATE_HZ // 5  # what is heard before the word, and after it
_NXT_CLOCK_HZ = 93_857


def from_ev3(clip: audio.Samples) -> audio.Samples:
    return audio.resample(clip, voice.RATE_HZ, RATE_HZ)


def from_nxt(file: bytes) -> audio.Samples:
    """The NXT divides its clock by a whole number, so 8,000 Hz plays at 7,821."""
    sound = rso.decode(file)
    rate_hz = _NXT_CLOCK_HZ // (_NXT_CLOCK_HZ // sound.rate_hz + 1)
    return audio.resample(audio.from_sound(sound), rate_hz, RATE_HZ)


def in_silence(word: audio.Samples) -> audio.Samples:
    return np.pad(word, MARGIN)


def in_babble(word: audio.Samples, words: list[audio.Samples], seed: int) -> audio.Samples:
    """Each other robot says words of the same voice, at random and without a break."""
    random = np.random.default_rng(seed)
    heard = _band(in_silence(word))
    babble = np.zeros(len(heard))
    for _ in range(OTHER_ROBOTS):
        talk = np.concatenate([words[index] for index in random.permutation(len(words))])
        babble += talk[random.integers(RATE_HZ) :][: len(heard)]
    babble = _band(babble)
    gain = heard[MARGIN:-MARGIN].std() / babble.std() * 10 ** (BABBLE_DB / 20)
    return np.asarray(heard + gain * babble)


def _band(samples: audio.Samples) -> audio.Samples:
    size = 1 << len(samples).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE_HZ)
    passes = (hertz >= _BAND_HZ[0]) & (hertz <= _BAND_HZ[1])
    return np.fft.irfft(np.fft.rfft(samples, size) * passes, size)[: len(samples)]
