"""USB and Bluetooth against fakes of pyusb and of the socket; serial devices against ptys."""

import errno
import os
import socket
import threading
from types import SimpleNamespace

import pytest
import usb.core
import usb.util

from mindsnake_host.nxt import link, routes
from mindsnake_host.nxt.clock import Clock
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.nxt.device import connect
from mindsnake_host.nxt.errors import LinkError
from mindsnake_host.nxt.pack import contents
from mindsnake_host.nxt.upload import upload
from mindsnake_host.sim.nxt.machine import VirtualClock, VirtualRoute
from tests.nxt.bench import english, new_brick, ours
from tests.support.helpers import needs_unix

ADDRESS = "00:16:53:0A:0B:0C"


def failure(route):
    with pytest.raises(LinkError) as caught:
        connect(route, Clock())
    return str(caught.value)


class UsbDevice:
    def __init__(self, product=2, error=None):
        self.idProduct, self.error, self.brick = product, error, new_brick()
        self.calls, self.replies = [], []

    def claim(self, _interface):
        if self.error:
            raise self.error

    def reset(self):
        self.calls.append("reset")

    def set_configuration(self):
        self.calls.append("configure")

    def get_active_configuration(self):
        return {(0, 0): (SimpleNamespace(write=self._write), SimpleNamespace(read=self._read))}

    def _write(self, data, timeout_ms):
        assert timeout_ms > 0  # to libusb, 0 is for ever
        self.claim(0)
        self.replies.append(self.brick.answer(data))

    def _read(self, size, timeout_ms):
        assert size == 64
        assert timeout_ms > 0
        if (reply := self.replies.pop(0) if self.replies else None) is None:
            raise usb.core.USBTimeoutError("Operation timed out", -7, errno.ETIMEDOUT)
        return bytearray(reply)


def usb_error(number):
    return usb.core.USBError(os.strerror(number), -1, number)


@pytest.fixture
def plugged(monkeypatch):
    devices = []
    monkeypatch.setattr(usb.core, "find", lambda **_: iter(devices))
    monkeypatch.setattr(usb.util, "claim_interface", UsbDevice.claim)
    monkeypatch.setattr(usb.util, "release_interface", lambda *_: None)
    monkeypatch.setattr(usb.util, "dispose_resources", lambda it: it.calls.append("dispose"))
    return devices


def test_an_upload_over_usb(plugged):
    plugged.append(device := UsbDevice())
    with NxtConnection(routes.Usb(), Clock(), pytest.fail) as connection:
        upload(connection, english())
    assert ours(device.brick) == contents(english())
    assert device.calls[-2:] == ["configure", "dispose"]


def test_no_libusb(monkeypatch):
    def find(**_):
        raise usb.core.NoBackendError("No backend available")

    monkeypatch.setattr(usb.core, "find", find)
    assert failure(routes.Usb()) == f"USB needs libusb, which is missing. {routes.LIBUSB_ADVICE}"


@pytest.mark.parametrize(
    ("devices", "platform", "words"),
    [
        ([], "linux", "no NXT on USB. Plug it in"),
        ([{"product": 5}], "linux", "not an NXT. For an EV3"),
        ([{"error": usb_error(errno.EACCES)}], "linux", 'ATTR{idVendor}=="0694"'),
        ([{"error": usb_error(errno.EACCES)}], "darwin", "is in use"),
        ([{"error": usb_error(errno.EBUSY)}], "linux", "is in use"),
        ([{"error": NotImplementedError()}], "win32", "WinUSB"),
        ([{"error": usb_error(errno.EIO)}], "win32", "Check the cable"),
    ],
)
def test_usb_faults(plugged, monkeypatch, devices, platform, words):
    plugged += [UsbDevice(**it) for it in devices]
    monkeypatch.setattr(routes, "sys", SimpleNamespace(platform=platform))
    assert words in failure(routes.Usb())


def test_usb_that_is_silent_or_pulled(plugged, monkeypatch):
    plugged.append(device := UsbDevice())
    nxt, _ = connect(routes.Usb(), Clock())
    device.error = usb_error(errno.ENODEV)
    with pytest.raises(LinkError, match="on USB is lost: No such device"):
        nxt.motors()
    monkeypatch.setattr(link, "REPLY_MS", 20)
    device.error, device.brick.answer = None, lambda data: None
    assert "No NXT answers on USB" in failure(routes.Usb())


def test_of_two_bricks_the_one_in_use_is_left_alone(plugged):
    plugged += [UsbDevice(error=usb_error(errno.EBUSY)), UsbDevice()]
    plugged[1].brick.name = b"Second"
    assert connect(routes.Usb(), Clock())[1].name == "Second"
    assert plugged[0].calls == ["dispose"]


def test_a_game_comes_back_only_to_its_own_brick(plugged):
    plugged.append(other := UsbDevice())
    other.brick.address = bytes(6)
    with pytest.raises(LinkError, match="is another one"):
        connect(routes.Usb(), Clock(), ADDRESS)
    plugged.append(UsbDevice())
    assert connect(routes.Usb(), Clock(), ADDRESS)[1].address == ADDRESS


class Radio:
    """A socket that hands over one byte at a time."""

    def __init__(self, error=None):
        self.error, self.brick, self.unread = error, new_brick("bluetooth"), b""
        self.timeout_s, self.is_closed, self.peer = None, False, None

    def settimeout(self, timeout_s):
        self.timeout_s = timeout_s

    def connect(self, peer):
        assert 0 < self.timeout_s + link.REPLY_MS / 1000 < 10
        self.peer = peer
        if self.error:
            raise self.error

    def sendall(self, data):
        assert int.from_bytes(data[:2], "little") == len(data) - 2
        if reply := self.brick.answer(data[2:], is_usb=False):
            self.unread += len(reply).to_bytes(2, "little") + reply

    def recv(self, _size):
        assert self.timeout_s > 0
        byte, self.unread = self.unread[:1], self.unread[1:]
        return byte

    def close(self):
        self.is_closed = True


