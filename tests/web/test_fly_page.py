"""The fly, which has one button and no snake."""

import re

import pytest
from playwright.sync_api import expect

from mindsnake.cube import address
from mindsnake_host.sim import simulate
from tests.web.harness import SteppedDemo, drawn, replay_of, wait_for_phase

SNAKE_WORDS = re.compile(r"snake|head|food|length|tail|motor", re.I)


def snake_words(page):
    return SNAKE_WORDS.findall(str(page.locator(":is(#stage, #robot):visible").all_inner_texts()))


def until_it_is_out(game):
    """The last call has no move."""
    while game.run_until("say")["t"] == game.last("move", "round")["t"] or not game.all("move"):
        pass


def test_it_is_caught_with_the_big_button_paused_missed_and_reviewed(play):
    game, page = play("fly")
    found = snake_words(page)
    game.start(page)
    expect(page.locator("#turns")).to_be_hidden()
    until_it_is_out(game)
    game.after(page.get_by_role("button", name="It's out!").click)
    game.run(1000)
    expect(page.locator("#speech")).to_contain_text("♪ caught")
    expect(page.locator("#score")).to_have_text("1")
    expect(page.locator("#level")).to_have_text("2")
    expect(page.locator("#record")).to_have_text("1")
    found += snake_words(page)
    game.after(page.locator("#go").click)
    expect(page.locator("#advice")).to_have_text("When you go on, this level starts again.")
    game.start(page)
    way = game.run_until("end")["direction"]

    cell = "{} {}".format(*address(game.last("move")["body"][0]))
    expect(page.locator("#headline")).to_have_text("It got away. A new record!")
    expect(page.locator("#step-text")).to_contain_text(
        f"{game.voice.caption(way)} from {cell}, out of the cube."
    )
    assert list(drawn(page)) == [cell]
    expect(page.locator("label:has([value=fly])")).to_contain_text("best 1")
    page.keyboard.press("Home")
    expect(page.locator("#step-text")).to_contain_text("Level 1 starts at 2 5.")
    assert found + snake_words(page) == []


@pytest.mark.slow
def test_it_is_watched_and_replayed(serve, visit, tmp_path):
    page = visit(serve(demo := SteppedDemo("fly")), has_touch=True)
    demo.run(120_000, lambda: len(demo.all("round")) == 2)
    expect(page.locator("#picture")).to_have_text("The fly is at 2 5.")
    assert snake_words(page) == []
    page = visit(serve(replay_of(tmp_path / "fly", simulate(rules="fly", seed=1))))
    wait_for_phase(page, "review")
    page.keyboard.press("End")
    expect(page.locator("#games label")).to_have_text("1. The fly Won. Score 12.")
    assert snake_words(page) == []
