"""The built site, under a sub-path of a plain host. Python takes seconds to start, so each test
goes a long way in one tab."""

import json
import re
from itertools import groupby
from urllib.parse import quote, urlsplit

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mindsnake.cube import DIRECTIONS
from mindsnake_host import languages, voices
from mindsnake_host.cli import main
from mindsnake_host.results import hand_ins
from mindsnake_host.site import build, runtime
from tests.release.test_released_1_2 import LOCAL_STORAGE
from tests.site.harness import CLOCK, OWN_VOICE, PYODIDE, Arm, InBrowser, next_release
from tests.support.helpers import wait_until
from tests.web.conftest import TAUGHT
from tests.web.test_every_state import VIOLATIONS, add_axe

pytestmark = pytest.mark.slow

WORDS = languages.words("en")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# A second Python from the same files, since the page keeps its own to itself.
SIMULATE = """async (code) => {
    loading.python = SITE.python.map(loading.part);
    const {startPython} = await import(new URL("python.js", document.baseURI));
    return (await startPython()).runPython(code);
}"""
FIFTY_GAMES = """
import contextlib, gc
gc.enable()
from mindsnake.events import to_line
from mindsnake_host import files
from mindsnake_host.sim import simulate
files.lock = contextlib.nullcontext  # against other processes, of which there are none
"".join(map(to_line, simulate(seed=1, games=50)))
"""
# Carries out each import statement of our shipped bytecode, and lists the modules that are missing.
TRY_EVERY_IMPORT = """
import dis, json, marshal, pathlib, types
def imports(code):
    steps = [it for it in dis.get_instructions(code) if it.opname != "EXTENDED_ARG"]
    for names, step in zip(steps, steps[1:]):
        if step.opname == "IMPORT_NAME":
            yield step.argval, names.argval or ()
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from imports(inner)
failed = set()
for path in pathlib.Path("/game").rglob("*.pyc"):
    for module, names in imports(marshal.loads(path.read_bytes()[16:])):
        try:
            found = __import__(module, fromlist=names)
            if hasattr(found, "__path__"):
                failed |= {f"{module}.{it}" for it in names if not hasattr(found, it)}
        except ImportError:
            failed.add(module)
json.dumps(sorted(failed))
"""
NEVER_REACHED_IN_A_BROWSER = [
    "click",  # finds the user's folder, and a site sets MINDSNAKE_HOME
    "filelock",  # locks against other processes
    "mindsnake_host.sim.ev3.rig",  # simulate --via ev3
    "mindsnake_host.sim.nxt",  # simulate --via nxt
]


def faults_for_a_reader(page):
    add_axe(page)
    return page.evaluate(VIOLATIONS)


def sounded_ms(page):
    wait_until(lambda: page.evaluate("sounded.length"))
    return page.evaluate("sounded.splice(0)")


