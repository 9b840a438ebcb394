"""What the commands share."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from mindsnake import games
from mindsnake.events import Event, Listener
from mindsnake.rules import PACES
from mindsnake.steering import HEAD_TABLES
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.logs.transcript import Transcript
from mindsnake_host.session import Options, mission_numbers, read_list
from mindsnake_host.sim.players.bot import Bot, MakeBot
from mindsnake_host.sim.players.own import OwnBot
from mindsnake_host.voices import Voice

SEED = click.IntRange(0, 999_999_999_999)


class _CubeRules(click.Choice[str]):
    """A flat game is not offered, but is let through for the command to say where it runs."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value.lower() if value.lower() in games.FLAT else super().convert(value, param, ctx)


brick_rules_option = click.option(
    "--rules",
    type=_CubeRules([it for it in games.offered() if it in games.ON_BRICKS], case_sensitive=False),
    metavar="NAME",
    help=f"The game: {', '.join(games.LISTED)}.",
)
rules_option = click.option(
    "--rules",
    type=click.Choice(games.offered(), case_sensitive=False),
    metavar="NAME",
    help=f"The game: {', '.join(games.LISTED)}; or a flat one: {', '.join(games.FLAT)}.",
)
head_option = click.option(
    "--head",
    type=click.Choice(list(HEAD_TABLES), case_sensitive=False),
    help="How the two angles become a direction. The robots in our guides are gimbal.",
)
pace_option = click.option(
    "--pace",
    type=click.Choice(PACES, case_sensitive=False),
    help="Slow gives twice the time for a move, and slower three times. Each has its own records.",
)


def _read_list(ctx: click.Context, param: click.Parameter, text: str | None) -> object:
    try:
        return None if text is None else read_list(text)
    except MindSnakeError as error:
        raise click.BadParameter(str(error)) from error


list_option = click.option(
    "--list",
    "listed",
    callback=_read_list,
    metavar="GAMES",
    help="The games in the spoken list, such as lesson,practice,fly; or all.",
)


def _check_mission(ctx: click.Context, param: click.Parameter, number: int | None) -> int | None:
    if number is not None and number not in mission_numbers():
        raise click.BadParameter(f"There are missions 1 to {len(mission_numbers())}.")
    return number


mission_option = click.option(
    "--mission", type=int, callback=_check_mission, metavar="N", help="Start at this mission."
)
contest_option = click.option(
    "--contest", type=SEED, metavar="N", help="Make every game a race on the course of seed N."
)
voice_option = click.option("--voice", metavar="NAME", help="en, ru or an imported voice.")
seed_option = click.option(
    "--seed", type=SEED, metavar="N", help="The first game's seed. The next games count up."
)
record_option = click.option(
    "--record",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="LOG",
    help="Write the event log to a file.",
)
bot_option = click.option(
    "--bot",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Your own bot: a Python file with a function play(robot).",
)
view_option = click.option("--view", is_flag=True, help="Show the game live in the browser.")
no_browser_option = click.option(
    "--no-browser", is_flag=True, help="Print the page's address without opening it."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port on this computer."
)


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --mission, --pace, --list, --head, --voice and --seed, for `make_options`."""
    return mission_option(pace_option(list_option(head_option(voice_option(seed_option(command))))))


def link_options(command: Callable[..., None]) -> Callable[..., None]:
    """The three ways to an NXT."""
    usb = click.option("--usb", is_flag=True, help="The NXT on USB.")
    bluetooth = click.option("--bluetooth", metavar="ADDRESS", help="The paired NXT with this ID.")
    serial = click.option(
        "--serial", metavar="DEVICE", help="The NXT on a Bluetooth serial device, such as COM5."
    )
    return usb(bluetooth(serial(command)))


def with_missions(given: dict[str, Any]) -> dict[str, Any]:
    """--mission chooses the game too."""
    if "mission" not in given:
        return given
    if given.get("rules", "missions") != "missions" or "contest" in given:
        raise click.UsageError("--mission has its own rules. Leave out --rules and --contest.")
    return given | {"rules": "missions"}


def make_options(asked: dict[str, Any]) -> Options:
    """`asked` has those of a command's options that are fields of `Options`."""
    given = with_missions({name: it for name, it in asked.items() if it not in (None, "")})
    if "contest" in given and (given.get("rules", "race") != "race" or "seed" in given):
        raise click.UsageError("--contest has its own rules and seed. Leave out the others.")
    return Options(**given)


def choose_bot(path: Path | None, listeners: list[Listener]) -> MakeBot:
    """A pupil's own bot joins the listeners."""
    if path is None:
        return Bot
    listeners.append(bot := OwnBot(path))
    return bot.sit_at


def warn(message: str) -> None:
    click.echo(message, err=True)


def transcript_printer(voice: Voice) -> Listener:
    transcript = Transcript(voice)

    def show(event: Event) -> None:
        if (line := transcript.line(event)) is not None:
            click.echo(line)

    return show


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of how much is done and the total. The bar appears once there is work."""
    with ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if total:
                bar = bar or stack.enter_context(click.progressbar(length=total, label=label))
                bar.length = total
                bar.update(done - bar.pos)
            if total and done == total:
                stack.close()
                click.echo(f"{label}: 100%")

        yield show
