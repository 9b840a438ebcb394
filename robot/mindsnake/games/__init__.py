"""The table of games. A new game is one file here, one row, and its sentences.

snake/   the snake in the cube, with all its rule sets

A game's file is imported only when that game is chosen, since every import costs a brick time.
"""

from mindsnake.rules import Rules


class Row:
    """`place` names the game's `Rules` class. `sentences` are the clips that only it says, and
    one that ends in `_keys` is the twin for a keyboard. With `name_NAME` it is in the list."""

    def __init__(self, name: str, place: str, sentences: str = "") -> None:
        self.name = name
        self.place = place
        self.sentences = sentences.split()


_SNAKE = "mindsnake.games.snake.rules."
_LESSON = """learn_hello learn_rest learn_steer learn_point learn_closer learn_farther learn_cube
learn_at learn_move learn_layers learn_go learn_keypad learn_food learn_two learn_ask_food
learn_ask_head learn_tick learn_wall learn_tail learn_done learn_astray learn_blocked learn_undone
learn_way learn_steer_keys learn_closer_keys learn_farther_keys learn_move_keys learn_ask_food_keys
learn_ask_head_keys"""

# In the order of the list.
TABLE = [
    Row("learn", _SNAKE + "Learn", "name_learn " + _LESSON),
    Row("practice", _SNAKE + "Practice", "name_practice practice practice_keys"),
    Row("standard", _SNAKE + "Standard", "name_standard"),
    Row("race", _SNAKE + "Race", "name_race race race_keys"),
    Row("endless", _SNAKE + "Endless", "name_endless"),
    Row("original", _SNAKE + "Original", "name_original"),
]
# The computer adds rows of its own to the table.
ON_BRICKS = [row.name for row in TABLE]
LISTED = [row.name for row in TABLE if "name_" + row.name in row.sentences]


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
