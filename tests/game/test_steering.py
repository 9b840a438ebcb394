import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mindsnake.cube import CUBE, address, cells
from mindsnake.steering import DirectionFilter, classify, deviation
from mindsnake_host.sim.head import VECTORS, nose

counts = st.integers(-(2**40), 2**40)
errors = st.integers(-30, 30)


@given(counts, counts)
def test_deviation_is_the_short_way_round(angle, target):
    assert -180 <= deviation(angle, target) <= 179
    assert (target + deviation(angle, target) - angle) % 360 == 0


@given(counts, counts, errors, errors)
def test_gimbal_agrees_with_a_rotated_vector(quarters_a, quarters_b, error_a, error_b):
    a, b = 90 * quarters_a + error_a, 90 * quarters_b + error_b
    vector = nose(a % 360, b % 360)
    assert classify("gimbal", a, b) == min(VECTORS, key=lambda it: math.dist(vector, VECTORS[it]))


def test_the_simulated_nose_is_the_documented_one():
    assert nose(0, 90) == pytest.approx((0, -1, 0))
    assert nose(90, 90) == pytest.approx((0, 0, -1))


@given(counts, counts)
def test_the_original_table_ignores_half_a_turn_of_a(a, b):
    assume(a % 90 != 45)
    assert classify("original", a, b) == classify("original", a + 180, b)


def test_the_first_matching_row_wins_on_a_boundary():
    assert [classify("gimbal", 0, b) for b in (45, 46, 135)] == ["right", "down", "left"]
    assert [classify("gimbal", a, 90) for a in (45, 46)] == ["down", "closer"]


def steer(readings, start=(0, 0)):
    steering = DirectionFilter("gimbal", 0, *start)
    return [
        steering.direction
        for index, (a, b) in enumerate(readings, 1)
        if steering.update(40 * index, a, b)
    ]


@given(st.integers(0, 360), st.integers(0, 360), st.lists(st.integers(-4, 4), min_size=8))
def test_a_resting_head_never_chatters(a, b, tremor):
    readings = [(a + it, b - it) for it in tremor for _ in range(5)]
    assert steer(readings, start=(a, b)) == []


def test_a_direction_holds_to_55_degrees():
    assert steer([(0, 55)] * 9) == []
    assert steer([(0, 56)] * 9) == ["down"]


@pytest.mark.parametrize("turn_ms", [200, 550, 1200, 2500])
def test_a_half_turn_never_steers_through_down(turn_ms):
    readings = [(0, min(180 * time_ms // turn_ms, 180)) for time_ms in range(0, 3000, 40)]
    assert steer(readings) == ["left"]


def test_addresses():
    assert [address(it) for it in [(1, 1, 1), (0, 2, 2), (2, 0, 0)]] == [(2, 5), (1, 1), (3, 9)]
    assert len({address(cell) for cell in cells(CUBE)}) == 27


@given(st.floats(3, 10), st.floats(0, 7), st.booleans())
def test_a_hand_that_shakes_steers_within_400_ms(hertz, phase, shakes_a):
    shake = [round(10 * math.sin(2 * math.pi * hertz * step / 25 + phase)) for step in range(10)]
    assert steer([(it * shakes_a, it - 90) for it in shake]) == ["up"]


@pytest.mark.parametrize(("span_deg", "turns"), [(23, ["up"]), (24, [])])
@pytest.mark.parametrize("axis", [0, 1])
def test_a_wider_swing_is_still_a_turn(axis, span_deg, turns):
    swung = (span_deg, -90) if axis == 0 else (0, span_deg - 90)
    assert steer([(0, -90), swung] * 20) == turns


def test_a_shake_counts_from_the_end_of_the_turn_that_led_to_it():
    turn, shake = [(0, -30 * step) for step in range(3)], [(0, -80), (0, -100)] * 5
    assert steer(turn + shake[:-1]) == []
    assert steer(turn + shake) == ["up"]
