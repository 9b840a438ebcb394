"""The chip's USB port, with a host that polls at once; and that host as a backend for pyusb."""

import errno
import struct
from array import array
from collections import deque
from types import SimpleNamespace

import usb.backend
import usb.core

STATUS, CLEAR, RESET_ENDPOINTS = 0x1C, 0x20, 0x28
CONTROL_STATE, OUT_STATE, IN_STATE = 0x30, 0x34, 0x38
CONTROL_DATA, OUT_DATA, IN_DATA = 0x50, 0x54, 0x58
SENT, BANK_0, SETUP, READY, STALL, BANK_1, ENABLED = 0x01, 0x02, 0x04, 0x10, 0x20, 0x40, 0x8000
BUS_RESET = 1 << 12
SET_ADDRESS, GET_DESCRIPTOR, GET_CONFIGURATION, SET_CONFIGURATION = 5, 6, 8, 9
USB_START_PASSES = 750


class UsbPort:
    def __init__(self):
        self.requests, self.replies = deque(), deque()
        self.control_reply = bytearray()
        self._registers = {}
        self._states = dict.fromkeys((CONTROL_STATE, OUT_STATE, IN_STATE), 0)
        self._sending = {CONTROL_DATA: bytearray(), IN_DATA: bytearray()}
        self._setup = deque()
        self._status = self._wanted_bytes = 0
        self._bank = BANK_0

    @property
    def is_configured(self):
        return bool(self._states[OUT_STATE])

    def reset(self):
        self._status |= BUS_RESET
        self.requests.clear()
        self.replies.clear()
        self._bank = BANK_0

    def control(self, request, value, wanted_bytes):
        kind = 0x80 if wanted_bytes else 0
        self._setup += struct.pack("<BBHHH", kind, request, value, 0, wanted_bytes)
        self.control_reply, self._wanted_bytes = bytearray(), wanted_bytes
        self._states[CONTROL_STATE] |= SETUP

    def read(self, _cpu, at, *_):
        states = self._states
        if at == STATUS:
            return self._status | bool(states[CONTROL_STATE] & SETUP)
        if at == OUT_STATE and self.requests:
            return states[at] | self._bank | len(self.requests[0]) << 16
        if at == IN_STATE and states[at] & READY:
            self.replies.append(bytes(self._sending[IN_DATA]))
            self._sending[IN_DATA].clear()
            states[at] = states[at] & ~READY | SENT
        if at == CONTROL_DATA:
            return self._setup.popleft()
        if at == OUT_DATA:
            return self.requests[0].popleft()
        return states[at] if at in states else self._registers.get(at, 0)

    def write(self, _cpu, at, _size, value, _):
        states = self._states
        if at == CLEAR:
            self._status &= ~value
        elif at == RESET_ENDPOINTS and value:
            states.update({CONTROL_STATE: states[CONTROL_STATE] & SETUP, OUT_STATE: 0, IN_STATE: 0})
            self._sending[IN_DATA].clear()
        elif at in self._sending:
            self._sending[at].append(value & 0xFF)
        elif at == OUT_STATE:
            if self.requests and states[at] & ENABLED and not value & self._bank:
                self.requests.popleft()
                self._bank ^= BANK_0 | BANK_1
            states[at] = value & 0x8700
        elif at in states:
            states[at] = value & 0x87B0 | states[at] & value & 0x4F  # a 0 clears a flag
            if at == CONTROL_STATE:
                self._take_control_packet()
        else:
            self._registers[at] = value

    def _take_control_packet(self):
        state, packet = self._states[CONTROL_STATE], self._sending[CONTROL_DATA]
        if state & READY:
            self.control_reply += packet
            is_whole = len(packet) < 8 or len(self.control_reply) >= self._wanted_bytes
            state = state & ~READY | SENT | (BANK_0 if self._wanted_bytes and is_whole else 0)
            packet.clear()
        self._states[CONTROL_STATE] = state | (0x08 if state & STALL else 0)


