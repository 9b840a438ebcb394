"""The teacher's list is read as a table, or refused. No test here reaches a host."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake_host.cli.brick_options import parse_hosts
from mindsnake_host.errors import MindSnakeError

LISTS = Path(__file__).with_name("lists")


def labels(path):
    return "|".join(it.label() for it in parse_hosts([f"@{path}"]))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "class.csv").write_bytes(text.encode())
        return labels(tmp_path / "class.csv")

    return read


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "cell-with-line-break": "Red (127.0.0.11)|Blue (127.0.0.12)",
        "empty-name": "127.0.0.11",
        "german-heading": "Rot (127.0.0.11)",
        "group-address-pupils": "Red (127.0.0.11)|Blue (127.0.0.12)",
        "hash-in-name": "C# Coders (127.0.0.11)|#Winners (127.0.0.12)",
        "password-column": "Red (127.0.0.11)",
        "robot-heading": "Red (127.0.0.11)",
        "title-row": "Red (127.0.0.11)",
    }.items(),
)
def test_a_teachers_file_is_read(name, expected):
    assert labels(LISTS / f"{name}.csv") == expected


@pytest.mark.parametrize(
    ("name", "complaint"),
    {
        "empty-address": "line 3: It has no address",
        "excel-1251": "line 2: .* not in UTF-8",
        "excel-1252": "line 3: .* not in UTF-8",
        "first-row-mistyped": "line 1: '127 0 0 11' is not a host",
        "same-address-twice": "line 2: 127.0.0.11 is on line 1 too",
    }.items(),
)
def test_a_teachers_file_is_refused(name, complaint):
    with pytest.raises(MindSnakeError, match=complaint):
        labels(LISTS / f"{name}.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_list_as_notepad_saves_it(tmp_path, encoding):
    text = "# Класс 5\r\n\r\n 10.0.0.11 \r\nEV3dev.local,\t# by the door\r\n10.0.0.11:22"
    (tmp_path / "class.txt").write_bytes(text.encode(encoding))
    hosts = parse_hosts([f"@{tmp_path}/class.txt", "10.0.0.12"])
    assert list(map(str, hosts)) == ["10.0.0.11", "ev3dev.local", "10.0.0.12"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10.0.0.11;\r\n;\r\n10.0.0.12;\r\n", "10.0.0.11|10.0.0.12"),
        ("Address\n10.0.0.11,\n,\n10.0.0.12,", "10.0.0.11|10.0.0.12"),
        ("sep=;\nКласс 5;\nGroup;IP\nTeam 2;10.0.0.11", "Team 2 (10.0.0.11)"),
        ('"IP address","Group"\n"10.0.0.11","Ann; Bo, ""Cy"""', 'Ann; Bo, "Cy" (10.0.0.11)'),
        ("№\tАдрес\tГруппа\tГде\n1\t10.0.0.11\tКрасные\tby the door", "Красные (10.0.0.11)"),
        ("#,Address,Group\n1,10.0.0.11,Red", "Red (10.0.0.11)"),
        ("10.0.0.11, Team #2 # by the door\n10.0.0.12,#2", "Team #2 (10.0.0.11)|#2 (10.0.0.12)"),
        ('# a,"b\n10.0.0.8#1, 10.0.0.9\nblue, Blue\n#10.0.0.9, Off', "10.0.0.8|Blue (blue)"),
        ("Host\nred, Red\nev3-blue", "Red (red)|ev3-blue"),
        (
            "red.school.example, Red\nme@[::1]:2222, Blue",
            "Red (red.school.example)|Blue ([::1]:2222)",
        ),
        ("Robotics\n02.01.2027\n10:30:00\nRoom 12\n10.0.0.11, Red", "Red (10.0.0.11)"),
        ("Pupils of 5b\nRed,10.0.0.11", "Red (10.0.0.11)"),
        (
            "Osoite;Ryhmä\n10.0.0.11;Ann, Bo\n10.0.0.12;Cy, Di",
            "Ann, Bo (10.0.0.11)|Cy, Di (10.0.0.12)",
        ),
        ("Host,Password\n10.0.0.11,s3cret", "10.0.0.11"),
        ("Pupils,IP\nAnn,10.0.0.11", "10.0.0.11"),
        ("Router,Address,Team name\n10.0.0.1,10.0.0.11,Red", "Red (10.0.0.11)"),
        (",Address,Group\n,10.0.0.11,Red", "Red (10.0.0.11)"),
        ('10.0.0.11,"Red\n10.0.0.12,"Blue"', '"Red (10.0.0.11)|Blue (10.0.0.12)'),
        ("10.0.0.11,\x1b[2JRed", "[2JRed (10.0.0.11)"),
    ],
    ids=lambda it: ascii(it[:16]),
)
def test_a_list_that_is_clear(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\n# none yet\n", "has 0 hosts"),
        ("10.0.0.11\n\n10.0.0.12 red\n", "line 3: '10.0.0.12 red' is not a host"),
        ("{\\rtf1\\ansi", "as plain text"),
        ("10.0.0.11;10.0.0.12", "line 1: It has two addresses"),
        ("10.0.0.11,Red\n10.0.0.12,10.0.0.13", "line 2: It has two addresses"),
        ("10.0.0,11\n10.0.0.12", "line 1: .* four numbers"),
        ("10.0.0.11 red\n10.0.0.12", "line 1: .* is not a host"),
        *((f"{it}, Red\n10.0.0.12, Blue", "line 1: ") for it in ("", "100011", "l0.0.0.11", "red")),
        ("Red, 10.0.011\nBlue, 10.0.0.12", "line 1: '10.0.011' is not a host"),
        ("Red,\nBlue, 10.0.0.12", "line 1: "),
        ("10 0 0 11, Team\n10.0.0.12, Blue", "line 1: .* is not a host"),
        ("10.0.0.11, Red\n10.0.0.l2, Blue", "line 2: .* a letter in place of a digit"),
        ("10.0.0.11, Red\n10.0.0.12; Blue", "line 2: .* same separator"),
        ("10.0.0.11, Red\nBlue, 10.0.0.12", "line 2: 'Blue' looks like a title"),
        ("10.0.0.11, Red\nTotal, 1", "line 2: 'Total' looks like a title"),
        ("10.0.0.11, Red\naddress, group\n10.0.0.12, Blue", "line 2: .* looks like a title"),
        ("10.0.0.11,,flat battery", 'line 1: .* none is headed "Group"'),
        ("10.0.0.11,Red\n10.0.0.12,Ann, Bo", 'line 2: .* none is headed "Group"'),
        ("Address,Colour,Pupils\n10.0.0.11,Red,Ann", 'line 1: .* none is headed "Group"'),
        ("Name,Group,Address\nAnn,Red,10.0.0.11", "line 1: Both 'Name' and 'Group'"),
        ("Address,Pupils,Group\n10.0.0.11,Ann, Bo,", "line 2: It has 4 cells"),
        ("Red,10.0.0.11\n#Winners,10.0.0.12", "line 2: The # in"),
        ("10.0.0.11, The #Winners", "line 1: The # in"),
        ('IP,Group,Notes\n10.0.0.11,Red,"old\n10.0.0.12,Blue,new"', "line 2: A quote begins"),
        ('IP,Notes\n10.0.0.11,"a\nb"\n,c', "line 4: It has no address"),
        ("10.0.0.11,\ufffd\ufffd", "not in UTF-8"),
        ("10.0.0.11," + "a" * 41, "up to 40 letters"),
        ("".join(f"10.0.0.{it}\n" for it in range(101)), "has 101 hosts"),
        ("a" * 70_000, "too large"),
    ],
    ids=lambda it: ascii(it[:16]),
)
def test_a_list_that_cannot_be_used(read, text, complaint):
    with pytest.raises(MindSnakeError, match=complaint):
        read(text)


