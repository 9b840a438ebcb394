"""Tries takes of each clip on the table's recognisers, and prints the best as a line for the table.

A word is tried in babble as an NXT plays it, where every second costs flash. The best take is then
tried more slowly for the EV3. Each sentence of a longer clip is tried by itself, in silence.
"""

import json
import re
from dataclasses import asdict, replace
from functools import cache
from itertools import product
from statistics import fmean

import click

import classroom
from make_voices import LANGUAGES, Line, engine_for, read_table, take, word_take
from mindsnake.clips import PHRASES, WORDS
from mindsnake_host.voices import audio
from recogniser import MAX_LEAD, Whisper, recogniser

LIFTS = (0, 0.6)
TILTS_DB = (0, 4)
SEMI_FINALISTS = 3
FINALISTS = 2
SAFE_LEAD = 2  # a smaller lead counts against a take twice
SENTENCE_TAKES = 10
# For a direction or digit, and for another word.
HEAT_TRIALS = {True: 2, False: 1}
FINAL_TRIALS = {True: 5, False: 1}
LEAD_PER_S = {True: 4, False: 6}  # what a longer take must gain on an NXT


class Contest:
    """The last listener is the best and the slowest, so it hears only the finalists."""

    def __init__(self, language: str) -> None:
        self._table = read_table(language)
        self._engine = cache(engine_for(self._table))
        texts = self._table.word_texts()
        self._listeners = [recogniser(model, language, texts) for model in self._table.listeners]
        self._sound = cache(self._play)
        self._leads = cache(self._listen)
        self._voice = [self._sound(self._table.clips[word], "EV3") for word in WORDS]

    def word(self, word: str) -> Line:
        table, line = self._table, self._table.clips[word]
        says = [say for frame in table.frames for say in self._takes(frame.format(line.text))]
        lines = [Line(line.text, *each) for each in product(says, table.nxt_stretches)]
        lines = [
            replace(each, lift=lift, tilt_db=tilt_db)
            for each in self._best(word, lines, "NXT", final=False)
            for lift, tilt_db in product(LIFTS, TILTS_DB)
        ]
        holder = replace(line, stretch=line.nxt_stretch or line.stretch, nxt_stretch=None)
        lines = self._best(word, [holder, *lines], "NXT", final=False)
        nxt = self._best(word, lines[:FINALISTS], "NXT", final=True)[0]
        # Other words are not slowed, since the player would only wait longer.
        slower = table.stretches if word in classroom.VITAL else []
        lines = [replace(nxt, stretch=stretch) for stretch in (nxt.stretch, *slower)]
        ev3 = self._best(word, lines, "EV3", final=True)[0]
        return ev3 if ev3 == nxt else replace(ev3, nxt_stretch=nxt.stretch)

    def phrase(self, clip: str) -> Line:
        line = self._table.clips[clip]
        scripts = _sentences(re.sub(r" #\d+", "", line.script()))
        says = [
            self._sentence(replace(line, text=text, say=say))
            for text, say in zip(_sentences(line.text), scripts, strict=True)
        ]
        return replace(line, say=" ".join(says))

    def _sentence(self, line: Line) -> str:
        sounds = {
            say: classroom.from_ev3(take(self._engine, replace(line, say=say)))
            for say in self._takes(line.say)[:SENTENCE_TAKES]
        }
        totals = dict.fromkeys(sounds, 0.0)
        text = line.text[0].upper() + line.text[1:]
        says = list(sounds)
        for listener in self._listeners:
            if isinstance(listener, Whisper):
                heard = [classroom.in_silence(sounds[say]) for say in says]
                for say, chance in zip(says, listener.chances(text, heard), strict=True):
                    totals[say] += chance
                says = sorted(says, key=totals.__getitem__, reverse=True)[:FINALISTS]
        return says[0]

    def _takes(self, say: str) -> list[str]:
        takes = self._table.takes
        return [f"{say} #{number}" for number in range(takes)] if takes > 1 else [say]

    def _best(self, word: str, lines: list[Line], brick: str, *, final: bool) -> list[Line]:
        unlike = {self._sound(line, brick).tobytes(): line for line in reversed(lines)}
        if len(unlike) == 1:
            return lines[:1]
        merits = {line: self._merit(word, line, brick, final=final) for line in unlike.values()}
        return sorted(merits, key=merits.__getitem__, reverse=True)[:SEMI_FINALISTS]

    def _merit(self, word: str, line: Line, brick: str, *, final: bool) -> float:
        is_vital = word in classroom.VITAL
        trials = (FINAL_TRIALS if final and brick == "NXT" else HEAT_TRIALS)[is_vital]
        # Every take of a word meets the same babble, so few trials tell them apart.
        first = 100 * WORDS.index(word) + 50 * final
        listeners = range(len(self._listeners) - (not final))
        rows = [self._leads(word, line, brick, range(first, first + trials), n) for n in listeners]
        noisy = [max(lead, -MAX_LEAD) for row in rows for lead in row[1:]]
        doubt = max(SAFE_LEAD - min(row[0] for row in rows), 0)
        length_s = len(self._sound(line, brick)) / classroom.RATE_HZ
        price = LEAD_PER_S[is_vital] * length_s if brick == "NXT" else length_s
        return fmean(lead + min(lead - SAFE_LEAD, 0) for lead in noisy) - 2 * doubt - price

    def _play(self, line: Line, brick: str) -> audio.Samples:
        clip = word_take(self._engine, line)
        return (
            classroom.from_ev3(clip) if brick == "EV3" else classroom.from_nxt(audio.nxt_file(clip))
        )

    def _listen(self, word: str, line: Line, brick: str, seeds: range, who: int) -> list[float]:
        """The lead in silence, and then in each babble."""
        sound = self._sound(line, brick)
        noisy = [classroom.in_babble(sound, self._voice, seed) for seed in seeds]
        leads = self._listeners[who].leads(word, [classroom.in_silence(sound), *noisy])
        return [lead for lead, _ in leads]


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", text)


@click.command(help=__doc__)
@click.argument("language", type=LANGUAGES)
@click.argument("clips", nargs=-1, type=click.Choice([*WORDS, *PHRASES]), metavar="[CLIP]...")
def main(language: str, clips: tuple[str, ...]) -> None:
    contest, usual = Contest(language), asdict(Line(""))
    for clip in clips or WORDS:
        line = contest.word(clip) if clip in WORDS else contest.phrase(clip)
        fields = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in asdict(line).items()
            if value != usual[key]
        ]
        click.echo(f"{clip} = {{ {', '.join(fields)} }}")


if __name__ == "__main__":
    main()
