from functools import partial
from pathlib import Path

import click

from mindsnake_host.cli import brick_options, common
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.ssh import Connection
from mindsnake_host.ev3.watch import installed_voice, watch
from mindsnake_host.logs.write import recording
from mindsnake_host.session import require_cube
from mindsnake_host.web import viewing


@click.command()
@click.argument("host", default=brick_options.DEFAULT_HOST)
@common.rules_option
@common.head_option
@common.seed_option
@common.view_option
@common.record_option
@brick_options.new_key_option
def run(
    host: str,
    rules: str | None,
    head: str | None,
    seed: int | None,
    view: bool,
    record: Path | None,
    new_key: bool,
) -> None:
    """Start the game on an EV3 and show its transcript.

    The options hold for this run only. Ctrl-C, or Back on the brick, ends it.
    """

    require_cube(rules)
    options = common.make_options(rules, head, None, seed)
    no_contest = {} if seed is None else {"seed": None}  # a contest's seed would overrule it
    request = {"settings": options.settings() | no_contest, "seed": options.seed}

    async def job(host: Host, connection: Connection) -> None:
        voice = await installed_voice(connection)
        show = common.transcript_printer(voice)
        with recording(record, common.warn) as write, viewing(voice, enabled=view) as draw:
            tell = partial(brick_options.tell, host)
            tell("starting; Ctrl-C ends the game")
            await watch(connection, request, [write, show, draw], tell)

    try:
        brick_options.classroom(new_key).visit_one(brick_options.parse_host(host), job)
    except KeyboardInterrupt:
        common.warn("Stopped.")
