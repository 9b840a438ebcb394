from pathlib import Path
from statistics import mean

import click

from mindsnake.events import Event, Listener, to_line
from mindsnake.games import TABLE
from mindsnake_host import voices
from mindsnake_host.cli import common
from mindsnake_host.logs.write import recording
from mindsnake_host.sim import runner
from mindsnake_host.sim.players import script as scripts


@click.command()
@click.argument("script", required=False, type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--games", type=click.IntRange(1, runner.MAX_GAMES), metavar="N", help="The bot's games."
)
@click.option("--level", type=click.IntRange(1, 3), metavar="N", help="The bot's first level.")
@common.bot_option
@click.option(
    "--via",
    type=click.Choice(runner.VIAS, case_sensitive=False),
    default="direct",
    help="Play straight on the simulated robot, or on a virtual brick, which runs only this game.",
)
@click.option("--python", metavar="PATH", help="The virtual EV3's interpreter.")
@click.option("--json", "as_json", is_flag=True, help="Print the event log, not the transcript.")
@common.rules_option
@common.game_options
@common.record_option
def simulate(
    script: Path | None,
    games: int | None,
    level: int | None,
    bot: Path | None,
    via: str,
    python: str | None,
    as_json: bool,
    record: Path | None,
    **asked: object,
) -> None:
    """Play with no window, no sound and no waiting.

    A SCRIPT works the robot. Without one, a bot plays by ear. For more than one game, the
    transcript has only each game's start and end.
    """

    if script and (games or level or bot):
        raise click.UsageError(
            "--games, --level and --bot are for the bot. A script presses for itself."
        )
    if python and via != "ev3":
        raise click.UsageError("--python goes with --via ev3.")
    actions = scripts.parse(scripts.read(script), str(script)) if script else None
    options = common.make_options(asked)
    show = common.transcript_printer(voices.load(options.voice))
    is_brief = (games or 1) > 1
    second_halves = [row.name for row in TABLE if row.part_of == options.rules == "lesson"]
    endings: list[Event] = []
    starts_ms: list[int] = []

    def print_event(event: Event) -> None:
        if event["event"] == "start" and event["rules"] in second_halves and endings:
            endings.pop()  # the two halves count as one game
        elif event["event"] == "start":
            starts_ms.append(event["t"])
        elif event["event"] == "end":
            endings.append(event | {"took_ms": event["t"] - starts_ms[-1]})
        if as_json:
            click.echo(to_line(event), nl=False)
        elif not is_brief or event["event"] in ("start", "end"):
            show(event)

    listeners: list[Listener] = [print_event]
    make_bot = common.choose_bot(bot, listeners)
    with recording(record, common.warn) as write:
        run = runner.Run(options, games or 1, level or 1, via, python, make_bot)
        run.play(actions, [write, *listeners])
    if not as_json and not script:
        click.echo(f"The bot won {sum(it['result'] == 'win' for it in endings)} of {len(endings)}.")
    if bot and endings and not as_json:
        score, stars = (mean(it.get(field, 0) for it in endings) for field in ("score", "stars"))
        click.echo(f"On average, it scored {score:.1f} and earned {stars:.1f} stars.")
        took_s = mean(it["took_ms"] for it in endings) / 1000
        click.echo(f"A game took {took_s:.1f} seconds on average.")
