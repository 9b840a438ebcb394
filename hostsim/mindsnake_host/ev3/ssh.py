"""Connections to many bricks at once, with one password between them."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

import asyncssh

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import Host, KnownKeys

Connection = asyncssh.SSHClientConnection
Result = TypeVar("Result")

CONNECT_S = 30  # a brick can be this slow to answer
KEEPALIVE_S = 5
MISSED_KEEPALIVES = 6
LOST = "The connection was lost. Check the cable or Wi-Fi and the battery, and try again."


class _Client(asyncssh.SSHClient):
    def __init__(
        self, trusts: Callable[[str], bool], password: Callable[[], Awaitable[str]]
    ) -> None:
        self._trusts = trusts
        self._password: Callable[[], Awaitable[str]] | None = password

    def validate_host_public_key(self, host: str, addr: str, port: int, key: Any) -> bool:  # noqa: ANN401
        return self._trusts(key.get_fingerprint())

    async def password_auth_requested(self) -> str | None:
        password, self._password = self._password, None  # a wrong one is not tried twice
        return await password() if password else None


class Classroom(Generic[Result]):
    """Does one job on each host. A host that fails does not stop the others."""

    def __init__(
        self,
        ask_password: Callable[[], str],
        tell: Callable[[Host, str], None],
        accepts_new_key: bool,
    ) -> None:
        self._ask_password = ask_password
        self._tell = tell
        self._accepts_new_key = accepts_new_key
        self._keys = KnownKeys()
        self._shown: dict[Host, str] = {}
        self._password = ""
        self._wants_password = asyncio.Event()
        self._has_password = asyncio.Event()

    def visit(
        self, hosts: Sequence[Host], job: Callable[[Host, Connection], Awaitable[Result]]
    ) -> list[Result | MindSnakeError]:
        async def visit_all() -> list[Result | MindSnakeError]:
            return await asyncio.gather(*(self._visit(host, job) for host in hosts))

        async def until(*tasks: asyncio.Task[Any]) -> None:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)

        # The loop stands still while the password is typed, so Ctrl-C works as at any prompt.
        with asyncio.Runner() as runner:
            visits = runner.get_loop().create_task(visit_all())
            runner.run(until(visits, runner.get_loop().create_task(self._wants_password.wait())))
            if not visits.done():
                self._password = self._ask_password()
                self._has_password.set()
                runner.run(until(visits))
            return visits.result()

    def visit_one(self, host: Host, job: Callable[[Host, Connection], Awaitable[Result]]) -> Result:
        (result,) = self.visit([host], job)
        if isinstance(result, MindSnakeError):
            raise MindSnakeError(f"{host}: {result}")
        return result

    async def _visit(
        self, host: Host, job: Callable[[Host, Connection], Awaitable[Result]]
    ) -> Result | MindSnakeError:
        try:
            connection = await self._connect(host)
            try:
                return await job(host, connection)
            finally:
                connection.abort()  # a polite close would wait for ever on a dead link
        except MindSnakeError as error:
            return error
        except (OSError, asyncssh.Error):
            return MindSnakeError(LOST)

    async def _connect(self, host: Host) -> Connection:
        try:
            # Where the laptop's own ssh files get in the way, do with less of them.
            for without in ({}, {"config": None}):
                try:
                    return await self._open(host, **without)
                except (FileNotFoundError, PermissionError, ValueError):
                    continue  # such as an IdentityFile that is gone, which OpenSSH puts up with
                except asyncssh.ProtocolError as error:
                    if "too many authentication failures" not in error.reason.lower():
                        raise
                    break
            return await self._open(host, config=None, client_keys=None)
        except (OSError, ValueError, asyncssh.Error) as error:
            raise MindSnakeError(self._advice(host, error)) from error

    async def _open(self, host: Host, **extra: None) -> Connection:
        async def connect() -> Connection:
            return await asyncssh.connect(
                host.name,
                host.port,
                username=host.user,
                client_factory=lambda: _Client(
                    lambda it: self._trusts(host, it), self._wait_for_it
                ),
                known_hosts=([], [], []),
                preferred_auth="publickey,password",
                login_timeout=0,
                keepalive_interval=KEEPALIVE_S,
                keepalive_count_max=MISSED_KEEPALIVES,
                **extra,
            )

        attempt = asyncio.create_task(connect())
        try:
            # Second by second, so that time spent at the password prompt does not count.
            for _ in range(CONNECT_S):
                if (await asyncio.wait([attempt], timeout=1))[0]:
                    return attempt.result()
        finally:
            attempt.cancel()
        raise TimeoutError

    async def _wait_for_it(self) -> str:
        self._wants_password.set()
        await self._has_password.wait()
        return self._password

    def _trusts(self, host: Host, fingerprint: str) -> bool:
        known, self._shown[host] = self._keys.get(host), fingerprint
        if known not in (None, fingerprint) and not self._accepts_new_key:
            return False
        if known != fingerprint:
            outcome = "remembered" if self._keys.remember(host, fingerprint) else "not saved"
            self._tell(host, f"new host key {fingerprint}, {outcome}")
        return True

    def _advice(self, host: Host, error: Exception) -> str:
        match error:
            case asyncssh.HostKeyNotVerifiable():
                advice = (
                    f"Its host key has changed to {self._shown.get(host)}, so nothing was sent. "
                    "Every brick has the same name and addresses get reused, so this is often "
                    "just another brick. If the brick's screen shows this address, add --new-key."
                )
            case asyncssh.PermissionDenied():
                advice = (
                    f"The password for {host.user} was refused. A stock brick's user is robot, "
                    "and its password is maker."
                )
            case socket.gaierror():
                advice = "The name was not found. Use the address at the top of the brick's screen."
            case OSError():
                cause = (
                    "It refuses ssh" if isinstance(error, ConnectionRefusedError) else "No answer"
                )
                advice = (
                    f"{cause}. Check that the brick has finished starting, and that its screen "
                    "shows this address."
                )
            case ValueError():
                advice = f"ssh cannot start: {error}. Check the name."
            case _:
                advice = f"ssh failed: {error}. Check that this is the brick's address."
        return advice
