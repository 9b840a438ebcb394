"""Every game with every kind of controls that can play it, through every interruption.

The pairs come from the table of games and the list of controls, so a new game is covered by itself.
New controls need only their hands, in hands.py.
"""

from contextlib import contextmanager

import pytest

from mindsnake import games
from mindsnake_host.controls import CONTROLS
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.voices.clips import TWINS
from tests.controls.hands import HANDS, OnBrick
from tests.support.helpers import ways_by_ear

AWAY_S = 40  # long enough for any game to be lost
NOTICED_S = 1.6
PAIRS = [
    (hands, games.rules(name), controls.can_play(games.rules(name)))
    for controls in CONTROLS.values()
    for hands in HANDS[controls.name]
    for name in games.offered()
]


def pairs(is_wanted):
    return pytest.mark.parametrize(
        ("hands", "name"),
        [pair(hands, rules.name) for hands, rules, can_play in PAIRS if is_wanted(rules, can_play)],
    )


def pair(hands, name):
    """A virtual brick takes ten times as long as other controls, so it plays one quick game."""
    is_slow = issubclass(hands, OnBrick) and name != "standard"
    return pytest.param(hands, name, marks=[pytest.mark.slow] * is_slow)


def pause(player):
    player.send("pause")
    yield


def open_the_list(player):
    player.open_list()
    yield
    assert player.of("list", "item")[-1] == "go_on"


def lose_the_controls(player):
    player.lose()
    player.wait(NOTICED_S)
    yield
    player.find_again()
    player.wait(0.2)


def put_them_down_and_take_them_up(player):
    player.send("take_up", controls="keys")
    yield
    player.take_up()
    player.wait(0.4)


def interrupt(player, interruption):
    """Nothing happens while the player is away, and at most one press goes on."""
    with contextmanager(interruption)(player):
        before = player.of("move") + player.of("end")
        player.wait(AWAY_S)
        assert player.of("move") + player.of("end") == before, interruption.__name__
    waits = [it["event"] for it in player.events if it["event"] in ("pause", "resume")]
    if waits[-1:] == ["pause"]:
        player.wait(12)  # the phone's greeting comes before its prompt
        player.go_on()


@pairs(lambda rules, can_play: can_play and not rules.is_flat)
def test_the_bot_wins_by_ear(hands, name):
    player = hands(name)
    player.game.live.session.saved.settings["mission"] = 20  # long enough for all of these
    bot = Bot(player, games=1)
    to_come = [pause, open_the_list, lose_the_controls, put_them_down_and_take_them_up]
    moves = 0
    while not bot.is_done:
        assert player.now_ms < 3_600_000
        player.step()
        bot.act()
        has_moved = len(player.of("move")) > moves if to_come else False
        if has_moved and not player.game.live.speaker.is_speaking(player.now_ms + 200):
            interrupt(player, to_come.pop(0))
            moves = len(player.of("move"))
    assert to_come == []
    assert player.of("start", "rules")[0] == name
    assert set(player.of("end", "result")) == {"win"}
    if games.rules(name).control == "head":
        assert ways_by_ear(player.heard) == player.of("move", "direction")
    twins = TWINS[player.game.live.controls.wording]
    assert not set(twins) & set(player.played), "it named a control that this player lacks"


@pairs(lambda rules, can_play: can_play and rules.is_flat)
@pytest.mark.parametrize("interruption", [pause, lose_the_controls, put_them_down_and_take_them_up])
def test_a_flat_game_waits_and_is_then_steered(hands, name, interruption):
    """It has no speech to play by, and no list."""
    player, rules = hands(name), games.rules(name)
    player.wait(0.04)
    player.press("centre")
    player.wait(0.44)
    interrupt(player, interruption)
    clockwise = {"right": "down", "up": "right"}[rules.heading]
    player.press("centre") if rules.control == "one_button" else player.point(clockwise)
    player.wait(1.2)
    ways = player.of("move", "direction")
    assert (ways[0], ways[-1]) == (rules.heading, clockwise)


@pairs(lambda rules, can_play: not can_play)
def test_a_game_that_the_controls_cannot_play_is_not_offered(hands, name):
    player = hands(name)
    with pytest.raises(MindSnakeError):
        player.send("choose", rules=name)
    player.wait(1)
    player.press("left")
    player.wait(0.4)
    assert player.of("start", "rules") == ["standard"]
