"""The commands of docs/class.md, as written and in order, with pupils at the robots."""

import json
import re
import shlex
import time
from pathlib import Path

import pytest

from mindsnake.events import to_line
from mindsnake.history import History
from mindsnake_host.cli import common
from mindsnake_host.cli.nxt import nxt
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.logs import read
from mindsnake_host.sim import runner
from mindsnake_host.sim.nxt import NxtRig
from mindsnake_host.sim.players.bot import Bot
from mindsnake_host.sim.robot import Robot
from mindsnake_host.voices import load
from mindsnake_host.web.server import Server
from tests.support.helpers import of, wait_until
from tests.support.racing import rows, seconds, steer
from tests.web.test_server import tab

PLAN = (Path(__file__).parents[2] / "docs/class.md").read_text(encoding="utf-8")
PLUGGED, NO_LINK, ONCE, WITH_NETWORK, WITHOUT = re.split(
    r"\n(?:### With no link|\*\*Once|\*\*Before each|\*\*With no Wi-Fi)", PLAN
)
NUMBER = "1203"


def commands(text, number):
    lines = re.findall(r"^mindsnake (.*)$", text.replace(NUMBER, str(number)), re.MULTILINE)
    return [shlex.split(line) for line in lines]


def options_of(command):
    asked = nxt.make_context(command[0], command[1:]).params
    names = ("rules", "head", "voice", "seed", "pace", "contest")
    return common.make_options({name: asked[name] for name in names})


def play_on_the_nxt(command, home):
    """The bot plays one game, with the options of that command."""
    events, folder = [], home / "nxt/001653000001"
    listeners = [History(str(folder)), events.append]
    with NxtRig(Robot(load("en"), 1), options_of(command), listeners, folder) as rig:
        runner.play_bot(rig, 1, 1)
    return events


def let_bot_play(table):
    """One game, begun with centre. The bot waits for a menu, which has long been spoken."""
    bot = Bot(table.robot, 1, level=2)
    table.heard.append("begin")
    while not bot.is_done:
        table.rig.step()
        bot.act()


def course(events):
    """Of the last game."""
    events = events[max(at for at, it in enumerate(events) if it["event"] == "start") :]
    return [tuple(cells[0]) for cells in of(events, "food", "cells") if cells]


def learn_a_little_and_start_a_game(table):
    table.until("menu")
    table.wait(1)
    for _ in ("begin", "the rest pose"):
        table.press("centre", 1)
    table.hold("centre")
    for button in ("right", "right", "right", "centre"):  # go on, lesson, practice, standard
        table.press(button, 1)
    table.wait(2)
    table.start()
    assert table.of("start", "rules") == ["lesson", "standard"]
    assert table.of("start")[-1]["pace"] == "slow"


def on_the_wall(results, mindsnake, meanwhile, monkeypatch):
    """Runs `results --view`. `meanwhile` gets a function that waits until the page is sent these
    rows, each as its place, name, length and state. Then the teacher presses Ctrl-C."""

    def wait(server):
        status = {}
        with tab(server.address) as socket:

            def shows(*wanted):
                def is_shown():
                    status.update(json.loads(socket.recv())["status"])
                    rows = [it for table in status["table"]["tables"] for it in table["rows"]]
                    now = [(it["place"], it["name"], it["measure"], it["state"]) for it in rows]
                    return now == [*wanted]

                wait_until(is_shown, f"the wall never showed {wanted}")

            meanwhile(shows)

    monkeypatch.setattr(Server, "wait", wait)
    monkeypatch.setattr("mindsnake_host.results.bricks.LOOK_EVERY_S", 0.05)
    monkeypatch.setattr("mindsnake_host.page.standings.LOOK_EVERY_MS", 50)
    return mindsnake(*results, "--no-browser", "--port", 0)


