"""Spoils the game in thousands of small ways, and counts how many the tests notice.

    pip install mutmut
    python tools/mutants.py FOLDER

It works on a copy in FOLDER, where `mutmut show NAME` prints a mutant that lived. A second run
tries only those again. It needs Linux or macOS.
"""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MUTMUT = [sys.executable, "-m", "mutmut"]
# The EV3's own code runs in another process, where mutmut cannot switch its mutants on.
CONFIGURATION = """
[tool.mutmut]
source_paths = ["mindsnake"]
do_not_mutate = ["mindsnake/ev3/*", "mindsnake/remote/*"]
also_copy = ["tests"]
pytest_add_cli_args_test_selection = ["tests/game"]
pytest_add_cli_args = ["-k", "not two_processes", "-p", "no:xdist", "--import-mode=importlib"]
timeout_multiplier = 5.0
"""


def results(folder: Path) -> dict[str, str]:
    listing = subprocess.check_output([*MUTMUT, "results", "--all=true"], cwd=folder, text=True)
    return dict(line.strip().split(": ") for line in listing.splitlines() if ": " in line)


def main(folder: Path) -> None:
    was_run = (folder / "mutants").exists()
    for source, name in (("robot/mindsnake", "mindsnake"), ("tests", "tests")):
        shutil.copytree(ROOT / source, folder / name, dirs_exist_ok=True)
    (folder / "pyproject.toml").write_text(CONFIGURATION)
    names = []
    if was_run:
        names = [name for name, it in results(folder).items() if it not in ("killed", "timeout")]
    subprocess.run([*MUTMUT, "run", *names], cwd=folder, check=True)
    fates = Counter(results(folder).values())
    dead = fates["killed"] + fates["timeout"]
    print(f"{dead} of {fates.total()} died ({dead / fates.total():.1%}): {dict(fates)}")


if __name__ == "__main__":
    match sys.argv:
        case [_, name]:
            main(Path(name))
        case _:
            sys.exit(__doc__)
