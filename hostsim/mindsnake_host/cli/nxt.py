import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from mindsnake_host import voices
from mindsnake_host.cli import common
from mindsnake_host.logs.write import recording
from mindsnake_host.nxt import pack, play, routes, upload
from mindsnake_host.nxt.hold import Hold
from mindsnake_host.nxt.routes import Route
from mindsnake_host.session import require_cube
from mindsnake_host.web import viewing

BUTTONS = (
    "Left says the food, centre pauses or moves, right says where you are. "
    "Hold a button for the list. Grey or Ctrl-C quits."
)


@click.command()
@click.option("--usb", is_flag=True, help="Use the NXT on USB. This is the default.")
@click.option("--bluetooth", metavar="ADDRESS", help="Use the paired NXT with this address.")
@click.option("--serial", metavar="DEVICE", help="Use a Bluetooth serial device, such as COM5.")
@click.option("--practice", is_flag=True, help="No clock and no death: centre makes each move.")
@click.option("--setup", is_flag=True, help="First learn how the motors are mounted.")
@click.option(
    "--speaker",
    type=click.Choice(["nxt", "computer"], case_sensitive=False),
    default="nxt",
    help="Which one speaks. The computer needs no room on the NXT.",
)
@click.option("--remove", is_flag=True, help="Delete the game's files from the NXT, and exit.")
@common.game_options
@common.contest_option
@common.record_option
@common.view_option
def nxt(
    usb: bool,
    bluetooth: str | None,
    serial: str | None,
    practice: bool,
    setup: bool,
    speaker: str,
    remove: bool,
    rules: str | None,
    pace: str | None,
    head: str | None,
    voice: str | None,
    seed: int | None,
    contest: int | None,
    record: Path | None,
    view: bool,
) -> None:
    """Play on an NXT with LEGO's own firmware.

    The game runs here, and the NXT is the robot. The first run uploads the voice.
    """

    route = _route(usb, bluetooth, serial)
    if practice and rules not in (None, "practice"):
        raise click.UsageError(f"--practice has rules of its own. Leave out --rules {rules}.")
    if remove:
        if practice or setup or record or view:
            raise click.UsageError("--remove plays no game. Give it only the link.")
        _remove(route)
        return
    options = common.make_options(
        "practice" if practice else rules, head, voice, seed, pace, contest
    )
    require_cube(options.rules)
    chosen = voices.load(options.voice)
    files = pack.load(chosen) if speaker == "nxt" else None

    with ExitStack() as stack:
        write = stack.enter_context(recording(record, common.warn))
        hold, stop = stack.enter_context(_holding(route))
        with common.progress_bar("Uploading the voice") as progress:
            has_voice = files and play.upload_voice(hold, files, stop, progress, _offer_speaker)
        sounds = stack.enter_context(play.sounds_for(hold, chosen, files if has_voice else None))
        show = stack.enter_context(viewing(chosen, enabled=view))
        click.echo(BUTTONS)
        play.NxtGame(
            hold,
            sounds,
            stop,
            options=options,
            listeners=[write, show, common.transcript_printer(chosen)],
            folder=play.folder_of(hold.info),
            with_setup=setup,
        ).run()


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
def _holding(route: Route) -> Iterator[tuple[Hold, play.Stop]]:
    with play.holding(route, common.warn) as (hold, stop):
        click.echo(f"Connected to {hold.info.name} ({hold.info.address}) on {route.name}.")
        yield hold, stop


def _remove(route: Route) -> None:
    with _holding(route) as (hold, _):
        count, size_bytes = upload.remove(hold)
    click.echo(
        f"Removed the game's {count} files, which frees {size_bytes:,} bytes."
        if count
        else "The NXT has none of the game's files."
    )


def _offer_speaker(cause: str) -> bool:
    question = f"{cause}\nUse the computer's speaker?"
    return sys.stdin.isatty() and click.confirm(question, default=True)
