"""Makes a recording into a clip for a small speaker. Samples are mono floats from -1 to 1."""

import io
import math
import wave

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mindsnake_host.voices import rso, speech
from mindsnake_host.voices.voice import RATE_HZ

Samples = speech.Samples

NXT_RATE_HZ = 8_000
LOUDNESS_DB = -14.0
PEAK = 0.9

_BASS_HZ = 200  # a brick's speaker gives little below this, so bass only wastes the range
_SPREAD_MS = 8
_EDGE = 0.05  # the top part of the band, over which resampling fades out: a sharp edge would ring


def clip(samples: Samples, rate_hz: int, name: str = "The take") -> Samples:
    """At the clips' rate, without bass or silence, and as loud as every other clip."""
    filtered = _filter(resample(samples - samples.mean(), rate_hz, RATE_HZ))
    return level(speech.trim(filtered, name), RATE_HZ)


def nxt_file(finished_clip: Samples, rate_hz: int = NXT_RATE_HZ) -> bytes:
    # Hiss above half the new rate is lost, so the level is set again.
    samples = level(resample(finished_clip, RATE_HZ, rate_hz), rate_hz)
    return rso.encode(to_sound(samples, rate_hz))


def wav_file(samples: Samples, rate_hz: int = RATE_HZ) -> bytes:
    """16-bit mono, with the plain 44-byte header."""
    pcm = np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)
    return wav_of(pcm.tobytes(), 2, rate_hz)


def wav_of(frames: bytes, frame_bytes: int, rate_hz: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, frame_bytes, rate_hz, 0, "NONE", ""))
        writer.writeframes(frames)
    return file.getvalue()


def to_sound(samples: Samples, rate_hz: int) -> rso.Sound:
    values = np.clip(np.rint(samples * 128) + rso.SILENCE, 0, 255)
    return rso.Sound(rate_hz, values.astype(np.uint8).tobytes())


def from_sound(sound: rso.Sound) -> Samples:
    return (np.frombuffer(sound.samples, np.uint8).astype(np.float64) - rso.SILENCE) / 128


def resample(samples: Samples, from_hz: int, to_hz: int) -> Samples:
    if from_hz == to_hz:
        return samples
    # Whole seconds have a whole number of samples at both rates. The silence stops a wrap-round.
    seconds = math.ceil(len(samples) / from_hz + 0.1)
    tones = min(from_hz, to_hz) * seconds // 2
    gains = np.minimum(np.linspace(1, 0, tones) / _EDGE, 1) * to_hz / from_hz
    spectrum = np.fft.rfft(samples, from_hz * seconds)[:tones] * gains
    return np.fft.irfft(spectrum, to_hz * seconds)[: round(len(samples) * to_hz / from_hz)]


def _filter(samples: Samples) -> Samples:
    """Cuts the bass, and spreads each pulse of the voice by delaying its higher tones a little.

    Sharp pulses would have to be squashed to fit under PEAK, and ADPCM cannot follow them.
    """
    size = 1 << (len(samples) + RATE_HZ // 10).bit_length()  # room, so that nothing wraps round
    hertz = np.fft.rfftfreq(size, 1 / RATE_HZ)
    ratio = (hertz / _BASS_HZ) ** 2
    delays_s = _SPREAD_MS / 1000 * np.minimum(hertz / (NXT_RATE_HZ / 2), 1)
    response = ratio / np.sqrt(1 + ratio**2) * np.exp(-2j * np.pi * np.cumsum(delays_s) * hertz[1])
    return np.fft.irfft(np.fft.rfft(samples, size) * response, size)[: len(samples)]


def level(samples: Samples, rate_hz: int) -> Samples:
    """Brings speech to LOUDNESS_DB, and eases the gain down round each peak so that none clips."""
    reach = rate_hz * 4 // 1000
    window = np.hanning(2 * reach + 1)
    for _ in range(4):  # easing the peaks takes back some of the gain
        levels_db = speech.levels_db(samples, rate_hz)
        speech_db = levels_db[levels_db > levels_db.max() - 20]
        power = np.mean(10 ** (speech_db / 10))
        samples = samples * np.sqrt(10 ** (LOUDNESS_DB / 10) / power)
        allowed = np.pad(PEAK / np.maximum(abs(samples), PEAK), 2 * reach, mode="edge")
        lowest = sliding_window_view(allowed, len(window)).min(axis=1)
        samples = samples * np.convolve(lowest, window / window.sum(), mode="valid")
    return samples
