"""The noise in which the takes are chosen and measured is what the manual says."""

import numpy as np
import pytest

import classroom
import consonants
from mindsnake.clips import WORDS
from tests.voices.takes import spoken

VOICE = [classroom.from_ev3(spoken(word)) for word in WORDS]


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


@pytest.mark.parametrize(("weak_db", "lifted_db"), [(-10, -4), (-40, -26)])
def test_a_weak_sound_is_lifted_up_to_the_limit(weak_db, lifted_db):
    vowel = tone(1000, 22050)
    word = np.append(vowel, vowel * 10 ** (weak_db / 20))
    loud, weak = np.split(consonants.lift(word, consonants.LIFT, 0), 2)
    assert decibels(weak[2000:-2000], loud[2000:-2000]) == pytest.approx(lifted_db, abs=0.5)


def test_a_tilt_lifts_each_octave():
    low, high = np.split(consonants.lift(np.append(tone(600, 22050), tone(2400, 22050)), 0, 4), 2)
    assert decibels(high[2000:-2000], low[2000:-2000]) == pytest.approx(8, abs=0.5)
