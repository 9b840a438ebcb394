"""Brings the game's files in the brick's flash up to date, and touches no other file.

The firmware's rules: a half-written file is unlisted, yet holds its name and its room until its
handle is closed; a delete while a file is open corrupts the next file; and a write to a closed
handle can crash the brick. So handles are closed first, files go one at a
time, and a file that was interrupted starts again.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from mindsnake_host.nxt import program
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.nxt.device import HANDLES, PAGE_BYTES, Nxt
from mindsnake_host.nxt.errors import NoRoomError, NxtError, RefusedError
from mindsnake_host.nxt.pack import Pack, contents, is_ours
from mindsnake_host.voices import rso

Progress = Callable[[int, int], None]  # bytes sent and to send
Files = Mapping[str, bytes]  # by name

NO_SPACE, TOO_MANY_FILES, NO_RUN, FLASH_FULL = 0x82, 0x83, 0x89, 0x8A
MAX_FILES = 127
NO_SUCH_FILE = "snake-no-file.tmp"
MAKE_ROOM = "Delete files on the NXT, or play with `mindsnake nxt --speaker computer`."


def upload(
    connection: NxtConnection, pack: Pack, progress: Progress = lambda sent, total: None
) -> None:
    """Only the sounds. It goes on after a lost link, for as long as files keep arriving."""
    connection.retrying(lambda: send(connection, tidy_up(connection.nxt), contents(pack), progress))


def remove(connection: NxtConnection) -> tuple[int, int]:
    """Delete the game's files. Returns how many there were, and the bytes of flash they took."""
    removed: dict[str, int] = {}

    def delete() -> None:
        for name, size in tidy_up(connection.nxt).items():
            if is_ours(name) or name in program.FILES:
                removed[name] = size
                connection.nxt.delete_file(name)

    connection.retrying(delete)
    return len(removed), sum(map(rso.pages, removed.values())) * PAGE_BYTES


def close_everything(nxt: Nxt) -> None:
    """A run that was killed may have left every handle open."""
    nxt.stop_sound()
    for handle in range(HANDLES):
        nxt.close_file(handle)


def tidy_up(nxt: Nxt) -> dict[str, int]:
    """Free what an earlier run left half-written, and list the files."""
    close_everything(nxt)
    nxt.delete_file(NO_SUCH_FILE)  # the firmware counts its free flash again only on a delete
    return nxt.files()


def require_room(needed_pages: int, room_pages: int) -> None:
    needed, room = needed_pages * PAGE_BYTES, room_pages * PAGE_BYTES
    if needed > room:
        raise NoRoomError(
            f"The game needs {needed:,} bytes of the NXT's flash, and there is room for "
            f"{room:,}: {needed - room:,} too few.",
            MAKE_ROOM,
        )


def send(
    connection: NxtConnection, listed: dict[str, int], wanted: Files, progress: Progress
) -> None:
    """After `tidy_up`. The brick then holds the wanted files, and no other sounds of the game's."""
    nxt = connection.nxt
    # A sound's name tells its content.
    missing = [
        name
        for name, data in wanted.items()
        if listed.get(name) != len(data) or not (is_ours(name) or nxt.read_file(name) == data)
    ]
    outdated = [
        name for name in listed if name in missing or (is_ours(name) and name not in wanted)
    ]
    require_room(
        sum(rso.pages(len(wanted[name])) for name in missing),
        nxt.info().free_pages + sum(rso.pages(listed[name]) for name in outdated),
    )
    if len(listed) - len(outdated) + len(missing) > MAX_FILES:
        raise NoRoomError("The NXT holds as many files as it can.", MAKE_ROOM)
    if program.PROGRAM in missing:
        deleted = _clear_a_run(connection, listed, wanted)
        outdated = [name for name in outdated if name not in deleted]
        missing = [name for name in wanted if name in missing or name in deleted]
    for name in filter(is_ours, outdated):
        nxt.delete_file(name)
    sent_bytes, total_bytes = 0, sum(len(wanted[name]) for name in missing)

    def count(size_bytes: int) -> None:
        nonlocal sent_bytes
        sent_bytes += size_bytes
        progress(sent_bytes, total_bytes)

    for name in missing:
        if name in outdated and not is_ours(name):
            nxt.delete_file(name)  # only now, so that a cut install still knows its voice
        _write(connection, name, wanted[name], count)
    # Closing reports success even when it discards the file.
    if missing and not {(it, len(wanted[it])) for it in wanted} <= nxt.files().items():
        raise NxtError("The NXT did not keep every file.", "Switch it off and on, and try again.")


def _clear_a_run(connection: NxtConnection, listed: dict[str, int], wanted: Files) -> Files:
    """A program needs pages in a row, and the brick does not tell where a file lies. So the old
    program and the sounds are deleted until there is a run. If none appears, they are put back."""
    nxt, size_bytes = connection.nxt, len(wanted[program.PROGRAM])
    in_the_way = [name for name in listed if name == program.PROGRAM or is_ours(name)]
    in_the_way.sort(key=is_ours)
    deleted: dict[str, bytes] = {}
    while not _has_run_for(nxt, size_bytes):
        if not in_the_way:
            for name, data in deleted.items():
                _write(connection, name, data)
            raise NoRoomError(
                f"The program needs {size_bytes:,} bytes of the NXT's flash in one piece, and "
                "other files lie in the way.",
                "Delete programs or sounds on the NXT, and install again.",
            )
        name = in_the_way.pop(0)
        deleted[name] = (is_ours(name) and wanted.get(name)) or nxt.read_file(name) or b""
        nxt.delete_file(name)
        connection.keep_awake()
    return deleted


def _has_run_for(nxt: Nxt, size_bytes: int) -> bool:
    """Only opening a program tells, and closing it unwritten leaves no file."""
    try:
        nxt.close_file(_create(nxt, "snake-no-file.rxe", size_bytes))
    except NoRoomError:
        return False
    nxt.delete_file(NO_SUCH_FILE)
    return True


def _write(
    connection: NxtConnection,
    name: str,
    data: bytes,
    count: Callable[[int], None] = lambda size_bytes: None,
) -> None:
    nxt = connection.nxt
    handle = _create(nxt, name, len(data))
    try:
        for start in range(0, len(data), nxt.link.bsize):
            chunk = data[start : start + nxt.link.bsize]
            nxt.write_file(handle, chunk)
            count(len(chunk))
    except BaseException:
        with suppress(NxtError):
            nxt.close_file(handle)  # which discards it
        raise
    nxt.close_file(handle)
    connection.note_progress()
    connection.keep_awake()


def _create(nxt: Nxt, name: str, size_bytes: int) -> int:
    try:
        return nxt.create_file(name, size_bytes)
    except RefusedError as error:
        if error.status in (NO_SPACE, TOO_MANY_FILES, NO_RUN, FLASH_FULL):
            raise NoRoomError("The NXT's flash is full.", MAKE_ROOM) from error
        raise
