"""`mindsnake find`, in a network namespace that has only loopback."""

import json
import subprocess
import sys

import pytest

from mindsnake_host.cli.brick_options import parse_hosts
from mindsnake_host.ev3.hosts import Host

ANNOUNCE_AND_FIND = """
import asyncio, fcntl, json, socket, struct, subprocess, sys
from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sh22x", b"lo", IFF_UP))

async def main():
    network, kind = AsyncZeroconf(["127.0.0.1"]), "_sftp-ssh._tcp.local."
    await asyncio.gather(*(
        network.async_register_service(ServiceInfo(
            kind, f"{name}.{kind}", port, properties=keys, parsed_addresses=addresses,
            server=f"{name}.local.",
        ))
        for name, port, keys, addresses in json.loads(sys.argv[1])
    ))
    find = [sys.executable, "-m", "mindsnake_host", "find", "--wait=2"]
    await asyncio.to_thread(subprocess.run, find, check=True)

asyncio.run(main())
"""
EV3DEV = {"ev3dev.robot.user": "robot", "ev3dev.robot.home": "/home/robot"}
ALONE = ["unshare", "-n"]


@pytest.mark.slow
def test_only_ev3s_are_listed_and_each_once(tmp_path):
    if sys.platform != "linux" or subprocess.run([*ALONE, "true"], check=False).returncode:
        pytest.skip("needs a network namespace, and so root on Linux")
    services = [
        ("ev3dev", 22, EV3DEV, ["169.254.0.1", "127.0.0.11", "::1"]),
        ("ev3dev-2", 2222, EV3DEV, ["127.0.0.9"]),
        ("a-mac", 22, {}, ["127.0.0.5"]),
    ]
    command = [*ALONE, sys.executable, "-c", ANNOUNCE_AND_FIND, json.dumps(services)]
    (tmp_path / "class.txt").write_bytes(subprocess.check_output(command))
    hosts = parse_hosts([f"@{tmp_path}/class.txt"])
    assert list(map(str, hosts)) == ["127.0.0.9:2222", "127.0.0.11"]


def test_the_list_alone_goes_to_the_output_and_an_empty_one_is_explained(mindsnake, monkeypatch):
    answers = [[], [Host.parse("127.0.0.11")]]
    monkeypatch.setattr("mindsnake_host.ev3.find.find", lambda wait_s: answers.pop())
    assert mindsnake("find").stdout == "127.0.0.11\n"
    assert "brick's screen" in mindsnake("find").stderr
