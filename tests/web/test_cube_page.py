"""The cube game, in a real browser."""

import json
import math
import re
import threading

import pytest
from playwright.sync_api import expect

from mindsnake.cube import CUBE, cell_at
from mindsnake.games.snake.game import routes
from mindsnake.games.snake.lesson_plan import ASK, EAT, GO, POINT, TASKS
from mindsnake_host import voices
from mindsnake_host.sim import simulate
from mindsnake_host.web import server
from tests.support.helpers import wait_until
from tests.web.harness import (
    KEYS,
    SteppedPlay,
    announced,
    drawn,
    pictured,
    replay_of,
    wait_for_phase,
)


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
    expect(page.locator("label:has([value=standard])")).to_contain_text("best 9")
    assert json.loads((home / "play/records.json").read_text())["standard"]["length"] == 9
    assert drawn(page) == pictured(moves[-1]["body"])
    page.keyboard.press("ArrowLeft")
    assert drawn(page) == pictured(moves[-2]["body"], moves[-1]["body"][:1])
    page.keyboard.press("Home")
    assert drawn(page) == pictured([[1, 1, 1]], game.all("food")[0]["cells"])


def test_a_crash_is_reviewed_with_the_next_move_and_only_a_later_press_plays_again(play):
    game, page = play()
    game.key(page, "3")
    game.key(page, "ArrowUp")
    game.run_until("move")
    game.key(page, "w")
    game.run_until("move")
    assert game.run_until("end")["result"] == "wall"
    expect(page.locator("#step-text")).to_contain_text("Move 3: away from 1 2, into the wall.")
    game.key(page, "Space")
    game.after(page.get_by_role("button", name="Play again").click)
    assert game.run_until("start", limit_ms=20_000) is None

    page.keyboard.press("Home")
    expect(page.locator("#heading")).to_have_text("upward")
    expect(page.locator("#points")).to_have_text("upward")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#heading")).to_have_text("away")
    expect(page.locator("#points")).to_have_text("away")
    game.after(page.get_by_role("button", name="Play again").dblclick)
    wait_for_phase(page, "playing")
    game.key(page, "f")  # once this has arrived, so has all that the double click sent
    assert [it["key"] for it in game.received[-3:]] == ["start", "start", "food"]
    assert [start["level"] for start in game.all("start")] == [3, 3]
    assert drawn(page) == {}


@pytest.mark.slow
def test_six_keys_and_a_drag_turn_the_head(play):
    game, page = play("practice")
    game.start(page)
    for direction in ("up", "farther", "left", "closer", "down", "right"):
        game.key(page, KEYS[direction])
        assert game.run_until("aim")["direction"] == direction
        expect(page.locator("#points")).to_have_text(game.voice.caption(direction))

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
        expect(page.locator("#count-b")).to_have_text({270: "-90°", 90: "90°"}[b])


def test_keys_are_known_by_their_place(play):
    game, page = play()
    press = """([key, code]) => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key, code, bubbles: true}))"""
    typed = [("ц", "KeyW"), (",", "KeyW"), ("+", "Digit1"), ("é", "Digit2"), ("3", "Numpad3")]
    for key in typed:
        game.after(lambda key=key: page.evaluate(press, key))
    assert [it["key"] for it in game.received] == ["farther", "farther", "1", "2", "3"]


@pytest.mark.slow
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


def test_a_screen_reader_in_place_of_the_voice_is_told_each_fact_once(play):
    game, page = play()
    page.get_by_label("Screen reader").click()
    page.reload()
    expect(page.get_by_role("application", name="Game")).to_be_focused()
    game.run(20_000)
    expect(page.get_by_role("log")).to_contain_text("for another level")
    announced(page)

    def told(last):
        game.run(900)
        expect(page.get_by_role("log")).to_contain_text(last)
        return announced(page)

    game.key(page, "ArrowLeft")  # by way of up or down
    assert told("left") == ["left"]
    game.start(page)
    game.run_until("clock")
    assert told("food") == ["start", "level 1", "centre", "left", "food 2 7"]
    game.key(page, "Space")
    assert told("Paused") == ["Paused. Press space to go on."]
    game.key(page, "Space")
    assert told("Going") == ["Going on."]
    game.run_until("end")
    announced(page)
    game.run(20_000)
    verdict = told("arrows")
    assert " ".join(verdict).lower().count("length") == 1
    assert verdict[-2:] == [
        "Press space to play, or one, two or three for another level.",
        "The left and right arrows step through the moves.",
    ]
    tones_ms = {voices.load("en").duration_ms(it) for it in ("tick", "soon")}
    assert {round(it) for it in page.evaluate("sounded")} == tones_ms


def test_the_screen_reader_waits_for_the_voice_and_does_not_repeat_it(play):
    game, page = play()
    game.start(page)
    page.evaluate("() => { window.nowMs = performance.now(); performance.now = () => nowMs }")
    announced(page)
    game.run_until("end")
    wait_for_phase(page, "review")
    game.run(20_000)
    expect(page.locator("#caption")).to_contain_text("for another level")
    assert announced(page) == []
    wait_until(lambda: page.evaluate("nowMs += 5000, announcements.children.length"))
    assert announced(page) == ["The left and right arrows step through the moves."]
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("log")).to_contain_text("Move 1: right to 2 6. Head 2 6. Food 2 7.")


