"""Prints the site's table of docs/figures.md: `python tools/site_benchmark.py FOLDER`.

FOLDER is what `mindsnake site` wrote. It needs Linux, Chromium and Playwright, and five minutes.
Name some of size, start, ticks, keys and memory after it to measure only those.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from mindsnake.cube import DIRECTIONS
from mindsnake_host.files import SharedStore
from mindsnake_host.live import FrontOptions
from mindsnake_host.page.play import Play
from mindsnake_host.session import Options
from mindsnake_host.sim.players.bot import choose
from mindsnake_host.web.server import Server
from web_host import Host

RUNS = 3
TURNS = 60
GAMES = [1, 10, 30, 50]
SLOWER = 4
BITS_PER_S = 10_000_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-software-rasterizer",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=MediaRouter,DialMediaRouteProvider,SpareRendererForSitePerProcess",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
KEYS = {it: f"Arrow{it.title()}" for it in DIRECTIONS} | {"farther": "w", "closer": "s"}
# Gives each `say` event the time at which its sound starts, and notes the time of each key or tap.
EARS = """
localStorage.mindsnake = '{"format": 1, "taught": true}';
const {parse} = JSON, {start} = AudioBufferSourceNode.prototype;
window.events = [];
JSON.parse = (text) => { const it = parse(text); events.push(...(it?.events ?? [])); return it; };
AudioBufferSourceNode.prototype.start = function (when) {
  const say = events.findLast((it) => it.event === "say");
  say.heard_ms ??= performance.now() + (when - this.context.currentTime) * 1000;
  return start.call(this, when);
};
for (const kind of ["keydown", "pointerdown"])
  addEventListener(kind, (it) => events.push({event: "key", at_ms: it.timeStamp}), true);
"""
AWAIT = """async ([from, key, values]) => {
  const find = () => events.slice(from).find((it) => key in it && (values?.includes(it[key]) ?? 1));
  for (let waits = 0; !find(); waits++) {
    if (waits > 400) throw new Error(`No ${key} came: ${document.body.innerText}`);
    await new Promise((go) => setTimeout(go, 100));
  }
  return events;
}"""
# Plays as fast as it can, in place of the game's timer, and reports to the host.
HURRY = """
let nowMs = 0, ends = 0, step;
const every = setInterval, {parse} = JSON;
Date.now = () => nowMs;
window.setInterval = (job, ms) => (ms === 10 ? (step = job) : every(job, ms));
JSON.parse = (text) => ((ends += text.includes('"event": "end"')), parse(text));
Object.defineProperty(navigator, "userActivation", {value: undefined});
const rest = (ms) => new Promise((go) => setTimeout(go, ms));
(async () => {
  while (!step) await rest(100);
  dispatchEvent(new Event("click"));
  for (const games of GAMES) {
    for (let steps = 0; ends < games; nowMs += 120, step()) if (++steps % 20 === 0) await rest(0);
    gc();
    await rest(10000);
    await fetch(`../played-${games}`);
    await rest(1000);
  }
})();
"""

Row = tuple[str, str, str]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


def await_event(page: Page, after: int, key: str, *values: str) -> Any:  # noqa: ANN401
    return page.evaluate(AWAIT, [after, key, values or None])


def size(files: dict[str, bytes]) -> Iterator[Row]:
    """Until the game is kept for offline. The worst host compresses nothing and forbids caches."""
    for language, locale in (("English", "en-GB"), ("Russian", "ru-RU")):
        sizes_mb = []
        for is_worst in (False, True):
            with Host(files) as host, chromium() as browser:
                if is_worst:
                    host.compresses, host.headers = False, {"Cache-Control": "no-store"}
                page = browser.new_page(locale=locale)
                page.goto(host.address)
                page.evaluate("navigator.serviceWorker.ready")
            sizes_mb.append(f"{sum(it for _, it in host.sent) / 1e6:.2f}")
        yield f"First visit, in {language}: usual host, worst", "7 MB", f"{', '.join(sizes_mb)} MB"


def start(files: dict[str, bytes]) -> Iterator[Row]:
    answers_s: list[float] = []
    greetings_s: tuple[list[float], list[float]] = ([], [])
    for _ in range(RUNS):
        with Host(files, BITS_PER_S) as host, chromium() as browser:
            context = browser.new_context(locale="en-GB")
            context.add_init_script(EARS)
            for visits_s in greetings_s:
                page = context.new_page()
                slowing = {"rate": SLOWER}
                context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", slowing)
                page.goto(host.address)
                page.wait_for_selector("body[data-front]")
                page.mouse.click(5, 5)  # a browser is silent until it is touched
                events = await_event(page, 0, "heard_ms")
                visits_s.append(next(it["heard_ms"] for it in events if "heard_ms" in it) / 1000)
                painted = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
                answers_s.append(page.evaluate(painted) / 1000)
                page.evaluate("navigator.serviceWorker.ready")
                page.close()
    for figure, goal, times_s in (
        ("The page answers, on a first visit", "1 s", answers_s[::2]),
        ("The greeting, on a first visit", "8 s", greetings_s[0]),
        ("The greeting, on a second visit", "4 s", greetings_s[1]),
    ):
        yield figure, goal, f"{median(times_s):.1f} s ({min(times_s):.1f} to {max(times_s):.1f})"


def play(address: str) -> str:
    """One game in real time. Returns the median and the worst error of the ticks' intervals."""
    with chromium() as browser, browser.new_context(locale="en-GB") as context:
        context.add_init_script(EARS)
        page = context.new_page()
        page.goto(address)
        await_event(page, 0, "clip", "list_hint_keys")
        page.keyboard.press("1")
        events = await_event(page, 0, "event", "aim")
        while "end" not in (last := {it["event"]: it for it in events}):
            body = tuple(map(tuple, last.get("move", last["start"])["body"]))
            heading = last["aim"]["direction"]
            way = choose(body, tuple(last["food"]["cells"][0]), heading, True)
            if way != heading:
                page.keyboard.press(KEYS[way])
            await_event(page, len(events), "event", "move", "end")
            page.wait_for_timeout(400)
            events = page.evaluate("events")
    heard = [it for it in events if "heard_ms" in it]
    lags_ms = [it["heard_ms"] - it["t"] for it in heard if it["clip"] == "tick"]
    errors_ms = [abs(after - before) for before, after in pairwise(lags_ms)]
    return f"{median(errors_ms):.0f} ms, {max(errors_ms):.0f} ms"


