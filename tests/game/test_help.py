"""What a player who cannot read the manual is told: the level, and each game's help."""

import pytest

from mindsnake import games
from mindsnake_host.sim import runner
from mindsnake_host.voices import load
from tests.game.test_missions import choose, listen
from tests.support.helpers import Table, contains


def lose_and_press(table, button):
    table.until("end")
    heard = listen(table)
    table.press(button)
    return heard


def test_centre_keeps_the_level_and_the_robot_says_how_to_change_it(tmp_path):
    table = Table(folder=tmp_path).start("left")
    for button in ("centre", "left", "right", "centre", "right", "right", "left"):
        level = table.of("start", "level")[-1]
        assert contains(lose_and_press(table, button), "level", str(level), "again")
    assert table.of("start", "level") == [1, 1, 1, 2, 2, 3, 3, 2]
    lose_and_press(table, "left")
    next_day = Table(folder=tmp_path)
    assert contains(listen(next_day), "level", "1", "again")
    assert next_day.start("centre").of("start", "level") == [1]


def test_after_the_lesson_centre_gives_the_warnings_that_were_promised():
    table = Table(rules="lesson", listed="lesson,standard")
    runner.play_bot(table.rig, 1, 1)
    assert "help_danger" in table.heard
    table.press("centre")
    for _ in range(2):
        heard = len(table.heard)
        lose_and_press(table, "centre")
        assert "danger" in table.heard[heard:]


def help_for(rules, **more):
    return set(listen(choose(Table(rules=rules, **more), "help"), 50))


@pytest.mark.parametrize(
    ("rules", "wanted", "unwanted"),
    [
        ("standard", "help_goal help_danger help_snake help_gone expire help_stars", "help_way"),
        ("endless", "help_endless help_danger", "help_goal"),
        ("original", "help_original help_gone", "help_danger"),
        ("practice", "practice help_way", "help_gone learn_pause"),
        ("race", "race help_stars", "help_danger help_gone help_way"),
        ("fly", "fly_rules fly_press", "help_snake"),
        ("missions", "idea_moves help_snake", "idea_stones help_stones"),
    ],
)
def test_help_tells_what_holds_in_the_chosen_game(rules, wanted, unwanted):
    heard = help_for(rules)
    assert {*wanted.split(), "help_volume"} <= heard
    assert not heard & set(unwanted.split())


def test_help_in_a_game_is_about_that_mission_and_does_not_end_it():
    table = Table(rules="missions", mission=28)
    table.press("centre", 3)
    assert {"idea_stones", "idea_memory", "idea_beat"} <= set(listen(choose(table, "help"), 50))
    assert table.of("end") == []


def test_the_flys_rules_come_once_and_then_only_on_request():
    table = Table(rules="fly", pace="slow")
    for _ in range(2):
        table.press("centre")
        table.until("end", 120)
        table.wait(12)
    assert table.heard.count("fly_rules") == 1


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("prompt", "item"),
    [
        ("list_hint", "name_lesson"),
        ("list_hint", "name_help"),
        ("offer", "name_lesson"),
        ("offer_skip", "name_skip"),
        ("offer_stars", "name_again"),
    ],
)
def test_whatever_a_prompt_names_the_list_calls_by_that_name(language, prompt, item):
    voice = load(language)
    assert voice.caption(item).lower().rstrip(".") in voice.caption(prompt).lower()


@pytest.mark.parametrize("rules", ["race", "missions"])
def test_holding_centre_for_the_list_does_not_move_the_snake(rules):
    table = Table(rules=rules, mission=2 if rules == "missions" else None)
    table.press("centre", 10)
    assert choose(table, "go_on").wait(5)
    assert table.of("move") == []
    table.press("centre", 1)
    assert len(table.of("move")) == 1


def test_each_pace_keeps_its_own_records(tmp_path):
    ends = []
    for pace in ("normal", "slow", "slow", "slower"):
        table = Table(pace=pace, folder=tmp_path)
        runner.play_bot(table.rig, 1, 1)
        ends += table.of("end")
    assert [it["record"] for it in ends] == [True, True, False, True]
    assert ends[2]["best"]["length"] == games.rules("standard").goal_length
