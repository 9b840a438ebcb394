"""Hosts, keys, passwords, and whatever the laptop's ssh set-up says."""

import os
import shutil
import socket
import subprocess
import sys
import time

import pytest

from mindsnake_host.ev3.hosts import Host
from tests.support.helpers import PYTHON_35, free_port, wait_until

PROMPT = "The bricks' password"
MINDSNAKE = [sys.executable, "-m", "mindsnake_host"]
LOG_IN = ("deploy", "--remove")  # the quickest job, where only the way in matters


@pytest.mark.slow
def test_a_brick_that_never_answers_is_given_up(brick, mindsnake, monkeypatch):
    monkeypatch.setattr("mindsnake_host.ev3.ssh.CONNECT_S", 1)
    brick._server.send_signal(19)
    result = mindsnake(*LOG_IN, brick.host)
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
            result = mindsnake(*LOG_IN, trusted.host)
        finally:
            agent.terminate()
    assert result.exit_code == 0
    assert (PROMPT in result.output) == is_crowded


@pytest.mark.parametrize("line", ["IdentityFile ~/gone", "IdentityFile ~/.ssh/config", "Port x"])
def test_a_stale_ssh_config_does_not_stop_a_deploy(brick, laptop, mindsnake, line):
    (laptop / ".ssh/config").write_text(f"Host *\n  {line}\n")
    assert mindsnake(*LOG_IN, brick.host).exit_code == 0


def configure(laptop, *lines):
    (laptop / ".ssh/config").write_text("\n".join(["Host *", *lines, ""]))


def test_settings_for_other_machines_are_overruled(brick, laptop, mindsnake):
    configure(
        laptop,
        *("PasswordAuthentication no", "PreferredAuthentications publickey", "RequestTTY force"),
        *("User alice", "RemoteCommand false", "Port 1"),
    )
    assert mindsnake("deploy", brick.host).exit_code == 0


def test_a_configured_port_is_used_where_none_is_typed(brick, laptop, mindsnake):
    configure(laptop, f"Port {brick.port}", "IdentityFile ~/gone")
    assert mindsnake(*LOG_IN, "127.0.0.1").exit_code == 0


@pytest.mark.parametrize(
    "line",
    ["ProxyCommand false", f"Port {free_port()}", "Ciphers 3des-cbc"],
    ids=lambda it: it.split()[0],
)
def test_a_setting_that_keeps_us_from_the_brick_is_named(brick, laptop, mindsnake, line):
    configure(laptop, line, f"Port {brick.port}")
    result = mindsnake("deploy", "127.0.0.1" if "Port" in line else brick.host)
    assert f"~/.ssh/config sets {line.split()[0]} for this address" in result.stderr


@pytest.mark.slow
def test_a_mute_agent_gives_way_to_the_password(brick, laptop, mindsnake, monkeypatch):
    monkeypatch.setattr("mindsnake_host.ev3.ssh.KEYS_S", 1)
    monkeypatch.setenv("SSH_AUTH_SOCK", str(laptop / "agent"))
    with socket.socket(socket.AF_UNIX) as agent:
        agent.bind(str(laptop / "agent"))
        agent.listen()
        result = mindsnake("deploy", brick.host)
    assert result.exit_code == 0
    assert result.stderr.count("The ssh agent does not answer") == 1


def test_a_host_that_takes_no_password_is_not_said_to_refuse_one(new_brick, mindsnake):
    result = mindsnake("deploy", new_brick(config="PasswordAuthentication no").host)
    assert "It takes no password" in result.stderr
    assert PROMPT not in result.stderr


def test_a_key_file_that_is_gone_is_named_where_no_password_can_stand_in(
    new_brick, laptop, mindsnake
):
    configure(laptop, "IdentityFile ~/gone")
    errors = mindsnake(*LOG_IN, new_brick(config="PasswordAuthentication no").host).stderr
    assert "It takes no password" in errors
    assert str(laptop / "gone") in errors


def test_a_host_that_hangs_up_on_a_key_gets_the_password_alone(new_brick, laptop, mindsnake):
    """Servers word their refusals in different ways. This one gives no reason at all."""
    hang_up = 'AuthorizedKeysCommand /bin/sh -c "kill $PPID"\nAuthorizedKeysCommandUser robot'
    key = laptop / ".ssh/id_ed25519"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    assert mindsnake(*LOG_IN, new_brick(config=hang_up).host).exit_code == 0


