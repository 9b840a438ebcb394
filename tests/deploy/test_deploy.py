import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import mindsnake as package
from mindsnake_host import voices
from mindsnake_host.ev3.hosts import Host
from mindsnake_host.sim import runner
from tests.support.helpers import PYTHON_35, Table, free_port, wait_until

PROMPT = "The bricks' password"


def launch(folder):
    from mindsnake_host.sim.ev3.rig import Ev3Rig, Launch  # noqa: PLC0415 - not on Windows

    assert os.access(folder / "play", os.X_OK)
    return Table(Ev3Rig, folder=folder, launch=Launch(PYTHON_35))


def assert_starts(brick):
    with launch(brick.game) as table:
        assert table.start().of("start")
        assert table.rig.screen == []


def settings(folder):
    return json.loads((folder / "settings.json").read_text())


def test_deploy_then_win_on_the_deployed_copy(brick, mindsnake):
    (brick.home / "random.py").write_text("raise SystemExit('a pupil wrote this')")
    result = mindsnake("deploy", brick.host, "--seed", 7, "--volume", 60, "--head", "original")
    assert result.exit_code == 0
    assert f"{brick.host}: ready: MindSnake {package.__version__}, voice en" in result.stdout
    assert "maker" not in result.output + (brick.folder / "log").read_text()
    sources, compiled = (len(list(brick.game.rglob(it))) for it in ("*.py", "*.cpython-35.pyc"))
    assert sources == compiled > 20
    with launch(brick.game) as table:
        runner.play_bot(table.rig, 2, 1)
        assert table.of("end", "result") == ["win", "win"]
        assert table.of("start", "seed") == [7, 7]
        assert table.rig.machine.card.volume_percent == 60


def test_a_class_with_one_dead_brick_and_one_question(new_brick, mindsnake):
    bricks, dead = [new_brick() for _ in range(3)], f"127.0.0.1:{free_port()}"
    result = mindsnake("deploy", dead, *(f"robot@{it.host}" for it in bricks), password="")
    assert result.exit_code == 1
    assert result.stderr.count(PROMPT) == 1
    assert f"{dead}: FAILED. It refuses ssh. Check" in result.stderr
    assert "1 of 4 failed" in result.stderr
    assert all(f"{it.host}: ready" in result.stdout for it in bricks)


def test_a_brick_that_never_answers_is_given_up(brick, mindsnake, monkeypatch):
    monkeypatch.setattr("mindsnake_host.ev3.ssh.CONNECT_S", 1)
    brick._server.send_signal(19)
    result = mindsnake("deploy", brick.host)
    brick._server.send_signal(18)
    assert "FAILED. No answer" in result.stderr


def test_a_wrong_password_is_asked_for_once(new_brick, mindsnake):
    bricks = [new_brick(), new_brick()]
    result = mindsnake("deploy", *(it.host for it in bricks), password="hunter2")
    assert result.stderr.count(PROMPT) == 1
    assert result.stderr.count("was refused") == 2
    assert "hunter2" not in result.output
    assert not any(it.game.exists() for it in bricks)


def test_a_key_needs_no_password(trusted, mindsnake):
    result = mindsnake("deploy", trusted.host)
    assert result.exit_code == 0
    assert PROMPT not in result.output


@pytest.mark.parametrize("is_crowded", [False, True])
def test_an_agent_works_and_a_crowded_one_falls_back_on_the_password(
    trusted, laptop, mindsnake, monkeypatch, is_crowded
):
    keys = [laptop / f"other{it}" for it in range(7)] if is_crowded else []
    for key in keys:
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    monkeypatch.setenv("SSH_AUTH_SOCK", str(laptop / "agent"))
    with subprocess.Popen(["ssh-agent", "-D", "-a", laptop / "agent"]) as agent:
        try:
            wait_until((laptop / "agent").exists, "no agent")
            subprocess.run(["ssh-add", "-q", *keys, laptop / ".ssh/id_ed25519"], check=True)
            shutil.rmtree(laptop / ".ssh")
            result = mindsnake("deploy", trusted.host)
        finally:
            agent.terminate()
    assert result.exit_code == 0
    assert (PROMPT in result.output) == is_crowded


