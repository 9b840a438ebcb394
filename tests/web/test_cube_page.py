"""The cube game, in a real browser."""

import json
import math
import re

import pytest

from mindsnake_host import voices
from tests.support.helpers import wait_until
from tests.web.harness import KEYS, SteppedPlay, drawn, pictured, wait_for_phase

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_game_is_won_by_keyboard_with_the_cube_hidden_and_then_reviewed(play, home):
    game, page = play()
    game.start(page)
    expect(page.locator("#compass")).to_be_visible()
    assert drawn(page) == {}
    assert page.text_content("#picture") == "The cube is hidden."
    while not game.all("end"):
        game.play_a_move(page)

    moves = game.all("move")
    assert game.last("end")["result"] == "win"
    expect(page.locator("#headline")).to_have_text("You win. A new record!")
    expect(page.locator("#advice")).to_have_text(f"Length 9 in {len(moves)} moves.")
    expect(page.locator("#best-standard")).to_have_text("best 9")
    assert json.loads((home / "play/records.json").read_text())["standard"]["length"] == 9
    assert drawn(page) == pictured(moves[-1]["body"])
    page.keyboard.press("ArrowLeft")
    assert drawn(page) == pictured(moves[-2]["body"], moves[-1]["body"][:1])
    page.keyboard.press("Home")
    assert drawn(page) == pictured([[1, 1, 1]], game.all("food")[0]["cells"])


def test_a_crash_is_revealed_and_only_a_later_press_plays_again(play):
    game, page = play()
    game.start(page)
    page.evaluate("() => { window.nowMs = 0; performance.now = () => nowMs }")
    assert game.run_until("end")["result"] == "wall"
    expect(page.locator("#step-text")).to_contain_text("Move 2: right from 2 6, into the wall.")
    assert drawn(page)["2 6"] == "head"
    page.keyboard.press("Space")
    game.key(page, "w")
    assert game.received[-2:] == [{"do": "start"}, {"do": "point", "direction": "farther"}]
    assert len(game.all("start")) == 1
    page.evaluate("nowMs = 1000")
    game.run(20_000)
    game.start(page)
    assert [start["seed"] for start in game.all("start")] == [1, 2]
    assert drawn(page) == {}


def test_six_keys_and_a_drag_turn_the_head(play):
    game, page = play("practice")
    game.start(page)
    for direction in ("up", "farther", "left", "closer", "down", "right"):
        game.key(page, KEYS[direction])
        assert game.run_until("aim")["direction"] == direction
        expect(page.locator("#points")).to_have_text(direction)

    box = page.locator("#head").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x + 60, y)
    game.after(page.mouse.down)
    for bearing_deg, direction, a, b in [(45, "farther", 90, 270), (270, "down", 0, 90)]:
        bearing = math.radians(bearing_deg)
        game.after(lambda it=bearing: page.mouse.move(x + 60 * math.cos(it), y - 60 * math.sin(it)))
        aim = game.run_until("aim")
        assert aim["direction"] == direction
        assert aim["a"] == a
        assert aim["b"] % 360 == b
        expect(page.locator("#count-a")).to_have_text(f"{a}°")
        expect(page.locator("#count-b")).to_have_text(f"{aim['b']}°")


def test_letters_steer_on_a_russian_keyboard(play):
    game, page = play()
    press = """document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key: "ц", code: "KeyW", bubbles: true}))"""
    game.after(lambda: page.evaluate(press))
    assert game.received == [{"do": "point", "direction": "farther"}]


def test_sounds_are_requested_in_order_with_captions_and_a_countdown(play):
    game, page = play()
    game.start(page)
    while not game.run_until("clock")["runs"]:
        pass
    (food,) = pictured(game.last("food")["cells"])
    expect(page.locator("#caption")).to_have_text(f"food {food}")
    game.key(page, "Escape")
    expect(page.locator("#seconds")).to_have_text("5 s")

    clips = [say["clip"] for say in game.all("say")]
    assert clips == ["start", "level", "1", "center", "right", "food", *food.split(), "pause_keys"]
    wait_until(lambda: page.evaluate("sounded.length") == len(clips))
    voice = voices.load("en")
    assert page.evaluate("sounded") == pytest.approx(list(map(voice.duration_ms, clips)), abs=1)
    game.key(page, "Space")
    expect(page.locator("#seconds")).not_to_have_text("5 s")


def test_a_press_cuts_the_menu_short(play):
    # The audio clock stands still, so that the greeting cannot end by itself.
    frozen = "AudioBufferSourceNode.prototype.start = () => sounded.push(0); window.stops = 0;"
    game, page = play(script=frozen + "AudioBufferSourceNode.prototype.stop = () => stops++")
    page.keyboard.press("c")
    game.run_until("say")
    wait_until(lambda: page.evaluate("sounded.length") == 1)
    assert page.evaluate("stops") == 0
    game.key(page, "1")
    wait_until(lambda: page.evaluate("sounded.length") == 2)
    assert game.all("cut")
    assert page.evaluate("stops") == 1


def test_a_screen_reader_can_speak_in_place_of_the_voice(play):
    game, page = play()
    page.get_by_label("Sound").select_option("reader")
    page.reload()
    expect(page.get_by_role("application", name="Game")).to_be_focused()
    game.start(page)
    game.run_until("move")
    expect(page.get_by_role("log")).to_contain_text("level 1centrerightfood")
    wait_until(lambda: page.evaluate("sounded.length"))
    assert page.evaluate("sounded") == pytest.approx([voices.load("en").duration_ms("tick")], abs=1)


