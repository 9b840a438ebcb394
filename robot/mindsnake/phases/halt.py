"""Steering is lost: another phase is held, untouched, until it is back."""

from mindsnake.brick import COUNTS_JUMPED, NO_LINK, NO_MOTOR_A, NO_MOTOR_B
from mindsnake.phases.base import Context, Phase

STEERING_FAULTS = (NO_MOTOR_A, NO_MOTOR_B, NO_LINK, COUNTS_JUMPED)
MISSING = ((NO_MOTOR_A, "missing_a"), (NO_MOTOR_B, "missing_b"))
REMINDER_MS = 15000


class Halt(Phase):
    light = "red"
    acts_on_button_down = True
    opens_list = False

    def __init__(self, context: Context, held: Phase) -> None:
        super().__init__(context)
        self._held = held
        self._faults = []  # type: list[str]
        self._counts_jumped = False
        self._reminder_in_ms = REMINDER_MS
        held.freeze("fault")

    def notice(self, faults: "list[str]") -> None:
        """The faults of steering that there are now."""
        self._faults = faults
        if any(fault != NO_LINK for fault in faults):
            self._counts_jumped = True
            self._context.head.zero = None
        self._explain()

    def _awaits_zero(self) -> bool:
        return not self._faults and self._counts_jumped and self._held.needs_zero

    def _explain(self) -> None:
        clips = [clip for fault, clip in MISSING if fault in self._faults]
        if self._awaits_zero():
            clips = ["rezero"]
        self._context.announcer.silence()
        self._context.announcer.say("halt", [(clip,) for clip in clips])
        self._reminder_in_ms = REMINDER_MS

    def _release(self) -> Phase:
        self._held.thaw(self._counts_jumped)
        return self._held

    def step(self, elapsed_ms: int) -> Phase:
        if not self._faults and not self._awaits_zero():
            return self._release()
        self._reminder_in_ms -= elapsed_ms
        if self._reminder_in_ms <= 0:
            self._explain()
        return self

    def press(self, button: str) -> Phase:
        if button == "centre" and self._awaits_zero():
            self._context.announcer.silence()
            self._context.head.take_zero()
            return self._release()
        self._explain()
        return self

    def quit(self) -> None:
        self._held.quit()
