"""The phone as the head. It is held like a torch, so its top edge is the nose."""

import math

from mindsnake.steering import deviation
from mindsnake_host.page.play import Play
from mindsnake_host.page.source import Message, Tab
from mindsnake_host.sim.head import POSES

# This near to left or right, A is mostly noise, and the head would never come to rest.
FROZEN_DEG = 35
# A gyroscope drifts. While the phone points along a level axis, "ahead" creeps after it.
FOLLOWED_DEG = 30
FOLLOW_MS = 10_000
LEVEL_DEG = 45
STEEP_DEG = 70  # beyond this, the phone has no bearing to speak of
SILENCE_MS = 1500
# Between games and in one, the three areas are the keys of the three levels.
AREAS = {"left": "1", "centre": "2", "right": "3"}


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

    def take_ahead(self) -> None:
        if abs(self._rise_deg) < STEEP_DEG:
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


class PhonePlay(Play):
    """A game in which the player may take up the phone."""

    _torch: Torch | None = None
    _silent_ms = 0.0
    _has_lost_ahead = False  # a sensor that has been off starts from a new zero

    def status(self, tab: Tab) -> Message:
        state = "lost" if self._is_silent else "aim" if self._has_lost_ahead else "on"
        return super().status(tab) | {"phone": state if self._torch else "off"}

    @property
    def _is_silent(self) -> bool:
        return self._silent_ms > SILENCE_MS

    def advance(self, elapsed_ms: float) -> None:
        if self._torch:
            self._silent_ms += elapsed_ms
            if self._is_silent and not self._has_lost_ahead:
                self._has_lost_ahead = True
                self._lose_player()
            self.robot.place(*self._torch.angles(elapsed_ms))
        super().advance(elapsed_ms)

    def _obey(self, message: Message) -> bool:
        match message, self._torch:
            case {"do": "phone", "on": True}, _:
                self._take_up()
            case {"do": "phone", "on": False}, _:
                self._put_down()
            case {"do": "tilt", "alpha": alpha, "beta": beta}, Torch() as torch:
                self._silent_ms = 0
                torch.tilt(alpha, beta)
            case {"do": "thumb", "area": area, "is_held": is_held}, Torch() as torch:
                self._thumb(torch, area, is_held)
            case {"do": "tilt" | "thumb"}, None:  # the page has yet to hear that it is put down
                pass
            case _:
                return super()._obey(message)
        return True

    def _take_front(self) -> None:
        super()._take_front()
        if self._torch:
            self._keyboard.front = "phone"

    def _take_up(self) -> None:
        keyboard = self._keyboard
        self._torch, self._silent_ms, self._has_lost_ahead = Torch(), 0, keyboard.is_playing
        self.robot.place(*self._torch.angles(0))
        self._take_front()
        rules = keyboard.session.rules
        if keyboard.is_playing:
            self._lose_player()
        else:  # the robot prompts again, now for the phone
            keyboard.choose_rules("standard" if rules.is_flat else rules.name)

    def _put_down(self) -> None:
        self._torch = None
        self._take_front()
        self._lose_player()
        self.robot.place(*POSES[self.status(self.tabs[0])["head"]["direction"]][0])

    def _thumb(self, torch: Torch, area: str, is_held: bool) -> None:
        keyboard = self._keyboard
        if self._is_silent:
            return
        if self._has_lost_ahead or not keyboard.is_playing:
            self._has_lost_ahead = False
            torch.take_ahead()
            self.robot.place(*torch.angles(0))
        if is_held:
            keyboard.type("list")
        elif keyboard.is_in_list:
            keyboard.type("go" if area == "centre" else area)
        else:
            keyboard.type(AREAS[area])
