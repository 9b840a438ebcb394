"""What Firefox does in its own way."""

import pytest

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
