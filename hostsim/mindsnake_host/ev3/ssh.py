"""One connection to a brick.

The user's ssh configuration chooses the route and the keys. Its other settings are meant for
other machines, so they are overruled. The user's keys are tried once. If they fail in any way, the
next attempt takes the same route with the password alone.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import Host, KnownKeys

Connection = asyncssh.SSHClientConnection
Options = dict[str, Any]

CONNECT_S = 30  # a brick can be this slow to answer
KEYS_S = 10  # without a limit, an ssh agent that hangs would hold up the login for ever
KEEPALIVE_S = 5
MISSED_KEEPALIVES = 6
LOST = "The connection was lost. Check the cable or Wi-Fi and the battery, and try again."
OUR_OPTIONS: Options = {
    "known_hosts": ([], [], []),
    "preferred_auth": "publickey,password",
    "password_auth": True,
    "connect_timeout": None,
    "login_timeout": 0,
    "keepalive_interval": KEEPALIVE_S,
    "keepalive_count_max": MISSED_KEEPALIVES,
    "request_pty": False,
    "agent_forwarding": False,
    "x11_forwarding": False,
}
NO_KEYS: Options = {"client_keys": None}
# The settings that can keep a connection from reaching a brick.
ROUTE_SETTINGS = (
    *("ProxyCommand", "ProxyJump", "Hostname", "Port", "BindAddress", "AddressFamily"),
    *("Ciphers", "KexAlgorithms", "MACs", "HostKeyAlgorithms"),
)


class PasswordNeededError(Exception):
    """The brick asks for a password, and none was given."""


class NewKeyError(MindSnakeError):
    """The host shows a key that was never seen, and nobody has said yes to it."""

    def __init__(self, host: Host, fingerprint: str) -> None:
        self.host, self.fingerprint = host, fingerprint
        super().__init__(
            f"Its host key, {fingerprint}, is new to this computer, so nothing was sent. If a "
            "brick's screen shows this address, run the command again and answer yes. With no "
            "terminal, add --new-key."
        )


class _Client(asyncssh.SSHClient):
    """One attempt to log in, which records how far it got."""

    def __init__(self, trusts: Callable[[str], bool], password: str | None, has_keys: bool) -> None:
        self._limit = asyncio.timeout(CONNECT_S)
        self.fingerprint: str | None = None
        self.is_trying_keys = False
        self.was_asked_for_password = False
        self._trusts, self._password, self._has_keys = trusts, password, has_keys

    async def connect(self, name: str, options: Options) -> Connection:
        async with self._limit:
            return await asyncssh.connect(name, client_factory=lambda: self, **options)

    def validate_host_public_key(self, host: str, addr: str, port: int, key: Any) -> bool:  # noqa: ANN401
        is_first, self.fingerprint = self.fingerprint is None, key.get_fingerprint()
        if not self._trusts(key.get_fingerprint()):
            return False
        if is_first and self._has_keys:  # asyncssh calls this again when it renews session keys
            self.is_trying_keys = True
            self._allow(KEYS_S)
        return True

    def password_auth_requested(self) -> str | None:
        self.is_trying_keys, self.was_asked_for_password = False, True
        self._allow(CONNECT_S)
        password, self._password = self._password, None  # a wrong password is sent only once
        return password

    def _allow(self, time_s: float) -> None:
        with suppress(RuntimeError):  # the time is up already
            self._limit.reschedule(asyncio.get_running_loop().time() + time_s)


class Login:
    """Logs in to one brick. `trusts` tells whether a host key may be sent anything.

    Once the user's keys have failed, it offers them again only after the password has failed too.
    """

    def __init__(
        self,
        host: Host,
        keys: KnownKeys,
        trusts: Callable[[str], bool],
        tell: Callable[[str], None],
    ) -> None:
        self._host, self._keys, self._tell = host, keys, tell
        self._trusts = trusts
        self._options = {"port": host.port or (), "username": host.user, **OUR_OPTIONS}
        self._tries_keys = True
        self._key_file_fault = ""
        try:
            self._route = self._read_route()
        except (OSError, ValueError):  # a broken ssh configuration must not stop a lesson
            self._route, self._options["config"] = [], None

    async def connect(self, password: str | None) -> Connection:
        client = _Client(self._trusts, password, self._tries_keys)
        options = self._options if self._tries_keys else self._options | NO_KEYS
        try:
            connection = await client.connect(self._host.name, options)
        except (OSError, ValueError, asyncssh.Error) as error:
            tried_keys, self._tries_keys = self._tries_keys, False
            if client.was_asked_for_password and password is None:
                raise PasswordNeededError from error
            if tried_keys and (isinstance(error, ValueError) or getattr(error, "filename", None)):
                # For example, an IdentityFile is gone. OpenSSH carries on without it too.
                self._key_file_fault = f" Your keys could not be read: {error}."
            elif not client.is_trying_keys:
                self._tries_keys = True  # the brick may only have been off
                if isinstance(error, asyncssh.HostKeyNotVerifiable):
                    raise self._refusal(str(client.fingerprint)) from error
                raise MindSnakeError(self._advice(client, error)) from error
            elif isinstance(error, TimeoutError):
                self._tell("The ssh agent does not answer, so the password is used.")
            return await self.connect(password)
        self._remember(str(client.fingerprint))
        return connection

    def _read_route(self) -> list[str]:
        """Those of `ROUTE_SETTINGS` that the user's ssh configuration sets for this brick."""
        options = self._options | NO_KEYS | {"config": (), "host": self._host.name, "port": ()}
        config = asyncssh.SSHClientConnectionOptions(**options).config
        overruled = "Port" if self._host.port else None
        return [it for it in ROUTE_SETTINGS if config.get(it) and it != overruled]

    def _refusal(self, fingerprint: str) -> MindSnakeError:
        if not self._keys.get(self._host):
            return NewKeyError(self._host, fingerprint)
        return MindSnakeError(
            f"Its host key has changed to {fingerprint}, so nothing was sent. All stock ev3dev "
            "cards share one key, so this is probably not a brick. Check the address on the "
            "brick's screen. Only if you have made new keys on this brick, add --new-key, which "
            "sends it the password."
        )

    def _remember(self, fingerprint: str) -> None:
        """Called only after a login, so that a mistyped address never makes a key trusted."""
        if self._keys.get(self._host) != fingerprint:
            is_new = not self._keys.has(fingerprint)
            outcome = "remembered" if self._keys.remember(self._host, fingerprint) else "not saved"
            if is_new:
                self._tell(f"new host key {fingerprint}, {outcome}")

    def _advice(self, client: _Client, error: Exception) -> str:
        check = (
            "Check that the brick has finished starting, and that its screen shows this address."
        )
        match error:
            case asyncssh.PermissionDenied() if client.was_asked_for_password:
                return (
                    f"The password for {self._host.user} was refused. A stock brick's user is "
                    "robot, and its password is maker."
                )
            case asyncssh.PermissionDenied():
                return (
                    "It takes no password, and none of your ssh keys. A stock brick takes a "
                    f"password, so check the address on the brick's screen.{self._key_file_fault}"
                )
            case socket.gaierror():
                cause = "The name was not found"
                check = "Use the address at the top of the brick's screen."
            case ConnectionRefusedError():
                cause = "It refuses ssh"
            case OSError() if not error.filename:
                cause = "No answer"
            case _:
                cause = f"ssh failed: {error}"
        if self._route:
            check = (
                f"Your ~/.ssh/config sets {' and '.join(self._route)} for this address. Correct "
                f"that, or leave the bricks out of it. If it is right: {check}"
            )
        return f"{cause}. {check}"
