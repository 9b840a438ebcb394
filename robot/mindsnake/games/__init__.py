"""The table of games. A new game is one file here, one row, and its sentences.

snake/   the snake, with all its rule sets
fly      the game that the snake came from

A game's file is imported only when that game is chosen, since every import costs a brick time.
"""

from mindsnake.rules import Rules


class Row:
    """`place` names the game's `Rules` class. `sentences` are the clips that only this game says.
    If `name_NAME` is among them, the game can be in the spoken list. A row with `part_of` is a
    part of that game with other rules, and is not offered by itself."""

    def __init__(
        self, name: str, place: str, sentences: str = "", part_of: "str | None" = None
    ) -> None:
        self.name = name
        self.place = place
        self.sentences = sentences.split()
        self.part_of = part_of


_SNAKE = "mindsnake.games.snake.rules."
_TAUGHT = "mindsnake.games.snake.lesson."
_MISSIONS = "mindsnake.games.snake.missions.rules."
_FLAT = "mindsnake.games.snake.flat."
_LESSON = """name_lesson learn_hello learn_rest learn_steer learn_point learn_closer learn_farther
learn_cube learn_at learn_move learn_layers learn_go learn_keypad learn_food learn_two
learn_ask_food learn_ask_head learn_tick learn_wall learn_tail learn_astray learn_blocked
learn_undone learn_way learn_hint_layer learn_hint_key help_lesson"""
_BEAT = "learn_beat learn_just_point learn_end learn_pause"
_FLY = "name_fly fly_rules fly_press fly_flat fly_high fly_missed fly_early score"
_LADDER = """name_missions mission stone stones astray fewest to_eat all_stars hint offer_skip
offer_stars missions_done name_again name_skip name_mission help_stones help_move idea_moves
idea_layers idea_stones idea_memory idea_knot idea_beat idea_all"""

# A brick has no screen for these, so only the page and the simulator offer them.
FLAT = ("matrix", "plc", "touch", "feast")

# In the order of the list.
TABLE = [
    Row("lesson", _TAUGHT + "Lesson", _LESSON),
    Row("beat", _TAUGHT + "Beat", _BEAT, part_of="lesson"),
    Row("practice", _SNAKE + "Practice", "name_practice practice help_way"),
    Row("standard", _SNAKE + "Standard", "name_standard"),
    Row("race", _SNAKE + "Race", "name_race race"),
    Row("endless", _SNAKE + "Endless", "name_endless help_endless"),
    Row("original", _SNAKE + "Original", "name_original help_original"),
    Row("fly", "mindsnake.games.fly.Fly", _FLY),
    Row("missions", _MISSIONS + "Missions", _LADDER),
    Row("mission_beat", _MISSIONS + "OnTheBeat", part_of="missions"),
    *[Row(name, _FLAT + name.capitalize()) for name in FLAT],
]
ON_BRICKS = [row.name for row in TABLE if row.name not in FLAT]
LISTED = [row.name for row in TABLE if "name_" + row.name in row.sentences]
# Stored settings and logs may call a game by the name that it once had.
FORMER_NAMES = {"learn": "lesson"}


def listed(chosen: "list[str] | None") -> "list[str]":
    """The games in the list. A setting from a newer release may name some that are not here."""
    names = chosen or []
    return [it for at, it in enumerate(names) if it in LISTED and it not in names[:at]] or LISTED


def names() -> "list[str]":
    return [row.name for row in TABLE]


def offered() -> "list[str]":
    """The games that a player can choose."""
    return [row.name for row in TABLE if not row.part_of]


def rules(name: "str | None") -> Rules:
    """A log or a record may name any game, so a name that is not in the table gets plain rules."""
    name = FORMER_NAMES.get(name or "", name)
    for row in TABLE:
        if row.name == name:
            module, _, kind = row.place.rpartition(".")
            rules_class = getattr(__import__(module, fromlist=[kind]), kind)  # type: type[Rules]
            return rules_class(row.name)
    return Rules(name or "")