@pytest.mark.slow
def test_rules_are_chosen_by_keyboard_and_space_starts_them(play):
    game, page = play()
    page.keyboard.press("Tab")  # so that the focus is a keyboard's
    page.locator("[value=standard]").focus()
    announced(page)
    game.key(page, "ArrowDown")
    game.run(100)
    expect(page.get_by_role("log")).to_have_text(
        "Grow to length 9, with the cube hidden. Space: Play."
    )
    game.start(page)
    assert game.last("start")["rules"] == "race"
    expect(page.get_by_role("application", name="Game")).to_be_focused()


@pytest.mark.slow
def test_the_other_keys_are_clicked_or_typed_and_the_whole_body_stays_in_the_caption(play):
    game, page = play("race", show=True)
    game.start(page)
    assert drawn(page) == pictured([[1, 1, 1]], game.last("food")["cells"])
    for name in ("Food?", "Head?", "Louder", "Quieter"):
        game.after(page.get_by_role("button", name=name).click)
    for key in ("f", "h", "+", "-"):
        game.key(page, key)
    buttons = [press["button"] for press in game.all("press")]
    assert buttons == ["centre", *["left", "right", "up", "down"] * 2]

    while len(body := game.last("start", "move")["body"]) < 8:
        game.play_a_move(page)
    game.run(5000)
    game.key(page, "h")
    game.key(page, "h")
    game.run(15_000)
    expect(page.locator("#caption")).to_have_text("head " + ", ".join(pictured(body)))
    while not game.all("end"):
        game.play_a_move(page)
    seconds = re.escape(f"{game.last('end')['time_ms'] / 1000:.1f} s")
    expect(page.locator("#advice")).to_have_text(
        re.compile(f"^Length 9 in {seconds}. The cube was shown.$")
    )
    expect(page.locator("label:has([value=race])")).to_contain_text(re.compile(f"best {seconds}"))


@pytest.mark.slow
def test_a_first_visit_offers_the_lesson_and_the_list_leads_on(play):
    game, page = play(is_taught=False)
    expect(
        page.get_by_role("dialog").get_by_role("button", name="Start the lesson")
    ).to_be_visible()
    page.get_by_role("button", name="Show me pictures").click()
    task = page.locator("#how-to-task")
    page.get_by_role("button", name="3 7, near left").click()
    expect(task).to_contain_text("That is 3 7: bottom layer, near left.")
    page.keyboard.type("13")
    expect(task).to_have_text("Yes! 1 3: top layer, far right.")
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("s")
    expect(task).to_have_text("From 2 5, closer leads to 2 8.")
    page.keyboard.press("Enter")
    assert game.received == []
    page.keyboard.press("Space")
    wait_for_phase(page, "playing")
    assert game.last("start")["rules"] == "lesson"
    page.reload()
    wait_for_phase(page, "playing")
    expect(page.get_by_role("dialog")).to_be_hidden()

    game.key(page, "l")
    game.key(page, "ArrowDown")
    expect(page.locator("#list [aria-current=true]")).to_have_text("The lesson")
    page.locator("#list").get_by_text("Practice").click()
    game.after(page.get_by_role("button", name="End the game").click)
    expect(page.locator("[value=practice]")).to_be_checked()
    assert drawn(page) == pictured([[1, 1, 1]], game.last("food")["cells"])


def test_the_lesson_is_done_with_the_keys_that_it_names_and_its_ending_is_whole(play, home):
    (home / "play").mkdir(parents=True)
    (home / "play/settings.json").write_text('{"list": ["lesson", "standard"]}')
    game, page = play("lesson", level=3)
    game.start(page)
    for _, goal, target in TASKS:
        game.run(1500)
        if goal == ASK:
            game.key(page, target.removeprefix("learn_ask_")[0])
            continue
        ways = [target]
        if goal in (GO, EAT):
            body = [tuple(cell) for cell in game.last("start", "move")["body"]]
            ways = routes(body, CUBE)[cell_at(*map(int, target))]
        for way in ways:
            game.key(page, KEYS[way])
            if goal != POINT:
                game.key(page, "Space")
                game.run_until("move", "refused")
    assert game.run_until("start")["rules"] == "beat"
    expect(page.locator("#advice")).to_contain_text("just point")
    expect(page.locator("#headline")).to_have_text("Lesson")
    expect(page.locator("#go-key")).to_have_text("Esc")
    expect(page.locator("[value=lesson]")).to_be_checked()
    while len(game.all("end")) < 2:
        game.play_a_move(page)

    game.run(2000)
    game.key(page, "Space")  # once more, as the lesson taught
    expect(page.locator("#headline")).to_have_text("Lesson complete")
    expect(page.locator("#advice")).to_have_text(
        "Next is a real game, on level 1. Grow to length 9, with the cube hidden."
    )
    expect(page.get_by_text("The lesson is over")).to_be_visible()
    expect(page.locator("#go")).to_be_hidden()
    expect(page.locator("[value=standard]")).to_be_checked()
    expect(page.locator("[name=level]:checked")).to_have_value("1")
    seen = len(game.all("say"))
    assert game.run_until("start", "cut", limit_ms=18_000) is None
    closing = [it["clip"] for it in game.all("say")[seen:]]
    assert closing[:3] == ["help_goal", "help_danger", "learn_pause_keys"]
    game.after(page.get_by_role("button", name="Play", exact=True).click)
    assert {"rules": "standard", "level": 1}.items() <= game.last("start").items()


