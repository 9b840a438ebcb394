"""One tab goes through every state of the page. In each, axe-core finds no fault, the words are in
the voice's language, and what the viewer needs is in the window, whatever its size."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mindsnake_host import languages, voices
from mindsnake_host.sim import simulate
from mindsnake_host.web.server import Server
from mindsnake_host.web.viewing import View
from tests.web.harness import SteppedDemo, SteppedPlay, replay_of, wait_for_phase

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]}))
    .violations.flatMap(({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`))"""
WORDS = """[document.body.innerText,
    ...[...document.querySelectorAll("[aria-label]")].map((it) => it.ariaLabel)].join(" ")"""
NAMES = {"MindSnake", "English", "Esc", "Backspace", "LEGO", "Mindstorms", "EV", "NXT", "USB"}
# Two projectors; the second at 150% zoom; a phone on its side and upright; a laptop.
WINDOWS = [(1920, 1080), (1024, 768), (683, 440), (800, 340), (320, 568), (1280, 620)]
OUT_OF_VIEW = """(ids) => {
    scrollTo(0, 0);
    const isOut = (node) => {
        const {top, bottom, right, height} = node.getBoundingClientRect();
        const card = node.closest(".card").getBoundingClientRect();
        const least = node.id === "field" ? innerHeight / 4 : 1;
        return top < 0 || bottom > Math.min(innerHeight, card.bottom) || right > innerWidth
            || height < least;
    };
    const page = document.documentElement.scrollWidth > innerWidth ? ["page"] : [];
    return [...page, ...ids.filter((id) => isOut(document.getElementById(id)))];
}"""
TOO_SMALL = """() => [...document.querySelectorAll("body *")].filter((it) =>
    it.checkVisibility() && [...it.childNodes].some(({data}) => data?.trim())
    && parseFloat(getComputedStyle(it).fontSize) < 12).map((it) => `small: ${it.textContent}`)"""
# Notes the size of each digit that the cube is drawn with.
DIGITS = """
window.digitsPx = [];
const {fillText} = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (...words) {
  if (this.canvas.id === "cube") digitsPx.push(parseFloat(/[\\d.]+px/.exec(this.font)));
  return fillText.apply(this, words);
};
"""


def add_axe(page):
    if not AXE.exists():
        pytest.skip("no axe-core: run python start.py lint page")
    page.evaluate(AXE.read_text(encoding="utf-8"))


class Inspector:
    def __init__(self, page, language):
        self.page, self.language, self.faults = page, language, []
        add_axe(page)

    def look(self, state, needed=""):
        page = self.page
        found = page.evaluate(VIOLATIONS)
        if self.language == "ru":  # whose words are also the longer, so it is the one resized
            found += set(re.findall("[A-Za-z]{2,}", page.evaluate(WORDS))) - NAMES
            for size in WINDOWS if needed else ():
                self.resize(*size)
                found += [f"{it} at {size}" for it in page.evaluate(OUT_OF_VIEW, needed.split())]
                found += page.evaluate(TOO_SMALL)
        self.faults += [f"{state}: {it}" for it in found]

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def smallest_digit(self, width, height):
        """On the cube and on the keypads, as a part of the window's height."""
        self.resize(width, height)
        painted = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
        self.page.evaluate(painted)
        self.page.evaluate(painted)
        key_px = "parseFloat(getComputedStyle(document.querySelector('#layers .key')).fontSize)"
        return self.page.evaluate(f"Math.min({key_px}, ...digitsPx.slice(-20))") / height


@pytest.fixture
def inspect(visit):
    def open_tab(address, language="ru", colours="light"):
        options = {"locale": language, "color_scheme": colours, "reduced_motion": "reduce"}
        return Inspector(visit(address, False, DIGITS, **options), language)

    return open_tab


