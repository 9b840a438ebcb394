"""The missions on the page."""

from playwright.sync_api import expect

from mindsnake.games.snake.missions.plan import MISSIONS
from tests.web.harness import KEYS, drawn, wait_for_phase


def open_mission(play, home, number):
    (home / "play").mkdir(parents=True)
    (home / "play/settings.json").write_text(f'{{"rules": "missions", "mission": {number}}}')
    game, page = play(show=True)
    game.start(page)
    return game, page


def test_stones_are_drawn_and_a_win_is_counted_and_can_be_chosen_again(play, home):
    game, page = open_mission(play, home, 6)
    assert drawn(page) == {"2 4": "head", "2 5": "stone", "2 6": "food"}
    for way in MISSIONS[5].way:
        game.key(page, KEYS[way])
        game.key(page, "Space")
        game.run(1500)
    wait_for_phase(page, "review")
    expect(page.locator("#all-stars")).to_have_text("3")
    expect(page.locator("#missions input")).to_have_count(7)
    expect(page.locator("#missions label").nth(5)).to_contain_text("★★★")
    game.choose(page, "mission", 2)
    game.run(5000)
    game.start(page)
    assert game.last("start")["mission"] == 2


def test_a_stone_is_named_as_the_cause(play, home):
    game, page = open_mission(play, home, 6)
    game.key(page, "Space")
    game.run_until("end")
    wait_for_phase(page, "review")
    expect(page.locator("#headline")).to_contain_text("Hit a stone")
