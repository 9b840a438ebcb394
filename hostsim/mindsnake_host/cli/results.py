from datetime import datetime
from pathlib import Path

import click

from mindsnake_host import class_start
from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.remote import printable
from mindsnake_host.results import saving, text
from mindsnake_host.results.bricks import Ev3Player, watching
from mindsnake_host.results.gathering import Gathering
from mindsnake_host.results.ranking import Choice, Gathered, rank


@click.command()
@brick_options.hosts_argument
@click.option("--contest", type=common.SEED, metavar="N", help="Count only this contest's games.")
@click.option("--this-class", is_flag=True, help="Count only the games since today's --new-class.")
@click.option(
    "--since",
    type=click.DateTime(["%H:%M"]),
    metavar="HH:MM",
    help="The same, but count logs and this computer's games from this time today.",
)
@click.option("--first-try", is_flag=True, help="Count only each player's first race of a contest.")
@click.option(
    "--logs",
    type=click.Path(path_type=Path, exists=True),
    multiple=True,
    metavar="PATH",
    help="Count a file that a group has handed in too, or a folder of them.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep the log of each game in the table, for replay.",
)
@click.option("--view", is_flag=True, help="Show the table in the browser, and keep it up to date.")
@common.no_browser_option
@common.port_option
@brick_options.new_key_option
def results(
    hosts: tuple[str, ...],
    contest: int | None,
    this_class: bool,
    since: datetime | None,
    first_try: bool,
    logs: tuple[Path, ...],
    save: Path | None,
    view: bool,
    no_browser: bool,
    port: int | None,
    new_key: bool,
) -> None:
    """Rank each robot's best game.

    The robots are the EV3s that you name, and this computer's NXTs and page. "@FILE" stands for
    the hosts in a file. The longest snake wins, and then the fastest. Each game, pace and contest
    has its own table, and so have robots, phones and keys. Practice and missions are not
    ranked.
    """

    # A shell turns `--logs *.jsonl` into one log and some words, which are no hosts.
    more_logs = [it for it in hosts if logs and _is_log(Path(it))]
    logs = (*logs, *map(Path, more_logs))
    if save and any(save.resolve().is_relative_to(it.resolve()) for it in logs):
        raise click.UsageError("Give --save a folder outside that of --logs.")
    if not view and (no_browser or port is not None):
        raise click.UsageError("--no-browser and --port are for the page. Add --view.")
    this_class = this_class or since is not None
    since_s = class_start.today_at_s(since.hour, since.minute) if since else 0
    choice = Choice(contest, since_s, first_try)
    named = brick_options.parse_hosts([it for it in hosts if it not in more_logs])
    bricks = {it: Ev3Player(it, contest, this_class) for it in named}
    gather = Gathering(list(bricks.values()), logs, this_class)
    status = brick_options.StatusLines(named)
    classroom = brick_options.new_classroom(status, new_key)
    read = brick_options.visit(
        status, new_key, lambda host, ssh: bricks[host].read(ssh), classroom=classroom
    )
    for host, result in read.items():
        if isinstance(result, MindSnakeError):
            bricks[host].fail(result)
    if view:
        from mindsnake_host.page.standings import Tables  # noqa: PLC0415 - for a faster start
        from mindsnake_host.web.server import Server  # noqa: PLC0415

        if any(read.values()):
            classroom.require_password()  # a brick that is off now may ask for it later
        server = Server(tables := Tables(None, gather, choice), port)
        with server, watching(classroom, list(bricks.values())):
            server.invite(not no_browser)
            server.wait()
        choice = tables.choice  # so that what is printed and saved is what the class saw
    _report(gather(), choice, save, must_be_whole=not view)


def _is_log(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl" or path.is_dir()


def _report(gathered: Gathered, choice: Choice, save: Path | None, must_be_whole: bool) -> None:
    standings = rank(gathered, choice)
    for line in (*(it.text() for it in gathered.notes), *text.left_out(standings)):
        common.warn(printable(line))
    if not (standings.tables or standings.absent):
        games = "ranked games" if choice.contest is None else f"games of contest {choice.contest}"
        games += " from this class" if standings.headings else ""
        click.echo(f"This computer has no {games}. To count EV3s, give their addresses.")
        return
    for heading in standings.headings:
        click.echo(printable(heading.text()))
    click.echo("\n\n".join(map(brick_options.table, text.tables(standings))))
    for path in saving.save(standings, save) if save else ():
        click.echo(f"Saved {path}")
    failed = [printable(it.label) for it in standings.absent if it.trouble]
    if failed and must_be_whole:
        raise MindSnakeError(f"The table lacks {', '.join(failed)}. Try again, or read the screen.")
