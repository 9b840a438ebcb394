"""The words of the page and the terminal: a folder of tables for each language that has a voice.

en/, ru/   in each, page.toml is for the page and the terminal, loading.toml for the site's start
           and what is wrong with a link, site.toml for the site's own buttons, and table.toml
           for a class's results

Every language has the same entries, with the same {fields}, which are filled in by whoever shows
the entry. A player with a touch screen gets an entry's twin, if it has one whose name ends in
_touch. story.moves has one entry for each plural form of the language, as Intl.PluralRules names
them. What the robot says is the voice's own.
"""

import tomllib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/page.toml"))


@cache
def words(language: str) -> dict[str, str]:
    """By "section.entry"."""
    return {
        f"{section}.{name}": text
        for path in sorted((FOLDER / language).glob("*.toml"))
        for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for name, text in entries.items()
    }
