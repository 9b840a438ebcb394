"""The noise in which words are measured, and their emphasis, are what the manual says."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import classroom
import emphasis
from mindsnake.clips import WORDS
from tests.voices.takes import spoken

VOICE = [classroom.from_ev3(spoken(word)) for word in WORDS]
GRID = (len(emphasis.BANDS_HZ), emphasis.MOMENTS)


def tone(hertz, rate_hz=classroom.RATE_HZ):
    return np.sin(2 * np.pi * hertz * np.arange(rate_hz // 2) / rate_hz)


def decibels(sound, reference):
    return 20 * np.log10(sound.std() / reference.std())


def test_babble_is_ten_decibels_under_the_word():
    word = tone(1000)
    babble = classroom.in_babble(word, VOICE, 1) - classroom.in_silence(word)
    assert decibels(babble, word) == pytest.approx(-10, abs=0.1)


@pytest.mark.parametrize("hertz", [300, 3600])
def test_a_small_speaker_gives_nothing_outside_its_band(hertz):
    assert decibels(classroom.in_babble(tone(hertz), VOICE, 1), tone(hertz)) < -30


@pytest.mark.parametrize(("weak_db", "lifted_db"), [(-10, -5), (-40, -28)])
def test_a_weak_sound_is_lifted_up_to_the_limit(weak_db, lifted_db):
    vowel = tone(1000, 22050)
    loud, weak = np.split(emphasis.lift(np.append(vowel, vowel * 10 ** (weak_db / 20))), 2)
    assert decibels(weak[2000:-2000], loud[2000:-2000]) == pytest.approx(lifted_db, abs=0.5)


def test_an_emphasis_changes_only_its_band_at_its_moments():
    gains_db = np.zeros(GRID)
    gains_db[8, 7:] = 6
    low_hz, high_hz = emphasis.BANDS_HZ[[4, 8]]
    word = tone(low_hz, 22050) + tone(high_hz, 22050)
    said = emphasis.apply(word, emphasis.as_digits(gains_db))
    for part, gain_db in ((said[1000:4000], 0), (said[-4000:-1000], 6)):
        spectrum = abs(np.fft.rfft(part * np.hanning(len(part)), 22050))
        heard_db = 20 * np.log10(spectrum[round(high_hz)] / spectrum[round(low_hz)])
        assert heard_db == pytest.approx(gain_db, abs=0.5)


@given(arrays(float, GRID, elements=st.floats(-emphasis.MAX_GAIN_DB, emphasis.MAX_GAIN_DB)))
def test_each_gain_is_written_as_the_nearest_digit(gains_db):
    digits = np.array([list(row) for row in emphasis.as_digits(gains_db).split()], int)
    assert abs((digits - 4) * 3 - gains_db).max() <= 1.5 + 1e-9


@pytest.mark.parametrize("word", ["6", "levelup"])
def test_the_parts_of_a_word_add_up_to_it(word):
    parts = emphasis.split(spoken(word), 22050)
    assert emphasis.weigh(np.zeros(GRID), *parts) == pytest.approx(spoken(word), abs=1e-9)