@contextmanager
def both_pages(files: dict[str, bytes], rules: str) -> Iterator[tuple[str, str]]:
    """The addresses of the served page and of the site, each with that game chosen."""
    with TemporaryDirectory() as folder, Host(files) as host:
        game = Play(Options(rules, seed=7), [], SharedStore(Path(folder)), FrontOptions())
        with Server(game, 0) as server:
            yield server.address, f"{host.address}?seed=7&rules={rules}"


def ticks(files: dict[str, bytes]) -> Iterator[Row]:
    """Both pages play at once, so that they meet the same load."""
    with both_pages(files, "standard") as addresses, ThreadPoolExecutor() as pool:
        served, own = pool.map(play, addresses)
    yield "Error of a tick's interval: median, worst", f"served: {served}", own


def turn_often(address: str, by_touch: bool) -> str:
    """Turns at random moments: in silence, over the last turn's word, and over an address."""
    random, way, waits_ms = Random(1), "right", []
    with chromium() as browser, browser.new_context(locale="en-GB", has_touch=by_touch) as context:
        context.add_init_script(EARS)
        page = context.new_page()
        page.goto(address)
        await_event(page, 0, "event", "menu")
        page.keyboard.press("Space")
        events = await_event(page, 0, "event", "aim")
        for turn in range(TURNS):
            if turn % 4 == 1:
                page.keyboard.press("f")
            page.wait_for_timeout(random.uniform(0, 1000))
            way, seen = random.choice([it for it in DIRECTIONS if it != way]), len(events)
            page.tap(f"#turns [data-way={way}]") if by_touch else page.keyboard.press(KEYS[way])
            page.wait_for_timeout(200)
            events = page.evaluate("events")
            key = max(at for at in range(seen, len(events)) if events[at]["event"] == "key")
            word = next(it for it in events[key:] if it.get("clip") == way)
            waits_ms.append(word["heard_ms"] - events[key]["at_ms"])
    return f"{median(waits_ms):.0f} ms, {max(waits_ms):.0f} ms"


def keys(files: dict[str, bytes]) -> Iterator[Row]:
    for gesture, by_touch in (("key", False), ("tap", True)):
        with both_pages(files, "practice") as addresses:
            for page, address in zip(("served page", "site"), addresses, strict=True):
                figure = f"A {gesture} to its word, on the {page}: median, worst"
                yield figure, "70 ms, 120 ms", turn_often(address, by_touch)


def tab_mb(profile: str) -> float:
    """The proportional size of the largest renderer that has this profile."""
    sizes_kb = [0]
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (process / "cmdline").read_text()
            if "--type=renderer" in command and profile in command:
                sizes = (process / "smaps_rollup").read_text()
                sizes_kb += map(int, re.findall(r"^Pss: *(\d+)", sizes, re.MULTILINE))
    return max(sizes_kb) * 1024 / 1e6


def memory(files: dict[str, bytes]) -> Iterator[Row]:
    """In a browser of its own, since Playwright makes a tab keep a copy of every download."""
    page = files["index.html"].replace(b"<title>", b'<script src="../hurry.js"></script><title>')
    added = {"index.html": page, "hurry.js": f"const GAMES = {GAMES};{HURRY}".encode()}
    reports = {f"played-{games}": b"" for games in GAMES}
    sizes_mb = []
    with Host(files | added | reports) as host, TemporaryDirectory() as profile:
        command = ["chromium", "--headless", "--remote-debugging-port=0", "--no-first-run", *FLAGS]
        command += ["--js-flags=--expose-gc", "--autoplay-policy=no-user-gesture-required"]
        command += ["--no-sandbox"] * (os.geteuid() == 0)
        command += [f"--user-data-dir={profile}", f"{host.address}?demo&seed=1"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                for report in reports:
                    while (report, 0) not in host.sent and browser.poll() is None:
                        time.sleep(0.2)
                    sizes_mb.append(f"{tab_mb(profile):.0f}")
            finally:
                browser.terminate()
        time.sleep(1)  # its helpers write to the profile as they end
    yield "Memory after 1, 10, 30 and 50 games", "160 MB, flat", f"{', '.join(sizes_mb)} MB"


def main(folder: Path, names: list[str]) -> None:
    paths = filter(Path.is_file, folder.rglob("*"))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    print("| Figure | Goal | Measured |\n|---|---|---|")
    for measure in (size, start, ticks, keys, memory):
        for row in measure(files) if measure.__name__ in names or not names else ():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    if not sys.argv[1:] or not Path(sys.argv[1], "offline.js").is_file():
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
