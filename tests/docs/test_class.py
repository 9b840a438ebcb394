"""The class's timetable fills its 45 minutes, and leaves slow pupils the time that they need."""

import re

import pytest

from tests.docs.test_docs import read
from tests.support import slow_pupils

SLOWEST = slow_pupils.PUPILS[-1]
ROWS = re.findall(r"^\| (\d+)–(\d+) \| \*\*(.*?)\.\*\*", read("class.md"), re.MULTILINE)
MINUTES = {part: int(end) - int(start) for start, end, part in ROWS}


def test_the_parts_follow_each_other_from_minute_0_to_45():
    starts, ends, _ = zip(*ROWS, strict=True)
    assert [*starts, "45"] == ["0", *ends]


@pytest.mark.parametrize("seed", range(2))
def test_the_slowest_pupil_finishes_the_lesson_in_time(seed):
    allowed = MINUTES["The lesson"]
    assert allowed / 2 < slow_pupils.lesson_minutes(SLOWEST, seed) < allowed


def test_the_slowest_pupil_has_time_for_three_races():
    assert MINUTES["The race"] == slow_pupils.RACE_MINUTES
    assert len(slow_pupils.races(SLOWEST, seed=0)) >= 3
