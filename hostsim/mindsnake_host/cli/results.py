from pathlib import Path

import click

from mindsnake_host import results as ranking
from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError


@click.command()
@brick_options.hosts_argument
@click.option("--contest", type=common.SEED, metavar="N", help="Count only this contest's games.")
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep the log of each game in the table, for replay.",
)
@brick_options.new_key_option
def results(hosts: tuple[str, ...], contest: int | None, save: Path | None, new_key: bool) -> None:
    """Rank each robot's best game.

    The robots are the EV3s that you name, and this computer's NXTs and page. "@FILE" stands for
    the hosts in a file. The longest snake wins, and then the fastest. Practice does not count.
    """

    status = brick_options.StatusLines(brick_options.parse_hosts(hosts))
    bricks = brick_options.visit(
        status, new_key, lambda host, ssh: ranking.on_brick(ssh, contest, with_log=bool(save))
    )
    robots = {str(host): best for host, best in bricks.items()} | ranking.on_computer(contest)
    if not robots:
        games = "games" if contest is None else f"games of contest {contest}"
        click.echo(f"This computer has no {games}. To count EV3s, give their addresses.")
        return
    click.echo(brick_options.table(ranking.rows(robots)))
    for path in ranking.save(robots, save) if save else ():
        click.echo(f"Saved {path}")
    if failed := [robot for robot, best in robots.items() if isinstance(best, MindSnakeError)]:
        raise MindSnakeError(f"The table lacks {', '.join(failed)}. Try again, or read the screen.")
