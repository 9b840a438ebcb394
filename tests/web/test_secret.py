"""The server lets in only the user who started it."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import InvalidStatus

from mindsnake_host import languages, voices
from mindsnake_host.page.source import Source
from mindsnake_host.web import server
from tests.support.helpers import needs_unix, wait_until
from tests.web.harness import SteppedPlay
from tests.web.test_server import get, tab

open_address = build_opener(ProxyHandler({})).open


def secret_of_a_run():
    with server.Server(Source(voices.load("en")), 0) as running:
        assert get(running.address, "/")[0] == 200
        return urlsplit(running.address).path.strip("/")


def files_with(secret, home):
    return [it for it in home.rglob("*") if it.is_file() and secret in it.read_text()]


def test_without_the_secret_nothing_is_served_and_the_answer_says_what_to_do(serve, home):
    address = serve(game := SteppedPlay(home))
    top = urljoin(address, "/")
    for wrong in (top, f"{top}{'0' * 32}/", f"{address[:-2]}/", f"{top}%D1%8F/"):
        for path in ("/", "/voice", "/words.json", "/main.js"):
            status, body = get(wrong, path)
            assert status == 403
            assert all(
                languages.words(it)["server.no_secret"] in body.decode() for it in ("en", "ru")
            )
        with pytest.raises(InvalidStatus, match="403"), tab(wrong):
            pass
    assert game.tabs == []


def test_the_page_sets_no_cookie_and_needs_no_last_slash(serve, home):
    address = serve(SteppedPlay(home))
    with open_address(address.rstrip("/")) as page:
        assert (page.url, page.headers["Referrer-Policy"]) == (address, "no-referrer")
        assert "Set-Cookie" not in page.headers


def test_a_user_keeps_one_secret_and_another_user_has_another(monkeypatch, tmp_path):
    first = secret_of_a_run()
    assert (len(first), secret_of_a_run()) == (32, first)
    monkeypatch.setenv("MINDSNAKE_HOME", str(tmp_path / "another"))
    assert secret_of_a_run() != first


@needs_unix
@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it.parent.chmod(0o755),
        lambda it: it.write_text(""),
        lambda it: it.write_bytes(b"\xff"),
    ],
    ids=["open to others", "empty", "damaged"],
)
def test_the_secret_is_stored_in_private_and_a_spoilt_one_is_replaced(home, spoil):
    (path,) = files_with(first := secret_of_a_run(), home)
    assert (path.stat().st_mode | path.parent.stat().st_mode) & 0o077 == 0
    spoil(path)
    second = secret_of_a_run()
    assert (len(second), secret_of_a_run()) == (32, second)
    assert second != first
    assert (path.stat().st_mode | path.parent.stat().st_mode) & 0o077 == 0


def test_where_nothing_can_be_stored_each_run_has_its_own_secret(home):
    home.write_text("a file, in the folder's place")
    assert secret_of_a_run() != secret_of_a_run()


def test_the_address_on_the_browsers_command_line_works_only_once(home, monkeypatch, capsys):
    opened = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(server.webbrowser, "open", opened.append)
    with server.Server(SteppedPlay(home), 0) as running:
        running.invite()
        (address,) = wait_until(lambda: opened)
        assert running.address in capsys.readouterr().err
        assert urlsplit(running.address).path not in address
        with open_address(address) as page:
            assert page.url == running.address
        with pytest.raises(HTTPError, match="403") as refusal:
            open_address(address)
        refusal.value.close()


@pytest.mark.slow
def test_a_waiting_tab_keeps_the_secret_from_the_next_program_on_its_port(visit, home):
    heard = []

    class Another(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with server.Server(SteppedPlay(home), 0) as first:
        page = visit(first.address)
    with HTTPServer(("127.0.0.1", first.port), Another) as another:
        threading.Thread(target=another.serve_forever, args=(0.02,), daemon=True).start()
        wait_until(lambda: len(heard) > 1)
        another.shutdown()
    assert urlsplit(first.address).path.strip("/") not in "".join(heard)
    with server.Server(game := SteppedPlay(home), first.port):
        page.wait_for_selector("#notice:has-text('restarted')")
        page.reload()
        page.wait_for_selector("#main")
        game.start(page)
