"""What the NXT tests share."""

from functools import cache, partial

import pytest

from mindsnake_host import voices
from mindsnake_host.nxt import pack, program
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.nxt.pack import contents
from mindsnake_host.sim.nxt import NxtRig, VirtualNxt
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualRoute
from mindsnake_host.sim.robot import Robot
from tests.support.helpers import Table

both_links = pytest.mark.parametrize("link", ["usb", "bluetooth"])


def new_brick(link="usb"):
    return VirtualNxt(Robot(voices.load("en"), 1), link)


@cache
def english():
    return pack.load(voices.load("en"))


def connect_to(brick, tell=lambda message: None):
    return NxtConnection(VirtualRoute(brick), VirtualClock(brick), tell)


def ours(brick):
    return {name: data for name, data in brick.flash.files.items() if pack.is_ours(name)}


def install(brick):
    """Saves the time of an upload."""
    for name, data in contents(english()).items():
        brick.flash.put(name, data)
    brick.flash.put(program.INDEX, program.index(english(), "en"))


def table_on(link, prepare_brick=lambda brick: None, **kwargs):
    def rig(robot, *args, **rest):
        brick = VirtualNxt(robot, link)
        install(brick)
        prepare_brick(brick)
        return NxtRig(robot, *args, machine=brick, **rest)

    return Table(rig, **kwargs)


def fresh_table_on(link, **kwargs):
    return Table(partial(NxtRig, link=link), **kwargs)
