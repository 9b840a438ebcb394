"""Bricks' addresses, lists of them, and the keys that bricks showed before."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import home

DEFAULT_USER = "robot"
SSH_PORT = 22
MAX_PORT = 65535
MAX_HOSTS = 100
MAX_LIST_BYTES = 65536
MAX_QUOTED = 60
KEYS_FORMAT = 1
_IPV6 = r"[0-9a-f]*:[0-9a-f:.]*:[0-9a-f:.]*(?:%[\w.-]+)?"
_HOST = re.compile(
    rf"(?:(?P<user>\w[\w.-]*)@)?"
    rf"(?:(?P<bare>{_IPV6})|(?:\[(?P<ipv6>{_IPV6})\]|(?P<name>\w[\w.-]*))(?::(?P<port>\d{{1,5}}))?)",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Host:
    user: str
    name: str
    port: int | None  # None leaves it to the user's ssh configuration

    @classmethod
    def parse(cls, text: str) -> "Host":
        match = _HOST.fullmatch(text.strip().rstrip(","))
        port = int(match["port"]) if match and match["port"] else None
        if not match or not (port is None or 0 < port <= MAX_PORT):
            raise ValueError(
                f"{text.strip()[:MAX_QUOTED]!r} is not a host. "
                "Write a name, an address or user@host:port."
            )
        name = match["bare"] or match["ipv6"] or match["name"].lower()
        return cls(match["user"] or DEFAULT_USER, name, port)

    def __str__(self) -> str:
        if self.port in (None, SSH_PORT):
            return self.name
        return f"[{self.name}]:{self.port}" if ":" in self.name else f"{self.name}:{self.port}"


def read_list(path: Path) -> list[Host]:
    """One host a line. Empty lines, and whatever follows a #, are skipped."""
    text = files.decode(files.read(path, MAX_LIST_BYTES, "is too large for a list of bricks."))
    hosts = []
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), 1):
        if written := line.partition("#")[0].strip():
            try:
                hosts.append(Host.parse(written))
            except ValueError as error:
                raise MindSnakeError(
                    f"{path}, line {number}: {error} Save the list as plain text, one to a line."
                ) from error
    if not 0 < len(hosts) <= MAX_HOSTS:
        raise MindSnakeError(
            f"{path} has {len(hosts)} hosts. Write 1 to {MAX_HOSTS} addresses, one to a line."
        )
    return hosts


class KnownKeys:
    """Kept apart from OpenSSH's own list, since a classroom's addresses are reused."""

    def __init__(self) -> None:
        self._path = home() / "host-keys.json"
        self._read()  # so that a fault is told before any brick is reached

    def get(self, host: Host) -> str | None:
        return self._read()["keys"].get(str(host))  # type: ignore[no-any-return]

    def has(self, fingerprint: str) -> bool:
        """Under any address: every stock card has the same key."""
        return fingerprint in self._read()["keys"].values()

    def remember(self, host: Host, fingerprint: str) -> bool:
        """Tells whether it was saved. A file of a newer format is read, but never written."""
        with suppress(OSError, MindSnakeError), files.lock(self._path):
            saved = self._read()
            if saved["format"] <= KEYS_FORMAT:
                saved["keys"][str(host)] = fingerprint
                files.write(self._path, json.dumps(saved, indent=2).encode())
                return True
        return False

    def _read(self) -> dict[str, Any]:
        try:
            saved = dict(json.loads(files.decode(self._path.read_bytes())))
            version = int(saved.get("format", KEYS_FORMAT))
            return saved | {"format": version, "keys": dict(saved["keys"])}
        except FileNotFoundError:
            return {"format": KEYS_FORMAT, "keys": {}}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise MindSnakeError(
                f"{self._path} is damaged or cannot be read. Move it away, and the bricks' keys "
                "will be shown and remembered anew."
            ) from error
