"""A browser with a brick on its cable, and a player who hears the page and holds that brick."""

import json
from collections import deque
from pathlib import Path

from greenlet import greenlet

from mindsnake.brick import Output
from mindsnake_host import voices
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.sim.robot import Robot
from mindsnake_host.sim.speaker import TimedSpeaker
from tests.support.helpers import of
from tests.support.stock_ev3 import StockEv3

FAKE_USB = Path(__file__).with_name("fake_usb.js").read_text(encoding="utf-8")


def fake_usb(kind, **cable):
    """The script that a page must run first."""
    usual = {"isIn": True, "isSupported": True, "isOnVirtualTime": True, "reportBytes": 1024}
    return f"window.cable = {json.dumps({'kind': kind} | usual | cable)};{FAKE_USB}"


class Ev3OnCable:
    kind = "ev3"

    def __init__(self, report_bytes=1024):
        self.robot = Robot(voices.load("en"), seed=1)
        self.brick = StockEv3(self.robot, report_bytes)

    def run(self, requests, time_ms):
        """Returns the replies that have come after that time."""
        for request in requests if self.brick.is_connected else ():
            self.brick.write(request)
        self.robot.advance(self.robot.now_ms + time_ms)
        return [report[:64] for report in self.brick.read()]

    def set_cable(self, is_in):
        self.brick.plug_cable() if is_in else self.brick.pull_cable()

    @property
    def is_menu_live(self):
        return self.brick.is_menu_live


class NxtOnCable:
    """The emulated board, with the real firmware."""

    kind = "nxt"
    UI_FLAGS, LOCK = 26, 0x06

    def __init__(self):
        from tests.support.board.nxt import RealNxt  # noqa: PLC0415 - it needs unicorn

        self.brick = RealNxt()
        self.robot = self.brick.robot
        self.set_cable(True)

    def run(self, requests, time_ms):
        port = self.brick.usb
        port.requests.extend(map(deque, requests))
        self.brick.run(time_ms)
        return [port.replies.popleft() for _ in list(port.replies)]

    def set_cable(self, is_in):
        self.brick.is_plugged = is_in
        if is_in:  # as the computer's own USB stack does
            next(self.brick.route.wires()).close()

    @property
    def is_menu_live(self):
        return not self.brick.peek("Ui", self.UI_FLAGS, 1)[0] & self.LOCK


class Player:
    """Also the robot that a bot is given. It runs on the brick's virtual time."""

    STEP_MS, ROUND_TRIP_MS = 100, 4

    def __init__(self, page, cable):
        self.page, self.cable, self.robot = page, cable, cable.robot
        self.point, self.press = self.robot.point, self.robot.press
        self.events, self.heard = [], []
        self._speaker = TimedSpeaker(self.robot.voice, self.heard)
        self._requests = []
        page.wait_for_selector("#main")

    @property
    def now_ms(self):
        return self.robot.now_ms

    def of(self, kind, field=None):
        return of(self.events, kind, field)

    def step(self):
        is_waited_for = self._requests and self.cable.kind == "nxt"
        self.exchange(self.ROUND_TRIP_MS if is_waited_for else self.STEP_MS)

    def exchange(self, time_ms):
        replies = [bytes(it).hex() for it in self.cable.run(self._requests, time_ms)]
        # Playwright inspects its caller's whole stack, which under pytest takes ten times as long
        # as the call. A new greenlet has an empty stack.
        written, events = greenlet(self.page.evaluate).switch(f"exchange({replies}, {time_ms})")
        self._requests = list(map(bytes.fromhex, written))
        self.events += events
        for event in events:
            if event["event"] in ("say", "cut"):
                self._hear(event)
        self._speaker.is_speaking(self.now_ms)

    def _hear(self, event):
        """The page plays a clip to its end, unless it is told to cut it."""
        output = Output()
        output.cut, output.clip = event["event"] == "cut", event.get("clip")
        if output.clip:
            self._speaker.is_speaking(float("inf"))
        self._speaker.act(self.now_ms, output)

    def wait(self, seconds):
        end_ms, before = self.now_ms + seconds * 1000, len(self.heard)
        while self.now_ms < end_ms:
            self.step()
        return self.heard[before:]

    def wait_for(self, clip):
        """The browser's own work takes real time, so this allows for much virtual time."""
        end_ms, before = self.now_ms + 300_000, len(self.heard)
        while clip not in self.heard[before:]:
            assert self.now_ms < end_ms, self.heard[before:]
            self.step()

    def set_cable(self, is_in):
        self.cable.set_cable(is_in)
        self.page.evaluate(f"setCable({json.dumps(is_in)})")

    def let_bot_play(self, games):
        bot = Bot(self, games)
        while not bot.is_done:
            assert self.now_ms < 1_200_000
            self.step()
            bot.act()
