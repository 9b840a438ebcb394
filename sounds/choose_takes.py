"""Tries takes of each word on recognisers in babble, and prints the best as a line for the table.

All frames are tried as an NXT plays them, where every second costs flash. The best frame is then
tried more slowly for the EV3.
"""

from dataclasses import replace
from functools import cache
from statistics import fmean

import click

import classroom
from engines import ENGINES
from make_voices import LANGUAGES, Line, read_table, word_take
from mindsnake.clips import WORDS
from mindsnake_host.voices import audio
from recogniser import recogniser

# For each round: how many takes are still in it, and how many trials each has had by its end.
ROUNDS = {"NXT": [(99, 2), (5, 6), (2, 14)], "EV3": [(99, 6)]}
LEAD_PER_S = {"NXT": 5, "EV3": 2}  # what a longer take must gain
SAFE_LEAD = 2  # in silence


class Contest:
    def __init__(self, language: str) -> None:
        self.table = read_table(language)
        self._engine = ENGINES[self.table.engine](self.table.model)
        texts = self.table.word_texts()
        self._listeners = [recogniser(model, language, texts) for model in self.table.listeners]
        self._sound = cache(self._play)
        self._leads = cache(self._listen)
        self._voice = [self._sound(self.table.clips[word], "EV3") for word in WORDS]

    def best(self, word: str, lines: list[Line], brick: str) -> Line:
        for places, trials in ROUNDS[brick]:
            merits = {line: self._merit(word, line, brick, trials) for line in lines[:places]}
            lines = sorted(merits, key=merits.__getitem__, reverse=True)
        return lines[0]

    def _merit(self, word: str, line: Line, brick: str, trials: int) -> float:
        # Every take of a word meets the same babble, so few trials tell them apart.
        seeds = [100 * WORDS.index(word) + trial for trial in range(trials)]
        lead = fmean(each for seed in seeds for each in self._leads(word, line, brick, seed))
        doubt = max(SAFE_LEAD - min(self._leads(word, line, brick, None)), 0)
        length_s = len(self._sound(line, brick)) / classroom.RATE_HZ
        return lead - 2 * doubt - LEAD_PER_S[brick] * length_s

    def _play(self, line: Line, brick: str) -> audio.Samples:
        clip = word_take(self._engine, line)
        return (
            classroom.from_ev3(clip) if brick == "EV3" else classroom.from_nxt(audio.nxt_file(clip))
        )

    def _listen(self, word: str, line: Line, brick: str, seed: int | None) -> list[float]:
        sound = self._sound(line, brick)
        heard = (
            classroom.in_silence(sound)
            if seed is None
            else classroom.in_babble(sound, self._voice, seed)
        )
        return [listener.leads(word, [heard])[0][0] for listener in self._listeners]


@click.command(help=__doc__)
@click.argument("language", type=LANGUAGES)
@click.argument("words", nargs=-1, type=click.Choice(WORDS), metavar="[WORD]...")
def main(language: str, words: tuple[str, ...]) -> None:
    contest = Contest(language)
    table = contest.table
    for word in words or WORDS:
        text = table.clips[word].text
        lines = [Line(text, f.format(text), s) for f in table.frames for s in table.nxt_stretches]
        nxt = contest.best(word, lines, "NXT")
        fuller = [replace(nxt, stretch=stretch) for stretch in table.stretches]
        ev3 = contest.best(word, [nxt, *fuller], "EV3")
        click.echo(
            f'{word} = {{ text = "{text}", say = "{ev3.say}", stretch = {ev3.stretch}, '
            f"nxt_stretch = {nxt.stretch} }}"
        )


if __name__ == "__main__":
    main()
