"""Serves one source to the browser, from a thread of its own."""

import asyncio
import logging
import os
import secrets
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from typing import Self
from urllib.parse import parse_qsl

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.page.messages import Messages
from mindsnake_host.page.source import Source, Tab
from mindsnake_host.web.routes import LOOPBACK, Routes

# A browser keeps a page's preferences by port, so the same one is used whenever it is free.
USUAL_PORT = 27333
MAX_TABS = 8
MAX_MESSAGE_BYTES = 512
# The page sends at most 30 a second for a drag.
MESSAGES_PER_S = 100
MESSAGE_BURST = 300
PING_S = 2
PONG_S = 4
CLOSING_S = 1
# A page cannot see pings. It is sent something this often, and takes a long silence for a stall.
HEARTBEAT_S = 0.5
SILENCE_S = 3

# websockets logs a traceback for every bad request, which is not the player's concern.
_QUIET = logging.Logger(__name__, logging.CRITICAL)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise MindSnakeError(
            f"Cannot listen on port {port or 0}: {reason}. "
            "Choose another with --port, or leave it out to get a free one."
        ) from error


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser on top of the terminal."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


class Server:
    """A context manager. A port of 0 is any free one."""

    def __init__(self, source: Source, port: int | None = None) -> None:
        self._source = source
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self._routes = Routes(self.port)
        self.address = self._routes.address
        self._run_name = secrets.token_hex(4)  # tells a tab that the program was started again
        self._wakers: set[asyncio.Event] = set()
        self._must_stop = threading.Event()
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._must_stop.set()
        self._thread.join(3 * CLOSING_S)  # a browser's idle spare connection is not waited for
        if self._failure:
            raise self._failure

    def invite(self, opens_browser: bool = True) -> None:
        print(f"MindSnake is at {self.address}", file=sys.stderr, flush=True)
        if opens_browser and _has_desktop():
            address = self._routes.address_for_one_use()
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    def wait(self) -> None:
        """Until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            print("Press Ctrl-C here to stop.", file=sys.stderr, flush=True)
            while self._thread.is_alive():
                time.sleep(0.2)  # on Windows, Ctrl-C does not interrupt a join

    def _run(self) -> None:
        try:
            asyncio.run(self._serve())
        except Exception as error:
            self._failure = error

    async def _serve(self) -> None:
        source = self._source
        async with serve(
            self._attend,
            sock=self._socket,
            process_request=lambda _, request: self._routes.answer(request, source.voice),
            compression=None,
            max_size=MAX_MESSAGE_BYTES,
            ping_interval=PING_S,
            ping_timeout=PONG_S,
            close_timeout=CLOSING_S,
            server_header=None,
            logger=_QUIET,
        ):
            before_s = time.time()  # the monotonic clock stands still while a laptop sleeps
            while not self._must_stop.is_set():
                now_s = time.time()
                source.advance(max(now_s - before_s, 0) * 1000)
                before_s = now_s
                await self._update_tabs()
            source.close()
            await self._update_tabs()

    async def _update_tabs(self) -> None:
        for waker in self._wakers:
            waker.set()
        await asyncio.sleep(self._source.step_s)

    async def _attend(self, connection: ServerConnection) -> None:
        if len(self._wakers) >= MAX_TABS:
            await connection.close(CloseCode.TRY_AGAIN_LATER)
            return
        query = dict(
            parse_qsl(connection.request.path.partition("?")[2] if connection.request else "")
        )
        tab = Tab(query.get("language", ""), query.get("run", self._run_name) != self._run_name)
        tab.front = "touch" if query.get("front") == "touch" else "keys"
        waker = asyncio.Event()
        self._wakers.add(waker)
        self._source.join(tab)
        about_run = {"run": self._run_name, "silence_ms": SILENCE_S * 1000}
        messages = Messages(self._source, tab, about_run)
        telling = asyncio.create_task(self._tell(connection, messages, waker))
        try:
            await self._hear(connection, messages)
        except ConnectionClosed:
            pass
        except Exception as error:  # a bug, which websockets would only log
            self._failure = error
            self._must_stop.set()
        finally:
            telling.cancel()
            self._wakers.remove(waker)
            self._source.leave(tab)

    async def _hear(self, connection: ServerConnection, messages: Messages) -> None:
        allowance, before_s = float(MESSAGE_BURST), time.monotonic()
        async for data in connection:
            now_s = time.monotonic()
            allowance = min(allowance + (now_s - before_s) * MESSAGES_PER_S, MESSAGE_BURST) - 1
            before_s = now_s
            if allowance < 0:
                await connection.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
                return
            if notice := messages.hear(data):
                await connection.send(notice)

    async def _tell(
        self, connection: ServerConnection, messages: Messages, waker: asyncio.Event
    ) -> None:
        """Nothing is queued for a slow tab: when it is ready again, it gets what is then new."""
        told_s = 0.0
        with suppress(ConnectionClosed):
            while True:
                if news := messages.news(time.monotonic() > told_s + HEARTBEAT_S):
                    told_s = time.monotonic()
                    await connection.send(news)
                await waker.wait()
                waker.clear()
