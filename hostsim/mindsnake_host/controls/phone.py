"""The phone as the head. It is held like a torch, so its top edge is the nose."""

import math

from mindsnake.brick import COUNTS_JUMPED, LIST, NO_LINK, PAUSE, Output, Senses
from mindsnake.phases.menu import LEVEL_BUTTONS
from mindsnake.steering import deviation
from mindsnake_host.controls.base import Controls, Game, Message, are_within
from mindsnake_host.sim.head import POSES

# This near to left or right, A is mostly noise, and the head would never come to rest.
FROZEN_DEG = 35
# A gyroscope drifts. While the phone points along a level axis, "ahead" creeps after it.
FOLLOWED_DEG = 30
FOLLOW_MS = 10_000
LEVEL_DEG = 45
STEEP_DEG = 70  # beyond this, the phone has no bearing to speak of
SILENCE_MS = 1500
MAX_READING_DEG = 360
LEAVING_MS = 15_000  # the time for the second hold
ASK_FOR_AHEAD = ("menu_phone", "again_phone", "begin_phone", "rezero_phone")
# The page tells of these for as long as they last. During a call, nobody hears the robot.
PAGE_TROUBLES: dict[str, tuple[str, ...]] = {"hidden": ("phone_dark",), "no_sound": ()}


class Torch:
    """From the phone's orientation to the angles of A and B: the inverse of `sim.head.nose`."""

    def __init__(self) -> None:
        self._ahead_deg: float | None = None
        self._bearing_deg = self._rise_deg = 0.0
        self._a_deg = 90.0

    def tilt(self, alpha_deg: float, beta_deg: float) -> None:
        """Gamma only rolls the phone round its nose. Past 90, beta has tipped it over backwards."""
        self._rise_deg = math.degrees(math.asin(math.sin(math.radians(beta_deg))))
        self._bearing_deg = -alpha_deg + (180 if math.cos(math.radians(beta_deg)) < 0 else 0)
        if self._ahead_deg is None:
            self._ahead_deg = self._bearing_deg

    @property
    def is_steep(self) -> bool:
        return abs(self._rise_deg) >= STEEP_DEG

    def take_ahead(self) -> None:
        self._ahead_deg = self._bearing_deg

    def angles(self, elapsed_ms: float) -> tuple[float, float]:
        if self._ahead_deg is None:
            return POSES["farther"][0]
        turn_deg = self._bearing_deg - self._ahead_deg
        error_deg = (turn_deg + 45) % 90 - 45
        if abs(error_deg) < FOLLOWED_DEG and abs(self._rise_deg) < LEVEL_DEG:
            self._ahead_deg += error_deg * min(elapsed_ms / FOLLOW_MS, 1)
        turn, rise = math.radians(turn_deg), math.radians(self._rise_deg)
        x, y, z = math.sin(turn) * math.cos(rise), math.sin(rise), math.cos(turn) * math.cos(rise)
        b_deg = math.degrees(math.acos(x))
        if FROZEN_DEG < b_deg < 180 - FROZEN_DEG:
            # The nearer way round, as a motor's count never jumps.
            self._a_deg += deviation(round(math.degrees(math.atan2(-z, -y))), round(self._a_deg))
        return self._a_deg, b_deg


