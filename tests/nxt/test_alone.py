"""The program that plays with no computer, on the real firmware.

Every test also holds it to the Python controller, step by step, and has the referee judge its
games. MINDSNAKE_LONG=1 adds the long runs.
"""

import json
import math
import os
import statistics
from pathlib import Path
from random import Random

import pytest

from mindsnake.cube import CENTRE, neighbour
from mindsnake.steering import HEAD_TABLES
from mindsnake_host.nxt import program
from mindsnake_host.sim.head import VECTORS
from mindsnake_host.sim.players.bot import LEVEL_BUTTONS, Bot, choose
from mindsnake_host.sim.robot import Mounting
from tests.nxt.alone import CELLS, Alone, build, installed, needs_tools
from tests.support.board.nxt import UI_VOLUME, RealNxt
from tests.support.helpers import contains
from tools import build_nxt

IS_LONG = bool(os.environ.get("MINDSNAKE_LONG"))
pytestmark = [*needs_tools, pytest.mark.timeout(3600 if IS_LONG else 600)]

ORIGINAL_GAMES = Path(__file__).parents[1] / "game" / "original_games.jsonl"
ANNOUNCING_MS = 2976  # for which the original held the beat back when it announced food
UI_SLEEP_MINUTES, UI_IDLE_MINUTES = 33, 34
POSES = {row[2]: (row[1] or 0, row[0]) for row in HEAD_TABLES["gimbal"][:6]}


def runs(in_ci, *long):
    return [*in_ci, *long] if IS_LONG else in_ci


@pytest.mark.slow
def test_the_committed_program_is_what_its_source_builds():
    rebuild = "run `python start.py tools/build_nxt.py`"
    assert (build_nxt.SOURCE / "generated.nxc").read_text() == build_nxt.generate(), rebuild
    assert program.BINARY.read_bytes() == build()[0], rebuild


@pytest.mark.parametrize(
    ("rules", "voice"),
    runs([("standard", "en")], ("practice", "ru"), ("original", "en"), ("endless", "en")),
)
@pytest.mark.slow
def test_the_bot_wins_by_ear_on_a_brick_that_would_sleep_after_a_minute(rules, voice):
    def prepare(brick):
        brick.poke("Ui", UI_SLEEP_MINUTES, b"\1")

    alone = Alone(installed(voice, rules=rules), voice, prepare=prepare)
    if rules == "endless":  # with some food, the bot loses on any robot before the cube is full
        alone.fix_dice(1)
    bot = Bot(alone.robot, 1, 3)
    while not bot.is_done and "win" not in alone.robot.heard[-1:]:
        alone.step()
        bot.act()
    alone.wait(8)
    assert alone.of("end", "result") == ["win"]
    verdict = ["record", *["star"] * (2 if rules == "original" else 3), "level", "3", "ready"]
    assert alone.robot.heard[-len(verdict) :] == verdict


@pytest.mark.parametrize("number", runs([10], *(it for it in range(12) if it != 10)))
@pytest.mark.slow
def test_a_game_of_the_original_is_played_move_for_move(number):
    recorded = json.loads(ORIGINAL_GAMES.read_text().splitlines()[number])
    alone = Alone(installed(rules="original", head="original"))
    alone.press(LEVEL_BUTTONS[recorded["level"]], 0.3)
    game = alone.game
    for move in recorded["moves"]:
        if move["food"]:
            alone.load_dice([it for it in CELLS if it not in game.body].index(tuple(move["food"])))
        # The original had no filter, so the hand first leaves the old direction clearly behind.
        alone.robot.place(*POSES[move["direction"]])
        began_ms, moves, body = alone.brick.now_ms, game.moves, list(game.body)
        while game.moves == moves and not game.result:
            seen = len(alone.events)
            alone.step()
            if any(it["event"] == "food" and it["cells"] for it in alone.events[seen:]):
                game.postpone_move(ANNOUNCING_MS)
                alone["left_ms"] = game.left_ms
            if alone.brick.now_ms - began_ms > 500:
                alone.robot.place(move["a"], move["b"])
        if move["body"]:
            assert list(game.body) == [tuple(cell) for cell in move["body"]]
        else:  # the recording has no body for a crash, which leaves the snake where it was
            assert (game.result, list(game.body)) == (recorded["result"], body)
    alone.wait(0.1)
    assert alone.of("end", "result") == [recorded["result"]]
    assert alone["length"] == recorded["length"]


