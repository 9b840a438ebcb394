"""Finds each clip in the sound card's recording, by its exact samples."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mindsnake_host.voices.voice import RATE_HZ, WAV_HEADER_BYTES

KEY_FRAMES = 24
# The first samples of a word may happen to be the next ones of the word that it cut.
MAX_OVERLAP_FRAMES = 16


@dataclass(frozen=True)
class Heard:
    clip: str
    began_s: float
    ended_s: float
    is_whole: bool


class Recording:
    def __init__(self, out: Path, voice: Path) -> None:
        lines = [line.split() for line in (out / "card").read_text().splitlines()]
        self._starts = [(int(frame), float(at)) for at, what, frame, _ in lines if what == "start"]
        self.volumes = [(float(at), int(level)) for at, what, _, level in lines if what == "volume"]
        self.opens_s = [float(at) for at, what, _, _ in lines if what == "open"]
        self.most_old_frames = max(int(count) for _, what, _, count in lines if what == "stop")
        self.heard: list[Heard] = []
        self._clips = defaultdict(list)
        for path in voice.glob("*.wav"):
            samples = np.trim_zeros(np.frombuffer(path.read_bytes()[WAV_HEADER_BYTES:], "<i2"))
            self._clips[samples[:KEY_FRAMES].tobytes()].append((path.stem, samples))
        self._samples = np.fromfile(out / "samples", "<i2")
        sounding, frame = np.flatnonzero(self._samples), 0
        while (place := np.searchsorted(sounding, frame)) < len(sounding):
            frame = self._listen(int(sounding[place]))

    def _listen(self, frame: int) -> int:
        """Returns the frame at which to go on."""
        matches = []
        for first in range(frame, max(frame - MAX_OVERLAP_FRAMES, -1), -1):
            for clip, whole in self._clips.get(self._samples[first:][:KEY_FRAMES].tobytes(), ()):
                played = self._samples[first:][: len(whole)]
                differences = np.flatnonzero(played != whole[: len(played)])
                count = int(differences[0]) if len(differences) else len(played)
                matches.append((first + count, first, clip, count == len(whole)))
        if not matches:
            return frame + 1
        end, first, clip, is_whole = max(matches)
        self.heard.append(Heard(clip, self._time_s(first), self._time_s(end - 1), is_whole))
        return end

    def _time_s(self, frame: int) -> float:
        first, began_s = self._starts[bisect_right(self._starts, (frame, np.inf)) - 1]
        return began_s + (frame - first) / RATE_HZ
