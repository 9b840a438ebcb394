"""What Firefox does in its own way."""

import pytest

from mindsnake_host.web.server import Server
from tests.support.helpers import wait_until
from tests.web.harness import SteppedPlay, drawn, pictured, wait_for_phase

pytestmark = pytest.mark.slow


def test_a_game_is_played_heard_and_reviewed(visit_in_firefox, serve):
    game = SteppedPlay(None)
    page = visit_in_firefox(serve(game))
    game.after(lambda: page.click("#go"))
    game.run(100)
    while game.play_a_move(page)["body"][1:] == []:
        pass
    game.run_until("end")
    wait_for_phase(page, "review")
    page.keyboard.press("Home")
    assert drawn(page) == pictured([[1, 1, 1]], game.all("food")[0]["cells"])
    wait_until(lambda: page.evaluate("sounded.length"))


def test_a_stray_key_opens_no_quick_find_and_another_window_pauses(visit_in_firefox, serve):
    game = SteppedPlay(None)
    page = visit_in_firefox(address := serve(game))
    game.start(page)
    for stray in "/'":
        page.keyboard.press(stray)
    game.key(page, "w")
    assert game.run_until("move")["direction"] == "farther"
    assert page.evaluate("document.hasFocus()")
    visit_in_firefox(address, kind="window")
    wait_for_phase(page, "paused")
    assert page.evaluate("document.visibilityState") == "visible"


def test_a_tab_that_waits_tries_no_socket_as_each_failure_delays_the_next(visit_in_firefox):
    counting = """window.tries = {sockets: 0, timers: 0};
        window.WebSocket = class extends WebSocket {
            constructor(it) { super(it); tries.sockets++ } };
        const wait = setTimeout;
        window.setTimeout = (act, ms) => wait(act, ms === 700 ? (tries.timers++, 10) : ms);"""
    with Server(SteppedPlay(None), 0) as first:
        page = visit_in_firefox(first.address, script=counting)
    wait_until(lambda: page.evaluate("tries.timers") > 5)
    assert page.evaluate("tries.sockets") == 1
    with Server(game := SteppedPlay(None), first.port):
        wait_until(lambda: "restarted" in page.text_content("#notice"))
        game.start(page)