def fumble(alone, random):
    """One thing that a clumsy player does."""
    robot, game, roll = alone.robot, alone.game, random.random()
    if game and roll < 0.45:
        food = game.food[0] if game.food else None
        robot.point(choose(tuple(game.body), food, "right", is_careful=False))
        if not game.rules.has_clock:
            robot.press("centre")
        alone.wait(2.5 * random.random() * game.rules.has_clock)
    elif roll < 0.55:
        robot.point(random.choice(list(VECTORS)))
    elif roll < 0.6:
        robot.turn(random.randint(-400, 400), random.randint(-400, 400))
    elif roll < 0.65:
        (a_deg, b_deg), hertz = POSES[random.choice(list(POSES))], random.uniform(3, 10)
        for _ in range(50):
            shake_deg = 10 * math.sin(2 * math.pi * hertz * robot.now_ms / 1000)
            robot.place(a_deg + shake_deg, b_deg - shake_deg)
            alone.step()
    elif roll < 0.68:
        alone.hold(random.choice(list(LEVEL_BUTTONS.values())))
    elif roll < 0.69:
        robot.battery_mv = random.choice((6000, 7800))
    else:
        for _ in range(random.choice((1, 1, 2))):
            robot.press(random.choice(list(LEVEL_BUTTONS.values())), random.randint(60, 400))
    alone.wait(1.5 * random.random() ** 2)


@pytest.mark.parametrize("seed", runs([0, 3], 1, 2, 4, 5, 6, 7))
@pytest.mark.slow
def test_clumsy_hands_make_the_controllers_words_and_moves(seed):
    random, rules = Random(seed), program.SETTINGS["rules"][seed % 4]
    alone = Alone(installed(rules=rules), seed=seed)
    while alone.brick.now_ms < (100_000 if IS_LONG else 50_000):
        fumble(alone, random)
    assert len(alone.of("say", "clip")) > 40
    assert alone.of("move", "t")


def jump_after_move(alone, after_ms, direction):
    """Returns when the head came to rest. That may be in the middle of a step, even the move's."""
    moves, times_ms = alone["moves"], []

    def hand():
        if not times_ms and alone["moves"] > moves:
            times_ms.append(alone.brick.now_ms + after_ms)
        if times_ms and alone.brick.now_ms >= times_ms[0]:
            alone.robot.place(*POSES[direction])
            alone.each_ms = bool

    alone.each_ms = hand
    alone.wait(1.4)
    return times_ms[0]


@pytest.mark.slow
def test_a_turn_is_spoken_within_200_ms_also_straight_after_a_meal():
    def note(kind, turn, rested_ms):
        began_ms = next(at for at, clip in brick.ear.log if at > rested_ms and clip == turn)
        delays_ms[kind].append(began_ms - rested_ms)

    random = Random(1)
    delays_ms = {"between moves": [], "after a meal": [], "after other moves": []}
    for seed in runs([1], 2, 3, 4, 5):
        alone = Alone(installed(rules="practice"), seed=seed)
        brick, robot = alone.brick, alone.robot
        alone.press("centre")
        game, turn = alone.game, "right"
        while len(game.body) < 4:  # each meal is a record, and is saved
            way, rested_ms = game.route_to(game.food[0])[0], brick.now_ms
            robot.place(*POSES[way])
            alone.wait(0.9)
            if way != turn:
                note("between moves", way, rested_ms)
            length = alone["length"]
            turn = random.choice([it for it in POSES if it != way])
            robot.press("right")  # so that the tick waits for a word, and the turn for the tick
            robot.press("centre")
            rested_ms = jump_after_move(alone, random.choice((0, 0, 20, 40, 60, 100)), turn)
            is_meal = alone["length"] > length
            note("after a meal" if is_meal else "after other moves", turn, rested_ms)
    for kind, delays in delays_ms.items():
        median_ms = statistics.median(delays)
        print(f"{kind}: {len(delays)} turns, median {median_ms} ms, worst {max(delays)} ms")
        assert max(delays) <= (150 if kind == "between moves" else 200)


