"""A game that loses its link, its counts or its files."""

import pytest

from mindsnake_host.nxt.pack import contents
from tests.nxt.bench import both_links, english, ours, table_on
from tests.support.helpers import contains

PLAY_TONE = 3


def before_the_beat(link, lead_ms):
    """A game in which the head points right, and the first move is this near."""
    table = table_on(link).start()
    clock = table.of("clock")[-1]
    table.wait((clock["t"] + clock["left_ms"] - lead_ms - table.robot.now_ms) / 1000)
    return table


@both_links
@pytest.mark.parametrize(
    ("fault", "length_ms"), [("drop_link", 8000), ("stall", 8000), ("stall", 700)]
)
@pytest.mark.slow
def test_a_fault_at_every_stage_of_a_move(link, fault, length_ms):
    """The player turns in the dark. No move is made there or on the old counts, and each move has
    exactly one tick, whether its request or its reply was lost."""
    stages_with_a_move = set()
    for stage in range(1, 19):
        with before_the_beat(link, 250 if link == "bluetooth" else 90) as table:
            brick, robot, began = table.rig.machine, table.robot, []

            def strike(brick=brick, began=began):
                getattr(brick, fault)(length_ms)
                brick.robot.place(0, 270)
                began.append(brick.robot.now_ms)

            brick.after(stage, strike)
            table.until("move", direction="up")
            table.wait(1)
            *earlier, last = table.of("move")
            assert all(move["t"] <= began[0] for move in earlier)
            assert last["t"] >= began[0] + length_ms + 900
            assert robot.heard.count("tick") == len(earlier) + 1
            assert brick.is_locked
            assert "rezero" not in table.of("say", "clip")
            stages_with_a_move.add(len(earlier))
    assert stages_with_a_move == {0, 1}


@both_links
@pytest.mark.parametrize("was_played", [False, True])
def test_a_second_tick_in_doubt_is_not_taken_for_the_first(link, was_played):
    with table_on(link, rules="practice") as table:
        brick = table.rig.machine
        table.press("left", 6)
        table.press("centre", 3)
        table.point("left")
        send = brick.send

        def lose_the_tick(telegram):
            send(telegram)
            if telegram[1] == PLAY_TONE:
                brick.send = send
                if was_played:
                    brick.after(1, lambda: brick.drop_link(20_000))
                else:
                    brick.drop_link(20_000)

        brick.send = lose_the_tick
        table.press("centre", 30)
        assert table.of("faults", "faults") == [["link"], []]
        assert table.robot.heard.count("tick") == len(table.of("move")) == 2


@both_links
def test_in_practice_a_stall_moves_nothing_the_old_way(link):
    for stage in range(1, 9):
        with table_on(link, rules="practice") as table:
            brick, began = table.rig.machine, []
            table.press("left", 6)
            table.robot.press("centre")

            def strike(brick=brick, began=began):
                brick.stall(400)
                brick.robot.place(0, 270)
                began.append(brick.robot.now_ms)

            brick.after(stage, strike)
            move = table.until("move")
            assert move["direction"] == ("right" if not began or move["t"] <= began[0] else "up")


@both_links
def test_after_a_lost_link_the_whole_picture_is_said_again(link):
    with table_on(link) as table:
        table.start().rig.machine.drop_link(20_000)
        table.until("resume")
        assert contains(table.wait(6), "start", "head", "2", "5", "right", "food", "2", "7")
        assert len(table.rig.messages) == 1
        assert "The game waits" in table.rig.messages[0]


def test_presses_in_the_dark_move_nothing_but_grey_quits():
    with table_on("usb", rules="practice") as table:
        table.press("left", 6)
        table.rig.machine.drop_link(2000)
        table.press("centre", 6)
        assert table.of("press", "button") == ["left", "centre"]
        assert table.of("move") == []
        table.rig.machine.drop_link(2000)
        table.press("back", 6)
        assert table.of("end", "result") == ["quit"]


@both_links
@pytest.mark.parametrize(
    "fault",
    [
        lambda brick: brick.run_program(),
        lambda brick: brick.run_program(1),
        lambda brick: brick.power_cycle(),
        lambda brick: (brick.drop_link(9000), brick.run_program(3000)),
        lambda brick: (brick.drop_link(3000), brick.run_program()),
    ],
    ids=["program", "brief program", "power", "program in the dark", "program that outlasts it"],
)
def test_zeroed_counts_are_never_a_turn_and_a_new_zero_is_asked_for(link, fault):
    with table_on(link) as table:
        table.start().point("up")
        fault(table.rig.machine)
        table.until("say", clip="rezero")
        table.wait(8)
        assert table.of("aim", "direction") == ["right", "up"]
        assert table.of("move") == []
        assert table.rig.machine.is_locked
        assert table.rig.machine.program is None
        table.robot.place(0, 0)
        table.press("centre", 0.5)
        table.robot.point("closer")
        assert table.until("move")["direction"] == "closer"
        assert table.of("press", "button") == ["left", "centre"]


@both_links
@pytest.mark.slow
def test_a_jump_is_not_forgotten_if_the_link_drops_while_it_is_mended(link):
    for stage in range(1, 50):
        with table_on(link) as table:
            brick = table.rig.machine
            table.press("left", 0.5)
            brick.run_program(1)
            brick.after(stage, lambda brick=brick: brick.drop_link(1000))
            table.wait(15)
            assert table.of("move") == []
            assert table.of("resume") == []
            assert brick.is_locked
            assert "rezero" in table.of("say", "clip")


def test_a_link_too_slow_to_steer_by_freezes_the_game():
    with table_on("bluetooth") as table:
        brick = table.start().rig.machine
        usual_ms, brick.times_ms = brick.times_ms, (150, 150, 1500, 5000)
        table.wait(30)
        assert table.of("move") == []
        assert len(table.rig.messages) == 1
        assert "too slow" in table.rig.messages[0]
        brick.times_ms = usual_ms
        table.until("move")


def test_a_word_deleted_from_the_brick_is_uploaded_again():
    with table_on("usb") as table:
        brick = table.start().rig.machine
        del brick.flash.files[english()["up"].name]
        assert "up" in table.point("up", 6)
        assert ours(brick) == contents(english())


@both_links
def test_quitting_without_a_link_says_how_to_unlock(link):
    with table_on(link) as table:
        table.start().rig.machine.drop_link()
        table.wait(60)
        table.rig.quit()
        table.wait(0.1)
        assert table.of("move") == []
        assert table.of("end", "result") == ["quit"]
        assert "hold grey for 2 seconds" in table.rig.messages[-1]
