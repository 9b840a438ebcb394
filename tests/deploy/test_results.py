"""Results from EV3s, read once and watched."""

import json
import os
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from mindsnake_host import class_start
from mindsnake_host.cli import brick_options
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.results import bricks
from mindsnake_host.sim import simulate
from tests.support.helpers import free_port, of, wait_until
from tests.support.racing import keep, race, rows, seconds, steer


def test_a_dead_or_old_brick_costs_only_its_own_row(new_brick, mindsnake, put_game, tmp_path):
    (good, idle, old, bare), dead = (new_brick() for _ in range(4)), f"127.0.0.1:{free_port()}"
    put_game(good)
    put_game(idle)
    zipfile.ZipFile(Path(__file__).parents[1] / "release/fixtures/deployed.zip").extractall(
        old.game
    )
    *won, end = race()
    chatter = [of(won, "say")[0]] * 6000  # two such logs are more than one answer holds
    keep(good.game, [*race(length=2, ends=False), *chatter], [*won, *chatter, end])
    keep(good.game, simulate(rules="practice"), race(length=3))
    (good.game / ".history/5.jsonl").touch()  # as a power cut may leave it
    hosts = (dead, idle.host, old.host, good.host, bare.host)
    result = mindsnake("results", *hosts, "--save", tmp_path / "out")
    assert result.exit_code == 1
    table = rows(result)
    assert table[0] == f"1 {good.host} 9 {seconds([end])} 26 win contest 1203 robot 2 of 3"
    assert table[1].startswith(f"- {dead} FAILED. It refuses ssh")
    assert table[2] == f"- {idle.host} no game"
    assert [it.endswith("Run mindsnake deploy.") for it in table[3:]] == [True, True]
    (saved,) = (tmp_path / "out").iterdir()
    assert saved.read_bytes() == (good.game / ".history/2.jsonl").read_bytes()


@pytest.mark.slow
def test_this_classs_games_alone_under_the_name_that_the_brick_keeps(
    brick, mindsnake, put_game, home, tmp_path
):
    put_game(brick)
    keep(brick.game, race())
    keep(home / "play", race())
    os.utime(home / "play/.history/1.jsonl", (time.time() - 2,) * 2)
    assert "no deploy --new-class today" in mindsnake("results", brick.host, "--this-class").stdout
    (listed := tmp_path / "class.txt").write_text(f"{brick.host}, Red")
    assert f"Red ({brick.host}): ready" in mindsnake("deploy", f"@{listed}", "--new-class").stdout
    keep(brick.game, race(length=3))
    keep(home / "play", race(length=2))
    listed.write_text(f"{brick.host}, Blue")
    table = rows(mindsnake("results", f"@{listed}", "--this-class"))
    assert [it.split()[:4] for it in table] == [
        ["1", "Red", f"({brick.host})", "3"],
        ["2", "this", "computer", "2"],
    ]
    assert "Group: Red" in mindsnake("doctor", brick.host).stdout
    assert "It was named Red" in mindsnake("deploy", f"@{listed}", "--rename").stderr


@pytest.mark.slow
def test_a_brick_that_was_off_when_the_class_began_joins_it_with_the_next_deploy(
    brick, mindsnake, put_game, tmp_path
):
    earlier_class = {"began_s": int(class_start.today_at_s()), "after_game": 0}
    put_game(brick, group="Green", **{"class": earlier_class})
    keep(brick.game, race())
    (listed := tmp_path / "class.txt").write_text(f"{brick.host}, Green")
    brick.stop()
    assert mindsnake("deploy", f"@{listed}", "--new-class").exit_code == 1
    brick.start()
    (row,) = rows(mindsnake("results", f"@{listed}", "--this-class"))
    assert row.startswith(f"- Green ({brick.host}) FAILED. It was off when this class began")
    assert "count for this class from now" in mindsnake("deploy", f"@{listed}").stderr
    assert mindsnake("deploy", f"@{listed}", "--contest", 1203).stderr.count("\n") == 1  # password
    keep(brick.game, race(length=3))
    assert mindsnake("deploy", f"@{listed}", "--end-class").exit_code == 0
    (row,) = rows(mindsnake("results", f"@{listed}", "--this-class"))
    assert row.startswith(f"1 Green ({brick.host}) 3 ")


def test_trying_the_missed_bricks_again_begins_no_other_class():
    first_s = int(class_start.today_at_s())
    class_start.remember(first_s, {"Red", "Blue", "Green"}, {"Blue", "Green"})
    class_start.remember(first_s + 1, {"Green"})
    assert class_start.began_s() == first_s
    assert [class_start.missed_s({it}, first_s - 1) for it in ("Blue", "New")] == [first_s] * 2
    class_start.remember(first_s + 2, {"Red", "Blue"}, {"Red"})
    assert class_start.began_s() == first_s + 2
    assert [class_start.missed_s({it}, first_s) for it in ("Red", "Green")] == [first_s + 2, None]


@pytest.mark.slow
def test_a_contests_number_that_was_used_before_is_pointed_out(brick, mindsnake):
    assert "contest 7 is on" in mindsnake("deploy", brick.host, "--contest", 7).stdout
    keep(brick.game, race(7))
    assert "earlier games" not in mindsnake("deploy", brick.host, "--contest", 7).stderr
    assert "contest 7 is on" in mindsnake("deploy", brick.host, "--volume", 50).stdout
    assert "contest" not in mindsnake("deploy", brick.host, "--no-contest").stdout
    assert "earlier games of contest 7" in mindsnake("deploy", brick.host, "--contest", 7).stderr


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(bricks, "LOOK_EVERY_S", 0.02)
    monkeypatch.setattr(bricks, "KNOCK_EVERY_S", 0.1)
    passwords = ["maker"]  # a second question would fail
    monkeypatch.setattr(brick_options, "_ask_password", passwords.pop)

    @contextmanager
    def watching(brick):
        player = bricks.Ev3Player(host := Host.parse(brick.host), None, this_class=True)
        room = brick_options.new_classroom(brick_options.StatusLines([host]), new_key=False)
        room.require_password()

        def shows(state, *lengths):
            def has_come():
                now = player.player
                return (now.state, [it.result["length"] for it in now.games]) == (state, [*lengths])

            wait_until(has_come, f"it never showed {state} {lengths}")

        with bricks.watching(room, [player]):
            yield shows

    return watching


@pytest.mark.slow
def test_a_watched_brick_comes_races_is_switched_off_and_gets_a_new_class(brick, put_game, watch):
    began_s = int(class_start.today_at_s())
    put_game(brick, contest=1203, **{"class": {"began_s": began_s, "after_game": 0}})
    brick.stop()
    with watch(brick) as shows:
        shows("off")
        brick.start()
        shows("waiting")
        with brick.launch() as table:
            table.until("menu")
            table.wait(1)
            table.press("centre", 3)
            shows("racing", 1)
            steer(table, 3)
            shows("racing", 3)
            table.press("back")
        shows("waiting", 3)
        brick.switch_off()
        shows("off", 3)
        brick.start()
        shows("waiting", 3)
        settings = brick.settings() | {"class": {"began_s": began_s + 1, "after_game": 1}}
        (brick.game / "settings.json").write_text(json.dumps(settings))
        shows("waiting")
