"""No language's table lacks an entry, and none holds one that nothing shows."""

import re
from pathlib import Path

import pytest

from mindsnake import games
from mindsnake.clips import CUES
from mindsnake.cube import DIRECTIONS
from mindsnake.rules import PACES
from mindsnake_host import languages, voices
from mindsnake_host.controls.troubles import TROUBLES
from mindsnake_host.live import SOUNDS
from mindsnake_host.logs.read import NOTICES
from mindsnake_host.logs.transcript import ENDINGS, FAULTS
from mindsnake_host.page.source import RULE_SETS
from mindsnake_host.results.ranking import CONTROLS
from mindsnake_host.voices.voice import built_in_names

ENGLISH = languages.words("en")
HOST = Path(languages.__file__).parents[1]
# The entries whose names the code puts together.
FAMILIES = {
    "page.tagline_{}": ("play", "demo", "view", "replay", "table"),
    "table.{}": (*CONTROLS, "off", "waiting", "playing", "racing"),
    "table.wrong_{}_at_end": ("length", "moves", "score", "time_ms"),
    "way.{}": DIRECTIONS,
    "pace.{}": PACES,
    "sound.{}": SOUNDS,
    "title.{}": RULE_SETS,
    "about.{}": RULE_SETS,
    "control.{}": (*games.FLAT, "fly"),
    "headline.{}": (*ENDINGS, *games.rules("fly").endings, "quit", "you_win"),
    "advice.{}": ("learn", "practice", "race"),
    "story.{}": ("move", "meal", "wall", "tail", "stone", "missed"),
    "stars.{}": "123",
    "tone.{}": CUES,
    "fault.{}": FAULTS,
    "plug.{}": TROUBLES,
    "log.{}": NOTICES,
    "how_to.{}_title": ("welcome", "cells", "ways", "mind", "flat", "fly"),
    "how_to.{}_text": ("welcome", "cells", "ways", "mind", "flat", "fly"),
    "how_to.{}_task": ("cells", "ways"),
    "layer.{}": "123",
    "cell.{}": "123456789",
    "story.moves_{}": ("one", "other"),
}
# Each language has its own plural forms, by the names that Intl.PluralRules gives them.
PLURAL_FORM = re.compile(r"(?<=^story\.moves)_(zero|one|two|few|many|other)$")
COUNT_MOVES = """async (language) => {
    (await import("./language.js")).useLanguage(language);
    const {effort} = await import("./words.js");
    return Array.from({length: 125}, (_, moves) => effort({moves}));
}"""
COUNTED = {
    "en": ("0 moves", "1 move", "2 moves", "21 moves"),
    "ru": ("0 ходов", "1 ход", "2 хода", "5 ходов", "11 ходов", "21 ход", "22 хода", "112 ходов"),
}


def test_every_voice_has_a_table():
    assert languages.names() == built_in_names()


def test_the_english_table_has_just_what_the_code_shows():
    parts = "|".join({entry.partition(".")[0] for entry in ENGLISH})
    files = (*HOST.glob("page/*.py"), *HOST.glob("terminal/*.py"), *HOST.glob("site/*.py"))
    files += (*HOST.glob("*/static/*.js"), *HOST.glob("*/*/*.html"), *HOST.glob("results/*.py"))
    files += (*HOST.glob("web/*.py"),)
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    named = set(re.findall(rf'"((?:{parts})\.(?!(?:css|js|html)")\w+)"', code))
    built = {family.format(it) for family, names in FAMILIES.items() for it in names}
    twins = {f"{entry}_touch" for entry in named | built} & set(ENGLISH)
    assert named | built | twins == set(ENGLISH)


@pytest.mark.parametrize("language", [it for it in languages.names() if it != "en"])
def test_a_table_has_every_entry_with_its_fields_and_none_left_in_english(language):
    def fields(table):
        return {
            (PLURAL_FORM.sub("", entry), frozenset(re.findall(r"\{\w+\}", text)))
            for entry, text in table.items()
        }

    table = languages.words(language)
    assert fields(table) == fields(ENGLISH)
    assert [entry for entry in table if table[entry] == ENGLISH.get(entry)] == ["how_to.where"]


@pytest.mark.parametrize("language", languages.names())
def test_a_count_of_moves_has_the_form_that_its_language_wants(play, language):
    _, page = play()
    counted = page.evaluate(COUNT_MOVES, language)
    assert all(text.startswith(f"{count} ") for count, text in enumerate(counted))
    assert set(COUNTED.get(language, ())) <= set(counted)


@pytest.mark.parametrize("language", languages.names())
def test_the_page_names_each_direction_as_the_robot_does(language):
    table, voice = languages.words(language), voices.load(language)
    assert [table[f"way.{way}"] for way in DIRECTIONS] == list(map(voice.caption, DIRECTIONS))
