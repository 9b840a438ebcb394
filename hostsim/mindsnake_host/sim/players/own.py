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
from mindsnake.games import rules
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim.players.bot import LEVEL_BUTTONS, MENUS
from mindsnake_host.sim.players.verbs import Verbs
from mindsnake_host.sim.robot import Robot

MAX_BYTES = 1_000_000
MAX_THINKING_S = 10
# After `play` has returned, its last press has this long to end the game.
LAST_MOVE_MS = 3000

Play = Callable[[Verbs], object]


class _GameOver(BaseException):
    """It ends `play`, and no `except Exception` there can catch it."""


def _load(path: Path) -> Play:
    source = files.read(path, MAX_BYTES, f"is over {MAX_BYTES:,} bytes, a bot's limit.")
    names: dict[str, Any] = {"__name__": "bot", "__file__": str(path)}
    # Last on the path, so that a pupil's random.py cannot replace a module that the game needs.
    sys.path.append(str(path.resolve().parent))
    errors: list[BaseException] = []

    def run() -> None:
        try:
            exec(compile(files.decode(source), path, "exec"), names)
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(MAX_THINKING_S)
    if thread.is_alive():
        raise MindSnakeError(
            f"Your bot's file is still running after {MAX_THINKING_S} s, before any game. "
            f"Move this code into `def play(robot):`.\n{_place_of(thread)}"
        )
    if errors:
        raise _mistake(errors[0])
    if not callable(names.get("play")):
        raise MindSnakeError(f"{path} has no function play. Begin it with `def play(robot):`.")
    play: Play = names["play"]
    return play


def _theirs(frames: traceback.StackSummary) -> list[str]:
    ours = (str(Path(mindsnake_host.__file__).parent), threading.__file__)
    return traceback.format_list([it for it in frames if not it.filename.startswith(ours)])


def _place_of(thread: threading.Thread) -> str:
    frame = sys._current_frames().get(thread.ident or 0)
    return "".join(_theirs(traceback.extract_stack(frame))).rstrip() if frame else ""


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
        self._returned_ms = float("inf")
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
        self._wake_ms, self._returned_ms = float("inf"), self._robot.now_ms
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
                raise MindSnakeError(
                    f"Your bot has not used the robot for {MAX_THINKING_S} s. Time passes only in "
                    "press, hold, point and wait, so put one in this loop.\n"
                    + _place_of(self._thread)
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
        self._has_clock = self._runs_by_itself = False

    def sit_at(self, robot: Robot, games: int, level: int) -> Self:
        """In place of `Bot(robot, games, level)`."""
        self._robot, self._games_left, self._level = robot, games, level
        self._listened = len(robot.heard)
        return self

    def __call__(self, event: Event) -> None:
        if event["event"] == "start":
            self._turns, self._listened = _Turns(self._robot, self._play), len(self._robot.heard)
            self._games_left -= 1
            self._runs_by_itself = self._has_clock = rules(event["rules"]).has_clock
        elif event["event"] in ("pause", "resume"):
            self._runs_by_itself = self._has_clock and event["event"] == "resume"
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
            idle_ms = self._robot.now_ms - self._turns._returned_ms
            if idle_ms > LAST_MOVE_MS and not self._runs_by_itself:
                raise MindSnakeError(
                    "Your bot's function play has returned, but the game waits for a press. "
                    "Put its steps in a `while True:` loop, which stops when the game ends."
                )
        elif "learn_rest" in heard:
            self._robot.press("centre")
        elif set(heard) & set(MENUS):
            self.is_done = self._games_left <= 0
            if not self.is_done:
                self._robot.press(LEVEL_BUTTONS[self._level])
