"""The speech synthesisers. Each gives the same take whenever it is asked for the same line."""

import json
import re
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import PIPE

import av
import numpy as np

from mindsnake_host.voices import audio
from mindsnake_host.voices.voice import RATE_HZ
from splicer import RATE_HZ as SPLICED_HZ
from splicer import Phone, Splicer

Engine = Callable[[str, float], tuple[audio.Samples, int]]  # text, stretch -> samples, hertz

_FESTIVAL_SCRIPT = """
(set! line (Utterance Text {text}))
(mapcar
  (lambda (step) (step line))
  (list Initialize Text Token_POS Token POS Phrasify Word Pauses Intonation PostLex Duration
        Int_Targets))
(mapcar
  (lambda (phone)
    (format t "%s:%f:%f " (item.name phone) (item.feat phone "segment_duration")
      (item.feat phone "seg_pitch")))
  (utt.relation.items line 'Segment))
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
    """Festival plans the phones, and the splicer speaks them. "#3" after a sentence is its take."""
    # One process plans every line, since loading the voice takes far longer than a line does.
    process = subprocess.Popen(["festival", "--pipe"], stdin=PIPE, stdout=PIPE, encoding="utf-8")

    def ask(script: str) -> str:
        print(script, file=process.stdin, flush=True)
        assert process.stdout
        return process.stdout.readline().strip()

    folder = f"(cdr (assoc '{model} voice-locations))"
    splicer = Splicer(Path(ask(f'(voice_{model}) (format t "%s\\n" {folder}) (fflush nil)')))

    @cache
    def splice(text: str, take: str) -> audio.Samples:
        plan = ask(_FESTIVAL_SCRIPT.format(text=json.dumps(text.strip(), ensure_ascii=False)))
        rows = [row.split(":") for row in plan.split()]
        line = [Phone(name, float(length_s), max(float(hz), 1)) for name, length_s, hz in rows]
        return splicer.speak(line, int(take or 0))

    def speak(text: str, stretch: float) -> tuple[audio.Samples, int]:
        samples = np.concatenate([splice(*part) for part in re.findall(r"([^#]+)#?(\d*)", text)])
        frame = av.AudioFrame.from_ndarray(samples[None], "dbl", "mono")
        frame.sample_rate, frame.pts = SPLICED_HZ, 0
        filters = [] if stretch == 1 else [("atempo", str(1 / stretch))]
        graph = av.filter.Graph()
        graph.link_nodes(
            graph.add_abuffer(sample_rate=frame.sample_rate, format="dbl", layout="mono"),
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
