"""Films a real game on the page, with its sound: `python start.py tools/film.py docs/film.mp4`.

The bot plays by ear. The game's clock and the page's are both stepped, so a slow computer makes the
same film. One of its frames is saved beside it, as page.png. It needs Chromium.
"""

import io
import shutil
import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.frame import PictureType
from playwright.sync_api import WebSocketRoute, sync_playwright

from mindsnake.events import Event
from mindsnake_host import voices
from mindsnake_host.live import FrontOptions
from mindsnake_host.page.messages import Messages
from mindsnake_host.page.play import Play
from mindsnake_host.page.source import Source, Tab
from mindsnake_host.session import Options
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.voices import recordings
from mindsnake_host.voices.voice import RATE_HZ
from mindsnake_host.web.server import Server

SEED, LEVEL = 1, 3
FRAME_MS = 80
HIDDEN_MS, STILL_MS, FILM_MS = 18_000, 40_000, 48_000
WIDTH, HEIGHT = 1280, 800
TAUGHT = """localStorage.mindsnake = '{"format": 1, "taught": true}'"""


def frames(events: list[Event]) -> Iterator[bytes]:
    """As PNG, from the game's start."""
    asked = FrontOptions("en", LEVEL, make_bot=lambda robot, _, level: Bot(robot, 1, level))
    game, tab = Play(Options(seed=SEED), [events.append], None, asked), Tab()
    game.join(tab)
    messages = Messages(game, tab, {"silence_ms": 10 * FILM_MS})
    sockets: list[WebSocketRoute] = []

    def play_a_frame() -> None:
        game.advance(FRAME_MS)

    # The server only hands out the files.
    with Server(Source(game.voice), 0) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, locale="en-GB")
        page.add_init_script(TAUGHT)
        page.clock.install(time=0)
        page.route_web_socket("**/socket*", sockets.append)
        page.goto(server.address)
        while not any(event["event"] == "start" for event in events):
            play_a_frame()
        while not sockets:
            page.wait_for_timeout(50)
        sockets[0].send(messages.news() or "")
        page.wait_for_selector("#main")
        page.keyboard.press("Shift")  # a page may sound only after a key
        page.clock.pause_at(3600)
        for at_ms in range(0, FILM_MS, FRAME_MS):
            if at_ms <= HIDDEN_MS < at_ms + FRAME_MS:
                page.keyboard.press("c")
            sockets[0].send(messages.news(even_if_none=True) or "")
            page.clock.run_for(FRAME_MS)
            yield page.screenshot()
            play_a_frame()


def sound(events: list[Event]) -> "np.ndarray[tuple[int], np.dtype[np.float32]]":
    voice, start_ms = voices.load("en"), next(it["t"] for it in events if it["event"] == "start")
    track = np.zeros(FILM_MS * RATE_HZ // 1000, np.float32)
    for event in (it for it in events if it["event"] in ("say", "cut") and it["t"] >= start_ms):
        rest = track[(event["t"] - start_ms) * RATE_HZ // 1000 :]
        rest[:] = 0
        if event["event"] == "say":
            clip = recordings.read(voice.wav_path(event["clip"]))[0][: len(rest)]
            rest[: len(clip)] = clip
    return track


def main(path: str) -> None:
    events: list[Event] = []
    with av.open(path, "w", options={"movflags": "faststart"}) as film:
        quality = {"crf": "28", "preset": "slow"}
        video = film.add_stream(
            "libx264", options=quality, width=WIDTH, height=HEIGHT, pix_fmt="yuv420p"
        )
        video.codec_context.time_base = Fraction(FRAME_MS, 1000)
        audio = film.add_stream("aac", RATE_HZ, layout="mono", bit_rate=48_000)
        for number, png in enumerate(frames(events)):
            if number == STILL_MS // FRAME_MS:
                Path(path).with_name("page.png").write_bytes(png)
            with av.open(io.BytesIO(png), "r") as picture:
                frame = next(picture.decode(video=0))
            frame.pts, frame.time_base = number, Fraction(FRAME_MS, 1000)
            frame.pict_type = PictureType.NONE
            film.mux(video.encode(frame))
        track = av.AudioFrame.from_ndarray(sound(events)[None], "flt", "mono")
        track.sample_rate, track.pts = RATE_HZ, 0
        film.mux([*video.encode(), *audio.encode(track), *audio.encode()])


if __name__ == "__main__":
    match sys.argv:
        case [_, name]:
            main(name)
        case _:
            sys.exit(__doc__)
