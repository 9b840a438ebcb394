"""The server's HTTP side: it checks who a request comes from, and answers with a file."""

import hmac
import json
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from mindsnake_host import languages, page
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.page.voice_pack import pack
from mindsnake_host.voices import Voice
from mindsnake_host.web import secret

LOOPBACK = "127.0.0.1"
HTTP_PORT = 80
KNOCK_PATH = "/knock"
# These come after the secret.
SOCKET_PATH = "/socket"
VOICE_PATH = "/voice"
WORDS_PATH = "/words.json"
PAGE = Path(page.__file__).with_name("static")
OWN_SCRIPTS = Path(__file__).with_name("static")
# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


def _is_same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


class Routes:
    def __init__(self, port: int) -> None:
        self._port = port
        self._secret = secret.kept()
        self._ticket: str | None = None
        self.address = f"http://{LOOPBACK}:{port}/{self._secret}/"
        names = (LOOPBACK, "localhost")
        self._hosts = [f"{name}:{port}" for name in names] + [*names] * (port == HTTP_PORT)
        self._policy = (
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            f"connect-src 'self' ws://{LOOPBACK}:{port} ws://localhost:{port}"
        )
        # A request only ever picks from this table, so no path is built from its text.
        files = (*PAGE.iterdir(), *OWN_SCRIPTS.iterdir())
        self._files = {f"/{it.name}": it for it in files if it.suffix in TYPES}
        self._files["/"] = PAGE / "index.html"

    def address_for_one_use(self) -> str:
        """For a browser's command line, which every user of the computer can read."""
        self._ticket = secret.new()
        return f"http://{LOOPBACK}:{self._port}/{self._ticket}/"

    def answer(self, request: Request, voice: Voice) -> Response | None:
        """Returns None for a request that may open the WebSocket."""
        whole_path, _, query = request.path.partition("?")
        given, slash, rest = whole_path[1:].partition("/")
        path = slash + rest
        if not self._is_from_our_page(request.headers, needs_origin=path == SOCKET_PATH):
            return self._refusal()
        if whole_path == KNOCK_PATH:
            return self._proof(query)
        if self._ticket and _is_same(given, self._ticket):
            self._ticket = None
            return self._way_to_the_page()
        if not _is_same(given, self._secret):
            return self._refusal()
        return None if path == SOCKET_PATH else self._file(path, voice)

    def _file(self, path: str, voice: Voice) -> Response:
        if not path:
            return self._way_to_the_page()
        try:
            if path == VOICE_PATH:
                return self._response(HTTPStatus.OK, "application/octet-stream", pack(voice))
            if path == WORDS_PATH:
                tables = json.dumps({it: languages.words(it) for it in languages.names()})
                return self._response(HTTPStatus.OK, "application/json", tables.encode())
            file = self._files[path]
            return self._response(HTTPStatus.OK, TYPES[file.suffix], file.read_bytes())
        except (KeyError, OSError, MindSnakeError):
            return self._text(HTTPStatus.NOT_FOUND, "There is no such file.")

    def _proof(self, challenge: str) -> Response:
        """Shows a waiting tab that this server knows the secret. With the port in it, a program
        on another port cannot pass the answer off as its own."""
        signed = f"{self._port} {challenge}".encode(errors="replace")
        proof = hmac.digest(self._secret.encode(), signed, "sha256")
        return self._response(HTTPStatus.OK, "application/octet-stream", proof)

    def _way_to_the_page(self) -> Response:
        response = self._text(HTTPStatus.SEE_OTHER, "")
        response.headers["Location"] = f"/{self._secret}/"
        return response

    def _refusal(self) -> Response:
        advice = (languages.words(it)["server.no_secret"] for it in languages.names())
        return self._text(HTTPStatus.FORBIDDEN, "\n\n".join(advice))

    def _is_from_our_page(self, headers: Headers, needs_origin: bool) -> bool:
        """Checking Host refuses another site's name that resolves to 127.0.0.1. Checking Origin
        refuses a request that another site's page has made."""
        hosts = [host.lower() for host in headers.get_all("Host")]
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return False
        origins = headers.get_all("Origin")
        return origins == [f"http://{hosts[0]}"] or not (origins or needs_origin)

    def _text(self, status: HTTPStatus, text: str) -> Response:
        return self._response(status, "text/plain; charset=utf-8", f"{text}\n".encode())

    def _response(self, status: HTTPStatus, kind: str, body: bytes) -> Response:
        headers = {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Cache-Control": "no-store",
            "Content-Security-Policy": self._policy,
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        return Response(status.value, status.phrase, Headers(headers), body)
