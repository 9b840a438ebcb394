import click

from mindsnake_host.cli import common
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import find as network


@click.command()
@click.option(
    "--wait", type=click.IntRange(1, 60), default=5, metavar="S", help="Listen so long, not 5 s."
)
def find(wait: int) -> None:
    """List the EV3s on the network, in the form of class.txt.

    No brick is logged in to. Check that the list has as many as you have switched on.
    """

    hosts = network.find(wait)
    if not hosts:
        raise MindSnakeError(
            "No EV3 answered. Many school networks and firewalls do not let them. Read each "
            "address at the top of the brick's screen."
        )
    click.echo("\n".join(map(str, hosts)))
    common.warn(f"EV3s found: {len(hosts)}. Check that they are all yours.")
