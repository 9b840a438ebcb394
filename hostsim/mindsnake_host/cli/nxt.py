import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from mindsnake.history import History, marked
from mindsnake_host import class_start, voices
from mindsnake_host.cli import common
from mindsnake_host.files import SharedStore
from mindsnake_host.logs.write import recording
from mindsnake_host.nxt import play, program, routes, upload
from mindsnake_host.nxt.connection import NxtConnection
from mindsnake_host.nxt.errors import NoRoomError
from mindsnake_host.nxt.install import install as install_game
from mindsnake_host.nxt.install import own_voice, put_voice
from mindsnake_host.nxt.pack import Pack
from mindsnake_host.nxt.wire import Route
from mindsnake_host.session import Options, require_cube
from mindsnake_host.web.viewing import viewing

BUTTONS = (
    "Left says the food, centre pauses or moves, right says where you are. "
    "Hold a button for the list. Grey or Ctrl-C quits."
)
INSTALLED = """\
MindSnake is on the NXT, with the voice {voice}. You can unplug it now.
To play, switch the NXT off and on. Then press centre four times, for My Files, Software files,
MindSnake and Run. After grey, one press starts it again. Four presses from anywhere else in the
menu can start a program that drives the motors."""


@click.command()
@click.option("--install", is_flag=True, help="Put the game on the NXT, to play with no computer.")
@common.link_options
@click.option("--practice", is_flag=True, help="No clock and no death: centre makes each move.")
@click.option("--setup", is_flag=True, help="First learn how the motors are mounted.")
@click.option(
    "--speaker",
    type=click.Choice(["nxt", "computer"], case_sensitive=False),
    default="nxt",
    help="Which one speaks. The computer needs no room on the NXT.",
)
@click.option("--remove", is_flag=True, help="Delete the game's files from the NXT, and exit.")
@common.brick_rules_option
@common.game_options
@common.contest_option
@click.option(
    "--new-class", is_flag=True, help="Begin a class: results --this-class counts from now."
)
@common.record_option
@common.view_option
def nxt(
    install: bool,
    usb: bool,
    bluetooth: str | None,
    serial: str | None,
    practice: bool,
    setup: bool,
    speaker: str,
    remove: bool,
    record: Path | None,
    view: bool,
    new_class: bool,
    **asked: object,
) -> None:
    """Play on an NXT with LEGO's own firmware.

    With --install, the NXT then plays by itself. Otherwise the game runs here, and the NXT is the
    robot. It keeps the voice that it was last given. The link is USB unless you name another.
    """
    route = _route(usb, bluetooth, serial)
    if practice and (rules := asked["rules"]) not in (None, "practice"):
        raise click.UsageError(f"--practice has rules of its own. Leave out --rules {rules}.")
    if remove:
        if install or practice or setup or record or view or new_class:
            raise click.UsageError("--remove plays no game. Give it only the link.")
        _remove(route)
        return
    options = common.make_options(asked | {"rules": "practice"} if practice else asked)
    require_cube(options.rules)
    chosen = voices.load(options.voice)
    if install:
        is_for_computer = setup or record or view or new_class or speaker != "nxt"
        if is_for_computer or asked["seed"] is not None or options.contest is not None:
            raise click.UsageError(
                "--install takes only the link, --voice, --rules, --pace and --head. "
                "Set-up is in the game's list on the NXT."
            )
        _install(route, options, chosen, keeps_voice=not asked["voice"])
        return

    with ExitStack() as stack:
        write = stack.enter_context(recording(record, common.warn))
        connection, stop = stack.enter_context(_connected(route))
        chosen, files = chosen if asked["voice"] else own_voice(connection) or chosen, None
        if speaker == "nxt":
            files = _upload(connection, chosen, stop)
        sounds = stack.enter_context(play.sounds_for(connection, chosen, files))
        show = stack.enter_context(viewing(chosen, enabled=view))
        click.echo(BUTTONS)
        folder = play.folder_of(connection.info)
        if new_class:
            _begin_class(folder)
        play.NxtGame(
            connection,
            sounds,
            stop,
            options=options,
            listeners=[History(str(folder)), write, show, common.transcript_printer(chosen)],
            folder=folder,
            with_setup=setup,
        ).run()


def _begin_class(folder: Path) -> None:
    class_start.remember(now_s := int(time.time()))
    SharedStore(folder).change_settings(marked(str(folder), {"class": {"began_s": now_s}}))


def _route(usb: bool, bluetooth: str | None, serial: str | None) -> Route:
    if usb + (bluetooth is not None) + (serial is not None) > 1:
        raise click.UsageError("Choose one of --usb, --bluetooth and --serial.")
    if bluetooth is not None and routes.bluetooth_address(bluetooth) is None:
        raise click.BadParameter(
            f"{bluetooth!r} is not an address such as 00:16:53:01:02:03. "
            "The NXT shows its own as ID, under Settings, NXT Version.",
            param_hint="--bluetooth",
        )
    return routes.choose(bluetooth, serial)


@contextmanager
def _connected(route: Route) -> Iterator[tuple[NxtConnection, play.Stop]]:
    with play.connected(route, common.warn) as (connection, stop):
        click.echo(
            f"Connected to {connection.info.name} ({connection.info.address}) on {route.name}."
        )
        yield connection, stop


def _install(route: Route, options: Options, voice: voices.Voice, keeps_voice: bool) -> None:
    if options.rules not in (None, *program.SETTINGS["rules"]):
        raise click.UsageError(
            f"{options.rules} needs the computer, so leave out --install. By itself the NXT plays "
            f"{', '.join(program.SETTINGS['rules'])}."
        )
    with _connected(route) as (connection, stop), common.progress_bar("Installing") as progress:
        voice = (own_voice(connection) if keeps_voice else None) or voice
        known = SharedStore(play.folder_of(connection.info), common.warn).settings()
        install_game(connection, voice, stop.watching(progress), known, options.settings())
    click.echo(INSTALLED.format(voice=voice.name))


def _remove(route: Route) -> None:
    with _connected(route) as (connection, _):
        count, size_bytes = upload.remove(connection)
    click.echo(
        f"Removed the game's {count} files, which frees {size_bytes:,} bytes."
        if count
        else "The NXT has none of the game's files."
    )


def _upload(connection: NxtConnection, voice: voices.Voice, stop: play.Stop) -> Pack | None:
    """None if there is no room, and the user would have the computer speak."""
    with common.progress_bar("Uploading the voice") as progress:
        try:
            return put_voice(connection, voice, stop.watching(progress))
        except NoRoomError as error:
            question = f"{error.cause}\nUse the computer's speaker?"
            with stop.at_once():
                if sys.stdin.isatty() and click.confirm(question, default=True):
                    return None
            raise
