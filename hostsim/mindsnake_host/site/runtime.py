"""Pyodide: where it comes from, and the game's Python made ready for it."""

import io
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from mindsnake_host.errors import MindSnakeError

# As in package.json. This release turns wasm-gc off on iPhones and iPads, where it has crashed the
# tab (WebKit bug 293113). 314.0.8 does not.
VERSION = "314.0.7"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
BY_HAND = (
    f"download pyodide-core-{VERSION}.tar.bz2 from https://github.com/pyodide/pyodide/releases, "
    "and name it with --pyodide"
)

Files = dict[str, bytes]


def _run(program: str, *arguments: object, folder: str, advice: str) -> None:
    command = [program, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode:
        reason = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[-12:])
        raise MindSnakeError(f"{Path(program).stem} failed:\n{reason[-1500:]}\n{advice}")


def from_npm() -> Files:
    if not (npm := shutil.which("npm")):
        raise MindSnakeError(
            f"The site needs Pyodide, and there is no npm to get it. Install Node.js, or {BY_HAND}."
        )
    with TemporaryDirectory() as folder:
        advice = f"Check the network, or {BY_HAND}."
        _run(npm, "pack", "--prefer-offline", f"pyodide@{VERSION}", folder=folder, advice=advice)
        return from_path(Path(folder, f"pyodide-{VERSION}.tgz"))


def from_path(path: Path) -> Files:
    """A release's archive, or the folder that it unpacks to."""
    try:
        if path.is_dir():
            inside = [*path.glob("*/*"), *path.glob("*")]
            found = {it.name: it.read_bytes() for it in inside if it.name in FILES}
        else:
            with tarfile.open(path) as archive:
                found = {
                    name: file.read()
                    for member in archive
                    if (name := PurePosixPath(member.name).name) in FILES
                    and (file := archive.extractfile(member))
                }
    except (OSError, EOFError, tarfile.TarError) as error:
        reason = getattr(error, "strerror", None) or "it is not a whole archive"
        raise MindSnakeError(f"Cannot read {path}: {reason}. Please {BY_HAND}.") from error
    if len(found) < len(FILES) or f'"{VERSION}"'.encode() not in found["pyodide.mjs"]:
        raise MindSnakeError(f"{path} does not hold Pyodide {VERSION}. Please {BY_HAND}.")
    return found


def with_library(pyodide: Files, game: Files, node: str | None) -> Files:
    """The files that Python has in the browser. With `node`, only those that it may import, already
    compiled. Bytecode fits only one version of Python, so Pyodide itself does the compiling."""
    files = {f"game/{name}": data for name, data in game.items()}
    if not node:
        with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as library:
            names = (name for name in library.namelist() if not name.endswith("/"))
            return files | {f"library/{name}": library.read(name) for name in names}
    with TemporaryDirectory() as folder:
        for name, data in (pyodide | files).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        script = Path(__file__).with_name("precompile.mjs")
        _run(node, script, folder=folder, advice="The site needs Node.js 20 or later.")
        with zipfile.ZipFile(Path(folder, "compiled.zip")) as compiled:
            return {name: compiled.read(name) for name in sorted(compiled.namelist())}
