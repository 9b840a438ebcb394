"""Scores each word of a voice against all of its words, as each brick plays it.

Every word is heard in silence, and the directions and the digits 1 to 9 also in babble. Exits
with 1 unless every word ranks first in silence, and those in 95% of the trials in babble.
"""

import click

import classroom
from make_voices import read_table
from mindsnake.clips import WORDS
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import audio, recordings
from recogniser import HELD_OUT, Recogniser, recogniser

GOAL = 0.95
FIRST_SEED = 2_000_000  # choose_takes.py never heard this babble


def measure(
    brick: str, sounds: dict[str, audio.Samples], listener: Recogniser, trials: int
) -> bool:
    first_in_silence, in_babble = 0, []
    for index, (word, sound) in enumerate(sounds.items()):
        seeds = range(FIRST_SEED + index * 1000, FIRST_SEED + index * 1000 + trials)
        heard = [classroom.in_silence(sound)]
        if word in classroom.VITAL:
            heard += [classroom.in_babble(sound, list(sounds.values()), seed) for seed in seeds]
        (lead, rival), *noisy = listener.leads(word, heard)
        first_in_silence += lead > 0
        in_babble += [each > 0 for each, _ in noisy]
        line = f"{brick} {word:<8} {lead:+5.1f} over {rival:<8}"
        if noisy:
            line += f" in babble {sum(each for each, _ in noisy) / trials:+5.1f}"
            line += "".join(f", lost to {winner}" for each, winner in noisy if each <= 0)
        click.echo(line)
    click.echo(
        f"{brick}: {first_in_silence} of {len(sounds)} words rank first in silence, "
        f"and {sum(in_babble)} of {len(in_babble)} trials in babble"
    )
    return first_in_silence == len(sounds) and sum(in_babble) >= GOAL * len(in_babble)


@click.command(help=__doc__)
@click.argument("name")
@click.option("--model", default=HELD_OUT, show_default=True)
@click.option("--trials", default=8, show_default=True, help="In babble, for each word and brick.")
@click.option("--rate", "rate_hz", type=int, metavar="HZ", help="Only an NXT, at a lowered rate.")
def main(name: str, model: str, trials: int, rate_hz: int | None) -> None:
    try:
        voice = voices.load(name)
    except MindSnakeError as error:
        raise click.ClickException(str(error)) from error
    listener = recogniser(model, voice.language, read_table(voice.language).word_texts())
    wavs = {word: recordings.read(voice.wav_path(word))[0] for word in WORDS}
    if rate_hz:
        bricks = {"NXT": {w: classroom.from_nxt(audio.nxt_file(wavs[w], rate_hz)) for w in WORDS}}
    else:
        bricks = {
            "EV3": {w: classroom.from_ev3(wavs[w]) for w in WORDS},
            "NXT": {w: classroom.from_nxt(voice.rso_path(w).read_bytes()) for w in WORDS},
        }
    passed = [measure(brick, sounds, listener, trials) for brick, sounds in bricks.items()]
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