@pytest.mark.slow
def test_the_menu_says_what_the_game_will_be_like(play):
    game, page = play("practice")
    expect(page.locator("#advice")).to_have_text("Grow to length 5.")
    page.keyboard.press("c")
    expect(page.locator("#advice")).to_have_text("Grow to length 5, with the cube hidden.")
    game.start(page)
    assert drawn(page) == {}
    game.key(page, "Backspace")
    game.choose(page, "rules", "original")
    expect(page.locator("#advice")).to_contain_text("Food comes after 20 seconds.")


@pytest.mark.slow
def test_choices_leave_the_keys_to_the_game_and_end_no_game_unasked(play):
    game, page = play()
    for name, value in [("rules", "endless"), ("level", 2), ("pace", "slow")]:
        game.choose(page, name, value)
    game.start(page)
    chosen = {"rules": "endless", "level": 2, "pace": "slow"}
    assert chosen.items() <= game.last("start").items()

    page.get_by_label("Русский").click()
    hello_ms = pytest.approx(voices.load("ru").duration_ms("hello"), abs=1)
    wait_until(lambda: hello_ms in page.evaluate("sounded"))
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    wait_for_phase(page, "paused")
    game.start(page)
    page.locator("[value=race]").click()
    page.keyboard.press("Enter")  # the safe answer has the focus
    expect(page.locator("[value=endless]")).to_be_checked()
    expect(page.locator("#field")).to_be_focused()
    game.start(page)
    assert game.all("end") == []

    page.locator("[value=race]").click()
    page.locator("#leave-yes").click()
    expect(page.locator("#headline")).to_have_text("Гонка")
    assert game.last("end")["result"] == "quit"


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_lost_connection_pauses_and_mends_itself(play):
    keep = "window.WebSocket = class extends WebSocket { send(it) { super.send(it); link = this } }"
    game, page = play(script=f"window.link = null; {keep}")
    game.start(page)
    page.evaluate("link.close()")
    wait_for_phase(page, "paused")
    game.start(page)
    assert game.last("pause", "resume")["event"] == "resume"


@pytest.mark.slow
def test_a_second_tab_watches_until_it_asks_for_the_controls(serve, visit, home):
    game = SteppedPlay(home)
    address = serve(game)
    first, second = visit(address), visit(address)
    game.start(first)
    wait_for_phase(second, "playing")
    second.keyboard.press("ArrowUp")
    second.keyboard.press("Space")
    game.after(second.get_by_role("button", name="Play here").click)
    assert game.received == [{"do": "type", "key": "go"}, {"do": "take_over"}]
    expect(first.locator("#headline")).to_have_text("Another tab has the controls")
    expect(second.locator("#headline")).to_have_text("Paused")
    game.start(second)


@pytest.mark.slow
def test_a_stalled_program_is_not_shown_as_a_running_game(play, monkeypatch):
    monkeypatch.setattr(server, "SILENCE_S", 1)
    game, page = play()
    game.start(page)
    stall = threading.Event()
    threading.Thread(target=game.run, args=(10, stall.wait)).start()
    try:
        expect(page.locator("#notice")).to_contain_text("is not responding")
        expect(page.locator("#headline")).to_have_text("Not connected")
    finally:
        stall.set()
    expect(page.locator("#notice")).to_be_hidden()


@pytest.mark.slow
def test_a_tab_follows_a_program_that_is_started_again(visit, home, tmp_path):
    game = SteppedPlay(home)
    with server.Server(game, 0) as first:
        page = visit(first.address)
        game.start(page)
        game.close = lambda: None  # as if it had been killed
    expect(page.locator("#notice")).to_contain_text("MindSnake has stopped")
    game = SteppedPlay(home)
    with server.Server(game, first.port):
        expect(page.locator("#notice")).to_contain_text("the game in progress is lost")
        game.start(page)
    for rules in ("plc", "feast"):
        replay = replay_of(tmp_path / rules, simulate("0 press left", rules=rules))
        with server.Server(replay, first.port):
            expect(page.locator("#games label")).to_have_text([re.compile(f"1. {rules}", re.I)])


def test_a_phone_plays_by_touch(play):
    phone = {"viewport": {"width": 320, "height": 720}, "has_touch": True, "color_scheme": "dark"}
    damaged = "localStorage.mindsnake = '{not json'"
    game, page = play(script=damaged, reduced_motion="no-preference", **phone)
    page.get_by_role("button", name="Skip").tap()
    game.after(page.get_by_role("button", name="Play", exact=True).tap)
    game.after(page.get_by_role("button", name="closer").tap)
    assert game.run_until("move")["direction"] == "closer"
