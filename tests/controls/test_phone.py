"""The phone as the head, through the real classifier."""

import json
import math
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake.cube import DIRECTIONS
from mindsnake_host.controls.phone import Torch
from mindsnake_host.sim.head import nose
from tests.site.harness import Arm, InPython, Shelf


class WithPhone(InPython):
    arm = None

    def __init__(self, folder, query, seed=1, shelf=()):
        super().__init__(folder, Shelf(shelf), query)
        self.arm, self.pointed = Arm(seed), ["farther"]
        self.send("take_up", controls="phone")
        self.run(1200)

    def before_step(self, step_ms):
        if self.arm:
            self.send("tilt", **self.arm.read(step_ms))

    def steer(self, way):
        self.pointed.append(way)
        self.arm.point(way)
        self.run(800)

    def tap(self, area, is_held=False):
        self.send("thumb", area=area, is_held=is_held)
        self.run(200)

    def go(self):
        self.send("thumb", area="centre", is_held=False)


@given(st.floats(0, 360), st.floats(0, 360), st.floats(-180, 180))
def test_the_head_points_where_the_phones_top_edge_does(ahead, alpha, beta):
    torch = Torch()
    torch.tilt(ahead, 0)
    torch.tilt(alpha, beta)
    turn, tip = math.radians(alpha - ahead), math.radians(beta)
    # The second column of the browser's matrix, in which gamma has no part.
    edge = (-math.sin(turn) * math.cos(tip), math.sin(tip), math.cos(turn) * math.cos(tip))
    head = nose(*torch.angles(0))
    assert head[0] == pytest.approx(edge[0], abs=1e-6)
    assert abs(edge[0]) > 0.8 or math.dist(head, edge) < 0.02


@pytest.mark.parametrize("seed", [7, pytest.param(9, marks=pytest.mark.slow)])
def test_a_game_is_won_with_noise_and_drift_and_no_wrong_word(tmp_path, seed):
    player = WithPhone(tmp_path, f"?seed={seed}", seed)
    player.arm.bearing_deg += 70  # the chair was turned after the phone was taken up
    player.run(1000)
    player.tap("left")
    assert player.finish()["result"] == "win"
    game = player.events[player.events.index(player.last("start")) :]
    words = [it["clip"] for it in game if it["event"] == "say" and it["clip"] in DIRECTIONS]
    assert [word for word, _ in groupby(["farther", *words])] == player.pointed
    assert set(player.pointed) == set(DIRECTIONS)


@pytest.mark.slow
def test_ahead_follows_ten_minutes_of_drift(tmp_path):
    player = WithPhone(tmp_path, "?rules=practice")
    player.tap("centre")
    for way in DIRECTIONS * 10:
        player.steer(way)
        player.run(9200)
        assert player.last("aim")["direction"] == way


def test_the_three_areas_are_the_robots_buttons_and_it_speaks_of_the_phone(tmp_path):
    player = WithPhone(tmp_path, "?rules=plc")
    player.run(15_000)
    assert player.said()[-1] == "again_phone"
    player.tap("right")
    assert (player.last("start")["rules"], player.last("start")["level"]) == ("standard", 2)
    for area in ("left", "right", "centre"):
        player.tap(area)
        assert player.last("press")["button"] == area
    player.tap("centre", is_held=True)
    while player.last("list")["item"] != "lesson":
        player.tap("right")
    player.tap("centre")
    player.run(3000)
    assert player.said()[-2:] == ["name_lesson", "begin_phone"]
    player.tap("centre")
    player.run(40_000)
    assert "learn_steer_phone" in player.said()
    assert not [clip for clip in player.said() if clip.endswith(("_keys", "_touch"))]


