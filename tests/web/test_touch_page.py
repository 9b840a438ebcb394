"""The page on a touch screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.harness import wait_for_phase

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
KEY_NAMES = re.compile(r"\b(?:Space|space|Esc|Backspace|arrows?|[Pp]ress \w|[FHLWS] )\b")


@pytest.mark.slow
def test_a_player_with_a_touch_screen_hears_and_reads_of_no_key(play):
    game, page = play(**PHONE)
    texts = []

    def tap(name, phase):
        page.get_by_role("button", name=name, exact=True).tap()
        wait_for_phase(page, phase)
        game.run(3000)
        texts.append(page.inner_text("body"))

    game.run(9000)
    tap("Games", "list")
    tap("Close", "menu")
    tap("Play", "playing")
    tap("closer", "playing")
    tap("Pause", "paused")
    tap("End", "paused")
    tap("End the game", "review")
    page.get_by_role("button", name="How to play").tap()
    for _ in range(2):
        page.get_by_role("button", name="Next", exact=True).tap()
        texts.append(page.inner_text("dialog[open]"))
    clips = [it["clip"] for it in game.all("say")]
    assert clips[:5] == ["hello", "list_hint_touch", "level", "1", "begin_touch"]
    assert KEY_NAMES.findall(" ".join([*texts, *map(game.voice.caption, clips)])) == []

    page.keyboard.press("Escape")  # a keyboard after all
    expect(page.locator("#go-key")).to_have_text("Space")
    game.key(page, "l")
    game.run(3000)
    assert game.last("say")["clip"] == "list_help_keys"


@pytest.mark.slow
def test_a_chosen_game_comes_into_view_with_all_that_it_offers(play):
    game, page = play("endless", **PHONE, locale="ru")  # whose words are the longer
    has_head = {(390, 844): True, (844, 390): True, (360, 640): False, (390, 664): False}
    for rules, steering in [("standard", "#turns"), ("plc", "#turns"), ("fly", "#one-button")]:
        page.set_viewport_size({"width": 360, "height": 640})
        page.locator(f"[value={rules}]").scroll_into_view_if_needed()
        expect(page.locator("#field")).not_to_be_in_viewport(ratio=0.99)
        game.after(page.locator(f"[value={rules}]").tap)
        expect(page.locator("#field")).to_be_in_viewport(ratio=0.99)
        game.after(page.locator("#go").tap)
        wait_for_phase(page, "playing")
        for (width, height), fits in has_head.items():
            page.set_viewport_size({"width": width, "height": height})
            shows_head = fits and rules == "standard"
            expect(page.locator("#head")).to_be_visible(visible=shows_head)
            for part in ("#field", "#go", steering, "#others", *["#head"] * shows_head):
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        page.tap("[data-key=end]")
        wait_for_phase(page, "paused")
        page.tap("#leave-no")
        assert len(game.all("end")) == len(game.all("start")) - 1
        page.tap("[data-key=end]")
        game.after(page.locator("#leave-yes").tap)
        wait_for_phase(page, "review")


@pytest.mark.slow
def test_after_a_game_the_voice_names_the_button_that_the_page_has(play):
    game, page = play(**PHONE)
    for rules in ("standard", "race", "fly"):
        page.locator(f"[value={rules}]").tap()
        expect(page.locator("#headline")).to_have_text(re.compile(rules, re.IGNORECASE))
        game.after(page.locator("#go").tap)
        if rules == "race":
            expect(page.locator("#go")).to_have_text("Move")
            for _ in range(2):
                game.after(page.locator("#go").click)  # so soon, a tap would be a double one
        game.run_until("end")
        seen = len(game.all("say"))
        game.run(50_000)  # with a reminder
        wait_for_phase(page, "review")
        said = " ".join(game.voice.caption(it["clip"]) for it in game.all("say")[seen:])
        assert set(re.findall("Tap (Play.*?) (?:to|for) ", said)) == {page.inner_text("#go")}
