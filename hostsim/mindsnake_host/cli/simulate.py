from pathlib import Path

import click

from mindsnake.events import Event, to_line
from mindsnake_host import voices
from mindsnake_host.cli import common
from mindsnake_host.logs.write import recording
from mindsnake_host.session import read_list
from mindsnake_host.sim import runner
from mindsnake_host.sim.players import script as scripts


@click.command()
@click.argument("script", required=False, type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--games", type=click.IntRange(1, runner.MAX_GAMES), metavar="N", help="The bot's games."
)
@click.option("--level", type=click.IntRange(1, 3), metavar="N", help="The bot's first level.")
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

    if script and (games or level):
        raise click.UsageError("--games and --level are for the bot. A script presses for itself.")
    if python and via != "ev3":
        raise click.UsageError("--python goes with --via ev3.")
    actions = scripts.parse(scripts.read(script), str(script)) if script else None
    asked["listed"] = asked["listed"] or read_list(runner.SCRIPTS_LIST)
    options = common.make_options(asked)
    show = common.transcript_printer(voices.load(options.voice))
    is_brief = (games or 1) > 1
    results: list[str] = []

    def print_event(event: Event) -> None:
        if event["event"] == "end":
            results.append(event["result"])
        if as_json:
            click.echo(to_line(event), nl=False)
        elif not is_brief or event["event"] in ("start", "end"):
            show(event)

    with recording(record, common.warn) as write:
        runner.Run(options, games or 1, level or 1, via, python).play(actions, [write, print_event])
    if not as_json and not script:
        click.echo(f"The bot won {results.count('win')} of {len(results)}.")
