"""`mindsnake find`, in a network namespace that leads to no other machine."""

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


# Each cable has a brick named ev3dev, which answers on that cable alone.
CABLES = """
import socket, subprocess, sys, threading
from zeroconf import DNSIncoming, DNSOutgoing, ServiceInfo

GROUP, KIND, IP_MULTICAST_ALL = ("224.0.0.251", 5353), "_sftp-ssh._tcp.local.", 49

def answer(link, address):
    brick = ServiceInfo(
        KIND, f"ev3dev.{KIND}", 22, properties={"ev3dev.robot.home": "/home/robot"},
        parsed_addresses=[address], server="ev3dev.local.",
    )
    reply = DNSOutgoing(0x8400)
    for it in (brick.dns_pointer(), brick.dns_service(), brick.dns_text(), *brick.dns_addresses()):
        reply.add_answer_at_time(it, 0)
    while True:
        if DNSIncoming(link.recv(9000)).is_query():
            link.sendto(reply.packets()[0], GROUP)

subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
for cable in range(int(sys.argv[1])):
    subprocess.run(["ip", "-batch", "-"], check=True, text=True, input=f'''
        link add usb{cable} up type veth peer name end{cable}
        link set end{cable} up
        address add 10.42.{cable}.1/24 dev usb{cable}
    ''')
    own, link = socket.inet_aton(f"10.42.{cable}.1"), socket.socket(type=socket.SOCK_DGRAM)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    link.setsockopt(socket.IPPROTO_IP, IP_MULTICAST_ALL, 0)
    link.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
    link.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(GROUP[0]) + own)
    link.bind(GROUP)
    threading.Thread(target=answer, args=(link, f"10.42.{cable}.2"), daemon=True).start()
with open("/proc/sys/net/ipv4/igmp_max_memberships", "w") as limit:
    limit.write(sys.argv[2])
subprocess.run([sys.executable, "-m", "mindsnake_host", "find", "--wait=2"])
"""


def find_with_cables(cables, groups_for_a_socket=20):
    """The cables are in a network namespace, and lead nowhere else."""
    cable = [*ALONE, "ip", "link", "add", "type", "veth"]
    if sys.platform != "linux" or subprocess.run(cable, check=False).returncode:
        pytest.skip("needs ip, veth and a network namespace, and so root on Linux")
    command = [*ALONE, sys.executable, "-c", CABLES, str(cables), str(groups_for_a_socket)]
    return subprocess.run(command, capture_output=True, text=True, check=True)


@pytest.mark.slow
@pytest.mark.parametrize("cables", [2, 25])
def test_a_brick_on_each_cable_is_found(cables):
    assert find_with_cables(cables).stdout.split() == [f"10.42.{it}.2" for it in range(cables)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cables", "groups", "cause"), [(0, 20, "is on no network"), (1, 0, "cannot listen on")]
)
def test_a_cause_in_this_computer_is_named(cables, groups, cause):
    errors = find_with_cables(cables, groups).stderr
    assert cause in errors
    assert "school" not in errors
