"""A simulated robot that a test, or a user's own bot, works one action at a time."""

from contextlib import ExitStack
from typing import Self

from mindsnake.events import FIELDS, Event, to_line
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.session import Options, read_list
from mindsnake_host.sim.players.verbs import Verbs, check_choice
from mindsnake_host.sim.rig import Rig
from mindsnake_host.sim.runner import Run, as_logged

SHOWN_EVENTS = 8


class Simulation(Verbs):
    """Time passes only inside its methods."""

    def __init__(  # noqa: PLR0913
        self,
        *,
        rules: str = "standard",
        head: str = "gimbal",
        voice: str = "en",
        seed: int = 0,
        games: int = 1,
        level: int = 1,
        via: str = "direct",
        python: str | None = None,
        pace: str = "normal",
        listed: str = "all",
        mission: int | None = None,
    ) -> None:
        options = Options(rules, head, voice, seed, pace, listed=read_list(listed), mission=mission)
        self._run = Run(options, games, level, via, python)
        self._robot = self._run.new_robot()
        self.events: list[Event] = []
        self.heard = self._robot.heard
        self._unseen = 0  # where `until` begins to look
        self._stack = ExitStack()
        self._rig = self._switch_on()

    def _switch_on(self) -> Rig:
        with ExitStack() as stack:
            self._rig = stack.enter_context(self._run.rig(self._robot, [self._hear]))
            self.until("menu")
            self._stack = stack.pop_all()
        return self._rig

    def _hear(self, event: Event) -> None:
        self.events.append(as_logged(event))

    def wait(self, seconds: float) -> list[str]:
        heard = self._pass(seconds)
        self._unseen = len(self.events)
        return heard

    def until(self, kind: str, seconds: float = 60, **fields: object) -> Event:
        """The first such event since the last `wait` or `until`. It waits `seconds` at most."""
        check_choice("kind", kind, list(FIELDS))
        end_ms = self._after(seconds)
        while True:
            for event in self.events[self._unseen :]:
                self._unseen += 1
                if event["event"] == kind and fields.items() <= event.items():
                    return event
            if self._robot.now_ms >= end_ms or not self._rig.is_running:
                raise MindSnakeError(
                    f"No {kind} event{f' with {fields}' if fields else ''} came "
                    + (f"in {seconds} s" if self._rig.is_running else "before the robot quit")
                    + ". The last events were:\n"
                    + "".join(map(to_line, self.events[-SHOWN_EVENTS:]))
                )
            self._rig.step()

    def let_bot_play(self) -> None:
        """From the menu's opening words, the bot plays `games` games from `level`."""
        self._run.let_bot_play(self._rig)

    def close(self) -> None:
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run_until(self, end_ms: int) -> None:
        while self._robot.now_ms < end_ms and self._rig.is_running:
            self._rig.step()
