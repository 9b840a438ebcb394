"""The AT91SAM7S256 on unicorn. Nothing in the image is patched or looked up but its modules.

Time is virtual. `tick` runs one pass of the firmware's 1 ms scheduler, and interrupts come between
passes, as plain calls of the handlers that the firmware has installed.
"""

import ctypes
import faulthandler
import struct
import sys
from contextlib import suppress

from tests.support.board.avr import Avr
from tests.support.board.speaker import Speaker
from tests.support.board.usb import UsbPort

with suppress(ModuleNotFoundError):  # without it, `needs_firmware` skips whatever uses a board
    import unicorn
    from unicorn import arm_const

    if sys.platform == "win32":
        faulthandler.disable()  # it would print each page fault that unicorn handles by itself

FLASH, FLASH_BYTES = 0x100000, 0x40000
RAM, RAM_BYTES = 0x200000, 0x10000
STUB, NEXT_HANDLER = 0x300000, 0x301000  # no chip has these
DATA = 3  # may be read and written
NOWHERE = 0xFFFFFFF0
TIMERS, USB, TWI, USART_0, USART_1 = 0xFFFA0000, 0xFFFB0000, 0xFFFB8000, 0xFFFC0000, 0xFFFC4000
PWM, SSC, ADC, SPI, SYSTEM = 0xFFFCC000, 0xFFFD4000, 0xFFFD8000, 0xFFFE0000, 0xFFFFFC00
HANDLERS, PINS = 0xFFFFF080, 0xFFFFF43C
POWER_STATUS, CLOCK, REMAP, FLASH_COMMAND, FLASH_STATUS = 0x68, (0x138, 0x13C), 0x300, 0x364, 0x368
IDLE_PINS = 0x18  # the TWI's two lines are high
SPEAKER_IRQ, AVR_IRQ = 8, 9
ENCODERS = ((13, 1 << 1), (14, 1 << 9))  # of motors A and B: the interrupt and the direction pin

MS = 3003  # counts of the clock
BYTECODE = 40  # 75 a millisecond. Counting instructions gives 80 to 120 for a real brick.
UNCHECKED_READS = 7  # asking who reads the clock is slow, so these are taken for bytecodes too
PAGE_WRITE_MS = 6
MODULES = {
    "Command": 0x10001, "Output": 0x20001, "Button": 0x40001, "Comm": 0x50001, "Sound": 0x80001,
    "Display": 0xA0001, "Ui": 0xC0001,
}  # fmt: skip
# Calls each address that is read from NEXT_HANDLER until one is 0, and then goes to the address
# that follows this code.
STUB_CODE = (
    0xE92D4010, 0xE3A04603, 0xE3844A01, 0xE5940000, 0xE3500000, 0x0A000002, 0xE1A0E00F, 0xE12FFF10,
    0xEAFFFFF9, 0xE8BD4010, 0xE59F0000, 0xE12FFF10,
)  # fmt: skip

# USB comes up only once the Bluetooth chip has started and answered these.
RADIO_START_MS = 600
RADIO_STARTED = 0x14
RADIO_ANSWERS = {
    0x03: b"\x1b\1\3", 0x05: b"\x17\x50", 0x07: b"\x19", 0x27: b"\x28\0\x16\x53\x0a\x0b\x0c\0",
    0x29: b"\x2cNXT" + bytes(13), 0x2A: b"\x2d\1", 0x2F: b"\x30\1\x18", 0x33: b"\x31\0\0",
}  # fmt: skip
RADIO_DMA = USART_1 + 0x100