def test_a_class_visits_once_races_offline_and_gets_a_new_release(visit, host, tmp_path):
    page = visit(goes_offline=True, permissions=["clipboard-read", "clipboard-write"])
    InBrowser(page)
    page.evaluate("navigator.serviceWorker.ready")
    assert sum(size for _, size in host.sent) <= 7_000_000
    assert len([name for name, _ in host.sent if "/voice-" in name]) == 1

    host.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(host.address + "?fbclid=1")
    player = InBrowser(page)
    player.click("#site-bar [data-does=today]")
    assert page.url == host.address + "?contest=20261203"
    assert sounded_ms(page)[0] == pytest.approx(voices.load("en").duration_ms("hello"), abs=3)
    player.go()
    player.run(500)

    host.is_down, host.files = False, next_release(host.files)
    page.evaluate("""async () => {
        const news = new Promise((go) => navigator.serviceWorker.addEventListener("message", go));
        await (await navigator.serviceWorker.ready).update();
        await news;
    }""")
    host.is_down = True
    end = player.finish(has_clock=False)
    assert (end["result"], end["record"]) == ("win", True)

    page.click("#share [data-does=copy]")
    expect(page.locator("#notice")).to_have_text(WORDS["site.copied"])
    line = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        rf"MindSnake 3D, race 20261203\. Length 9 .* 1\. {re.escape(page.url)}", line
    )
    page.click("#share [data-does=hand-in]")
    page.fill("#group-name", "Ana")
    with page.expect_download() as download:
        page.click("#group-done")
    download.value.save_as(log := tmp_path / "Ana.jsonl")
    (race,) = hand_ins.opened(log, log.read_bytes(), 0).games
    assert (race.start["group"], race.fault, race.result["time_ms"]) == (
        "Ana",
        None,
        end["time_ms"],
    )
    assert faults_for_a_reader(page) == []

    (other := tmp_path / "<i>photo.png").write_bytes(host.files["icon.png"])
    page.set_input_files("#log-file", other)
    expect(page.locator("#notice")).to_contain_text("<i>photo.png is not a game's log")
    page.set_input_files("#log-file", log)
    expect(page.locator("#log-file")).to_have_value("")
    player.run(240)
    expect(page.locator("#tagline")).to_have_text("Replay of Ana.jsonl")

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    with page.expect_navigation():
        page.click("#site-bar [data-does=back]")
    player = InBrowser(page)
    assert page.evaluate("caches.keys()") == [host.address + "game-new/"]
    expect(page.locator("#record")).to_have_text("9")
    player.click("#go")
    assert sounded_ms(page)


def test_a_game_is_won_in_firefox(visit_in_firefox, host):
    player = InBrowser(visit_in_firefox(host.address + "?seed=7", script=CLOCK))
    player.go()
    assert player.finish()["result"] == "win"
    assert "You win" in player.page.text_content("#headline")


def test_fifty_games_on_pyodide_are_those_of_simulate(visit):
    page = visit()
    page.wait_for_selector("#main")
    logged = CliRunner().invoke(main, ["simulate", "--json", "--seed=1", "--games=50"]).stdout
    assert logged.count('"event": "end"') == 50
    assert page.evaluate(SIMULATE, FIFTY_GAMES).splitlines() == logged.splitlines()


def test_every_import_in_the_sites_python_works_on_the_site(visit):
    """Also those inside functions, which a game may reach only once in a while."""
    page = visit()
    page.wait_for_selector("#main")
    failed = json.loads(page.evaluate(SIMULATE, TRY_EVERY_IMPORT))
    assert failed == NEVER_REACHED_IN_A_BROWSER


def test_a_stored_voice_with_any_name_is_the_only_one_downloaded(visit, host):
    key = f"mindsnake:{urlsplit(host.address).path}:settings.json"
    settings = json.dumps({"format": 1, "voice": OWN_VOICE})
    page = visit(script=f"{TAUGHT}; localStorage[{json.dumps(key)}] = {json.dumps(settings)}")
    InBrowser(page)
    assert [name for name, _ in host.sent if "/voice-" in name] == ["own-voices/voice-1.bin"]


def test_every_game_starts_in_russian_with_a_wrong_link_and_no_storage(visit, host):
    no_storage = "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"
    page = visit("?pace=<img src=x>", no_storage, locale="ru-RU")
    player, words = InBrowser(page), languages.words("ru")
    expect(page.locator("#link-faults")).to_contain_text("«pace=<img src=x>» пропущена")
    player.click("#how-to-close")
    player.click("[name=sound][value=reader]")
    player.click("[name=level][value='2']")
    expect(page.locator("#notice")).to_have_text(words["site.not_kept"])
    offered = page.eval_on_selector_all("[name=rules]", "(all) => all.map((it) => it.value)")
    assert {"lesson", "fly", "feast"} < set(offered)
    told = ""
    for rules in offered:
        page.evaluate(f"document.querySelector('[name=rules][value={rules}]').click()")
        player.run(240)
        player.go()
        player.run(2000)
        told += page.text_content("#announcements")
        page.keyboard.press("Backspace")
        player.run(240)
    assert [it["rules"] for it in player.all("start")] == offered
    assert voices.load("ru").caption("start") in told

    page.click("#more-open")
    assert faults_for_a_reader(page) == []
    player.click("#more [data-does=phone]")
    expect(page.locator("#notice")).to_contain_text(words["phone.no_sensor"])
    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.click("#more-open")
    player.click("#more [data-does=phone]")
    expect(page.locator("#notice")).to_contain_text(words["phone.no_https"])
    page.click("#more-open")
    player.click("#more [data-does=demo]")
    player.run(30_000, ["move"])
    assert player.last("start", "move")["event"] == "move"
    expect(page.locator("#layers")).to_be_visible()
    page.go_back()
    player.run(240)
    expect(page.locator("#player-choices")).to_be_visible()


