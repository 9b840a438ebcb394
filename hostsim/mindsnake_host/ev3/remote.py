"""Runs one of `mindsnake.remote`'s programs on a brick, and talks to it in lines of JSON."""

import asyncio
import errno
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import asyncssh

import mindsnake.remote
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import release
from mindsnake_host.ev3.ssh import LOST, Connection

# The command never changes. The program, and all that a user typed, travel as data on stdin.
# The home folder is taken off the path, where a pupil's random.py would hide the real one.
COMMAND = (
    "python3 -c 'import sys; del sys.path[0]; f=sys.stdin.buffer; exec(f.read(int(f.readline())))'"
)
ANSWER_S = 300
NOT_FOUND = 127
CARD_ADVICE = {
    errno.ENOSPC: "The card is full. Delete some files on the brick, and deploy again.",
    errno.EROFS: "The card has turned read-only after an error. Restart the brick; if that does "
    "not help, flash the card again.",
}


class Remote:
    def __init__(self, process: asyncssh.SSHClientProcess[bytes]) -> None:
        self.notices: list[str] = []
        self._process = process

    @classmethod
    async def start(cls, connection: Connection, program: str) -> Self:
        remote = cls(await connection.create_process(COMMAND, encoding=None))
        text = release.source(Path(mindsnake.remote.__file__).with_name(f"{program}.py"))
        await remote.write(b"%d\n%s" % (len(text), text))
        return remote

    async def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # the program has ended, and `hear` will say why
            self._process.stdin.write(data)
            await self._process.stdin.drain()

    async def ask(self, request: dict[str, Any] | None) -> None:
        await self.write(json.dumps(request).encode() + b"\n")

    async def hear(self, key: str) -> Any:  # noqa: ANN401
        """The value in the next message that has this key."""
        while line := await asyncio.wait_for(self._process.stdout.readline(), ANSWER_S):
            message = parse(line) or {}  # a login script may print, too
            if key in message:
                return message[key]
            if "notice" in message:
                self.notices.append(message["notice"])
            if "errno" in message:
                other = f"The card failed ({message['error']}). Run mindsnake doctor on the brick."
                raise MindSnakeError(CARD_ADVICE.get(message["errno"], other))
            if "error" in message:
                raise MindSnakeError(message["error"])
        ended = await self._process.wait()
        if ended.exit_status == NOT_FOUND:
            raise MindSnakeError("It has no python3. Check that it is an EV3 with ev3dev-stretch.")
        if cause := last_line(ended.stderr):
            raise MindSnakeError(f"The brick's Python failed: {cause}. Try again.")
        raise MindSnakeError(LOST)


def parse(line: bytes) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(message := json.loads(line), dict):
            return message
    return None


def last_line(output: bytes | str | None) -> str:
    text = output.decode(errors="replace") if isinstance(output, bytes) else output or ""
    return printable(text.strip().rpartition("\n")[2])


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()


async def installed(connection: Connection) -> dict[str, Any]:
    """What `mindsnake.remote.install.installed` says of the brick."""
    remote = await Remote.start(connection, "install")
    await remote.ask(None)
    return dict(await remote.hear("installed"))
