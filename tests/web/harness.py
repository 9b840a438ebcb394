"""The real server and page, on a clock that only the test moves."""

import json
from collections import deque
from concurrent.futures import Future

from mindsnake import games
from mindsnake.cube import address
from mindsnake.events import to_line
from mindsnake_host.files import SharedStore
from mindsnake_host.live import FrontOptions
from mindsnake_host.logs import read as log
from mindsnake_host.page.play import Demo, Play
from mindsnake_host.page.replay import Replay
from mindsnake_host.session import Options
from mindsnake_host.sim.players.bot import choose
from tests.support.helpers import wait_until

PATIENCE_S = 30
KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "up": "ArrowUp",
    "down": "ArrowDown",
    "farther": "w",
    "closer": "s",
}
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-software-rasterizer",
    # The first two look for devices on the network; the rest are a quarter of a tab's cost.
    "--disable-features=MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,"
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,BackForwardCache,"
    "RenderDocument",
]


def wait_for_phase(page, phase):
    page.wait_for_selector(f"#main[data-phase={phase}]")


def announced(page):
    """What the screen reader has been given since this was last asked."""
    return page.evaluate(
        """[...announcements.children].map((it) => (it.remove(), it.textContent))"""
    )


def drawn(page):
    """What the three keypads show, by address."""
    return page.evaluate(
        """Object.fromEntries([...document.querySelectorAll("#layers [data-holds]")]
            .map(({dataset}) => [dataset.address, dataset.holds]))"""
    )


def pictured(body, food=()):
    things = [(body[0], "head"), *((it, "body") for it in body[1:]), *((it, "food") for it in food)]
    return {"{} {}".format(*address(cell)): thing for cell, thing in things}


def eat_once(game, page):
    while len(game.last("start", "move")["body"]) == 1:
        game.play_a_move(page)


def replay_of(path, events, cut=0):
    text = "".join(map(to_line, events))
    path.write_text(text[: len(text) - cut])
    return Replay(None, log.read(path))


class Stepped:
    """Mixed into a source: real time is ignored, and `run` moves the game's."""

    def __init__(self, options, *arguments):
        self.events = []
        self.received = []
        self._jobs = deque()
        self._looked_at = 0
        super().__init__(
            options, [lambda it: self.events.append(json.loads(to_line(it)))], *arguments
        )

    def advance(self, elapsed_ms):
        while self._jobs:
            is_done, time_ms, future = self._jobs.popleft()
            for _ in range(time_ms // 10):
                if is_done():
                    break
                super().advance(10)
            future.set_result(None)

    def receive(self, tab, message):
        try:
            super().receive(tab, message)
        finally:
            if message.get("do") not in ("use", "draw_cube"):  # which no gesture waits for
                self.received.append(message)

    def run(self, time_ms, is_done=lambda: False):
        future = Future()
        self._jobs.append((is_done, time_ms, future))
        future.result(PATIENCE_S)
        self._looked_at = len(self.events)

    def run_until(self, *kinds, limit_ms=600_000):
        """The first event of one of these kinds since the last `run`, or the last gesture."""
        seen = self._looked_at

        def found():
            return next((it for it in self.events[seen:] if it["event"] in kinds), None)

        self.run(limit_ms, found)
        return found()

    def after(self, gesture):
        """Makes a gesture in the browser, and waits for its message to arrive."""
        seen, self._looked_at = len(self.received), len(self.events)
        gesture()
        wait_until(lambda: len(self.received) > seen)

    def key(self, page, key):
        self.after(lambda: page.keyboard.press(key))

    def start(self, page):
        self.key(page, "Space")
        self.run(100)
        wait_for_phase(page, "playing")

    def choose(self, page, name, value):
        self.after(page.locator(f'[name={name}][value="{value}"]').click)

    def all(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def last(self, *kinds):
        return self.all(*kinds)[-1]

    def play_a_move(self, page):
        """Steers for the food by keyboard, and waits for the beat."""
        body = tuple(map(tuple, self.last("start", "move")["body"]))
        food = tuple(self.last("food")["cells"][0])
        heading = self.last("aim")["direction"]
        if (way := choose(body, food, heading, True)) != heading:
            self.key(page, KEYS[way])
        if not games.rules(self.last("start")["rules"]).has_clock:
            self.key(page, "Space")
        event = self.run_until("move", "end")
        self.run(40)  # a win is told a step later, once its record is saved
        return event


class SteppedPlay(Stepped, Play):
    def __init__(self, folder, rules=None, contest=None, **asked):
        super().__init__(
            Options(rules, seed=1, contest=contest),
            folder and SharedStore(folder),
            FrontOptions(**asked),
        )


class SteppedDemo(Stepped, Demo):
    def __init__(self, rules=None):
        super().__init__(Options(rules, seed=1), None, FrontOptions())