@pytest.mark.parametrize("line", ["IdentityFile ~/gone", "IdentityFile ~/.ssh/config", "Port x"])
def test_a_stale_ssh_config_does_not_stop_a_deploy(brick, laptop, mindsnake, line):
    (laptop / ".ssh/config").write_text(f"Host *\n  {line}\n")
    assert mindsnake("deploy", brick.host).exit_code == 0


def test_progress_counts_what_the_brick_has_received(brick, mindsnake, cable):
    result = mindsnake("deploy", cable(brick, 400_000)[0])
    assert "MB: 0%" in result.stderr
    assert "MB: 25%" not in result.stderr


def test_a_new_key_is_shown_and_a_changed_one_refused(brick, mindsnake):
    listed = subprocess.check_output(["ssh-keygen", "-lf", brick.folder / "key.pub"], text=True)
    assert f"new host key {listed.split()[1]}, remembered" in mindsnake("deploy", brick.host).stderr
    assert "host key" not in mindsnake("deploy", brick.host).stderr
    brick.stop()
    brick.start()
    refused = mindsnake("deploy", brick.host)
    assert refused.exit_code == 1
    assert PROMPT not in refused.output
    assert "addresses get reused" in refused.stderr
    assert mindsnake("deploy", brick.host, "--new-key").exit_code == 0
    assert mindsnake("deploy", brick.host).exit_code == 0


def test_settings_records_and_the_voice_survive(brick, mindsnake):
    mindsnake("deploy", brick.host, "--voice", "RU", "--rules", "endless", "--seed", 3)
    (brick.game / "records.json").write_text(records := '{"format": 1}')
    assert "voice ru" in mindsnake("deploy", brick.host, "--no-seed", "--volume", 50).stdout
    saved = settings(brick.game)
    assert saved["rules"] == "endless"
    assert saved["seed"] is None
    assert saved["volume"] == 50
    assert (brick.game / "records.json").read_text() == records
    (up,) = brick.game.rglob("up.wav")
    assert up.read_bytes() == voices.load("ru").wav_path("up").read_bytes()


def test_a_full_card_keeps_the_old_game(new_brick, mindsnake):
    brick = new_brick(card_bytes=8_000_000)
    mindsnake("deploy", brick.host)
    before = brick.releases()
    (brick.game.parent / "film").write_bytes(bytes(shutil.disk_usage(brick.game).free - 500_000))
    result = mindsnake("deploy", brick.host)
    assert result.exit_code == 1
    assert "The card is full" in result.stderr
    assert brick.releases() == before
    assert_starts(brick)


POWER_CUT = """
import os
name, left = os.environ["CUT_AT"].split(":")
real, calls = getattr(os, name), []
def cut(*args, **kwargs):
    calls.append(args)
    if len(calls) == int(left):
        os.kill(os.getpid(), 9)
    return real(*args, **kwargs)
setattr(os, name, cut)
"""


@pytest.mark.parametrize(
    "call", ["mkdir:9", "fsync:1", "chmod:1", "sync:1", "sync:2", "unlink:5", "rmdir:2"]
)
def test_a_power_cut_at_each_stage_leaves_a_game_that_starts(brick, mindsnake, call):
    """In order: unpacking, settings, the launcher, before and after the swap, cleaning up."""
    mindsnake("deploy", brick.host)
    (brick.bin / "sitecustomize.py").write_text(POWER_CUT)
    brick.set_environment({"PYTHONPATH": brick.bin, "CUT_AT": call})
    assert mindsnake("deploy", brick.host, "--volume", 50).exit_code == 1
    assert len(brick.releases()) == 2
    assert_starts(brick)
    brick.set_environment({})
    assert mindsnake("deploy", brick.host).exit_code == 0
    assert len(brick.releases()) == 1


