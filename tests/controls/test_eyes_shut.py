"""A player who points a phone and never looks. All that such a player knows has been spoken."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mindsnake import games
from tests.controls.hands import OnPhone

SNAKES = [name for name in games.LISTED if games.rules(name).control == "head"]
AREAS = ("left", "centre", "right")


def playing(rules):
    player = OnPhone(rules)
    player.wait(0.2)
    player.press("centre")
    player.point("right")
    player.wait(2)
    return player


def said_during(player, happening):
    """Every clip that began, even if it was cut short."""
    before = len(player.of("say"))
    happening(player)
    return player.of("say", "clip")[before:]


def heading_when_pointing(player, way):
    player.point(way)
    player.wait(1)
    return player.status["head"]["direction"]


def page_sleeps(player):
    """The page stands still, and its sensor takes a moment to wake, with a new zero."""
    player.lose()
    player.game.advance(60_000)
    player.wait(0.6)
    player.find_again()


def screen_goes_off(player, seconds=120):
    player.send("page", trouble="hidden")
    player.lose()
    player.wait(seconds)
    player.send("page", trouble="")
    player.wait(0.6)
    player.find_again()


def screen_blinks(player):
    screen_goes_off(player, 0.2)


def a_call_comes(player):
    player.send("page", trouble="no_sound")
    for area in AREAS:  # the phone is at the player's ear
        player.press(area)
        player.wait(10)
    player.arm.bearing_deg += 90
    player.send("page", trouble="")


def sensor_stops(player):
    player.lose()
    player.wait(10)
    player.find_again()


INTERRUPTIONS = {
    page_sleeps: [],
    screen_goes_off: ["phone_dark"],
    screen_blinks: ["phone_dark"],
    a_call_comes: [],
    sensor_stops: ["no_link_phone"],
}


@pytest.mark.parametrize("rules", SNAKES)
@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_a_snake_waits_the_cause_is_told_and_a_tap_only_sets_ahead(rules, interruption):
    player = playing(rules)
    said = said_during(player, interruption)
    assert [it for it in said if "phone" in it and "learn" not in it] == INTERRUPTIONS[interruption]
    assert player.wait(6)[-1:] == ["rezero_phone"]
    player.go_on()
    player.point("farther")
    player.wait(1)
    assert (player.status["phase"], player.of("move"), player.of("refused")) == ("playing", [], [])
    assert heading_when_pointing(player, "left") == "left"


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_the_fly_waits_and_asks_for_a_tap(interruption):
    player = playing("fly")
    interruption(player)
    assert "pause_help" in player.wait(6)
    player.press("centre")
    assert (player.of("resume", "reason"), player.of("end")) == (["player"], [])


@pytest.mark.parametrize("rules", SNAKES)
def test_a_game_from_the_list_asks_for_ahead_before_it_starts(rules):
    player = playing("fly")  # the phone points to the right
    player.open_list()
    while player.of("list", "item")[-1] != rules:
        player.press("right")
    player.press("centre")
    assert player.wait(15)[-1] in ("begin_phone", "again_phone")
    heading_when_pointing(player, "farther")
    player.press("centre")
    assert player.of("start", "rules") == ["fly", rules]
    assert heading_when_pointing(player, "left") == "left"


def test_a_tap_in_the_verdict_was_not_asked_for_and_leaves_ahead_alone():
    player = playing("standard")
    while not player.of("end"):
        player.step()
    player.wait(1.5)
    player.press("left")
    while len(player.of("start")) < 2:
        player.step()
    assert heading_when_pointing(player, "left") == "left"


def test_a_phone_that_stands_upright_has_no_ahead_and_is_told_so():
    player = OnPhone("race")
    heading_when_pointing(player, "up")
    player.press("centre")
    assert ("phone_steep" in player.wait(4), player.of("start")) == (True, [])


@pytest.mark.parametrize("rules", games.LISTED)
@pytest.mark.parametrize("has_sensor", [True, False])
def test_leaving_takes_two_holds_is_spoken_and_keeps_the_game(rules, has_sensor):
    player = playing(rules)
    player.is_sensing = has_sensor
    player.wait(2)
    player.hold("left")
    assert "phone_leave" in player.wait(10)
    player.hold("right")
    assert "phone_gone" in player.wait(30)
    assert (player.status["controls"]["name"], player.of("end")) == ("keys", [])


def test_the_robot_first_tells_of_the_buttons_and_of_the_way_out():
    assert OnPhone().wait(8)[0] == "phone_hello"


@given(st.lists(st.tuples(st.sampled_from(AREAS), st.booleans(), st.sampled_from([0.04, 16]))))
@example([("left", True, 16), ("right", True, 0.04), ("left", True, 0.04), ("right", True, 0.04)])
@example([("left", True, 0.04), ("centre", False, 0.04), ("right", True, 0.04)])
def test_no_other_thumb_leaves(touches):
    player, has_asked = OnPhone("practice"), False
    for area, is_held, seconds in touches[:6]:
        player.send("thumb", area=area, is_held=is_held)
        must_leave = has_asked and (area, is_held) == ("right", True)
        assert (player.status["controls"]["name"] == "keys") == must_leave
        if must_leave:
            return
        has_asked = (area, is_held, seconds) == ("left", True, 0.04)
        player.wait(seconds)
