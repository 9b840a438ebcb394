"""Runs MindSnake from a fresh clone, with a .venv that it sets up by itself.

python start.py play        or any other `mindsnake` command
python start.py test        the quick tests; further arguments go to pytest
python start.py test --all  every test
python start.py lint        every other check that CI makes of the source
python start.py FILE.py     a script, such as those in tools and sounds, with what it needs
"""

# An old Python must get as far as the message in main(), so this file has no new syntax.

import sys

if __name__ == "__main__" and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]  # this folder, where a pupil's random.py would hide Python's own

import hashlib
import importlib.util
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)
PYAV = "av"  # nearly half of the download, and needed only for recordings and a site's MP3s
PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
SOURCES = ("robot", "hostsim", "sounds")
SOURCES_FILE = "mindsnake-sources.pth"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIRMWARE = Path(
    os.environ.get("MINDSNAKE_NXT_FIRMWARE", "/usr/share/nxt-firmware/nxt_firmware.bin")
)
PIP_FAILED = """pip could not install what MindSnake needs. Its reason is above.
If it could not connect, check the network and try again.
If it tried to build a package, that package is not ready for this Python or this computer.
Then use the Python before the newest. A Mac with an Apple chip needs macOS 14 or later."""

NO_VENV = "Python could not make .venv. On Debian or Ubuntu, install python3-venv."
BAD_DISK = """Python could not make .venv on this disk. Its reason is above.
A USB stick or a network drive often cannot hold one. Move this folder to the computer's disk."""


def extras_for_tests() -> "list[str]":
    """A large library is installed only if the program or data that its tests need is here."""
    have = {"browser": CHROMIUM, "board": FIRMWARE.is_file(), "models": os.environ.get("LDRAWDIR")}
    return ["test", *(name for name in have if have[name] or os.environ.get("MINDSNAKE_NO_SKIPS"))]


def extras_for_script(script: Path) -> "list[str]":
    if script.parent == ROOT / "sounds":
        return [PYAV, "requirements" if script.stem == "make_voices" else "recognisers"]
    if script.parent == ROOT / "tools":
        return [PYAV, *extras_for_tests(), *(["mutmut"] if script.stem == "mutants" else [])]
    return []


def venv_works() -> bool:
    """A system upgrade may have removed the Python that made .venv, or changed its version."""
    if not any(VENV.glob(PACKAGES + "/" + SOURCES_FILE)):
        return False  # an older release's .venv may have that release installed in it
    ask = "import pip, sys; print('= %d.%d.' % sys.version_info[:2])"
    try:
        version = subprocess.check_output([PYTHON, "-I", "-c", ask], stderr=subprocess.DEVNULL)
        return version.strip() in (VENV / "pyvenv.cfg").read_bytes()
    except (OSError, subprocess.CalledProcessError):
        return False


def make_venv() -> None:
    if subprocess.call([sys.executable, "-P", "-m", "venv", "--clear", VENV]):
        sys.exit(BAD_DISK if importlib.util.find_spec("ensurepip") else NO_VENV)
    # Relative paths, so that the folder can be moved and can have any name.
    for packages in VENV.glob(PACKAGES):
        paths = [os.path.relpath(ROOT / name, packages) + "\n" for name in SOURCES]
        (packages / SOURCES_FILE).write_text("".join(paths))


def pip_install(*args: str) -> None:
    # An older wheel is better than a newer source, which would need a compiler.
    options = ["-q", "--prefer-binary", "--no-user"]
    if subprocess.call([PYTHON, "-P", "-m", "pip", "install", *options, *args], cwd=ROOT):
        sys.exit(PIP_FAILED)


def requirements() -> "dict[str, list[str]]":
    """pip's arguments for each extra. PyAV is an extra only here: `pip install .` includes it."""
    import tomllib  # noqa: PLC0415

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pyav = [each for each in project["dependencies"] if re.split(r"[^\w-]", each)[0] == PYAV]
    rest = [each for each in project["dependencies"] if each not in pyav]
    for_sounds = {
        name: ["-r", "sounds/" + name + ".txt"] for name in ("requirements", "recognisers")
    }
    extras = {PYAV: pyav, "mutmut": ["mutmut"], **for_sounds, **project["optional-dependencies"]}
    return {"mindsnake": rest, **extras}


def set_up(extras: "list[str]") -> None:
    # A clone whose dependencies have changed is set up again.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    parts = ["mindsnake", *extras]
    stamps = [VENV / ("installed-" + name) for name in parts]
    works = venv_works()
    is_done = [works and stamp.exists() and stamp.read_text() == wanted for stamp in stamps]
    if all(is_done):
        return
    print("Setting up what this command needs. It takes a minute or two, once.", file=sys.stderr)
    if not works:
        make_venv()
    pip_install(*[each for name in parts for each in requirements()[name]])
    for stamp in stamps:
        stamp.write_text(wanted)


def with_absolute_paths(args: "list[str]") -> "list[str]":
    """pytest runs in the clone, but the user names files from the folder that they are in."""
    return [
        str(Path.cwd() / arg) if before != "-k" and Path(arg.split("::")[0]).exists() else arg
        for before, arg in zip(["", *args], args, strict=False)
    ]


def plan(args: "list[str]") -> "tuple[list[str], list[str], Path]":
    """The extras to install, the arguments for .venv's Python, and the folder to run it in."""
    if args and args[0].endswith(".py"):
        script = Path(args[0]).resolve()
        # A tool imports its neighbours. -P keeps any other script's folder off the module path.
        options = [] if script.parent == ROOT / "tools" else ["-P"]
        return extras_for_script(script), [*options, *args], Path.cwd()
    if args[:1] == ["test"]:
        pytest = ["-m", "pytest", "-n", "auto", *with_absolute_paths(args[1:])]
        return [PYAV, *extras_for_tests()], pytest, ROOT
    if args[:1] == ["lint"]:
        return [PYAV, "lint"], ["-m", "tools.lint", *args[1:]], ROOT
    needs_pyav = args[:1] == ["site"] or args[:2] in (["voice", "import"], ["voice", "convert"])
    return [PYAV] if needs_pyav else [], ["-P", "-m", "mindsnake_host", *args], Path.cwd()


def main(args: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit("MindSnake needs Python 3.11 or later. Get it from python.org.")
    extras, command, folder = plan(args)
    set_up(extras)
    argv = [str(PYTHON), *command]
    os.chdir(folder)
    if os.name != "nt":
        os.execv(PYTHON, argv)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    return subprocess.call(argv)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
