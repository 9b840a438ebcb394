"""Builds the program that an NXT runs with no computer. It needs nbc.

    python start.py tools/build_nxt.py

Every table and timing comes from the Python game, and is written to robot/nxt/generated.nxc.
"""

import math
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mindsnake import controller, cube, games, head, steering
from mindsnake.clips import CUES, WORDS
from mindsnake.games.snake import game, move_clock, narrator, playing
from mindsnake.games.snake.rules import Standard
from mindsnake.phases import base, held_button, menu, reminders, setup
from mindsnake_host.nxt import connection, device, pack, program, spoken
from mindsnake_host.voices import rso

SOURCE = Path(__file__).parents[1] / "robot" / "nxt"
STEP_MS = 20
NONE = 255
LINE_WIDTH = 100
OPPOSITES = dict(zip("012345", "321054", strict=True))  # of <, >, <=, >=, == and !=
CONSTANTS = {
    steering: "MATCH_DEG HOLD_DEG REST_DEG REST_MS SHAKE_DEG SHAKE_MS",
    head: "QUARTER_TURN_DEG POSE_ERROR_DEG",
    move_clock: "TURNING_GRACE_MS RESUME_GRACE_MS SOFT_CUE_MS MAX_NEWS_MS STALL_MS",
    game: "SPARE_MOVES THREE_STARS_PERCENT TWO_STARS_PERCENT",
    narrator: "AGAIN_MS",
    playing: "MAX_MOVES_ASKED MAX_TICKS_OWED",
    held_button: "HOLD_MS",
    menu: "DEAF_MS MOVED_DEG",
    base: "PATIENCE_MS",
    reminders: "GROWTH_PERCENT MAX_SILENCES_MS",
    setup: "STILL_DEG",
    controller: "BATTERY_REMINDER_MS",
    device: "LOW_AA_MV LOW_RECHARGEABLE_MV",
    connection: "RAISED_VOLUME",
    program: "INDEX_STAMP NAME_START NAME_DIGITS NAME_END SAVE_FORMAT RECORD_BYTES",
}
# What may differ between the program's rule sets. In all else they must be `standard`.
RULE_FIELDS = {
    "has_clock": "byte", "is_forgiving": "byte", "clock_waits": "byte", "has_soft_cue": "byte",
    "food_is_reachable": "byte", "sticky_level": "byte", "warns_on_level": "byte",
    "food_every_ms": "long",
}  # fmt: skip


def define(**values: object) -> Iterator[str]:
    for name, value in values.items():
        yield f'#define {name} "{value}"' if isinstance(value, str) else f"#define {name} {value}"


def table(kind: str, name: str, values: Iterable[int | None]) -> Iterator[str]:
    """None is written as 0."""
    line = f"{kind} {name}[] = {{"
    for value in values:
        if len(line) > LINE_WIDTH - 12:
            yield line.rstrip()
            line = "  "
        line += f"{int(value or 0)}, "
    yield line.removesuffix(", ") + "};"


def timings() -> Iterator[str]:
    for module, names in CONSTANTS.items():
        yield from define(**{name: getattr(module, name) for name in names.split()})
    # The firmware reads two blocks ahead, of two samples to the byte.
    tail_ms = math.ceil(4 * rso.BLOCK_BYTES * 1000 / min(pack.LOWER_RATES_HZ))
    yield from define(STEP_MS=STEP_MS, WORD_TAIL_MS=tail_ms)


def files() -> Iterator[str]:
    yield from define(
        INDEX_FILE=program.INDEX,
        STAMP_BYTES=len(program.INDEX_STAMP),
        FIRST_SAVE_FILE=program.SAVES[0],
        SECOND_SAVE_FILE=program.SAVES[1],
        SAVE_BYTES=len(program.NEW_SAVE),
    )
    places = enumerate((*program.SETTINGS, "records"), 1)
    yield from define(**{f"SAVED_{key.upper()}": place for place, key in places})


def clips() -> Iterator[str]:
    assert WORDS[: len(cube.DIRECTIONS)] == cube.DIRECTIONS  # a direction is its own clip
    places = {name: spoken.CLIPS.index(clip) for name, clip in spoken.RENAMED.items()}
    places |= {clip: place for place, clip in enumerate(spoken.CLIPS)}
    yield from define(**{f"SAY_{name.upper()}": place for name, place in places.items()})
    yield from define(WORD_COUNT=len(WORDS), FIRST_SENTENCE=len(WORDS) + len(CUES))
    notes = [(0, 0)]  # each tune ends at a pitch of 0
    first_notes: dict[spoken.Notes, int] = {(): 0}
    for tune in map(spoken.notes_of, spoken.CLIPS):
        if tune not in first_notes:
            first_notes[tune] = len(notes)
            notes += [*tune, (0, 0)]
    words = map(spoken.word_of, spoken.CLIPS)
    yield from table("byte", "word_of", (WORDS.index(it) if it else NONE for it in words))
    yield from table(
        "byte", "first_note_of", (first_notes[spoken.notes_of(it)] for it in spoken.CLIPS)
    )
    yield from table("int", "note_hz", (note[0] for note in notes))
    yield from table("int", "note_ms", (note[1] for note in notes))


def items() -> Iterator[str]:
    yield from define(**{f"ITEM_{it.upper()}": at for at, it in enumerate(spoken.ITEMS)})
    names = [f"{at} {spoken.title(item)}" for at, item in enumerate(spoken.ITEMS)]
    width = max(map(len, names))
    yield from define(ITEM_COUNT=len(names), ITEM_NAME_BYTES=width)
    yield from define(ITEM_NAMES="".join(name.ljust(width) for name in names))


