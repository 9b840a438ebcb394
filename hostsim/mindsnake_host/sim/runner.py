"""One run of the simulator: a player, the robot and a rig."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from mindsnake import games as table
from mindsnake.events import Event, Listener, tell, to_line
from mindsnake.rules import PACES
from mindsnake.steering import HEAD_TABLES
from mindsnake_host import voices
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.session import Options, mission_numbers, read_list, require_cube
from mindsnake_host.sim.direct import DirectRig
from mindsnake_host.sim.players import script as scripts
from mindsnake_host.sim.players.bot import LEVEL_BUTTONS, Bot, MakeBot
from mindsnake_host.sim.players.scripted import ScriptPlayer
from mindsnake_host.sim.players.verbs import check_choice
from mindsnake_host.sim.rig import Rig
from mindsnake_host.sim.robot import Robot

VIAS = ("direct", "ev3", "nxt")
MAX_GAMES = 1_000_000
MAX_FRUITLESS_MINUTES = 30


@dataclass(frozen=True)
class Run:
    """What to simulate. A user's own program may have given the values, so each one is checked."""

    options: Options
    games: int = 1
    level: int = 1
    via: str = "direct"
    python: str | None = None
    make_bot: MakeBot = Bot

    def __post_init__(self) -> None:
        options = self.options
        if options.rules not in (None, *table.names()):
            check_choice("rules", options.rules, table.offered())
        if options.head is not None:
            check_choice("head", options.head, list(HEAD_TABLES))
        if options.pace is not None:
            check_choice("pace", options.pace, PACES)
        check_choice("level", self.level, list(LEVEL_BUTTONS))
        check_choice("via", self.via, VIAS)
        for name, value, is_valid, wanted in (
            ("voice", options.voice, isinstance(options.voice, str), "a voice's name"),
            ("seed", options.seed, type(options.seed) is int, "a whole number"),
            ("games", self.games, self.games in range(MAX_GAMES + 1), f"0 to {MAX_GAMES:,}"),
            (
                "mission",
                options.mission,
                options.mission is None or options.mission in mission_numbers(),
                f"1 to {len(mission_numbers())}",
            ),
            ("python", self.python, isinstance(self.python, str | os.PathLike | None), "a path"),
        ):
            if not is_valid:
                raise MindSnakeError(f"{name} is {value!r}, but must be {wanted}.")
        if self.via != "direct":
            require_cube(options.rules)
        if self.via == "ev3" and sys.platform == "win32":
            raise MindSnakeError(
                "--via ev3 needs Linux or macOS: Windows has no fork and no FIFOs. "
                "Leave --via out, or run it under WSL."
            )

    def new_robot(self) -> Robot:
        return Robot(voices.load(self.options.voice), self.options.seed)

    @contextmanager
    def rig(self, robot: Robot, listeners: Sequence[Listener]) -> Iterator[Rig]:
        """A new robot, whose settings and records last for this run. A virtual brick is imported
        only here, since it needs its brick's libraries."""
        with TemporaryDirectory() as folder:
            wiring = (robot, self.options, [partial(_tell_of_bot, listeners)], Path(folder))
            if self.via == "ev3":
                from mindsnake_host.sim.ev3.rig import Ev3Rig, Launch  # noqa: PLC0415

                rig: Rig = Ev3Rig(*wiring, Launch(self.python or sys.executable))
            elif self.via == "nxt":
                from mindsnake_host.sim.nxt import NxtRig  # noqa: PLC0415

                rig = NxtRig(*wiring)
            else:
                rig = DirectRig(*wiring)
            with rig:
                yield rig

    def let_bot_play(self, rig: Rig) -> None:
        require_cube(self.options.rules, "The bot")
        play_bot(rig, self.games, self.level, self.make_bot)

    def play(self, actions: list[scripts.Action] | None, listeners: Sequence[Listener]) -> None:
        """Carry out a script's actions, or else let the bot play."""
        robot = self.new_robot()
        if actions is None:
            with self.rig(robot, listeners) as rig:
                self.let_bot_play(rig)
            return
        player = ScriptPlayer(robot, actions, table.rules(self.options.rules).is_flat)
        with self.rig(robot, [player, *listeners]) as rig:
            while rig.is_running and not player.is_done:
                rig.step()
                player.act(rig)


def _tell_of_bot(listeners: Sequence[Listener], event: Event) -> None:
    """A simulated robot believes that a person steers it. Its log must not enter a contest."""
    tell(listeners, event | {"controls": "bot"} if event["event"] == "start" else event)


def play_bot(rig: Rig, games: int, level: int, make_bot: MakeBot = Bot) -> None:
    robot, bot = rig.robot, make_bot(rig.robot, games, level)
    while rig.is_running and not bot.is_done:
        before, until_ms = bot.games_and_meals, robot.now_ms + MAX_FRUITLESS_MINUTES * 60_000
        while rig.is_running and not bot.is_done and bot.games_and_meals == before:
            if robot.now_ms >= until_ms:
                raise MindSnakeError(
                    f"The bot found no game or no food in {MAX_FRUITLESS_MINUTES} minutes. "
                    "If the rules and the code are not your own, report this with the seed."
                )
            rig.step()
            bot.act()


def as_logged(event: Event) -> Event:
    """A copy with lists in place of tuples, as every rig and every log gives it."""
    return dict(json.loads(to_line(event)))


def simulate(  # noqa: PLR0913
    script: str | None = None,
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
) -> list[Event]:
    """Play a script, given as text, or else let the bot play. Returns the event log."""
    options = Options(rules, head, voice, seed, pace, listed=read_list(listed), mission=mission)
    run = Run(options, games, level, via, python)
    if not isinstance(script, str | None):
        raise MindSnakeError(f"script is {script!r:.60}, but must be the text of a script.")
    events: list[Event] = []
    actions = None if script is None else scripts.parse(script)
    run.play(actions, [lambda event: events.append(as_logged(event))])
    return events
