"""With a screen reader in place of the voice, or only captions, each fact comes once, in order."""

import pytest
from playwright.sync_api import expect

from mindsnake_host import voices
from mindsnake_host.controls import Keys
from mindsnake_host.live import FrontOptions, LiveSession
from mindsnake_host.session import Options
from mindsnake_host.terminal.screen import Screen
from mindsnake_host.web.server import Server
from tests.web.harness import SteppedPlay, announced, wait_for_phase


def told(page, last):
    expect(page.get_by_role("log")).to_contain_text(last)
    return announced(page)


@pytest.mark.parametrize(("keys", "repeats"), [("up", 0), ("go", 0), ("go food", 1)])
@pytest.mark.parametrize("into_ms", [300, 500, 700])
def test_a_terminal_prints_an_interrupted_line_again_only_if_asked(capsys, keys, repeats, into_ms):
    screen = Screen(voices.load("en"), None, "reader", False)
    live = LiveSession(Options(seed=1), [screen], None, FrontOptions())
    live.advance(10)
    live.receive({"do": "type", "key": "go"})
    while "food" not in capsys.readouterr().out:
        live.advance(10)
    for at_ms in range(0, 4000, 10):
        for key in keys.split() if at_ms == into_ms else ():
            live.receive({"do": "type", "key": key})
        live.advance(10)
    assert capsys.readouterr().out.count("food 2 7") == repeats


@pytest.mark.slow
def test_through_a_turn_backspace_a_reload_and_a_restart(visit):
    game = SteppedPlay(None, sound="reader")
    with Server(game, 0) as first:
        page = visit(first.address)
        game.start(page)
        while game.last("say")["clip"] != "food":
            game.run(100)
        game.run(500)
        game.key(page, "ArrowUp")
        game.run(3000)
        game.key(page, "Backspace")
        game.run(6000)
        assert told(page, "arrows")[-6:] == [
            "food 2 7",
            "upward",
            "Game ended.",
            "level 1",
            "Press space to play, or one, two or three for another level.",
            "The left and right arrows step through the moves.",
        ]

        game.start(page)
        game.run_until("end")
        page.reload()
        assert len(told(page, "Hit the wall. Length 1")) == 1
        game.run(12_000)
        game.key(page, "ArrowDown")
        game.run(1000)
        assert told(page, "down") == ["down"]
    assert len(told(page, "has stopped")) == 1
    with Server(SteppedPlay(None, sound="reader"), first.port):
        assert told(page, "Space: Play") == [
            "MindSnake has restarted.",
            "Standard. Grow to length 9, with the cube hidden. Space: Play.",
        ]


@pytest.mark.slow
def test_captions_show_the_offer_of_help_and_the_reminders_after_a_game(play):
    game, page = play()
    page.get_by_label("Captions only").click()
    for _ in range(2):
        game.run(9000)
        game.start(page)
        game.run_until("end")
    wait_for_phase(page, "review")
    for clip in ("offer_keys", "again_keys"):
        while game.last("say")["clip"] != clip:
            game.run_until("say")
        expect(page.get_by_text(game.voice.caption(clip))).to_be_in_viewport()


def test_the_summary_offers_no_key_to_a_player_with_a_brick(play, monkeypatch):
    monkeypatch.setattr(Keys, "status", lambda _: {"name": "ev3", "is_plugged": True})
    _, page = play()
    assert "Space" not in " ".join(told(page, "brick's"))
