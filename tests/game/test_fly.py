import json

import pytest

from mindsnake_host.logs import read as log
from mindsnake_host.sim import runner, simulate
from mindsnake_host.sim.head import VECTORS
from tests.support.checker import FlyChecker
from tests.support.helpers import Table, contains, of


def fly(**kwargs):
    table = Table(rules="fly", listed="all", **kwargs)
    table.wait(0.5)
    table.press("centre")
    return table


def until_out(table):
    """Returns once the call that takes the fly out has begun."""
    while True:
        moves = len(table.of("move"))
        if table.until("say")["clip"] in VECTORS and table.events[-2]["event"] != "move":
            assert len(table.of("move")) == moves
            return


@pytest.mark.parametrize("voice", ["en", "ru"])
def test_the_bot_wins_by_ear_and_the_rounds_grow_longer_quicker_and_higher(voice):
    events, checker, rounds = simulate(rules="fly", voice=voice, seed=3), FlyChecker(), []
    for event in events:
        checker(event)
        if event["event"] == "round":
            rounds.append([])
        elif event["event"] == "move":
            rounds[-1].append(event)
    assert [(it["result"], it["score"]) for it in of(events, "end")] == [("win", 12)]
    assert all(len(moves) >= level for level, moves in enumerate(rounds, 1))
    assert {it["body"][0][1] for moves in rounds[:3] for it in moves} == {1}
    assert {it["body"][0][1] for moves in rounds[3:] for it in moves} == {0, 1, 2}
    beats_ms = [(moves[-1]["t"] - moves[0]["t"]) / (len(moves) - 1) for moves in rounds[2::4]]
    assert beats_ms == sorted(beats_ms, reverse=True)


def test_a_missed_call_ends_it_and_says_where_the_fly_was():
    table = fly()
    assert table.until("end")["result"] == "missed"
    assert table.of("move", "body")[-1] == [[1, 1, 0]]
    assert contains(table.wait(12), "fly_missed", "2", "8", "end", "score", "0")


def test_a_false_call_ends_it_but_a_hold_opens_the_list():
    table = fly()
    table.until("move")
    table.hold("centre")
    assert table.of("list", "item") == ["go_on"]
    table.press("centre")
    assert table.of("round", "level") == [1, 1]
    table.wait(0)
    table.until("move")
    assert contains(table.press("centre", 6), "crash", "fly_early")
    assert table.of("end", "result") == ["early"]


def test_it_explains_itself_until_a_fly_is_caught_and_keeps_its_own_record(tmp_path):
    table = fly(folder=tmp_path)
    until_out(table)
    table.press("centre")
    assert table.until("end")["record"]
    assert table.heard.count("fly_rules") == 1
    assert json.loads((tmp_path / "records.json").read_text())["fly"]["score"] == 1
    again = fly(folder=tmp_path)
    until_out(again)
    again.press("centre")
    assert not again.until("end")["record"]
    assert "fly_rules" not in again.heard
    assert contains(again.wait(12), "score", "1", "best", "1")


def test_a_bare_brick_is_told_of_it_and_plays_it():
    table = Table(listed="all", prepare=lambda robot: [robot.unplug(port) for port in "AB"])
    assert table.wait(10)[-3:] == ["missing_a", "missing_b", "no_motors"]
    table.hold("centre")
    assert table.of("list", "items") == [["fly", "help", "pace"]]
    table.press("centre")
    assert table.until("end")["result"] == "missed"
    runner.play_bot(table.rig, 1, 1)
    assert table.of("end", "result") == ["missed", "win"]
    table.rig.session.saved.changes = {"rules": "standard"}
    assert "missing_a" in table.wait(10), "a snake still needs its motors"


def test_a_list_with_no_such_game_offers_none():
    table = Table(listed="standard", prepare=lambda robot: robot.unplug("A"))
    table.hold("centre", 10)
    assert "no_motors" not in table.heard
    assert table.of("list") == []


def test_its_log_replays(tmp_path):
    table = fly()
    table.until("end")
    (tmp_path / "log").write_text("".join(json.dumps(it) + "\n" for it in table.events))
    opened = log.read(tmp_path / "log")
    assert (opened.notices, opened.games[0].result) == ([], "missed")


@pytest.mark.parametrize("button", ["up", "down"])
def test_its_menu_starts_nothing_that_needs_a_rest_pose(button):
    table = Table(rules="fly")
    table.press(button)
    assert table.of("start") + table.of("setup") == []


def test_a_contest_after_it_asks_for_the_rest_pose_first():
    table = fly()
    table.until("end")
    table.wait(1.5)
    table.press("centre")
    table.rig.session.saved.changes = {"contest": 7}
    assert "rest" in table.wait(15)
    assert table.of("start", "rules") == ["fly"]


def test_a_wrong_call_that_a_hold_took_back_sets_no_record():
    table = fly()
    table.until("move")
    table.hold("centre")
    table.press("centre")
    table.wait(0)
    until_out(table)
    table.press("centre")
    end = table.until("end")
    assert (end["score"], end["record"]) == (1, False)


def test_a_pause_does_not_lose_its_rules():
    events = simulate("1 press centre\n3 press left\n6 press centre", rules="fly")
    assert "fly_press" in of(events, "say", "clip")
    assert of(events, "end", "result") == ["missed"]


def test_a_deploy_gives_it_to_a_bare_brick_that_is_waiting_for_motors():
    table = Table(prepare=lambda robot: robot.unplug("A"))
    table.wait(5)
    table.rig.session.saved.changes = {"rules": "fly"}
    assert table.wait(5)[-2:] == ["name_fly", "begin"]
