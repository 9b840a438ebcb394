from dataclasses import replace
from pathlib import Path

import click

from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import find as network
from mindsnake_host.ev3 import list_update
from mindsnake_host.ev3.hosts import Host


@click.command()
@click.argument("file", required=False)
@click.option(
    "--wait", type=click.IntRange(1, 60), default=5, metavar="S", help="Listen so long, not 5 s."
)
@brick_options.new_key_option
def find(file: str | None, wait: int, new_key: bool) -> None:
    """List the EV3s on the network, in the form of class.txt.

    With a FILE, such as class.txt, it asks each brick for its name, and brings that list up to
    date. Each name gets its brick's present address, new bricks are added, and no line is lost.
    With no FILE, it prints the addresses and logs in to no brick.
    """

    if file:
        _update(Path(file.removeprefix("@")).expanduser(), wait, new_key)
        return
    hosts = _find(wait)
    click.echo("\n".join(map(str, hosts)))
    common.warn(
        f"Addresses found: {len(hosts)}. Check that they are all yours. To bring a list up to "
        "date, run: mindsnake find class.txt"
    )


def _find(wait_s: int) -> list[Host]:
    if hosts := network.find(wait_s):
        return hosts
    raise MindSnakeError(
        "No EV3 answered. Check that they have started, and are on this computer's network. Many "
        f"school networks and firewalls do not let them answer. {network.READ_THE_SCREEN}"
    )


def _update(path: Path, wait_s: int, new_key: bool) -> None:
    users = {str(it.host): it.host.user for it in list_update.load(path)[0].entries if it.host}
    hosts = [replace(it, user=users.get(str(it), it.user)) for it in _find(wait_s)]
    status = brick_options.StatusLines(hosts)
    answers = brick_options.visit(status, new_key, lambda host, ssh: network.identify(ssh))
    bricks: dict[str, list_update.Brick] = {}  # a brick with a cable and Wi-Fi answers twice
    failed = []
    for host, answer in answers.items():
        if isinstance(answer, brick_options.StoppedError):
            raise MindSnakeError(f"Stopped. {path} is as it was.")
        if isinstance(answer, MindSnakeError):
            common.warn(f"{host}: FAILED. {answer}")
            failed.append(str(host))
        else:
            brick = bricks.setdefault(answer.serial_number or str(host), [])
            brick.append(replace(host, group=answer.group))
    if bricks:
        click.echo("\n".join(list_update.update(path, list(bricks.values()))))
    if failed:
        raise MindSnakeError(f"{path} may be out of date: no name came from {', '.join(failed)}.")
