"""One motor port, only ever read."""

from mindsnake.ev3.library import DeviceNotFound, Motor

RETRY_MS = 400
# DeviceNotFound is no OSError. A motor that was just plugged in refuses commands until udev has
# run, and one that is going can give an empty reading.
MOTOR_ERRORS = (DeviceNotFound, OSError, ValueError)


class MotorPort:
    def __init__(self, address: str) -> None:
        self._address = address
        self._motor = None  # type: Motor | None
        self._retry_at_ms = 0

    def read(self, now_ms: int) -> "int | None":
        """The count, or None with no motor. A replug always gives at least one None."""
        try:
            if self._motor is None:
                if now_ms < self._retry_at_ms:
                    return None
                # A new object each time: the old one's handles stay dead, or stay read-only.
                motor = Motor(self._address)  # unlike LargeMotor, this takes every type
                motor.stop(stop_action="coast")  # the last program may have left it holding
                self._motor = motor
            count = self._motor.position  # type: int
        except MOTOR_ERRORS:
            self._motor, self._retry_at_ms = None, now_ms + RETRY_MS
            return None
        return count
