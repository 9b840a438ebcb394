from functools import partial
from pathlib import Path

import click

from mindsnake_host.cli import brick_options, common
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.ev3.remote import Remote
from mindsnake_host.ev3.ssh import Connection
from mindsnake_host.ev3.watch import installed_voice, watch
from mindsnake_host.logs.write import recording
from mindsnake_host.session import require_cube
from mindsnake_host.web.viewing import viewing


@click.command()
@click.argument("host", default=brick_options.DEFAULT_HOST)
@common.brick_rules_option
@common.mission_option
@common.pace_option
@common.list_option
@common.head_option
@common.seed_option
@common.view_option
@common.record_option
@brick_options.new_key_option
def run(
    host: str,
    view: bool,
    record: Path | None,
    new_key: bool,
    **asked: object,
) -> None:
    """Start the game on an EV3 and show its transcript.

    The options hold for this run only. Ctrl-C, or Back on the brick, ends it.
    """

    options = common.make_options(asked)
    require_cube(options.rules)
    settings = options.settings()
    # The brick's own seed or contest would overrule what is asked for here.
    if asked["seed"] is not None:
        settings["seed"] = settings["course"] = None
    if asked["seed"] is not None or options.rules or options.pace:
        settings["contest"] = None
    request = {"settings": settings, "seed": options.seed}

    hosts = brick_options.parse_hosts([host])
    if len(hosts) > 1:
        raise click.UsageError("run watches one brick. Give one address.")
    status = brick_options.StatusLines(hosts, is_live=False)

    async def job(host: Host, connection: Connection) -> None:
        brick = await Remote.start(connection, "games")
        voice = installed_voice(brick.installed)
        show = common.transcript_printer(voice)
        with recording(record, common.warn) as write, viewing(voice, enabled=view) as draw:
            await brick.do("stop_idle_game")
            brick.close()
            tell = partial(status.tell, host)
            tell("starting; Ctrl-C ends the game")
            await watch(connection, request, [write, show, draw], tell)

    (result,) = brick_options.visit(status, new_key, job).values()
    if isinstance(result, brick_options.StoppedError):
        common.warn("Stopped.")
    elif result:
        raise MindSnakeError(f"{hosts[0]}: {result}")
