"""Bricks' addresses, and the keys that bricks showed before."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address
from typing import Any

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import home

DEFAULT_USER = "robot"
SSH_PORT = 22
MAX_PORT = 65535
MAX_HOST_LETTERS = 300
MAX_QUOTED = 60
MAX_GROUP = 40
KEYS_FORMAT = 1
_IPV6 = r"[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*(?:%[\w.-]+)?"
_HOST = re.compile(
    rf"(?:(?P<user>\w[\w.-]*)@)?"
    rf"(?:(?P<bare>{_IPV6})|(?:\[(?P<ipv6>{_IPV6})\]|(?P<name>\w[\w.-]*))(?::(?P<port>\d{{1,5}}))?)",
    re.ASCII | re.IGNORECASE,
)
# The system would misread addresses like these: 011 as 9, and 127.1.11 as 127.1.0.11.
_NUMBERS = re.compile(r"(\d+|0x[\da-f]+)(\.+(\d+|0x[\da-f]+))*\.*")


@dataclass(frozen=True)
class Host:
    user: str
    name: str
    port: int | None  # None leaves it to the user's ssh configuration
    group: str = field(default="", compare=False)  # its name in the teacher's list

    @classmethod
    def parse(cls, text: str) -> "Host":
        match = _HOST.fullmatch(text.strip().rstrip(",")) if len(text) <= MAX_HOST_LETTERS else None
        port = int(match["port"]) if match and match["port"] else None
        if not match or not (port is None or 0 < port <= MAX_PORT):
            raise ValueError(
                f"{text.strip()[:MAX_QUOTED]!r} is not a host. "
                "Write a name, an address or user@host:port."
            )
        name = match["bare"] or match["ipv6"] or match["name"].lower()
        return cls(match["user"] or DEFAULT_USER, _checked(name), port)

    @property
    def is_numeric(self) -> bool:
        return ":" in self.name or bool(_NUMBERS.fullmatch(self.name))

    def label(self, kept_group: str = "") -> str:
        """The group's name comes first, because an address may pass to another brick."""
        group = kept_group or self.group
        return f"{group} ({self})" if group else str(self)

    def __str__(self) -> str:
        if self.port in (None, SSH_PORT):
            return self.name
        return f"[{self.name}]:{self.port}" if ":" in self.name else f"{self.name}:{self.port}"


def _checked(name: str) -> str:
    """A name as it is, or a valid address in decimal."""
    if ":" not in name and not _NUMBERS.fullmatch(name):
        return name
    with suppress(ValueError):
        if ":" in name:
            IPv6Address(name)  # refuses a time of day, or a MAC address
            return name
        return str(IPv4Address(re.sub(r"\b0+(?=\d)", "", name.removesuffix("."))))
    raise ValueError(
        f"{name[:MAX_QUOTED]!r} is not a host. An address has four numbers from 0 to 255, as on "
        "the brick's screen."
    )


def is_address(text: str) -> bool:
    """Whether the text can only be a host. A plain word might be a title or a heading."""
    try:
        host = Host.parse(text)
    except ValueError:
        return False
    is_full_name = host.name.count(".") > 1 and "@" not in text  # and not a mail address
    is_marked = host.port or is_full_name or text.startswith(f"{DEFAULT_USER}@")
    return host.is_numeric or host.name.endswith(".local") or bool(is_marked and text.islower())


class KnownKeys:
    """Kept apart from OpenSSH's own list, since a classroom's addresses are reused."""

    def __init__(self) -> None:
        self._path = home() / "host-keys.json"
        self._read()  # so that a fault is reported before any brick is reached

    def get(self, host: Host) -> str | None:
        return self._read()["keys"].get(str(host))  # type: ignore[no-any-return]

    def has(self, fingerprint: str) -> bool:
        """Whether this key is known for any address, since every stock card has the same key."""
        return fingerprint in self._read()["keys"].values()

    def is_empty(self) -> bool:
        return not self._read()["keys"]

    def remember(self, host: Host, fingerprint: str) -> bool:
        """Returns whether the key was saved. A file of a newer format is never written."""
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
