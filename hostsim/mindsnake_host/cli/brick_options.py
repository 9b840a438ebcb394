"""What the commands that reach an EV3 share."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.class_list import read_list
from mindsnake_host.ev3.classroom import Classroom, Job, Result
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.remote import printable

DEFAULT_HOST = "robot@ev3dev.local"
STOCK_PASSWORD = "maker"
ERASE_LINE_ABOVE = "\x1b[A\x1b[2K"

hosts_argument = click.argument("hosts", nargs=-1, metavar="[HOST]...")
new_key_option = click.option(
    "--new-key", is_flag=True, help="Send the password to a host whose key is new or has changed."
)


class StoppedError(MindSnakeError):
    """The user pressed Ctrl-C."""


def parse_hosts(words: Sequence[str]) -> list[Host]:
    """Each host once, in the order given. `@FILE` stands for the hosts in that file."""
    hosts: dict[str, Host] = {}
    for word in words:
        try:
            named = (
                read_list(Path(word[1:]).expanduser()) if word[:1] == "@" else [Host.parse(word)]
            )
        except ValueError as error:
            raise click.UsageError(str(error)) from error
        for host in named:
            earlier = hosts.get(str(host), host)
            if earlier.group and host.group not in ("", earlier.group):
                raise MindSnakeError(
                    f"{host} is {earlier.group} in one list, and {host.group} in {word[1:]}. "
                    "Correct one of them."
                )
            hosts[str(host)] = replace(host, group=host.group or earlier.group)
    return list(hosts.values())


class StatusLines:
    """On a terminal, a live line for each brick that is not finished. All else prints above."""

    def __init__(self, hosts: Sequence[Host], is_live: bool = True) -> None:
        self.hosts = hosts
        self._is_live = is_live and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._stages = dict.fromkeys(hosts, "connecting")
        self._drawn = 0
        if self._is_live and sys.platform == "win32":
            os.system("")  # leaves an older Windows console obeying ANSI codes

    def show_stage(self, host: Host, stage: str) -> None:
        if self._stages[host] != stage:
            self._stages[host] = stage
            self.draw()

    def drop(self, host: Host) -> None:
        del self._stages[host]
        self.draw()

    def tell(self, host: Host, message: str, err: bool = True) -> None:
        self.erase()
        click.echo(f"{host.label()}: {message}", err=err)
        self.draw()

    def draw(self) -> None:
        columns, rows = shutil.get_terminal_size()
        # A line that wraps, or scrolls out of sight, could not be erased.
        lines = [f"{it.label()}: {stage}"[: columns - 1] for it, stage in self._stages.items()]
        self._replace(lines[: rows - 1])

    def erase(self) -> None:
        self._replace([])

    def _replace(self, lines: list[str]) -> None:
        if self._is_live:
            text = "\r" + ERASE_LINE_ABOVE * self._drawn + "".join(f"{it}\n" for it in lines)
            self._drawn = len(lines)
            click.echo(text, nl=False, err=True)


def new_classroom(status: StatusLines, new_key: bool) -> Classroom:
    """A classroom that asks its questions on the terminal, clear of the status lines."""

    def ask_password() -> str:
        status.erase()
        password = _ask_password()
        status.draw()
        return password

    def ask_about_key(host: Host, fingerprint: str, is_first: bool) -> bool:
        status.erase()
        is_trusted = _ask_about_key(host, fingerprint, is_first)
        status.draw()
        return is_trusted

    ask = ask_about_key if sys.stdin.isatty() else None  # a pipe holds the password, not a yes
    return Classroom(status.hosts, ask_password, ask, status.tell, new_key)


def visit(
    status: StatusLines,
    new_key: bool,
    job: Job[Result],
    finish: Callable[[Host, Result | MindSnakeError], None] = lambda host, result: None,
    classroom: Classroom | None = None,
) -> dict[Host, Result | MindSnakeError]:
    """Each host's result, in the order given. After Ctrl-C, the rest are "not finished"."""
    hosts = status.hosts
    results: dict[Host, Result | MindSnakeError] = {}

    def keep(host: Host, result: Result | MindSnakeError) -> None:
        results[host] = result
        status.drop(host)
        finish(host, result)

    classroom = classroom or new_classroom(status, new_key)
    try:
        status.draw()
        classroom.visit(job, keep)
    except (KeyboardInterrupt, click.Abort):
        for host in hosts:
            if host not in results:
                keep(host, StoppedError("It was not finished when you pressed Ctrl-C."))
    finally:
        status.erase()
    return {host: results[host] for host in hosts}


def table(rows: Sequence[Sequence[object]]) -> str:
    """A row's last cell may be long, and takes no part in the widths."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    columns = range(max(map(len, cells)))
    widths = [
        max((len(row[at]) for row in cells if at < len(row) - 1), default=0) for at in columns
    ]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return "\n".join(lines)


def _ask_about_key(host: Host, fingerprint: str, is_first: bool) -> bool:
    meaning = (
        "All ev3dev cards share one key, so you are asked only once."
        if is_first
        else "All ev3dev cards share one key, and this computer knows another one. So this may "
        "not be a brick."
    )
    click.echo(f"{host.label()} shows a new host key, {fingerprint}.\n{meaning}", err=True)
    question = f"Is {host} your brick? If you say yes, it gets the password"
    return click.confirm(question, default=False, err=True)


def _ask_password() -> str:
    question = "The bricks' password (just press Enter if you have not changed it)"
    if sys.stdin.isatty():
        return str(
            click.prompt(question, STOCK_PASSWORD, hide_input=True, show_default=False, err=True)
        )
    click.echo(f"{question}:", err=True)  # a hidden prompt would read the terminal, not the pipe
    return sys.stdin.readline().strip("\ufeff \r\n") or STOCK_PASSWORD
