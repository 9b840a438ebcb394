"""The conversation with the computer, in lines of JSON.

The brick tells what is `installed`. The computer names a job and its arguments. The job may ask
it to `send` bytes, and may tell a `stage` or a `notice`. It ends as `done`, or with an `error`,
and after `done` the computer may name another.
"""

import json
import os
import signal
import sys

from mindsnake.remote import install

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: TID251

SILENCE_S = 180  # a pulled cable closes nothing, and a job must not stay for ever
PIECE_BYTES = 32768


def tell(**message: object) -> None:
    signal.alarm(SILENCE_S)
    print(json.dumps(message), flush=True)


def receive(size: int) -> bytes:
    """Asks piece by piece, so that on a slow link ssh's keep-alives never wait in a long queue."""
    data = b""
    for done in range(0, size, PIECE_BYTES):
        wanted = min(size - done, PIECE_BYTES)
        tell(send=wanted)
        data += sys.stdin.buffer.read(wanted)
    return data


def use_release(home: str) -> None:
    """Lets a job import the installed game's own modules."""
    sys.path.insert(
        0, os.path.join(home, install.RELEASES, install.installed(home).get("name", ""))
    )


def serve(jobs: "dict[str, Any]") -> None:
    home = os.path.join(os.path.expanduser("~"), install.FOLDER)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The computer has gone"))
    try:
        tell(installed=install.installed(home))
        for line in iter(sys.stdin.buffer.readline, b""):
            job, arguments = json.loads(line.decode())
            tell(done=jobs[job](home, **arguments))
    except install.InstallError as error:
        tell(error=str(error))
    except OSError as error:
        tell(error=error.strerror, errno=error.errno)
