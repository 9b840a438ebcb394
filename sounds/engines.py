"""The speech synthesisers. Each gives the same take whenever it is asked for the same line."""

import json
import re
import subprocess
import wave
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

import av
import numpy as np

from mindsnake_host.voices import audio
from mindsnake_host.voices.voice import RATE_HZ

Engine = Callable[[str, float], tuple[audio.Samples, int]]  # text, stretch -> samples, hertz

_FESTIVAL_SCRIPT = """
(set! line (utt.synth (Utterance Text {text})))
(utt.save.wave line "take.wav" 'riff)
(mapcar
  (lambda (word) (format t "%f:%f " (item.feat word "word_start") (item.feat word "word_end")))
  (utt.relation.items line 'Word))
(format t "\\n")
(fflush nil)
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

    folder = TemporaryDirectory()
    # One process speaks every line, since loading the voice takes far longer than a line does.
    process = subprocess.Popen(
        ["festival", "--pipe"], stdin=PIPE, stdout=PIPE, cwd=folder.name, encoding="utf-8"
    )
    print(f"(voice_{model})", file=process.stdin)

    @cache
    def synthesise(text: str) -> tuple[av.AudioFrame, list[str]]:
        quoted = json.dumps(re.sub("[<>]", "", text), ensure_ascii=False)
        print(_FESTIVAL_SCRIPT.format(text=quoted), file=process.stdin, flush=True)
        assert process.stdout
        spans = process.stdout.readline().split()
        with wave.open(str(Path(folder.name, "take.wav"))) as file:
            pcm = np.frombuffer(file.readframes(file.getnframes()), "<i2")
            frame = av.AudioFrame.from_ndarray(pcm[None], "s16", "mono")
            frame.sample_rate = file.getframerate()
        Path(folder.name, "take.wav").unlink()  # or a line that fails would get this take
        frame.pts = 0
        return frame, spans

    def speak(text: str, stretch: float) -> tuple[audio.Samples, int]:
        frame, spans = synthesise(text)
        filters = [] if stretch == 1 else [("atempo", str(1 / stretch))]
        if "<" in text:
            before, kept, _ = (len(re.findall(r"[\w+]+", part)) for part in re.split("[<>]", text))
            start, end = spans[before].split(":")[0], spans[before + kept - 1].split(":")[1]
            # atempo swallows a little of the end, so it is given silence to swallow.
            filters = [("atrim", f"{start}:{end}"), ("apad", "pad_dur=0.1"), *filters]
        graph = av.filter.Graph()
        graph.link_nodes(
            graph.add_abuffer(sample_rate=frame.sample_rate, format="s16", layout="mono"),
            *(graph.add(*each) for each in filters),
            graph.add("aformat", f"dbl:{RATE_HZ}"),
            graph.add("abuffersink"),
        ).configure()
        graph.push(frame)
        graph.push(None)
        parts = []
        with suppress(av.EOFError):
            while True:
                parts.append(graph.pull().to_ndarray()[0])
        return np.concatenate(parts), RATE_HZ

    return speak


ENGINES = {"piper": piper, "festival": festival}
