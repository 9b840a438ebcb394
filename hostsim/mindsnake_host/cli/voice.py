"""`mindsnake voice`: list, import and convert."""

from pathlib import Path

import click

from mindsnake.clips import NUMBERS, PHRASES, WORDS
from mindsnake_host import voices
from mindsnake_host.voices import importer, rso
from mindsnake_host.voices.audio import NXT_RATE_HZ
from mindsnake_host.voices.clips import PHONE_PHRASES, PLUG_PHRASES, TWIN_PHRASES
from mindsnake_host.voices.convert import convert as convert_sound
from mindsnake_host.voices.recordings import LEGO_ENDINGS
from mindsnake_host.voices.voice import built_in_names, imported


@click.group()
def voice() -> None:
    """List the voices, import your own, or convert a sound file."""


@voice.command("list")
@click.option("--voice", "name", default="en", metavar="NAME", help="Whose wording to show.")
@click.option("--all", "everything", is_flag=True, help="Also show the sentences and the numbers.")
def list_voices(name: str, everything: bool) -> None:
    """Show the voices, and the words to record."""

    wording = voices.load(name)
    click.echo("Voices:")
    for each in voices.names():
        origin = "built in" if each in built_in_names() else imported()[each]
        click.echo(f"  {each:<14} {origin}")
    sections: dict[str, tuple[str, ...]] = {
        "Words to record. Each line has the name for a file, and then what to say in it:": WORDS
    }
    if everything:
        others = tuple(clip for clip in PHRASES if clip not in NUMBERS)
        sections["Sentences, for the EV3 and the computer:"] = tuple(sorted(others))
        sections["Sentences for a keyboard, a touch screen or a phone:"] = TWIN_PHRASES
        sections["Sentences about a phone that is the head:"] = PHONE_PHRASES
        sections["Sentences about a brick that is plugged in:"] = PLUG_PHRASES
    for heading, clips in sections.items():
        click.echo(f"\n{heading}")
        width = max(14, *map(len, clips))
        for clip in clips:
            click.echo(f"  {clip:<{width}} {wording.caption(clip)}")
    if everything:
        click.echo(f"\nNumbers, for the EV3 and the computer:\n  {' '.join(NUMBERS)}")
    else:
        click.echo("\nYou can also record the sentences and the numbers. --all shows them.")


@voice.command("import")
@click.argument(
    "folder", metavar="DIR", type=click.Path(path_type=Path, exists=True, file_okay=False)
)
@click.option("--name", metavar="NAME", help="The new voice's name.  [default: the folder's]")
@click.option(
    "--language",
    metavar="VOICE",
    help="The built-in voice that gives the captions and whatever was not recorded.  "
    "[default: ru if the files have Russian names, else en]",
)
def import_recordings(folder: Path, name: str | None, language: str | None) -> None:
    """Make a voice from a folder of recordings.

    An imported voice of the same name is replaced. The recordings are not changed.
    """

    report = importer.import_voice(
        folder, folder.resolve().name if name is None else name, language
    )
    total = len(report.recorded) + len(report.missing)
    click.echo(f"Imported {len(report.recorded)} of {total} clips as {report.name}.")
    width = max(map(len, report.recorded))
    for clip, recording in report.recorded.items():
        click.echo(f"  {clip:<{width}} {recording.length_s:5.2f} s  {recording.source.name}")
    if report.missing:
        missing = [clip for clip in report.missing if clip in WORDS]
        if others := len(report.missing) - len(missing):
            missing.append(f"{others} sentences and numbers")
        click.echo(f"Missing, so spoken by {report.language}: {', '.join(missing)}.")
    if report.unused:
        unused = ", ".join(map(repr, report.unused))
        click.echo(f"Not used, as a spare or for an unknown name: {unused}.")
    for fault in report.faults:
        click.echo(f"Not used: {fault}")
    for clips in report.duplicates:
        click.echo(f"One recording serves {', '.join(clips)}: a player cannot tell them apart.")
    size = f"{report.nxt_pages} pages of flash at {report.nxt_rate_hz:,} Hz"
    if report.nxt_pages > rso.VOICE_PAGES:
        click.echo(
            f"Too big for an NXT: it takes {size}, and the limit is {rso.VOICE_PAGES}. It works on "
            "an EV3 and on this computer. For an NXT, record the words more briskly."
        )
    else:
        click.echo(f"It fits an NXT: {size}, of {rso.VOICE_PAGES}.")
    quoted = f'"{report.name}"' if " " in report.name else report.name
    click.echo(f"Try it: mindsnake play --voice {quoted}")


@voice.command()
@click.argument("source", metavar="IN", type=click.Path(path_type=Path))
@click.argument("target", metavar="OUT", type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--adpcm/--pcm",
    default=None,
    help="ADPCM takes half the room.  [default: ADPCM for .rso, PCM for .rsf]",
)
@click.option(
    "--rate",
    "rate_hz",
    type=click.IntRange(2000, 16000),
    default=NXT_RATE_HZ,
    show_default=True,
    metavar="HZ",
    help="The rate of an .rso.",
)
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def convert(source: Path, target: Path, adpcm: bool | None, rate_hz: int, force: bool) -> None:
    """Convert a recording to the NXT's .rso or the EV3's .rsf, or one of those to .wav.

    OUT's ending says which to write. From .rso or .rsf to .wav, the rate and every sample are kept.
    """

    ending = target.suffix.lower()
    if ending not in (".wav", *LEGO_ENDINGS):
        raise click.UsageError(f"{target} must end in .wav, .rso or .rsf.")
    if ending == ".wav" and source.suffix.lower() not in LEGO_ENDINGS:
        raise click.UsageError("One of the two files must end in .rso or .rsf.")
    if ending != ".rso" and rate_hz != NXT_RATE_HZ:
        raise click.UsageError("--rate is only for writing .rso: an EV3 plays .rsf at 8,000 Hz.")
    if ending == ".wav" and adpcm:
        raise click.UsageError("--adpcm is only for writing .rso and .rsf.")
    adpcm = ending == ".rso" if adpcm is None else adpcm
    length_s = convert_sound(source, target, rate_hz=rate_hz, adpcm=adpcm, replace=force)
    click.echo(f"Wrote {target}: {length_s:.2f} s.")
