import sys

import pytest

from mindsnake_host.doctor import nxt as checks
from mindsnake_host.nxt import routes
from mindsnake_host.nxt.clock import Clock
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualRoute
from tests.nxt.bench import install, new_brick
from tests.support.helpers import needs_unix

READS = {0x80, 0x82, 0x86, 0x87, 0x84, 0x88, 0x94, 0x9B}
ONE_LINE_RULE = 'ATTR{idVendor}=="0694", MODE="0660", GROUP="plugdev", TAG+="uaccess"'


def by_topic(findings):
    return {finding.topic: finding for finding in findings}


def check(brick):
    return by_topic(checks.check_route(VirtualRoute(brick), VirtualClock(brick)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has udev")
def test_the_computer(monkeypatch, tmp_path):
    monkeypatch.setattr(checks, "UDEV_FOLDERS", (str(tmp_path), str(tmp_path / "none")))
    monkeypatch.setattr(checks, "locate_library", lambda *_: None)
    ev3_rule = routes.UDEV_RULE.replace("0002", "0005")
    (tmp_path / "other.rules").write_text(f"# {ONE_LINE_RULE}\n{ev3_rule}\n")
    found = by_topic(checks.check_computer())
    assert all(it.next_step and it.is_optional for it in found.values())
    assert routes.UDEV_RULE in found["udev rule"].next_step

    (tmp_path / "nxt.rules").write_text(routes.UDEV_RULE)
    monkeypatch.setattr(checks, "locate_library", lambda *_: "libusb-1.0.so.0")
    monkeypatch.setattr(routes, "rfcomm", lambda: (31, 3))
    assert [it.next_step for it in checks.check_computer()] == ["", "", ""]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has udev")
@pytest.mark.parametrize(
    ("rule", "groups", "works"),
    [
        (routes.UDEV_RULE, "root:x:0:\n", True),
        (ONE_LINE_RULE, "root:x:0:\n", False),
        (ONE_LINE_RULE, "root:x:0:\nplugdev:x:46:ann\n", True),
    ],
)
def test_udev_drops_a_line_whose_group_is_missing(monkeypatch, tmp_path, rule, groups, works):
    (tmp_path / "nxt.rules").write_text(rule)
    (tmp_path / "group").write_text(groups)
    monkeypatch.setattr(checks, "UDEV_FOLDERS", (str(tmp_path),))
    monkeypatch.setattr(checks, "GROUP_FILE", tmp_path / "group")
    assert (not by_topic(checks.check_computer())["udev rule"].next_step) == works


def test_a_battery_that_has_recovered_is_not_low():
    brick = new_brick()
    for brick.robot.battery_mv in (5900, 8200):
        brick.advance(2000)
    assert check(brick)["battery"].next_step == ""


def test_a_sound_brick_is_only_read():
    brick = new_brick()
    install(brick)
    found = check(brick)
    assert [it.next_step for it in found.values()] == [""] * 7
    assert [found[it].detail for it in ("firmware", "battery", "volume", "sound files")] == [
        "1.31",
        "7.8 V",
        "3 of 4",
        "the voice en is on the NXT",
    ]
    assert {it[1] for it in brick.telegrams} <= READS
    assert brick.flash.handles == {}


@pytest.mark.slow
def test_a_brick_with_every_fault():
    brick = new_brick()
    brick.version, brick.robot.battery_mv = (1, 5), 5900
    brick.set_volume(0)
    brick.flash.fill(25_872)
    found = check(brick)
    assert {topic: it.is_optional for topic, it in found.items() if it.next_step} == {
        "firmware": True,
        "battery": False,
        "volume": True,
        "room": False,
        "sound files": True,
    }
    assert found["firmware"].detail == "1.05"
    assert "26,112" in found["room"].detail


def test_a_link_that_drops_half_way_is_a_finding():
    brick = new_brick()
    brick.after(11, brick.drop_link)
    assert "is lost" in check(brick)["NXT"].detail


@needs_unix
def test_each_link_that_is_asked_for_has_its_advice(tmp_path):
    asked = routes.choose("001653010203", None), routes.choose(None, str(tmp_path / "x"))
    findings = [it for route in asked for it in checks.check_route(route, Clock())]
    assert [(it.detail[:18], bool(it.next_step), it.is_optional) for it in findings] == [
        ("This Python has no", True, False),
        ("There is no device", True, False),
    ]
