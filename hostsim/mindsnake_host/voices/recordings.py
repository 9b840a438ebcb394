"""Reads what phones and sound editors save. A file is known by its content, not its ending."""

import re
import shutil
import subprocess
import zlib
from array import array
from pathlib import Path

import miniaudio
import numpy as np

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import audio, rso
from mindsnake_host.voices.voice import RATE_HZ

LEGO_ENDINGS = (".rso", ".rsf")
ENDINGS = (
    *(".wav", ".mp3", ".flac", ".ogg", ".oga", *LEGO_ENDINGS),
    *(".m4a", ".mp4", ".3gp", ".opus", ".aac", ".aif", ".aiff", ".webm"),
)
MAX_FILE_MB = 32
MAX_LENGTH_S = 30
_RATES_HZ = range(2_000, 384_001)
_FFMPEG_TIMEOUT_S = 20
_MAX_WAV_CHUNKS = 100
_UNKNOWN_WAV_SIZE = 0x7F00_0000  # a recorder that cannot seek back leaves about 2 or 4 GiB
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

# How each kind of file begins. The first match counts.
_SIGNATURES = {
    "WAV": rb"(RIFF|RF64)....WAVE",
    "FLAC": rb"fLaC",
    "Ogg": rb"OggS.{24}\x01vorbis",
    "Opus": rb"OggS",
    "M4A": rb"....ftyp",
    "AIFF": rb"FORM....AIF",
    "WebM": rb"\x1a\x45\xdf\xa3",
    "AAC": rb"\xff[\xf0\xf1\xf8\xf9]",
    "MP3": rb"ID3|\xff[\xe2-\xff]",
    "LEGO sound": rb"\x01[\x00\x01]",
}
_MINIAUDIO_INFO = {
    "WAV": miniaudio.wav_get_info,
    "FLAC": miniaudio.flac_get_info,
    "Ogg": miniaudio.vorbis_get_info,
    "MP3": miniaudio.mp3_get_info,
}
# Left to guess, ffmpeg would also follow a playlist to other files.
_FFMPEG_FORMATS = {"Opus": "ogg", "M4A": "mov", "AIFF": "aiff", "WebM": "matroska", "AAC": "aac"}


def read(path: Path) -> tuple[audio.Samples, int]:
    """The sound in mono, and its rate."""
    data = read_bytes(path)
    found = kind(data)
    if found == "LEGO sound" or path.suffix.lower() in LEGO_ENDINGS:
        sound = rso.decode(data, path.name)
        _check_length(path, len(sound.samples), sound.rate_hz)
        return audio.from_sound(sound), sound.rate_hz
    if found is None:
        raise MindSnakeError(f"{path.name} is damaged, or is not a sound. Save it again as WAV.")
    if _is_cut_short(found, data):
        raise _cut_short(path)
    if found == "Ogg" and not _ogg_checksums_match(data):
        raise _damaged(path, found)
    if found in _FFMPEG_FORMATS:
        return _read_with_ffmpeg(path, found), RATE_HZ
    return _read_with_miniaudio(path, found, data)


