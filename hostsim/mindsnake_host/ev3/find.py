"""Finds the EV3s that announce themselves by mDNS, and asks one who it is.

zeroconf's own browser keeps one service for each name. But bricks on separate cables cannot hear
each other, so all of them are named ev3dev. We therefore ask by ourselves, and keep every answer.
"""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
from zeroconf import (  # type: ignore[attr-defined]  # its __all__ lacks the DNS classes
    DNSAddress,
    DNSOutgoing,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    RecordUpdate,
    RecordUpdateListener,
    Zeroconf,
)
from zeroconf.asyncio import AsyncZeroconf

from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import DEFAULT_USER, SSH_PORT, Host
from mindsnake_host.ev3.remote import Remote
from mindsnake_host.ev3.ssh import Connection

# ev3dev announces its ssh server as this service. A Mac does too, but without EV3DEV_KEY.
SERVICE = "_sftp-ssh._tcp.local."
EV3DEV_KEY = b"ev3dev.robot.home="
QUERY, TYPE_A, TYPE_PTR, CLASS_IN = 0, 1, 12, 1  # RFC 1035
READ_THE_SCREEN = "Read each address at the top of the brick's screen."


class _Answers(RecordUpdateListener):
    def __init__(self) -> None:
        super().__init__()
        self._packets: set[frozenset[DNSRecord]] = set()

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        self._packets.add(frozenset(it.new for it in records if not it.new.is_expired(now)))

    def bricks(self) -> Iterator[Host]:
        records = {record for packet in self._packets for record in packet}
        names = {it.key for it in records if isinstance(it, DNSText) and EV3DEV_KEY in it.text}
        for service in records:
            if isinstance(service, DNSService) and service.key in names:
                port = None if service.port == SSH_PORT else service.port
                for address in self._addresses(service.server.lower()):
                    yield Host(DEFAULT_USER, str(address), port)

    def _addresses(self, server: str) -> Iterator[IPv4Address]:
        """One for each packet, since the addresses in a packet belong to one brick."""
        for packet in self._packets:
            addresses = [
                IPv4Address(it.address)
                for it in packet
                if isinstance(it, DNSAddress) and it.type == TYPE_A and it.key == server
            ]
            yield from sorted(addresses, key=lambda it: (it.is_link_local, it))[:1]


def find(wait_s: int) -> list[Host]:
    own = {
        it.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str)  # IPv4
    }
    answers = _Answers()
    faults = asyncio.run(_ask(list(own), answers, wait_s))
    hosts = sorted(set(answers.bricks()), key=lambda it: (IPv4Address(it.name), it.port or 0))
    if faults:
        deaf = ", ".join(f"{own[address]} ({cause})" for address, cause in faults.items())
        message = f"This computer cannot listen on {deaf}, so no brick there is found."
        if not hosts:
            raise MindSnakeError(f"{message} No EV3 answered elsewhere. {READ_THE_SCREEN}")
        files.warn(message)
    if not hosts and all(IPv4Address(it).is_loopback for it in own):
        raise MindSnakeError("This computer is on no network. Join the bricks' Wi-Fi, or plug in.")
    return hosts


async def _ask(own: list[str], answers: _Answers, wait_s: int) -> dict[str, str]:
    """Asks once a second, from each of this computer's addresses. Returns those that failed."""
    faults, networks = {}, []
    async with AsyncExitStack() as stack:
        for address in own:  # each needs its own socket, since Linux lets one join only 20 groups
            try:
                network = (await stack.enter_async_context(AsyncZeroconf([address]))).zeroconf
                await network.async_wait_for_start()
            except (OSError, RuntimeError) as error:
                faults[address] = str(error)
                continue
            if not network.engine.senders:
                faults[address] = "no multicast"
            network.async_add_listener(answers, None)
            networks.append(network)
        for _ in range(wait_s):
            for network in networks:
                query = DNSOutgoing(QUERY)
                query.add_question(DNSQuestion(SERVICE, TYPE_PTR, CLASS_IN))
                network.async_send(query)
            await asyncio.sleep(1)
    return faults


@dataclass(frozen=True)
class Identity:
    group: str
    serial_number: str  # empty if the brick does not tell it


async def identify(connection: Connection) -> Identity:
    remote = await Remote.start(connection, "deploy")
    return Identity(remote.group, str(await remote.do("serial_number")))
