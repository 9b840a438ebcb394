"""`Simulation` and `simulate`, as a user's own program calls them."""

import pytest

from mindsnake.games.snake.narrator import Narrator
from mindsnake.phases.menu import Menu
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.sim import Simulation, simulate
from tests.support.helpers import contains, needs_unix, of

each_via = pytest.mark.parametrize("via", ["direct", pytest.param("ev3", marks=needs_unix), "nxt"])


@each_via
def test_a_game_is_stepped_through(via):
    with Simulation(seed=1, via=via) as robot:
        robot.press("left")
        robot.point("up")
        assert robot.until("move")["direction"] == "up"
        robot.wait(2)
        assert contains(robot.heard, "food", "2", "7")
        assert "tick" in robot.heard
        assert of(robot.events, "move", "body") == [[[1, 2, 1]]]


@each_via
@pytest.mark.slow
def test_the_bot_wins(via):
    with Simulation(seed=1, via=via, level=2) as robot:
        robot.let_bot_play()
        assert robot.until("start")["level"] == 2
        assert robot.until("end")["result"] == "win"


def test_until_finds_what_an_action_caused_but_not_what_a_wait_passed_over():
    with Simulation(rules="practice") as robot:
        robot.press("center")
        robot.point("up")
        robot.press("centre")
        assert robot.until("move")["direction"] == "up"
        robot.press("centre")
        robot.wait(1)
        with pytest.raises(MindSnakeError, match=r"(?s)No refused event came in 5 s.*\"wall\""):
            robot.until("refused", 5)


def test_until_gives_up_when_the_robot_has_quit():
    with Simulation() as robot:
        robot.press("back")
        with pytest.raises(MindSnakeError, match="before the robot quit"):
            robot.until("move")


@pytest.mark.parametrize(
    ("method", "argument"),
    [("press", "fire"), ("point", "north"), ("until", "mvoe"), ("wait", -1), ("wait", "2")],
)
def test_a_wrong_action_is_explained(method, argument):
    with Simulation() as robot, pytest.raises(MindSnakeError, match=str(argument)):
        getattr(robot, method)(argument)


@pytest.mark.parametrize("call", [simulate, Simulation])
@pytest.mark.parametrize(
    "wrong",
    [
        *({"games": it} for it in (-1, 1.5, "2", None, 10**7)),
        *({"seed": "7"}, {"seed": None}, {"level": [1]}, {"level": 4}, {"rules": []}),
        *({"head": {}}, {"voice": 1}, {"via": "EV4"}, {"python": 3.5, "via": "ev3"}),
    ],
    ids=str,
)
def test_a_wrong_argument_is_named(call, wrong):
    with pytest.raises(MindSnakeError, match=f"^{next(iter(wrong))} is "):
        call(**wrong)


def test_a_script_must_be_text(tmp_path):
    with pytest.raises(MindSnakeError, match="the text of a script"):
        simulate(tmp_path / "game.txt")


@pytest.mark.parametrize(("owner", "name"), [(Menu, "press"), (Narrator, "_food")])
def test_a_run_ends_when_the_bot_gets_no_game_or_no_food(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda self, button=None: self if button else ("nofood",))
    with pytest.raises(MindSnakeError, match="no game or no food"):
        simulate(rules="practice")
