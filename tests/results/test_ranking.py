"""Which games are compared, and in what order."""

import json
import os
import time

from hypothesis import given, settings
from hypothesis import strategies as st

from mindsnake import history
from mindsnake_host import class_start
from mindsnake_host.results.players import Player, in_history
from mindsnake_host.results.ranking import Choice, Gathered, rank
from mindsnake_host.sim import simulate
from tests.support.racing import Pupil, crash, keep, log_of, race, rows, save, seconds, steer


def starts(result, words=2):
    return [" ".join(it.split()[:words]) for it in rows(result)]


def test_the_longest_wins_and_then_the_fastest(results, home):
    keep(home / "nxt/01", race(length=8), race(think_s=1, attempt=2), race(think_s=2, attempt=3))
    keep(home / "nxt/02", quick := race())
    keep(home / "nxt/03", slow := race(think_s=1))
    keep(home / "nxt/04", short := race(length=4))
    assert rows(results()) == [
        f"1 NXT 02 9 {seconds(quick)} 26 win contest 1203 robot 1 of 1",
        f"2 NXT 01 9 {seconds(slow)} 26 win contest 1203 robot 2 of 3",
        f"2 NXT 03 9 {seconds(slow)} 26 win contest 1203 robot 1 of 1",
        f"4 NXT 04 4 {seconds(short)} {short[-1]['moves']} wall contest 1203 robot 1 of 1",
    ]


def test_a_group_that_is_still_racing_or_has_pressed_back_keeps_its_time(results, home):
    red = Pupil(home / "nxt/01", contest=1203).race(6, ends=False)
    red.wait(60)
    Pupil(home / "nxt/02", contest=1203).race(6, think_s=2)
    first, second = rows(results())
    assert first.startswith(f"1 NXT 01 6 {seconds(red.events)} ")
    assert "not finished" in first
    assert second.startswith("2 NXT 02 6 ")


def test_a_pulled_cable_does_not_stop_the_stopwatch(results, tmp_path):
    script = """1 press centre\n8 unplug A\n68 plug A\n72 press centre\n76 press centre
        78 point farther\n80 press centre\n82 point up\n84 press centre\n86 press centre"""
    save(tmp_path / "log.jsonl", simulate(script, rules="race", seed=1203))
    (row,) = rows(results("--logs", tmp_path))
    assert round(float(row.split()[3])) == 75


def test_only_like_games_share_a_table(results, home):
    endless = Pupil(home / "nxt/01", rules="endless", pace="slower").begin()
    steer(endless, 10, is_on_beat=True)
    keep(home / "nxt/02", race(), race(contest=7, length=3))
    keep(home / "nxt/03", race(think_s=2, controls="phone"))
    keep(home / "nxt/04", race(think_s=1, controls="keys"))
    tables = [it.splitlines()[1:] for it in results().stdout.split("\n\n")]
    assert [[" ".join(row.split()[:4]) for row in it] for it in tables] == [
        ["1 NXT 02 9"],
        ["1 NXT 03 9"],
        ["1 NXT 04 9"],
        ["1 NXT 02 3"],
        ["1 NXT 01 10"],
    ]
    assert "endless, slower" in tables[-1][0]
    assert starts(results("--contest", 7), 4) == ["1 NXT 02 3"]
    assert "no games of contest 2" in results("--contest", 2).stdout


def test_games_with_no_death_or_no_cube_do_not_count(results, home):
    keep(home / "play", *(simulate(rules=it) for it in ("practice", "lesson")))
    keep(home / "play", simulate("0 press up", rules="plc"))
    assert "has no ranked games" in results().stdout


def test_the_fly_goes_by_its_score(results, home):
    keep(home / "play", won := [it | {"controls": "keys"} for it in simulate(rules="fly")])
    keep(home / "nxt/01", won[: [it.get("level") for it in won].index(5) + 1])
    output = results()
    assert output.stdout.split()[:3] == ["Place", "Robot", "Score"]
    assert starts(output, 4) == ["1 this computer 12", "2 NXT 01 4"]


