"""Every check that CI makes of the source. `python start.py lint` runs this."""

import os
import shutil
import subprocess
import sys

# The launchers in .venv would stop working in a clone that has moved.
IMPORT_LINTER = "from importlinter.cli import lint_imports_command as main; main()"
CHECKS = {
    "ruff": [sys.executable, "-m", "ruff", "check"],
    "format": [sys.executable, "-m", "ruff", "format", "--check"],
    "mypy": [sys.executable, "-m", "mypy"],
    "imports": [sys.executable, "-c", IMPORT_LINTER, "--no-logo"],
    "page": ["npm", "run", "--silent", "lint"],
    "workflow": ["actionlint"],
    "wheels": [sys.executable, "-m", "tools.wheels"],
}


def passes(name: str) -> bool:
    program, *arguments = CHECKS[name]
    print(f"== {name}", flush=True)
    if path := shutil.which(program):
        return subprocess.call([path, *arguments]) == 0
    print(f"Not checked: install {program}.", flush=True)
    return not os.environ.get("MINDSNAKE_NO_SKIPS")


def main(names: list[str]) -> None:
    if not set(names) <= set(CHECKS):
        sys.exit(f"Name none of the checks, or some of these: {', '.join(CHECKS)}.")
    if failed := [name for name in names or CHECKS if not passes(name)]:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
