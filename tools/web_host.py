"""A plain web host on loopback, which compresses as GitHub Pages does and can be made to fail."""

import gzip
import threading
import time
from collections.abc import Mapping
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Self
from urllib.parse import unquote, urlsplit

TOP = "/school/year%205/"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
CHUNK_BYTES = 16384


@cache
def compress(data: bytes) -> bytes:
    return gzip.compress(data, 6)


class Host(ThreadingHTTPServer):
    """A context manager. `files` has each file's content by its name."""

    def __init__(self, files: Mapping[str, bytes], bits_per_s: int = 0) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}{TOP}"
        self.files = dict(files)
        self.types = dict(TYPES)
        self.headers = {"Cache-Control": "max-age=600"}  # of every answer, also a 404
        self.compresses = True
        self.cut: tuple[str, ...] = ()  # the endings of files of which only half is sent
        self.is_down = False
        self.sent: list[tuple[str, int]] = []  # each file's name and bytes
        self._bits_per_s = bits_per_s
        self._line = threading.Lock()
        self._free_s = 0.0

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A tab has closed."""

    def wait_for_line(self, count: int) -> None:
        if self._bits_per_s:
            with self._line:
                self._free_s = max(self._free_s, time.monotonic() - 0.02)
                self._free_s = due_s = self._free_s + count * 8 / self._bits_per_s
            time.sleep(max(due_s - time.monotonic(), 0))


class _Handler(BaseHTTPRequestHandler):
    server: Host

    def log_message(self, *_: object) -> None:
        pass

    def do_GET(self) -> None:
        host = self.server
        name = unquote(urlsplit(self.path).path.removeprefix(TOP)) or "index.html"
        if host.is_down:
            return
        is_there = name in host.files
        data = host.files.get(name, b"Not found")
        ending = PurePosixPath(name).suffix if is_there else ".html"
        self.send_response(200 if is_there else 404)
        self.send_header("Content-Type", host.types.get(ending, "application/octet-stream"))
        for header in host.headers.items():
            self.send_header(*header)
        if host.compresses and ending in host.types:
            data = compress(data)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        data = data[: len(data) // 2] if name.endswith(host.cut) else data
        host.sent.append((name, len(data)))
        for at in range(0, len(data), CHUNK_BYTES):
            host.wait_for_line(len(chunk := data[at : at + CHUNK_BYTES]))
            self.wfile.write(chunk)
