"""Prints how long it takes to put the game on an NXT, by the virtual NXT's clock."""

from collections.abc import Callable

from mindsnake_host import voices
from mindsnake_host.nxt import install, program
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualNxt, VirtualRoute
from mindsnake_host.sim.robot import Robot

FREE_PAGES = {"1.28": 325, "1.31": 362}  # beside the factory's files


def seconds(brick: VirtualNxt, work: Callable[[NxtConnection], object]) -> str:
    began_ms = brick.now_ms
    with NxtConnection(VirtualRoute(brick), VirtualClock(brick), lambda message: None) as hold:
        work(hold)
    return f"{(brick.now_ms - began_ms) / 1000:.1f} s"


def rate_hz(language: str, free_pages: int) -> str:
    voice = voices.load(language)
    brick = VirtualNxt(Robot(voice, 1))
    brick.flash.pages += free_pages - brick.flash.free_pages
    brick.flash.recount()
    nxt = NxtConnection(VirtualRoute(brick), VirtualClock(brick), print).nxt
    lowered_hz = install.fit(nxt, {}, voice, program.BINARY.stat().st_size).lowered_hz
    return f"{lowered_hz:,} Hz" if lowered_hz else "not lowered"


def main() -> None:
    voice = voices.load("en")
    bricks = [VirtualNxt(Robot(voice, 1), link) for link in ("usb", "bluetooth")]

    def put_voice(hold: NxtConnection) -> None:
        install.put_voice(hold, voice, lambda *_: None)

    def put_game(hold: NxtConnection) -> None:
        install.install(hold, voice, lambda *_: None, {}, {})

    jobs = {
        "Connecting, copying the English voice and letting go": put_voice,
        "The same when the voice is already there": put_voice,
        "`--install` after that": put_game,
    }
    print("| | USB | Bluetooth |\n|---|---|---|")
    for name, job in jobs.items():
        print(f"| {name} | {' | '.join(seconds(brick, job) for brick in bricks)} |")
    print("\n| The voice's rate after `--install` | English | Russian |\n|---|---|---|")
    for firmware, pages in FREE_PAGES.items():
        rates = " | ".join(rate_hz(language, pages) for language in ("en", "ru"))
        print(f"| Firmware {firmware}, with {pages} free pages | {rates} |")


if __name__ == "__main__":
    main()
