"""The speech synthesisers. Each gives the same take whenever it is asked for the same line."""

import json
import re
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mindsnake_host.voices import audio
from mindsnake_host.voices.voice import RATE_HZ

Engine = Callable[[str, float], tuple[audio.Samples, int]]  # text, stretch -> samples, hertz

_FESTIVAL_SCRIPT = """
(voice_{model})
(set! line (utt.synth (Utterance Text {text})))
(utt.save.wave line "take.wav" 'riff)
(mapcar
  (lambda (word) (format t "%f %f\\n" (item.feat word "word_start") (item.feat word "word_end")))
  (utt.relation.items line 'Word))
"""


def piper(model: str) -> Engine:
    from huggingface_hub import hf_hub_download  # noqa: PLC0415
    from piper import PiperVoice, SynthesisConfig  # noqa: PLC0415

    voice = PiperVoice.load(
        hf_hub_download("rhasspy/piper-voices", model),
        hf_hub_download("rhasspy/piper-voices", f"{model}.json"),
    )

    def speak(text: str, stretch: float) -> tuple[audio.Samples, int]:
        config = SynthesisConfig(length_scale=stretch, noise_scale=0, noise_w_scale=0)
        chunks = [chunk.audio_float_array for chunk in voice.synthesize(text, config)]
        return np.concatenate(chunks).astype(np.float64), voice.config.sample_rate

    return speak


def festival(model: str) -> Engine:
    """Where part of the text is in <angle brackets>, the rest is spoken and then cut away."""

    @cache
    def synthesise(text: str) -> tuple[bytes, str]:
        quoted = json.dumps(re.sub("[<>]", "", text), ensure_ascii=False)
        script = _FESTIVAL_SCRIPT.format(model=model, text=quoted)
        with TemporaryDirectory() as folder:
            Path(folder, "take.scm").write_bytes(script.encode())
            times = subprocess.check_output(["festival", "-b", "take.scm"], cwd=folder, text=True)
            return Path(folder, "take.wav").read_bytes(), times

    def speak(text: str, stretch: float) -> tuple[audio.Samples, int]:
        wav, times = synthesise(text)
        filters = ["anull" if stretch == 1 else f"atempo={1 / stretch}"]
        if "<" in text:
            before, kept, _ = (len(re.findall(r"[\w+]+", part)) for part in re.split("[<>]", text))
            spans = [line.split() for line in times.splitlines()][before : before + kept]
            # atempo swallows a little of the end, so it is given silence to swallow.
            filters.insert(0, f"atrim={spans[0][0]}:{spans[-1][1]},apad=pad_dur=0.1")
        command = ["ffmpeg", "-v", "error", "-i", "-", "-af", ",".join(filters)]
        raw = subprocess.check_output(
            [*command, "-ar", str(RATE_HZ), "-f", "f64le", "-"], input=wav
        )
        return np.frombuffer(raw, "<f8"), RATE_HZ

    return speak


ENGINES = {"piper": piper, "festival": festival}
