"""A player of the site: with its Python alone, or in a browser whose clock only the test moves."""

import json
import math
import shutil
from functools import cached_property
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl

from mindsnake_host import voices
from mindsnake_host.sim.head import VECTORS
from mindsnake_host.sim.players.bot import choose
from mindsnake_host.site.program import Program
from mindsnake_host.voices.voice import imported_folder
from tests.web.harness import KEYS

PYODIDE = Path(__file__).parents[2] / "node_modules/pyodide"
OWN_VOICE = "Класс 5"
# Takes the place of the game's timer and of the date. `run` gives the events that have come.
CLOCK = """
let nowMs = new Date(2026, 11, 3, 12).getTime(), step;
const every = setInterval, parse = JSON.parse, events = [];
window.Date = class extends Date { constructor() { super(nowMs); } static now = () => nowMs; };
window.setInterval = (job, ms) => (ms === 10 ? (step = job) : every(job, ms));
JSON.parse = (text) => { const it = parse(text); events.push(...(it?.events ?? [])); return it; };
window.run = (ms, kinds = []) => {
  const from = events.length;
  for (; ms > 0 && !events.slice(from).some((it) => kinds.includes(it.event)); ms -= 120) {
    nowMs += 120;
    step();
  }
  return events.splice(0);
};
"""
AS_ON_HTTP = "delete Navigator.prototype.serviceWorker"


def pairs(query):
    return json.dumps(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


class Shelf(dict):
    """localStorage."""

    is_refusing = False

    @cached_property
    def races(self):
        return Shelf()

    def read(self):
        return json.dumps(self)

    def write(self, name, text):
        if not self.is_refusing:
            self[name] = text
        return not self.is_refusing

    def remove(self, name):
        del self[name]


class Player:
    """Knows the game by its events. A subclass has `run`, `steer` and `go`."""

    def __init__(self):
        self.events = []

    def all(self, *kinds):
        return [event for event in self.events if event["event"] in kinds]

    def last(self, *kinds):
        return self.all(*kinds)[-1]

    def said(self):
        return [event["clip"] for event in self.all("say")]

    def finish(self, has_clock=True):
        """Plays the game that has been asked for, and gives its end."""
        ends = len(self.all("end"))
        self.run(500)
        while len(self.all("end")) == ends:
            body = tuple(map(tuple, self.last("start", "move")["body"]))
            heading = self.last("aim")["direction"]
            way = choose(body, tuple(self.last("food")["cells"][0]), heading, True)
            moves = len(self.all("move"))
            if way != heading:
                self.steer(way)
            if not has_clock:
                self.go()
            if len(self.all("move")) == moves:
                self.run(60_000, ["move", "end"])
            assert len(self.all("move", "end")) > moves + ends
            self.run(120)
        return self.last("end")


class InPython(Player):
    """The program that a tab runs, on this computer's Python."""

    def __init__(self, folder, shelf, query="", language="en"):
        super().__init__()
        self.program = Program(str(folder), [shelf, shelf.races], language, "keys", pairs(query))
        self.status, self.notices = {}, []
        self.run(40)

    def send(self, what, **fields):
        assert self.program.hear(json.dumps({"do": what, **fields})) is None

    def before_step(self, step_ms):
        pass

    def run(self, time_ms, kinds=()):
        for _ in range(time_ms // 40):
            self.before_step(40)
            message = json.loads(self.program.advance(40) or "{}")
            self.notices += [message["notice"]] if "notice" in message else []
            self.status |= message.get("status", {})
            self.events += message.get("events", [])
            if any(it["event"] in kinds for it in message.get("events", [])):
                return

    def steer(self, way):
        self.send("type", key=way)

    def go(self):
        self.send("type", key="go")

    def win_a_race(self):
        self.go()
        end = self.finish(has_clock=False)
        assert end["result"] == "win"
        self.run(20_000)
        return end


class Arm:
    """Holds a phone, with 1 degree of noise, 8 of error in aim, and 20 a minute of drift. The
    angles are the browser's own: beta runs all the way round, and gamma is left out."""

    TURN_MS = 400

    def __init__(self, seed, bearing_deg=137.0):
        self.bearing_deg = bearing_deg  # of straight ahead
        self._random = Random(seed)
        self._from = self._to = VECTORS["farther"]
        self._by = (0, 0, 0)
        self._turned_ms = self.TURN_MS

    def point(self, way):
        error = math.tan(math.radians(8))
        aim = [it + self._random.uniform(-error, error) for it in VECTORS[way]]
        self._from, self._to, self._turned_ms = self._to, aim, 0
        is_about_turn = sum(a * b for a, b in zip(aim, self._from, strict=True)) < -0.5
        self._by = (
            VECTORS["farther" if way in ("up", "down") else "up"] if is_about_turn else (0,) * 3
        )

    def read(self, elapsed_ms):
        self.bearing_deg += 20 * elapsed_ms / 60_000
        self._turned_ms = min(self._turned_ms + elapsed_ms, self.TURN_MS)
        part = self._turned_ms / self.TURN_MS
        x, y, z = (
            start + (end - start) * part + by * math.sin(math.pi * part)
            for start, end, by in zip(self._from, self._to, self._by, strict=True)
        )
        alpha = -self.bearing_deg - math.degrees(math.atan2(x, z))
        beta = math.degrees(math.atan2(y, math.hypot(x, z)))
        if z < -0.5:  # a bent arm brings it over the top, with its screen down
            alpha, beta = alpha + 180, 180 - beta
        noise = self._random.gauss
        return {"alpha": (alpha + noise(0, 1)) % 360, "beta": (beta + noise(180, 1)) % 360 - 180}


class InBrowser(Player):
    """`page` has CLOCK."""

    def __init__(self, page):
        super().__init__()
        self.page = page
        page.wait_for_selector("#main")
        self.run(120)

    def run(self, time_ms, kinds=()):
        self.events += self.page.evaluate(f"run({time_ms}, {json.dumps(kinds)})")

    def steer(self, way):
        self.page.keyboard.press(KEYS[way])

    def go(self):
        self.page.keyboard.press("Space")

    def click(self, selector):
        self.page.click(selector)
        self.run(240)


def next_release(files):
    """The same site, in the folder game-new."""
    old = next(it for it in files if it.startswith("game-")).partition("/")[0]
    return {
        name.replace(old, "game-new"): data
        if "/" in name
        else data.replace(old.encode(), b"game-new")
        for name, data in files.items()
    }


def import_a_voice():
    """As the importer leaves one. Its "hello" is another sound, of another length."""
    (folder := imported_folder() / OWN_VOICE).mkdir(parents=True)
    (folder / "voice.json").write_text('{"format": 1, "language": "en"}')
    shutil.copy(voices.load("en").wav_path("up"), folder / "hello.wav")
    return OWN_VOICE