def read_bytes(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise MindSnakeError(f"{path.name} is not a file. Name a sound file.")
    too_large = f"is over {MAX_FILE_MB} MB. Cut it down to the speech."
    data = files.read(path, MAX_FILE_MB * 1_000_000, too_large)
    if not data:
        raise MindSnakeError(f"{path.name} is empty. Save or copy it again.")
    return data


def kind(data: bytes) -> str | None:
    matches = (name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(matches, None)


def _read_with_miniaudio(path: Path, found: str, data: bytes) -> tuple[audio.Samples, int]:
    samples = array("f")
    try:
        info = _MINIAUDIO_INFO[found](data)
        _check_length(path, 0, info.sample_rate)
        # Piece by piece: the header need not state the length, and hours of silence are small.
        for piece in miniaudio.stream_memory(
            data, miniaudio.SampleFormat.FLOAT32, info.nchannels, info.sample_rate
        ):
            samples += piece
            _check_length(path, len(samples) // info.nchannels, info.sample_rate)
    except (miniaudio.MiniaudioError, ZeroDivisionError) as error:  # the latter for a rate of 0
        raise _damaged(path, found) from error
    channels = np.asarray(samples).reshape(-1, info.nchannels)
    if found == "FLAC" and len(channels) < info.num_frames:
        raise _cut_short(path)
    if not np.isfinite(channels).all():
        raise _damaged(path, found)
    if not len(channels):
        raise MindSnakeError(f"{path.name} has a header and no sound. Record it again.")
    return _mono(channels.astype(np.float64)), info.sample_rate


def _read_with_ffmpeg(path: Path, found: str) -> audio.Samples:
    ffmpeg = shutil.which("ffmpeg")
    if ffmpeg is None:
        raise MindSnakeError(
            f"{path.name} is {found}, which needs ffmpeg. Install ffmpeg, or save it as WAV or MP3."
        )
    source = ["-f", _FFMPEG_FORMATS[found], "-i", f"file:{path.absolute()}"]
    result = ["-t", str(MAX_LENGTH_S + 1), "-ac", "1", "-ar", str(RATE_HZ), "-f", "f64le", "-"]
    try:
        raw = subprocess.run(
            [ffmpeg, "-nostdin", "-v", "error", "-xerror", *source, *result],
            capture_output=True,
            check=True,
            timeout=_FFMPEG_TIMEOUT_S,
        ).stdout
    except subprocess.SubprocessError as error:
        raise _damaged(path, found) from error
    except OSError as error:
        raise MindSnakeError(f"Cannot run {ffmpeg}: {error.strerror}. Install it again.") from error
    samples = np.frombuffer(raw, "<f8")
    if not len(samples) or not np.isfinite(samples).all():
        raise _damaged(path, found)
    _check_length(path, len(samples), RATE_HZ)
    return samples


def _mono(channels: audio.Samples) -> audio.Samples:
    """The mean, unless a miswired microphone's channels cancel each other."""
    mean: audio.Samples = channels.mean(axis=1)
    loudest = channels[:, channels.std(axis=0).argmax()]
    return mean if mean.std() * 2 * channels.shape[1] > loudest.std() else loudest


def _is_cut_short(found: str, data: bytes) -> bool:
    """The decoders return what there is without a word, and half a word could pass for a clip."""
    if found == "WAV":
        at = 12
        for _ in range(_MAX_WAV_CHUNKS):
            size = int.from_bytes(data[at + 4 : at + 8], "little")
            if data.startswith(b"data", at):
                if data.startswith(b"RF64"):
                    size = int.from_bytes(data[28:36], "little")
                return len(data) - at - 8 < size < _UNKNOWN_WAV_SIZE
            at += 8 + size + size % 2
        return True
    if found in ("Ogg", "Opus"):
        at = data.rfind(b"OggS\x00\x04")  # the page that ends the stream
        return at < 0 or _ogg_page_end(data, at) > len(data)
    if found == "MP3":
        # Most encoders state the frames and bytes in the first frame.
        stated = re.search(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f]....(....)", data, re.DOTALL)
        return stated is not None and int.from_bytes(stated[1]) > len(data)
    return False


def _ogg_page_end(data: bytes, at: int) -> int:
    count = int.from_bytes(data[at + 26 : at + 27])
    return at + 27 + count + sum(data[at + 27 : at + 27 + count])


def _ogg_checksums_match(data: bytes) -> bool:
    """miniaudio does not check them, and a damaged Vorbis header can crash it."""
    at = 0
    while data.startswith(b"OggS", at):
        page = data[at : _ogg_page_end(data, at)].translate(_MIRRORED)
        # Ogg's CRC is zlib's with the bits in the other order, and nothing inverted.
        crc = zlib.crc32(page[:22] + bytes(4) + page[26:], 0xFFFF_FFFF) ^ 0xFFFF_FFFF
        if crc != int.from_bytes(page[22:26]):
            return False
        at += len(page)
    return b"OggS" not in data[at:]


def _check_length(path: Path, frames: int, rate_hz: int) -> None:
    if rate_hz not in _RATES_HZ:
        raise MindSnakeError(f"{path.name} has a rate of {rate_hz:,} Hz. Save it at 44,100 Hz.")
    if frames > MAX_LENGTH_S * rate_hz:
        raise MindSnakeError(
            f"{path.name} is too long: over {MAX_LENGTH_S} s. Cut it down to the speech."
        )


def _damaged(path: Path, found: str) -> MindSnakeError:
    return MindSnakeError(f"{path.name} is a damaged {found} file. Save it again as WAV.")


def _cut_short(path: Path) -> MindSnakeError:
    return MindSnakeError(f"{path.name} is damaged: it is cut short. Save or copy it again.")