@pytest.mark.slow
def test_a_game_that_is_left_open_reminds_the_player_and_then_lets_the_brick_sleep():
    brick = Alone(installed(rules="practice")).brick
    brick.poke("Ui", UI_SLEEP_MINUTES, b"\1")
    brick.tap("centre")
    pressed_ms = brick.now_ms
    while brick.is_on and brick.now_ms < pressed_ms + 65_000:
        brick.tick()
    assert not brick.is_on
    assert brick.now_ms > pressed_ms + 59_000
    assert brick.robot.heard.count("food") >= 2


@pytest.mark.slow
def test_every_wait_has_its_reminder_and_a_turn_keeps_the_brick_awake_where_that_does_not():
    def reminder(pose=None):
        alone.fall_silent()
        alone.brick.poke("Ui", UI_IDLE_MINUTES, b"\1")
        alone.wait(0.1)
        alone.hurry()
        heard = alone.wait(1.6)
        assert alone.brick.peek("Ui", UI_IDLE_MINUTES, 1) == b"\1"
        if pose:
            alone.robot.place(*POSES[pose])
            alone.wait(0.3)
            assert alone.brick.peek("Ui", UI_IDLE_MINUTES, 1) == b"\0"
        return heard

    alone = Alone(installed())
    alone.wait(0.1)
    assert reminder() == ["prompt", "right", "ready"]
    alone.press("centre", 0.3)
    alone.press("centre", 0.3)
    assert reminder("up") == ["pause"]
    alone.hold("centre", 1.6)
    assert reminder() == ["0"]
    alone.press("left", 0.3)
    alone.press("centre", 0.3)
    assert reminder() == ["prompt", "right"]
    alone.press("left", 0.3)  # out of set-up
    assert reminder("down") == ["ready"]
    alone.hold("centre", 1.6)
    alone.press("centre", 0.3)  # practice
    assert reminder()[:2] == ["start", "food"]


@pytest.mark.slow
def test_a_warning_on_level_2_is_heard_whole_and_the_verdict_has_stars():
    def move(way):
        alone.robot.place(*POSES[way])
        alone.wait(0.3)
        alone.fall_silent()
        alone.hurry()
        alone.wait(0.1)

    alone = Alone(installed())
    alone.press("left", 0.3)
    game = alone.game
    while game.level == 1:
        move(game.route_to(game.food[0])[0])
    alone["left_ms"] = game.left_ms = 9000  # time for all that is to be said
    axis, side = next((axis, at) for axis, at in enumerate(game.body[0]) if at != 1)
    wall = next(way for way in POSES if neighbour(CENTRE, way)[axis] == side)
    alone.robot.place(*POSES[wall])
    while alone.of("say", "clip")[-1] != "danger":
        alone.step()
    assert alone.press("right", 2.5)[:3] == ["danger", "wall", "head"]
    alone.fall_silent()
    move(wall)
    alone.fall_silent()
    assert alone.of("end", "stars") == [2]
    assert alone.of("say", "clip").count("star") == 2
    assert alone.robot.heard[-1] == "ready"


@pytest.mark.slow
def test_the_list_speaks_numbers_shows_names_and_is_remembered():
    alone = Alone(installed())
    assert alone.wait(2.5) == ["prompt", "right", "ready"]
    assert "Upright, nose >" in alone.brick.text()
    assert alone.hold("left") == ["1"]
    assert "1 Practice" in alone.brick.text()
    assert [alone.press("left", 1) for _ in range(2)] == [["6"], ["5"]]
    assert [alone.press(it, 1) for it in ("centre", "right")] == [["7"], ["8"]]
    alone.press("centre")
    alone.press("right")
    assert alone.game.move_ms == 6000
    assert alone.hold("centre")[-1] == "0"
    assert contains(alone.press("centre", 3.5), "start", "head", "2", "5", "right")
    again = Alone(alone.brick.flash.raw)
    again.wait(0.2)
    assert "8 Slow" in again.brick.text()


