"""The four flat games' controls, in a real browser."""

import pytest
from playwright.sync_api import expect

from mindsnake_host import voices
from tests.support.helpers import wait_until
from tests.web.harness import KEYS, wait_for_phase

PIXEL = """([across, down]) => {
    const {width, height} = board;
    return [...board.getContext("2d").getImageData(width * across, height * down, 1, 1).data];
}"""


def next_move(game):
    return game.run_until("move", "end")["direction"]


@pytest.mark.slow
def test_arrow_keys_steer_all_four_and_two_quick_turns_both_count(play):
    game, page = play()
    for rules, turns in [
        ("matrix", "up left down right"),
        ("plc", "up left down right"),
        ("touch", "up left down right"),
        ("feast", "left up right up"),
    ]:
        game.choose(page, "rules", rules)
        expect(page.locator("#headline")).to_have_text(rules, ignore_case=True)
        game.key(page, "ArrowDown")
        assert game.last("start")["rules"] == rules
        game.run_until("move")
        ways = turns.split()
        for pair in (ways[:2], ways[2:]):
            for way in pair:
                game.key(page, KEYS[way])
            assert [next_move(game), next_move(game)] == pair
        game.key(page, "Backspace")
        wait_for_phase(page, "review")


def test_matrix_has_one_button_with_a_lockout(play):
    game, page = play("matrix")
    button = page.get_by_role("button", name="Turn", exact=True)
    game.start(page)
    game.after(button.click)
    game.run(100)
    game.after(button.click)
    assert [next_move(game), next_move(game)] == ["down", "down"]
    game.key(page, "Space")
    assert next_move(game) == "left"
    assert len(game.all("press")) == 4


def test_matrix_flashes_red_and_starts_again(play):
    # Timers stand still, so that a flash lasts until it has been looked at.
    game, page = play("matrix", script="window.setTimeout = () => 0")
    game.start(page)
    game.run_until("flash")
    wait_until(lambda: page.evaluate(PIXEL, [0.5 + 1 / 32, 0.5 + 1 / 17]) == [255, 59, 59, 255])
    game.run_until("start")
    assert len(game.all("flash")) == 3
    wait_for_phase(page, "playing")


def test_plc_has_four_buttons_and_shows_score_and_record_with_tones(play):
    game, page = play("plc")
    game.start(page)
    for way in ("up", "left", "down", "right"):
        name = game.voice.caption(way)
        game.after(page.get_by_role("button", name=name, exact=True).click)
        assert next_move(game) == way
    while not game.all("record"):
        (x, y, _), (food_x, food_y, _) = game.last("move")["body"][0], game.last("food")["cells"][0]
        way = ("up" if food_y > y else "down") if food_y != y else ("right", "left")[food_x < x]
        if way != game.last("move")["direction"]:
            game.key(page, KEYS[way])
        assert game.run_until("move", "end")["event"] == "move"
    expect(page.locator("#score")).to_have_text("1")
    expect(page.locator("#record")).to_have_text("1")
    game.run_until("end")
    game.run(1000)
    tones_ms = [voices.load("en").duration_ms(clip) for clip in ("eat", "crash")]
    wait_until(lambda: page.evaluate("sounded") == pytest.approx(tones_ms, abs=1))
    assert game.run_until("start", limit_ms=10_000) is None


def test_touch_is_steered_by_taps_in_four_zones(play):
    game, page = play("touch", viewport={"width": 390, "height": 800}, has_touch=True)
    game.start(page)
    box = page.locator("#board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The board is 24 by 30, so its diagonals pass through (80, 100): these lie just either side.
    for dx, dy, way in [
        (76, -100, "up"),
        (-84, -100, "left"),
        (-76, 100, "down"),
        (84, 100, "right"),
    ]:
        game.after(lambda dx=dx, dy=dy: page.touchscreen.tap(x + dx, y + dy))
        assert next_move(game) == way


@pytest.mark.slow
def test_feast_pauses_and_a_reversal_is_fatal(play):
    game, page = play("feast")
    game.start(page)
    game.key(page, "Space")
    assert game.run_until("move", limit_ms=5000) is None
    expect(page.get_by_role("log")).to_contain_text("Head column 21, row 10. Length 5.")
    expect(page.get_by_role("log")).to_contain_text("Space: Go on.")
    game.start(page)
    game.key(page, "ArrowDown")
    game.run_until("end")
    expect(page.locator("#headline")).to_have_text("Hit the tail")
    page.get_by_role("button", name="How to play").click()
    expect(page.locator("#how-to-text")).to_contain_text("If you turn straight back, you lose.")


def test_each_of_the_other_buttons_does_what_it_says(play):
    for rules, keys, buttons in [
        ("plc", ["Pause"], ["pause"]),
        (
            "standard",
            ["Food?", "Head?", "Quieter", "Louder", "Games"],
            ["left", "right", "down", "up", "list"],
        ),
    ]:
        game, page = play(rules)
        game.start(page)
        for key in keys:
            game.after(page.locator("#others").get_by_role("button", name=key).click)
        assert [it["button"] for it in game.all("press")][1:] == buttons
