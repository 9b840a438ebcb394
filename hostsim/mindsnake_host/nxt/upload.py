"""Keeps one voice in the brick's flash, and touches no file but the game's.

The firmware's rules: a half-written file is unlisted, yet holds its name and its room until its
handle is closed; a delete while a file is open corrupts the next file; and a write to a closed
handle can crash the brick. So handles are closed first, deletes come next, files go one at a
time, and a file that was interrupted starts again.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from mindsnake_host.nxt.device import HANDLES, PAGE_BYTES, Nxt
from mindsnake_host.nxt.errors import LinkError, NoRoomError, NxtError, RefusedError
from mindsnake_host.nxt.hold import Hold
from mindsnake_host.nxt.pack import Pack, SoundFile, is_ours, sizes
from mindsnake_host.voices import rso

Progress = Callable[[int, int], None]  # bytes sent and to send; both 0 while the link is down

PATIENCE_MS = 20_000
RETRY_MS = 1000
NO_SPACE, TOO_MANY_FILES, FLASH_FULL = 0x82, 0x83, 0x8A
NO_SUCH_FILE = "snake-no-file.tmp"
MAKE_ROOM = "Delete files on the NXT, or use the computer's speaker with --speaker computer."


class Plan(NamedTuple):
    missing: list[SoundFile]
    outdated: list[str]
    needed_pages: int
    room_pages: int  # once the outdated files are gone

    @property
    def shortage(self) -> str | None:
        if self.needed_pages <= self.room_pages:
            return None
        needed, room = self.needed_pages * PAGE_BYTES, self.room_pages * PAGE_BYTES
        return (
            f"The voice needs {needed:,} bytes of the NXT's flash, and there is room for "
            f"{room:,}: {needed - room:,} too few."
        )


def make_plan(nxt: Nxt, pack: Pack) -> Plan:
    listed, wanted = nxt.sound_files(), sizes(pack)
    outdated = [name for name in listed if is_ours(name) and listed[name] != wanted.get(name)]
    # Two words may have the same sound.
    missing = [
        file for file in dict.fromkeys(pack.values()) if listed.get(file.name) != len(file.data)
    ]
    return Plan(
        missing,
        outdated,
        sum(rso.pages(len(file.data)) for file in missing),
        nxt.info().free_pages + sum(rso.pages(listed[name]) for name in outdated),
    )


def upload(hold: Hold, pack: Pack, progress: Progress = lambda sent, total: None) -> None:
    """Goes on after a lost link, for as long as files keep arriving."""
    clock, arrived = hold.clock, set[str]()
    give_up_ms, arrived_before = None, 0
    while True:
        try:
            hold.recover()
            _upload(hold, pack, progress, arrived)
            return
        except LinkError as error:
            if give_up_ms is None or len(arrived) > arrived_before:
                give_up_ms, arrived_before = clock.now_ms() + PATIENCE_MS, len(arrived)
                hold.tell(f"{error.cause} Trying again.")
            if clock.now_ms() >= give_up_ms:
                raise LinkError(
                    error.cause, f"{error.next_step} The next run goes on with the upload."
                ) from error
            progress(0, 0)  # the caller's chance to give up
            clock.sleep(RETRY_MS)


def remove(hold: Hold) -> tuple[int, int]:
    """Delete the game's files. Returns how many there were, and the bytes of flash they took."""
    nxt = hold.nxt
    _close_everything(nxt)
    ours = {name: size for name, size in nxt.sound_files().items() if is_ours(name)}
    for name in ours:
        nxt.delete_file(name)
    return len(ours), sum(map(rso.pages, ours.values())) * PAGE_BYTES


def _close_everything(nxt: Nxt) -> None:
    nxt.stop_sound()
    for handle in range(HANDLES):
        nxt.close_file(handle)
    nxt.delete_file(NO_SUCH_FILE)  # the firmware counts its free flash again only on a delete


def _upload(hold: Hold, pack: Pack, progress: Progress, arrived: set[str]) -> None:
    nxt = hold.nxt
    _close_everything(nxt)
    plan = make_plan(nxt, pack)
    if plan.shortage:
        raise NoRoomError(plan.shortage, MAKE_ROOM)
    for name in plan.outdated:
        nxt.delete_file(name)
    sent_bytes, total_bytes = 0, sum(len(file.data) for file in plan.missing)
    for file in plan.missing:
        handle = _create(nxt, file)
        try:
            for start in range(0, len(file.data), nxt.link.bsize):
                chunk = file.data[start : start + nxt.link.bsize]
                nxt.write_file(handle, chunk)
                sent_bytes += len(chunk)
                progress(sent_bytes, total_bytes)
        except BaseException:
            with suppress(NxtError):
                nxt.close_file(handle)  # which discards it
            raise
        nxt.close_file(handle)
        arrived.add(file.name)
        hold.keep_awake()
    # Closing reports success even when it discards the file.
    if plan.missing and not sizes(pack).items() <= nxt.sound_files().items():
        raise NxtError(
            "The NXT did not keep every sound file.", "Switch it off and on, and try again."
        )


def _create(nxt: Nxt, file: SoundFile) -> int:
    try:
        return nxt.create_file(file.name, len(file.data))
    except RefusedError as error:
        if error.status == TOO_MANY_FILES:
            raise NoRoomError("The NXT holds as many files as it can.", MAKE_ROOM) from error
        if error.status in (NO_SPACE, FLASH_FULL):
            raise NoRoomError("The NXT's flash is full.", MAKE_ROOM) from error
        raise
