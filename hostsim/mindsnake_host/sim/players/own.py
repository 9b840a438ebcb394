"""A pupil's own bot: a file with a function `play(robot)`, which is called for each game.

It runs on a thread, so that it can be a plain loop. That thread and the game take turns.
"""

import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import mindsnake_host
from mindsnake.events import Event
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim.players.bot import LEVEL_BUTTONS, MENUS
from mindsnake_host.sim.players.verbs import Verbs
from mindsnake_host.sim.robot import Robot

MAX_BYTES = 1_000_000
MAX_THINKING_S = 10

Play = Callable[[Verbs], object]


class _GameOver(BaseException):
    """It ends `play`, and no `except Exception` there can catch it."""


def _load(path: Path) -> Play:
    source = files.read(path, MAX_BYTES, f"is over {MAX_BYTES:,} bytes, a bot's limit.")
    names: dict[str, Any] = {"__name__": "bot", "__file__": str(path)}
    try:
        exec(compile(files.decode(source), path, "exec"), names)
    except Exception as error:
        raise _mistake(error) from None
    if not callable(names.get("play")):
        raise MindSnakeError(f"{path} has no function play. Begin it with `def play(robot):`.")
    play: Play = names["play"]
    return play


def _theirs(frames: traceback.StackSummary) -> list[str]:
    ours = (str(Path(mindsnake_host.__file__).parent), threading.__file__)
    return traceback.format_list([it for it in frames if not it.filename.startswith(ours)])


def _mistake(error: BaseException) -> MindSnakeError:
    lines = _theirs(traceback.extract_tb(error.__traceback__))
    is_refusal = isinstance(error, MindSnakeError)
    lines += [str(error)] if is_refusal else traceback.format_exception_only(error)
    return MindSnakeError("Your bot has a mistake.\n" + "".join(lines).rstrip())


class _Turns(Verbs):
    """The robot that `play` is given, for one game."""

    def __init__(self, robot: Robot, play: Play) -> None:
        self.heard = []
        self._robot = robot
        self._wake_ms: float = 0
        self._is_over = False
        self._error: BaseException | None = None
        self._bots_turn, self._games_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._thread = threading.Thread(target=self._run, args=(play,), daemon=True)
        self._thread.start()

    def _run(self, play: Play) -> None:
        self._bots_turn.acquire()
        try:
            play(self)
        except _GameOver:
            pass
        except BaseException as error:
            self._error = error
        self._wake_ms = float("inf")
        self._games_turn.release()

    def _run_until(self, end_ms: int) -> None:
        self._wake_ms = end_ms
        self._games_turn.release()
        self._bots_turn.acquire()
        if self._is_over:
            raise _GameOver

    def _give_turn(self, is_over: bool) -> None:
        self._is_over = is_over
        if self._wake_ms <= (sys.maxsize if is_over else self._robot.now_ms):
            self._bots_turn.release()
            if not self._games_turn.acquire(timeout=MAX_THINKING_S):
                frame = sys._current_frames()[self._thread.ident or 0]
                raise MindSnakeError(
                    f"Your bot has not used the robot for {MAX_THINKING_S} s. Time passes only in "
                    "press, hold, point and wait, so put one in this loop.\n"
                    + "".join(_theirs(traceback.extract_stack(frame))).rstrip()
                )
        if self._error:
            raise _mistake(self._error)


class OwnBot:
    """It starts each game, as `Bot` does. Also a listener, to tell when one begins and ends."""

    def __init__(self, path: Path) -> None:
        self.is_done = False
        self.games_and_meals = 0
        self._play = _load(path)
        self._turns: _Turns | None = None

    def sit_at(self, robot: Robot, games: int, level: int) -> Self:
        """In place of `Bot(robot, games, level)`."""
        self._robot, self._games_left, self._level = robot, games, level
        self._listened = len(robot.heard)
        return self

    def __call__(self, event: Event) -> None:
        if event["event"] == "start":
            self._turns, self._listened = _Turns(self._robot, self._play), len(self._robot.heard)
            self._games_left -= 1
        elif event["event"] == "end" and self._turns:
            turns, self._turns = self._turns, None
            turns._give_turn(is_over=True)
        self.games_and_meals += event["event"] == "start" or bool(event.get("ate"))

    def act(self) -> None:
        heard = [clip.removesuffix("_keys") for clip in self._robot.heard[self._listened :]]
        self._listened += len(heard)
        if self._turns:
            self._turns.heard += heard
            self._turns._give_turn(is_over=False)
        elif "learn_rest" in heard:
            self._robot.press("centre")
        elif set(heard) & set(MENUS):
            self.is_done = self._games_left <= 0
            if not self.is_done:
                self._robot.press(LEVEL_BUTTONS[self._level])