def _descriptor(layout, data, names):
    fields = zip(
        ("bLength bDescriptorType " + names).split(), struct.unpack(layout, data), strict=True
    )
    return SimpleNamespace(
        **dict(fields), extra_descriptors=[], address=7, bus=1, port_number=1, port_numbers=(1,),
        speed=2, bRefresh=0, bSynchAddress=0,
    )  # fmt: skip


class Backend(usb.backend.IBackend):
    """In the place of libusb. Its bus holds the one board, so no real bus is touched."""

    def __init__(self, board):
        self._board = board

    def _control(self, request, value, wanted_bytes=0):
        self._board.usb.control(request, value, wanted_bytes)
        self._board.run(2)
        return bytes(self._board.usb.control_reply)

    def enumerate_devices(self):
        board = self._board
        board.run(10)
        if board.is_on and board.is_plugged and board.passes > USB_START_PASSES:
            if not board.usb.is_configured:
                self.reset_device(board.usb)
            self._device = self._control(GET_DESCRIPTOR, 0x100, 18)
            self._configuration = self._control(GET_DESCRIPTOR, 0x200, 32)
            yield 0

    def get_device_descriptor(self, dev):
        return _descriptor(
            "<BBHBBBBHHHBBBB",
            self._device,
            "bcdUSB bDeviceClass bDeviceSubClass bDeviceProtocol bMaxPacketSize0 idVendor "
            "idProduct bcdDevice iManufacturer iProduct iSerialNumber bNumConfigurations",
        )

    def get_configuration_descriptor(self, dev, config):
        return _descriptor(
            "<BBHBBBBB",
            self._configuration[:9],
            "wTotalLength bNumInterfaces bConfigurationValue iConfiguration bmAttributes bMaxPower",
        )

    def get_interface_descriptor(self, dev, intf, alt, config):
        if alt:
            raise IndexError
        return _descriptor(
            "9B",
            self._configuration[9:18],
            "bInterfaceNumber bAlternateSetting bNumEndpoints bInterfaceClass bInterfaceSubClass "
            "bInterfaceProtocol iInterface",
        )

    def get_endpoint_descriptor(self, dev, ep, intf, alt, config):
        return _descriptor(
            "<BBBBHB",
            self._configuration[18 + 7 * ep : 25 + 7 * ep],
            "bEndpointAddress bmAttributes wMaxPacketSize bInterval",
        )

    def open_device(self, dev):
        return self._board.usb

    def _nothing(self, *_):
        pass

    close_device = claim_interface = release_interface = _nothing

    def reset_device(self, dev_handle):
        dev_handle.reset()
        self._board.run(10)
        self._control(SET_ADDRESS, 7)
        self._control(SET_CONFIGURATION, 1)

    def set_configuration(self, dev_handle, config_value):
        self._control(SET_CONFIGURATION, config_value)

    def get_configuration(self, dev_handle):
        return self._control(GET_CONFIGURATION, 0, 1)[0]

    def _check(self, port):
        board = self._board
        if not (board.is_on and board.is_plugged and port is board.usb):
            raise usb.core.USBError("No such device", -4, errno.ENODEV)

    def bulk_write(self, dev_handle, ep, intf, data, timeout):
        self._check(dev_handle)
        assert ep == 0x01
        assert len(data) <= 64
        dev_handle.requests.append(deque(data))
        self._board.run(1)
        return len(data)

    def bulk_read(self, dev_handle, ep, intf, buff, timeout):
        assert ep == 0x82
        end_ms = self._board.now_ms + timeout
        while not dev_handle.replies:
            self._check(dev_handle)
            if self._board.now_ms >= end_ms:
                raise usb.core.USBTimeoutError("Operation timed out", -7, errno.ETIMEDOUT)
            self._board.tick()
        reply = dev_handle.replies.popleft()
        buff[: len(reply)] = array("B", reply)
        self._board.run(1)
        return len(reply)
