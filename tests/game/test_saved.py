import errno
import json
import os
import re
import subprocess
import sys
from unittest.mock import DEFAULT, Mock

import pytest

from mindsnake.saved import DEFAULTS
from mindsnake.store import Store, write_whole
from mindsnake_host.ev3.hosts import Host, KnownKeys
from mindsnake_host.files import SharedStore
from tests.support.helpers import Table, eat_first_food, needs_unix

# Format 1, as released. Every later version must open these whole.
SETTINGS_1 = """{"format": 1, "head": "original", "rules": "endless", "seed": 7, "sign_a": -1,
"sign_b": 1, "swapped": true, "volume": 60}"""
RECORDS_1 = '{"format": 1, "standard": {"length": 9, "moves": 21, "score": 8}}'


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def store(tmp_path, warnings):
    return SharedStore(str(tmp_path), warnings.append)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_format_1_opens_however_it_was_saved(store, tmp_path, warnings, encoding):
    text = SETTINGS_1.replace("\n", "\r\n\r\n").replace('"rules": "endless', '"Rules": "ENDLESS')
    (tmp_path / "settings.json").write_bytes(text.encode(encoding))
    (tmp_path / "records.json").write_bytes(RECORDS_1.encode(encoding))
    assert {"format": 1, **store.settings()} == DEFAULTS | json.loads(SETTINGS_1)
    assert {"format": 1, **store.records()} == json.loads(RECORDS_1)
    assert warnings == []


@pytest.mark.parametrize("data", [b"", b'{"volu', b"[1]", b"[" * 5000, b"{}" + b" " * 70_000])
def test_a_damaged_file_is_set_aside_and_never_overwritten(store, tmp_path, warnings, data):
    for copy in (1, 2):
        (tmp_path / "settings.json").write_bytes(data)
        assert store.settings() == DEFAULTS
        store({"event": "volume", "percent": 30})
        assert (tmp_path / f"settings.json.damaged-{copy}").read_bytes() == data
    assert store.settings()["volume"] == 30
    assert len(warnings) == 2


def test_one_wrong_value_does_not_cost_the_others(store, tmp_path, warnings):
    (tmp_path / "settings.json").write_text('{"volume": "loud", "sign_a": -1, "mine": 1}')
    assert store.settings() == store.settings() == DEFAULTS | {"sign_a": -1, "mine": 1}
    assert warnings == [
        "settings.json has a wrong value for 'volume'. It is kept as settings.json.damaged-1. "
        "To get it all back, correct that file and rename it to settings.json."
    ]


def test_a_newer_format_is_read_and_left_alone(store, tmp_path, warnings):
    (tmp_path / "settings.json").write_text(text := '{"format": 2, "volume": 40}')
    store({"event": "volume", "percent": 30})
    assert store.settings()["volume"] == 40
    assert (tmp_path / "settings.json").read_text() == text
    assert warnings == [
        "settings.json is from a newer MindSnake, so it is left as it is and nothing is saved."
    ]


def test_a_record_is_the_longest_snake_and_then_the_fewest_moves(store):
    for length, moves in [(5, 20), (4, 3), (5, 18), (5, 19)]:
        store({"event": "record", "rules": "endless", "length": length, "moves": moves, "score": 4})
    assert store.records() == {"endless": {"length": 5, "moves": 18, "score": 4}}


@pytest.mark.parametrize(
    "entry",
    [
        *({"sign_a": it} for it in (0, 2, -2, True)),
        *({"sign_b": 0}, {"swapped": 1}, {"head": "owl"}, {"rules": "chess"}, {"rules": []}),
        *({"volume": 101}, {"volume": -1}, {"seed": -1}, {"seed": 2**53}, {"seed": 1.5}),
    ],
    ids=str,
)
def test_a_value_out_of_range_is_refused(store, tmp_path, warnings, entry):
    (tmp_path / "settings.json").write_text(json.dumps(entry))
    assert store.settings() == DEFAULTS
    assert "wrong value" in warnings[0]


def test_a_trailing_comma_is_named_and_the_advice_brings_all_back(store, tmp_path, warnings):
    path = tmp_path / "settings.json"
    path.write_text('{\n  "sign_a": -1,\n  "volume": 60,\n}\n')
    assert store.settings() == DEFAULTS
    assert "has a mistake in line" in warnings[0]
    assert warnings[0].split("line ")[1][0] in "34"  # Python 3.13 names the comma's own line
    path.write_text(path.with_name("settings.json.damaged-1").read_text().replace("60,", "60"))
    assert store.settings() == DEFAULTS | {"sign_a": -1, "volume": 60}


def test_keys_that_are_not_ours_are_kept_to_the_letter(store, tmp_path, warnings):
    theirs = {"Class ": "5B", "Notes": {"Robot": [1]}}
    for name in ("settings.json", "records.json"):
        (tmp_path / name).write_text(json.dumps(theirs))
    store({"event": "volume", "percent": 30})
    store({"event": "record", "rules": "endless", "length": 2, "moves": 3, "score": 1})
    for name in ("settings.json", "records.json"):
        assert theirs.items() < json.loads((tmp_path / name).read_text()).items()
    assert list(store.records()) == ["endless"]
    assert warnings == []


def test_newer_host_keys_are_read_and_left_alone(home):
    home.mkdir()
    (home / "host-keys.json").write_text(text := '{"format": 2, "keys": {"a": "old"}}')
    assert not KnownKeys().remember(Host.parse("b"), "new")
    assert KnownKeys().get(Host.parse("a")) == "old"
    assert (home / "host-keys.json").read_text() == text


