"""The words of the page and the terminal: one table for each language that has a voice.

What the robot says is the voice's own. An entry's {fields} are filled in by whoever shows it.
"""

import tomllib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def words(language: str) -> dict[str, str]:
    """By "section.entry"."""
    table = tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    return {f"{part}.{name}": text for part in table for name, text in table[part].items()}
