"""Files as other programs write them."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import audio, recordings
from tests.support.fuzz import mutate
from tests.voices.takes import RATE_HZ, WORD, Pipe, encoded, likeness

FORMATS = [
    "wav pcm_u8 11025 mono",
    "wav pcm_s24le 96000 5.1",
    "wav pcm_s32le 48000 7.1",
    "wav pcm_f64le 192000 mono",
    "wav pcm_mulaw 16000 mono",
    "wav pcm_s16le 22050 mono rf64=always",
    "mp3 libmp3lame 44100 stereo",
    "flac flac 48000 mono",
    "ipod aac 44100 mono",
    "mov alac 48000 stereo",
    "adts aac 44100 mono write_id3v2=1",
    "aiff pcm_s16be 44100 mono",
    "caf pcm_s16le 44100 mono",
    "webm libopus 48000 mono",
    "ogg vorbis 44100 stereo",
    "ogg libopus 48000 mono",
    "asf wmav2 44100 mono",
]
WAV = audio.wav_file(np.pad(WORD, 2000))


@pytest.fixture
def read(tmp_path):
    """The ending says nothing about the content."""

    def save_and_read(data):
        (tmp_path / "up.m4a").write_bytes(data)
        return recordings.read(tmp_path / "up.m4a")

    return save_and_read


@pytest.mark.parametrize("recipe", FORMATS)
def test_a_usual_format_is_read_with_no_other_program(read, monkeypatch, recipe):
    monkeypatch.setenv("PATH", "")
    assert likeness(*read(encoded(np.pad(WORD, 3000), recipe))) > 0.9


@pytest.mark.parametrize("recipe", FORMATS)
def test_a_file_that_is_cut_in_the_word_gives_a_shorter_sound_or_advice(read, recipe):
    whole = encoded(WORD, recipe)
    try:
        samples, rate_hz = read(whole[: len(whole) * 2 // 3])
    except MindSnakeError as error:
        assert str(error).startswith("up.m4a ")  # noqa: PT017
    else:
        assert len(samples) / rate_hz < 0.9 * len(WORD) / RATE_HZ


@pytest.mark.parametrize("kind", ["wav pcm_s16le", "flac flac", "mp3 libmp3lame"])
def test_a_streamed_file_states_no_length_yet_is_read_up_to_the_limit(read, kind):
    assert likeness(*read(encoded(WORD, f"{kind} 22050 mono", Pipe))) > 0.9
    with pytest.raises(MindSnakeError, match="over 30 s"):
        read(encoded(np.zeros(31 * RATE_HZ), f"{kind} 8000 mono", Pipe))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(WAV[:40] + len(WAV).to_bytes(4, "little") + WAV[44:], id="size with header"),
        pytest.param(WAV[:40] + bytes(4) + WAV[44:], id="size 0"),
        pytest.param(
            encoded(WORD, "wav pcm_s16le 22050 mono").replace(b"Title", "Вверх".encode("cp1251")),
            id="tag in a code page",
        ),
        pytest.param(
            encoded(WORD, "mp3 libmp3lame 44100 mono") + b"LYRICSBEGIN" + bytes(2000),
            id="tag after the sound",
        ),
    ],
)
def test_a_recorders_slip_does_no_harm(read, data):
    assert likeness(*read(data)) > 0.9


@pytest.mark.parametrize("size", [0x7FFF_FFFF, 0xFFFF_FFFF])
def test_a_tightly_cut_wav_of_unknown_length_is_read_whole(read, size):
    whole = audio.wav_file(WORD[:5000])
    assert len(read(whole[:40] + size.to_bytes(4, "little") + whole[44:])[0]) == 5000


@pytest.mark.parametrize(
    "tag",
    [b"LYRICSBEGININD0000210000021LYRICS200", b"APETAGEX" + bytes(999)],
    ids=["lyrics", "ape"],
)
def test_an_end_tag_takes_nothing_from_a_tightly_cut_mp3(read, tag):
    whole = encoded(WORD[:5000], "mp3 libmp3lame 44100 mono")
    plain, tagged = read(whole)[0], read(whole + tag + b"TAG" + bytes(125))[0]
    assert np.array_equal(tagged[: len(plain)], plain)
    assert len(tagged) - len(plain) < 1152  # the encoder's padding may stay: under one MP3 frame


@pytest.mark.parametrize("second", ["48000 mono", "44100 stereo", "44100 mono id3v2_version=4"])
def test_joined_mp3_files_keep_their_pitch(read, second):
    bare = "write_xing=0 id3v2_version=0"
    first = encoded(np.zeros(3000), f"mp3 libmp3lame 44100 mono {bare}")
    options = "" if "=" in second else bare
    assert likeness(*read(first + encoded(WORD, f"mp3 libmp3lame {second} {options}"))) > 0.9


def test_opus_without_an_end_mark_is_read_whole():
    samples, rate_hz = recordings.read(Path(__file__).with_name("as_android_writes.ogg"))
    assert len(samples) / rate_hz == pytest.approx(2.32, abs=0.02)


@pytest.mark.parametrize("gains", [(0, 1), (1, -1)])
def test_a_dead_or_inverted_channel_does_not_silence_a_word(read, gains):
    assert likeness(*read(encoded(np.outer(gains, WORD), "wav pcm_s16le 22050 stereo"))) > 0.99


def test_a_playlist_does_not_open_the_file_that_it_names(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(WAV)
    with pytest.raises(MindSnakeError, match="not a sound"):
        read(b"ffconcat version 1.0\nfile other.wav\n")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "up.wav").open("wb") as file:
        file.truncate(33_000_000)
    with pytest.raises(MindSnakeError, match="over 32 MB"):
        recordings.read(tmp_path / "up.wav")


@pytest.mark.parametrize("recipe", FORMATS)
def test_a_damaged_file_gives_a_sound_or_advice(read, recipe):
    whole, random = encoded(WORD[:4000], recipe), Random(1)
    for _ in range(15):
        try:
            samples, _ = read(mutate(whole[:200], random) + whole[200:])
        except MindSnakeError as error:
            assert str(error).startswith("up.m4a ")  # noqa: PT017
        else:
            assert np.isfinite(samples).all()


@pytest.mark.parametrize("bits_per_s", recordings.MP3_RATES_HZ)
def test_a_compressed_clip_is_as_long_as_before(read, tmp_path, bits_per_s):
    (wav := tmp_path / "up.wav").write_bytes(encoded(WORD, "wav pcm_s16le 22050 mono"))
    before, before_hz = recordings.read(wav)
    after, after_hz = read(recordings.to_mp3(wav, bits_per_s))
    assert len(after) / after_hz == pytest.approx(len(before) / before_hz, abs=0.001)
