"""Replay, the demo and the live view, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from mindsnake_host import voices
from mindsnake_host.cli.common import choose_bot
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.live import FrontOptions
from mindsnake_host.logs.read import NEEDED
from mindsnake_host.page.play import Demo, Play
from mindsnake_host.page.source import Tab
from mindsnake_host.session import Options
from mindsnake_host.sim import simulate
from mindsnake_host.web import server
from mindsnake_host.web.server import Server
from mindsnake_host.web.viewing import viewing
from tests.support.helpers import wait_until
from tests.web.harness import SteppedDemo, drawn, pictured, replay_of, wait_for_phase


@pytest.mark.slow
def test_a_replay_steps_through_each_game_as_far_as_the_log_goes(serve, visit, tmp_path):
    events = simulate(games=2, seed=1)
    moves = [at for at, event in enumerate(events) if event["event"] == "move"]
    page = visit(serve(replay_of(tmp_path / "two.jsonl", events[: moves[-1] + 1], cut=9)))
    expect(page.locator("#gaps")).to_contain_text(f"cut off in line {moves[-1] + 1}")
    expect(page.locator("#step-text")).to_contain_text("The start, at 2 5. The robot said: start")
    page.get_by_role("button", name="Next move").click()
    assert pictured(events[moves[0]]["body"]).items() <= drawn(page).items()
    expect(page.locator("#points")).to_have_text(events[moves[1]]["direction"])
    expect(page.locator("#headline")).to_have_text("Won")  # a replay sets no record
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    expect(page.locator("#length")).to_have_text("9")

    page.get_by_label("2. Standard").click()
    expect(page.locator("#headline")).to_have_text("The log stops here")
    page.keyboard.press("End")
    assert drawn(page) == pictured(events[moves[-2]]["body"], events[moves[-1]]["body"][:1])


def test_a_log_with_only_the_documented_fields_replays_and_its_text_stays_text(
    serve, visit, tmp_path
):
    markup = "<img src=x onerror=alert(1)>"
    events = [
        {
            "event": "start",
            "format": 1,
            "rules": markup,
            "level": 1,
            "seed": 0,
            "body": [[1, 1, 1]],
        },
        {"event": "aim", "direction": "up", "a": 0, "b": -90},
        {"event": "say", "clip": markup},
        {"event": "say", "clip": "constructor"},
        {"event": "move", "direction": "up", "body": [[1, 2, 1]]},
        {"event": "end", "result": "wall", "length": 1},
    ]
    page = visit(serve(replay_of(tmp_path / "a&amp;b", [{"t": 0, **it} for it in events])))
    expect(page.locator("#step-text")).to_contain_text(f"{markup} · constructor")
    expect(page.locator("#games")).to_contain_text(markup)
    expect(page.locator("#tagline")).to_have_text("Replay of a&amp;b")
    assert page.locator("main img").count() == 0
    page.keyboard.press("End")
    expect(page.locator("#step-text")).to_have_text("Move 2: upward from 1 5, into the wall.")


@pytest.mark.slow
def test_a_list_of_races_has_their_contests_and_times(serve, visit, tmp_path):
    start, *events, end = [
        it
        for it in simulate(rules="race", seed=1)
        if it["event"] in NEEDED and it["event"] != "say"
    ]
    race = [start | {"contest": 7}, *events, end | {"time_ms": 61_240, "shown": True}]
    page = visit(serve(replay_of(tmp_path / "races", race)))
    expect(page.locator("#games label")).to_have_text(
        "1. Contest 7 Won. Length 9 in 61.2 s. The cube was shown."
    )


def test_a_flat_game_replays(serve, visit, tmp_path):
    page = visit(serve(replay_of(tmp_path / "flat", simulate("0 press left", rules="plc"))))
    page.keyboard.press("End")
    expect(page.locator("#board")).to_be_visible()
    expect(page.locator("#games label")).to_have_text("1. PLC Hit the wall. Score 0.")
    expect(page.locator("#step-text")).to_contain_text("right from column 16, row 9, into the wall")


@pytest.mark.slow
def test_a_voices_name_stays_text_and_the_real_clock_moves_the_snake(serve, visit, home):
    name = "&lt;b&gt; 'Аня'"
    (home / "voices" / name).mkdir(parents=True)
    (home / "voices" / name / "voice.json").write_text('{"format": 1, "language": "en"}')
    page = visit(serve(Play(Options("feast"), [], None, FrontOptions(name))))
    assert page.locator("#voices :checked + b").text_content() == f"{name} (English)"
    page.keyboard.press("Space")
    expect(page.locator("#headline")).to_contain_text("Hit the wall")


def test_the_demo_bot_wins_and_can_be_held(serve, visit, home):
    demo = SteppedDemo()
    page = visit(serve(demo))
    aim = demo.run_until("move") and demo.last("aim")
    expect(page.locator("#points")).to_have_text(aim["direction"])
    page.get_by_role("button", name="Unmute").click()
    demo.after(page.get_by_role("button", name="Pause").click)
    assert demo.run_until("move", limit_ms=20_000) is None
    demo.after(page.get_by_role("button", name="Go on").click)
    demo.after(page.get_by_role("button", name="How to play").click)
    assert demo.run_until("move", limit_ms=20_000) is None
    demo.key(page, "Escape")
    assert demo.run_until("end")["result"] == "win"
    expect(page.locator("#headline")).to_have_text("Won")
    wait_until(lambda: page.evaluate("sounded.length"))
    assert [it.name for it in home.iterdir()] == ["private"]


def test_a_late_tab_catches_up_with_a_brick_and_keeps_silent(visit, monkeypatch, capsys):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(server.webbrowser, "open", opened.append)
    monkeypatch.setattr(server, "USUAL_PORT", 0)
    events = simulate(seed=1)
    third = [at for at, event in enumerate(events) if event["event"] == "move"][2]
    with viewing(voices.load("en")) as listener:
        address = re.search(r"http://\S+", capsys.readouterr().err)[0]
        (for_one_use,) = wait_until(lambda: opened)
        for event in events[: third + 1]:
            listener(event)
        page = visit(for_one_use)
        assert page.url == address
        wait_for_phase(page, "playing")
        assert pictured(events[third]["body"]).items() <= drawn(page).items()
        page.locator("#cube").click()
        listener({"t": events[third]["t"], "event": "faults", "faults": ("motor_b",)})
        expect(page.locator("#advice")).to_have_text("No motor on port B.")
        for event in events[third + 1 :]:
            listener(event)
        expect(page.locator("#headline")).to_contain_text("Won")
        assert page.evaluate("sounded") == []
        page.wait_for_load_state("networkidle")
    expect(page.locator("#notice")).to_contain_text("MindSnake has stopped")


def test_a_pupils_own_bot_plays_the_demo(tmp_path):
    (tmp_path / "my.py").write_text("def play(robot):\n    robot.point('up')")
    events, tab = [], Tab()
    listeners = [events.append]
    make_bot = choose_bot(tmp_path / "my.py", listeners)
    demo = Demo(Options(seed=1), listeners, None, FrontOptions(make_bot=make_bot))
    demo.join(tab)
    while demo.live.now_ms < 60_000:
        demo.advance(100)
    assert [it["direction"] for it in events if it["event"] == "move"][:2] == ["up", "up"]


@pytest.mark.slow
def test_the_page_and_the_terminal_both_tell_why_a_pupils_bot_has_stopped(visit, tmp_path):
    (tmp_path / "my.py").write_text("def play(robot):\n    raise ValueError('<b>oops</b>')")
    make_bot = choose_bot(tmp_path / "my.py", listeners := [])
    demo = Demo(Options(seed=1), listeners, None, FrontOptions(make_bot=make_bot))
    demo.join(tab := Tab())
    while "hello" not in demo.live.speaker.heard or demo.live.state.phase != "menu":
        demo.advance(40)  # the page need not wait for the greeting
    demo.leave(tab)
    with pytest.raises(MindSnakeError, match="line 2"), Server(demo, 0) as server:  # noqa: PT012
        page = visit(server.address)
        server.wait()
    expect(page.locator("#headline")).to_have_text("Not connected")
    cause = re.compile("Your bot has stopped.*line 2, in play.*ValueError: <b>oops</b>", re.DOTALL)
    expect(page.locator("#notice")).to_have_text(cause)