class Board:
    def __init__(self, image):
        self.flash = ctypes.create_string_buffer(image, FLASH_BYTES)
        self.is_on = self.is_plugged = False
        self.shafts_deg = (0, 0)
        self.on_page_write = bool  # a power cut at that moment would leave `flash` as it then is
        self._counts = 0
        self._maps = {}
        for name, number in MODULES.items():
            header = image.index(struct.pack("<I", number) + name.encode() + b"\0")
            _, control, _, self._maps[name] = struct.unpack_from("<4I", image, header + 24)
            if name == "Comm":
                self._top_of_pass = control

    @property
    def now_ms(self):
        return self._counts // MS

    def peek(self, module, offset, size):
        """From a module's IO map."""
        at = (self._maps[module] + offset) % RAM
        return self._ram[at : at + size]

    def poke(self, module, offset, data):
        self._cpu.mem_write(self._maps[module] + offset, data)

    def screen(self):
        """Its 8 lines of 16 characters, each character as its 6 columns of pixels."""
        pixels = self.peek("Display", 119, 800)
        return [
            [pixels[at : at + 6] for at in range(top, top + 96, 6)] for top in range(0, 800, 100)
        ]

    def switch_on(self):
        self._ram = ctypes.create_string_buffer(RAM_BYTES)
        self.usb, self.avr, self.speaker = UsbPort(), Avr(self), Speaker(self._ram, MS)
        self.is_on, self.passes = True, 0
        self._system, self._on_at, self._counted_deg = {}, self._counts, list(self.shafts_deg)
        self._idle_pc = self._last_pc = self._was_plugged = None
        self._is_in_pass, self._unchecked_reads = True, 0
        cpu = self._cpu = self._wire()
        # Start-up swaps RAM in for the flash at address 0. LEGO's builds keep their data there.
        hook = cpu.hook_add(
            unicorn.UC_HOOK_BLOCK, lambda *_: REMAP in self._system and cpu.emu_stop()
        )
        cpu.emu_start(0, NOWHERE)
        cpu.hook_del(hook)
        cpu.mem_unmap(0, FLASH_BYTES)
        cpu.mem_map_ptr(0, RAM_BYTES, DATA, self._ram)
        cpu.ctl_flush_tb()
        is_thumb = cpu.reg_read(arm_const.UC_ARM_REG_CPSR) >> 5 & 1
        cpu.emu_start(cpu.reg_read(arm_const.UC_ARM_REG_PC) | is_thumb, NOWHERE)
        for _ in range(4):  # to learn where and when the firmware idles
            Board.tick(self)
        self._idle_pc, self._idle_phase = self._last_pc, self._counts % MS

    def switch_off(self):
        self.is_on = False

    def run(self, ms):
        end = self._counts + ms * MS
        while self._counts < end:
            self.tick()

    def tick(self):
        if not self.is_on:
            self._counts += MS
            return
        if self.is_plugged != self._was_plugged:
            self._was_plugged = self.is_plugged
            self._put(ADC + 0x40, 1023 * self.is_plugged)
        if self.passes < 2 * RADIO_START_MS or self.passes % 50 == 0:
            self._serve_radio()
        self._handlers, self._is_in_pass, self._last_pc = self._interrupts(), False, None
        self.speaker.now, self._unchecked_reads = self._counts, 0
        self._cpu.emu_start(STUB, NOWHERE)
        self.passes += 1

    def _wire(self):
        cpu = self._cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_ARM)
        cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_TI925T)  # ARMv4T, as the ARM7TDMI is
        # The flash repeats, and LEGO's demo program reads past its end.
        for at in (0, FLASH, FLASH + FLASH_BYTES):
            cpu.mem_map_ptr(at, FLASH_BYTES, unicorn.UC_PROT_ALL, self.flash)
        # Unicorn checks each write to memory that may hold code, which is slow. The firmware's few
        # functions in RAM never change, so RAM is mapped as data, and fetches are let through.
        cpu.mem_map_ptr(RAM, RAM_BYTES, DATA, self._ram)
        cpu.hook_add(unicorn.UC_HOOK_MEM_FETCH_PROT, lambda *_: True)
        for at in (TIMERS, USART_0, USART_1, ADC, SPI, PWM):  # plain memory will do
            cpu.mem_map(at, 0x1000, DATA)
        cpu.mem_map(0xFFFFF000, 0xC00, DATA)
        cpu.mem_map(STUB, 0x1000)
        for at, read, write in (
            (USB, self.usb.read, self.usb.write),
            (TWI, self.avr.read, self.avr.write),
            (SSC, lambda *_: 0, self.speaker.write),
            (SYSTEM, self._read_system, self._write_system),
            (NEXT_HANDLER, lambda *_: next(self._handlers, 0), None),
        ):
            cpu.mmio_map(at, 0x400, read, None, write, None)
        self._put(ADC + 0x1C, 0xFFFFF)  # every conversion is done
        self._put(SPI + 0x10, 0x3FF)  # the screen is ready
        self._put(PINS, IDLE_PINS)
        for timer in (TIMERS + 0x60, TIMERS + 0xA0):
            self._put(timer, 1 << 17)
        self._put(STUB, *STUB_CODE, self._top_of_pass)
        top = self._top_of_pass & ~1
        cpu.hook_add(unicorn.UC_HOOK_CODE, self._end_pass, None, top, top)
        return cpu

    def _end_pass(self, cpu, *_):
        if self._is_in_pass:
            cpu.emu_stop()
        self._is_in_pass = True

    def _put(self, at, *words):
        self._cpu.mem_write(at, struct.pack(f"<{len(words)}I", *words))

    def _get(self, at):
        return int.from_bytes(self._cpu.mem_read(at, 4), "little")

    def _read_system(self, cpu, at, *_):
        if at not in CLOCK:
            return {POWER_STATUS: 0xFFFF, FLASH_STATUS: 1}.get(at) or self._system.get(at, 0)
        if self._unchecked_reads:
            self._unchecked_reads -= 1
            self._counts += BYTECODE
            return self._counts - self._on_at & 0xFFFFFFFF
        pc = cpu.reg_read(arm_const.UC_ARM_REG_PC)
        if self._idle_pc is None:
            self._counts += 3
        elif pc != self._last_pc:
            self._counts += 1
        elif pc == self._idle_pc:
            self._counts += MS - (self._counts - self._idle_phase) % MS
        else:  # the virtual machine reads the clock once for each bytecode
            self._counts += BYTECODE
            self._unchecked_reads = UNCHECKED_READS
        self._last_pc = pc
        return self._counts - self._on_at & 0xFFFFFFFF

    def _write_system(self, _cpu, at, _size, value, _):
        self._system[at] = value
        if at == FLASH_COMMAND:
            self._counts += PAGE_WRITE_MS * MS
            self.on_page_write()

    def _interrupts(self):
        for motor, (irq, pin) in enumerate(ENCODERS):
            while behind_deg := self.shafts_deg[motor] - self._counted_deg[motor]:
                self._counted_deg[motor] += 1 if behind_deg > 0 else -1
                self._put(PINS, IDLE_PINS | (pin if behind_deg < 0 else 0))
                yield self._get(HANDLERS + 4 * irq)
        for irq, part in ((AVR_IRQ, self.avr), (SPEAKER_IRQ, self.speaker)):
            handler = 0
            for _ in part.interrupts():
                handler = handler or self._get(HANDLERS + 4 * irq)
                yield handler

    def _serve_radio(self):
        answer = bytes([RADIO_STARTED]) if self.passes == RADIO_START_MS else None
        if self._get(RADIO_DMA + 0x1C):
            answer = RADIO_ANSWERS.get(self._cpu.mem_read(self._get(RADIO_DMA + 0x18), 2)[1])
            self._put(RADIO_DMA + 0x1C, 0)
        if answer:
            message = bytes([len(answer) + 2]) + answer
            message += (-sum(message) & 0xFFFF).to_bytes(2)
            at, room = self._get(RADIO_DMA), self._get(RADIO_DMA + 4)
            self._cpu.mem_write(at, message)
            self._put(RADIO_DMA, at + len(message), room - len(message))
