"""One job on many bricks at once, with one password for all of them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

import asyncssh

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import Host, KnownKeys
from mindsnake_host.ev3.ssh import LOST, Connection, Login, NewKeyError, PasswordNeededError

Result = TypeVar("Result")
Job = Callable[[Host, Connection], Awaitable[Result]]
# Gets a host, its key, and whether this computer trusts no key yet. Returns the user's yes or no.
AskAboutKey = Callable[[Host, str, bool], bool]

NO_PASSWORD = "It asks for a password, and none was given. Run the command again while it is on."


class Classroom:
    """Remembers the password and each answer about a key, for all later visits.

    `ask_about_key` is None if nobody can be asked. `accepts_new_key` is a yes to every key that is
    shown during `visit`.
    """

    def __init__(
        self,
        hosts: Sequence[Host],
        ask_password: Callable[[], str],
        ask_about_key: AskAboutKey | None,
        tell: Callable[[Host, str], None],
        accepts_new_key: bool,
    ) -> None:
        self._keys = KnownKeys()
        self._logins = {it: Login(it, self._keys, self._trusts, partial(tell, it)) for it in hosts}
        self._ask_password, self._ask_about_key = ask_password, ask_about_key
        self._accepts_new_key = accepts_new_key
        self._password: str | None = None
        self._answers: dict[str, bool] = {}  # by fingerprint
        self._says_yes_to_all = False

    def require_password(self) -> None:
        """Asks for the password, unless it was given before."""
        if self._password is None:
            self._password = self._ask_password()

    def visit(
        self, job: Job[Result], finish: Callable[[Host, Result | MindSnakeError], None]
    ) -> None:
        """`finish` gets each host's result as soon as it is known. A host that fails or stalls
        does not hold up the others.

        When a host needs the password, or a yes to its key, all visits stop, and begin again after
        the answer. So no connection waits for a slow typist, and a job must be safe to run twice.
        """
        left = list(self._logins)

        async def visit(host: Host) -> None:
            result = await self._visit(host, job)
            if isinstance(result, NewKeyError) and self._can_ask_about(result):
                raise result
            left.remove(host)
            finish(host, result)

        async def visit_all() -> None:
            visits = [asyncio.create_task(visit(host)) for host in left]
            try:
                await asyncio.gather(*visits)
            finally:
                for task in visits:
                    if not task.cancelling():  # cancelling twice would interrupt its clean-up
                        task.cancel()
                await asyncio.gather(*visits, return_exceptions=True)

        self._says_yes_to_all = self._accepts_new_key
        try:
            with asyncio.Runner() as runner:
                while left:
                    try:
                        runner.run(visit_all())
                    except PasswordNeededError:
                        self.require_password()
                    except NewKeyError as new:
                        self._ask_about(new)
        finally:
            self._says_yes_to_all = False

    async def visit_without_asking(self, host: Host, job: Job[Result]) -> Result | MindSnakeError:
        """Uses the answers given so far. An unknown key, or no password, is this host's error."""
        try:
            return await self._visit(host, job)
        except PasswordNeededError:
            return MindSnakeError(NO_PASSWORD)

    async def _visit(self, host: Host, job: Job[Result]) -> Result | MindSnakeError:
        try:
            connection = await self._logins[host].connect(self._password)
            try:
                return await job(host, connection)
            finally:
                connection.abort()  # a polite close would wait for ever on a dead link
        except MindSnakeError as error:
            return error
        except (OSError, asyncssh.Error):
            return MindSnakeError(LOST)

    def _can_ask_about(self, new: NewKeyError) -> bool:
        return self._ask_about_key is not None and new.fingerprint not in self._answers

    def _ask_about(self, new: NewKeyError) -> None:
        assert self._ask_about_key
        is_first = self._keys.is_empty() and not any(self._answers.values())
        self._answers[new.fingerprint] = self._ask_about_key(new.host, new.fingerprint, is_first)

    def _trusts(self, fingerprint: str) -> bool:
        if self._says_yes_to_all:
            self._answers[fingerprint] = True
        return self._answers.get(fingerprint) or self._keys.has(fingerprint)
