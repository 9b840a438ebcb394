"""The page's side of the phone as the head, in a browser that imitates an iPad."""

import json

import pytest
from playwright.sync_api import expect

from mindsnake_host import languages, voices
from tests.site.harness import InBrowser
from tests.site.test_in_browser import PHONE, WithPhone, faults_for_a_reader
from tests.support.helpers import wait_until
from tests.web.conftest import TAUGHT
from tests.web.test_interruptions import CALLS

pytestmark = pytest.mark.slow

WORDS = languages.words("en")
LIKE_AN_IPAD = """
Object.defineProperty(screen.orientation, "angle", {value: 90});
window.locks = [];
navigator.wakeLock.request = async () => locks[locks.push({released: false, release() {}}) - 1];
DeviceOrientationEvent.requestPermission = () => new Promise((go) => (window.allow = go));
"""
AREAS_UNDER = """(points) => points.map(([x, y]) =>
    document.elementFromPoint(x, y).closest("[data-area]")?.dataset.area)"""
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_race_through_a_dark_screen_and_a_call_and_then_the_way_out(visit):
    page = visit("?list=lesson,race", LIKE_AN_IPAD + CALLS, **PHONE)
    player = WithPhone(page)
    page.tap("#learn-by-phone")
    assert page.evaluate("locks.length") == 1, "WebKit grants it only just after the tap"
    page.evaluate("allow('granted')")
    wait_until(lambda: player.run(120) or page.is_visible("#phone"))
    points = [(x, y) for y in (0, 30, 400, 843) for x in (0, 128, 131, 258, 261, 389)]
    areas = ["left", "left", "centre", "centre", "right", "right"]
    assert page.evaluate(AREAS_UNDER, points) == areas * 4

    def tap():
        page.touchscreen.tap(195, 30)
        player.run(1200)

    def hold(area):
        page.dispatch_event(f"[data-area={area}]", "pointerdown")
        page.wait_for_timeout(900)
        page.dispatch_event(f"[data-area={area}]", "pointerup")
        player.run(1200)

    player.run(12_000)
    assert player.said()[-3:] == ["phone_hello", "name_lesson", "begin_phone"]
    hold("centre")
    page.touchscreen.tap(380, 30)
    tap()
    tap()
    assert player.last("start")["rules"] == "race"
    page.evaluate("locks[0].released = true")
    tap()
    assert (page.evaluate("locks.length"), len(player.all("move"))) == (2, 1)

    for is_hidden, clip in ((True, "phone_dark"), (False, "rezero_phone")):
        page.evaluate(HIDE, is_hidden)
        player.run(1200)
        assert player.said()[-1] == clip
    tap()
    assert player.last("pause", "resume")["event"] == "resume"

    page.evaluate("call()")
    tap()
    expect(page.locator("#phone-caption")).to_have_text(WORDS["phone.no_sound"])
    expect(page.locator("#phone span")).to_have_text([WORDS["page.unmute"]] * 3)
    page.wait_for_timeout(800)
    page.evaluate("isInCall = false")
    tap()
    wait_until(lambda: player.run(120) or page.inner_text("#phone-caption") == WORDS["phone.aim"])
    assert (player.said()[-1], len(player.all("move"))) == ("rezero_phone", 1)

    hold("left")
    expect(page.locator("#phone-caption")).to_have_text(WORDS["phone.leaving"])
    assert faults_for_a_reader(page) == []
    hold("right")
    expect(page.locator("#turns")).to_be_visible()
    assert ("phone_gone" in player.said(), player.all("end")) == (True, [])


def test_a_small_phone_has_the_lesson_first_and_every_notice_in_view(visit):
    page = visit("", "", **PHONE | {"viewport": {"width": 320, "height": 480}})
    player = InBrowser(page)
    lesson, plug = (page.locator(f"#how-to-{it}").bounding_box() for it in ("start", "plug"))
    assert lesson["y"] < plug["y"]
    for notice in ("#how-to .notice", "#notice"):
        page.evaluate("for (const it of document.querySelectorAll('*')) it.scrollTop = 9999")
        page.set_input_files("#log-file", {"name": "a", "mimeType": "text/plain", "buffer": b"a"})
        expect(page.locator(notice)).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#log-file")).to_have_value("")
        page.keyboard.press("Escape")
        player.run(240)


def test_a_phone_that_cannot_play_the_chosen_game_names_the_one_it_has(visit):
    page = visit("?rules=plc&list=race,fly", LIKE_AN_IPAD + TAUGHT, **PHONE)
    player = WithPhone(page)
    page.tap("#site-bar [data-does=phone]")
    page.evaluate("allow('granted')")
    wait_until(lambda: player.run(120) or page.is_visible("#phone"))
    expect(page.locator("#phone-caption")).to_contain_text("Your game is now “Race”.")


def test_a_frame_that_forbids_the_sensor_is_named_as_the_cause(visit, host):
    frame = """<iframe src="./" width="380" height="800" sandbox="allow-scripts allow-same-origin"
        allow="accelerometer 'none'; gyroscope 'none'; magnetometer 'none'"></iframe>"""
    host.files["portal.html"] = frame.encode()
    game = visit("portal.html", **PHONE | {"is_mobile": False}).frame_locator("iframe")
    game.locator("#site-bar [data-does=phone]").tap()
    expect(game.locator("#notice")).to_contain_text(WORDS["phone.framed"])


def test_a_contests_races_are_handed_in_with_the_phone_in_hand(visit, tmp_path):
    page = visit("?contest=7", LIKE_AN_IPAD + TAUGHT, **PHONE)
    player = WithPhone(page)
    page.tap("#site-bar [data-does=phone]")
    page.evaluate("allow('granted')")
    wait_until(lambda: player.run(120) or page.is_visible("#phone"))
    while not player.all("end"):
        page.touchscreen.tap(195, 400)
        player.run(1200)
    player.run(20_000)

    def hold_right():
        page.evaluate("sounded.length = 0")
        page.dispatch_event("[data-area=right]", "pointerdown")
        page.wait_for_timeout(900)
        page.dispatch_event("[data-area=right]", "pointerup")

    def wait_to_hear(clip):
        length_ms = pytest.approx(voices.load("en").duration_ms(clip), abs=3)
        wait_until(lambda: length_ms in page.evaluate("sounded"))

    hold_right()
    wait_to_hear("phone_group")
    page.fill("#group-name", "Red")
    with page.expect_download():
        page.tap("#group-done")
    with page.expect_download() as download:
        hold_right()
    wait_to_hear("phone_saved")
    expect(page.locator("#phone-caption")).to_contain_text(WORDS["site.group"])
    download.value.save_as(tmp_path / "log")
    start = json.loads((tmp_path / "log").read_text().splitlines()[0])
    assert (start["group"], start["controls"]) == ("Red", "phone")
    assert page.is_visible("#phone")
