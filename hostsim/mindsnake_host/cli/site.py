import shutil
from pathlib import Path

import click

from mindsnake_host import voices
from mindsnake_host.cli import common
from mindsnake_host.site import build, runtime
from mindsnake_host.site.folder import write


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option(
    "--pyodide",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help=f"Pyodide {runtime.VERSION}, as an archive or a folder. Otherwise npm gets it.",
)
@click.option("--voice", multiple=True, metavar="NAME", help="Add an imported voice.")
def site(folder: Path, pyodide: Path | None, voice: tuple[str, ...]) -> None:
    """Write the game as plain files, for any web host.

    It replaces a site that it has written to FOLDER before, and touches no other file.
    """

    own_voices = list(dict.fromkeys(map(voices.load, voice)))
    python = runtime.from_path(pyodide) if pyodide else runtime.from_npm()
    if not (node := shutil.which("node")):
        common.warn("Without Node.js, the site is larger, and takes about twice as long to start.")
    write(folder, build.contents(python, node, own_voices))
    click.echo(f"The site is in {folder}. Copy all of it to a web host, with its empty files.")
    click.echo(f'To try it here: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
