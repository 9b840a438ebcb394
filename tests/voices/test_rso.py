import hashlib

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import rso
from tests.support.helpers import rso_samples

samples = st.binary(min_size=1, max_size=400)
rates_hz = st.integers(2000, 16000)
LEAD_IN_SAMPLES = 32


def adpcm_file(payload):
    return bytes.fromhex("0101") + len(payload).to_bytes(2) + bytes.fromhex("1f40 0000") + payload


def test_adpcm_decodes_as_the_firmware_does():
    sound = rso.decode(bytes.fromhex("0101 0004 1f40 0000 07 f8 80 3c"))
    assert sound == (8000, bytes([133, 216, 35, 9, 0, 21, 157, 0]))


def test_pcm_is_written_big_endian_and_padded_with_silence():
    file = rso.encode(rso.Sound(11025, b"\x01\xfe"), adpcm=False)
    assert file == bytes.fromhex("0100 0040 2b11 0000 01fe") + b"\x80" * 62


def test_real_files_decode_to_what_the_firmware_played():
    for data, row in rso_samples():
        sound = rso.decode(data)
        assert sound.rate_hz == int(row["rate"]), row["file"]
        assert hashlib.sha256(sound.samples).hexdigest() == row["full_sha256"], row["file"]


def test_bytes_past_the_stated_length_are_sound_as_on_the_nxt():
    assert rso.decode(bytes.fromhex("0100 0002 1f40 0000 010203")).samples == b"\1\2\3"


@given(samples, rates_hz)
def test_pcm_keeps_every_sample(data, rate_hz):
    sound = rso.decode(rso.encode(rso.Sound(rate_hz, data), adpcm=False))
    assert sound == (rate_hz, data + b"\x80" * (-len(data) % 64))


@given(samples, st.booleans())
def test_a_file_is_whole_blocks_and_states_its_true_length(data, adpcm):
    file = rso.encode(rso.Sound(8000, data), adpcm=adpcm)
    assert int.from_bytes(file[2:4]) == len(file) - 8
    assert (len(file) - 8) % 64 == 0
    assert len(rso.decode(file).samples) >= len(data) + LEAD_IN_SAMPLES * adpcm


@given(samples, samples)
@example(b"\x00\xff" * 100, b"\xff\x00\x40")
def test_adpcm_plays_the_same_after_another_file_without_a_reset(first, second):
    before, after = (rso.encode(rso.Sound(8000, data))[8:] for data in (first, second))
    assert after.startswith(b"\x08" * 16)
    alone = rso.decode(adpcm_file(after)).samples[LEAD_IN_SAMPLES:]
    assert rso.decode(adpcm_file(before + after)).samples.endswith(alone)
    assert alone[-1] == 131


@given(st.integers(100, 1000), st.integers(40, 120))
def test_adpcm_follows_a_tone(hertz, amplitude):
    tone = amplitude * np.sin(2 * np.pi * hertz * np.arange(400) / 8000)
    file = rso.encode(rso.Sound(8000, np.rint(tone + 128).astype(np.uint8).tobytes()))
    heard = np.frombuffer(rso.decode(file).samples, np.uint8)[LEAD_IN_SAMPLES:][:400] - 128.0
    settled = slice(40, None)  # the step starts at its smallest, and takes 5 ms to grow
    assert np.std((heard - tone)[settled]) < np.std(tone) / 10


@given(samples, st.booleans(), st.data())
def test_a_file_cut_anywhere_is_refused(data, adpcm, draw):
    file = rso.encode(rso.Sound(8000, data), adpcm=adpcm)
    with pytest.raises(MindSnakeError, match="cut short"):
        rso.decode(file[: draw.draw(st.integers(1, len(file) - 1))])


@given(st.sampled_from([b"", b"\1\0", b"\1\1", b"\1\0\0\0", b"\1\1\0\1"]), st.binary(max_size=40))
def test_any_bytes_give_a_sound_or_our_own_error(start, rest):
    try:
        sound = rso.decode(start + rest)
    except MindSnakeError:
        return
    assert sound.samples
    assert sound.rate_hz > 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "is a WAV file"),
        (b"Dear diary, today", "starts with 4465"),
        (bytes.fromhex("0102 0001 1f40 0000 80"), "starts with 0102"),
        (bytes.fromhex("0100 0000 1f40 0000"), "no sound"),
        (bytes.fromhex("0100 0001 0000 0000 80"), "rate is 0"),
        (bytes.fromhex("0100 0100 1f40 0000 80"), "1 of 256 bytes"),
        pytest.param(bytes.fromhex("0101 0001 1f40 0000") + bytes(300_000), "256 KiB", id="huge"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(data, cause):
    with pytest.raises(MindSnakeError, match=rf"^up\.rso .*{cause}"):
        rso.decode(data, "up.rso")


@pytest.mark.parametrize(
    ("rate_hz", "count", "cause"),
    [(8000, 0, "no sound"), (1999, 1, "1,999"), (16001, 1, "16,001"), (8000, 65473, "lasts 8.2 s")],
)
def test_what_an_nxt_cannot_play_is_not_written(rate_hz, count, cause):
    with pytest.raises(MindSnakeError, match=cause):
        rso.encode(rso.Sound(rate_hz, bytes(count)), adpcm=False)


# The last two are the largest files that empty bricks with 440 and 477 pages report room for.
@pytest.mark.parametrize(
    ("file_bytes", "pages"),
    [(1, 1), (1480, 6), (1736, 7), (1992, 8), (2056, 9), (111_724, 440), (121_124, 477)],
)
def test_flash_pages(file_bytes, pages):
    assert rso.pages(file_bytes) == pages


def test_one_byte_more_than_a_brick_reports_takes_another_page():
    assert [rso.pages(size + 1) for size in (82_516, 91_912)] == [326, 363]