def use_socket(monkeypatch, make):
    fake = SimpleNamespace(
        AF_BLUETOOTH=31, BTPROTO_RFCOMM=3, SOCK_STREAM=socket.SOCK_STREAM, socket=make
    )
    monkeypatch.setattr(routes, "socket", fake)


@pytest.mark.parametrize("address", [ADDRESS, "00-16-53-0a-0b-0c", " 0016530A0B0C "])
def test_bluetooth_joins_split_replies_and_notices_a_hang_up(monkeypatch, address):
    radio = Radio()
    use_socket(monkeypatch, lambda *_: radio)
    nxt, info = connect(routes.Bluetooth(address), Clock())
    assert radio.peer == (ADDRESS, 1)
    assert info.address == ADDRESS
    assert nxt.firmware() == (1, 31)
    radio.brick.answer = lambda *_, **__: None
    with pytest.raises(LinkError, match="hung up"):
        nxt.motors()
    assert radio.is_closed


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.ECONNREFUSED, ""), "not paired, or is taken. Pair it"),
        (OSError(errno.EACCES, ""), "not paired"),
        (OSError(errno.EHOSTDOWN, ""), "Nothing answers"),
        (TimeoutError(), "Nothing answers"),
        (OSError(errno.EHOSTUNREACH, ""), "Bluetooth is off or missing"),
        (OSError(errno.EBUSY, ""), "is in use"),
    ],
)
def test_bluetooth_faults(monkeypatch, error, words):
    radio = Radio(error)
    use_socket(monkeypatch, lambda *_: radio)
    assert words in failure(routes.Bluetooth(ADDRESS))
    assert radio.is_closed


def test_no_bluetooth_support(monkeypatch):
    def refuse(*_):
        raise OSError(errno.EAFNOSUPPORT, "")

    assert "This Python has no Bluetooth support" in failure(routes.Bluetooth(ADDRESS))
    assert "is not an address" in failure(routes.Bluetooth("my NXT"))
    use_socket(monkeypatch, refuse)
    assert "This computer has no Bluetooth support" in failure(routes.Bluetooth(ADDRESS))


@needs_unix
def test_paths_that_are_no_serial_device(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "There is no device" in failure(routes.Serial(str(tmp_path / "rfcomm0")))
    assert "is not a serial device" in failure(routes.Serial(str(tmp_path)))
    assert "is not a serial device" in failure(routes.Serial(str(tmp_path / "notes")))
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.fixture
def terminal():
    near, far = os.openpty()
    yield near, os.ttyname(far)
    os.close(near)
    os.close(far)


@needs_unix
def test_a_silent_device_and_one_in_use(terminal, monkeypatch):
    monkeypatch.setattr(link, "REPLY_MS", 50)
    monkeypatch.setattr(routes._SerialWire, "connecting_ms", 0)
    route = routes.Serial(terminal[1])
    assert f"No NXT answers on {terminal[1]}" in failure(route)
    wire = next(route.wires())
    assert "is in use" in failure(route)
    wire.close()


@needs_unix
def test_a_modem_is_not_an_nxt(terminal, monkeypatch):
    monkeypatch.setattr(link, "REPLY_MS", 60_000)
    near, device = terminal
    modem = threading.Thread(target=lambda: os.read(near, 1) and os.write(near, b"ERROR\r\n"))
    modem.start()
    assert f"What answers on {device} is not an NXT" in failure(routes.Serial(device))
    modem.join()


def test_a_radio_may_take_5_s_to_connect_behind_a_serial_device(monkeypatch):
    brick = new_brick("bluetooth")
    wire = next(VirtualRoute(brick).wires())
    port = SimpleNamespace(
        write=wire.write, read=lambda size: wire.read(size, 50), close=wire.close
    )
    monkeypatch.setattr(routes.serial, "Serial", lambda *_, **__: port)
    brick.stall(5000)
    assert connect(routes.Serial("rfcomm0"), VirtualClock(brick))[1].address == ADDRESS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Cannot configure port, something went wrong.", "Cannot open COM5: Cannot configure"),
        ("could not open port 'COM5': OSError(22, 'Timeout.', None, 121)", ": nothing answers."),
    ],
)
def test_what_pyserial_says_on_windows(monkeypatch, text, words):
    def fail(*_, **__):
        raise routes.serial.SerialException(text)

    monkeypatch.setattr(routes.serial, "Serial", fail)
    assert words in failure(routes.Serial("COM5"))


def test_a_forbidden_device(monkeypatch):
    def forbid(*_, **__):
        raise routes.serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(routes.serial, "Serial", forbid)
    assert "dialout" in failure(routes.Serial("rfcomm0"))


def test_a_device_that_does_not_open_is_given_up_and_closed_later(monkeypatch):
    opened, closed = threading.Event(), threading.Event()
    port = SimpleNamespace(close=closed.set)
    monkeypatch.setattr(routes.serial, "Serial", lambda *_, **__: opened.wait() and port)
    monkeypatch.setattr(routes, "CONNECT_S", 0.01)
    assert "Cannot open COM5: nothing answers" in failure(routes.Serial("COM5"))
    opened.set()
    assert closed.wait(60)
