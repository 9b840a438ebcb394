"""The AVR, as the main processor's TWI sees it."""

import struct
from collections import deque

MODE, ENABLE, RECEIVED, SEND = 0x04, 0x24, 0x30, 0x34
READING = 0x1000
DONE, HAS_BYTE, WANTS_BYTE = 1, 2, 4
LEVELS = {None: 0, "left": 0x7F, "right": 0x190, "back": 0x3FF, "centre": 0x7FF}
MV_PER_COUNT = 13.848
VERSION = 0x2400
POWER_OFF = 0x5A
# A real one is polled every 2 ms. While this has nothing new to say it is slower, to save time.
IDLE_POLL_PASSES = 20


class Avr:
    def __init__(self, board):
        self.button = None
        self.battery_mv = 7800
        self.has_powered_a_motor = False
        self._board = board
        self._is_reading = self._is_busy = False
        self._to_arm, self._from_arm = deque(), bytearray()
        self._sent = self._taken = None
        self._polled = 0

    def interrupts(self):
        """Yields for each byte of a transfer."""
        if not self._is_busy:
            return
        if self._is_reading:
            self._sent = (self.button, self.battery_mv)
            battery = int(self.battery_mv / MV_PER_COUNT) | VERSION
            data = struct.pack("<6H", *[1023] * 4, LEVELS[self.button], battery)
            self._to_arm = deque([*data, ~sum(data) & 0xFF])
            yield from range(len(self._to_arm))
        else:
            size = None
            while size != len(self._from_arm):
                size = len(self._from_arm)
                yield
            self._obey(self._from_arm)
        self._is_busy, self._polled = False, self._board.passes

    def _obey(self, message):
        """The address, power, the PWM's rate, four duties, the brakes, sensor power and a sum."""
        if message[1] == POWER_OFF:
            self._board.switch_off()
        elif len(message) == 10:
            self.has_powered_a_motor |= any(message[3:8])

    def read(self, _cpu, at, *_):
        if at == RECEIVED:
            return self._to_arm.popleft()
        if self._is_busy:
            return HAS_BYTE if self._is_reading else WANTS_BYTE
        has_news = self._sent != (self.button, self.battery_mv) or (
            self._is_reading and self._sent != self._taken
        )
        return DONE * (has_news or self._board.passes - self._polled >= IDLE_POLL_PASSES)

    def write(self, _cpu, at, _size, value, _):
        if at == MODE:
            self._is_reading, self._from_arm = bool(value & READING), bytearray()
            if not self._is_reading:
                self._taken = self._sent
        elif at == ENABLE:
            self._is_busy = True
        elif at == SEND:
            self._from_arm.append(value & 0xFF)
