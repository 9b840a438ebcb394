"""A pupil's own rule set plays, or is refused in a sentence."""

import pytest
from click.testing import CliRunner

from mindsnake import games
from mindsnake.games.snake import rules
from mindsnake.games.snake.rules import Level
from mindsnake_host.cli import main
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim import simulate
from tests.support.helpers import of


@pytest.fixture
def add(monkeypatch):
    def add_rules(name="mine", **changes):
        monkeypatch.setattr(rules, "Mine", type("Mine", (rules.Standard,), changes), raising=False)
        rows = [games.Row(it, f"{rules.__name__}.Mine") for it in {name, "mine"}]
        monkeypatch.setattr(games, "TABLE", games.TABLE + rows)
        monkeypatch.setattr(games, "ON_BRICKS", [*games.ON_BRICKS, "mine"])

    return add_rules


@pytest.mark.parametrize(
    ("changes", "length"),
    [
        ({"levels": (Level(4000, 4, 9),)}, 4),
        ({"levels": tuple(Level(4000, it, None) for it in range(2, 14))}, 13),
        ({"levels": (Level(4000, 99, None),), "food_count": 99}, None),
        ({"body": ((0, 0, 0),)}, None),
    ],
    ids=["one level", "twelve levels", "more than the cube holds", "a corner"],
)
def test_it_plays_from_any_level(add, changes, length):
    add(**changes)
    events = simulate(None if length else "0 press centre", rules="mine", level=2)
    assert of(events, "end", "result") == ["win" if length else "wall"]
    assert not length or of(events, "end", "length") == [length]
    assert ("center" in of(events, "say", "clip")) == ("body" not in changes)


@pytest.mark.parametrize(
    ("changes", "needs"),
    [
        ({"size": (4, 4, 4)}, "the size"),
        ({"body": ((3, 1, 1),)}, "a body"),
        ({"body": ()}, "a body"),
        ({"levels": ()}, "a list of levels"),
        ({"levels": Level(4000, 4, 9)}, "a list of levels"),
        ({"levels": (Level(None, 4, 9),)}, "a list of levels"),
        ({"name": "standard"}, "a name of its own"),
    ],
)
def test_it_is_refused_here_and_on_the_way_to_a_brick(add, tmp_path, changes, needs):
    add(**changes)
    with pytest.raises(MindSnakeError, match=f"(mine|standard) cannot be played: it needs {needs}"):
        simulate(rules="mine")
    assert needs in CliRunner().invoke(main, ["deploy", "--folder", str(tmp_path / "it")]).stderr
