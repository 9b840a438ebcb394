import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from mindsnake import games
from mindsnake.entries import SOUNDS
from mindsnake.saved import DEFAULTS
from mindsnake_host import class_start, voices
from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.deploy import DeployRequest, Outcome, in_folder, on_brick
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.release import check_syntax
from mindsnake_host.session import require_cube

OF_A_CLASS = ("rules", "pace", "list", "seed", "contest", "course", "level")


@click.command()
@brick_options.hosts_argument
@click.option(
    "--folder", type=click.Path(path_type=Path), metavar="DIR", help="Write the files here."
)
@common.voice_option
@click.option("--volume", type=click.IntRange(0, 100), metavar="PERCENT", help="0 to 100.")
@common.brick_rules_option
@common.mission_option
@common.pace_option
@common.list_option
@common.head_option
@common.contest_option
@click.option("--no-contest", is_flag=True, help="End the contest: back to what was there before.")
@click.option(
    "--course", type=common.SEED, metavar="N", help="Give only the races the course of contest N."
)
@click.option("--no-course", is_flag=True, help="A new course for each race again.")
@click.option("--seed", type=common.SEED, metavar="N", help="One seed for every game.")
@click.option("--no-seed", is_flag=True, help="A new seed for each game again.")
@click.option(
    "--end-class",
    is_flag=True,
    help="Undo --rules, --pace, --list, --contest, --course and --seed, and forget the level.",
)
@click.option(
    "--new-class", is_flag=True, help="The same, and results --this-class counts from now."
)
@click.option(
    "--sound",
    type=click.Choice(SOUNDS, case_sensitive=False),
    help="aplay answers later, but may help a brick that sounds wrong.",
)
@click.option(
    "--autostart/--no-autostart",
    default=None,
    help="Whether the game starts when the brick is switched on.",
)
@click.option("--rename", is_flag=True, help="Give each brick the name that the list has for it.")
@click.option("--remove", is_flag=True, help="Remove the game, but keep settings and records.")
@click.option("--purge", is_flag=True, help="Remove the game with its settings and records.")
@brick_options.new_key_option
def deploy(
    hosts: tuple[str, ...],
    folder: Path | None,
    voice: str | None,
    autostart: bool | None,
    rename: bool,
    remove: bool,
    purge: bool,
    new_key: bool,
    **asked: object,
) -> None:
    """Install the game on ev3dev bricks.

    A HOST is a name, an address or user@host:port; the default is robot@ev3dev.local. "@FILE"
    stands for the hosts in a file, one a line, each with its group's name if you like. A brick
    keeps the first name that it gets. Whatever is not given stays as it is on each brick, and a
    game in progress goes on.
    """

    settings = _settings(asked)
    if folder and hosts:
        raise click.UsageError("Give either hosts or --folder.")
    if folder and autostart is not None:
        raise click.UsageError("--autostart and --no-autostart need a brick, not --folder.")
    if (remove or purge) and (settings or voice or autostart or rename):
        raise click.UsageError("--remove and --purge take no settings.")
    bricks = [] if folder else brick_options.parse_hosts(hosts or [brick_options.DEFAULT_HOST])
    if rename and not any(it.group for it in bricks):
        raise click.UsageError('--rename needs a list with names, such as "@class.txt".')
    require_cube(settings.get("rules"))
    request = DeployRequest(
        voice and voices.load(voice).name, settings, autostart, remove or purge, purge, rename
    )
    if not request.removes:
        check_syntax()
    if folder:
        click.echo(f"{folder}: {in_folder(request, folder, common.warn)}")
    else:
        _deploy_to(bricks, request, new_key)


def _settings(asked: dict[str, Any]) -> dict[str, Any]:
    undone = [key for key in ("seed", "contest", "course") if asked.pop(f"no_{key}")]
    listed, is_new, has_ended = (asked.pop(it) for it in ("listed", "new_class", "end_class"))
    settings = common.with_missions({key: it for key, it in asked.items() if it is not None})
    if listed:  # the whole list is not stored, so that it grows with later releases
        settings["list"] = None if list(listed) == games.LISTED else listed
    for key in undone:
        if key in settings:
            raise click.UsageError(f"Give either --{key} or --no-{key}.")
    if is_new:
        settings["class"] = {"began_s": int(time.time())}
    usual = {key: it for key, it in DEFAULTS.items() if key in OF_A_CLASS and (is_new or has_ended)}
    return usual | settings | dict.fromkeys(undone)


def _deploy_to(hosts: list[Host], request: DeployRequest, new_key: bool) -> None:
    status = brick_options.StatusLines(hosts)

    def finish(host: Host, result: Outcome | MindSnakeError) -> None:
        if isinstance(result, MindSnakeError):
            status.tell(host, f"FAILED. {result}")
        else:
            status.tell(replace(host, group=result.group), result.report, err=False)

    results = brick_options.visit(
        status,
        new_key,
        lambda host, ssh: on_brick(
            request, host, ssh, partial(status.show_stage, host), partial(status.tell, host)
        ),
        finish,
    )
    failed = [str(host) for host, it in results.items() if isinstance(it, MindSnakeError)]
    if "class" in request.settings:
        names = {host: host.group or str(host) for host in hosts}
        missed = {names[host] for host in hosts if str(host) in failed}
        class_start.remember(request.settings["class"]["began_s"], {*names.values()}, missed)
    done = [it for it in results.values() if isinstance(it, Outcome)]
    for group, count in Counter(it.group for it in done if it.group).items():
        if count > 1:
            common.warn(
                f"{count} bricks are named {group}. Check the list against their screens and "
                "stickers, and deploy with --rename."
            )
    for way in sorted({it.way_to_play for it in done if it.way_to_play}):
        click.echo(f"To play, {way}.")
    if failed:
        raise MindSnakeError(f"{len(failed)} of {len(hosts)} failed. Try again: {' '.join(failed)}")
