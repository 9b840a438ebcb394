"""Bricks as ssh sees them: a real OpenSSH server each, on loopback, with Python 3.5.3.

Each runs in a mount namespace of its own, where `robot` with the password `maker` is the only
account, so the machine's own accounts are never touched.
"""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import asyncssh
import pytest
from click.testing import CliRunner

from mindsnake.store import Store
from mindsnake_host import voices
from mindsnake_host.cli import main
from mindsnake_host.ev3.hosts import Host, KnownKeys
from mindsnake_host.sim.robot import Robot
from tests.support.helpers import PYTHON_35, Table, free_port, wait_until

SSHD = shutil.which("sshd", path="/usr/sbin:/usr/bin:/usr/local/sbin")
# Like the real one: a new process group, no forwarding without --redirect, and one program at a
# time. It resets the motors whenever it ends, even after a refusal.
BRICKRUN = """\
trap 'touch "$BIN/motors-reset"' EXIT
if [ "$1" = --redirect ]; then shift; else exec </dev/null >/dev/null; fi
[ "$2" = -- ] && cd "${1#--directory=}" || exit 2
shift 2
exec 9>"$BIN/busy"
flock -n 9 || { echo "console-runner-service is busy" >&2; exit 1; }
exec 8<&0
setsid "$@" <&8 &
wait $! || { status=$?; [ $status -gt 128 ] || exit $status
  echo "Remote process ended due to signal: Killed" >&2; exit 1; }
"""
CONSOLE_RUNNER = "[Service]\nUser=robot\nPAMName=login\n"


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)


class Brick:
    def __init__(self, folder, card_bytes=None, config="", key_name="stock-key"):
        self.folder, self.port = folder, free_port()
        self.host = f"127.0.0.1:{self.port}"
        self.home = folder / 'the "robot\'s" $home'
        self.bin = folder / "bin"
        self.home.mkdir(parents=True)
        self.bin.mkdir()
        self.set_environment({})
        self.program("brickrun", BRICKRUN)
        self.program("aplay", "cat >/dev/null")
        self.program("amixer", "echo '  Mono: Playback 205 [80%]'")
        self.program("pgrep", 'exec /usr/bin/pgrep --ns $$ --nslist mnt "$@"')  # its own only
        self.sys_class = folder / "class"
        self.sys_class.mkdir()
        self.console_runner = folder / "systemd/system/console-runner@.service"
        self.console_runner.parent.mkdir(parents=True)
        self.console_runner.write_text(CONSOLE_RUNNER)
        self._card_bytes, self._config = card_bytes, config
        self.start(key_name)

    @property
    def game(self):
        """Through the server's eyes, since a small card is mounted only for it."""
        home = f"/proc/{self._server.pid}/root{self.home}" if self._card_bytes else self.home
        return Path(home) / "MindSnake"

    @property
    def fingerprint(self):
        return asyncssh.read_public_key(f"{self.key}.pub").get_fingerprint()

    def program(self, name, text):
        (self.bin / name).write_text(f"#!/bin/sh\n{text}\n")
        (self.bin / name).chmod(0o755)

    def set_environment(self, variables):
        words = [f"{name}={value}" for name, value in variables.items()]
        self.program("python3", f'exec env {shlex.join([*words, PYTHON_35])} "$@"')

    def start(self, key_name="stock-key"):
        """Every stock card has the same host key."""
        folder, self.key = self.folder, self.folder.parent / key_name
        if not self.key.exists():
            make_key(self.key)
        hashed = subprocess.check_output(["openssl", "passwd", "-6", "maker"], text=True).strip()
        accounts = f"robot:x:0:0::{self.home}:/bin/sh\nsshd:x:65534:65534::/run/sshd:/bin/false\n"
        (folder / "passwd").write_text(accounts)
        (folder / "shadow").write_text(f"robot:{hashed}:18000:0:99999:7:::\n")
        (folder / "config").write_text(
            f"{self._config}\n"
            f"ListenAddress {self.host}\nHostKey {self.key}\nPidFile none\nUsePAM no\n"
            f"PermitRootLogin yes\nStrictModes no\nAuthorizedKeysFile {folder}/authorized\n"
            f"SetEnv PATH={self.bin}:/usr/bin:/bin BIN={self.bin}\n"
        )
        steps = [
            "mount --bind passwd /etc/passwd && mount --bind shadow /etc/shadow",
            "mount --bind class /sys/class && mount --bind systemd /etc/systemd",
            "mount -t tmpfs run /run && mkdir /run/sshd",
            f"exec {SSHD} -D -e -f {folder}/config 2>log",
        ]
        if self._card_bytes:
            steps.insert(0, f"mount -t tmpfs -o size={self._card_bytes} card the*")
        (folder / "log").write_text("")
        self._server = subprocess.Popen(
            ["unshare", "-m", "sh", "-c", " && ".join(steps)], cwd=folder
        )
        wait_until(lambda: "listening" in (folder / "log").read_text(), "sshd did not start")

    def stop(self):
        self._server.terminate()
        self._server.wait()

    def switch_off(self):
        """Unlike `stop`, this ends the open connections too."""
        own = ["--ns", str(self._server.pid), "--nslist", "mnt"]
        subprocess.run(["/usr/bin/pkill", "-KILL", *own, "."], check=True)
        self._server.wait()

    def releases(self):
        return sorted(path.name for path in (self.game / ".mindsnake").iterdir() if path.is_dir())

    def settings(self):
        return json.loads((self.game / "settings.json").read_text())

    def launch(self, **how):
        """Its game, on a virtual EV3 whose time stands still between the test's steps."""
        from mindsnake_host.sim.ev3.rig import Ev3Rig, Launch  # noqa: PLC0415 - not on Windows

        assert os.access(self.game / "play", os.X_OK)
        return Table(Ev3Rig, folder=self.game, launch=Launch(PYTHON_35, **how))

    def spawn(self, *argv):
        """A program on the brick that no ssh has started."""
        return subprocess.Popen(
            ["nsenter", "-m", "-t", str(self._server.pid), *argv],
            env={"HOME": str(self.home), "BIN": str(self.bin), "PATH": f"{self.bin}:/usr/bin:/bin"},
        )


