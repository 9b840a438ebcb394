from pathlib import Path

import click

from mindsnake.events import Listener
from mindsnake.history import History
from mindsnake_host.cli import common
from mindsnake_host.files import SharedStore, home
from mindsnake_host.live import SOUNDS, FrontOptions
from mindsnake_host.logs.write import recording
from mindsnake_host.page.play import Demo, Play
from mindsnake_host.terminal import play as play_in_terminal
from mindsnake_host.web.server import Server


@click.command()
@click.option("--terminal", is_flag=True, help="Play the cube in this terminal, with no page.")
@click.option("--show", is_flag=True, help="Show the cube.")
@click.option("--demo", is_flag=True, help="Let the bot play the cube.")
@common.bot_option
@click.option("--level", type=click.IntRange(1, 3), metavar="N", help="1, 2 or 3.")
@click.option(
    "--sound",
    type=click.Choice(SOUNDS, case_sensitive=False),
    help="The robot's voice; its words as text for a screen reader, with tones; or only the text.",
)
@common.no_browser_option
@common.port_option
@common.rules_option
@common.game_options
@common.contest_option
@common.record_option
def play(
    terminal: bool,
    show: bool,
    demo: bool,
    bot: Path | None,
    level: int | None,
    sound: str | None,
    no_browser: bool,
    port: int | None,
    record: Path | None,
    **asked: object,
) -> None:
    """Play in the browser or the terminal, with an EV3 on USB or no LEGO."""

    options = common.make_options(asked)
    if terminal and (no_browser or port is not None):
        raise click.UsageError("--no-browser and --port are for the page, not --terminal.")
    demo = demo or bot is not None
    folder = home() / "play"
    with recording(record, common.warn) as write:
        store = None if demo else SharedStore(folder)
        listeners: list[Listener] = [write] if demo else [History(str(folder)), write]
        make_bot = common.choose_bot(bot, listeners) if demo else None
        voice = options.voice if asked["voice"] else None
        front = FrontOptions(voice, level, sound, show, make_bot)
        if terminal:
            play_in_terminal(options, listeners, store, front)
            return
        if make_bot:
            source: Play = Demo(options, listeners, store, front)
        else:
            source = Play(options, listeners, store, front)
        with Server(source, port) as server:
            server.invite(not no_browser)
            server.wait()
