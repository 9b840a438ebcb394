"""Times the EV3's game by what its speaker plays, on a real Linux kernel at a brick's speed.

It needs Debian 12 on x86-64, with qemu-system-x86, linux-kbuild-6.1, gcc, make and cpio; for --arm,
also qemu-system-arm and gcc-arm-linux-gnueabi. The first run downloads Debian's kernel, and builds
the guest in .ci/tools.
"""

import json
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from guest.hearing import Heard, Recording
from guest.machine import ARM, PC, Guest
from mindsnake_host import voices
from mindsnake_host.ev3 import release, remote
from mindsnake_host.sim.ev3.sysfs import ROOT, Sysfs
from mindsnake_host.sim.robot import Robot

TOOLS = Path(__file__).resolve().parents[1] / ".ci/tools"
MAX_ANSWER_S = 1.1  # the player turns again after that
Acts = list[tuple[float, str]]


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


def spread(delays_s: list[float], things: str = "turns") -> str:
    if not delays_s:
        return "none"
    median_ms, worst_ms = statistics.median(delays_s) * 1000, max(delays_s) * 1000
    return f"median {median_ms:.0f} ms, worst {worst_ms:.0f} ms, of {len(delays_s)} {things}"


def is_in_game(heard: list[Heard], at_s: float) -> bool:
    """A verdict names a direction too, but answers no turn."""
    marks = [it.clip for it in heard if it.clip in ("start", "wall", "tail") and it.began_s < at_s]
    return marks[-1:] == ["start"]


def rows(recording: Recording, acts: Acts) -> Iterator[tuple[str, str]]:
    heard, (empty_s, _), (launch_s, _) = recording.heard, *acts[:2]
    delays_s: dict[bool, list[float]] = {True: [], False: []}
    for at_s, act in acts:
        soon = [it for it in heard if at_s <= it.began_s < at_s + MAX_ANSWER_S]
        word = next((it for it in soon if act == f"turn {it.clip}"), None)
        if word and is_in_game(heard, word.began_s):
            is_over_speech = any(at_s < it.ended_s and it.began_s < word.began_s for it in heard)
            delays_s[is_over_speech].append(word.began_s - at_s)
    yield "Head at rest to its word, over speech", spread(delays_s[True])
    yield "Head at rest to its word, in silence", spread(delays_s[False])
    greeting_s, empty_s = heard[0].began_s - launch_s, launch_s - empty_s
    yield "An empty Python program", f"{empty_s:.2f} s"
    yield "Launch to the greeting", f"{greeting_s:.2f} s: {greeting_s / empty_s:.2f} times"
    yield "Launch to the menu's first word", f"{heard[1].began_s - launch_s:.2f} s"
    cues = [it for it in heard if it.clip in ("hello", "volume")]
    leads_ms = [
        (cue.began_s - at_s) * 1000 for cue, (at_s, _) in zip(cues, recording.volumes, strict=False)
    ]
    yield "The volume is set before the greeting or its beep by", f"{min(leads_ms):.0f} ms at least"
    yield "Clips heard; heard whole", f"{len(heard)}; {sum(it.is_whole for it in heard)}"
    yield "Old samples played at one stop, at most", str(max(recording.most_old_frames, 0))
    stuck_s = acts[-2][0]
    opens = [at_s for at_s in recording.opens_s if at_s < acts[-3][0]]
    yield "Times that the device was opened in play", str(len(opens))
    after = [it.clip for it in heard if it.ended_s > stuck_s and it.is_whole]
    yield "Heard after the device stuck for a second, and a press", " ".join(after)


def lateness(games: Path) -> str:
    """How long after its beat each move was made, by the game's own clock."""
    delays_s, due_ms = [], 0
    for event in map(json.loads, games.read_text().splitlines()):
        if event["event"] == "clock":
            due_ms = event["t"] + event["left_ms"]
        elif event["event"] == "move":
            delays_s.append((event["t"] - due_ms) / 1000)
    return spread(delays_s, "moves")


@click.command(help=__doc__)
@click.argument("python35", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--arm", is_flag=True, help="Use the 32-bit ARM guest. Its times mean little.")
@click.option("--aplay", is_flag=True, help="Set the game to play through aplay.")
@click.option(
    "--watched", is_flag=True, help="Connect as `results --view` does, in the first game."
)
@click.option(
    "--game",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Play a folder that `mindsnake deploy --folder` wrote, such as an older release.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the recording, the guest's messages and pictures of the screen in this folder.",
)
def main(  # noqa: PLR0913, PLR0917
    python35: Path, arm: bool, aplay: bool, watched: bool, game: Path | None, keep: Path | None
) -> None:
    kind = ARM if arm else PC
    guest = Guest(kind, python35, TOOLS / f"guest-{kind.architecture}")
    with tempfile.TemporaryDirectory() as folder:
        overlay, out = Path(folder, "overlay"), keep or Path(folder, "out")
        out.mkdir(parents=True, exist_ok=True)
        write_sysfs(overlay / "class")
        if game:
            shutil.copytree(game, overlay / "game")
        else:
            release.build(voices.load("en")).write(overlay / "game")
        settings = {"rules": "original", "seed": 1, "sound": "aplay" if aplay else "device"}
        (overlay / "game/settings.json").write_text(json.dumps(settings))
        if watched:
            (overlay / "watcher").mkdir()
            (overlay / "watcher/command").write_text(remote.COMMAND)
            (overlay / "watcher/program").write_bytes(remote.program("games"))
        guest.run(overlay, out)
        if not (out / "acts").exists():
            raise click.ClickException(f"The guest failed:\n{(out / 'console').read_text()}")
        click.echo((out / "errors").read_text(), nl=False, err=True)
        recording = Recording(out, next(overlay.glob("game/.mindsnake/*/voice")))
        lines = [line.split(" ", 1) for line in (out / "acts").read_text().splitlines()]
        click.echo("| Figure | Measured |\n|---|---|")
        for row in rows(recording, [(float(at_s), act) for at_s, act in lines]):
            click.echo(f"| {' | '.join(row)} |")
        click.echo(f"| A move after its beat | {lateness(out / 'games')} |")
        if watched:
            game_number, _ = json.loads((out / "watched").read_text())
            click.echo(f"| Games that the watcher read | {game_number} |")


if __name__ == "__main__":
    main()
