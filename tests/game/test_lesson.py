"""The lesson, as a newcomer meets it."""

import re
from itertools import pairwise

import pytest

from mindsnake_host import voices
from mindsnake_host.sim import runner, simulate
from mindsnake_host.sim.players.bot import Bot
from tests.support.helpers import Table, contains, of

# Each of the game's words, in both languages, and the sentence that explains it.
CLOSING_WORDS = ["learn_end", "help_goal", "help_danger", "learn_pause", "level", "1", "again"]
EXPLAINED_BY = {
    r"nose|\bнос": "learn_hello",
    r"\brest\b|исходн": "learn_rest",
    r"cube|\bкуб": "learn_cube",
    r"cell|клетк": "learn_cube",
    r"address|адрес": "learn_cube",
    r"layer|слой": "learn_layers",
    r"\bkey\b|\brow\b|\bряд": "learn_keypad",
    r"food|\bед[аыу]": "learn_food",
    r"length|длина": "learn_food",
    r"tick|писк": "learn_tick",
    r"wall|стен": "learn_wall",
    r"tail|хвост": "learn_tail",
    r"level|уров[ен]": "help_danger",
    r"danger|опасно": "help_danger",
}


def up_to(clip):
    """The bot follows the lesson until that sentence begins."""
    table = Table(rules="lesson")
    bot = Bot(table.robot, 1)
    while clip not in table.of("say", "clip")[-1:]:
        bot.act()
        table.wait(0.04)
    return table


@pytest.fixture(scope="module")
def lesson():
    table = Table(rules="lesson", listed="lesson,standard")
    runner.play_bot(table.rig, 1, 1)
    return table


def test_it_takes_about_three_minutes_and_ends_by_offering_a_game(lesson):
    tasks, beat = lesson.of("end")
    assert (tasks["result"], beat["result"]) == ("win", "win")
    assert 120_000 < beat["t"] < 200_000
    assert lesson.heard[-8:] == ["fanfare", *CLOSING_WORDS]
    before_the_beat = lesson.events[: lesson.events.index(tasks)]
    assert lesson.of("record") + of(before_the_beat, "clock") + of(before_the_beat, "cut") == []
    assert lesson.start().of("start", "rules") == ["lesson", "beat", "standard"]


def test_each_direction_each_axis_and_each_danger_is_tried_by_hand(lesson):
    assert len(set(lesson.of("aim", "direction")[1:7])) == 6
    meals = [move["direction"] for move in lesson.of("move") if move["ate"]]
    assert meals[:3] == ["down", "left", "farther"]
    assert lesson.of("refused", "reason") == ["wall", "tail"]
    assert {"left", "right"} <= set(lesson.of("press", "button")[1:])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("word", list(EXPLAINED_BY))
def test_each_word_is_explained_before_it_is_relied_on(lesson, language, word):
    voice, clips = voices.load(language), lesson.heard[lesson.heard.index("learn_hello") :]
    first = next(clip for clip in clips if re.search(word, voice.caption(clip).lower()))
    assert first == EXPLAINED_BY[word]


def test_it_takes_a_new_zero():
    table = Table(rules="lesson", prepare=lambda robot: robot.place(0, 180))
    table.press("centre")
    table.point("right")
    assert table.press("left", 8) == ["learn_rest"]
    table.press("centre")
    assert table.point("up", 2)[0] == "up"


@pytest.mark.parametrize(
    ("direction", "why"), [("left", ["learn_astray", "3", "4"]), ("down", ["learn_blocked"])]
)
def test_a_wrong_move_is_explained_and_undone(direction, why):
    table = up_to("learn_layers")
    table.point(direction, 12)
    moves = table.of("move")
    assert table.press("centre", 12) == [
        *(*why, "learn_undone", "learn_at", "3", "5"),
        *("learn_go", "1", "5", "learn_hint_layer"),
    ]
    assert table.press("centre", 12)[-3:] == ["learn_way", "up", "up"]
    assert table.of("move") == moves


def test_a_wrong_direction_is_named_and_the_right_one_asked_for_again():
    assert up_to("learn_steer").point("down", 9) == ["down", "learn_steer", "learn_point", "up"]


@pytest.mark.parametrize(
    ("opening", "prompt"),
    [("learn_hello", "learn_rest"), ("learn_steer", "learn_point"), ("learn_layers", "learn_go")],
)
def test_silence_brings_the_prompt_again(opening, prompt):
    heard = up_to(opening).wait(85)
    assert heard.count(prompt) >= 3
    assert heard.count(opening) == 1


@pytest.mark.parametrize("button", ["left", "centre", "right"])
def test_a_press_cuts_a_sentence_short_and_silence_brings_it_back(button):
    table = up_to("learn_keypad")
    table.press(button)
    assert table.of("cut")
    assert "learn_keypad" not in table.heard
    assert "learn_keypad" in table.wait(40)


def test_silence_brings_a_hint_first_and_the_answer_later():
    table = up_to("learn_keypad")
    table.wait(70)
    times_ms = {it["clip"]: it["t"] for it in reversed(table.of("say"))}
    assert times_ms["learn_way"] - times_ms["learn_hint_key"] > 17_000


def test_the_lesson_goes_on_after_the_list():
    table = up_to("learn_two")
    table.hold("left")
    assert contains(table.press("centre", 12), "food", "1", "4", "learn_hint_layer")


def test_in_practice_asking_twice_gives_the_way_and_in_a_game_it_does_not():
    practice, game = Table(), Table().start()
    practice.press("up", 9)
    for table, answer in ((practice, ["left", "closer"]), (game, ["food", "2", "7"])):
        table.press("left", 1.6)
        assert table.press("left", 1.6) == answer
    assert practice.press("centre", 1)[:2] == ["right", "tick"]


def test_the_lesson_takes_under_five_minutes():
    for voice in ("en", "ru"):
        events = simulate(rules="lesson", voice=voice)
        assert of(events, "start", "rules") == ["lesson", "beat"]
        assert of(events, "end", "result") == ["win", "win"]
        assert events[-1]["t"] < 300_000


def test_on_the_beat_centre_does_not_pause_and_the_food_is_named_after_each_move():
    table = Table(rules="beat")
    table.press("centre")
    table.until("clock", runs=True)
    assert table.press("centre", 2) == ["learn_just_point"]
    assert table.of("pause") == []
    table.until("move")
    assert contains(table.wait(4.8), "food", *table.food_digits())


def test_the_lessons_ending_is_heard_whole_and_centre_then_starts_level_one():
    table = Table(rules="lesson", listed="lesson,standard")
    runner.play_bot(table.rig, 1, 1)
    table.press("centre")
    assert [(it["rules"], it["level"]) for it in table.of("start")[2:]] == [("standard", 1)]
    table = Table(rules="beat", seed=2, listed="lesson,standard")
    table.press("centre")
    for direction in ("right", "up", "closer"):
        table.robot.point(direction)
        table.until("move")
    table.wait(2)
    assert contains(table.press("centre", 25), *CLOSING_WORDS[:-3])
    assert len(table.of("start")) == 1


def test_a_pupil_who_stops_steering_cannot_lose_and_is_left_in_peace():
    table = Table(rules="beat")
    table.press("centre", 900)
    refusals_ms = table.of("refused", "t")
    assert len(refusals_ms) == 6
    assert min(later - earlier for earlier, later in pairwise(refusals_ms)) > 4900
    assert table.heard.index("learn_undone") < table.heard.index("learn_way")
    assert (table.of("end"), table.of("pause", "reason")) == ([], ["player"])
    assert table.events[-1]["t"] < 400_000
