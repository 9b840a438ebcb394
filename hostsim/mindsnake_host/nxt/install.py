"""What goes on a brick: a voice at the best rate that fits, its index, and perhaps the program."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.nxt import pack, program
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.nxt.device import Nxt
from mindsnake_host.nxt.upload import Files, Progress, close_everything, require_room, send, tidy_up
from mindsnake_host.voices import Voice, rso


class Fit(NamedTuple):
    words: pack.Pack
    lowered_hz: int | None


def own_voice(connection: NxtConnection) -> Voice | None:
    """The one that was last put on this brick, from any computer."""
    name = program.voice_in(*_read(connection, program.INDEX))
    try:
        return voices.load(name) if name else None
    except MindSnakeError as error:
        raise MindSnakeError(
            f"This NXT speaks with the voice {name!r}, which this computer cannot use. Import it "
            f"here, or replace it with --voice. {error}"
        ) from error


def fit(nxt: Nxt, listed: dict[str, int], voice: Voice, program_bytes: int | None = None) -> Fit:
    """Room is kept for a program of `program_bytes`, or else for the one that the brick has."""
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


def put_voice(
    connection: NxtConnection, voice: Voice, progress: Progress, first: Files | None = None
) -> pack.Pack:
    """The files `first` go before it, as a program needs pages in a row."""
    files = first or {}

    def put() -> Fit:
        listed = tidy_up(connection.nxt)
        fitted = fit(connection.nxt, listed, voice, len(files.get(program.PROGRAM, b"")))
        index = {program.INDEX: program.index(fitted.words, voice.name)}
        send(connection, listed, {**files, **index, **pack.contents(fitted.words)}, progress)
        return fitted

    words, lowered_hz = connection.retrying(put)
    if lowered_hz:
        connection.tell(
            f"The NXT is short of room, so the voice is a little duller ({lowered_hz:,} Hz). "
            "For a clearer one, delete files on the NXT and run this again."
        )
    return words


def _read(connection: NxtConnection, *names: str) -> list[bytes]:
    def read() -> list[bytes]:
        close_everything(connection.nxt)
        return [connection.nxt.read_file(name) or b"" for name in names]

    return connection.retrying(read)


def install(
    connection: NxtConnection,
    voice: Voice,
    progress: Progress,
    known: Mapping[str, Any],
    asked: Mapping[str, Any],
) -> None:
    """A brick with no save starts from the settings that are `known` from games through the
    computer. Those that are `asked` for replace its own, and its records stay."""
    found = _read(connection, *program.SAVES)
    slot = next((at for at, data in enumerate(found) if program.is_save(data)), None)
    old = program.with_settings(program.NEW_SAVE, known) if slot is None else found[slot]
    new = program.with_settings(old, asked)
    slot = 0 if slot is None else slot if new == old else 1 - slot
    files = {program.PROGRAM: program.BINARY.read_bytes(), program.SAVES[slot]: new}
    put_voice(connection, voice, progress, files)
    connection.retrying(lambda: connection.nxt.delete_file(program.SAVES[1 - slot]))
