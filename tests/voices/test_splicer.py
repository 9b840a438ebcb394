import wave

import numpy as np
import pytest

from splicer import RATE_HZ, Phone, Splicer

# Each recorded phone is a tone, so a spliced line shows which pieces were chosen.
RECORDINGS = [
    [("a", 0.1, 500), ("b", 0.1, 650)],
    [("c", 0.1, 800), ("a", 0.1, 530), ("c", 0.1, 800)],
    [("a", 0.4, 470), ("b", 0.1, 650)],
]
PAUSE = ("pau", 0.2, 0)


@pytest.fixture
def splicer(tmp_path):
    for kind in ("lab", "wav"):
        (tmp_path / kind).mkdir()
    for number, spoken in enumerate(RECORDINGS):
        phones = [PAUSE, PAUSE, *spoken, PAUSE, PAUSE]
        ends_s = np.cumsum([length_s for _, length_s, _ in phones])
        rows = [f"{end_s} 125 {name}" for end_s, (name, _, _) in zip(ends_s, phones, strict=True)]
        (tmp_path / f"lab/{number}.lab").write_text("\n".join(["#", *rows]))
        tones = [
            8000 * np.sin(2 * np.pi * hertz * np.arange(round(length_s * RATE_HZ)) / RATE_HZ)
            for _, length_s, hertz in phones
        ]
        with wave.open(str(tmp_path / f"wav/{number}.wav"), "wb") as file:
            file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
            file.writeframes(np.concatenate(tones).astype("<i2").tobytes())
    return Splicer(tmp_path)


def speak(splicer, names, length_s=0.1):
    line = [Phone(name, length_s if name == "a" else 0.1, 120) for name in ("pau", *names, "pau")]
    return splicer.speak(line, 0)


def tone_hz(samples, at_s):
    part = samples[round((at_s - 0.03) * RATE_HZ) : round((at_s + 0.03) * RATE_HZ)]
    return abs(np.fft.rfft(part, RATE_HZ)).argmax()


@pytest.mark.parametrize(("names", "tones_hz"), [("ab", [500, 650]), ("cac", [800, 530, 800])])
def test_a_phone_comes_from_between_the_same_neighbours(splicer, names, tones_hz):
    samples = speak(splicer, names)
    heard = [tone_hz(samples, 0.16 + 0.11 * at) for at in range(len(names))]
    assert heard == pytest.approx(tones_hz, abs=5)


def test_a_long_phone_comes_from_a_long_piece(splicer):
    assert tone_hz(speak(splicer, "ab", length_s=2), 0.3) == pytest.approx(470, abs=5)


def test_a_row_that_was_never_recorded_is_joined_without_a_click(splicer):
    samples = speak(splicer, "aa")
    steepest = 8000 / 32768 * 2 * np.pi * 800 / RATE_HZ
    assert 0.5 * steepest < abs(np.diff(samples)).max() < 1.1 * steepest
