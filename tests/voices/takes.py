"""A spoken word, and files of it as recorders write them."""

import io

import av
import numpy as np

from mindsnake_host import voices
from mindsnake_host.voices import audio, recordings

RATE_HZ = 22_050


def spoken(clip, language="en"):
    return recordings.read(voices.load(language).wav_path(clip))[0]


WORD = spoken("9")  # no hiss in it, which a low rate would lose


def likeness(samples, rate_hz):
    """1 when the word is in the samples at its own pitch."""
    samples = audio.resample(samples, rate_hz, RATE_HZ)
    overlaps = np.correlate(np.pad(samples, 500), WORD, "valid")
    return overlaps.max() / np.linalg.norm(samples) / np.linalg.norm(WORD)


class Pipe(io.BytesIO):
    """A recorder that writes here cannot go back to state the length."""

    def seekable(self):
        return False


def encoded(samples, recipe, into=io.BytesIO):
    """The recipe is FFmpeg's format, codec, rate and channels, then any options of the format."""
    kind, codec, rate_hz, layout, *options = recipe.split()
    channels = np.atleast_2d(samples)
    frame = av.AudioFrame.from_ndarray(channels, "dblp", ("mono", "stereo")[len(channels) - 1])
    frame.sample_rate, frame.pts = RATE_HZ, 0
    file = into()
    with av.open(file, "w", kind, container_options=dict(o.split("=") for o in options)) as out:
        out.metadata["title"] = "Title"
        stream = out.add_stream(
            codec, int(rate_hz), {"strict": "experimental"}, layout=layout, bit_rate=96_000
        )
        out.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()
