"""The firmware's file system (d_loader.c), with its traps."""

import struct
from dataclasses import dataclass, field

PAGES = 477  # firmware 1.29 and 1.31
MAX_FILES = 127
HANDLES = 16
WRITERS = 4
UNINITIALISED = 4_527_456

OK = 0x00
NO_HANDLE, NO_SPACE, TABLE_FULL, PAST_THE_END, NOT_FOUND = 0x81, 0x82, 0x83, 0x84, 0x87
END_OF_FILE = 0x85
CLOSED, FULL, BUSY, NO_WRITER, EXISTS, BAD_NAME = 0x88, 0x8A, 0x8B, 0x8C, 0x8F, 0x92


class FirmwareCrash(AssertionError):  # noqa: N818
    """The host did something after which a real brick's behaviour is undefined."""


def largest_file_bytes(pages: int) -> int:
    """A file's own table takes 34 bytes and 2 for each page, rounded up to a multiple of 4."""
    return 256 * pages - (34 + 2 * pages + 3) // 4 * 4


def pages_for(size_bytes: int) -> int:
    pages = size_bytes // 256 + 1
    while largest_file_bytes(pages) < size_bytes:
        pages += 1
    return pages


@dataclass
class _Writer:
    name: str
    size_bytes: int
    is_usb: bool
    data: bytearray = field(default_factory=bytearray)
    is_overrun: bool = False
    has_lost_its_pages: bool = False


@dataclass
class _Search:
    names: list[str]
    is_usb: bool


@dataclass
class _Reader:
    name: str
    is_usb: bool = field(default=False, compare=False)
    position: int = field(default=0, compare=False)


def _matches(pattern: str, name: str) -> bool:
    pattern, name = pattern.lower(), name.lower()
    if "*.*" in pattern:
        return True
    if pattern.startswith("*."):
        return name.endswith(pattern[1:])
    if pattern.endswith(".*"):
        return name.startswith(pattern[:-1])
    return name == pattern


class Flash:
    def __init__(self) -> None:
        self.pages = PAGES
        self.files: dict[str, bytes] = {}  # oldest first
        self.handles: dict[int, _Writer | _Search | _Reader] = {}
        self.reported_bytes = 0
        self.recount()

    @property
    def free_pages(self) -> int:
        sizes = [*map(len, self.files.values())]
        sizes += [it.size_bytes for it in self._writers() if not it.has_lost_its_pages]
        return self.pages - sum(map(pages_for, sizes))

    def recount(self) -> None:
        pages = self.free_pages
        self.reported_bytes = largest_file_bytes(pages) if pages > 0 else UNINITIALISED

    def put(self, name: str, data: bytes) -> None:
        """A file of the owner's."""
        self.files[name] = data
        self.recount()

    def fill(self, free_bytes: int) -> None:
        """Add a file that leaves the brick reporting this much."""
        left_pages = pages_for(free_bytes) if free_bytes else 0
        self.put("Homework.rxe", bytes(largest_file_bytes(self.free_pages - left_pages)))

    def find(self, pattern: str) -> list[str]:
        return [name for name in reversed(self.files) if _matches(pattern, name)]

    def free_handle(self) -> int | None:
        return next((handle for handle in range(HANDLES) if handle not in self.handles), None)

    def open_sound(self, name: str) -> int | None:
        if (handle := self.free_handle()) is not None:
            self.handles[handle] = _Reader(name)
        return handle

    def close_usb_handles(self) -> None:
        self.handles = {handle: it for handle, it in self.handles.items() if not it.is_usb}

    # Each of the rest returns a reply, from its status on.

    def open_read(self, pattern: str, is_usb: bool) -> bytes:
        handle, names = self.free_handle(), self.find(pattern)
        if handle is None or not names:
            return bytes([NO_HANDLE if handle is None else NOT_FOUND]) + bytes(5)
        self.handles[handle] = _Reader(names[0], is_usb)
        return struct.pack("<BBI", OK, handle, len(self.files[names[0]]))

    def read(self, handle: int, size_bytes: int) -> bytes:
        reader = self.handles.get(handle)
        if not isinstance(reader, _Reader):
            raise FirmwareCrash(f"a read from handle {handle}, which is not open for reading")
        data = self.files[reader.name][reader.position : reader.position + size_bytes]
        reader.position += len(data)
        status = OK if len(data) == size_bytes else END_OF_FILE
        return struct.pack(f"<BBH{size_bytes}s", status, handle, size_bytes, data)

    def open_write(self, raw_name: bytes, size_bytes: int, is_usb: bool) -> bytes:
        name, handle, writers = text(raw_name), self.free_handle(), self._writers()
        taken = [*self.files, *(writer.name for writer in writers)]
        for status, applies in (
            (BAD_NAME, 0 not in raw_name),
            (NO_HANDLE, handle is None),
            (EXISTS, name.lower() in map(str.lower, taken)),
            (NO_WRITER, len(writers) >= WRITERS),
            (TABLE_FULL, len(taken) >= MAX_FILES),
            (FULL, self.free_pages <= 0),
            (NO_SPACE, pages_for(size_bytes) > self.free_pages),
        ):
            if applies:
                return bytes([status, 0])
        assert handle is not None
        self.handles[handle] = _Writer(name, size_bytes, is_usb)
        self.recount()
        return bytes([OK, handle])

    def write(self, handle: int, data: bytes) -> bytes:
        writer = self.handles.get(handle)
        if not isinstance(writer, _Writer):
            raise FirmwareCrash(f"a write to handle {handle}, which is not open for writing")
        taken = data[: writer.size_bytes - len(writer.data)]
        writer.data += taken
        writer.is_overrun |= taken != data
        return struct.pack("<BBH", OK if taken == data else PAST_THE_END, handle, len(taken))

    def close(self, handle: int) -> bytes:
        if handle < HANDLES and handle not in self.handles:
            return bytes([CLOSED, handle])
        it = self.handles.pop(handle, None)
        if isinstance(it, _Writer) and len(it.data) == it.size_bytes and not it.is_overrun:
            # The real damage comes when the next file is given the same pages.
            self.files[it.name] = bytes(it.size_bytes if it.has_lost_its_pages else it.data)
        return bytes([OK, handle])

    def delete(self, raw_name: bytes) -> bytes:
        status = NOT_FOUND
        for name in self.find(text(raw_name))[:1]:
            status = BUSY if _Reader(name) in self.handles.values() else OK
            if status == OK:
                del self.files[name]
        for writer in self._writers():
            writer.has_lost_its_pages = True
        self.recount()
        return bytes([status]) + raw_name

    def find_first(self, pattern: str, is_usb: bool) -> bytes:
        handle, names = self.free_handle(), self.find(pattern)
        if handle is None or not names:
            return bytes([NO_HANDLE if handle is None else NOT_FOUND]) + bytes(25)
        self.handles[handle] = _Search(names, is_usb)
        return self.find_next(handle)

    def find_next(self, handle: int) -> bytes:
        search = self.handles.get(handle)
        if not isinstance(search, _Search):
            raise FirmwareCrash(f"a search on handle {handle}, which has none")
        if not search.names:
            return bytes([NOT_FOUND, handle]) + bytes(24)
        name = search.names.pop(0)
        return struct.pack("<BB20sI", OK, handle, name.encode("latin-1"), len(self.files[name]))

    def _writers(self) -> list[_Writer]:
        return [it for it in self.handles.values() if isinstance(it, _Writer)]


def text(raw_name: bytes) -> str:
    return raw_name.partition(b"\0")[0].decode("latin-1")
