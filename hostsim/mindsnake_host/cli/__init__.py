"""The `mindsnake` command. Each subcommand has a module here, which parses, calls and prints.

common          the options and the printing that commands share
brick_options   the same, for the commands that reach an EV3
"""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from mindsnake import __version__
from mindsnake_host.errors import MindSnakeError

# `mindsnake --help` prints these, so that it need not import any command.
COMMANDS = {
    "play": "Play in the browser or the terminal, with an EV3 on USB or no LEGO.",
    "site": "Write the game as plain files, for any web host.",
    "simulate": "Play with no window, no sound and no waiting.",
    "replay": "Step through a recorded game in the browser.",
    "find": "List the EV3s on the network, in the form of class.txt.",
    "deploy": "Install the game on ev3dev bricks.",
    "run": "Start the game on an EV3 and show its transcript.",
    "nxt": "Play on an NXT with LEGO's own firmware.",
    "results": "Rank each robot's best game.",
    "doctor": "Check this computer, or bricks, and say what to do.",
    "voice": "List the voices, import your own, or convert a sound file.",
}


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # None if the shell has closed it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its code page, which may have no Cyrillic.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _mistake_in_a_game(error: Exception) -> str | None:
    """Pupils write missions into a game's file. If it will not load, only their line matters."""
    import traceback  # noqa: PLC0415

    loading = [it for it in traceback.extract_tb(error.__traceback__) if it.name == "<module>"][-1:]
    file = loading[0].filename if loading else None
    if isinstance(error, SyntaxError):  # it shows its own line
        file, loading = error.filename, []
    if f"mindsnake{os.sep}games{os.sep}" not in (file or ""):
        return None
    lines = traceback.format_list(loading) + traceback.format_exception_only(error)
    return f"A game's file has a mistake.\n{''.join(lines)}Mend that line, and try again."


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def main(self, *args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        _prepare_streams()
        try:
            return super().main(*args, **kwargs)
        except MindSnakeError as error:
            message = str(error)
        except OSError as error:
            # Whatever opens a file by name explains its own faults, which leaves the output.
            place = error.filename or "the output"
            message = f"Cannot use {place}: {error.strerror or error}. Check that it has room."
            if sys.stdout is sys.__stdout__:  # or Python would try to write it again, at exit
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        except Exception as error:
            if not (mistake := _mistake_in_a_game(error)):
                raise
            message = mistake
        click.ClickException(message).show()
        sys.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="mindsnake")
def main() -> None:
    """MindSnake 3D: snake in a cube that exists only in your mind."""
