"""The numbers above the game: the level, the contest and the stopwatch."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.harness import SteppedPlay, eat_once, wait_for_phase


@pytest.mark.slow
def test_a_contest_shows_its_number_its_best_a_stopwatch_and_that_the_cube_was_shown(
    serve, visit, tmp_path
):
    earlier = {"length": 2, "moves": 3, "score": 1, "time_ms": 90_000}
    bests = [earlier | {"contest": 7}, earlier | {"contest": 8, "length": 9}]
    (tmp_path / "contests.json").write_text(json.dumps({"format": 1, "bests": bests}))
    game = SteppedPlay(tmp_path, contest=7)
    page = visit(serve(game))
    expect(page.locator("#contest-entry")).to_have_text("Contest7")
    expect(page.locator("#record-entry")).to_have_text("Course best2 in 90.0 s")
    for is_shown in (False, True):
        game.start(page)
        game.run(20_000)
        if is_shown:
            page.keyboard.press("c")
            expect(page.locator("#notice")).to_contain_text("gets no place")
            page.keyboard.press("c")
        eat_once(game, page)
        page.reload()
        wait_for_phase(page, "playing")
        running_s = int(page.text_content("#time").split()[0])
        game.key(page, "Backspace")
        end = game.last("end")
        assert running_s * 1000 == pytest.approx(end["time_ms"] - 500, abs=600)
        assert end.get("shown", False) == is_shown
        game.run(2000)
    expect(page.locator("#advice")).to_contain_text("The cube was shown.")
    expect(page.locator("#advice")).to_contain_text("gets no place")
    best_s = game.all("end")[0]["time_ms"] / 1000
    expect(page.locator("#record-effort")).to_have_text(f" in {best_s:.1f} s")


@pytest.mark.slow
def test_a_game_that_starts_on_level_one_shows_no_other(play):
    _, page = play("plc", level=3)
    expect(page.locator("#level")).to_have_text("1")
    expect(page.locator("[name=level]:checked")).to_have_value("1")
