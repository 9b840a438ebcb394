"""The emulated board as the brick of the simulated robot."""

from importlib.util import find_spec

import pytest

from mindsnake_host import voices
from mindsnake_host.nxt import pack, routes
from mindsnake_host.nxt.clock import Clock
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.sim.robot import Robot
from start import FIRMWARE
from tests.support.board.board import Board
from tests.support.board.speaker import Ear
from tests.support.board.usb import Backend

needs_firmware = pytest.mark.skipif(
    not (FIRMWARE.is_file() and find_spec("unicorn")),
    reason="needs unicorn, and nxt-firmware or an image in MINDSNAKE_NXT_FIRMWARE",
)
START_UP_MS = 4000
HAND_STEP_MS = 4
BETWEEN_PRESSES_MS = 100  # no finger is quicker, and the firmware would merge the two
UI_VOLUME = 36
FONT_HEADER = bytes.fromhex("1006 0608")  # 16 by 6 characters, of 6 by 8 pixels


class RealNxt(Board):
    """The robot's hands work it, and the robot hears what its speaker played."""

    def __init__(self, flash=None, *, voice="en", seed=1, wait_ms=START_UP_MS):
        """`flash` is another board's, to go on from where that one was."""
        super().__init__(flash or FIRMWARE.read_bytes())
        self.robot = Robot(voices.load(voice), seed)
        self.ear = Ear()
        self.ear.pack = pack.load(self.robot.voice)
        self.route, self.clock = routes.Usb(Backend(self)), BoardClock(self)
        self.shafts_deg = self.robot.counts
        self._up_ms, self._is_pressing = 0, False
        self.switch_on()
        self.run(wait_ms)
        self.ear.volume = self.peek("Ui", UI_VOLUME, 1)[0]
        self.ear.garbled.clear()  # the start-up sound

    def connect(self, tell=lambda message: None):
        self.is_plugged = True
        return NxtConnection(self.route, self.clock, tell)

    def text(self):
        """What the screen shows, read with the font that is in the firmware."""
        flash = self.flash.raw
        font = flash.index(FONT_HEADER) + len(FONT_HEADER)
        glyphs = {flash[font + 6 * at : font + 6 * at + 6]: chr(32 + at) for at in range(95)}
        return ["".join(glyphs.get(it, "?") for it in line).rstrip() for line in self.screen()]

    def tap(self, *buttons):
        for button in buttons:
            self.robot.press(button)
            self.run(400)

    def tick(self):
        super().tick()
        robot, now_ms = self.robot, self.now_ms
        if now_ms - robot.now_ms < HAND_STEP_MS:
            return
        robot.advance(now_ms)
        self.shafts_deg, self.avr.battery_mv = robot.counts, robot.battery_mv
        if self._is_pressing and now_ms >= self._up_ms:
            self.avr.button, self._is_pressing = None, False
        if robot.presses and now_ms >= self._up_ms + BETWEEN_PRESSES_MS:
            press, self._is_pressing = robot.presses.popleft(), True
            self.avr.button, self._up_ms = press.button, now_ms + press.up_ms - press.down_ms
        while sound := self.speaker.take():
            robot.heard += self.ear.hear(sound)


class BoardClock(Clock):
    def __init__(self, board):
        self._board = board

    def now_ms(self):
        return self._board.now_ms

    def sleep(self, ms):
        self._board.run(ms)
