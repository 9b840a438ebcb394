"""The system's own Firefox, over WebDriver BiDi, with the few calls of Playwright's that tests use.

Playwright itself sends commands that Firefox ESR does not have yet.
"""

import json
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.support.helpers import wait_until
from tests.web.harness import PATIENCE_S

PREFERENCES = {"network.dns.disabled": True, "intl.accept_languages": "en-GB"}
# WebDriver's characters for the keys that type none.
KEYS = {
    "Space": " ",
    "Backspace": "\ue003",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


@contextmanager
def running(program, profile):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            told = profile / "WebDriverBiDiServer.json"
            wait_until(lambda: told.exists() and told.read_text().endswith("}"))
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(told.read_text()))
            with connect(address, max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self.errors = []  # that a page's scripts have thrown
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE_S)))["type"] == "event":
            if (answer["params"]["type"], answer["params"]["level"]) == ("javascript", "error"):
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]


class Tab:
    """`scripts` run before the page's own. `kind` is "tab" or "window"."""

    def __init__(self, firefox, scripts=(), kind="tab"):
        self._firefox = firefox
        self._id = firefox.call("browsingContext.create", type=kind)["context"]
        self.keyboard = SimpleNamespace(press=self._press)
        for script in scripts:
            declaration = f"() => {{ if (location.host) {{ {script} }} }}"  # not on about:blank
            firefox.call(
                "script.addPreloadScript", functionDeclaration=declaration, contexts=[self._id]
            )

    def _call(self, method, **params):
        return self._firefox.call(method, context=self._id, **params)

    def goto(self, address):
        self._call("browsingContext.navigate", url=address, wait="complete")

    def close(self):
        self._call("browsingContext.close")

    def evaluate(self, expression):
        code = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        done = self._firefox.call(
            "script.evaluate", expression=code, target={"context": self._id}, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def text_content(self, selector):
        return self.evaluate(f"{_find(selector)}.textContent")

    def wait_for_selector(self, selector):
        wait_until(lambda: self.evaluate(f"{_find(selector)}?.checkVisibility()"))

    def click(self, selector):
        self.wait_for_selector(selector)
        self.evaluate(f"{_find(selector)}.scrollIntoView({{block: 'nearest'}})")
        box = self.evaluate(f"{_find(selector)}.getBoundingClientRect()")
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        presses = ({"type": it, "button": 0} for it in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *presses)

    def _press(self, key):
        self._act(
            "key", *({"type": it, "value": KEYS.get(key, key)} for it in ("keyDown", "keyUp"))
        )

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", actions=[source])


def _find(selector):
    return f"document.querySelector({json.dumps(selector)})"
