"""A game on the simulated robot, worked by a tab or by the bot."""

import sys
from pathlib import Path

from mindsnake.brick import BUTTONS, PAUSE
from mindsnake.cube import DIRECTIONS
from mindsnake.events import Listener
from mindsnake.phases.menu import LEVEL_BUTTONS
from mindsnake.steering import classify
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.flat.rules import FLAT_RULES
from mindsnake_host.flat.steering import tap_zone
from mindsnake_host.session import Options
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.sim.players.hands import Hands
from mindsnake_host.sim.players.script import MAX_ANGLE_DEG
from mindsnake_host.sim.robot import Robot
from mindsnake_host.web.source import RULE_SETS, Message, Source, Tab

# A longer gap is a computer that slept or stalled. The player could not steer, so it is not played.
MAX_STEP_MS = 120


def _are_within(lowest: float, highest: float, *values: object) -> bool:
    return all(isinstance(it, int | float) and lowest <= it <= highest for it in values)


class Play(Source):
    """The first tab has the controls. The others watch, until one of them asks for a turn."""

    mode = "play"
    step_s = 0.01

    def __init__(
        self, options: Options, listener: Listener, folder: Path | None, level: int, show: bool
    ) -> None:
        super().__init__(voices.load(options.voice), show)
        self.robot = Robot(self.voice, options.seed)
        self._voices = voices.names()
        self._level = level
        self._zero = self.robot.counts
        self._due_ms = 0.0
        self._hands = Hands(self.robot)
        listeners: list[Listener] = [self._hands, listener, self.feed.add]
        self._rig = DirectRig(self.robot, options, listeners, folder, self._zero)
        self._session = self._rig.session

    def status(self, tab: Tab) -> Message:
        a_deg, b_deg = (now - zero for now, zero in zip(self.robot.counts, self._zero, strict=True))
        saved = self._session.saved
        direction = classify(saved.settings["head"], a_deg, b_deg)
        return super().status(tab) | {
            "has_controls": tab is self.tabs[0],
            "rules": saved.settings["rules"],
            "level": self._level,
            "voices": self._voices,
            "records": saved.records or {},
            "volume_percent": saved.settings["volume"],
            "head": {"a": a_deg, "b": b_deg, "direction": direction},
        }

    def advance(self, elapsed_ms: float) -> None:
        if self.tabs:
            self._due_ms += min(elapsed_ms, MAX_STEP_MS)
            while self.robot.now_ms < self._due_ms:
                self._step()

    def _step(self) -> None:
        self._hands.act()
        self._rig.step()
        if not self._rig.is_running:  # Back ends the game; only Ctrl+C ends the program
            self._rig.restart()

    def _press_now(self, button: str) -> None:
        self.robot.press(button)
        self._step()

    def leave(self, tab: Tab) -> None:
        if tab is self.tabs[0]:
            self._lose_player()
        super().leave(tab)

    def _lose_player(self) -> None:
        self._press_now(PAUSE)  # in the menu too, where a game may be about to start

    def close(self) -> None:
        if self._hands.is_playing:
            self._press_now("back")

    def receive(self, tab: Tab, message: Message) -> None:
        if message.get("do") == "take_over":
            if tab is not self.tabs[0]:
                self._lose_player()
                self.tabs.sort(key=lambda other: other is not tab)
        elif tab is not self.tabs[0]:
            raise MindSnakeError("Another tab has the controls. Choose “Play here” to take them.")
        elif not self._obey(message):
            super().receive(tab, message)

    def _obey(self, message: Message) -> bool:
        match message:
            case {"do": "point", "direction": direction} if direction in DIRECTIONS:
                self._hands.point(direction)
            case {"do": "place", "a": a, "b": b} if _are_within(
                -MAX_ANGLE_DEG, MAX_ANGLE_DEG, a, b
            ):
                self.robot.place(a, b)
            case {"do": "press", "button": button} if button in (*BUTTONS, PAUSE):
                self._press(button)
            case {"do": "tap", "across": x, "down": y} if _are_within(0, 1, x, y):
                self._press(tap_zone(x, y))
            case {"do": "start"}:
                if not self._hands.is_playing:
                    self._press(LEVEL_BUTTONS[self._level - 1])
            case {"do": "choose", "level": int(level)} if 1 <= level <= len(LEVEL_BUTTONS):
                self._level = int(level)
            case {"do": "choose", "rules": str(rules)} if rules in RULE_SETS:
                self._choose(rules, self.voice)
            case {"do": "choose", "voice": str(name)}:
                self._choose(None, voices.load(name))
            case _:
                return False
        return True

    def _press(self, button: str) -> None:
        if self._session.is_flat:
            self.robot.press(button)
        else:
            self._hands.press(button)
            self._step()  # so that the next message knows whether a game is on

    def _choose(self, rules: str | None, voice: voices.Voice) -> None:
        if self._hands.is_playing:
            self._press_now("back")
        self.robot.presses.clear()
        if rules not in (None, self._session.saved.settings["rules"]):
            self.feed.forget()
        self.robot.voice = voice
        self._use_voice(voice)
        self._rig.restart(rules)
        self._step()


class Demo(Play):
    """The bot plays, and keeps no records. A tab can only hold the clock."""

    mode = "demo"

    def __init__(self, options: Options, listener: Listener, level: int) -> None:
        if options.rules in FLAT_RULES:
            raise MindSnakeError(
                f"The bot plays only the cube. Leave out --demo to play {options.rules} yourself."
            )
        super().__init__(options, listener, None, level, show=True)
        self._bot = Bot(self.robot, sys.maxsize, level)
        self._is_held = False

    def status(self, tab: Tab) -> Message:
        return super().status(tab) | {"has_controls": False, "is_held": self._is_held}

    def advance(self, elapsed_ms: float) -> None:
        if not self._is_held:
            super().advance(elapsed_ms)

    def _step(self) -> None:
        super()._step()
        self._bot.act()

    def _lose_player(self) -> None:
        """The bot is still there."""

    def receive(self, tab: Tab, message: Message) -> None:
        match message:
            case {"do": "hold", "held": bool(held)}:
                self._is_held = held
            case _:
                raise MindSnakeError("The bot has the controls. Leave out --demo to play.")
