"""The site on ordinary hosts: during an upload, with odd headers, and with no network."""

import json
import zipfile

import pytest

from mindsnake_host import languages, voices
from mindsnake_host.voices.clips import CLIPS
from tests.release.test_released_1_2 import FIXTURES
from tests.site.harness import InBrowser, next_release
from tests.site.test_in_browser import (
    WORDS,
    expect,
    faults_for_a_reader,
    sounded_ms,
)
from tests.support.helpers import wait_until
from tests.web import firefox
from tests.web.conftest import TAUGHT

pytestmark = pytest.mark.slow

# Looks for a new release, and gives what has become of its worker.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && !/activated|redundant/.test(worker.state))
        await new Promise((go) => (worker.onstatechange = go));
    return worker?.state;
}"""
# Lets a test do at once what the page does once a minute.
MINUTES = """
const often = setInterval, jobs = [];
window.setInterval = (job, ms) => (ms === 60000 ? jobs.push(job) : often(job, ms));
window.passMinute = () => jobs.forEach((job) => job());
"""
LENGTHS_MS = """async (name) => {
    const pack = await (await loading.part(SITE.voices[name])).arrayBuffer();
    const context = new OfflineAudioContext(1, 1, 48000), lengths = [];
    for (let at = 0; at < pack.byteLength; ) {
        const clip = pack.slice(at + 4, (at += 4 + new DataView(pack).getUint32(at)));
        lengths.push((await context.decodeAudioData(clip)).duration * 1000);
    }
    return lengths;
}"""
IS_KEPT = "async (top) => Boolean(await caches.match(top))"


def changed(files, ending, change):
    return {name: change(it) if name.endswith(ending) else it for name, it in files.items()}


def still_valid(script):
    """Of the same size, and with no error in it."""
    return script.replace(b"// ", b"//.", 1)


def go_offline(page, host):
    wait_until(lambda: page.evaluate(IS_KEPT, host.address))
    page.evaluate("navigator.serviceWorker.ready")
    host.is_down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_only_a_whole_release_is_taken_and_a_tab_in_front_changes_between_games(visit, host, built):
    page = visit("?rules=practice", f"{TAUGHT};{MINUTES}", goes_offline=True)
    player, new = InBrowser(page), next_release(built)
    player.go()
    player.run(500)
    page.evaluate(
        "navigator.serviceWorker.ready"
    )  # the old release is kept before the upload begins
    for upload in (
        {name: it for name, it in new.items() if "/" not in name},
        changed(new, "/words.js", lambda it: it[: len(it) // 2]),
        changed(new, "/words.js", lambda it: b""),
        changed(new, "/words.js", still_valid),
        changed(new, "/files-packed.bin", lambda it: it[:4] + b"\1" + it[5:]),
    ):
        host.files = built | upload
        assert page.evaluate(UPDATE) == "redundant"

    host.files = built | new
    page.evaluate("passMinute()")
    wait_until(lambda: page.evaluate("caches.keys()") == [f"{host.address}game-new/"])
    go_offline(page, host)
    assert player.finish(has_clock=False)["result"] == "win"
    player.run(20_000)
    expect(page.locator("#new-release")).to_be_visible()
    with page.expect_navigation():
        player.go()
    expect(page.locator("#notice")).to_have_text(WORDS["loading.updated"])
    assert page.evaluate("SITE.folder") == "game-new/"


def test_a_first_visit_during_an_upload_says_so_and_the_next_one_plays(visit, host, built):
    host.files = changed(built, ("/words.js", "/theme.css"), lambda it: it + b"\n")
    page = visit(may_fail=True)
    expect(page.locator("#loading-text")).to_have_text(WORDS["loading.changed"])
    host.files = built
    page.goto(host.address + "?again")
    page.wait_for_selector("#main")
    expect(page.locator("#loading")).to_be_hidden()


def test_a_browser_that_holds_release_1_2_moves_on_with_its_voice(visit, host, built):
    with zipfile.ZipFile(FIXTURES / "site.zip") as archive:
        old = {name: archive.read(name) for name in archive.namelist()}
    about = json.loads(old["offline.js"].splitlines()[0].removeprefix(b"const SITE = ")[:-1])
    stand_ins = {about["folder"] + it: bytes(about["sizes"].get(it, 0)) for it in about["files"]}
    host.files = stand_ins | old | {"icon.png": built["icon.png"]}
    page = visit(may_fail=True, goes_offline=True)
    page.evaluate("""async () => {
        await (await caches.open(document.baseURI)).put(SITE.voices.ru, new Response(""));
        await navigator.serviceWorker.register("../offline.js");
        await new Promise((go) => (navigator.serviceWorker.onmessage = go));
    }""")
    host.files = built
    page.reload()  # a browser looks for a new worker by itself, even if the old page cannot start
    folder = next(it for it in built if it.startswith("game-")).partition("/")[0]
    wait_until(lambda: page.evaluate("caches.keys()") == [f"{host.address}{folder}/"])
    go_offline(page, host)
    page.goto(host.address + "?voice=ru")
    InBrowser(page).click("#go")
    assert sounded_ms(page)
    expect(page.locator("html")).to_have_attribute("lang", "ru")


@pytest.mark.parametrize("voice", ["en", "ru"])
def test_the_least_helpful_host_costs_7_mb_and_the_game_installs_and_plays_offline(
    visit, host, voice
):
    host.compresses, host.headers = False, {"Cache-Control": "no-store", "Vary": "*"}
    host.types = {ending: f"{it}; charset=windows-1251" for ending, it in host.types.items()}
    host.files = {name: it for name, it in host.files.items() if not name.endswith(".wasm")}
    host.files["index.html"] += b"<!-- added by the host -->"
    page = visit("?pace=slow&list=race,standard", locale=voice, goes_offline=True)
    InBrowser(page)
    page.evaluate("navigator.serviceWorker.ready")
    assert sum(size for _, size in host.sent) <= 7_000_000
    assert {name for name, _ in host.sent} <= set(host.files)
    assert page.get_attribute("html", "lang") == voice

    cdp = page.context.new_cdp_session(page)
    errors = cdp.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {it["errorId"] for it in errors} <= {"in-incognito"}  # as every test's window is
    manifest = cdp.send("Page.getAppManifest")["manifest"]
    assert (manifest["startUrl"], manifest["scope"]) == (page.url, host.address)
    for link in ("[rel=apple-touch-icon]", "[rel=manifest]"):
        assert page.evaluate(
            "async (it) => (await fetch(document.querySelector(it).href)).ok", link
        )

    page.evaluate("async () => { for (const it of await caches.keys()) await caches.delete(it) }")
    page.reload()
    page.wait_for_selector("#main")
    go_offline(page, host)
    page.reload()
    page.wait_for_selector("#main")


@pytest.mark.parametrize("name", ["en", "ru"])
def test_every_clip_keeps_its_length_when_it_is_compressed(visit, name):
    """The game times its speech by the lengths of the WAV files."""
    page = InBrowser(visit()).page
    wanted_ms = [voices.load(name).duration_ms(clip) for clip in CLIPS]
    assert page.evaluate(LENGTHS_MS, name) == pytest.approx(wanted_ms, abs=3)


def test_offline_the_page_says_what_is_missing_and_the_game_goes_on(visit, host):
    page = visit(goes_offline=True)
    player = InBrowser(page)
    go_offline(page, host)
    missing = WORDS["loading.no_voice"].format(voice=languages.words("ru")["language.name"])

    player.click("[name=voice][value=ru]")
    expect(page.locator("#notice")).to_have_text(missing)
    expect(page.locator("[name=voice][value=en]")).to_be_checked()
    page.evaluate("sounded.length = 0")
    player.click("#go")
    player.run(30_000, ["move", "pause"])
    heard_ms = sounded_ms(page)[-1]
    assert min(abs(voices.load("en").duration_ms(it) - heard_ms) for it in player.said()) < 3
    player.run(30_000, ["move", "pause", "end"])
    assert (bool(player.all("move")), player.all("pause")) == (True, [])

    page.click("#more-open")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name=WORDS["site.licences"]).click()
    expect(opened.value.locator("body")).to_contain_text(WORDS["loading.not_kept"])
    expect(page.locator("#main")).to_be_visible()

    page.goto(host.address + "?demo&voice=ru")
    expect(page.locator("#notice")).to_have_text(missing)
    expect(page.locator("#tagline")).to_have_text(WORDS["page.tagline_demo"])


@pytest.mark.parametrize(
    ("policy", "entry"),
    [
        ("default-src 'self'", "no_script"),
        ("default-src 'self' 'unsafe-inline' 'unsafe-eval'", "policy"),
        ("default-src 'self' 'unsafe-inline' blob:", "policy"),
    ],
)
def test_a_policy_that_blocks_the_game_is_named(visit, host, policy, entry):
    host.headers["Content-Security-Policy"] = policy
    expect(visit(may_fail=True).get_by_text(WORDS[f"loading.{entry}"])).to_be_visible()


@pytest.mark.parametrize("headers", [{}, {"Access-Control-Allow-Origin": "*"}])
def test_a_frame_with_no_origin_is_named(visit, host, headers):
    host.headers |= headers
    host.files["portal.html"] = b'<iframe sandbox="allow-scripts" src="./"></iframe>'
    game = visit("portal.html", may_fail=True).frame_locator("iframe")
    expect(game.locator("#loading-text")).to_contain_text("allow-same-origin")
    expect(game.locator("#loading-detail")).to_have_text(host.address)


def test_styles_of_the_wrong_type_are_named_and_are_not_kept(visit, host):
    host.types = host.types | {".css": "text/plain"}
    page = visit(goes_offline=True)
    expect(page.locator("#loading-text")).to_have_text(WORDS["loading.type"], timeout=20_000)
    expect(page.locator("#loading-detail")).to_contain_text("theme.css: text/plain")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    host.types = host.types | {".css": "text/css"}
    page.click("#loading-again")
    page.wait_for_selector("#main")


def test_the_policy_that_the_page_asks_for_is_enough(visit, host):
    policy = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:"
    host.headers["Content-Security-Policy"] = policy
    page = InBrowser(visit()).page
    expect(page.locator("#no-script, #loading >> visible=true")).to_have_count(0)


def test_a_page_that_the_host_has_minified_says_so_with_no_script(visit, host):
    host.files["index.html"] = host.files["index.html"].replace(b"\n  ", b"\n")
    page = visit(may_fail=True)
    for language in languages.names():
        expect(page.get_by_text(languages.words(language)["loading.no_script"])).to_be_visible()
    assert faults_for_a_reader(page) == []


def test_firefox_also_refuses_a_module_by_its_hash(request, host, built):
    host.files = changed(built, "/cells.js", still_valid)
    tab = firefox.Tab(request.getfixturevalue("_firefox"))
    try:
        tab.goto(host.address)
        wait_until(lambda: tab.text_content("#loading-text") == WORDS["loading.changed"])
    finally:
        tab.close()