def test_a_bot_and_a_look_at_the_cube_are_listed_with_no_place(results, home, tmp_path):
    pupil = Pupil(home / "nxt/01", contest=1203).race(3)
    pupil.begin().rig.session.controller.note_cube_shown()
    steer(pupil, 8)  # and the game has no end, which would tell of the cube too
    save(tmp_path / "logs/Bot.jsonl", simulate(rules="race"))
    honest, helped, bot = rows(results("--logs", tmp_path / "logs"))
    assert honest.startswith("1 NXT 01 3 ")
    assert helped.startswith("- NXT 01 8 ")
    assert helped.endswith("2 of 2 The cube was shown.")
    assert bot.startswith("- Bot 9 ")
    assert bot.endswith("A bot played.")


def test_a_race_that_changed_hands_counts_among_the_keys(results, home):
    for folder, length in (("nxt/01", 1), ("nxt/02", 2)):
        pupil = Pupil(home / folder, contest=1203).race(length, ends=False)
        pupil.rig.session.controller.note_controls("phone")
        crash(steer(pupil, 3))
    assert [it.split()[-4] for it in rows(results())] == ["phone", "keys"]


def test_first_tries_are_ranked_alone_even_after_many_more(results, home):
    Pupil(home / "nxt/01", contest=1203).race(5, think_s=1).race(9)
    keep(home / "nxt/01", *(race(length=1, attempt=it) for it in range(3, 200)))
    Pupil(home / "nxt/02", contest=1203).race(6, think_s=1)
    assert [it[:11] + it[-8:] for it in rows(results())] == [
        "1 NXT 01 9 2 of 199",
        "2 NXT 02 6 t 1 of 1",
    ]
    assert starts(results("--first-try"), 4) == ["1 NXT 02 6", "2 NXT 01 5"]


def test_an_earlier_class_does_not_count_on_an_nxts_laptop(results, home):
    Pupil(home / "nxt/01", contest=1203).race(9)
    os.utime(home / "nxt/01/.history/1.jsonl", (time.time() - 2,) * 2)
    unknown = results("--this-class")
    assert "No class was begun on this computer today" in unknown.stdout
    assert starts(unknown, 4) == ["1 NXT 01 9"]
    class_start.remember(began_s := int(time.time()))
    Pupil(home / "nxt/01", contest=1203, **{"class": {"began_s": began_s}}).race(3)
    known = results("--this-class", "--first-try")
    assert "No class was begun" not in known.stdout
    assert starts(known, 4) == ["1 NXT 01 3"]
    assert rows(results())[0].endswith("1 of 2")


def test_an_earlier_class_does_not_count_in_a_file_that_has_dates(results, tmp_path):
    nine_s, eleven_s = (int(class_start.today_at_s(hour)) for hour in (9, 11))
    earlier, later = race(began_s=nine_s), race(length=4, attempt=2, began_s=eleven_s)
    save(tmp_path / "logs/Red.jsonl", earlier, later)
    save(tmp_path / "logs/Old.jsonl", race(length=3))
    output = results("--logs", tmp_path / "logs", "--since", "10:00", "--first-try")
    assert starts(output, 3) == ["1 Red 4", "2 Old 3"]
    assert output.stdout.splitlines()[:2] == [
        "The games since 10:00 today.",
        "These logs have no date, so they may be from an earlier class: Old.",
    ]


def test_thinning_keeps_this_classs_best_beside_an_earlier_classs(tmp_path):
    keep(tmp_path, race(length=9))
    (tmp_path / "settings.json").write_text(json.dumps({"class": {"began_s": 1, "after_game": 1}}))
    keep(tmp_path, race(length=2), race(length=7, attempt=2, ends=False))
    keep(tmp_path, *(race(length=1, attempt=it) for it in range(3, 150)))
    assert [it["length"] for it in history.games(str(tmp_path))[:4]] == [9, 2, 7, 1]


RACES = st.tuples(st.sampled_from((1, 3, 9)), st.sampled_from((0.0, 1.0)), st.booleans())


@settings(max_examples=30)
@given(st.lists(st.lists(RACES, min_size=1, max_size=3), min_size=1, max_size=5))
def test_a_place_is_one_more_than_the_number_of_better_players(groups):
    players, bests = [], {}
    for name, races in enumerate(groups):
        logs = [race(1203, *it) for it in races]
        games = [game for it in logs for game in in_history(log_of(it).encode())]
        players.append(Player(str(name), games=games))
        bests[str(name)] = max((length, -think_s * (length > 1)) for length, think_s, _ in races)
    (table,) = rank(Gathered(players, []), Choice()).tables
    assert {row.player.name: row.place for row in table.rows} == {
        name: 1 + sum(it > best for it in bests.values()) for name, best in bests.items()
    }
