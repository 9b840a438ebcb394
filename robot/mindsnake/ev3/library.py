"""What the game uses of python-ev3dev2.

The library imports `logging`, `datetime` and `math` for its driving and its light shows alone. They
would cost the player a second, so it is given stand-ins while it loads.
"""

import sys

__all__ = ["DeviceNotFound", "Led", "Motor"]


class _Unused:
    getLogger = str  # noqa: N815


_spared = [name for name in ("logging", "datetime", "math") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_spared, _Unused))  # type: ignore[arg-type]
try:
    from ev3dev2 import DeviceNotFound
    from ev3dev2.led import Led
    from ev3dev2.motor import Motor
finally:
    for _name in _spared:
        del sys.modules[_name]
