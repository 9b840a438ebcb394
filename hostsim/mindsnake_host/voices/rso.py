"""LEGO's sound files: the NXT's .rso and the EV3's .rsf, which share one layout.

Four big-endian 16-bit numbers (format, payload bytes, rate, mode) come before unsigned 8-bit PCM
or the NXT's own ADPCM. That has IMA's tables but works on an 8-bit scale, so no IMA codec reads
it. The facts are those of the firmware's c_sound.c, d_sound.r and d_sound_adpcm.r.
"""

import struct
from functools import cache
from typing import NamedTuple

from mindsnake_host.errors import MindSnakeError

PCM = 0x0100
ADPCM = 0x0101
HEADER = struct.Struct(">4H")
SILENCE = 128
MIN_RATE_HZ = 2_000
MAX_RATE_HZ = 16_000
BLOCK_BYTES = 64  # the firmware drops a last block that is shorter
MAX_PAYLOAD_BYTES = 0xFFFF // BLOCK_BYTES * BLOCK_BYTES  # what the header can state
MAX_FILE_BYTES = 256 * 1024  # an NXT's whole flash
VOICE_PAGES = 300  # leaves 25 pages free on a brick with firmware 1.28 and the factory files

# After an interruption the firmware decodes a stale block first, which upsets the decoder. A file
# that opens with the lead-in and ends in the state that the lead-in leaves is immune.
_QUIET = b"\x08"
LEAD_IN_SAMPLES = 32
_LEAD_IN = _QUIET * (LEAD_IN_SAMPLES // 2)
_START = (127, 20)  # value, step index
_REST = (131, 0)

_INDEX_MOVES = (-1, -1, -1, -1, 2, 4, 6, 8)
_STEPS = (
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
)  # fmt: skip
_OTHER_FORMATS = {
    b"RIFF": "a WAV file",
    b"OggS": "an Ogg file",
    b"fLaC": "a FLAC file",
    b"ID3": "an MP3 file",
}


class Sound(NamedTuple):
    rate_hz: int
    samples: bytes  # unsigned 8-bit mono


def decode(data: bytes, name: str = "The sound") -> Sound:
    """Every sample of a file. Like the NXT, this reads on past the length in the header."""
    if not data:
        raise MindSnakeError(f"{name} is empty. Copy it again.")
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise MindSnakeError(f"{name} is {kind}, not a LEGO sound. Give it its own ending.")
    if len(data) > MAX_FILE_BYTES:
        raise MindSnakeError(f"{name} is over 256 KiB, so not a LEGO sound. Check its ending.")
    if len(data) < HEADER.size:
        raise MindSnakeError(f"{name} is cut short inside its header. Copy it again.")
    encoding, stated_bytes, rate_hz, _mode = HEADER.unpack_from(data)
    payload = data[HEADER.size :]
    if encoding not in (PCM, ADPCM):
        raise MindSnakeError(
            f"{name} is not a LEGO sound: it starts with {encoding:04X}, not 0100 or 0101. "
            "Check its ending."
        )
    if len(payload) < stated_bytes:
        raise MindSnakeError(
            f"{name} is cut short: it has {len(payload):,} of {stated_bytes:,} bytes of sound. "
            "Copy it again."
        )
    if not payload:
        raise MindSnakeError(f"{name} has a header and no sound. Make it again.")
    if rate_hz == 0:
        raise MindSnakeError(f"{name} is damaged: its rate is 0 Hz. Make it again.")
    return Sound(rate_hz, payload if encoding == PCM else _expand(payload))


def encode(sound: Sound, *, adpcm: bool = True) -> bytes:
    """A file that an NXT plays whole. ADPCM takes half the room of PCM."""
    if not sound.samples:
        raise MindSnakeError("There is no sound to write. Check the recording.")
    if not MIN_RATE_HZ <= sound.rate_hz <= MAX_RATE_HZ:
        raise MindSnakeError(
            f"An NXT plays {MIN_RATE_HZ:,} to {MAX_RATE_HZ:,} Hz, not {sound.rate_hz:,}. "
            "Choose another rate."
        )
    most_samples = MAX_PAYLOAD_BYTES * (2 if adpcm else 1)
    payload = sound.samples[: most_samples + 1]  # enough to tell that it is too long
    if adpcm:
        payload = _compress(payload)
    payload += (_QUIET if adpcm else bytes([SILENCE])) * (-len(payload) % BLOCK_BYTES)
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise MindSnakeError(
            f"The sound lasts {len(sound.samples) / sound.rate_hz:.1f} s, and such a file holds "
            f"about {most_samples / sound.rate_hz:.1f} s. Shorten it."
        )
    return HEADER.pack(ADPCM if adpcm else PCM, len(payload), sound.rate_hz, 0) + payload


def pages(file_bytes: int) -> int:
    """How many 256-byte pages of an NXT's flash a file takes."""
    count = -(-(file_bytes + 34) // 254)
    # The file table takes 34 bytes and 2 for each page, rounded up to a multiple of 4.
    table_bytes = -(-(34 + 2 * count) // 4) * 4
    return count + (file_bytes + table_bytes > 256 * count)


@cache
def _moves(index: int) -> tuple[tuple[int, int], ...]:
    """For each of the 16 codes: the change in value, and the next step index."""
    step = _STEPS[index]
    sizes = [
        (step >> 3) + (code >> 2) * step + (code >> 1 & 1) * (step >> 1) + (code & 1) * (step >> 2)
        for code in range(8)
    ]
    indexes = [min(max(index + move, 0), len(_STEPS) - 1) for move in _INDEX_MOVES]
    return tuple(zip(sizes + [-size for size in sizes], indexes * 2, strict=True))


def _advance(state: tuple[int, int], code: int) -> tuple[int, int]:
    change, index = _moves(state[1])[code]
    return min(max(state[0] + change, 0), 255), index


def _expand(payload: bytes) -> bytes:
    state = _START
    samples = bytearray()
    for byte in payload:
        for code in divmod(byte, 16):
            state = _advance(state, code)
            samples.append(state[0])
    return bytes(samples)


@cache
def _nearest(index: int, change: int) -> int:
    """The code that comes nearest; of equals the smallest, which lets the step shrink."""
    misses = [abs(size - abs(change)) for size, _ in _moves(index)[:8]]
    return misses.index(min(misses)) + (8 if change < 0 else 0)


def _compress(samples: bytes) -> bytes:
    state = _REST
    codes: list[int] = []
    while len(codes) < len(samples) or state != _REST or len(codes) % 2:
        sample = samples[len(codes)] if len(codes) < len(samples) else _REST[0]
        codes.append(_nearest(state[1], sample - state[0]))
        state = _advance(state, codes[-1])
    return _LEAD_IN + bytes(a << 4 | b for a, b in zip(codes[::2], codes[1::2], strict=True))
