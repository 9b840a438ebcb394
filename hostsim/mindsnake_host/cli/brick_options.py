"""What the commands that reach an EV3 share."""

from typing import Any

import click

from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.ssh import Classroom

DEFAULT_HOST = "robot@ev3dev.local"
STOCK_PASSWORD = "maker"

new_key_option = click.option(
    "--new-key", is_flag=True, help="Accept a host key that has changed: it is another brick."
)


def parse_host(text: str) -> Host:

    try:
        return Host.parse(text)
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def tell(host: Host, message: str) -> None:
    click.echo(f"{host}: {message}", err=True)


def _ask_password() -> str:
    question = "The bricks' password (Enter for ev3dev's own)"
    return str(
        click.prompt(question, STOCK_PASSWORD, hide_input=True, show_default=False, err=True)
    )


def classroom(new_key: bool) -> Classroom[Any]:

    return Classroom(_ask_password, tell, new_key)
