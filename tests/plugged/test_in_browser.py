"""A brick on the cable of Chromium, through fakes of WebHID and WebUSB."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from mindsnake_host import languages
from mindsnake_host.controls.troubles import TROUBLES
from tests.plugged.harness import Ev3OnCable, NxtOnCable, Player, fake_usb
from tests.site.harness import AS_ON_HTTP
from tests.support.board.nxt import needs_firmware
from tests.support.helpers import wait_until, ways_by_ear
from tests.web.conftest import EARS, TAUGHT
from tests.web.harness import SteppedPlay, announced
from tests.web.test_every_state import VIOLATIONS, add_axe

pytestmark = pytest.mark.slow

WORDS = languages.words("en")
USUAL = {"locale": "en-GB", "reduced_motion": "reduce"}
BRICKS = [Ev3OnCable, pytest.param(NxtOnCable, marks=needs_firmware)]
WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140.0.0.0"
LINUX = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0"
WAKE_LOCK = """window.isAwake = false;
    navigator.wakeLock.request = async () => ((isAwake = true), {release: () => (isAwake = false)});
"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def visit(browser):
    """Opens a tab of a new player. The test fails if a script does."""
    complaints = []

    def open_tab(address, *scripts, **options):
        context = stack.enter_context(browser.new_context(**USUAL, **options))
        context.on("weberror", lambda it: complaints.append(it.error.stack))
        for text in (EARS, AS_ON_HTTP, *scripts):
            context.add_init_script(f"if (location.protocol !== 'about:') {{ {text} }}")
        page = context.new_page()
        page.goto(address)
        return page

    with ExitStack() as stack:
        yield open_tab
    assert complaints == []


def plug_in(player, within="#plug"):
    name = player.cable.kind.upper()
    player.page.locator(within).get_by_role("button", name=f"Play with an {name}").click()
    wait_until(lambda: player.page.evaluate("window.chosenMs"))
    player.wait_for("rest")
    assert not player.cable.is_menu_live


def faults_for_a_reader(page):
    add_axe(page)
    page.evaluate("cable.hasRealTimers = true")  # which axe-core needs
    violations = page.evaluate(VIOLATIONS)
    page.evaluate("cable.hasRealTimers = false")
    return violations


def shows(player, trouble):
    expect(player.page.locator("#plug-trouble")).to_have_text(WORDS[f"plug.{trouble}"])


@pytest.mark.parametrize("cable", BRICKS)
def test_from_the_first_screen_the_bot_finishes_the_lesson_and_wins(visit, host, cable):
    address = f"{host.address}?seed=1&list=lesson,standard"
    player = Player(visit(address, fake_usb(cable.kind)), cable())
    assert faults_for_a_reader(player.page) == []
    plug_in(player, within="dialog[open]")
    player.let_bot_play(games=2)
    assert player.of("start", "rules") == ["lesson", "beat", "standard"]
    assert player.of("end", "result") == ["win"] * 3
    assert ways_by_ear(player.heard) == player.of("move", "direction")
    assert player.page.evaluate("sounded.length") > 100
    expect(player.page.locator("#record")).to_have_text("9")
    assert not any(port.is_powered for port in player.robot.ports.values())


@pytest.mark.parametrize("cable", BRICKS)
def test_a_pulled_cable_a_hidden_tab_a_second_tab_a_contest_and_leaving(visit, host, cable):
    page = visit(f"{host.address}?seed=1", fake_usb(cable.kind), TAUGHT, WAKE_LOCK)
    player = Player(page, cable())
    plug_in(player)
    assert page.evaluate("isAwake"), "nobody touches the computer, so its screen would go dark"
    player.press("left")
    player.wait(5)
    player.point("up")
    player.wait_for("up")
    expect(page.locator("#points")).to_have_text("upward")
    expect(page.locator("#turns")).to_be_hidden()

    player.set_cable(False)
    assert player.wait(20) == ["plug_lost", "plug_care"]
    shows(player, "lost")
    assert faults_for_a_reader(page) == []
    player.set_cable(True)
    player.wait_for("tick")
    assert player.of("move", "direction") == ["up"]

    page.evaluate(HIDE, True)
    assert "plug_hidden" in player.wait(15)
    page.evaluate(HIDE, False)
    player.wait(5)
    assert (len(player.of("move")), player.of("end")) == (1, [])

    second = page.context.new_page()
    second.goto(host.address)
    other = Player(second, Ev3OnCable())
    wait_until(lambda: other.step() or second.locator("#plug-trouble").is_visible())
    shows(other, "in_use")
    second.close()

    player.press("back")
    player.wait(2)
    page.get_by_role("button", name="Today's race").first.click()
    player.robot.turn(0, 0)
    player.wait_for("rest")
    player.let_bot_play(games=1)
    assert (player.of("end", "result")[-1], "contest" in player.of("start")[-1]) == ("win", True)

    page.get_by_role("button", name="Play without it").click()
    player.wait_for("plug_menu_back")
    shows(player, "given_back")
    player.wait(20)
    assert player.cable.is_menu_live
    assert not page.evaluate("isAwake")
    expect(page.locator("#turns")).to_be_visible()
    page.reload()
    player = Player(page, player.cable)
    player.wait(10)
    assert player.cable.is_menu_live, "the player has chosen the keys"


