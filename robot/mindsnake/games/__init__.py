"""The table of games. A new game is one file here, one row, and its sentences.

snake/   the snake in the cube, with all its rule sets
fly      the game that the snake came from

A game's file is imported only when that game is chosen, since every import costs a brick time.
"""

from mindsnake.rules import Rules


class Row:
    """`place` names the game's `Rules` class. `sentences` are the clips that only it says, with
    their twins for other fronts. With `name_NAME` among them it can be in the list."""

    def __init__(self, name: str, place: str, sentences: str = "", is_offered: bool = True) -> None:
        self.name = name
        self.place = place
        self.sentences = sentences.split()
        self.is_offered = is_offered


_SNAKE = "mindsnake.games.snake.rules."
_TAUGHT = "mindsnake.games.snake.lesson."
_LESSON = """name_lesson learn_hello learn_rest learn_steer learn_point learn_closer learn_farther
learn_cube learn_at learn_move learn_layers learn_go learn_keypad learn_food learn_two
learn_ask_food learn_ask_head learn_tick learn_wall learn_tail learn_astray learn_blocked
learn_undone learn_way learn_hint_layer learn_hint_key
learn_steer_keys learn_closer_keys learn_farther_keys learn_move_keys learn_ask_food_keys
learn_ask_head_keys learn_steer_touch learn_move_touch learn_ask_food_touch learn_ask_head_touch
learn_steer_phone learn_point_phone learn_closer_phone"""
_BEAT = """learn_beat learn_just_point learn_end learn_pause learn_just_point_keys learn_pause_keys
learn_just_point_touch learn_pause_touch"""
_PRACTICE = "name_practice practice practice_keys practice_touch practice_phone"
_FLY = """name_fly fly_rules fly_press fly_flat fly_high fly_missed fly_early score fly_press_keys
fly_press_touch"""

# In the order of the list.
TABLE = [
    Row("lesson", _TAUGHT + "Lesson", _LESSON),
    Row("beat", _TAUGHT + "Beat", _BEAT, is_offered=False),
    Row("learn", _TAUGHT + "Learn", "name_learn learn_done", is_offered=False),
    Row("practice", _SNAKE + "Practice", _PRACTICE),
    Row("standard", _SNAKE + "Standard", "name_standard"),
    Row("race", _SNAKE + "Race", "name_race race race_keys race_touch"),
    Row("endless", _SNAKE + "Endless", "name_endless"),
    Row("original", _SNAKE + "Original", "name_original"),
    Row("fly", "mindsnake.games.fly.Fly", _FLY),
]
# The computer adds rows of its own to the table.
ON_BRICKS = [row.name for row in TABLE]
NAMED = [row.name for row in TABLE if "name_" + row.name in row.sentences]
LISTED = [row.name for row in TABLE if row.is_offered and row.name in NAMED]


def listed(chosen: "list[str] | None") -> "list[str]":
    """The games in the list. A setting from a newer release may name some that are not here."""
    tidy = [name.strip().lower() for name in chosen or ()]
    return [name for name in tidy if name in NAMED] or LISTED


def names() -> "list[str]":
    return [row.name for row in TABLE]


def rules(name: "str | None") -> Rules:
    """Plain ones for a name that is not in the table, as a log or a record may have any."""
    for row in TABLE:
        if row.name == name:
            module, _, kind = row.place.rpartition(".")
            rules_class = getattr(__import__(module, fromlist=[kind]), kind)  # type: type[Rules]
            return rules_class(name)
    return Rules(name or "")
