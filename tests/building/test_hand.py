"""The simulator's hand keeps within the stops that the models have."""

from random import Random

import pytest

from mindsnake_host.sim.head import MAX_A_DEG, POSES, VirtualHead


@pytest.mark.parametrize("way", [-1, 1])
def test_a_turn_ends_at_the_stop(way):
    head = VirtualHead(Random(1))
    head.turn(0, way * 180, way * 400)
    head.advance(10_000)
    assert head.angles_deg == (way * MAX_A_DEG, way * 400)


def test_a_hand_that_overshoots_a_pose_meets_the_stop():
    head, reached_deg = VirtualHead(Random(1)), []
    for number, direction in enumerate(list(POSES) * 20):
        head.point(number * 2000, direction)
        head.advance(number * 2000 + 2000)
        reached_deg.append(abs(head.angles_deg[0]))
    assert max(reached_deg) == pytest.approx(MAX_A_DEG)
