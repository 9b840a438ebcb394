"""Times a class's results: `python -m tests.deploy.benchmark FOLDER`, as root on Linux.

FOLDER is what `mindsnake site` wrote. Each brick is an sshd on loopback, with Python 3.5, and all
of them share this computer's processor with the command that is timed.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from start import CHROMIUM
from tests.deploy.conftest import Brick
from tests.support.racing import keep, race, save
from tests.web.conftest import TAUGHT
from tests.web.harness import CHROMIUM_FLAGS
from tools.web_host import Host

RACES_EACH = 10
MINDSNAKE = [sys.executable, "-m", "mindsnake_host"]


def timed_s(*arguments):
    began_s = time.perf_counter()
    command = [*MINDSNAKE, *map(str, arguments)]
    subprocess.run(command, input=b"maker\n", capture_output=True, check=True)
    return time.perf_counter() - began_s


def a_race(number, **start):
    """No two of these are copies of each other."""
    events = race(length=9 - number % 3, think_s=float(number % 4), **start)
    return [
        it | {name: it[name] + number for name in ("t", "began_ms") if name in it} for it in events
    ]


def news_delay_s(page, bricks):
    """From a new best race on a brick to its row on the wall."""
    delays_s = []
    for brick in bricks[:5]:
        keep(brick.game, race(7, length=2))
        began_s = time.perf_counter()
        expect(page.locator("#table-grid button")).to_have_count(len(delays_s) + 1)
        delays_s.append(time.perf_counter() - began_s)
    return median(delays_s)


def measure_bricks(browser, folder, count):
    with ExitStack() as stack:
        bricks = [Brick(folder / f"brick{it}") for it in range(count)]
        for number, brick in enumerate(bricks):
            stack.callback(brick.stop)
            keep(brick.game, *(a_race(number + it, attempt=it + 1) for it in range(RACES_EACH)))
        hosts = [it.host for it in bricks]
        took_s = median(timed_s("results", *hosts, "--new-key") for _ in range(3))
        command = [*MINDSNAKE, "results", *hosts, "--contest=7", "--view", "--no-browser"]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        view = stack.enter_context(subprocess.Popen(command, text=True, **pipes))
        stack.callback(view.kill)
        print("maker", file=view.stdin, flush=True)
        page = stack.enter_context(browser.new_page())
        page.goto(next(it.split()[-1] for it in view.stderr if "http://" in it))
        expect(page.locator("#table-absent .waiting")).to_have_count(count)
        return f"{took_s:.1f} s | {news_delay_s(page, bricks):.1f} s"


def measure_files(browser, address, folder, count):
    for number in range(count):
        save(folder / f"Pupil {number}/mindsnake-race-1203.jsonl", a_race(number, controls="keys"))
    took_s = median(timed_s("results", "--logs", folder) for _ in range(3))
    with browser.new_page(locale="en-GB") as page:
        page.add_init_script(TAUGHT)
        page.goto(address)
        page.wait_for_selector("#main")
        began_s = time.perf_counter()
        page.set_input_files("#table-folder", folder)
        page.wait_for_selector(f"#table-grid button >> nth={count - 1}", state="attached")
        return f"{took_s:.1f} s | {time.perf_counter() - began_s:.1f} s"


def main(site):
    paths = filter(Path.is_file, site.rglob("*"))
    files = {it.relative_to(site).as_posix(): it.read_bytes() for it in paths}
    expect.set_options(timeout=60_000)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright, Host(files) as host:
        os.environ.update(MINDSNAKE_HOME=f"{scratch}/home", HOME=scratch, SSH_AUTH_SOCK="")
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        print("| EV3s, with ten races each | `results` | A meal to the wall |\n|---|---|---|")
        for count in (3, 30):
            print(f"| {count} | {measure_bricks(browser, Path(scratch, 'bricks'), count)} |")
            shutil.rmtree(Path(scratch, "bricks"))
        print("\n| Files | `results --logs` | Chosen on the site |\n|---|---|---|")
        for count in (3, 300):
            folder = Path(scratch, f"logs{count}")
            print(f"| {count} | {measure_files(browser, host.address, folder, count)} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