@pytest.fixture(autouse=True)
def laptop(tmp_path, monkeypatch):
    """No test uses the user's own keys, agent or ssh configuration."""
    (tmp_path / "laptop/.ssh").mkdir(parents=True)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "laptop"))
    monkeypatch.setattr("asyncssh.connection.DEFAULT_PORT", free_port())  # nor this machine's sshd
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    return tmp_path / "laptop"


@pytest.fixture
def new_brick(tmp_path, home):
    """The laptop has met a stock card before, unless a brick's key `is_new`."""
    if not (SSHD and PYTHON_35 and sys.platform == "linux" and os.geteuid() == 0):
        pytest.skip("needs sshd, Python 3.5 (MINDSNAKE_PYTHON35), and root on Linux")
    if subprocess.run(["unshare", "-m", "true"], check=False).returncode:
        pytest.skip("this machine allows no mount namespace")
    bricks = []

    def new(is_new=False, **options):
        bricks.append(Brick(tmp_path / f"brick{len(bricks)}", **options))
        if not is_new:
            assert KnownKeys().remember(Host.parse("earlier-brick"), bricks[-1].fingerprint)
        return bricks[-1]

    yield new
    for brick in bricks:
        brick.stop()


@pytest.fixture
def brick(new_brick):
    return new_brick()


@pytest.fixture
def trusted(brick, laptop):
    """A brick that knows the laptop's key."""
    make_key(laptop / ".ssh/id_ed25519")
    shutil.copy(laptop / ".ssh/id_ed25519.pub", brick.folder / "authorized")
    return brick


@pytest.fixture(scope="session")
def first_deploy(tmp_path_factory):
    return tmp_path_factory.mktemp("deployed") / "MindSnake"


@pytest.fixture
def put_game(first_deploy, mindsnake):
    """Leaves a brick as a deploy with these settings does. Only the first is a real one."""

    def put(brick, **settings):
        if first_deploy.exists():
            shutil.copytree(first_deploy, brick.game)
        else:
            assert mindsnake("deploy", brick.host).exit_code == 0
            shutil.copytree(brick.game, first_deploy)
        if settings:
            assert Store(str(brick.game), pytest.fail).change_settings(settings)

    return put


@pytest.fixture
def ev3(trusted, put_game):
    """A brick with the game, whose Python runs on a virtual EV3 in real time."""
    from mindsnake_host.sim.ev3.machine import Machine  # noqa: PLC0415 - not on Windows

    put_game(trusted, seed=7)
    trusted.robot = Robot(voices.load("en"), 1)
    trusted.machine = machine = Machine(trusted.robot, is_real_time=True)
    trusted.set_environment(machine.environment)
    is_off, reset = threading.Event(), trusted.bin / "motors-reset"

    def serve():
        while not is_off.is_set():
            machine.serve(0.01)
            if reset.exists():
                for motor in machine.sysfs.motors.values():
                    motor.write("command", "reset")
                reset.unlink()

    thread = threading.Thread(target=serve)
    thread.start()
    yield trusted
    is_off.set()
    thread.join()
    machine.close()


@pytest.fixture
def mindsnake():
    def call(*args, password="maker"):
        return CliRunner().invoke(
            main, list(map(str, args)), f"{password}\n", catch_exceptions=False
        )

    return call


@pytest.fixture
def cable():
    """A TCP relay for one connection, which can be pulled: by hand, or after so many bytes. A
    link that `goes_dead` then carries nothing more, but closes nothing either."""

    @contextmanager
    def relay(brick, after_bytes, goes_dead):
        server, ends = socket.create_server(("127.0.0.1", 0)), []

        def pull():
            for end in ends:
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

        def carry(source, sink, left):
            with suppress(OSError):
                while left and (data := source.recv(min(left, 65536))):
                    sink.sendall(data)
                    left -= len(data)
            if not goes_dead:
                pull()

        def serve():
            ends.extend([server.accept()[0], socket.create_connection(("127.0.0.1", brick.port))])
            threading.Thread(target=carry, args=(ends[1], ends[0], 10**9), daemon=True).start()
            carry(*ends, after_bytes)

        threading.Thread(target=serve, daemon=True).start()
        with server:
            yield f"127.0.0.1:{server.getsockname()[1]}", pull
        pull()
        for end in ends:
            end.close()

    with ExitStack() as stack:
        yield lambda brick, after_bytes=10**9, goes_dead=False: stack.enter_context(
            relay(brick, after_bytes, goes_dead)
        )
