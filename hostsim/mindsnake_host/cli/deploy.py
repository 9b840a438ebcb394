from functools import partial
from pathlib import Path

import click

from mindsnake_host import voices
from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.deploy import Order, in_folder, on_brick
from mindsnake_host.session import require_cube


@click.command()
@click.argument("hosts", nargs=-1, metavar="[HOST]...")
@click.option(
    "--folder", type=click.Path(path_type=Path), metavar="DIR", help="Write the files here."
)
@common.voice_option
@click.option("--volume", type=click.IntRange(0, 100), metavar="PERCENT", help="0 to 100.")
@common.rules_option
@common.head_option
@click.option("--seed", type=common.SEED, metavar="N", help="One seed for every game: a contest.")
@click.option("--no-seed", is_flag=True, help="End the contest.")
@click.option("--remove", is_flag=True, help="Remove the game, but keep settings and records.")
@click.option("--purge", is_flag=True, help="Remove the game with its settings and records.")
@brick_options.new_key_option
def deploy(
    hosts: tuple[str, ...],
    folder: Path | None,
    voice: str | None,
    volume: int | None,
    rules: str | None,
    head: str | None,
    seed: int | None,
    no_seed: bool,
    remove: bool,
    purge: bool,
    new_key: bool,
) -> None:
    """Install the game on ev3dev bricks.

    A HOST is a name, an address or user@host:port; the default is robot@ev3dev.local. Whatever
    is not given stays as it is on each brick.
    """

    asked = {"volume": volume, "rules": rules, "head": head, "seed": seed}
    settings = {
        key: value
        for key, value in asked.items()
        if value is not None or (key == "seed" and no_seed)
    }
    if folder and hosts:
        raise click.UsageError("Give either hosts or --folder.")
    if no_seed and seed is not None:
        raise click.UsageError("Give either --seed or --no-seed.")
    if (remove or purge) and (settings or voice):
        raise click.UsageError("--remove and --purge take no settings.")
    require_cube(rules)
    order = Order(voice and voices.load(voice).name, settings, remove or purge, purge)
    if folder:
        click.echo(f"{folder}: {in_folder(order, folder, common.warn)}")
    else:
        _deploy_to(hosts or (brick_options.DEFAULT_HOST,), order, new_key)


def _deploy_to(names: tuple[str, ...], order: Order, new_key: bool) -> None:

    hosts = list(dict.fromkeys(map(brick_options.parse_host, names)))
    results = brick_options.classroom(new_key).visit(
        hosts, lambda host, ssh: on_brick(order, ssh, partial(brick_options.tell, host))
    )
    failures = 0
    for host, result in zip(hosts, results, strict=True):
        has_failed = isinstance(result, MindSnakeError)
        failures += has_failed
        click.echo(f"{host}: {'FAILED. ' if has_failed else ''}{result}", err=has_failed)
    if failures < len(hosts) and not order.removes:
        click.echo("To play, choose File Browser, MindSnake, play on the brick.")
    if failures:
        raise MindSnakeError(f"{failures} of {len(hosts)} failed. Try those again.")
