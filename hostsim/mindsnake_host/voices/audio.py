"""Makes a recording into a clip for a small speaker. Samples are mono floats from -1 to 1."""

import io
import wave

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import rso
from mindsnake_host.voices.voice import RATE_HZ

Samples = NDArray[np.float64]

NXT_RATE_HZ = 8_000
LOUDNESS_DB = -14.0
PEAK = 0.9
MAX_PAUSE_MS = 300

_BASS_HZ = 200  # a brick's speaker gives little below this, so bass only wastes the range
_SPREAD_MS = 8
_FRAME_MS = 10
_SPEECH_RANGE_DB = 40  # an "f" is this much weaker than a vowel
_SILENT_DB = -55
_HISS_DB = -35  # a steady sound under this is an empty room
_CLICK_MS = 60


def clip(samples: Samples, rate_hz: int, name: str = "The take") -> Samples:
    """At the clips' rate, without bass or silence, and as loud as every other clip."""
    speech = _trim(_filter(resample(samples - samples.mean(), rate_hz, RATE_HZ)), name)
    return _level(speech, RATE_HZ)


def nxt_file(finished_clip: Samples, rate_hz: int = NXT_RATE_HZ) -> bytes:
    # Hiss above half the new rate is lost, so the level is set again.
    samples = _level(resample(finished_clip, RATE_HZ, rate_hz), rate_hz)
    return rso.encode(to_sound(samples, rate_hz))


def wav_file(samples: Samples, rate_hz: int = RATE_HZ) -> bytes:
    """16-bit mono, with the plain 44-byte header."""
    pcm = np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate_hz, len(pcm), "NONE", ""))
        writer.writeframes(pcm.tobytes())
    return file.getvalue()


def to_sound(samples: Samples, rate_hz: int) -> rso.Sound:
    values = np.clip(np.rint(samples * 128) + rso.SILENCE, 0, 255)
    return rso.Sound(rate_hz, values.astype(np.uint8).tobytes())


def from_sound(sound: rso.Sound) -> Samples:
    return (np.frombuffer(sound.samples, np.uint8).astype(np.float64) - rso.SILENCE) / 128


def resample(samples: Samples, from_hz: int, to_hz: int) -> Samples:
    if from_hz == to_hz:
        return samples
    return np.asarray(soxr.resample(samples, from_hz, to_hz), np.float64)


def _frame_levels_db(samples: Samples, rate_hz: int) -> Samples:
    size = rate_hz * _FRAME_MS // 1000
    frames = np.pad(samples, (0, -len(samples) % size)).reshape(-1, size)
    return np.asarray(10 * np.log10(np.mean(frames**2, axis=1) + 1e-12))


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


def _threshold_db(levels_db: Samples, name: str) -> float:
    """The level that parts speech from the room's noise."""
    loudest_db = float(levels_db.max(initial=-120))
    if loudest_db < _SILENT_DB:
        raise MindSnakeError(f"{name} is silent. Check the microphone, and record it again.")
    # Editors pad with digital silence, which says nothing about the room.
    noise_db = float(np.percentile(levels_db[levels_db > loudest_db - 70], 20))
    stands_out = loudest_db > noise_db + 12
    if loudest_db < _HISS_DB and not stands_out:
        raise MindSnakeError(f"{name} has only faint noise. Speak nearer the microphone.")
    # In a recording that is already trimmed, the quietest part is a consonant, and is brief.
    steady_ms = np.count_nonzero(abs(levels_db - noise_db) < 2) * _FRAME_MS  # noqa: PLR2004
    if stands_out and steady_ms >= MAX_PAUSE_MS:
        return max(loudest_db - _SPEECH_RANGE_DB, noise_db + 7)
    return loudest_db - _SPEECH_RANGE_DB


def _trim(samples: Samples, name: str) -> Samples:
    """Drops the silence at both ends and lone clicks, and shortens long pauses."""
    levels_db = _frame_levels_db(samples, RATE_HZ)
    threshold_db = _threshold_db(levels_db, name)
    loud = np.flatnonzero(levels_db > threshold_db)
    # Noise hides a word's weak ends, so more is kept round a noisy one.
    spare = 1 if threshold_db <= levels_db.max() - _SPEECH_RANGE_DB else 6
    runs = np.split(loud, np.flatnonzero(np.diff(loud) * _FRAME_MS > MAX_PAUSE_MS) + 1)
    size = RATE_HZ * _FRAME_MS // 1000
    pause = np.zeros(RATE_HZ * (MAX_PAUSE_MS - 2 * spare * _FRAME_MS) // 1000)
    parts: list[Samples] = []
    for run in runs:
        if len(run) * _FRAME_MS > _CLICK_MS:
            start, end = max(run[0] - spare, 0), run[-1] + 1 + spare
            parts += [pause, fade(samples[start * size : end * size])]
    if not parts:
        raise MindSnakeError(f"{name} has only a click. Record it again.")
    return np.concatenate(parts[1:])


def fade(samples: Samples) -> Samples:
    """A sound that starts or stops at once clicks."""
    ramp = np.minimum(np.arange(len(samples)) / (RATE_HZ * 0.004), 1)
    return np.asarray(samples * ramp * ramp[::-1])


def _level(samples: Samples, rate_hz: int) -> Samples:
    """Brings speech to LOUDNESS_DB, and eases the gain down round each peak so that none clips."""
    reach = rate_hz * 4 // 1000
    window = np.hanning(2 * reach + 1)
    for _ in range(4):  # easing the peaks takes back some of the gain
        levels_db = _frame_levels_db(samples, rate_hz)
        speech_db = levels_db[levels_db > levels_db.max() - 20]
        power = np.mean(10 ** (speech_db / 10))
        samples = samples * np.sqrt(10 ** (LOUDNESS_DB / 10) / power)
        allowed = np.pad(PEAK / np.maximum(abs(samples), PEAK), 2 * reach, mode="edge")
        lowest = sliding_window_view(allowed, len(window)).min(axis=1)
        samples = samples * np.convolve(lowest, window / window.sum(), mode="valid")
    return samples
