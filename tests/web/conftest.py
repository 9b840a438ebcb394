import re
import shutil
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest

from mindsnake_host.web import server
from start import CHROMIUM
from tests.web import firefox
from tests.web.harness import CHROMIUM_FLAGS, PATIENCE_S, SteppedPlay

# These run once a tab, and not again on a reload.
UNTAUGHT = "sessionStorage.ready ??= localStorage.clear()"
TAUGHT = """sessionStorage.ready ??= localStorage.mindsnake = '{"format": 1, "taught": true}'"""
# Notes the length of each sound that the page starts, and counts those that it cuts short.
EARS = """
window.sounded = [];
const {start, stop} = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...when) {
  sounded.push(this.buffer.duration * 1000);
  return start.apply(this, when);
};
AudioBufferSourceNode.prototype.stop = function () {
  window.stops = (window.stops ?? 0) + 1;
  return stop.call(this);
};
"""


def is_complaint(line):
    """A tab whose program has stopped knocks until it is back, and the browser logs each knock."""
    return line.type == "error" and not re.search(
        "^WebSocket connection to|net::ERR_CONN", line.text
    )


# Not for the session: Playwright keeps an event loop running, in which `asyncio.run` fails.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api")
    sync_api.expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_api.sync_playwright() as playwright:
        # A test's tab is gone before the work of optimising Pyodide's WebAssembly would pay off.
        flags = [*CHROMIUM_FLAGS, "--js-flags=--liftoff-only"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def window(browser):
    """Shared, as a new one costs a second."""
    return browser.new_context(reduced_motion="reduce", locale="en-GB")


@pytest.fixture(autouse=True)
def _patient_server(monkeypatch):
    """On a busy machine, a slow browser is not a lost one."""
    monkeypatch.setattr(server, "PONG_S", PATIENCE_S)
    monkeypatch.setattr(server, "SILENCE_S", PATIENCE_S)


@pytest.fixture
def serve():
    """Starts a server for a source, and gives its address."""
    with ExitStack() as stack:
        yield lambda source: stack.enter_context(server.Server(source, 0)).address


@pytest.fixture
def visit(browser, window, serve):
    """Opens a tab. The test fails if it logs an error or asks any other host for anything."""
    complaints = []

    def open_tab(address, is_taught=True, script=None, waits_for="#main", **options):
        context = (
            stack.enter_context(browser.new_context(**{"locale": "en-GB", **options}))
            if options
            else window
        )
        page = stack.enter_context(context.new_page())
        for text in (EARS, TAUGHT if is_taught else UNTAUGHT, script):
            if text:
                page.add_init_script(text)
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("console", lambda line: is_complaint(line) and complaints.append(line.text))
        server_top = urljoin(address, "/")
        page.on("request", lambda it: it.url.startswith(server_top) or complaints.append(it.url))
        page.goto(address)
        page.wait_for_selector(waits_for)
        return page

    with ExitStack() as stack:
        yield open_tab
        assert complaints == []


@pytest.fixture(scope="session")
def _firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("no firefox on PATH")
    with firefox.running(program, tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def visit_in_firefox(_firefox, serve):
    """As `visit`. Firefox takes seconds to start, so mark the test slow."""

    def open_tab(address, is_taught=True, script="", kind="tab"):
        page = firefox.Tab(_firefox, [EARS, TAUGHT if is_taught else UNTAUGHT, script], kind)
        stack.callback(page.close)
        page.goto(address)
        page.wait_for_selector("#main")
        return page

    _firefox.errors.clear()
    with ExitStack() as stack:
        yield open_tab
    assert _firefox.errors == []


@pytest.fixture
def play(serve, visit, home):
    """A game and the tab that has its controls."""

    def open_game(rules=None, show=False, level=None, **options):
        game = SteppedPlay(home / "play", rules, shows_cube=show, level=level)
        return game, visit(serve(game), **options)

    return open_game
