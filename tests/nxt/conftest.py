import socket

import pytest
import usb.core

from mindsnake_host.nxt import routes


@pytest.fixture(autouse=True)
def no_real_hardware(monkeypatch):
    def find_on_a_board(backend, **wanted):
        assert backend, "a scan of the real USB"
        return find(backend=backend, **wanted)

    find = usb.core.find
    monkeypatch.setattr(routes, "libusb", lambda: None)
    monkeypatch.setattr(usb.core, "find", find_on_a_board)
    monkeypatch.delattr(socket, "AF_BLUETOOTH", raising=False)
