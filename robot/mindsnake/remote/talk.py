"""The conversation with the computer, in lines of JSON.

First the brick reports what is `installed`. Then the computer names a job and its arguments. The
job may ask the computer to `send` bytes, and may report a `stage` or a `notice`. The job ends with
`done` or with `error`. After `done`, the computer may name another job.
"""

import json
import os
import signal
import sys

from mindsnake.remote import install

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: TID251

SILENCE_S = 180  # a pulled cable does not close the connection, so a job gives up after this
PIECE_BYTES = 32768
MAX_SETTINGS_BYTES = 100000  # more than the store accepts, so a cut file still counts as damaged


def tell(**message: object) -> None:
    signal.alarm(SILENCE_S)
    print(json.dumps(message), flush=True)


def receive(size: int) -> bytes:
    """Ask for the bytes in pieces, so that on a slow link ssh's keep-alives are not held up."""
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


def settings(home: str) -> str:
    """The bytes of the settings file. The computer parses those, because `store` may not be
    installed here. Latin-1 carries any bytes through JSON unchanged."""
    return install.contents(home, "settings.json")[:MAX_SETTINGS_BYTES].decode("latin-1")


def serve(jobs: "dict[str, Any]") -> None:
    home = os.path.join(os.path.expanduser("~"), install.FOLDER)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The computer has gone"))
    try:
        print()  # ends whatever a login script has printed
        tell(installed=dict(install.installed(home), settings=settings(home)))
        for line in iter(sys.stdin.buffer.readline, b""):
            job, arguments = json.loads(line.decode())
            tell(done=jobs[job](home, **arguments))
    except install.InstallError as error:
        tell(error=str(error))
    except OSError as error:
        tell(error=error.strerror, errno=error.errno)
