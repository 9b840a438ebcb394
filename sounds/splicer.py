"""Speaks a row of phones by splicing halves of phones from a Festival voice's recordings.

Festival's own choice of pieces ignores their length and joins them where the sound changes
fastest, so it swallows some sounds and drawls others. Here each piece should have had the same
neighbours, length and pitch as the line asks for, and most joins are in the middle of a phone.
"""

import wave
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mindsnake_host.voices.audio import Samples

RATE_HZ = 16_000  # of the recordings
PAUSE = "pau"
CANDIDATES = 80  # for each half

# What each fault costs, against the others.
_NEIGHBOURS = {-2: 0.15, -1: 0.5, 1: 1.5, 2: 0.3}  # of a second half; mirrored for a first
_LENGTH = 2.0
_ODDNESS = 1.0  # a piece that is unlike the others of its phone is mumbled, or labelled wrongly
_PITCH = 2.0
_JOIN = 0.5
_JOIN_AT_EDGE = 1.0
_JOIN_TONE = 4.0
_JOIN_PITCH = 5.0
_CHANCE = 1.5  # what makes one take differ from another
_TRUST = 0.4  # in a planned length, against the phone's usual one

_WINDOW = 640
_BAND_EDGES = np.rint(np.geomspace(12, 524, 21) - 8).astype(int)  # as bins of 1,024: like mels
_PERIODS = range(RATE_HZ // 250, RATE_HZ // 70)
_VOICED = 0.45
_FADE = 160
_MAX_SHIFT = 80

Indexes = NDArray[np.intp]


@dataclass(frozen=True)
class Phone:
    name: str
    length_s: float
    pitch_hz: float


class Splicer:
    """Half number n runs from cut n to cut n + 1, and belongs to phone n // 2."""

    def __init__(self, folder: Path) -> None:
        self._sound, names, edges = _read(folder)
        self._names, self._phones = np.unique(names, return_inverse=True)
        self._lengths_s = np.maximum(np.diff(edges), 1) / RATE_HZ
        cuts = np.interp(np.arange(2 * len(names) + 1) / 2, range(len(edges)), edges)
        self._cuts = cuts.astype(np.intp)
        parts = [_analyse(self._sound, part) for part in np.array_split(self._cuts, 100)]
        self._tones, self._pitches = map(np.concatenate, zip(*parts, strict=True))
        middles = self._tones[1::2]
        usual = np.array([middles[self._phones == at].mean(0) for at in range(len(self._names))])
        self._oddness = np.linalg.norm(middles - usual[self._phones], axis=1)
        self._unlike = np.linalg.norm(usual[:, None] - usual, axis=2) + 0.5 - np.eye(len(usual)) / 2

    def speak(self, line: list[Phone], take: int) -> Samples:
        """The line begins and ends with a pause. Take 0 is the cheapest, and others are near it."""
        chance = np.random.default_rng(take).random(len(self._phones)) * _CHANCE * bool(take)
        steps = [self._candidates(line, half, chance) for half in range(2 * len(line))]
        totals, best_before = steps[0][1], []
        for (before, _), (halves, costs) in pairwise(steps):
            ways = totals[:, None] + self._join_costs(before, halves)
            best_before.append(ways.argmin(0))
            totals = ways.min(0) + costs
        path = [totals.argmin()]
        for best in reversed(best_before):
            path.insert(0, best[path[0]])
        return self._splice(line, [halves[at] for (halves, _), at in zip(steps, path, strict=True)])

    def _candidates(self, line: list[Phone], half: int, chance: Samples) -> tuple[Indexes, Samples]:
        at, is_second = divmod(half, 2)
        wanted = np.searchsorted(self._names, [phone.name for phone in line])
        found = np.flatnonzero(self._phones[2:-2] == wanted[at]) + 2
        costs = chance[found] + _ODDNESS * self._oddness[found]
        for offset, weight in _NEIGHBOURS.items():
            step = offset if is_second else -offset
            neighbour = wanted.take(at + step, mode="clip")
            costs += weight * self._unlike[neighbour, self._phones[found + step]]
        if line[at].name != PAUSE:
            lengths_s = self._lengths_s[found]
            length_s = line[at].length_s ** _TRUST * np.median(lengths_s) ** (1 - _TRUST)
            costs += _LENGTH * abs(np.log(lengths_s / length_s))
            off_pitch = abs(self._pitches[2 * found + 1] - np.log(line[at].pitch_hz))
            costs += _PITCH * np.nan_to_num(off_pitch, nan=0.1)
        best = costs.argsort(kind="stable")[:CANDIDATES]
        return 2 * found[best] + is_second, costs[best]

    def _join_costs(self, before: Indexes, after: Indexes) -> Samples:
        ends = before[:, None] + 1
        tone = np.linalg.norm(self._tones[ends] - self._tones[after], axis=2)
        pitch = np.nan_to_num(abs(self._pitches[ends] - self._pitches[after]))
        costs = _JOIN + _JOIN_AT_EDGE * (after % 2 == 0) + _JOIN_TONE * tone + _JOIN_PITCH * pitch
        return np.where(ends == after, 0, costs)

    def _splice(self, line: list[Phone], halves: list[int]) -> Samples:
        pieces: list[Samples] = [np.zeros(_FADE)]
        ramp: Samples = np.linspace(0, 1, _FADE)
        shift = 0
        for at, (before, half) in enumerate(pairwise([-2, *halves])):
            phone, start, end = line[at // 2], self._cuts[half], self._cuts[half + 1]
            tail = pieces.pop()
            if phone.name == PAUSE:  # the recordings' pauses hold breaths
                silence = np.zeros(round(phone.length_s / 2 * RATE_HZ))
                pieces += [tail * ramp[::-1], silence, np.zeros(_FADE)]
                shift = 0
                continue
            if half != before + 1:  # the waves must be in step where they overlap
                near = self._sound[start - _MAX_SHIFT : start + _MAX_SHIFT + _FADE]
                likeness = sliding_window_view(near, _FADE) @ tail
                shift = int(likeness.argmax()) - _MAX_SHIFT if tail.any() else 0
            stop = max(end, start + _FADE) + shift + _FADE
            piece = self._sound[start + shift : stop].astype(np.float64)
            piece[:_FADE] = piece[:_FADE] * ramp + tail * ramp[::-1]
            pieces += [piece[:-_FADE], piece[-_FADE:]]
        return np.concatenate(pieces) / 32768


def _read(folder: Path) -> tuple[NDArray[np.int16], list[str], list[int]]:
    """All recordings end to end, their phones, and the sample at which each begins or ends."""
    sounds, names, edges = [], [], [0]
    for labels in sorted(folder.glob("lab/*.lab")):
        with wave.open(str(folder / "wav" / f"{labels.stem}.wav")) as file:
            sound = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        start = edges[-1]
        for row in labels.read_text(encoding="ascii").splitlines()[1:]:
            end_s, _, name = row.split()
            names.append(name)
            edges.append(start + min(round(float(end_s) * RATE_HZ), len(sound)))
        sounds.append(sound[: edges[-1] - start])
    return np.concatenate(sounds), names, edges


def _analyse(sound: NDArray[np.int16], cuts: Indexes) -> tuple[Samples, Samples]:
    """At each cut, the level of each band, and the log of the pitch, or NaN if there is none."""
    windows = sound.take(cuts[:, None] + np.arange(_WINDOW) - _WINDOW // 2, mode="clip")
    power = abs(np.fft.rfft(windows * np.hanning(_WINDOW), 1024)) ** 2 + 1e4
    bands = np.add.reduceat(power, _BAND_EDGES[:-1], axis=1)
    likeness = np.fft.irfft(power)
    periods = likeness[:, _PERIODS].argmax(1) + _PERIODS.start
    is_voiced = likeness[:, _PERIODS].max(1) > _VOICED * likeness[:, 0]
    return np.log(bands) / 10, np.where(is_voiced, np.log(RATE_HZ / periods), np.nan)
