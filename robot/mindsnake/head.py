"""The robot's head: from the two ports' raw counts to its two angles, and to a direction."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.saved import Mounting, Settings
from mindsnake.steering import DirectionFilter, Steering, deviation

if TYPE_CHECKING:
    Counts = tuple[int, int]
else:
    Counts = tuple

QUARTER_TURN_DEG = 90
POSE_ERROR_DEG = 35


class Head:
    # A head that is held in the hand, such as a phone, is aimed anew before each game.
    is_hand_held = False

    def __init__(self, settings: "Settings") -> None:
        self.counts = self.counts_at_press = (0, 0)
        self.is_posed = False
        self.replace(settings, None)

    def replace(self, settings: "Settings", zero: "Counts | None") -> None:
        """`settings` hold the head table and the mounting. A head whose `zero` is known is not
        built of LEGO, so it needs no rest pose and no set-up."""
        self.settings = settings
        self.zero = zero
        self.is_built = zero is None

    def take_zero(self) -> None:
        if self.is_built:
            self.zero = self.counts_at_press

    def lose_zero(self) -> None:
        if self.is_built:
            self.zero = None

    def angles(self, likely_zero: "Counts | None" = None) -> "tuple[int, int]":
        """A and B, in degrees from the rest pose. `likely_zero` serves while that is not known."""
        counts, settings = self.counts, self.settings
        zero = self.zero or likely_zero or counts
        a, b = counts[0] - zero[0], counts[1] - zero[1]
        if settings["swapped"]:
            a, b = b, a
        return a * settings["sign_a"], b * settings["sign_b"]


class HeadSteering(Steering):
    needs_zero = True

    def __init__(self, head: Head) -> None:
        self._head = head

    def begin(self, now_ms: int) -> None:
        head = self._head
        self._counts = head.counts
        self._filter = DirectionFilter(head.settings["head"], now_ms, *head.angles())
        self.direction, self.is_turning = self._filter.direction, False

    def read(self, now_ms: int) -> bool:
        head = self._head
        if head.counts == self._counts and not self.is_turning:
            return False
        self._counts = head.counts
        a_deg, b_deg = head.angles()
        has_turned = self._filter.update(now_ms, a_deg, b_deg, head.is_posed)
        self.direction, self.is_turning = self._filter.direction, self._filter.is_turning
        return has_turned

    def angles(self) -> "tuple[int, int]":
        return self._head.angles()


def _quarter_turn(before: "Counts", after: "Counts") -> "tuple[int, int] | None":
    """The port that made a quarter turn while the other kept still, and the turn's sign."""
    turns = [deviation(after[port], before[port]) for port in (0, 1)]
    for port in (0, 1):
        error_deg = max(abs(abs(turns[port]) - QUARTER_TURN_DEG), abs(turns[1 - port]))
        if error_deg <= POSE_ERROR_DEG:
            return port, 1 if turns[port] > 0 else -1
    return None


def work_out_mounting(rest: "Counts", down: "Counts", closer: "Counts") -> "Mounting | None":
    """From the rest pose to "down", only B turns, by +90 degrees. From there to "closer", only A
    turns, by +90 degrees. Returns None if the three poses do not fit that."""
    turn_b, turn_a = _quarter_turn(rest, down), _quarter_turn(down, closer)
    if turn_a is None or turn_b is None or turn_a[0] == turn_b[0]:
        return None
    return {"swapped": turn_a[0] == 1, "sign_a": turn_a[1], "sign_b": turn_b[1]}
