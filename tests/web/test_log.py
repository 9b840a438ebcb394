import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mindsnake.events import to_line
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.logs import read as log
from mindsnake_host.sim import simulate

START = (
    '{"t": 0, "event": "start", "format": 1, "rules": "standard", "level": 1, "body": [[1,1,1]]}'
)
MOVE = '{"t": 5, "event": "move", "direction": "up", "body": [[1, 2, 1], [1, 1, 1]]}'
END = '{"t": 9, "event": "end", "result": "wall", "length": 2}'


@pytest.fixture
def read(tmp_path):
    def read_lines(*lines, encoding="utf-8", newline="\n"):
        path = tmp_path / "game.jsonl"
        path.write_bytes(newline.join(lines).encode(encoding))
        return log.read(path)

    return read_lines


def test_a_recorded_log_keeps_every_move(read):
    events = simulate(games=2, seed=4)
    found = read("".join(map(to_line, events)))
    kept = [json.loads(line) for game in found.games for line in game.lines]
    assert [(game.result, game.length) for game in found.games] == [("win", 9)] * 2
    assert [it["body"] for it in kept if "body" in it] == [
        it["body"] for it in events if "body" in it
    ]
    assert found.notices == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends_do_not_matter(read, encoding, newline):
    assert read(START, MOVE, END, "", encoding=encoding, newline=newline) == read(START, MOVE, END)


def test_unknown_events_and_fields_are_ignored(read):
    strange = MOVE.replace("{", '{"mood": {"deep": [1]}, ')
    assert read(START, '{"event": "dance"}', strange, END) == read(START, MOVE, END)


def test_whole_numbers_may_have_a_point(read):
    assert read(START.replace("1", "1.0"), MOVE.replace("2", "2.0")) == read(START, MOVE)


def test_a_flat_log_without_a_size_gets_its_rules_board(read):
    start = START.replace("standard", "feast").replace("[1,1,1]", "[39,19,0]")
    assert json.loads(read(start).games[0].lines[0])["size"] == [40, 20, 1]


def test_a_log_cut_at_any_byte_of_its_last_line_goes_as_far_as_it_can(read):
    for length in range(1, len(END)):
        found = read(START, MOVE, END[:length])
        assert found.games[0].result is None
        assert found.games[0].length == 2
        assert found.notices == ["The log is cut off in line 3. It replays up to there."]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Connection closed.", "is not JSON"),
        ("[" * 50_000, "is not JSON"),
        ("[" * 200_000, "is too long"),
        ('{"event": 7}', "is not an event"),
        (MOVE.replace('"up"', '"north"'), "has no valid direction"),
        (MOVE.replace('"t": 5', '"t": NaN'), "has no valid t"),
        (MOVE.replace("[1, 2, 1]", "[1, 2]"), "has no valid body"),
        (MOVE.replace("[1, 2, 1]", "[1, 3, 1]"), "has a cell outside the board"),
        (MOVE.replace("[1, 2, 1],", "[1, 2, 1]," * 27), "has more cells than the board"),
    ],
    ids=lambda text: text[:30],
)
def test_a_damaged_line_is_named_and_left_out(read, line, fault):
    found = read(START, line, MOVE, END)
    assert found.notices == [f"Some of the log is left out: line 2 {fault}."]
    assert found.games == read(START, MOVE, END).games


def test_moves_after_a_damaged_start_do_not_join_the_game_before(read):
    found = read(START, START.replace('"level": 1', '"level": -1'), MOVE, END)
    assert [(game.length, game.result) for game in found.games] == [(1, None)]
    assert found.gaps == {"damaged": "2", "no_start": "3"}


def test_each_game_with_no_start_is_named(read):
    found = read(MOVE, MOVE, END, START, MOVE, END, MOVE, END)
    assert len(found.games) == 1
    assert found.notices == ["A game with no start is left out. Look at line 1, 7."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no game"),
        ('{"t": 0, "event": "menu"}', "holds no game"),
        (MOVE, "holds no game that has a start"),
        ("0.5 press left\n2 point up", "is not a game log: line 1 is not JSON"),
        (START.replace('"format": 1', '"format": 2'), "is in format 2, from a newer MindSnake"),
    ],
)
def test_other_files_are_refused_by_name(read, text, words):
    with pytest.raises(MindSnakeError, match=f"game.jsonl {words}"):
        read(text)


def test_a_folder_and_a_huge_file_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(MindSnakeError, match="Cannot read"):
        log.read(tmp_path)
    monkeypatch.setattr(log, "MAX_LOG_BYTES", len(START))
    with pytest.raises(MindSnakeError, match="the most that can be replayed"):
        read(START, MOVE)


PLAIN = st.none() | st.booleans() | st.integers() | st.floats() | st.text("up", max_size=3)
VALUES = PLAIN | st.lists(PLAIN | st.lists(PLAIN, max_size=4), max_size=4)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([START, MOVE, END]), st.data())
def test_any_value_in_any_field_is_read_or_refused(read, line, data):
    event = json.loads(line)
    event[data.draw(st.sampled_from([*event, "size", "score", "record"]))] = data.draw(VALUES)
    try:
        games = read(START, json.dumps(event), END).games
    except MindSnakeError:
        assert event["format"] > 1
    else:
        for kept in (kept for game in games for kept in game.lines):
            json.loads(kept, parse_constant=pytest.fail)  # JavaScript has no NaN in JSON
