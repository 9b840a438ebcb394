"""A game on the page, when its player is away or opens the list."""

import pytest
from playwright.sync_api import expect

from tests.support.helpers import wait_until
from tests.web.harness import announced, wait_for_phase

# As on an iPhone: a context that has met a call never runs again, and no event says so.
CALLS = """
window.isInCall = false;
window.contexts = [];
window.AudioContext = class extends AudioContext {
  isStuck = isInCall;
  constructor() { super(); contexts.push(this) }
  get state() { return this.isStuck ? "interrupted" : super.state }
  resume() { return this.isStuck ? Promise.reject(new Error("In a call")) : super.resume() }
};
window.call = () => {
  isInCall = contexts.at(-1).isStuck = true;
  contexts.at(-1).dispatchEvent(new Event("statechange"));
};
"""


@pytest.mark.slow
def test_a_clock_never_runs_while_the_player_is_away_or_cannot_hear(play):
    keep = """window.AudioContext = class extends AudioContext {
        constructor() { super(); window.sound = this } }"""
    game, page = play(script=keep)
    game.start(page)
    wait_until(lambda: page.evaluate("sound.state") == "running")
    page.evaluate("sound.suspend()")  # as a phone does for a call
    wait_for_phase(page, "paused")
    game.start(page)
    page.evaluate("document.hasFocus = () => false; dispatchEvent(new Event('blur'))")
    wait_for_phase(page, "paused")
    game.key(page, "Space")  # a game that goes on with nobody there is paused again
    wait_until(lambda: len(game.all("pause")) == 3)
    assert game.run_until("move", limit_ms=20_000) is None


@pytest.mark.slow
def test_the_list_ends_no_game_unasked_and_escape_closes_it(play):
    game, page = play()
    game.start(page)
    game.key(page, "l")
    page.locator("#list").get_by_text("Race").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("switch to “Race”?")
    page.keyboard.press("Escape")
    expect(page.get_by_role("application", name="Game")).to_be_focused()
    game.key(page, "ArrowUp")
    expect(page.locator("#list [aria-current=true]")).to_have_text("Change the pace")
    page.keyboard.press("Space")
    expect(page.get_by_role("alertdialog")).to_contain_text("change the pace?")
    page.keyboard.press("Enter")
    game.key(page, "Escape")
    wait_for_phase(page, "playing")
    assert game.all("end") == []


@pytest.mark.slow
def test_during_a_call_a_game_stays_paused_and_afterwards_a_new_context_sounds(play):
    game, page = play(script=CALLS)
    game.start(page)
    wait_until(lambda: page.evaluate("contexts[0].state") == "running")
    page.evaluate("call()")
    expect(page.locator("#advice")).to_contain_text("as during a call")
    expect(page.get_by_role("log")).to_contain_text("as during a call")
    announced(page)
    page.click("#go")
    expect(page.get_by_role("log")).to_contain_text("as during a call")
    assert game.run_until("resume", "move", limit_ms=20_000) is None
    assert game.all("resume") == []

    page.evaluate("isInCall = false; sounded.length = 0")
    game.after(page.locator("#go").click)
    assert game.run_until("move", limit_ms=20_000)
    wait_until(lambda: page.evaluate("sounded.length"))
    assert page.evaluate("contexts.at(-1).state") == "running"
