"""The last game's event log, for `mindsnake replay` and for bug reports."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.events import Event, to_line

if TYPE_CHECKING:
    from io import FileIO  # noqa: F401


MAX_BYTES = 512 * 1024


class LastGame:
    """A listener. Each line is written at once, since Back is SIGKILL."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._file = None  # type: FileIO | None

    def __call__(self, event: Event) -> None:
        try:
            if event["event"] == "start":
                self._close()
                self._file = open(self._path, "wb", buffering=0)  # noqa: SIM115
            if self._file:
                line = to_line(event).encode()
                has_room = self._file.tell() + len(line) <= MAX_BYTES
                if has_room:
                    self._file.write(line)
                if not has_room or event["event"] == "end":
                    self._close()
        except OSError:
            self._close()  # a full or read-only card does not stop play

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()
