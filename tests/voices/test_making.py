"""The generator, with a recorded word in place of the synthesisers."""

import shutil

import pytest
from click.testing import CliRunner

import make_voices
from mindsnake_host.voices import audio
from tests.voices.takes import RATE_HZ, WORD

TAKE = audio.wav_file(audio.clip(WORD, RATE_HZ))[44:]


@pytest.fixture
def make(tmp_path, monkeypatch):
    def run(*arguments, hello_frames=0):
        table = (make_voices.TABLES / "en.toml").read_text(encoding="utf-8")
        table = table.replace("\nhello = {", f"\nhello = {{ frames = {hello_frames},")
        (tmp_path / "en.toml").write_text(table, encoding="utf-8")
        with monkeypatch.context() as patch:
            patch.setattr(make_voices, "TABLES", tmp_path)
            return CliRunner().invoke(make_voices.main, ["en", *arguments])

    shutil.copytree(make_voices.BUILT_IN / "cues", tmp_path / "cues")
    monkeypatch.setattr(make_voices, "BUILT_IN", tmp_path)
    monkeypatch.setitem(make_voices.ENGINES, "kokoro", lambda _: lambda *_: (WORD, RATE_HZ))
    return run


def test_only_what_has_changed_is_written(make):
    written = make("--clip", "up", "--clip", "tick").output.replace("\\", "/").split()[1::2]
    assert written == ["en/up.wav", "en/up.rso", "en/voice.json"]
    assert make("--clip", "up").output == ""


def test_a_clip_is_padded_to_the_length_that_it_must_keep(make, tmp_path):
    make("--clip", "hello", hello_frames=len(TAKE) // 2 + 7)
    assert (tmp_path / "en/hello.wav").read_bytes()[44:] == TAKE + bytes(14)


def test_a_take_that_is_too_long_is_refused_and_nothing_is_written(make, tmp_path):
    result = make("--clip", "up", "--clip", "hello", hello_frames=len(TAKE) // 2 - 1)
    assert result.exit_code == 1
    assert f"must keep its length of {len(TAKE) // 2 - 1:,}" in result.output
    assert not (tmp_path / "en").exists()
