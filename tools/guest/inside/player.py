"""Starts the game as the brick's menu does, plays it, and notes when it did what. Python 3.5."""

import fcntl
import json
import os
import signal
import struct
import subprocess
import time
from glob import glob
from random import Random

TURNS = 150
POSES = ((0, 0), (0, 180), (0, 90), (0, 270), (90, 90), (90, 270))
WORDS = ("right", "left", "down", "up", "closer", "farther")
KEYS = {"right": 106, "up": 103, "down": 108}
STUCK = "/sys/module/ev3card/parameters/dead"
GET_SCREEN, SET_SCREEN = 0x4600, 0x4601
HAS_SCREEN = os.path.exists("/dev/fb0")  # the ARM kernel has no virtual one
acts = []  # type: list[str]


def note(act: str) -> None:
    acts.append("{:.6f} {}\n".format(time.monotonic(), act))


def put(path: str, data: bytes) -> None:
    file = os.open(path, os.O_RDWR | os.O_CREAT)
    os.write(file, data)
    os.close(file)


def point(pose: "tuple[int, int]") -> None:
    for motor, count in enumerate(pose):
        put("/class/tacho-motor/motor{}/position".format(motor), b"%6d\n" % count)


def press(button: str) -> None:
    records = [struct.pack("llHHi", 0, 0, 1, KEYS[button], value) for value in (1, 0)]
    put("/dev/input/by-path/platform-gpio_keys-event", b"".join(records))
    note("press " + button)


def shrink_screen() -> None:
    with open("/dev/fb0", "rb") as screen:
        mode = fcntl.ioctl(screen, GET_SCREEN, bytes(160))
        fcntl.ioctl(screen, SET_SCREEN, struct.pack("7I", 178, 128, 178, 128, 0, 0, 32) + mode[28:])


def photograph(name: str) -> None:
    if not HAS_SCREEN:
        return
    with open("/dev/fb0", "rb") as screen:
        put("/out/{}.pgm".format(name), b"P5 178 128 255\n" + screen.read(178 * 128 * 4)[::4])


def launch(*arguments: str) -> int:
    pid = os.fork()
    if pid == 0:
        os.setsid()
        os.nice(10)  # to -10, as under brickrun
        console = os.open("/dev/tty1", os.O_RDWR)
        os.dup2(console, 0)
        os.dup2(console, 1)
        os.dup2(os.open("/out/errors", os.O_WRONLY | os.O_CREAT), 2)
        os.execv("/usr/bin/python3", ["python3", *arguments])
    return pid


def watch() -> None:
    """Asks for news every second, as `results --view` does. This process stands for sshd too."""
    os.nice(39)  # to 19, as the command's `nice` would, which BusyBox lacks
    os.symlink("/game", "/root/MindSnake")
    with open("/watcher/command") as command, open("/watcher/program", "rb") as program:
        pipe = subprocess.PIPE
        watcher = subprocess.Popen(command.read(), shell=True, stdin=pipe, stdout=pipe, bufsize=0)
        assert watcher.stdin
        assert watcher.stdout
        watcher.stdin.write(program.read())
    answers, place = os.fdopen(watcher.stdout.fileno()), [0, 0]
    next(line for line in answers if line.strip())
    while True:
        asked = {"number": place[0], "offset": place[1], "contest": None, "unranked": ["lesson"]}
        watcher.stdin.write(json.dumps(["news", asked]).encode() + b"\n")
        place = json.loads(answers.readline())["done"]["next"]
        put("/out/watched", json.dumps(place).encode().ljust(20))
        time.sleep(1)


def main() -> None:
    os.nice(-20)
    random, facing = Random(1), 0
    if HAS_SCREEN:
        shrink_screen()
    point(POSES[facing])
    os.waitpid(launch("-m", "compileall", "-q", *glob("/game/.mindsnake/*")), 0)  # as a deploy does
    note("empty")
    os.waitpid(launch("-c", "pass"), 0)
    note("launch")
    game = launch("/game/play")
    time.sleep(9)
    photograph("menu")
    # A stall in the middle of a long sentence, for longer than the ring lasts.
    os.kill(game, signal.SIGSTOP)
    time.sleep(4)
    os.kill(game, signal.SIGCONT)
    time.sleep(12)
    for button in ("right", "down", "down", "up"):
        press(button)
        time.sleep(0.8)
    photograph("game")
    if os.path.exists("/watcher") and os.fork() == 0:
        watch()
    for _ in range(TURNS):
        press("right")  # a question, so that there is speech to cut; or else a new game
        time.sleep(random.uniform(0.05, 0.55))
        facing = (facing + random.randrange(1, len(POSES))) % len(POSES)
        point(POSES[facing])
        note("turn " + WORDS[facing])
        time.sleep(random.uniform(1.1, 1.5))
    time.sleep(25)
    photograph("end")
    put(STUCK, b"1")
    press("right")
    time.sleep(1.2)
    put(STUCK, b"0")
    note("stuck")
    time.sleep(2)
    press("right")  # aplay gives up on a stuck device, and only a press starts another
    time.sleep(4)
    os.killpg(game, signal.SIGKILL)
    os.waitpid(game, 0)
    put("/out/acts", "".join(acts).encode())


if __name__ == "__main__":
    main()
