"""Nothing goes to a host key that was never seen, without a yes."""

import asyncio
import os
import subprocess
import sys

import pytest

from mindsnake_host.ev3.classroom import Classroom
from mindsnake_host.ev3.hosts import Host

DEPLOY = [sys.executable, "-m", "mindsnake_host", "deploy", "--remove"]


def was_sent_a_password(brick):
    return " password for " in (brick.folder / "log").read_text()


async def greet(host, connection):
    return (await connection.run("echo hello")).stdout.strip()


class Teacher:
    """Says yes to the keys of the `own` bricks."""

    def __init__(self, bricks, own=(), accepts_new_key=False):
        self.questions, self._own = [], [it.fingerprint for it in own]
        self.hosts = [Host.parse(it.host) for it in bricks]
        self.classroom = Classroom(
            self.hosts, self._password, self._key, lambda *_: None, accepts_new_key
        )

    def _password(self):
        self.questions.append("password")
        return "maker"

    def _key(self, host, fingerprint, is_first):
        self.questions.append(fingerprint)
        return fingerprint in self._own

    def visit(self):
        results = {}
        self.classroom.visit(greet, results.__setitem__)
        return [str(results[it]) for it in self.hosts]

    def visit_later(self, at):
        return str(asyncio.run(self.classroom.visit_without_asking(self.hosts[at], greet)))


def test_with_no_terminal_a_stranger_in_the_list_gets_nothing(new_brick, mindsnake):
    brick, stranger = new_brick(), new_brick(is_new=True, key_name="strangers-key")
    result = mindsnake("deploy", "--remove", stranger.host, brick.host)
    assert was_sent_a_password(brick)
    assert not was_sent_a_password(stranger)
    assert f"{stranger.host}: FAILED. Its host key, {stranger.fingerprint}, is new" in result.stderr
    assert mindsnake("deploy", "--remove", stranger.host, "--new-key").exit_code == 0


def test_an_ssh_key_does_not_make_a_new_host_key_known(trusted, mindsnake, home):
    """Otherwise a host could accept any ssh key today, and ask for the password tomorrow."""
    (home / "host-keys.json").unlink()
    assert mindsnake("deploy", "--remove", trusted.host).exit_code == 1
    assert not (home / "host-keys.json").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "is_sent"), [("\n", False), ("y\n", True)])
def test_at_a_terminal_it_asks_and_enter_means_no(new_brick, typed, is_sent):
    brick, (terminal, far_end) = new_brick(is_new=True), os.openpty()
    with subprocess.Popen(
        [*DEPLOY, brick.host], stdin=far_end, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        shown = b""
        try:
            for question, answer in ((b"[y/N]", typed), (b"changed it)", "\n")):
                while question not in shown and (more := process.stderr.read1()):
                    shown += more
                os.write(terminal, answer.encode())
            process.communicate(timeout=60)
        finally:
            process.kill()  # Popen would wait for ever, if a question were still open
    os.close(terminal)
    os.close(far_end)
    assert brick.fingerprint.encode() in shown
    assert was_sent_a_password(brick) == is_sent
    assert process.returncode == (0 if is_sent else 1)


def test_one_question_for_each_key_and_none_next_time(new_brick):
    own = [new_brick(is_new=True), new_brick(is_new=True)]
    strangers = [new_brick(is_new=True, key_name="strangers-key") for _ in range(2)]
    teacher = Teacher([*own, *strangers], own)
    assert [it == "hello" for it in teacher.visit()] == [True, True, False, False]
    expected = [own[0].fingerprint, strangers[0].fingerprint, "password"]
    assert sorted(teacher.questions) == sorted(expected)
    assert not any(map(was_sent_a_password, strangers))
    next_week = Teacher(own)
    assert next_week.visit() == ["hello", "hello"]
    assert next_week.questions == ["password"]


@pytest.mark.parametrize("accepts_new_key", [False, True])
def test_later_visits_use_the_answers_and_never_ask(new_brick, accepts_new_key):
    first, late, stranger = bricks = [new_brick(is_new=True) for _ in range(3)]
    late.stop()
    stranger.stop()
    teacher = Teacher(bricks, [first], accepts_new_key)
    assert teacher.visit()[0] == "hello"
    asked = list(teacher.questions)
    late.start()
    stranger.start("strangers-key")
    teacher.classroom.require_password()
    assert teacher.visit_later(1) == "hello"
    assert "is new to this computer" in teacher.visit_later(2)
    assert not was_sent_a_password(stranger)
    assert teacher.questions == asked


def test_a_later_visit_with_no_password_is_that_hosts_error(brick):
    teacher = Teacher([brick])
    assert "none was given" in teacher.visit_later(0)
    assert teacher.questions == []
    teacher.classroom.require_password()
    assert teacher.visit_later(0) == "hello"


def test_a_brick_that_was_off_is_still_offered_the_ssh_key(trusted):
    teacher = Teacher([trusted])
    trusted.stop()
    assert "It refuses ssh" in teacher.visit_later(0)
    trusted.start()
    assert teacher.visit_later(0) == "hello"
