"""A pupil's and a teacher's way through the built site."""

import re

import pytest
from playwright.sync_api import expect

from mindsnake_host import languages
from tests.site.harness import InBrowser
from tests.site.test_in_browser import faults_for_a_reader
from tests.support.racing import race, save
from tests.web.conftest import TAUGHT

pytestmark = pytest.mark.slow

WORDS = languages.words("en")
AS_SAFARI = """
navigator.standalone = false;
navigator.storage.persist = async () => (window.hasAskedToLast = true);
"""
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""


def download(page, act, folder):
    with page.expect_download() as got:
        act()
    got.value.save_as(path := folder / got.value.suggested_filename)
    return path


def test_a_group_races_reloads_and_hands_in_and_its_teacher_ranks_it(visit, host, tmp_path):
    allowed = ["clipboard-read", "clipboard-write"]
    page = visit("?contest=1203&pace=slow", TAUGHT + ";" + AS_SAFARI, permissions=allowed)
    player = InBrowser(page)
    player.go()
    won = player.finish(has_clock=False)
    expect(page.locator("#notice")).to_have_text(WORDS["site.home_screen"])
    assert page.evaluate("hasAskedToLast")
    player.run(20_000)
    for _ in ("start", "move"):
        player.go()
        player.run(600)

    page.reload()
    player = InBrowser(page)
    expect(page.locator("#notice")).to_contain_text("It counts as far as it got. Length 1.")
    player.click("#more-open")
    player.click("#more [data-does=demo]")
    assert "contest" not in page.url
    player.click("#site-bar [data-does=back]")
    assert page.url == f"{host.address}?contest=1203&pace=slow"

    player.click("#share [data-does=hand-in]")
    page.keyboard.press("Enter")
    expect(page.locator("#group-fault")).to_have_text(WORDS["site.no_group"])
    assert faults_for_a_reader(page) == []
    page.keyboard.type("<b>Red c")
    first = download(page, lambda: page.keyboard.press("Enter"), tmp_path / "logs")
    player.run(600)
    assert (first.name, player.all("start")[1:]) == ("mindsnake-race-1203-b-Red-c.jsonl", [])
    again = download(page, lambda: player.click("#share [data-does=hand-in]"), tmp_path)
    assert again.read_text() == first.read_text()
    player.click("#share [data-does=copy]")
    expect(page.locator("#notice")).to_have_text(WORDS["site.copied"])
    assert re.fullmatch(
        r"MindSnake 3D, race 1203\. <b>Red c\. Length 9 in [\d.]+ s\. Keys and touch, try 1 of 2\. "
        + re.escape(f"{host.address}?contest=1203"),
        page.evaluate("navigator.clipboard.readText()"),
    )
    player.click("#more-open")
    records = download(page, lambda: player.click("#more [data-does=save-records]"), tmp_path)
    page.evaluate("localStorage.clear()")
    page.set_input_files("#records-file", records)
    expect(page.locator("#notice")).to_have_text(WORDS["site.records_opened"])
    expect(page.locator("#record")).to_have_text("9")

    sent = len(host.sent)
    save(tmp_path / "logs/Ann/mindsnake-race-1203.jsonl", race(length=4, controls="keys"))
    page.evaluate(DROP, [first.name, first.read_text()])
    expect(page.locator("#table-grid .name b")).to_have_text(["<b>Red c"])
    page.set_input_files("#table-folder", tmp_path / "logs")
    expect(page.locator("#table-grid .name b")).to_have_text(["<b>Red c", "Ann"])
    expect(page.locator("#table-grid .effort b").first).to_have_text(
        f"{won['time_ms'] / 1000:.2f} s"
    )
    assert faults_for_a_reader(page) == []
    player.click("#table-grid button")
    expect(page.locator("#tagline")).to_have_text("Replay of <b>Red c")
    player.click("#table-back")
    expect(page.locator("#table-grid button").first).to_be_focused()
    assert host.sent[sent:] == []


def test_a_portals_sandbox_gets_no_false_success(visit, host):
    host.files["portal.html"] = (
        b'<iframe sandbox="allow-scripts allow-same-origin" src="./?rules=race&seed=1" '
        b'width="1200" height="680"></iframe>'
    )
    page = visit("portal.html")
    frame = page.frames[1]
    frame.keyboard = page.keyboard
    player = InBrowser(frame)
    player.click("#go")
    player.finish(has_clock=False)
    for deed, why, text in (
        ("#share [data-does=save]", "may forbid downloads", '"event": "end"'),
        ("#site-bar [data-does=own-tab]", "open a new tab yourself", "?rules=race&seed=1"),
    ):
        player.click(deed)
        expect(frame.locator("#by-hand-why")).to_contain_text(why)
        assert text in frame.input_value("#by-hand-text")
        expect(frame.locator("#notice")).to_be_hidden()
        player.click("#by-hand-close")

    page.evaluate("document.body.append(document.createElement('textarea'))")
    frame.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    player.click("#share [data-does=copy]")
    line = frame.input_value("#by-hand-text")
    frame.click("#by-hand-copy", timeout=5000)
    expect(frame.locator("#by-hand .notice")).to_have_text(WORDS["site.text_copied"])
    page.press("textarea", "ControlOrMeta+v")
    assert page.input_value("textarea") == line


def test_the_first_visits_welcome_does_not_cover_the_table(visit, tmp_path):
    page = visit("", "")
    expect(page.locator("#how-to")).to_be_visible()
    page.evaluate(DROP, ["Red.jsonl", save(tmp_path / "Red.jsonl", race()).read_text()])
    expect(page.locator("#how-to")).to_be_hidden()


def test_a_reload_stays_at_the_mission_that_a_link_has_led_to(visit):
    page = visit("?mission=2&pace=slow", TAUGHT)
    player = InBrowser(page)
    expect(page.locator("#site-bar [data-does=today]")).to_be_hidden()
    player.go()
    assert player.finish(has_clock=False)["result"] == "win"
    player.run(20_000)
    page.reload()
    player = InBrowser(page)
    player.go()
    player.run(600)
    assert [player.last("start")[it] for it in ("mission", "rules")] == [3, "missions"]
    assert "pace=slow" in page.url


def test_a_racer_is_warned_as_soon_as_the_cube_is_switched_on(visit):
    page = visit("?contest=1203", TAUGHT)
    player = InBrowser(page)
    expect(page.locator("#site-bar [data-does=today]")).to_be_hidden()
    player.click("#show")
    expect(page.locator("#notice")).to_have_text(WORDS["notice.no_place"])
