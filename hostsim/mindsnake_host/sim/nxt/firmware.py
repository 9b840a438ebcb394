"""LEGO's firmware 1.31, as far as a computer or a finger can tell: telegrams, menu and timers."""

import math
import struct

from mindsnake_host.sim.nxt.buttons import Buttons
from mindsnake_host.sim.nxt.flash import FirmwareCrash, Flash, largest_file_bytes, text
from mindsnake_host.sim.nxt.speaker import VirtualSpeaker
from mindsnake_host.sim.robot import Robot

COMMAND, OUTPUT, BUTTON, SOUND, UI = 0x00010001, 0x00020001, 0x00040001, 0x00080001, 0x000C0001
OUTPUT_BYTES = 32
LIMIT, OUTPUT_FLAGS, MODE, POWER = 12, 18, 19, 20  # in an output
FLAGS, STATE, SLEEP_MINUTES, UI_VOLUME, FORCE_OFF = 26, 27, 33, 36, 39  # in the UI
SOUND_FLAGS, SOUND_VOLUME = 26, 29
NO_KEYS, NO_GREY, BUSY, STATUS_LINE = 0x02, 0x04, 0x40, 0x80
INTRO, IN_FUNCTION, WAITING, LOW_BATTERY = 2, 6, 7, 15
IDLE, RUNNING, ABORTED = 0, 2, 4  # a program's status
LOW_MV = 6100
INTRO_MS = 3686
PROGRAM_END_MS = 750  # the brick resets the outputs and unlocks the menu again this much later
PRESSES_TO_DEMO = 4
NO_REPLY = 0x80
OK, OUT_OF_RANGE, UNKNOWN, BAD_VALUE, NO_PROGRAM = b"\x00", b"\x91", b"\xbe", b"\xc0", b"\xec"
CLICK, STARTUP, DEMO = "! Click.rso", "! Startup.rso", "DemoV2.rxe"
# Stand-ins for the factory's 15 files, which take 115 pages.
FACTORY_PAGES = {
    STARTUP: 17, CLICK: 2, "! Attention.rso": 4, "Woops.rso": 9, "NVConfig.sys": 1, DEMO: 16,
    "RPGReader.sys": 24, "faceopen.ric": 2, "faceclosed.ric": 2, "Try-Touch.rtm": 6,
    "Try-Light.rtm": 3, "Try-Sound.rtm": 3, "Try-Ultrasonic.rtm": 5, "Try-Motor.rtm": 3,
    "Try-Color.rtm": 18,
}  # fmt: skip


