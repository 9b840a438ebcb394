"""What goes on a brick: a voice at the best rate that fits, its index, and perhaps the program."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.nxt import pack, program
from mindsnake_host.nxt.device import Nxt
from mindsnake_host.nxt.hold import Hold
from mindsnake_host.nxt.upload import NO_FILES, Files, Progress, require_room, tidy_up, upload
from mindsnake_host.voices import Voice, rso


class Fit(NamedTuple):
    words: pack.Pack
    lowered_hz: int | None


def voice_name(nxt: Nxt) -> str | None:
    """Of the voice that was last put on this brick, from any computer."""
    return program.voice_in(nxt.read_file(program.INDEX) or b"")


def own_voice(hold: Hold) -> Voice | None:
    name = hold.persist(lambda: voice_name(hold.nxt))
    try:
        return voices.load(name) if name else None
    except MindSnakeError as error:
        raise MindSnakeError(
            f"This NXT speaks with the voice {name!r}, which this computer cannot use. Import it "
            f"here, or replace it with --voice. {error}"
        ) from error


def fit(nxt: Nxt, listed: dict[str, int], voice: Voice, program_bytes: int | None = None) -> Fit:
    """Room is kept for the program that the brick has, or else for one of `program_bytes`."""
    ours = [name for name in listed if pack.is_ours(name) or name in program.FILES]
    room_pages = nxt.info().free_pages + sum(rso.pages(listed[name]) for name in ours)
    program_bytes = program_bytes or listed.get(program.PROGRAM)
    saves = [len(program.NEW_SAVE) for name in program.SAVES if program_bytes or name in listed]
    others = [program_bytes, *saves] if program_bytes else saves
    for lowered_hz in (None, *pack.LOWER_RATES_HZ):
        words = pack.load(voice, lowered_hz)
        sizes = [*pack.sizes(words).values(), len(program.index(words, voice.name)), *others]
        if (needed_pages := sum(map(rso.pages, sizes))) <= room_pages:
            break
    require_room(needed_pages, room_pages)
    return Fit(words, lowered_hz)


def put_voice(hold: Hold, voice: Voice, progress: Progress, first: Files = NO_FILES) -> pack.Pack:
    program_bytes = len(first.get(program.PROGRAM, b""))
    words, lowered_hz = hold.persist(lambda: fit(hold.nxt, tidy_up(hold.nxt), voice, program_bytes))
    if lowered_hz:
        hold.tell(
            f"The NXT is short of room, so the voice is a little duller ({lowered_hz:,} Hz). "
            "For a clearer one, delete files on the NXT and run this again."
        )
    upload(hold, words, progress, {**first, program.INDEX: program.index(words, voice.name)})
    return words


def install(
    hold: Hold, voice: Voice, progress: Progress, known: Mapping[str, Any], asked: Mapping[str, Any]
) -> None:
    """A brick with no save starts from the settings that are `known` from games through the
    computer. Those that are `asked` for replace its own, and its records stay."""
    found = hold.persist(lambda: [hold.nxt.read_file(name) or b"" for name in program.SAVES])
    slot = next((at for at, data in enumerate(found) if program.is_save(data)), None)
    old = program.with_settings(program.NEW_SAVE, known) if slot is None else found[slot]
    new = program.with_settings(old, asked)
    slot = 0 if slot is None else slot if new == old else 1 - slot
    files = {program.PROGRAM: program.BINARY.read_bytes(), program.SAVES[slot]: new}
    put_voice(hold, voice, progress, files)
    hold.persist(lambda: hold.nxt.delete_file(program.SAVES[1 - slot]))
