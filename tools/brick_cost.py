"""What the deployed game costs under the brick's Python, in instructions and memory.

The game runs untouched, in a mount namespace where plain files stand for the devices. The
virtual EV3 is not used for this, since its own imports would hide the game's.
"""

import os
import re
import shlex
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from mindsnake.ev3.buttons import DEVICE
from mindsnake_host import voices
from mindsnake_host.ev3 import release
from mindsnake_host.sim.ev3.sysfs import ROOT, Sysfs
from mindsnake_host.sim.robot import Robot

EVDEV = "evdev==1.1.2"
ALL_FOUR = "import ev3dev2.motor, ev3dev2.button, ev3dev2.sound, ev3dev2.led"
TAP_LEFT = b"".join(struct.pack("llHHi", 0, 0, 1, 105, value) for value in (1, 0))
# The sound device is /dev/null, and its ioctls succeed, so every clip is over at once.
IOCTL = """
#include <sys/syscall.h>
#include <unistd.h>
int ioctl(int file, unsigned long request, void *data) {
    char kind = request >> 8;
    return kind == 'A' || kind == 'U' ? 0 : syscall(SYS_ioctl, file, request, data);
}
"""
MOUNTS = (
    "for it in null urandom; do touch dev/$it && mount --bind /dev/$it dev/$it; done",
    "mkdir -p dev/snd && ln -sf ../null dev/snd/pcmC0D0p && ln -sf ../null dev/snd/controlC0",
    "mount --rbind dev /dev",
    "mount --bind class /sys/class",
    "export LD_PRELOAD=$PWD/ioctl.so",
)


def write_sysfs(to: Path) -> None:
    """The virtual EV3's /sys/class, as plain files."""
    sysfs = Sysfs(Robot(voices.load("en"), 1))
    for kind in ("board-info", "leds", "power_supply", "tacho-motor"):
        for device in sysfs.list(ROOT + kind):
            (to / kind / device).mkdir(parents=True)
            for attribute in sysfs.list(f"{ROOT}{kind}/{device}"):
                name = f"{kind}/{device}/{attribute}"
                (to / name).write_text(sysfs.read(ROOT + name))
                (to / name).chmod(sysfs.mode(ROOT + name) & 0o777)


class Bench:
    def __init__(self, python: str, folder: Path) -> None:
        self._python, self._folder = python, folder
        release.build(voices.load("en")).write(folder / "game")
        write_sysfs(folder / "class")
        self._buttons = folder / DEVICE.lstrip("/")
        self._buttons.parent.mkdir(parents=True)
        os.mkfifo(self._buttons)
        compiler = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", str(folder / "ioctl.so")]
        subprocess.run(compiler, input=IOCTL, text=True, check=True)
        self._install_libraries(folder / "site")
        self._run([python, "-m", "compileall", "-q", *map(str, folder.glob("game/.mindsnake/*"))])
        self._run([python, "-c", ALL_FOUR + "; import evdev.ecodes"])  # warms their bytecode

    def _install_libraries(self, site: Path) -> None:
        """With evdev, as on the brick: without it ev3dev2.button looks cheap."""
        library = find_spec("ev3dev2")
        assert library
        assert library.origin
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--no-binary=evdev"]
        subprocess.run([*pip, "-d", self._folder, EVDEV], check=True)
        build = (
            f"tar xf evdev*.gz && cd evdev*/ && {shlex.quote(self._python)} setup.py build -b out"
        )
        script = f"({build} && cp -r out/lib* ../{site.name}) >/dev/null 2>&1"
        subprocess.run(["sh", "-c", script], cwd=self._folder, check=True)
        (site / "ev3dev2").symlink_to(Path(library.origin).parent)

    def _start(self, argv: list[str]) -> "subprocess.Popen[bytes]":
        script = " && ".join([*MOUNTS, "exec " + shlex.join(argv)])
        return subprocess.Popen(
            ["unshare", "-Urm", "sh", "-c", script],
            cwd=self._folder,
            env={"PATH": "/usr/bin:/bin", "PYTHONPATH": "site", "LANG": "C.UTF-8", "HOME": "/"},
            stdout=subprocess.DEVNULL,
        )

    def _run(self, argv: list[str]) -> None:
        if self._start(argv).wait():
            sys.exit(f"{shlex.join(argv)} failed.")

    @contextmanager
    def _playing(self, wrapper: list[str]) -> Iterator[int]:
        """Yields the process id once a game is over."""
        log = self._folder / "game/last-game.jsonl"
        log.unlink(missing_ok=True)
        buttons = os.open(self._buttons, os.O_RDWR)
        os.write(buttons, TAP_LEFT)
        process = self._start([*wrapper, self._python, "game/play"])
        try:
            while not (log.exists() and '"event": "end"' in log.read_text()):
                if process.poll() is not None:
                    sys.exit("The game did not start.")
                time.sleep(0.5)
            yield process.pid
        finally:
            process.kill()
            process.wait()
            os.close(buttons)

    def instructions(self, program: str) -> int:
        out = self._folder / "callgrind.out"
        self._run([*_callgrind(out), self._python, "-c", program])
        return _total(out.read_text())

    def game_instructions(self) -> tuple[int, int, int]:
        """To the greeting, to a menu that answers, and for a step of a running game."""
        out = self._folder / "callgrind.%p"
        # The first write is the greeting. Each step calls select twice: for buttons, and to sleep.
        with self._playing(
            [*_callgrind(out), "--dump-before=write", "--dump-before=select"]
        ) as pid:
            pass
        paths = sorted(self._folder.glob(f"callgrind.{pid}.*"), key=lambda it: int(it.suffix[1:]))
        parts = [path.read_text() for path in paths[:-1]]
        totals = list(map(_total, parts))
        selects = [index for index, part in enumerate(parts) if "before=select" in _trigger(part)]
        steps = [sum(totals[a + 1 : b + 1]) for a, b in zip(selects, selects[2:], strict=False)]
        return totals[0], sum(totals[: selects[0] + 1]), round(statistics.median(steps))

    def peak_kb(self) -> tuple[int, int]:
        """Of an empty program, and of a whole game."""
        self._run(
            [self._python, "-c", "open('status', 'w').write(open('/proc/self/status').read())"]
        )
        with self._playing([]) as pid:
            peak_kb = memory_kb(Path(f"/proc/{pid}/status"))
        return memory_kb(self._folder / "status"), peak_kb


def memory_kb(status: Path) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0])


def _callgrind(out: Path) -> list[str]:
    return ["valgrind", "--log-file=/dev/null", "--tool=callgrind", f"--callgrind-out-file={out}"]


def _total(dump: str) -> int:
    return int(re.findall(r"^(?:summary|totals): (\d+)", dump, re.MULTILINE)[-1])


def _trigger(dump: str) -> str:
    return str(re.findall(r"Trigger: (.*)", dump)[0])
