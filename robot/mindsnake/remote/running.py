"""The processes that we may look into, which on a brick are the user's own."""

import os
from contextlib import suppress


class Process:
    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.folder = os.readlink("/proc/{}/cwd".format(pid))
        with open("/proc/{}/cmdline".format(pid), "rb") as file:
            self.argv = os.fsdecode(file.read()).split("\0")[:-1]

    def open_files(self) -> "list[str]":
        folder, paths = "/proc/{}/fd/".format(self.pid), []
        with suppress(OSError):
            for number in os.listdir(folder):
                with suppress(OSError):
                    paths.append(os.readlink(folder + number))
        return paths


def pythons() -> "list[Process]":
    """None on Windows or macOS, where no game's folder is played from."""
    found = []
    for name in os.listdir("/proc") if os.path.isdir("/proc") else ():
        with suppress(OSError, ValueError):  # it is not a process, not ours, or has just ended
            found.append(Process(int(name)))
    return [it for it in found if it.argv and os.path.basename(it.argv[0]).startswith("python")]
