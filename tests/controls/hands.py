"""A player's hands for each kind of controls. They send the messages that the page would."""

import json
import re

from mindsnake.events import to_line
from mindsnake_host import voices
from mindsnake_host.files import SharedStore
from mindsnake_host.live import FrontOptions
from mindsnake_host.page.play import Play
from mindsnake_host.page.source import Tab
from mindsnake_host.session import Options
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualNxt, VirtualRoute
from mindsnake_host.sim.robot import Robot
from mindsnake_host.voices.clips import TWIN_PHRASES
from tests.site.harness import Arm
from tests.support.helpers import of
from tests.support.stock_ev3 import StockEv3

STEP_MS = 40


class Hands:
    """Also the robot that a bot is given: it has `now_ms`, `heard`, `point` and `press`."""

    front = "keys"

    def __init__(self, rules=None, folder=None, contest=None, listed=None):
        self.events = []
        self.heard = []  # with the robot's own sentence in place of each twin
        listeners = [lambda event: self.events.append(json.loads(to_line(event)))]
        options = Options(rules, seed=1, contest=contest, listed=listed)
        store = folder and SharedStore(folder)
        self.game = Play(options, listeners, store, FrontOptions())
        self.tab = Tab(front=self.front)
        self.game.join(self.tab)
        self.played = self.game.live.speaker.heard
        self.take_up()

    @property
    def now_ms(self):
        return self.game.live.now_ms

    def of(self, kind, field=None):
        return of(self.events, kind, field)

    def send(self, what, **fields):
        self.game.receive(self.tab, {"do": what, **fields})

    def pass_time(self):
        self.game.advance(STEP_MS)

    def step(self):
        self.pass_time()
        for clip in self.played[len(self.heard) :]:
            self.heard.append(clip.rpartition("_")[0] if clip in TWIN_PHRASES else clip)

    def wait(self, seconds):
        """Returns the clips that were played whole in that time."""
        end_ms, before = self.game.live.real_ms + seconds * 1000, len(self.played)
        while self.game.live.real_ms < end_ms:
            self.step()
        return self.played[before:]

    @property
    def status(self):
        return self.game.status(self.tab)

    def take_up(self):
        self.send("take_up", controls=self.controls)

    def go_on(self):
        self.press("centre")


class OnKeys(Hands):
    controls = "keys"

    def point(self, direction):
        self.send("type", key=direction)

    def press(self, button):
        self.send("type", key={"left": "1", "centre": "go", "right": "3"}[button])

    def open_list(self):
        self.send("type", key="list")

    def lose(self):
        self.game.leave(self.tab)

    def find_again(self):
        self.tab = Tab(front=self.front)
        self.game.join(self.tab)


class OnTouch(OnKeys):
    front = "touch"


class OnPhone(Hands):
    controls = "phone"
    front = "touch"
    is_sensing = True

    def __init__(self, *arguments, **named):
        self.arm, self.pointing = Arm(seed=1), "farther"
        super().__init__(*arguments, **named)

    def step(self):
        if self.is_sensing:
            self.send("tilt", **self.arm.read(STEP_MS))
        super().step()

    def point(self, direction):
        self.pointing = direction
        self.arm.point(direction)

    def press(self, button):
        self.send("thumb", area=button, is_held=False)

    def hold(self, button):
        self.send("thumb", area=button, is_held=True)

    def open_list(self):
        self.hold("centre")

    def lose(self):
        self.is_sensing = False

    def find_again(self):
        self.is_sensing = True
        self.arm.bearing_deg += 100  # a sensor that has been off starts from a new zero

    def go_on(self):
        """Where the robot has asked for it, the player first points straight ahead."""
        is_asked = "rezero" in self.heard[-1:]
        self.arm.point("farther" if is_asked else self.pointing)
        self.wait(1)
        self.press("centre")
        self.arm.point(self.pointing)


class OnBrick(Hands):
    """The simulated robot's hand, on a virtual brick."""

    pointing = "right"

    def point(self, direction):
        self.pointing = direction
        self.robot.point(direction)

    def press(self, button):
        self.robot.press(button)

    def open_list(self):
        self.robot.hold("left")
        self.wait(1.5)

    def go_on(self):
        """Where the robot has asked for it, the player first shows the rest pose."""
        if "rezero" in self.heard[-2:]:
            self.robot.turn(0, 360 * round(self.robot.head.angles_deg[1] / 360))
            self.wait(1)
        self.press("centre")
        self.wait(0.2)
        self.robot.point(self.pointing)


class OnEv3(OnBrick):
    """It carries the reports as ev3-cable.js does, but also those that nobody asked for."""

    controls = "ev3"
    TICK_MS = 10  # of the page's timer

    def __init__(self, *arguments, report_bytes=1024, prepare=lambda brick, robot: None, **named):
        self.robot = Robot(voices.load("en"), seed=1)
        self.brick = StockEv3(self.robot, report_bytes)
        self.requests, self._reply = [], "^$"
        prepare(self.brick, self.robot)
        super().__init__(*arguments, **named)

    def pass_time(self):
        for _ in range(STEP_MS // self.TICK_MS):
            self.robot.advance(self.robot.now_ms + self.TICK_MS)
            reports = [report[:64].hex() for report in self.brick.read()]
            for text in reports[:1] + [it for it in reports[1:] if re.match(self._reply, it)]:
                self.send("report", hex=text)
            self.game.advance(self.TICK_MS)
            for request in self.game.to_brick(self.tab):
                self.requests.append(bytes.fromhex(request["hex"]))
                self._reply = request["reply"]
                if self.brick.is_connected:
                    self.brick.write(self.requests[-1])

    def lose(self):
        self.brick.pull_cable()
        self.send("unplugged")

    def find_again(self):
        self.brick.plug_cable()
        self.wait(0.8)


class OnNxt(OnBrick):
    controls = "nxt"

    def __init__(self, *arguments, prepare=lambda brick, robot: None, **named):
        self.robot = Robot(voices.load("en"), seed=1)
        self.brick = VirtualNxt(self.robot)
        self._polls = iter(())
        prepare(self.brick, self.robot)
        super().__init__(*arguments, **named)

    def take_up(self):
        super().take_up()
        way_there = VirtualRoute(self.brick), VirtualClock(self.brick)
        self._polls = self.game.live.controls.polls(*way_there)

    def pass_time(self):
        """The brick's loop and the game take turns here, where in a browser they overlap."""
        before_ms = self.robot.now_ms
        if next(self._polls, "ended"):
            self.brick.advance(STEP_MS)
        for at_ms in range(before_ms, self.robot.now_ms, STEP_MS):
            self.game.advance(min(STEP_MS, self.robot.now_ms - at_ms))

    def lose(self):
        self.brick.drop_link()

    def find_again(self):
        self.brick.drop_link(0)
        self.wait(1.5)


HANDS = {"keys": [OnKeys, OnTouch], "phone": [OnPhone], "ev3": [OnEv3], "nxt": [OnNxt]}
