"""Replies: late, split, short, or nonsense."""

from contextlib import suppress
from itertools import accumulate
from random import Random

import pytest

from mindsnake.brick import Output
from mindsnake_host.doctor import nxt as checks
from mindsnake_host.nxt.bridge import Bridge
from mindsnake_host.nxt.device import connect
from mindsnake_host.nxt.errors import GarbledError, LinkError, NxtError
from mindsnake_host.nxt.link import REPLY_MS
from mindsnake_host.nxt.sounds import NxtSounds
from mindsnake_host.nxt.upload import remove, upload
from mindsnake_host.sim.nxt.flash import FirmwareCrash
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualRoute
from tests.nxt.bench import both_links, connect_to, english, install, new_brick


def open_to(brick):
    return connect(VirtualRoute(brick), VirtualClock(brick))


def spoil(brick, change):
    answer = brick.answer
    brick.answer = lambda *args: change(answer(*args))


def test_the_requests_are_the_literal_telegrams():
    brick = new_brick()
    nxt, _ = open_to(brick)
    brick.telegrams.clear()
    nxt.motors(), nxt.buttons(), nxt.set_lock(True), nxt.coast(), nxt.play_tone(440, 100)
    nxt.play_file("Woops.rso"), nxt.stop_sound(), nxt.keep_alive(), nxt.set_volume(2)
    nxt.stop_sound_unconfirmed(), nxt.last_tone()
    assert list(brick.telegrams) == [
        bytes.fromhex(telegram)
        for telegram in (
            "01 94 01000200 0800 2400",
            "01 94 01000400 0000 2400",
            "01 94 01000c00 0400 2100",
            "01 95 01000c00 1a00 0100 86",
            "00 04 00 00 00 00 00 00 00000000",
            "00 04 01 00 00 00 00 00 00000000",
            "00 03 b801 6400",
            "00 02 00 576f6f70732e72736f" + "00" * 11,
            "00 0c",
            "00 0d",
            "01 95 01000800 1d00 0100 02",
            "01 95 01000c00 2400 0100 02",
            "80 0c",
            "01 94 01000800 0000 0400",
        )
    ]


@both_links
def test_silence_ends_at_the_deadline_and_the_late_reply_is_nobody_elses(link):
    brick = new_brick(link)
    nxt, _ = open_to(brick)
    brick.robot.ports["A"].count = 111
    brick.after(1, lambda: brick.stall(REPLY_MS + 1000))
    began_ms = brick.now_ms
    with pytest.raises(LinkError, match="No NXT answers"):
        nxt.motors()
    assert brick.now_ms - began_ms == REPLY_MS
    with pytest.raises(LinkError, match="closed"):
        nxt.motors()
    brick.robot.ports["A"].count = 222
    assert open_to(brick)[0].motors().counts[0] == 222


@both_links
@pytest.mark.parametrize(
    "change",
    [lambda it: it[:-1], lambda it: it + b"\0", lambda it: it[:2], lambda it: b"\1" + it[1:]],
    ids=["short", "long", "stub", "no reply"],
)
def test_a_malformed_reply_is_refused(link, change):
    brick = new_brick(link)
    nxt, _ = open_to(brick)
    spoil(brick, change)
    with pytest.raises(GarbledError, match="is not an NXT"):
        nxt.motors()
    assert not nxt.link.is_open


def test_other_firmware_is_named():
    brick = new_brick()
    spoil(brick, lambda reply: reply[:2] + b"\xbe")
    with pytest.raises(LinkError, match="does not have LEGO's NXT firmware"):
        open_to(brick)


def test_names_that_are_not_ascii_do_no_harm():
    brick = new_brick()
    brick.name = b"Zo\xeb\x1b[2J\0\xff"
    brick.flash.put("Gr\xfc\xdf.rso", b"1")
    nxt, info = open_to(brick)
    assert info.name == "Zo??[2J"
    assert nxt.files()["Gr??.rso"] == 1


def test_the_free_pages_are_exact():
    brick = new_brick()
    nxt, _ = open_to(brick)
    for _ in range(362):
        brick.flash.put(f"{brick.flash.free_pages}.txt", b"")
        assert nxt.info().free_pages == brick.flash.free_pages
    assert brick.flash.free_pages == 0


def mutate(random, reply):
    data = bytearray(reply)
    match random.randrange(6):
        case 0:
            data[2] = random.randrange(256)
        case 1:
            del data[random.randrange(len(data)) :]
        case 2:
            data += random.randbytes(random.randrange(140))
        case 3:
            data[3:] = random.randbytes(len(data) - 3)
        case 4:
            data = random.randbytes(random.randrange(70))
        case _:
            data[random.randrange(len(data))] = random.randrange(256)
    return bytes(data)


def fuzz(seed):
    """Everything that reads replies, against a brick that lies. Returns how many lies it told."""
    random, files, lies = Random(seed), english(), []
    brick = new_brick(random.choice(["usb", "bluetooth"]))
    install(brick)
    del brick.flash.files[files["up"].name]
    rate, answer = random.choice([0.003, 0.02, 0.2]), brick.answer

    def lie(telegram, is_usb):
        try:
            reply = answer(telegram, is_usb)
        except FirmwareCrash:  # over a handle that it made up itself
            reply = bytes([2, telegram[1], 0x93])
        if reply and random.random() < rate:
            lies.append(mutate(random, reply))
            if random.random() < 0.1:
                brick.received.append(random.randbytes(random.randrange(1, 9)))
            return lies[-1]
        return reply

    brick.answer = lie
    assert checks.check_route(VirtualRoute(brick), VirtualClock(brick))
    with suppress(NxtError), connect_to(brick) as connection:
        upload(connection, files)
        bridge = Bridge(connection, NxtSounds(connection, files))
        for _ in range(60):
            bridge.sense()
            output = Output()
            output.cut, output.clip = True, random.choice(["up", "tick", "eat", "rezero", None])
            bridge.act(output)
            bridge.wait()
        remove(connection)
    return len(lies)


@pytest.mark.slow
def test_only_our_own_errors_come_of_nonsense():
    assert any(lies > 500 for lies in accumulate(map(fuzz, range(400))))
