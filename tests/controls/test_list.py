"""The list of games, with every kind of controls."""

import pytest

from mindsnake_host.live import FrontOptions
from mindsnake_host.page.play import Demo
from mindsnake_host.session import Options
from mindsnake_host.sim.players.bot import Bot
from tests.controls.hands import OnEv3, OnKeys, OnNxt, OnPhone, OnTouch

SHORT = ("lesson", "practice", "race")


@pytest.mark.parametrize("hands", [OnKeys, OnPhone, OnEv3, OnNxt])
def test_a_short_list_opens_on_its_first_game(hands):
    player = hands(listed=("race", "fly"))
    player.wait(2)
    player.press("centre")
    player.wait(1)
    assert player.of("start", "rules") == ["race"]


@pytest.mark.parametrize(("last", "first"), [("race", "race"), ("endless", "lesson")])
def test_the_last_game_is_kept_only_if_the_list_has_it_and_is_not_forgotten(tmp_path, last, first):
    OnKeys(folder=tmp_path).send("choose", rules=last)
    assert OnKeys(folder=tmp_path, listed=SHORT).status["rules"] == first
    assert OnKeys(folder=tmp_path).status["rules"] == last


def test_after_the_lesson_comes_a_game_of_the_list():
    player = OnKeys(listed=SHORT)
    bot = Bot(player, games=1)
    while not bot.is_done:
        player.step()
        bot.act()
    player.press("centre")
    assert player.of("start", "rules") == ["lesson", "beat", "practice"]


def test_a_game_that_the_controls_cannot_play_gives_way_to_one_of_the_list():
    assert OnPhone("plc", listed=("race",)).status["rules"] == "race"


def test_the_demo_plays_a_game_of_the_list():
    demo = Demo(Options(listed=SHORT), [], None, FrontOptions())
    assert demo.live.session.rules.name == "practice"


@pytest.mark.parametrize("hands", [OnKeys, OnTouch, OnEv3, OnNxt])
@pytest.mark.parametrize("rules", ["standard", "fly"])
def test_closing_the_list_leaves_a_paused_game_paused(hands, rules):
    player = hands(rules)
    player.wait(2)
    player.press("centre")
    player.wait(1)
    player.send("pause")
    for key in ("list", "escape"):
        player.send("type", key=key)
    player.wait(30)
    assert player.of("list", "item") == ["go_on"]
    assert player.of("move") + player.of("end") == []
    player.press("centre")
    player.wait(30)
    assert player.of("move")
