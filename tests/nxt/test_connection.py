"""Connecting to a brick, and letting it go."""

import pytest

from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.nxt.errors import LinkError
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualRoute
from tests.nxt.bench import both_links, connect_to, new_brick


@both_links
def test_a_link_lost_at_any_stage_of_connecting_is_tried_again(link):
    with connect_to(brick := new_brick(link)):
        stages = brick.crossings
    for stage in range(1, stages):
        brick, told = new_brick(link), []
        brick.after(stage, lambda brick=brick: brick.drop_link(3000))
        with connect_to(brick, told.append):
            assert brick.is_locked
        assert [message.endswith("Trying again.") for message in told] == [True]


def test_a_brick_that_was_never_there_is_not_waited_for():
    brick = new_brick()
    brick.drop_link()
    with pytest.raises(LinkError):
        connect_to(brick)
    assert brick.now_ms < 1000


def test_ctrl_c_ends_the_wait_for_a_lost_link():
    brick = new_brick()
    brick.after(1, brick.drop_link)
    with pytest.raises(LinkError):
        NxtConnection(VirtualRoute(brick), VirtualClock(brick), print, lambda: brick.now_ms > 2000)
    assert brick.now_ms < 4000


def test_a_brick_that_shows_its_version_is_taken_at_once():
    brick = new_brick()
    brick.show_version()
    with connect_to(brick):
        assert brick.now_ms < 200