class Firmware:
    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        self.name = b"NXT"
        self.address = bytes.fromhex("0016530a0b0c")
        self.version = (1, 31)
        self.now_ms = 0
        self.flash = Flash()
        for name, pages in FACTORY_PAGES.items():
            header = bytes.fromhex("0101 0000 1f40 0000")
            self.flash.put(name, header.ljust(largest_file_bytes(pages), b"\x08"))
        self.speaker = VirtualSpeaker(robot)
        self.buttons = Buttons(robot)
        self.menu_presses = 0  # that the brick's own menu has acted on
        self._saved_volume = 3
        self._switch_on()
        self._intro_ends_ms = 0
        self._zeros = [[0, 0, 0] for _ in range(3)]  # it has been on for a while
        self._tick()

    @property
    def is_locked(self) -> bool:
        return self._ui[FLAGS] & (NO_KEYS | NO_GREY) == NO_KEYS | NO_GREY

    @property
    def volume(self) -> int:
        return self._sound[SOUND_VOLUME]

    def set_volume(self, volume: int) -> None:
        """As the menu does: 0 to 4."""
        self._saved_volume = self._ui[UI_VOLUME] = self._sound[SOUND_VOLUME] = volume

    def run_program(self, ms: float = math.inf, name: str = "Other.rxe") -> None:
        """Its start and its end each zero the counts. While it runs, it locks the menu."""
        self.program: str | None = name
        self._program_ends_ms, self._awake_ms = self.now_ms + ms, self.now_ms
        self._reset_outputs()
        self._ui[FLAGS] |= NO_KEYS | NO_GREY | BUSY
        self._ui[STATE] = IN_FUNCTION

    def show_version(self) -> None:
        """Settings, NXT Version, which stays until a key is pressed."""
        self._ui[STATE] = IN_FUNCTION

    def switch_off(self) -> None:
        self.is_on = False
        self.speaker.stop()

    def _switch_on(self) -> None:
        self.is_on, self.program = True, None
        self._program_ends_ms = self._reset_ms = math.inf
        self._intro_ends_ms, self._awake_ms = self.now_ms + INTRO_MS, self.now_ms
        self._outputs, self._sound, self._ui = bytearray(100), bytearray(30), bytearray(40)
        self._ui[FLAGS], self._ui[STATE], self._ui[SLEEP_MINUTES] = BUSY, INTRO, 10  # LEGO ships 60
        self.set_volume(self._saved_volume)
        self.buttons.io_map[:] = bytes(36)
        self._menu_depth = 0
        self.flash.handles.clear()
        self.flash.recount()
        # The firmware starts out believing that the sound channel owns handle 0.
        self._sound_handle = None if STARTUP in self.flash.files else 0
        self._has_sounded = False
        self._reset_outputs()

    def _tick(self) -> None:
        """Catch up with `now_ms`."""
        now_ms, ui = self.now_ms, self._ui
        self.speaker.advance(now_ms)
        for button in self.buttons.advance(self.robot.now_ms):
            self._press(button)
        if self._has_sounded and not self.speaker.is_running(now_ms):
            self._close_sound()
        if now_ms >= self._program_ends_ms:
            self._end_program()
        if now_ms >= self._reset_ms:
            self._reset_ms = math.inf
            self._reset_after_program()
            self._show_menu()
        if ui[STATE] == INTRO and now_ms >= self._intro_ends_ms:
            self._show_menu()
        if ui[STATE] != INTRO and self.robot.battery_mv < LOW_MV:  # until a key closes it
            ui[FLAGS], ui[STATE] = ui[FLAGS] | BUSY, LOW_BATTERY
        is_asleep = 0 < ui[SLEEP_MINUTES] * 60_000 <= now_ms - self._awake_ms
        if self.is_on and (is_asleep or ui[FORCE_OFF]):
            self.switch_off()

    def _show_menu(self) -> None:
        self._ui[FLAGS], self._ui[STATE] = self._ui[FLAGS] & ~BUSY | STATUS_LINE, WAITING

    def _press(self, button: str) -> None:
        if not self.is_on:
            return
        if self.program:
            if button == "back":
                self._end_program()
        elif button == "off":
            self.switch_off()
        elif not self._ui[FLAGS] & (NO_GREY if button == "back" else NO_KEYS):
            self._work_menu(button)

    def _work_menu(self, button: str) -> None:
        self.menu_presses += 1
        self._awake_ms, self._sound[SOUND_VOLUME] = self.now_ms, self._ui[UI_VOLUME]
        self._play(CLICK)
        if self._ui[STATE] == LOW_BATTERY:
            self._show_menu()
        elif button == "back":  # above the top is "Turn off?"
            self._menu_depth = self._menu_depth - 1 if self._menu_depth >= 0 else 0
        elif button == "centre" and self._menu_depth < 0:
            self.switch_off()
        elif button == "centre":
            self._menu_depth += 1
            if self._menu_depth == PRESSES_TO_DEMO:
                self._menu_depth = 0
                self.run_program(name=DEMO)
                self._power(0xFF)

    def _end_program(self) -> None:
        self.program, self._program_ends_ms = None, math.inf
        self._reset_ms = self.now_ms + PROGRAM_END_MS
        self._reset_after_program()

    def _reset_after_program(self) -> None:
        self._reset_outputs()
        self._ui[FLAGS] &= ~(NO_KEYS | NO_GREY)
        self._sound[SOUND_VOLUME] = self._ui[UI_VOLUME]

    def _shafts(self) -> list[int]:
        return [self.robot.ports["A"].count, self.robot.ports["B"].count, 0]

    def _reset_outputs(self) -> None:
        self._outputs[:] = bytes(len(self._outputs))
        self._zeros = [[count] * 3 for count in self._shafts()]  # tacho, block, rotation

    def _power(self, port: int) -> None:
        for index, it in enumerate(self.robot.ports.values()):
            it.is_powered |= port in (index, 0xFF)

    def _play(self, name: str) -> bool:
        found = self.flash.find(name)
        if not found or self.flash.free_handle() is None:
            return False
        self._close_sound()
        self._sound_handle, self._has_sounded = self.flash.open_sound(found[0]), True
        self.speaker.play_file(self.now_ms, self.flash.files[found[0]], self.volume)
        return True

    def _close_sound(self) -> None:
        if self._sound_handle is not None:
            self.flash.close(self._sound_handle)
        self._sound_handle = None

    def answer(self, telegram: bytes, is_usb: bool = True) -> bytes | None:
        """Carry out one telegram. None if it asks for no reply."""
        max_bytes = 64 if is_usb else 128
        if len(telegram) > max_bytes:
            raise FirmwareCrash(f"a telegram of {len(telegram)} bytes")
        kind, opcode, body = telegram[0], telegram[1], telegram[2:]
        if kind & ~NO_REPLY == 0:
            reply = self._direct(opcode, body)
        elif opcode in (0x94, 0x95):
            reply = self._io_map(opcode, body, max_bytes)
        else:
            reply = self._system(opcode, body, is_usb)
        return None if kind & NO_REPLY else bytes([2, opcode]) + reply

    def _direct(self, opcode: int, body: bytes) -> bytes:
        reply = OK
        match opcode:
            case 0x01 if self.program:
                self._end_program()
            case 0x01:
                reply = NO_PROGRAM
            case 0x02:
                reply = OK if self._play(text(body[1:21])) else BAD_VALUE
            case 0x03:
                self._close_sound()
                self._sound[:4] = body[:4]
                pitch_hz, duration_ms = struct.unpack("<HH", body)
                self.speaker.play_tone(self.now_ms, pitch_hz, duration_ms, self.volume)
            case 0x04 | 0x06 | 0x0A:
                reply = self._motor_command(opcode, body)
            case 0x0B:
                reply += struct.pack("<H", self.robot.battery_mv)
            case 0x0C:
                self.speaker.stop()
                self._close_sound()
            case 0x0D:
                self._awake_ms = self.now_ms
                reply += struct.pack("<I", self._ui[SLEEP_MINUTES] * 60_000)
            case 0x11 if self.program:
                reply += self.program.encode().ljust(20, b"\0")
            case 0x11:
                reply = NO_PROGRAM + bytes(20)
            case _:
                reply = UNKNOWN
        return reply

    def _motor_command(self, opcode: int, body: bytes) -> bytes:
        port, outputs = body[0], self._map(OUTPUT)
        at = port * OUTPUT_BYTES
        match opcode:
            case 0x04 if port in (0, 1, 2, 0xFF):
                if any(body[1:3]):  # braking drives the motor too
                    self._power(port)
                for at in range(0, 3 * OUTPUT_BYTES, OUTPUT_BYTES) if port == 0xFF else [at]:  # noqa: B020, PLR2004
                    outputs[at + POWER], outputs[at + MODE] = body[1:3]
                    outputs[at + LIMIT : at + LIMIT + 4] = body[6:10]
                return OK
            case 0x06 if port in (0, 1, 2):
                head = bytes([port, outputs[at + POWER], outputs[at + MODE], 0, 0, 0])
                return OK + head + outputs[at + LIMIT : at + LIMIT + 4] + outputs[at : at + LIMIT]
            case 0x06:
                return BAD_VALUE + bytes(22)
            case 0x0A if port in (0, 1, 2):
                self._zeros[port][1 if body[1] else 2] = self._shafts()[port]
                return OK
        return BAD_VALUE

    def _system(self, opcode: int, body: bytes, is_usb: bool) -> bytes:
        flash = self.flash
        match opcode:
            case 0x80:
                reply = flash.open_read(text(body), is_usb)
            case 0x82:
                reply = flash.read(body[0], int.from_bytes(body[1:], "little"))
            case 0x81 | 0x89:
                reply = flash.open_write(body[:20], int.from_bytes(body[20:], "little"), is_usb)
            case 0x83:
                reply = flash.write(body[0], body[1:])
            case 0x84:
                reply = flash.close(body[0])
            case 0x85:
                reply = flash.delete(body)
            case 0x86:
                reply = flash.find_first(text(body), is_usb)
            case 0x87:
                reply = flash.find_next(body[0])
            case 0x88:
                reply = OK + bytes([124, 1, *reversed(self.version)])
            case 0x9B:
                reply = OK + struct.pack("<15s7s4xI", self.name, self.address, flash.reported_bytes)
            case _:
                raise FirmwareCrash(f"system command {opcode:02X}, which is not modelled")
        return reply

    def _map(self, module: int) -> bytearray:
        if module == OUTPUT:
            for port, count in enumerate(self._shafts()):
                counts = (count - zero for zero in self._zeros[port])
                struct.pack_into("<3i", self._outputs, port * OUTPUT_BYTES, *counts)
            return self._outputs
        if module == SOUND:
            self._sound[SOUND_FLAGS] = 0x02 if self.speaker.is_running(self.now_ms) else 0
            return self._sound
        if module == UI:
            struct.pack_into("<H", self._ui, 4, self.robot.battery_mv)
            return self._ui
        if module == COMMAND:
            status = RUNNING if self.program else IDLE if self._reset_ms == math.inf else ABORTED
            return bytearray(28) + bytes([status])
        if module == BUTTON:
            return self.buttons.io_map
        raise FirmwareCrash(f"module {module:08X}, which does not exist")

    def _io_map(self, opcode: int, body: bytes, max_bytes: int) -> bytes:
        module, offset, size = struct.unpack_from("<IHH", body)
        io_map, is_read = self._map(module), opcode == 0x94  # noqa: PLR2004
        size = min(size, max_bytes - 9)
        if offset + size > len(io_map):
            return OUT_OF_RANGE + struct.pack("<IH", module, 0) + bytes(size if is_read else 0)
        head = OK + struct.pack("<IH", module, size)
        if is_read:
            return head + io_map[offset : offset + size]
        was_locked = self.is_locked
        io_map[offset : offset + size] = body[8 : 8 + size]
        if was_locked and not self.is_locked and self.buttons.held:
            self._press(self.buttons.held)
        for port in (0, 1):
            at = port * OUTPUT_BYTES
            if any(self._outputs[at + OUTPUT_FLAGS : at + POWER + 1]):
                self._power(port)
        return head
