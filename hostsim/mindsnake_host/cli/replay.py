from pathlib import Path

import click

from mindsnake_host import voices
from mindsnake_host.cli import common
from mindsnake_host.logs.read import read
from mindsnake_host.page.replay import Replay
from mindsnake_host.web.server import Server


@click.command()
@click.argument("log", type=click.Path(path_type=Path))
@common.no_browser_option
@common.port_option
@common.voice_option
def replay(log: Path, no_browser: bool, port: int | None, voice: str | None) -> None:
    """Step through a recorded game in the browser.

    LOG is a file that --record wrote.
    """

    games = read(log)
    for notice in games.notices:
        common.warn(notice)
    with Server(Replay(voices.load(voice) if voice else None, games), port) as server:
        server.invite(not no_browser)
        server.wait()