def test_a_silent_sensor_pauses_and_the_next_tap_sets_ahead(tmp_path):
    player = WithPhone(tmp_path, "?seed=1")
    player.tap("left")
    arm, player.arm = player.arm, None
    player.run(30_000)
    player.tap("centre")
    assert player.last("pause", "resume")["event"] == "pause"
    assert player.status["controls"]["is_lost"]
    assert player.said()[-1] == "no_link_phone"
    assert player.all("move", "end") == []
    player.arm, arm.bearing_deg = arm, 0  # it has woken with another zero
    player.run(1000)
    assert (player.status["phase"], player.said()[-1]) == ("halt", "rezero_phone")
    player.tap("centre")
    player.run(60_000, ["move"])
    assert player.last("move")["direction"] == "farther"


def test_putting_the_phone_down_pauses_and_gives_back_the_buttons(tmp_path):
    player = WithPhone(tmp_path, "?seed=1")
    player.tap("left")
    player.arm = None
    player.send("take_up", controls="keys")
    player.run(3000)
    assert (player.said()[-1], player.status["head"]["direction"]) == ("pause_keys", "farther")
    player.send("type", key="up")
    player.send("tilt", alpha=0, beta=0)  # which was on its way
    player.run(30_000)
    assert player.all("move") == []
    player.send("type", key="go")
    player.run(30_000, ["move"])
    assert player.last("move")["direction"] == "up"
    player.arm = Arm(2)
    player.send("take_up", controls="phone")
    player.run(8000)
    assert (player.said()[-2:], player.all("end")) == (["phone_hello", "rezero_phone"], [])


def test_after_the_screen_was_off_a_tap_only_sets_ahead_and_the_race_counts_that_time(tmp_path):
    player = WithPhone(tmp_path, "?rules=race")
    player.tap("centre")
    player.run(15_000)
    player.program.advance(60_000)
    player.run(1000)
    assert player.said()[-1] == "rezero_phone"
    player.tap("centre")
    player.run(5000)
    assert (player.status["phase"], player.all("move")) == ("playing", [])
    assert player.status["race_s"] > 66


@pytest.mark.parametrize("wrong", [None, "7", [], float("nan"), float("inf"), 1e300])
def test_a_reading_that_is_no_angle_is_refused(tmp_path, wrong):
    player = WithPhone(tmp_path, "")
    for message in ({"do": "tilt", "alpha": wrong, "beta": 0}, {"do": "thumb", "area": wrong}):
        assert "notice" in player.program.hear(json.dumps(message | {"is_held": False}))
    player.tap("left")
    assert player.last("aim")["direction"] == "farther"


@pytest.mark.parametrize("way", DIRECTIONS)
def test_a_robots_head_table_and_mounting_do_not_turn_the_phone(tmp_path, way):
    shelf = Shelf({"settings.json": '{"head": "original", "swapped": true, "sign_b": -1}'})
    player = WithPhone(tmp_path, "?rules=practice", shelf=shelf)
    player.tap("centre")
    player.steer(way)
    assert player.last("aim")["direction"] == way


def test_after_a_silent_sensor_the_fly_waits_for_a_tap_and_that_tap_is_no_guess(tmp_path):
    player = WithPhone(tmp_path, "?rules=fly")
    player.tap("centre")
    player.run(60_000, ["move"])
    arm, player.arm = player.arm, None
    player.run(8000)
    player.tap("centre")
    assert player.said()[-2:] == ["no_link_phone"] * 2
    player.arm, moves = arm, len(player.all("move"))
    player.run(15_000)
    assert (player.said()[-1], len(player.all("move"))) == ("pause_help", moves)
    player.tap("centre")
    player.run(60_000, ["move"])
    assert (len(player.all("move")), player.all("end")) == (moves + 1, [])


def test_after_a_contests_race_the_robot_says_how_to_hand_in(tmp_path):
    player = WithPhone(tmp_path, "?contest=7")
    player.run(20_000)
    assert "phone_hand_in" not in player.said()
    while not player.all("end"):
        player.tap("centre")
        player.run(1000)
    player.run(20_000)
    assert player.said()[-2:] == ["phone_hand_in", "begin_phone"]
