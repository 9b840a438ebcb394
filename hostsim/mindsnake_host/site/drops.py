"""The files that a teacher drops on the page. They stay in this tab's memory."""

from pathlib import PurePosixPath

from mindsnake_host.results import hand_ins
from mindsnake_host.results.checks import Note
from mindsnake_host.results.ranking import Gathered


class Drops:
    def __init__(self) -> None:
        self._files: dict[PurePosixPath, hand_ins.HandIn] = {}
        self._contents: set[tuple[str, bytes]] = set()
        self._refusal: Note | None = None

    def expect(self, count: int) -> bool:
        """Whether one drop may have so many files."""
        too_many = Note("table.many_files", {"count": hand_ins.MAX_FILES})
        self._refusal = too_many if count > hand_ins.MAX_FILES else None
        return not self._refusal

    def wants(self, name: str, size_bytes: int) -> bool:
        path = PurePosixPath(name)
        if hand_ins.is_hidden(path):
            return False
        if left_out := hand_ins.unread(path, size_bytes):
            self._files[path] = left_out
        return not left_out

    def add(self, name: str, view: memoryview) -> None:
        """A browser does not tell where a file lies, so two groups' files may have one `name`."""
        data = bytes(view)
        if (name, data) in self._contents:
            return
        self._contents.add((name, data))
        path = first = PurePosixPath(name)
        if path in self._files:
            copies = sum(it == name for it, _ in self._contents)
            path = first.with_stem(f"{first.stem} ({copies})")
        self._files[path] = hand_ins.opened(path, data, depth=len(path.parts) - 1)

    def __call__(self) -> Gathered:
        players, notes = hand_ins.players(self._files.values())
        return Gathered(players, [self._refusal, *notes] if self._refusal else notes)