@pytest.mark.parametrize("looks", [("ru", "light"), ("en", "dark")], ids=" ".join)
@pytest.mark.slow
def test_a_players_states(inspect, serve, visit, home, looks):
    game = SteppedPlay(home)
    inspector = inspect(address := serve(game), *looks)
    page, look = inspector.page, inspector.look
    expect(page.locator("html")).to_have_attribute("lang", inspector.language)
    look("welcome")
    for button in ("pictures", "next", "next"):
        page.click(f"#how-to-{button}")
        look("how to play")
    page.click("#how-to-start")
    wait_for_phase(page, "playing")
    game.run(1000)
    expect(page.locator("#caption")).to_have_text(game.voice.caption("learn_steer_keys"))
    look("lesson", "field caption go turns")
    game.key(page, "l")
    wait_for_phase(page, "list")
    look("list", "field list go turns")
    page.click("[value=standard]")
    look("question")
    game.after(lambda: page.click("#leave-yes"))
    game.run_until("menu")
    wait_for_phase(page, "menu")
    look("menu", "field go")
    game.start(page)
    while not game.all("record"):
        game.play_a_move(page)
    look("playing", "field caption go turns")
    game.key(page, "Space")
    wait_for_phase(page, "paused")
    look("paused")
    game.start(page)
    game.run_until("end")
    wait_for_phase(page, "review")
    look("review", "field step go")

    for rules, steering in (("race", "turns"), ("fly", "one-button"), ("matrix", "one-button")):
        game.choose(page, "rules", rules)
        game.start(page)
        look(rules, f"field go {steering}")
        game.key(page, "Backspace")
        wait_for_phase(page, "review")
    game.choose(page, "rules", "touch")
    game.start(page)
    game.run_until("end")
    wait_for_phase(page, "review")
    look("flat ending", "field go turns")
    page.click("#help")
    look("how to play a flat game")
    page.keyboard.press("Escape")
    visit(address).click("#go")
    expect(page.locator("#turns button").first).to_be_disabled()
    look("another tab")
    assert inspector.faults == []


@pytest.mark.slow
def test_a_missions_states(inspect, serve, home):
    home.mkdir()
    (home / "settings.json").write_text('{"rules": "missions", "mission": 19, "reached": 30}')
    game = SteppedPlay(home)
    inspector = inspect(serve(game))
    page, look = inspector.page, inspector.look
    wait_for_phase(page, "menu")
    expect(page.locator("dialog[open]")).to_have_count(0)  # mission 19 is no beginner's
    look("menu", "field go")
    game.start(page)
    look("playing", "field go turns")
    game.key(page, "l")
    wait_for_phase(page, "list")
    look("list", "field list go turns")
    page.locator("#list button").nth(1).click()
    game.after(lambda: page.click("#leave-yes"))
    game.run(500)
    expect(page.locator("#list button")).to_have_count(30)
    look("every mission", "field list go turns")
    assert inspector.faults == []


@pytest.mark.slow
def test_a_watchers_states(inspect, tmp_path):
    events = simulate(games=2, seed=1)
    demo, words = SteppedDemo(), languages.words("ru")
    with Server(demo, 0) as first:
        inspector = inspect(first.address)
        page, look = inspector.page, inspector.look
        demo.run_until("move")
        wait_for_phase(page, "playing")
        look("demo", "field caption go")
        digits = [inspector.smallest_digit(*size) for size in WINDOWS[:2]]
        demo.run_until("end")
        wait_for_phase(page, "review")
        look("demo's result", "field headline go")
        for width, height in WINDOWS[:2]:
            inspector.resize(width, height)
            size_px = page.evaluate("parseFloat(getComputedStyle(headline).fontSize)")
            assert size_px / height >= 0.04
    expect(page.locator("#notice")).to_be_visible()
    look("stopped")

    def reconnect(phase):
        expect(page.locator("#notice")).to_contain_text(words["notice.restarted"][:-1])
        wait_for_phase(page, phase)
        page.reload()  # to be rid of the notice, which takes room for a few seconds
        wait_for_phase(page, phase)
        add_axe(page)

    with Server(replay_of(tmp_path / "1", events[20:], cut=9), first.port):
        reconnect("review")
        look("replay", "field step go")
        digits += [inspector.smallest_digit(*size) for size in WINDOWS[:2]]
    with Server(view := View(voices.load(inspector.language)), first.port):
        reconnect("menu")
        look("waiting for a brick")
        for event in (*events[:40], {"t": 0, "event": "faults", "faults": ["motor_a"]}):
            view.arrivals.append(event)
        wait_for_phase(page, "playing")
        look("live", "field caption")
        digits += [inspector.smallest_digit(*size) for size in WINDOWS[:2]]
    assert inspector.faults == []
    assert min(digits) >= 0.04
