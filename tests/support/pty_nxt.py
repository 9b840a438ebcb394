"""A virtual NXT on a pseudo-terminal, in real time, for `mindsnake nxt --serial`. Unix only."""

import os
import select
import time
import tty
from threading import Lock, Thread
from typing import Self

from mindsnake_host.sim.nxt.machine import VirtualNxt
from mindsnake_host.sim.robot import Robot

POLL_S = 0.002
PREFIX_BYTES = 2


class PtyNxt:
    """`device` is the path to open. Hold `lock` to change `machine` or its robot."""

    def __init__(self, robot: Robot) -> None:
        self.machine = VirtualNxt(robot, "bluetooth")
        self.machine.times_ms = (0, 0, 0, 0)
        self.lock = Lock()
        # The far end stays open, or the terminal would hang up between two connections.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        self.device = os.ttyname(self._far)
        self._is_open = True
        self._thread = Thread(target=self._serve, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_open = False
        self._thread.join()
        os.close(self._near)
        os.close(self._far)

    def _serve(self) -> None:
        brick, began_s, data = self.machine, time.monotonic(), b""
        while self._is_open:
            if select.select([self._near], [], [], POLL_S)[0]:
                data += os.read(self._near, 4096)
            with self.lock:
                brick.advance(int((time.monotonic() - began_s) * 1000) - brick.now_ms)
                while len(data) >= (end := PREFIX_BYTES + int.from_bytes(data[:2], "little")):
                    if brick.is_reachable:
                        brick.send(data[PREFIX_BYTES:end])
                    data = data[end:]
                brick.advance(0)
                while brick.received:
                    os.write(self._near, brick.received.popleft())