def test_the_screen_reader_waits_for_the_voice(play):
    game, page = play()
    game.start(page)
    page.evaluate("() => { window.nowMs = performance.now(); performance.now = () => nowMs }")
    before = page.get_by_role("log").text_content()
    game.run_until("end")
    wait_for_phase(page, "review")
    assert page.get_by_role("log").text_content() == before
    wait_until(lambda: page.evaluate("nowMs += 5000, announcements.innerText.includes('wall')"))
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("log")).to_contain_text("Move 1: right to 2 6. Head 2 6. Food 2 7.")


def test_the_brick_buttons_are_clicked_or_typed(play):
    game, page = play(show=True)
    game.after(page.get_by_role("button", name="Level 3").click)
    wait_for_phase(page, "playing")
    assert game.last("start")["level"] == 3
    assert drawn(page) == pictured([[1, 1, 1]], game.last("food")["cells"])
    for name in ("Food?", "Head?", "Louder", "Quieter"):
        game.after(page.get_by_role("button", name=name).click)
    for key in ("1", "f", "3", "h", "+", "-", "2", "Backspace"):
        game.key(page, key)
    assert " ".join(press["button"] for press in game.all("press")) == (
        "right left right up down left left right right up down centre back"
    )
    expect(page.locator("#headline")).to_have_text("Ended")
    game.key(page, "-")
    expect(page.locator("#notice")).to_contain_text("This one needs none")


def test_a_first_visit_teaches_and_leads_to_practice(play):
    game, page = play(is_taught=False)
    task = page.locator("#lesson-task")
    page.get_by_role("button", name="3 7, near left").click()
    expect(task).to_contain_text("That is 3 7: bottom layer, near left.")
    page.keyboard.type("13")
    expect(task).to_have_text("Yes! 1 3: top layer, far right.")
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("s")
    expect(task).to_have_text("From 2 5, closer leads to 2 8.")
    page.keyboard.press("Enter")
    assert game.received == []
    game.after(page.get_by_role("button", name="Practise first").click)
    wait_for_phase(page, "playing")
    assert drawn(page) == pictured([[1, 1, 1]], game.last("food")["cells"])
    assert game.play_a_move(page)["event"] == "move"
    page.reload()
    wait_for_phase(page, "playing")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_rules_level_and_voice_are_chosen_on_the_page(play):
    game, page = play()
    game.after(page.get_by_label("Endless").check)
    game.after(page.get_by_label("2", exact=True).check)
    game.after(lambda: page.get_by_label("Voice", exact=True).select_option("ru"))
    russian = voices.load("ru")
    expect(page.locator("#caption")).to_have_text(russian.caption("hello"))
    page.get_by_label("Voice", exact=True).press("Escape")
    game.start(page)
    assert game.last("start")["rules"] == "endless"
    assert game.last("start")["level"] == 2
    start_ms = pytest.approx(russian.duration_ms("start"), abs=1)
    wait_until(lambda: page.evaluate("sounded.at(-1)") == start_ms)
    expect(page.locator("#speech")).to_have_attribute("lang", "ru")


def test_a_reload_comes_back_to_the_same_game_paused(play):
    game, page = play(show=True)
    game.start(page)
    body = game.play_a_move(page)["body"]
    page.reload()
    wait_for_phase(page, "paused")
    assert game.run_until("move", "end", limit_ms=60_000) is None
    assert drawn(page) == pictured(body, game.last("food")["cells"])
    game.start(page)
    assert game.play_a_move(page)["event"] == "move"
    assert len(game.all("start")) == 1


def test_a_lost_connection_pauses_and_mends_itself(play):
    keep = "window.WebSocket = class extends WebSocket { send(it) { super.send(it); link = this } }"
    game, page = play(script=f"window.link = null; {keep}")
    game.start(page)
    page.evaluate("link.close()")
    wait_for_phase(page, "paused")
    game.start(page)
    assert game.last("pause", "resume")["event"] == "resume"


def test_a_second_tab_watches_until_it_asks_for_the_controls(serve, visit, home):
    game = SteppedPlay(home)
    address = serve(game)
    first, second = visit(address), visit(address)
    game.start(first)
    wait_for_phase(second, "playing")
    second.keyboard.press("ArrowUp")
    second.keyboard.press("Space")
    game.after(second.get_by_role("button", name="Play here").click)
    assert game.received == [{"do": "start"}, {"do": "take_over"}]
    expect(first.locator("#headline")).to_have_text("Another tab has the controls")
    expect(second.locator("#headline")).to_have_text("Paused")
    game.start(second)


def test_the_page_fits_a_phone_and_names_every_control(play):
    phone = {"viewport": {"width": 320, "height": 720}, "has_touch": True, "color_scheme": "dark"}
    damaged = "localStorage.mindsnake = '{not json'"
    game, page = play(script=damaged, reduced_motion="no-preference", **phone)
    page.get_by_role("button", name="Skip").tap()
    game.after(page.get_by_role("button", name="Play", exact=True).tap)
    game.after(page.get_by_role("button", name="closer").tap)
    assert game.run_until("move")["direction"] == "closer"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for role in ("button", "radio", "combobox", "switch"):
        named = page.get_by_role(role, name=re.compile(r"\w"))
        assert named.count() == page.get_by_role(role).count() > 0