class WithPhone(InBrowser):
    """Chromium's own emulated sensor."""

    def __init__(self, page):
        self._arm, self.pointed = Arm(1), ["farther"]
        self._cdp = page.context.new_cdp_session(page)
        self._is_turning = False
        super().__init__(page)

    def tilt(self, elapsed_ms):
        angles = self._arm.read(elapsed_ms) | {"gamma": 20}
        self.page.evaluate("void (tilted = new Promise((go) => (ondeviceorientation = go)))")
        self._cdp.send("DeviceOrientation.setDeviceOrientationOverride", angles)
        self.page.evaluate("tilted")

    def run(self, time_ms, kinds=()):
        step_ms, seen = 120 if self._is_turning else 1200, len(self.events)
        for left_ms in range(time_ms, 0, -step_ms):
            self.tilt(min(step_ms, left_ms))
            super().run(min(step_ms, left_ms), kinds)
            if any(it["event"] in kinds for it in self.events[seen:]):
                return

    def turn_the_screen(self):
        """The phone's top edge is now on the screen's left."""
        turned = {"screenOrientation": {"type": "landscapePrimary", "angle": 90}, "mobile": True}
        size = {"width": 844, "height": 390, "deviceScaleFactor": 1}
        self._cdp.send("Emulation.setDeviceMetricsOverride", size | turned)

    def steer(self, way):
        self.pointed.append(way)
        self._arm.point(way)
        self._is_turning = True
        self.run(600)
        self._is_turning = False


def test_a_game_is_won_by_pointing_a_phone(visit):
    like_ios = """
    navigator.audioSession = {};
    window.answers = ["denied", "granted"];
    DeviceOrientationEvent.requestPermission = async () => answers.shift();
    navigator.wakeLock.request = async () => (isAwake = true, {release: () => isAwake = false});
    """
    page = visit(f"?seed=7&voice={quote(OWN_VOICE)}", TAUGHT + ";" + like_ios, **PHONE)
    player = WithPhone(page)
    player.run(1200)
    hello, following = player.all("say")[:2]
    assert following["t"] - hello["t"] == pytest.approx(
        voices.load("en").duration_ms("up"), abs=200
    )
    page.tap("#site-bar [data-does=phone]")
    expect(page.locator("#notice")).to_contain_text(WORDS["phone.no_permission"])
    page.tap("#site-bar [data-does=phone]")
    wait_until(lambda: player.run(120) or page.is_visible("#phone"))
    assert page.evaluate("[isAwake, navigator.audioSession.type]") == [True, "playback"]
    assert faults_for_a_reader(page) == []

    page.touchscreen.tap(60, 600)
    assert player.finish()["result"] == "win"
    game = player.events[player.events.index(player.last("start")) :]
    words = [it["clip"] for it in game if it["event"] == "say" and it["clip"] in DIRECTIONS]
    assert [word for word, _ in groupby(["farther", *words])] == player.pointed
    assert set(player.pointed) == set(DIRECTIONS)

    player.run(20_000)
    page.dispatch_event("[data-area=centre]", "pointerdown")
    page.wait_for_timeout(1000)
    page.dispatch_event("[data-area=centre]", "pointerup")
    player.run(240)
    assert player.last("list", "start")["event"] == "list"
    player.turn_the_screen()
    expect(page.locator("#phone")).to_have_class("turned")
    left, right = (page.locator(f"[data-area={it}]").bounding_box() for it in ("left", "right"))
    assert (left["x"], left["y"] > right["y"]) == (right["x"], True)  # as the hand still has them
    page.press("#phone-leave", "Enter")
    player.run(240)
    expect(page.locator("#turns")).to_be_visible()
    assert not page.evaluate("isAwake")


