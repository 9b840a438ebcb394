"""A brick keeps its name, and `find` makes the list follow it."""

import pytest

from mindsnake_host.ev3.hosts import Host
from tests.support.helpers import free_port


@pytest.fixture
def listed(tmp_path):
    return tmp_path / "class.txt"


@pytest.fixture
def announce(monkeypatch):
    def announce(*hosts):
        found = [Host.parse(it) for it in hosts]
        monkeypatch.setattr("mindsnake_host.ev3.find.find", lambda wait_s: found)

    return announce


@pytest.mark.slow
def test_two_bricks_swap_addresses(new_brick, mindsnake, put_game, listed, announce):
    red, blue = new_brick(), new_brick()
    put_game(red)
    put_game(blue)

    def names():
        return [it.settings()["group"] for it in (red, blue)]

    listed.write_text(right := f"{red.host}, Red\n{blue.host}, Blue\n")
    assert mindsnake("deploy", f"@{listed}").exit_code == 0
    listed.write_text(swapped := f"{blue.host}, Red\n{red.host}, Blue\n")
    result = mindsnake("deploy", f"@{listed}", "--volume", 50)
    assert names() == ["Red", "Blue"]
    assert f"Red ({red.host}): ready" in result.stdout
    assert "This brick is named Red, and keeps that name" in result.stderr
    assert red.settings()["volume"] == 50

    announce(red.host, blue.host)
    assert f"Red ({red.host}): has a new address" in mindsnake("find", listed).stdout
    assert listed.read_text() == right

    listed.write_text(swapped)
    assert "It was named Red until now" in mindsnake("deploy", f"@{listed}", "--rename").stderr
    assert names() == ["Blue", "Red"]


@pytest.mark.slow
def test_a_new_brick_at_a_named_ones_old_address_is_noticed(new_brick, mindsnake, put_game, listed):
    red, new = new_brick(), new_brick()
    put_game(red, group="Red")
    put_game(new)
    listed.write_text(f"{new.host}, Red\n{red.host}, Blue\n")
    assert "2 bricks are named Red" in mindsnake("deploy", f"@{listed}").stderr


def test_renaming_needs_names(mindsnake):
    result = mindsnake("deploy", f"127.0.0.1:{free_port()}", "--rename")
    assert result.exit_code == 2
    assert "needs a list with names" in result.stderr


@pytest.mark.parametrize("answers", [0, 1], ids=["none answers", "none lets us in"])
def test_the_list_survives_when_no_brick_is_found(mindsnake, listed, announce, answers):
    listed.write_text("127.0.0.11, Red\n")
    announce(*[f"127.0.0.1:{free_port()}"] * answers)
    assert mindsnake("find", f"@{listed}").exit_code == 1
    assert listed.read_text() == "127.0.0.11, Red\n"


def test_a_list_that_is_unclear_is_refused_before_any_search(mindsnake, listed, monkeypatch):
    listed.write_text("127.0.0.11, Red, Ann\n")
    monkeypatch.setattr("mindsnake_host.ev3.find.find", pytest.fail)
    assert "line 1" in mindsnake("find", listed).stderr


def test_a_brick_with_two_addresses_gets_one_line(new_brick, mindsnake, listed, announce):
    both, other = new_brick(), new_brick()
    for number, brick in enumerate((both, other)):
        (board := brick.sys_class / "board-info/board0").mkdir(parents=True)
        (board / "uevent").write_text(f"BOARD_INFO_MODEL=EV3\nBOARD_INFO_SERIAL_NUM=0016{number}\n")
    announce(both.host, f"localhost:{both.port}", other.host)
    assert mindsnake("find", listed).exit_code == 0
    assert listed.read_text() == f"{both.host}\n{other.host}\n"
    assert not both.game.exists()