def cells() -> Iterator[str]:
    every = cube.cells(cube.CUBE)
    yield from define(
        DIRECTION_COUNT=len(cube.DIRECTIONS),
        CELL_COUNT=len(every),
        CENTRE_CELL=every.index(cube.CENTRE),
        ALL_CELLS=2 ** len(every) - 1,
    )
    for axis, name in enumerate("XYZ"):
        shift = every.index((int(axis == 0), int(axis == 1), int(axis == 2)))  # noqa: PLR2004
        below = sum(1 << at for at, cell in enumerate(every) if cell[axis] < cube.CUBE[axis] - 1)
        yield from define(**{f"SHIFT_{name}": 1 << shift, f"BELOW_TOP_{name}": below})
    near = (cube.neighbour(cell, direction) for cell in every for direction in cube.DIRECTIONS)
    yield from table(
        "byte", "neighbours", (every.index(it) if it in every else NONE for it in near)
    )
    yield from table("long", "bit_of", (1 << at for at in range(len(every))))
    yield from table("byte", "layer_of", (cube.address(cell)[0] for cell in every))
    yield from table("byte", "key_of", (cube.address(cell)[1] for cell in every))


def head_tables() -> Iterator[str]:
    tables = [steering.HEAD_TABLES[name] for name in program.SETTINGS["head"]]
    (row_count,) = set(map(len, tables))
    rows = [row for rows in tables for row in rows]
    yield from define(ROW_COUNT=row_count, ANY_ANGLE=360)
    yield from table("int", "row_b", (row[0] for row in rows))
    yield from table("int", "row_a", (360 if row[1] is None else row[1] for row in rows))
    yield from table("byte", "row_direction", (cube.DIRECTIONS.index(row[2]) for row in rows))


def rule_sets() -> Iterator[str]:
    sets: list[Any] = [games.rules(name) for name in program.SETTINGS["rules"]]
    fields = {
        it for rules in sets for it, value in vars(type(rules)).items() if not callable(value)
    }
    fields = {it for it in fields if not it.startswith("_")}
    for field in fields - {*RULE_FIELDS, "levels", "is_ranked", "about"}:
        values = {getattr(rules, field) for rules in sets}
        assert len(values) <= 1, f"the program cannot vary {field}"
    most = max(len(rules.levels) for rules in sets)
    levels = [rules.levels[min(at, len(rules.levels) - 1)] for rules in sets for at in range(most)]
    yield from define(
        MAX_LEVELS=most, QUICKENING_MS=Standard.quickening_ms, FASTEST_MS=Standard.fastest_ms
    )
    for field, kind in RULE_FIELDS.items():
        yield from table(kind, f"rules_{field}", (getattr(rules, field) for rules in sets))
    yield from table("byte", "rules_item", (spoken.ITEMS.index(rules.name) for rules in sets))
    yield from table("byte", "rules_levels", (len(rules.levels) for rules in sets))
    yield from table("byte", "rules_wins_at", (rules.levels[-1].ends_at_length for rules in sets))
    yield from table("int", "level_move_ms", (level.move_ms for level in levels))
    yield from table("byte", "level_ends_at", (level.ends_at_length for level in levels))
    yield from table("byte", "level_food_moves", (level.food_moves for level in levels))


def generate() -> str:
    lines = ["// Written by tools/build_nxt.py from the Python game. Do not edit."]
    for part in (timings, files, clips, items, cells, head_tables, rule_sets):
        lines += ["", f"// {part.__name__.replace('_', ' ').capitalize()}", *part()]
    return "\n".join(lines) + "\n"


def shorten(assembly: str) -> str:
    """nbc takes up to four instructions over an `if`, where one will do. The pages that this
    saves go to the voice. Inside `&&` and `||` the result is used again, so those stay."""
    text = re.sub(r"(?m)^#.*\n", "", assembly)
    text = re.sub(r"(?s)(Location_def\tstruct.*?ends\n)(.*)\1", r"\1\2", text)  # listed twice
    test = r"\t(cmp|tst) (\d), __zf\w+, (.*)\n(?:\tmov __D0\w+, __zf\w+\n)?"
    branch = r"\tbrtst 4, (\w+), __zf\w+\n(?!\tmov \w+, __D0)"
    text = re.sub(
        test + branch, lambda it: f"\tbr{it[1]} {OPPOSITES[it[2]]}, {it[4]}, {it[3]}\n", text
    )
    copy = r"\t(mov|not) (__DU?0\w+), (\w+)\n\tbrtst 4, (\w+), \2\n"
    return re.sub(copy, lambda it: f"\tbrtst {4 + (it[1] == 'not')}, {it[4]}, {it[3]}\n", text)


def compile_to(binary: Path, *options: str) -> None:
    """For LEGO's firmware 1.28 and later, without the enhanced firmware's instructions."""
    nbc = ["nbc", "-v=128", "-sm-"]
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "main.nbc")
        subprocess.run([*nbc, "-Z2", f"-L={listing}", "main.nxc"], cwd=SOURCE, check=True)
        listing.write_text(shorten(listing.read_text("latin-1")), "latin-1")
        subprocess.run([*nbc, "-Z1", f"-O={binary}", *options, listing], check=True)


if __name__ == "__main__":
    (SOURCE / "generated.nxc").write_text(generate(), newline="\n")
    compile_to(program.BINARY)
    size_bytes = program.BINARY.stat().st_size
    print(f"{program.PROGRAM}: {size_bytes:,} bytes, {rso.pages(size_bytes)} pages")