def without(host, ending):
    host.files = {name: data for name, data in host.files.items() if not name.endswith(ending)}


def halve(host, ending):
    host.files |= {name: it[:500_000] for name, it in host.files.items() if name.endswith(ending)}


def test_a_site_that_cannot_start_says_why(visit, host, built, tmp_path):
    def said(page):
        page.wait_for_selector("#loading-bar", state="hidden")
        return page.text_content("#loading-text")

    types = host.types
    for entry, spoil in (
        ("type", lambda: host.types.update({".js": "text/plain"})),
        ("missing", lambda: without(host, "cells.js")),
        ("cut", lambda: setattr(host, "cut", ("python-packed.bin",))),
        ("changed", lambda: halve(host, "python-packed.bin")),
    ):
        host.files, host.types, host.cut = dict(built), dict(types), ()
        spoil()
        page = visit(may_fail=True)
        assert said(page) == WORDS[f"loading.{entry}"]
    assert faults_for_a_reader(page) == []
    host.files = built
    page.click("#loading-again")
    page.wait_for_selector("#main")

    assert said(visit("", "delete window.WebAssembly", may_fail=True)) == WORDS["loading.old"]
    (tmp_path / "index.html").write_bytes(built["index.html"])
    page = visit((tmp_path / "index.html").as_uri(), may_fail=True, locale="ru")
    assert said(page) == languages.words("ru")["loading.file"]


def test_a_site_made_with_no_node_plays(visit, host, monkeypatch):
    monkeypatch.setattr(build.recordings, "to_mp3", lambda *_: b"")  # which takes seconds
    host.files = build.contents(runtime.from_path(PYODIDE), None)
    expect(InBrowser(visit()).page.locator("#headline")).to_have_text("Standard")


def test_the_folder_has_its_licences_and_what_a_home_screen_needs(built):
    page = built["licences/index.html"].decode()
    linked = {f"licences/{it}" for it in re.findall(r'href="([\w-]+\.\w+)"', page)}
    assert linked | {"licences/index.html"} == {it for it in built if it.startswith("licences/")}
    assert built["licences/mindsnake.txt"] == (PYODIDE.parents[1] / "LICENSE").read_bytes()
    assert f"pyodide/tree/{runtime.VERSION}" in page
    manifest = json.loads(built["manifest.json"])
    assert built[manifest["icons"][0]["src"]][16:24] == (512).to_bytes(4) * 2


def test_the_greeting_is_spoken_though_time_passes_as_the_game_starts(visit):
    script = """
        const {now} = Date;
        let calls = 0;
        Date.now = () => now() + 5 * ++calls;
        Object.defineProperty(navigator, "userActivation", {value: undefined});
        setInterval(() => dispatchEvent(new Event("click")), 50);"""
    page = InBrowser(visit(script=f"{TAUGHT};{script}")).page
    assert sounded_ms(page)[0] == pytest.approx(voices.load("en").duration_ms("hello"), abs=3)


def test_what_release_1_2_stored_in_the_browser_opens_whole(visit):
    tab = InBrowser(visit(script=f"Object.assign(localStorage, {json.dumps(LOCAL_STORAGE)})"))
    chosen = tab.page.locator("#choices :checked").evaluate_all("it => it.map((it) => it.value)")
    assert {"fly", "slow", "ru", "reader"} <= set(chosen)
    expect(tab.page.locator("#how-to")).to_be_hidden()
    assert dict(tab.page.evaluate("Object.entries(localStorage)")) == LOCAL_STORAGE
    tab.page.click("[name=pace][value=normal]")  # the only pace that set records
    wait_until(lambda: tab.run(100) or tab.page.inner_text("#record") == "3")