class Phone(Controls):
    """The three areas of its screen are the robot's Left, Centre and Right.

    A player with shut eyes cannot check where "ahead" is. So a tap sets it only after the robot has
    asked for that, and the robot asks again whenever the player may have moved the phone away.
    To leave, the player holds the left area and then the right one, which no slip does.
    """

    name = "phone"
    verbs = ("tilt", "thumb", "page")
    is_hand_held = True
    greeting = ("phone_hello",)

    def __init__(self, game: Game, direction: str = "right") -> None:
        super().__init__(game)
        self._torch = Torch()
        self._tilted_ms, self._read_ms = game.real_ms, game.now_ms
        self._silent_ms = 0.0  # without the time in which the page stood still
        self._presses: tuple[str, ...] = ()
        self._page_trouble = ""
        # Said only once, since a phone in a pocket must not go on talking.
        self._trouble_clips: tuple[str, ...] = ()
        self._wants_ahead = True
        self._has_jumped = False
        self._may_leave_until_ms = 0.0

    @property
    def _is_lost(self) -> bool:
        return self._silent_ms > SILENCE_MS

    @property
    def _is_leaving(self) -> bool:
        return self._game.real_ms < self._may_leave_until_ms

    @property
    def _faults(self) -> tuple[str, ...]:
        """A sensor that has been off starts from a new zero. A page that has just woken gives the
        sensor a moment, before the robot calls it lost."""
        if self._is_lost or self._page_trouble:
            return NO_LINK, COUNTS_JUMPED
        is_stale = self._game.real_ms - self._tilted_ms > SILENCE_MS
        return (COUNTS_JUMPED,) if is_stale or self._has_jumped else ()

    def clips_for(self, word: str) -> tuple[str, ...]:
        if word == "no_link" and self._page_trouble:
            return self._trouble_clips
        if word == "begin" and self._game.has_races_to_hand_in:
            return "phone_hand_in", *super().clips_for(word)
        return super().clips_for(word)

    def receive(self, message: Message) -> bool:
        match message:
            case {"do": "tilt", "alpha": alpha, "beta": beta} if are_within(
                -MAX_READING_DEG, MAX_READING_DEG, alpha, beta
            ):
                self._has_jumped = bool(self._faults)  # even if no step has seen the gap
                self._tilted_ms, self._silent_ms = self._game.real_ms, 0
                self._torch.tilt(alpha, beta)
            case {"do": "thumb", "area": area, "is_held": bool(is_held)} if area in LEVEL_BUTTONS:
                self._thumb(area, is_held)
            case {"do": "page", "trouble": str(trouble)} if not trouble or trouble in PAGE_TROUBLES:
                self._page_trouble, self._silent_ms, self._tilted_ms = trouble, 0, -math.inf
                self._trouble_clips = PAGE_TROUBLES.get(trouble, ())
            case _:
                return False
        return True

    def _thumb(self, area: str, is_held: bool) -> None:
        was_leaving, self._may_leave_until_ms = self._is_leaving, 0
        if was_leaving:
            self._game.say()
        if not is_held:
            self._tap(area)
        elif area == "left":
            self._may_leave_until_ms = self._game.real_ms + LEAVING_MS
            self._presses += (PAUSE,)
            self._game.say("phone_leave")
        elif area == "right" and was_leaving:
            self.has_left = True
        elif self._game.state.phase == "halt":
            self._presses += ("left",)  # no list opens here, so the robot says what it waits for
        else:
            self._presses += (LIST,)

    def _tap(self, area: str) -> None:
        state = self._game.state
        may_aim = state.rules.control == "head" and state.phase != "list" and not state.needs_zero
        if self._wants_ahead and may_aim and not self._faults:
            if self._torch.is_steep:
                self._game.say("phone_steep")
                return
            self._torch.take_ahead()
        self._presses += (area,)

    def advance(self, played_ms: float) -> None:
        self._silent_ms += played_ms

    def act(self, output: Output) -> None:
        super().act(output)
        self._wants_ahead |= output.clip in ASK_FOR_AHEAD
        if output.clip in self._trouble_clips:
            self._trouble_clips = ()

    def put_down(self) -> None:
        self._game.say("phone_gone")

    def status(self) -> Message:
        return super().status() | {"is_lost": self._is_lost, "is_leaving": self._is_leaving}

    @property
    def has_input(self) -> bool:
        return bool(self._presses)

    def _read(self, is_speaking: bool) -> Senses:
        elapsed_ms, self._read_ms = self._game.now_ms - self._read_ms, self._game.now_ms
        a_deg, b_deg = self._torch.angles(elapsed_ms)
        presses, faults = self._presses, self._faults
        self._presses, self._has_jumped = (), False
        if faults or self._game.state.needs_zero:
            self._wants_ahead = bool(faults)
        return Senses((round(a_deg), round(b_deg)), presses, is_speaking, faults, None)
