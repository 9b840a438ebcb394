"""The program on the brick. It greets first, because its other imports take seconds."""

import os
import sys

from mindsnake.ev3.speaker import Speaker, glance

_warned = set()  # type: set[str]


def warn(message: str) -> None:
    """Once, on the screen, in ASCII: the brick may have no locale."""
    if message not in _warned:
        _warned.add(message)
        print(message.encode("ascii", "replace").decode(), flush=True)


def main(home: str, release: str) -> None:
    """`home` holds the launcher and what is saved; `release` holds this code and the voice."""
    speaker = Speaker(os.path.join(release, "voice"), warn, *glance(home))
    speaker.play("hello")
    try:
        from mindsnake.ev3.program import play  # noqa: PLC0415

        play(home, sys.argv[1:], speaker, warn)
    finally:
        speaker.close()  # brickrun does not end the children of a program that exits