@pytest.mark.slow
def test_set_up_names_a_still_motor_and_then_learns_the_mounting():
    def set_up(*poses):
        alone.hold("left", 1.5)
        for button in ("left", "centre"):
            alone.press(button)
        for pose in poses:
            alone.robot.place(*pose)
            alone.press("centre")

    alone = Alone(installed())
    alone.robot.mounting = Mounting(swapped=True, sign_a=-1)
    set_up((0, 0), (0, 90), (0, 90))
    alone.wait(1)
    assert contains(alone.robot.heard, "prompt", "danger")
    assert "B did not turn" in alone.brick.text()
    set_up((0, 0), (0, 90), (90, 90))
    alone.robot.place(90, 270)
    assert "farther" in alone.wait(1.5)
    assert (
        Alone(alone.brick.flash.raw).saved.settings.items()
        >= {"swapped": True, "sign_a": -1}.items()
    )


@pytest.mark.parametrize(("chosen", "played"), [(1, 1), (0, 3)])
@pytest.mark.slow
def test_it_follows_the_bricks_volume_but_is_never_mute(chosen, played):
    def prepare(brick):
        brick.poke("Ui", UI_VOLUME, bytes([chosen]))
        brick.ear.volume = played

    assert Alone(installed(), prepare=prepare).wait(2.5)[-1] == "ready"


@pytest.mark.slow
def test_four_presses_start_it_only_from_the_top_of_the_menu_and_one_does_after_grey():
    alone = Alone(installed())
    brick = alone.brick
    brick.tap("back")
    brick.run(1000)
    assert not alone.is_running
    brick.tap("centre")
    brick.run(1000)
    assert brick.text()[0] == "MindSnake 3D"
    brick = RealNxt(installed())
    brick.tap("left", *["centre"] * 4)
    brick.run(1000)
    assert brick.text()[0] != "MindSnake 3D"


def test_a_missing_word_is_told_on_the_screen_and_no_game_begins():
    brick = RealNxt(installed())
    with brick.connect() as connection:
        connection.nxt.delete_file(
            next(name for name in connection.nxt.files() if name.startswith("snake"))
        )
    brick.tap(*["centre"] * 4)
    brick.run(1000)
    brick.tap("centre", "centre")
    assert brick.text()[1:3] == ["A sound file is", "missing. Run"]
    assert brick.robot.heard == ["crash"]


@pytest.mark.slow
def test_a_power_cut_at_any_page_of_a_save_loses_no_record():
    def eat(alone):
        game, length = alone.game, len(alone.game.body)
        while len(game.body) == length:
            alone.robot.place(*POSES[game.route_to(game.food[0])[0]])
            alone.press("centre", 0.3)
        while alone["must_save"] or alone["has_old_save"]:
            alone.step()

    def practise(flash):
        alone = Alone(flash)
        alone.press("centre", 0.3)
        return alone

    first = practise(installed(rules="practice"))
    eat(first)
    alone, cuts, lengths = practise(first.brick.flash.raw), [], []
    eat(alone)
    alone.brick.on_page_write = lambda: cuts.append(alone.brick.flash.raw)
    eat(alone)
    for cut, flash in enumerate(cuts, 1):
        after = practise(flash)
        lengths.append(after.saved.records["practice"]["length"])
        assert after.brick.text()[1] == "1 Practice"
        if IS_LONG and cut == len(cuts) - 1:  # and it can save again
            for _ in range(3):
                eat(after)
            assert Alone(after.brick.flash.raw).saved.records["practice"]["length"] == 4
    assert lengths == sorted(lengths)
    assert set(lengths) == {2, 3}