@pytest.mark.parametrize("cable", BRICKS)
def test_a_brick_that_was_allowed_is_found_by_itself_and_waits_for_sound(visit, host, cable):
    # Playwright's own calls count as gestures, so the page is told that there was none.
    no_gesture = """localStorage.isAllowed = "yes";
        Object.defineProperty(navigator, "userActivation", {value: {hasBeenActive: false}});"""
    page = visit(host.address, no_gesture, fake_usb(cable.kind, isIn=False), TAUGHT)
    player = Player(page, cable())
    player.wait(2)
    expect(page.locator("#unplug")).to_be_hidden()
    player.set_cable(True)
    wait_until(lambda: player.step() or not player.cable.is_menu_live)
    player.press("left")
    player.wait(2)
    shows(player, "no_sound")
    assert player.of("start") == []
    page.evaluate("navigator.userActivation.hasBeenActive = true")
    page.keyboard.press("Space")
    player.wait_for("rest")
    assert player.of("start") == []
    expect(page.locator("#plug-trouble")).to_be_hidden()


@pytest.mark.parametrize(
    ("kind", "agent", "faults"),
    [
        ("ev3", LINUX, {"no_ev3": "isIn", "blocked": "isBlocked", "no_permission": "openError"}),
        ("nxt", LINUX, {"no_nxt": "isIn", "no_permission": "openError", "in_use": "claimError"}),
        ("nxt", WINDOWS, {"blocked": "isBlocked", "no_driver": "claimError"}),
    ],
)
def test_a_brick_that_will_not_open_is_explained(visit, host, kind, agent, faults):
    page = visit(host.address, fake_usb(kind), TAUGHT, user_agent=agent)
    player = Player(page, Ev3OnCable())
    player.wait_for("again_keys")
    denial = "NotAllowedError" if kind == "ev3" else "SecurityError"
    settings = {
        "isIn": "setCable(false)",
        "isBlocked": "cable.isBlocked = true",
        "openError": f"cable.openError = '{denial}'",
        "claimError": "cable.claimError = 'NetworkError'",
    }
    for trouble, fault in faults.items():
        page.evaluate("delete localStorage.isAllowed; cable.isBlocked = cable.openError = null")
        page.evaluate(f"setCable(true); {settings[fault]}")
        page.locator(f"#plug [data-plug={kind}]").click()
        text = WORDS[f"plug.{trouble}"].partition("\n")[0]
        wait_until(lambda: player.step() or text in page.inner_text("header"))  # noqa: B023
        assert tuple(player.wait(12))[: len(TROUBLES[trouble])] == TROUBLES[trouble]
    wait_until(lambda: player.step() or text in " ".join(announced(page)))
    page.keyboard.press("Space")
    assert "start" in player.wait(3)


def test_a_dialog_another_voice_and_a_guard_that_has_ended_strand_nobody(visit, host):
    page = visit(f"{host.address}?seed=1&pace=slower", fake_usb("ev3"), TAUGHT)
    player = Player(page, Ev3OnCable())
    plug_in(player)
    player.press("left")
    player.wait(2)
    page.get_by_role("button", name="How to play").click()
    player.wait_for("pause_help")
    player.press("centre")
    player.wait(1)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert player.of("pause", "reason") == player.of("resume", "reason") == ["player"]

    page.locator("[name=voice][value=ru]").click()
    player.wait(1)
    wait_until(lambda: player.step() or page.locator("#plug-trouble").is_hidden())
    if len(player.of("pause")) > len(player.of("resume")):  # while the voice was on its way
        player.press("centre")
    player.wait_for("tick")

    player.robot.press("back", hold_ms=3500)
    player.wait_for("plug_go_on")
    said = len(player.of("say"))
    page.locator("#plug [data-plug=ev3]").click()
    wait_until(lambda: player.step() or not player.cable.is_menu_live)
    player.wait_for("rest")
    assert not [clip for clip in player.of("say", "clip")[said:] if clip.endswith("_keys")]


def test_a_browser_with_neither_interface_says_which_to_use(visit, host):
    page = visit(host.address, fake_usb("ev3", isSupported=False), TAUGHT)
    player = Player(page, Ev3OnCable())
    for kind in ("ev3", "nxt"):
        page.locator(f"#plug [data-plug={kind}]").click()
        player.wait_for("plug_browser")
        shows(player, "no_support")


class OnServedPage(Player):
    """The server's clock stands still while a request or its reply is on the socket."""

    def __init__(self, page, cable, game):
        super().__init__(page, cable)
        self._game = game

    def step(self):
        received = len(self._game.received)
        self._game.run(self.STEP_MS)
        self.exchange(self.STEP_MS)
        # The first reply is enough. If the program answers it at once, the next step gets that.
        while self._is_waiting and len(self._game.received) == received:
            self.exchange(1)

    @property
    def _is_waiting(self):
        controls = self._game.live.controls
        return controls.name == "ev3" and controls._conversation._is_waiting


def test_on_the_served_page_an_ev3_plays_and_an_nxts_owner_is_told_the_command(visit, serve, home):
    game = SteppedPlay(home / "play", "practice")
    script = fake_usb("ev3", isOnVirtualTime=False, reportBytes=64)
    page = visit(serve(game), script, TAUGHT)
    player = OnServedPage(page, Ev3OnCable(report_bytes=64), game)
    page.locator("#plug [data-plug=nxt]").click()
    player.wait_for("plug_command")
    expect(page.locator("#plug-trouble")).to_contain_text("mindsnake nxt --view")
    plug_in(player)
    player.let_bot_play(games=1)
    assert player.of("end", "result") == ["win"]

    second = page.context.new_page()
    second.goto(page.url)
    second.evaluate("setCable(false)")  # each tab has a fake of its own
    game.after(second.get_by_role("button", name="Play here").click)
    wait_until(lambda: player.step() or player.cable.is_menu_live)
