"""How `mindsnake find FILE` rewrites a list, given the bricks that answered."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3 import class_list, list_update
from mindsnake_host.ev3.hosts import Host
from tests.support.helpers import needs_unix


def bricks(names):
    """`names` has the name that each brick keeps, by the last number of its address."""
    return [[replace(Host.parse(f"10.0.0.{at}"), group=it)] for at, it in names.items()]


def updated(text, names):
    return list_update.updated(class_list.parse(text, Path()), bricks(names))[0]


@pytest.mark.parametrize(
    ("before", "names", "after"),
    [
        ("", {1: "Red", 2: ""}, "10.0.0.1,Red\n10.0.0.2\n"),
        (
            "# 5b\r\n10.0.0.1, Red  # by the door\r\n\r\nme@10.0.0.2, blue",
            {1: "Blue", 2: "Red"},
            "# 5b\r\n10.0.0.2, Red  # by the door\r\n\r\nme@10.0.0.1, blue",
        ),
        (
            'Robots;;\r\nGroup;Pupils;IP\r\nRed;"Ann\nBo";"10.0.0.1"',
            {7: "Red", 8: "A;B"},
            'Robots;;\r\nGroup;Pupils;IP\r\nRed;"Ann\nBo";10.0.0.7\r\n"A;B";;10.0.0.8\r\n',
        ),
        ("10.0.0.1, Red\n10.0.0.2, Blue\n", {2: "Blue"}, None),
        ("10.0.0.1, Red\n10.0.0.2, Blue\n", {2: "Red"}, "10.0.0.2, Red\n?, Blue\n"),
        ("10.0.0.2, Red\n?, Blue\n", {5: "Blue"}, "10.0.0.2, Red\n10.0.0.5, Blue\n"),
        ("10.0.0.1, Red\n", {1: ""}, None),
        ("10.0.0.1, Crimson\n", {1: "Red"}, None),
        ("red.local, Red\n", {1: "Red"}, None),
        ("10.0.0.1#old\n10.0.0.1\n", {1: "Red"}, "10.0.0.1,Red # old\n10.0.0.1,Red\n"),
        (
            "Host,Password\n10.0.0.1,x\n",
            {1: "Red", 2: "Blue"},
            "Host,Password\n10.0.0.1,x\n10.0.0.2,\n",
        ),
        ("", {1: "=1+1", 2: "10.0.0.9"}, "10.0.0.1\n10.0.0.2\n"),
    ],
    ids=[
        *("new", "swapped", "spreadsheet", "one is off", "its address is taken", "it is back"),
        *("not named yet", "to be renamed", "a host's name", "no names", "no column", "odd names"),
    ],
)
def test_an_address_follows_its_name_and_all_else_stays(before, names, after):
    assert updated(before, names) == (after or before)


NAMES = st.sampled_from(["", "Red", "Blue", "C# Coders", "#1", 'A, "B"', "Зелёные", "Team"])
CLASSES = st.dictionaries(st.integers(1, 6), NAMES, max_size=5)


@given(CLASSES, CLASSES, st.sampled_from(",;\t"), st.permutations(["Address", "Group", "Notes"]))
def test_no_line_is_lost_and_every_brick_is_listed(typed, found, separator, headings):
    lines = [separator.join(headings)]
    for at, name in typed.items():
        row = {"Address": f"10.0.0.{at}", "Group": name.replace('"', '""'), "Notes": f"note {at}"}
        lines.append(separator.join(f'"{row[it]}"' for it in headings))
    text = updated("\n".join(lines), found)
    entries = class_list.parse(text, Path()).entries
    assert len(entries) >= len(typed)
    for entry, (at, name) in zip(entries, typed.items(), strict=False):
        assert entry.row[headings.index("Notes")] == f"note {at}"
        assert entry.group == name or not name
        if name and list(typed.values()).count(name) == list(found.values()).count(name) == 1:
            assert found[int(entry.host.name.rpartition(".")[2])] == name
    addresses = [it.host.name for it in entries if it.host]
    assert all(addresses.count(f"10.0.0.{at}") == 1 for at in found)
    assert updated(text, found) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_the_encoding_stays(tmp_path, encoding):
    (path := tmp_path / "class.txt").write_text("# Класс\n10.0.0.1, Red\n", encoding)
    list_update.update(path, bricks({2: "Red"}))
    assert path.read_text(encoding) == "# Класс\n10.0.0.2, Red\n"


def test_a_failed_write_leaves_the_list_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "class.txt").write_text("10.0.0.1, Red\n")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(MindSnakeError, match="No space left"):
        list_update.update(path, bricks({2: "Red"}))
    assert [it.read_text() for it in tmp_path.glob("class*")] == ["10.0.0.1, Red\n"]


@needs_unix
def test_a_private_list_behind_a_link_stays_so(tmp_path):
    (real := tmp_path / "real.txt").write_text("10.0.0.1, Red\n")
    real.chmod(0o600)
    (tmp_path / "class.txt").symlink_to(real)
    list_update.update(tmp_path / "class.txt", bricks({2: "Red"}))
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("10.0.0.2, Red\n", 0o600)