@pytest.mark.parametrize("piece", [":", "1.", "a.", " ", '"', " #", "@", "1,"])
def test_a_very_long_line_is_refused(read, piece):
    with pytest.raises(MindSnakeError, match="line 2"):
        read(f"10.0.0.11\n!{piece * (60_000 // len(piece))}!")


def test_a_name_survives_its_address_being_given_again(tmp_path):
    for name in ("Red", "Blue"):
        (tmp_path / name).write_text(f"10.0.0.11, {name}")
    assert [it.group for it in parse_hosts([f"@{tmp_path}/Red", "10.0.0.11"])] == ["Red"]
    with pytest.raises(MindSnakeError, match="is Red in one list, and Blue in"):
        parse_hosts([f"@{tmp_path}/Red", f"@{tmp_path}/Blue"])


def test_a_brick_with_no_address_is_left_out_aloud(read, capsys):
    assert read("?, Red\n10.0.0.12, Blue") == "Blue (10.0.0.12)"
    assert "line 1: Red has no address" in capsys.readouterr().err


TEXTS = st.text("Redя1 ,;\"'\t\n.", max_size=12)


@given(
    groups=st.lists(TEXTS, min_size=1, max_size=4),
    note=TEXTS,
    headings=st.permutations(["Address", "Group", "Notes"]),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_spreadsheet_writes_is_read_back(
    tmp_path_factory, groups, note, headings, separator, quoting
):
    text = io.StringIO()
    writer = csv.DictWriter(text, headings, delimiter=separator, quoting=quoting)
    writer.writeheader()
    for at, group in enumerate(groups):
        writer.writerow({"Address": f"10.0.0.{at}", "Group": group, "Notes": note})
    (path := tmp_path_factory.getbasetemp() / "written.csv").write_bytes(text.getvalue().encode())
    assert [(it.name, it.group) for it in parse_hosts([f"@{path}"])] == [
        (f"10.0.0.{at}", " ".join(group.split())) for at, group in enumerate(groups)
    ]