@pytest.mark.parametrize("after_bytes", [100, 6000, 400_000])
def test_a_pulled_cable_leaves_a_game_that_starts(brick, mindsnake, cable, after_bytes):
    mindsnake("deploy", brick.host)
    before = brick.releases()
    result = mindsnake("deploy", cable(brick, after_bytes)[0])
    assert result.exit_code == 1
    assert "FAILED" in result.stderr
    wait_until(lambda: brick.releases() == before, "the half-sent release stays")
    assert_starts(brick)


def test_a_folder_that_is_not_the_games_is_left_alone(brick, mindsnake):
    brick.game.mkdir()
    (brick.game / "play").write_text("homework")
    for extra in ([], ["--purge"]):
        assert "is not the game's folder" in mindsnake("deploy", brick.host, *extra).stderr
    assert [(it.name, it.read_text()) for it in brick.game.iterdir()] == [("play", "homework")]


def test_removal_keeps_what_was_saved_unless_told(brick, mindsnake):
    mindsnake("deploy", brick.host, "--volume", 50)
    assert mindsnake("deploy", brick.host, "--remove").exit_code == 0
    assert [it.name for it in brick.game.iterdir()] == ["settings.json"]
    assert mindsnake("deploy", brick.host).exit_code == 0
    assert mindsnake("deploy", brick.host, "--purge").exit_code == 0
    assert not brick.game.exists()


def test_a_crlf_checkout_gives_a_launcher_that_runs(brick, mindsnake, monkeypatch, tmp_path):
    checkout = shutil.copytree(Path(package.__file__).parent, tmp_path / "checkout/mindsnake")
    for path in checkout.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr("mindsnake.__file__", str(checkout / "__init__.py"))
    monkeypatch.setattr("mindsnake.remote.__file__", str(checkout / "remote/__init__.py"))
    assert mindsnake("deploy", brick.host).exit_code == 0
    assert (brick.game / "play").read_bytes().startswith(b"#!/usr/bin/env python3\n")
    assert not any(b"\r" in path.read_bytes() for path in brick.game.rglob("*.py"))
    assert_starts(brick)


def contents(folder):
    files = (it for it in folder.rglob("*") if it.is_file() and it.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_folder_writes_the_same_files(brick, mindsnake, tmp_path):
    mindsnake("deploy", brick.host, "--rules", "original")
    mindsnake("deploy", "--folder", tmp_path / "it's a 'stick'", "--rules", "original")
    assert contents(tmp_path / "it's a 'stick'") == contents(brick.game)


def test_folder_refuses_another_folder_and_updates_its_own(mindsnake, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "not the game's folder" in mindsnake("deploy", "--folder", tmp_path).stderr
    (tmp_path / "game").mkdir()
    (tmp_path / "game/.DS_Store").touch()
    for volume in (30, 40):
        assert mindsnake("deploy", "--folder", tmp_path / "game", "--volume", volume).exit_code == 0
    assert settings(tmp_path / "game")["volume"] == 40
    assert len(list((tmp_path / "game/.mindsnake").iterdir())) == 1


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("EV3dev.local", ("robot", "ev3dev.local", 22)),
        ("me@10.0.0.7:2222,", ("me", "10.0.0.7", 2222)),
        ("fe80::1%usb0", ("robot", "fe80::1%usb0", 22)),
        ("me@[::1]:22", ("me", "::1", 22)),
    ],
)
def test_hosts(text, host):
    assert Host.parse(text) == Host(*host)


@pytest.mark.parametrize("text", ["", "a b", "a:0", "a:99999", "a;b", "@a", "-oX", "robot:pw@a"])
def test_what_is_not_a_host(text):
    with pytest.raises(ValueError, match="is not a host"):
        Host.parse(text)


def test_a_flat_game_is_refused(mindsnake, tmp_path):
    result = mindsnake("deploy", "--folder", tmp_path / "game", "--rules", "matrix")
    assert result.exit_code == 1
    assert "does not run on the bricks" in result.stderr
