"""Examines an EV3."""

import re
from collections.abc import Iterator
from typing import Any

from mindsnake import __version__
from mindsnake.ev3.battery import low_mv
from mindsnake.ev3.process import APLAY
from mindsnake.remote.install import FOLDER
from mindsnake_host.doctor.report import Finding, judged
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import remote
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.ssh import Classroom, Connection

NEEDED_BYTES = 10_000_000  # two releases side by side, with room to spare
QUIET_PERCENT = 10
REFLASH = "Flash the card with ev3dev-stretch."


def check_ev3(classroom: Classroom[Any], host: Host) -> list[Finding]:
    try:
        return list(classroom.visit_one(host, _examine))
    except MindSnakeError as error:
        return [Finding("Connection", "failed", str(error))]


async def _examine(host: Host, connection: Connection) -> list[Finding]:
    probe = await remote.Remote.start(connection, "probe")
    await probe.ask({"aplay": ["aplay", *APLAY.split()[1:]], "folder": FOLDER})
    facts = await probe.hear("facts")
    try:
        game = list(_judge_game(facts, await remote.installed(connection)))
    except MindSnakeError as error:
        game = [Finding("Game", "not usable", str(error))]
    return [*_judge_system(facts), *_judge_devices(facts), *game]


def _judge_system(facts: dict[str, Any]) -> Iterator[Finding]:
    python = tuple(map(int, facts["python"].split(".")[:2]))
    free_bytes = facts["free_bytes"]
    yield judged("System", facts["system"], True, "")
    yield judged("Python", facts["python"], python >= (3, 5), REFLASH)
    yield judged("python-ev3dev2", facts["library"] or "missing", facts["library"], REFLASH)
    yield judged("brickrun", facts["brickrun"] or "missing", facts["brickrun"], REFLASH)
    has_room = free_bytes >= NEEDED_BYTES
    yield judged("Space", f"{free_bytes // 10**6} MB free", has_room, "Delete some files.")
    if not facts["is_writable"]:
        yield Finding("Card", "read-only", f"Restart the brick. If it stays so: {REFLASH}")


def _judge_devices(facts: dict[str, Any]) -> Iterator[Finding]:
    for port in "AB":
        driver = facts["motors"].get(port)
        next_step = f"Pull the cable from port {port} and push it in again at both ends."
        yield judged(f"Motor {port}", driver or "missing", driver, next_step)
    detail = "readable" if facts["buttons"] else "not readable"
    yield judged("Buttons", detail, facts["buttons"], "Log in as robot, on an EV3.")
    plays, complaint = facts["aplay"]
    next_step = "Press Back to end any program, or restart the brick."
    detail = "aplay plays" if plays else remote.last_line(complaint)
    yield judged("Sound", detail, plays, next_step)
    level = re.search(r"\[(\d+)%\]", facts["amixer"][1])
    is_loud = level and int(level[1]) >= QUIET_PERCENT
    next_step = "Run mindsnake deploy --volume 80; the game sets the mixer when it starts."
    yield judged("Volume", f"{level[1]}%" if level else facts["amixer"][1], is_loud, next_step)
    if facts["microvolts"].isdigit():
        millivolts = int(facts["microvolts"]) // 1000
        is_charged = millivolts >= low_mv(facts["technology"])
        yield judged("Battery", f"{millivolts / 1000:.1f} V", is_charged, "Charge or replace it.")
    else:
        yield Finding("Battery", "not found", "Check that this host is an EV3.")


def _judge_game(facts: dict[str, Any], about: dict[str, Any]) -> Iterator[Finding]:
    if "version" not in about:
        yield Finding("Game", "not installed", "Run mindsnake deploy.")
        return
    detail = f"{about['version']} ({about['name']}), voice {about['voice']}"
    next_step = f"Run mindsnake deploy to install {__version__}."
    yield judged("Game", detail, about["version"] == __version__, next_step)
    if not facts["can_launch"]:
        yield Finding("Launcher", "not executable", "Run mindsnake deploy.")
    yield judged("Settings", " ".join(facts["settings"].split()) or "the defaults", True, "")
    # Back also leaves a line in that file, so only a traceback tells of a crash.
    if "Traceback" in facts["errors"]:
        lines = "\n".join(map(remote.printable, facts["errors"].splitlines()))
        yield Finding("Last launch", "crashed", f"Put this in a bug report:\n{lines}")
