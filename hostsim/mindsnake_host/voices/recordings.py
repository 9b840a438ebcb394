"""Reads what phones and sound editors save. PyAV knows each format by its content.

PyAV is as large as all the other libraries together, so a computer that only plays does without it.
Only this module imports it, and only inside the functions that need it.
"""

import io
import struct
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import audio, rso

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream
    from av.container import InputContainer

LEGO_ENDINGS = (".rso", ".rsf")
MAX_FILE_MB = 32
MAX_LENGTH_S = 30
# The sample rate of an MP3, by its bits per second.
MP3_RATES_HZ = {32_000: 22_050, 24_000: 22_050, 16_000: 16_000}
_RATES_HZ = range(2_000, 384_001)
# Other rates are converted to 48 kHz: a higher rate, or a prime one, takes far more memory.
_KEPT_RATES_HZ = (8_000, 11_025, 16_000, 22_050, 44_100, 48_000)
_STEREO = 2

# Left to itself, FFmpeg would also follow a playlist to other files, or to the network.
_ONLY_THIS_FILE = {
    "format_whitelist": "aac,aiff,amr,asf,au,caf,flac,matroska,mov,mp3,ogg,w64,wav",
    "protocol_whitelist": "none",
}


def read(path: Path) -> tuple[audio.Samples, int]:
    """The sound in mono, and its rate."""
    data = read_bytes(path)
    if path.suffix.lower() in LEGO_ENDINGS or int.from_bytes(data[:2]) in (rso.PCM, rso.ADPCM):
        sound = rso.decode(data, path.name)
        _check_length(path, len(sound.samples), sound.rate_hz)
        return audio.from_sound(sound), sound.rate_hz
    import av  # noqa: PLC0415

    # Recorders write their tags in any code page. PyAV 18 needs an option to ignore tags that it
    # cannot decode. Later versions do so anyway, and refuse the option.
    any_tags: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__[:3] == "18." else {}
    try:
        with av.open(io.BytesIO(data), "r", container_options=_ONLY_THIS_FILE, **any_tags) as file:
            # An iPhone may add a spatial track, for which there is no decoder.
            for stream in file.streams.audio:
                if stream.codec_context:
                    return _decode(path, file, stream)
    except (av.FFmpegError, OSError, ValueError) as error:
        raise _damaged(path) from error
    raise _damaged(path)


def read_bytes(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise MindSnakeError(f"{path.name} is not a file. Name a sound file.")
    too_large = f"is over {MAX_FILE_MB} MB. Cut it down to the speech."
    data = files.read(path, MAX_FILE_MB * 1_000_000, too_large)
    if not data:
        raise MindSnakeError(f"{path.name} is empty. Save or copy it again.")
    return data


def _decode(
    path: Path, container: "InputContainer", stream: "AudioStream"
) -> tuple[audio.Samples, int]:
    frames = _frames(path, container, stream)
    pieces: list[audio.Samples] = []
    rate_hz = 0
    # Where two files were joined, the rate or the channels may change half-way.
    for (part_hz, _), part in groupby(frames, lambda it: (it.sample_rate, it.layout.name)):
        rate_hz = rate_hz or (part_hz if part_hz in _KEPT_RATES_HZ else _KEPT_RATES_HZ[-1])
        pieces.append(_mono(np.concatenate(list(_channels(path, part, rate_hz)))))
    if not pieces:
        raise MindSnakeError(f"{path.name} has a header and no sound. Save or copy it again.")
    return np.concatenate(pieces), rate_hz


def _frames(
    path: Path, container: "InputContainer", stream: "AudioStream"
) -> "Iterator[AudioFrame]":
    """Checks the length while decoding, since a small file can hold hours of silence."""
    import av  # noqa: PLC0415

    count = 0
    for packet in container.demux(stream):
        try:
            decoded = stream.decode(packet)
        except av.InvalidDataError:  # an MP3's tags can arrive as packets
            continue
        for frame in decoded:
            count += frame.samples
            _check_length(path, count, frame.sample_rate)
            yield frame


def _channels(path: Path, frames: "Iterable[AudioFrame]", rate_hz: int) -> Iterator[audio.Samples]:
    """Reduces each frame to `rate_hz` and at most two channels: a file may unpack to gigabytes."""
    import av  # noqa: PLC0415

    as_floats = av.AudioResampler("flt", rate=rate_hz)
    for frame in chain(frames, [None]):
        for piece in as_floats.resample(frame):
            channels = piece.to_ndarray().reshape(piece.samples, -1).astype(np.float64)
            if not np.isfinite(channels).all():
                raise _damaged(path)
            yield channels.mean(axis=1, keepdims=True) if channels.shape[1] > _STEREO else channels


def _mono(channels: audio.Samples) -> audio.Samples:
    """The channels' mean, or the loudest channel if a miswired microphone makes them cancel."""
    mean: audio.Samples = channels.mean(axis=1)
    loudest = channels[:, channels.std(axis=0).argmax()]
    return mean if mean.std() * 2 * channels.shape[1] > loudest.std() else loudest


def _check_length(path: Path, frames: int, rate_hz: int) -> None:
    if rate_hz not in _RATES_HZ:
        raise MindSnakeError(f"{path.name} has a rate of {rate_hz:,} Hz. Save it at 44,100 Hz.")
    if frames > MAX_LENGTH_S * rate_hz:
        raise MindSnakeError(
            f"{path.name} is too long: over {MAX_LENGTH_S} s. Cut it down to the speech."
        )


def _damaged(path: Path) -> MindSnakeError:
    return MindSnakeError(f"{path.name} is damaged, or is not a sound. Save it again as WAV.")


def to_mp3(wav: Path, bits_per_s: int) -> bytes:
    """Compresses a clip for `mindsnake site`."""
    import av  # noqa: PLC0415

    file = io.BytesIO()
    with av.open(str(wav)) as source, av.open(file, "w", "mp3", {"id3v2_version": "0"}) as target:
        rate_hz = MP3_RATES_HZ[bits_per_s]
        stream = target.add_stream("mp3", rate_hz, layout="mono", bit_rate=bits_per_s)
        packets = [it for frame in (*source.decode(audio=0), None) for it in stream.encode(frame)]
        # The encoder puts silence before the clip, and the MP3's header tells a browser to skip it.
        # FFmpeg fills the header from the first packet, which may name only its own share.
        for first in packets[:1]:
            skip = first.get_sidedata("skip_samples")
            struct.pack_into("<I", skip, 0, -(first.pts or 0))
            first.set_sidedata(skip)
        target.mux(packets)
    return file.getvalue()
