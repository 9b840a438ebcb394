"""Runs `mindsnake.remote`'s jobs on a brick. `mindsnake.remote.talk` has the other side."""

import asyncio
import errno
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import asyncssh

import mindsnake.remote
from mindsnake import entries
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import release
from mindsnake_host.ev3.hosts import MAX_GROUP
from mindsnake_host.ev3.ssh import LOST, Connection

# The command never changes. The program, and all that a user typed, travel as data on stdin.
# The home folder is taken off the path, where a pupil's random.py would hide the real one.
COMMAND = (
    "python3 -c 'import sys; del sys.path[0]; f=sys.stdin.buffer; exec(f.read(int(f.readline())))'"
)
SHARED_MODULES = ("running", "install", "autostart", "talk")
# Makes a package of the sources, in memory, and serves the jobs of the last one.
LOADER = """
package = sys.modules["mindsnake.remote"] = type(sys)("mindsnake.remote")
for name, source in {}:
    module = sys.modules["mindsnake.remote." + name] = type(sys)(name)
    exec(compile(source, name, "exec"), vars(module))
    setattr(package, name, module)
package.talk.serve(vars(module))
"""
ANSWER_S = 120
MAX_MESSAGE_BYTES = 2_000_000
NOT_FOUND = 127
STALLED = "It has stopped answering. Restart the brick, and try again."
CARD_ADVICE = {
    errno.ENOSPC: "The card is full. Delete some files on the brick, and deploy again.",
    errno.EROFS: "The card has turned read-only after an error. Restart the brick; if that does "
    "not help, flash the card again.",
}

Message = dict[str, Any]


def program(module: str) -> bytes:
    """What COMMAND must read first, to serve that module's jobs."""
    folder = Path(mindsnake.remote.__file__).parent
    sources = [(it, release.source(folder / f"{it}.py")) for it in (*SHARED_MODULES, module)]
    text = LOADER.format(sources).encode()
    return b"%d\n%s" % (len(text), text)


class Remote:
    """One module's jobs. `installed` is the first message that `talk.serve` sends."""

    def __init__(self, process: asyncssh.SSHClientProcess[bytes]) -> None:
        self.installed: Message = {}
        self._process = process

    @property
    def settings_file(self) -> bytes:
        return str(self.installed["settings"]).encode("latin-1")

    @property
    def settings(self) -> dict[str, Any]:
        return entries.settings_in(self.settings_file)

    @property
    def group(self) -> str:
        return printable(str(self.settings.get("group") or ""))[:MAX_GROUP]

    @classmethod
    async def start(cls, connection: Connection, module: str, yields: bool = False) -> Self:
        """A program that `yields` gets the brick's one core only when the game leaves it free."""
        command = f"nice -n 19 {COMMAND}" if yields else COMMAND
        # The window is also the longest line that asyncssh reads whole.
        remote = cls(
            await connection.create_process(command, encoding=None, window=MAX_MESSAGE_BYTES)
        )
        remote.write(program(module))
        remote.installed = await remote._hear("installed", lambda message: None)
        return remote

    async def do(
        self,
        job: str,
        follow: Callable[[Message], None] = lambda message: None,
        **arguments: object,
    ) -> Any:  # noqa: ANN401
        """The job's answer. `follow` gets the messages that come before it."""
        self.write(json.dumps([job, arguments]).encode() + b"\n")
        return await self._hear("done", follow)

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # the program has ended, and `_hear` will say why
            self._process.stdin.write(data)

    def close(self) -> None:
        """End the brick's program while the connection stays open."""
        self._process.close()

    async def _hear(self, key: str, follow: Callable[[Message], None]) -> Any:  # noqa: ANN401
        while line := await self._line():
            message = parse(line) or {}  # a login script may print, too
            if key in message:
                return message[key]
            if "errno" in message:
                other = f"The card failed ({message['error']}). Run mindsnake doctor on the brick."
                raise MindSnakeError(CARD_ADVICE.get(message["errno"], other))
            if "error" in message:
                raise MindSnakeError(printable(message["error"]))
            follow(message)
        ended = await self._process.wait()
        if ended.exit_status == NOT_FOUND:
            raise MindSnakeError("It has no python3. Check that it is an EV3 with ev3dev-stretch.")
        if cause := last_line(ended.stderr):
            raise MindSnakeError(f"The brick's Python failed: {cause}. Try again.")
        raise MindSnakeError(LOST)

    async def _line(self) -> bytes:
        try:
            async with asyncio.timeout(ANSWER_S):
                return await self._process.stdout.readline()
        except TimeoutError as error:
            raise MindSnakeError(STALLED) from error


def parse(line: bytes) -> Message | None:
    with suppress(ValueError):
        if isinstance(message := json.loads(line), dict):
            return message
    return None


def last_line(output: bytes | str | None) -> str:
    text = output.decode(errors="replace") if isinstance(output, bytes) else output or ""
    return printable(text.strip().rpartition("\n")[2])


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()