def one_class(number, winner, loser, mindsnake, home, monkeypatch):
    find, prepare, doctor, contest, results, end = commands(WITH_NETWORK, number)
    _, _, nxt_learn, nxt_race = commands(NO_LINK, number)
    assert mindsnake(*find).exit_code == 0
    assert mindsnake(*prepare).exit_code == 0
    lines = mindsnake(*doctor).stdout.splitlines()[1:3]
    assert {row.split()[0] for row in lines} == {winner.group, loser.group}
    assert options_of(nxt_learn).settings() == {"rules": "lesson", "pace": "slow"}
    with winner.launch() as quick, loser.launch() as slow:
        learn_a_little_and_start_a_game(quick)
        learn_a_little_and_start_a_game(slow)

        told = mindsnake(*contest)
        assert told.stdout.count(f"contest {number} is on") == 2
        assert "earlier games" not in told.stderr
        for table in (quick, slow):
            heard = len(table.heard)
            assert table.until("end")["result"] == "wall"
            table.wait(12)
            assert {"tick", "wall"} <= set(table.heard[heard:]), "the deploy silenced it"

        def race(shows):
            shows()  # nothing of the earlier class
            slow.press("centre", 5)
            steer(slow, 3)
            shows((1, loser.group, 3, "racing"))
            let_bot_play(quick)
            slow.press("back")  # in the middle of its race
            shows((1, winner.group, 9, "waiting"), (2, loser.group, 3, "waiting"))
            on_the_nxt = course(play_on_the_nxt(nxt_race, home))
            assert course(quick.events) == on_the_nxt
            assert course(slow.events) == on_the_nxt[:3]

        printed = on_the_wall(results, mindsnake, race, monkeypatch)
        assert printed.stderr.count("password") == 1
        first, second, third = (it.split() for it in rows(printed))
        assert {first[1], second[1]} == {winner.group, "NXT"}
        assert " ".join(third[:6]) == f"3 {loser.group} ({loser.host}) 3 {seconds(slow.events)}"
        row = first if first[1] == winner.group else second
        assert " ".join(row[3:6]) == f"9 {seconds(quick.events)}"
        assert quick.of("end")[-1]["record"], "the earlier class's time is not the record"
        (log,) = Path(results[-1]).glob("1-*")
        assert read.read(log).games[0].result == "win"

        assert mindsnake(*end).exit_code == 0
        quick.wait(12)
        afterwards = quick.start().of("start")[-1]
        assert (afterwards["rules"], afterwards.get("pace")) == ("standard", None)


@pytest.mark.slow
def test_two_classes_in_a_row_even_with_the_same_number(
    new_brick, mindsnake, home, tmp_path, monkeypatch
):
    one, other = new_brick(), new_brick()
    monkeypatch.chdir(tmp_path)
    one.group, other.group = "Red", "Blue"
    Path("class.txt").write_bytes(f"{one.host}, Red\r\n{other.host}, Blue\r\n".encode("utf-8-sig"))
    (install,) = commands(ONCE, NUMBER)
    assert mindsnake(*install).exit_code == 0
    hosts = [Host.parse(it.host) for it in (one, other)]
    monkeypatch.setattr("mindsnake_host.ev3.find.find", lambda wait_s: hosts)
    one_class(NUMBER, one, other, mindsnake, home, monkeypatch)
    time.sleep(1)  # a class's start is in whole seconds
    one_class(NUMBER, other, one, mindsnake, home, monkeypatch)


@pytest.mark.slow
def test_the_class_with_no_network(brick, mindsnake, home):
    (prepare,) = commands(WITHOUT.replace("10.0.0.11", brick.host), NUMBER)
    assert mindsnake(*prepare).exit_code == 0
    with brick.launch(is_watched=False) as table:
        table.wait(5)
        for _ in ("begin", "the rest pose"):
            table.press("centre", 1)
        assert "Playing lesson" in table.rig.machine.console.lines
        table.hold("centre")
        for _ in ("lesson", "practice", "standard", "race"):
            table.press("right", 1)
        let_bot_play(table)  # whose first press chooses the race
        screen = table.rig.machine.console.lines
    log = [json.loads(line) for line in (brick.game / "last-game.jsonl").read_text().splitlines()]
    assert course(log) == course(play_on_the_nxt(["nxt", "--contest", NUMBER], home))
    assert "Length 9" in screen[0]
    assert f"{log[-1]['time_ms'] // 100 / 10} s" in screen[1]


def test_a_groups_file_reaches_the_projector(mindsnake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (results,) = commands(PLUGGED, NUMBER)
    nxt_race = commands(NO_LINK, NUMBER)[-1]
    Path("FOLDER").mkdir()
    events = play_on_the_nxt(nxt_race, tmp_path)
    Path("FOLDER", nxt_race[-1]).write_text("".join(map(to_line, events)))
    printed = on_the_wall(results, mindsnake, lambda shows: shows((1, "Red", 9, "")), monkeypatch)
    assert printed.stdout.splitlines()[1].split()[:3] == ["1", "Red", "9"]