@pytest.mark.slow
def test_a_password_may_take_longer_than_the_brick_waits(new_brick, laptop, mindsnake, monkeypatch):
    """A brick allows two minutes for a login. This one allows two seconds."""
    brick = new_brick(config="LoginGraceTime 2")
    configure(laptop, "ConnectTimeout 1")
    monkeypatch.setattr(
        "mindsnake_host.cli.brick_options._ask_password", lambda: time.sleep(3) or "maker"
    )
    assert mindsnake("deploy", brick.host).exit_code == 0


@pytest.mark.slow
def test_a_piped_password_is_read_even_at_a_terminal(brick):
    terminal, far_end = os.openpty()
    ended = subprocess.run(
        ["sh", "-c", f'exec 3<{os.ttyname(far_end)}; "$@"', "sh", *MINDSNAKE, *LOG_IN, brick.host],
        input="\ufeffmaker\r\n".encode(),
        capture_output=True,
        start_new_session=True,
        check=False,
        timeout=90,
    )
    os.close(terminal)
    os.close(far_end)
    assert ended.returncode == 0, ended.stderr


def test_a_new_key_is_shown_once_and_a_changed_one_gets_no_password(new_brick, mindsnake):
    brick, other = new_brick(is_new=True), new_brick(is_new=True)
    listed = subprocess.check_output(["ssh-keygen", "-lf", brick.key], text=True)
    first = mindsnake(*LOG_IN, brick.host, other.host, "--new-key").stderr
    assert first.count(f"new host key {listed.split()[1]}, remembered") == 1
    brick.stop()
    brick.start("strangers-key")
    refused = mindsnake(*LOG_IN, brick.host)
    assert refused.exit_code == 1
    assert PROMPT not in refused.output
    assert "probably not a brick" in refused.stderr
    assert mindsnake(*LOG_IN, brick.host, "--new-key").exit_code == 0
    other.stop()
    other.start("strangers-key")
    assert mindsnake("deploy", other.host, "--remove").exit_code == 0, "known at another address"


def test_a_host_that_refused_us_makes_no_key_known(new_brick, mindsnake, home):
    result = mindsnake("deploy", new_brick(is_new=True).host, "--new-key", password="wrong")
    assert "was refused" in result.stderr
    assert not (home / "host-keys.json").exists()


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("EV3dev.local", ("robot", "ev3dev.local", None)),
        ("me@10.0.0.7:2222,", ("me", "10.0.0.7", 2222)),
        ("fe80::1%usb0", ("robot", "fe80::1%usb0", None)),
        ("me@[::1]:22", ("me", "::1", 22)),
        ("127.000.000.011:2222", ("robot", "127.0.0.11", 2222)),
        ("010.0.100.08.", ("robot", "10.0.100.8", None)),
        ("5b.local", ("robot", "5b.local", None)),
    ],
)
def test_hosts(text, host):
    assert Host.parse(text) == Host(*host)


@pytest.mark.parametrize(
    "text",
    [
        *("", "a b", "a:0", "a:99999", "a;b", "@a", "-oX", "robot:pw@a"),
        *("127.1.11:2222", "2130706443", "0x7f.0.0.1", "127.0.0.256", "127.0..1", "1.2.3.4.5"),
        *("10:30:00", "00:16:53:01:02:03", pytest.param(":" * 60_000 + "x", id="colons")),
    ],
)
def test_what_is_not_a_host(text):
    with pytest.raises(ValueError, match="is not a host"):
        Host.parse(text)


@pytest.mark.slow
def test_a_step_that_asyncssh_drops_gives_no_warning():
    program = "import asyncssh, mindsnake_host.ev3; asyncssh.SSHClientConnection.wait_closed(None)"
    assert subprocess.check_output([sys.executable, "-c", program], stderr=subprocess.STDOUT) == b""


@pytest.mark.slow
def test_a_login_that_prints_half_a_line_does_no_harm(brick, mindsnake, monkeypatch):
    monkeypatch.setattr("mindsnake_host.ev3.remote.ANSWER_S", 20)
    brick.program("python3", f"printf 'Robot 4'; exec {PYTHON_35} \"$@\"")
    assert mindsnake("deploy", brick.host, "--remove").exit_code == 0