WRITER = """
import sys
from mindsnake.store import Store, write_whole
from mindsnake_host.ev3.hosts import Host, KnownKeys
from mindsnake_host.files import SharedStore, home
keys, store = KnownKeys(), SharedStore(str(home()), sys.exit)
print(flush=True)
input()
for name in (sys.argv[1] + str(it) for it in range(40)):
    keys.remember(Host.parse(name), "key")
    store({"event": "record", "rules": name, "length": 2, "moves": 3, "score": 1})
"""


def test_two_processes_with_one_home_lose_nothing(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, it], **pipes) for it in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(json.loads((home / "host-keys.json").read_text())["keys"]) == 80
    assert len(SharedStore(str(home), pytest.fail).records()) == 80


def test_a_record_that_another_process_reached_first_is_not_claimed(tmp_path):
    first, second = Table(folder=tmp_path).start(), Table(folder=tmp_path).start()
    for table in (first, second):
        eat_first_food(table)
    assert [table.until("end")["record"] for table in (first, second)] == [True, False]


def test_a_seed_in_the_settings_is_every_games(tmp_path):
    (tmp_path / "settings.json").write_text('{"seed": 7}')
    table = Table(folder=tmp_path)
    for _ in range(2):
        table.start().wait(30)
    assert table.of("start", "seed") == [7, 7]


def test_a_brick_reads_utf_8_with_a_bom_stray_bytes_and_no_break_spaces(tmp_path):
    data = '\ufeff{"Format":\xa01, " PACE": " Slow", "note": "X"}'.encode().replace(b"X", b"\xe9")
    (tmp_path / "settings.json").write_bytes(data)
    settings = Store(str(tmp_path), pytest.fail).settings()
    assert settings == DEFAULTS | {"pace": "slow", "note": "\ufffd"}


@pytest.mark.parametrize(
    "entry",
    [{"volume": 0}, {"volume": 100}, {"seed": 0}, {"contest": 2**53 - 1}, {"sign_b": -1}],
    ids=str,
)
def test_a_value_at_its_limit_is_kept_and_written_for_people(store, tmp_path, warnings, entry):
    assert store.change_settings(entry) is True
    assert store.settings() == DEFAULTS | entry
    written = json.dumps(DEFAULTS | entry | {"format": 1}, indent=2, sort_keys=True) + "\n"
    assert (tmp_path / "settings.json").read_text() == written
    assert warnings == []


@pytest.mark.parametrize("wrong", [{"length": -1}, {"moves": None}, {"time_ms": "1"}], ids=str)
def test_a_wrong_record_costs_no_other(store, tmp_path, warnings, wrong):
    right = {"length": 0, "moves": 0, "score": 0}
    records = {"race": right | wrong, "practice": 1, "Endless": right}
    (tmp_path / "records.json").write_text(json.dumps(records))
    assert store.records() == store.records() == {"endless": right}
    assert warnings[0].startswith("records.json has a wrong value for 'practice', 'race'. ")


@pytest.mark.parametrize(("size", "warned"), [(65_536, []), (65_537, ["settings.json is damaged"])])
def test_the_limit_on_a_file(store, tmp_path, warnings, size, warned):
    (tmp_path / "settings.json").write_bytes(b"{}".ljust(size))
    store.settings()
    assert [it.partition(". ")[0] for it in warnings] == warned


def test_a_file_that_cannot_be_read_or_moved_is_told_of_once(
    store, tmp_path, warnings, monkeypatch
):
    (tmp_path / "records.json").mkdir()
    (tmp_path / "settings.json").write_text("[]")
    monkeypatch.setattr("os.rename", lambda *_: open(tmp_path / "no/such"))  # noqa: SIM115, PTH123
    assert [store.records(), store.records()] == [{}, {}]
    assert store.change_settings({"volume": 10}) is False
    assert re.fullmatch(r"records.json cannot be read \([A-Z][a-z ]+\), so it .*", warnings[0])
    assert warnings[1:] == [
        "settings.json is damaged, so it is left as it is and nothing is saved."
    ]


def test_a_full_disk_is_told_of_once_and_leaves_no_draft(store, tmp_path, warnings, monkeypatch):
    def fsync(descriptor):
        raise OSError(28, "No space left")

    write_whole(str(tmp_path / "settings.json"), b"{}")
    monkeypatch.setattr("os.fsync", fsync)
    assert [store.change_settings({"volume": it}) for it in (10, 20)] == [False, False]
    assert [it.name for it in tmp_path.glob("s*")] == ["settings.json"]
    assert warnings == [
        "Cannot save settings.json (No space left). Play goes on; check that the card or disk has "
        "room and is not read-only."
    ]


@needs_unix
def test_a_network_drive_with_no_locks_is_saved_to(tmp_path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(errno.ENOLCK, "No locks")))
    assert SharedStore(tmp_path, pytest.fail).change_settings({"pace": "slow"})


@pytest.mark.parametrize(("refusals", "is_saved"), [(1, True), (99, False)])
def test_a_rename_that_an_antivirus_refuses_is_tried_for_a_moment(
    store, monkeypatch, refusals, is_saved
):
    refusing = Mock(wraps=os.replace, side_effect=[PermissionError] * refusals + [DEFAULT])
    monkeypatch.setattr("os.replace", refusing)
    monkeypatch.setattr("time.sleep", lambda _: None)
    assert store.change_settings({"pace": "slow"}) is is_saved
    assert (store.settings()["pace"] == "slow") is is_saved


def test_only_another_programs_changes_are_handed_on(store, tmp_path):
    saved, other = store.load({"rules": "race"}), Store(str(tmp_path), pytest.fail)
    store({"event": "volume", "percent": 30})
    for change in ({"seed": 4}, {"pace": "slow"}):
        other.change_settings(change)
        store.refresh()
    assert saved.changes == {"seed": 4, "pace": "slow"}
