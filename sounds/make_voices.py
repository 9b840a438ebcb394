"""Makes the built-in voices from the tables in languages/, and the cues."""

import json
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

import emphasis
from engines import ENGINES, Engine
from mindsnake.clips import CUES, PHRASES, WORDS
from mindsnake_host.voices import audio, speech
from mindsnake_host.voices.voice import BUILT_IN, FORMAT, MANIFEST, RATE_HZ

TABLES = Path(__file__).parent / "languages"
LANGUAGES = click.Choice(sorted(table.stem for table in TABLES.glob("*.toml")))
CUE_PEAK = 0.4
SOFT_CUE_PEAK = 0.15


@dataclass(frozen=True)
class Line:
    text: str  # what a listener should hear
    say: str = ""  # what the engine is given, where that differs
    stretch: float = 1.0  # under 1 is faster
    emphasis: str = ""  # of a word: see emphasis.py

    def script(self) -> str:
        return self.say or self.text.rstrip(".") + "."


@dataclass(frozen=True)
class Table:
    engine: str
    model: str
    listeners: list[str]  # the recognisers that choose the takes, in turn
    pronounce: dict[str, str]  # what the engine is given for a word that it gets wrong
    names: dict[str, str]  # other names for a recording, each with its clip
    spellings: dict[str, str]  # patterns that sound alike, for check_sentences.py
    clips: dict[str, Line]

    def word_texts(self) -> dict[str, str]:
        return {word: self.clips[word].text for word in WORDS}


def read_table(language: str) -> Table:
    table = tomllib.loads((TABLES / f"{language}.toml").read_text(encoding="utf-8"))
    if odd := set(table["clips"]) ^ {*WORDS, *PHRASES}:
        raise click.ClickException(f"{language}.toml lacks or adds: {', '.join(sorted(odd))}.")
    clips = {clip: Line(**line) for clip, line in table["clips"].items()}
    return Table(**{**table, "clips": clips})


def engine_for(table: Table) -> Engine:
    engine = ENGINES[table.engine](table.model)

    def pronounced(word: re.Match[str]) -> str:
        spelled = table.pronounce.get(word[0].lower())
        # A capital tells an engine that a new sentence begins.
        return word[0] if not spelled else spelled.capitalize() if word[0].istitle() else spelled

    return lambda say, stretch: engine(re.sub(r"[\w']+", pronounced, say), stretch)


def take(engine: Engine, line: Line) -> audio.Samples:
    return audio.clip(*engine(line.script(), line.stretch))


def word_take(engine: Engine, line: Line) -> audio.Samples:
    return emphasis.apply(emphasis.lift(take(engine, line)), line.emphasis)


def make_voice(language: str, clips: tuple[str, ...]) -> None:
    table = read_table(language)
    engine = engine_for(table)
    folder = BUILT_IN / language
    folder.mkdir(exist_ok=True)
    for clip in clips or table.clips:
        line = table.clips[clip]
        samples = word_take(engine, line) if clip in WORDS else take(engine, line)
        (folder / f"{clip}.wav").write_bytes(audio.wav_file(samples))
        if clip in WORDS:
            (folder / f"{clip}.rso").write_bytes(audio.nxt_file(samples))
    captions = {clip: clip if clip.isdigit() else line.text for clip, line in table.clips.items()}
    numbers = {line.text: clip for clip, line in table.clips.items() if clip.isdigit()}
    names = numbers | table.names
    manifest = {"format": FORMAT, "language": language, "captions": captions, "names": names}
    text = json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"
    (folder / MANIFEST).write_bytes(text.encode())


def cue(tones: tuple[tuple[int, int], ...], peak: float) -> audio.Samples:
    ends = np.rint(np.cumsum([ms for _, ms in tones]) * RATE_HZ / 1000).astype(int)
    parts = [
        speech.fade(peak * np.sin(2 * np.pi * hertz * np.arange(count) / RATE_HZ))
        for (hertz, _), count in zip(tones, np.diff(ends, prepend=0), strict=True)
    ]
    return np.concatenate(parts)


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=LANGUAGES)
@click.option("--clip", "clips", multiple=True, metavar="CLIP", help="Make only these.")
def main(clips: tuple[str, ...], languages: tuple[str, ...]) -> None:
    (BUILT_IN / "cues").mkdir(exist_ok=True)
    for name, tones in CUES.items():
        samples = cue(tones, SOFT_CUE_PEAK if name == "soon" else CUE_PEAK)
        (BUILT_IN / "cues" / f"{name}.wav").write_bytes(audio.wav_file(samples))
    for language in languages:
        make_voice(language, clips)


if __name__ == "__main__":
    main()
