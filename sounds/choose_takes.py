"""Tries every take of each word on a recogniser, and prints the best as a line for the table."""

import math

import click

from engines import ENGINES
from make_voices import LANGUAGES, Line, read_table, take
from mindsnake.clips import DIGITS, WORDS
from mindsnake_host.voices import audio
from mindsnake_host.voices.voice import RATE_HZ
from recogniser import Recogniser, as_an_nxt_plays, margin

MODEL = "openai/whisper-base"
ADDRESS_WORD_S = 0.5  # "food", layer and key are to take 1.6 s, gaps included
AMPLE_MARGIN = 10


def merit(scores: dict[str, float], word: str, length_s: float) -> float:
    """A good take sounds like its word, unlike every other, and is short."""
    overrun_s = max(length_s - ADDRESS_WORD_S, 0) if word in (*DIGITS, "food") else 0
    lead = min(margin(scores, word)[0], AMPLE_MARGIN)
    return scores[word] + lead - 8 * length_s - 60 * overrun_s


def best_take(word: str, takes: dict[Line, audio.Samples], listener: Recogniser) -> Line:
    """A take is as good as it is on the worse of the two bricks."""
    on_nxt = {
        line: merit(
            listener.scores(*as_an_nxt_plays(audio.nxt_file(samples))), word, len(samples) / RATE_HZ
        )
        for line, samples in takes.items()
    }
    on_both = dict.fromkeys(takes, -math.inf)
    for line in sorted(takes, key=on_nxt.__getitem__, reverse=True):
        if on_nxt[line] <= max(on_both.values()):
            break
        on_ev3 = merit(listener.scores(takes[line], RATE_HZ), word, len(takes[line]) / RATE_HZ)
        on_both[line] = min(on_nxt[line], on_ev3)
    return max(takes, key=on_both.__getitem__)


@click.command(help=__doc__)
@click.argument("language", type=LANGUAGES)
@click.argument("words", nargs=-1, type=click.Choice(WORDS), metavar="[WORD]...")
def main(language: str, words: tuple[str, ...]) -> None:
    table = read_table(language)
    engine = ENGINES[table.engine](table.model)
    listener = Recogniser(MODEL, language, table.word_texts())
    for word in words or WORDS:
        text = table.clips[word].text
        lines = [Line(text, f.format(text), s) for f in table.frames for s in table.stretches]
        best = best_take(word, {line: take(engine, line) for line in lines}, listener)
        click.echo(f'{word} = {{ text = "{text}", say = "{best.say}", stretch = {best.stretch} }}')


if __name__ == "__main__":
    main()
