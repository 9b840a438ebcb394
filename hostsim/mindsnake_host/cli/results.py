import time
from pathlib import Path

import click

from mindsnake_host import results as ranking
from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError


@click.command()
@brick_options.hosts_argument
@click.option("--contest", type=common.SEED, metavar="N", help="Count only this contest's games.")
@click.option(
    "--this-class", is_flag=True, help="Count only the games since today's deploy --new-class."
)
@click.option(
    "--logs",
    type=click.Path(path_type=Path, exists=True),
    multiple=True,
    metavar="PATH",
    help="Count a saved log too, or a folder of them. Each file is one player.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep the log of each game in the table, for replay.",
)
@brick_options.new_key_option
def results(
    hosts: tuple[str, ...],
    contest: int | None,
    this_class: bool,
    logs: tuple[Path, ...],
    save: Path | None,
    new_key: bool,
) -> None:
    """Rank each robot's best game.

    The robots are the EV3s that you name, and this computer's NXTs and page. "@FILE" stands for
    the hosts in a file. The longest snake wins, and then the fastest. The fly has a table of its
    own. Practice does not count.
    """

    # A shell turns `--logs *.jsonl` into one log and some words, which are no hosts.
    more_logs = [it for it in hosts if logs and Path(it).suffix.lower() == ".jsonl"]
    logs = (*logs, *map(Path, more_logs))
    if save and any(save.resolve().is_relative_to(it.resolve()) for it in logs):
        raise click.UsageError("Give --save a folder outside that of --logs.")
    players = ranking.in_logs(logs, contest, common.warn)
    named = brick_options.parse_hosts([it for it in hosts if it not in more_logs])
    bricks = brick_options.visit(
        brick_options.StatusLines(named),
        new_key,
        lambda host, ssh: ranking.on_brick(ssh, contest, this_class, with_log=bool(save)),
    )
    robots: dict[str, ranking.Bests | MindSnakeError] = {}
    began_s = []
    for host, brick in bricks.items():
        if isinstance(brick, MindSnakeError):
            robots[host.label()] = brick
        else:
            robots[host.label(brick.group)] = brick.bests
            began_s += [brick.class_began_s] if brick.class_began_s else []
    since_s = min(began_s, default=ranking.midnight_s()) if this_class else 0
    robots |= ranking.on_computer(contest, since_s)
    robots |= {f"{name} (log)" if name in robots else name: it for name, it in players.items()}
    if not robots:
        games = "games" if contest is None else f"games of contest {contest}"
        games += " from today" if this_class else ""
        click.echo(f"This computer has no {games}. To count EV3s, give their addresses.")
        return
    if this_class:
        click.echo(time.strftime("The games since %H:%M today", time.localtime(since_s)))
    click.echo("\n\n".join(map(brick_options.table, ranking.tables(robots))))
    for path in ranking.save(robots, save) if save else ():
        click.echo(f"Saved {path}")
    if failed := [robot for robot, best in robots.items() if isinstance(best, MindSnakeError)]:
        raise MindSnakeError(f"The table lacks {', '.join(failed)}. Try again, or read the screen.")
