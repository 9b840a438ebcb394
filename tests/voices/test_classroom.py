"""The noise in which words are measured, and their lift, are what the manual says."""

import numpy as np
import pytest

import classroom
import make_voices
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


@pytest.mark.parametrize(("weak_db", "lifted_db"), [(-10, -5), (-40, -28)])
def test_a_weak_sound_is_lifted_up_to_the_limit(weak_db, lifted_db):
    vowel = tone(1000, 22050)
    loud, weak = np.split(make_voices.lift(np.append(vowel, vowel * 10 ** (weak_db / 20))), 2)
    assert decibels(weak[2000:-2000], loud[2000:-2000]) == pytest.approx(lifted_db, abs=0.5)
