"""What a link asks for."""

import json
from dataclasses import replace
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsnake.games.snake.missions.plan import MISSIONS
from mindsnake_host.session import Options
from mindsnake_host.site import address
from tests.site.harness import pairs

LAST = len(MISSIONS)


def read(query):
    return address.read(pairs(query))


def asked(query):
    return replace(read(query).options, seed=0)


@pytest.mark.parametrize(
    "query",
    [
        "?contest=1203&pace=slow&voice=ru",
        "?VOICE=RU&Pace=%20Slow+&contest=01203%C2%A0&",
        "?fbclid=x&contest=7&contest=1203&pace=slow&voice=ru",
        "?contest=1203&amp;pace=slow&amp;amp;voice=ru",
        "?contest%3D1203%26pace%3Dslow%26amp%3Bvoice%3Dru",
        "?contest%253D1203&pace%3Dslow&voice=ru",
        "??contest=1203&pace=slow&voice=ru&demo=0",
        "?contest=1203&pace=slow&voice=ru&utm_source=list&utm_content=a%26rules%3Dfly&gclid=1&si=2",
        "?contest=1203&pace=slow&voice=ru&usp=sharing&authuser=0&ref=race&s=09&_ga=1&from=x&=",
    ],
)
def test_a_link_reads_however_it_was_typed(query):
    assert asked(query) == Options(voice="ru", seed=0, pace="slow", contest=1203)
    assert read(query).faults("en") == []
    assert (set(read(query).parts), read(query).is_demo) == ({"contest", "pace", "voice"}, False)


@pytest.mark.parametrize(
    ("part", "advice"),
    [
        ("contest=-1", "number of up to 12 digits"),
        ("contest=", "number"),
        ("contest=1234567890123", "number"),
        ("seed=1e3", "number"),
        ("rules=<b>{why}", "practice, standard, race"),
        *((f"mission={it}", f"There are missions 1 to {LAST}.") for it in (0, LAST + 1, "x")),
        ("voice=../en", "en, ru"),
        ("demo=maybe", "demo alone"),
        *(
            (part, "these parts: contest, seed, rules, mission, pace, voice, list, demo")
            for part in (
                "contst=1203",
                "rule=fly",
                "vioce=ru",
                "contest:1203",
                "1203",
                "level=2",
                "fly",
            )
        ),
        ("list=race,chess", "Give all, or some of: lesson"),
    ],
)
def test_a_wrong_part_is_named_and_the_rest_holds(part, advice):
    query = f"?{part}&pace=slow"
    (fault,) = read(query).faults("en")
    assert f"“{part}”" in fault
    assert advice in fault
    assert asked(query) == Options(seed=0, pace="slow")
    assert f"«{part}»" in read(query).faults("ru")[0]


@pytest.mark.parametrize("value", ["", "=", "=1", "=True", "=yes", "=0", "=false", "=No", "=off"])
def test_demo_can_be_turned_on_and_off(value):
    link = read(f"?demo{value}")
    assert (link.is_demo, link.faults("en")) == (value in ("", "=", "=1", "=True", "=yes"), [])


@given(st.lists(st.tuples(st.sampled_from(["", "amp;", "list", "seed=1&"]), st.text(), st.text())))
def test_any_link_gets_a_few_short_lines_and_its_parts_read_as_it_does(parts):
    link = address.read(json.dumps([(start + name, value) for start, name, value in parts]))
    faults = link.faults("en")
    assert len(faults) <= 10
    assert all(len(it) < 200 and it.isprintable() for it in faults)
    again = read(urlencode(link.parts))
    assert (again.parts, again.refused) == (link.parts, [])


def test_parts_that_do_not_go_together():
    assert asked("?contest=5&rules=standard") == Options(seed=0, contest=5)
    assert "its own rules" in read("?contest=5&rules=standard").faults("en")[0]
    assert "only in the cube" in read("?demo&rules=plc").faults("en")[0]


@given(st.sampled_from(["contest", "seed", "rules", "pace", "voice", "list"]), st.text())
def test_any_value_is_taken_or_gets_one_short_line(name, value):
    faults = read(f"?{name}={quote(value * 20)}").faults("en")
    assert len(faults) <= 1
    assert all(len(it) < 200 and it.isprintable() for it in faults)
