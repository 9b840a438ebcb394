"""Chooses a take of each word, learns its emphasis, and prints both as a line for the table.

The table's recognisers take turns to hear the word, each time in new babble or in silence, from an
EV3 or an NXT, and at a slightly different speed. So only what helps all of them, always, is kept.
"""

import json
from dataclasses import asdict, replace
from functools import cache

import click
import numpy as np
import torch

import classroom
import emphasis
from make_voices import LANGUAGES, Line, engine_for, read_table, word_take
from mindsnake.clips import WORDS
from mindsnake_host.voices import audio, rso, voice
from recogniser import recogniser

# For a direction or digit, and for another word.
TRIALS_OF_A_TAKE = {True: 10, False: 5}
LESSONS = {True: 200, False: 80}
SILENT_SHARE = {True: 0.15, False: 0.4}

FRAMES = ("{}.", "{}!", "{},", "{}")
DOUBT_PER_S = 3  # what a longer take must gain, since an NXT has little flash
RATES_HZ = range(15_700, 16_700, 100)  # heard as 16,000 Hz
LEARNING_RATE = 0.6
FORGETTING = 0.012  # a gain that helps nobody goes back to 0 dB


class Coach:
    def __init__(self, language: str) -> None:
        self._table = table = read_table(language)
        self._engine = cache(engine_for(table))
        texts = table.word_texts()
        load = cache(lambda model: recogniser(model, language, texts, can_teach=True))
        self._listeners = [load(model) for model in table.listeners]
        self._voice = [classroom.from_ev3(word_take(self._engine, table.clips[w])) for w in WORDS]

    def line(self, word: str) -> Line:
        line = replace(self._table.clips[word], emphasis="")
        bare = line.script().rstrip(".!,")
        takes = [replace(line, say=frame.format(bare)) for frame in FRAMES]
        best = min(takes, key=lambda take: self._cost(word, word_take(self._engine, take)))
        return replace(best, emphasis=self._learn(word, word_take(self._engine, best)))

    def _cost(self, word: str, take: audio.Samples) -> float:
        flat = torch.zeros(len(emphasis.BANDS_HZ), emphasis.MOMENTS)
        trials = range(TRIALS_OF_A_TAKE[word in classroom.VITAL])
        doubts = [float(self._doubt(word, take, flat, trial)) for trial in trials]
        return float(np.mean(doubts)) + DOUBT_PER_S * len(take) / voice.RATE_HZ

    def _learn(self, word: str, take: audio.Samples) -> str:
        lessons = LESSONS[word in classroom.VITAL]
        urges = torch.zeros(len(emphasis.BANDS_HZ), emphasis.MOMENTS, requires_grad=True)
        # Adam would also move the gains that do not matter, and double the change to the sound.
        learner = torch.optim.SGD([urges], weight_decay=FORGETTING)
        for lesson in range(lessons):
            learner.param_groups[0]["lr"] = LEARNING_RATE * min(1, 2 - 2 * lesson / lessons)
            learner.zero_grad()
            with torch.enable_grad():
                self._doubt(word, take, urges.tanh() * emphasis.MAX_GAIN_DB, lesson).backward()
            torch.nn.utils.clip_grad_norm_([urges], 1)
            learner.step()
        return emphasis.as_digits(urges.tanh().numpy() * emphasis.MAX_GAIN_DB)

    def _doubt(
        self, word: str, take: audio.Samples, gains_db: torch.Tensor, trial: int
    ) -> torch.Tensor:
        """Every take of a word meets the same trials, so few of them tell the takes apart."""
        seed = 1000 * WORDS.index(word) + trial
        random = np.random.default_rng([seed, 1])
        take = audio.resample(take, voice.RATE_HZ, int(random.choice(RATES_HZ)))
        parts = emphasis.split(take, classroom.RATE_HZ)
        sound = emphasis.weigh(gains_db, *(torch.tensor(part).float() for part in parts))
        is_silent = random.random() < SILENT_SHARE[word in classroom.VITAL]
        played = _played(sound.detach().double().numpy(), is_nxt=bool(random.integers(2)))
        heard = classroom.in_silence(played)
        sound = torch.nn.functional.pad(sound / sound.std() * played.std(), [classroom.MARGIN] * 2)
        if not is_silent:
            heard = classroom.in_babble(played, self._voice, seed)
            sound = _in_band(sound)
        # The listener hears the real thing. The smooth copy only says how it depends on the gains.
        listener = self._listeners[trial % len(self._listeners)]
        return -listener.chance(word, torch.tensor(heard).float() + sound - sound.detach())


def _played(word: audio.Samples, *, is_nxt: bool) -> audio.Samples:
    """Sample for sample, so without the NXT's lead-in and its slow clock."""
    word = audio.level(word, classroom.RATE_HZ)
    if not is_nxt:
        return word
    file = audio.nxt_file(audio.resample(word, classroom.RATE_HZ, voice.RATE_HZ))
    packed = audio.from_sound(rso.decode(file))[rso.LEAD_IN_SAMPLES :]
    return audio.resample(np.pad(packed, (0, 2)), audio.NXT_RATE_HZ, classroom.RATE_HZ)[: len(word)]


def _in_band(sound: torch.Tensor) -> torch.Tensor:
    """The babble follows the word's loudness within the band, so more of that gains nothing."""
    passes = torch.tensor(classroom.band_of(len(sound)))
    sound = torch.fft.irfft(torch.fft.rfft(sound) * passes, len(sound))
    return sound / sound.std() * sound.std().detach()


@click.command(help=__doc__)
@click.argument("language", type=LANGUAGES)
@click.argument("words", nargs=-1, type=click.Choice(WORDS), metavar="[WORD]...")
def main(language: str, words: tuple[str, ...]) -> None:
    coach, usual = Coach(language), asdict(Line(""))
    for word in words or WORDS:
        fields = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in asdict(coach.line(word)).items()
            if value != usual[key]
        ]
        click.echo(f"{word} = {{ {', '.join(fields)} }}")


if __name__ == "__main__":
    main()
