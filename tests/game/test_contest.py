"""A contest is fair, whatever the pupil was doing when it began."""

import pytest

from mindsnake.store import Store
from mindsnake_host.session import Options
from mindsnake_host.sim import runner
from mindsnake_host.sim.direct import DirectRig
from tests.support.helpers import Table
from tests.support.racing import Pupil, crash, steer


def deploy(table, **changes):
    """As the brick's store tells the controller of one."""
    table.rig.session.saved.changes = changes


def test_a_contest_that_begins_while_the_list_is_open_counts():
    table = Table()
    table.press("up")
    table.hold("centre")
    deploy(table, contest=7)
    for button in ("right", "right", "right", "centre"):
        table.press(button)
    assert {"rules": "race", "seed": 7, "contest": 7}.items() <= table.of("start")[1].items()


def test_a_contest_that_begins_during_a_verdict_counts():
    table = Table().start()
    table.until("end")
    table.wait(1.5)
    table.press("left")
    deploy(table, contest=7)
    assert table.until("start")["contest"] == 7


def test_the_teachers_choice_outlasts_the_lesson():
    table = Table(rules="lesson")
    step = table.rig.step

    def deploy_in_the_lesson():
        step()
        if table.events[-1]["event"] == "move":
            deploy(table, rules="race")

    table.rig.step = deploy_in_the_lesson
    runner.play_bot(table.rig, 1, 1)
    table.press("centre")
    assert table.of("start", "rules") == ["lesson", "beat", "race"]
    assert "rules" not in table.of("choice", "setting")


@pytest.mark.parametrize(("rules", "seed", "contest"), [("race", 7, 7), ("standard", 1, None)])
def test_a_course_fixes_only_the_race(tmp_path, rules, seed, contest):
    (tmp_path / "settings.json").write_text('{"course": 7}')
    table = Table(rules=rules, folder=tmp_path)
    table.press("left")
    (start,) = table.of("start")
    assert (start["seed"], start.get("contest")) == (seed, contest)


def test_a_contest_that_begins_before_the_lessons_first_task_counts():
    table = Table(rules="lesson")
    table.press("centre", 3)
    deploy(table, contest=7)
    table.press("centre")
    assert table.of("start", "rules") == ["race"]


@pytest.mark.parametrize("settings", ['{"contest": 7}', '{"list": ["standard"]}'])
def test_no_lesson_is_offered_where_the_list_has_none(tmp_path, settings):
    (tmp_path / "settings.json").write_text(settings)
    table = Table(
        lambda robot, _, *rest, folder: DirectRig(robot, Options(), *rest, folder), folder=tmp_path
    )
    assert {"rest", "list_hint"} & set(table.wait(60)) == {"rest"}


def test_in_a_contest_the_record_is_that_contests_in_this_class(tmp_path):
    first = Pupil(tmp_path, rules="race").race(9)
    assert first.of("end", "record") == [True]
    second = Pupil(tmp_path, contest=7).race(5).race(3)
    assert second.of("end", "record") == [True, False]
    assert second.of("end")[1]["best"]["length"] == 5
    again = Pupil(tmp_path, contest=7).race(3)
    assert (again.of("end", "record"), again.of("start", "attempt")) == ([False], [3])
    for settings in ({"contest": 8}, {"contest": 7, "class": {"began_s": 1}}):
        other = Pupil(tmp_path, **settings).race(2)
        assert (other.of("end", "record"), other.of("start", "attempt")) == ([True], [1])
    assert Store(str(tmp_path), pytest.fail).records()["race"]["length"] == 9


def test_a_race_that_a_new_class_interrupts_stays_the_earlier_classs(tmp_path):
    pupil = Pupil(tmp_path, contest=7).race(3, ends=False)
    assert Store(str(tmp_path), pytest.fail).change_settings(
        {"class": {"began_s": 1, "after_game": 1}}
    )
    pupil.rig.session._store.refresh()
    crash(steer(pupil, 6)).race(2)
    assert (pupil.of("end")[-1]["record"], pupil.of("start", "attempt")) == (True, [1, 1])
