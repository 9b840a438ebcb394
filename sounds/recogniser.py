"""Speech recognisers, as listeners who measure a voice. No clip is chosen or shaped by them."""

from collections.abc import Callable, Iterable

import numpy as np

from classroom import RATE_HZ
from mindsnake_host.voices.audio import PEAK, Samples

Listener = Callable[[Samples], str]  # writes down what it hears

WHISPER = "openai/whisper-medium"


def sphinx(texts: Iterable[str]) -> Listener:
    """English only. Like a player, it knows which words there are."""
    from pocketsphinx import Decoder  # noqa: PLC0415

    # It must weigh every word to its end. With its short cuts it often answers "the", or nothing.
    whole = {"beam": 0.0, "pbeam": 0.0, "wbeam": 0.0, "bestpath": False}
    decoder = Decoder(lm=None, samprate=RATE_HZ, loglevel="FATAL", **whole)
    decoder.add_jsgf_string("words", f"#JSGF V1.0; grammar g; public <w> = {'|'.join(texts)};")
    decoder.activate_search("words")

    def listen(sound: Samples) -> str:
        pcm = (sound / abs(sound).max() * PEAK * 32768).astype(np.int16)
        decoder.reinit_feat()  # or it would remember the noise of the trial before
        decoder.start_utt()
        decoder.process_raw(pcm.tobytes(), full_utt=True)
        decoder.end_utt()
        return str(decoder.hyp().hypstr) if decoder.hyp() else ""

    return listen


def whisper(model: str, language: str, *, for_words: bool = False) -> Listener:
    """Takes free dictation. Words have many trials, so they get fewer bits and a short answer."""
    from transformers import logging, pipeline  # noqa: PLC0415

    logging.set_verbosity_error()
    bits, most_tokens = ("bfloat16", 100) if for_words else ("float32", 400)
    write = pipeline("automatic-speech-recognition", model, dtype=bits)
    options = {"language": language, "num_beams": 1, "max_new_tokens": most_tokens}
    return lambda sound: str(write(sound, generate_kwargs=dict(options))["text"]).strip()
