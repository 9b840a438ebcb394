"""The secret in the page's address, which keeps the computer's other users out.

It is a part of the path. A cookie would be sent to every other program on 127.0.0.1.
"""

import os
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from mindsnake.store import write_whole
from mindsnake_host.files import home

SECRET_BYTES = 16


def _is_private(path: Path) -> bool:
    if sys.platform == "win32":  # it has no modes; `mkdir` sets the folder's access list there
        return True
    about = path.stat()
    return about.st_uid == os.getuid() and not about.st_mode & 0o077


def new() -> str:
    return secrets.token_hex(SECRET_BYTES)


def kept() -> str:
    """The same in every run, so that an open tab or a bookmark outlives a restart. Where it cannot
    be stored in private, each run has its own."""
    folder = home() / "private"
    path = folder / "page-secret"
    with suppress(OSError, ValueError):
        stored = path.read_text(encoding="ascii")
        if _is_private(folder) and re.fullmatch("[0-9a-f]" * 2 * SECRET_BYTES, stored):
            return stored
    made = new()
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        if _is_private(folder):
            write_whole(str(path), made.encode())
            path.chmod(0o600)
    return made
