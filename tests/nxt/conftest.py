import socket

import pytest
import usb.core


@pytest.fixture(autouse=True)
def no_real_hardware(monkeypatch):
    monkeypatch.setattr(usb.core, "find", lambda **_: pytest.fail("a scan of the real USB"))
    monkeypatch.delattr(socket, "AF_BLUETOOTH", raising=False)
