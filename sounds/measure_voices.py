"""Counts the words of a voice that a recogniser hears right, as each brick plays them.

Every word is heard in silence, and the directions and the digits 1 to 9 also in babble. What the
recogniser writes counts as the voice's word that is spelt most like it.
"""

from difflib import get_close_matches

import click

import classroom
import recogniser
from check_sentences import letters
from make_voices import Table, read_table
from mindsnake.clips import WORDS
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.voices import audio, recordings

FIRST_SEED = 2_000_000  # no take was chosen in this babble


def measure(
    sounds: dict[str, audio.Samples], listen: recogniser.Listener, table: Table, trials: int
) -> None:
    words = {letters(text, table): word for word, text in table.word_texts().items()}
    babbled = [
        (word, classroom.in_babble(sounds[word], list(sounds.values()), FIRST_SEED + seed))
        for seed, word in enumerate(classroom.VITAL * trials)
    ]
    silent = [(word, classroom.in_silence(sound)) for word, sound in sounds.items()]
    for place, heard in (("silence", silent), ("babble", babbled)):
        misses = []
        for word, sound in heard:
            written = listen(sound)
            nearest = get_close_matches(letters(written, table), words, 1)
            if not nearest or words[nearest[0]] != word:
                misses.append(f"{word} as {written[:20]!r}")
        click.echo(f"  in {place}: {len(heard) - len(misses)} of {len(heard)}")
        if misses:
            click.echo(f"    {', '.join(sorted(set(misses)))}")


@click.command(help=__doc__)
@click.argument("name")
@click.option("--model", help="A Whisper.  [default: PocketSphinx for English, or whisper-medium]")
@click.option("--trials", default=8, show_default=True, help="In babble, for each word and brick.")
@click.option("--rate", "rate_hz", type=int, metavar="HZ", help="Only an NXT, at a lowered rate.")
def main(name: str, model: str | None, trials: int, rate_hz: int | None) -> None:
    try:
        voice = voices.load(name)
    except MindSnakeError as error:
        raise click.ClickException(str(error)) from error
    table = read_table(voice.language)
    if voice.language == "en" and not model:
        listen = recogniser.sphinx(table.word_texts().values())
    else:
        listen = recogniser.whisper(model or recogniser.WHISPER, voice.language, for_words=True)
    wavs = {word: recordings.read(voice.wav_path(word))[0] for word in WORDS}
    if rate_hz:
        bricks = {"NXT": {w: classroom.from_nxt(audio.nxt_file(wavs[w], rate_hz)) for w in WORDS}}
    else:
        bricks = {
            "EV3": {w: classroom.from_ev3(wavs[w]) for w in WORDS},
            "NXT": {w: classroom.from_nxt(voice.rso_path(w).read_bytes()) for w in WORDS},
        }
    for brick, sounds in bricks.items():
        click.echo(brick)
        measure(sounds, listen, table, trials)


if __name__ == "__main__":
    main()
