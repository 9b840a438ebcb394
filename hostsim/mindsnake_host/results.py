"""Each robot's best game, from the histories that `mindsnake.history` keeps."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from mindsnake import history
from mindsnake.games import rules
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.ev3.remote import Remote
from mindsnake_host.ev3.ssh import Connection

Game = dict[str, Any]
HEADINGS = ("Place", "Robot", "Length", "Time", "Moves", "End", "Game")


@dataclass(frozen=True)
class Best:
    game: Game
    log: bytes


Robots = Mapping[str, Best | MindSnakeError | None]  # None for a robot with no game that counts


def merit(game: Game) -> tuple[int, bool, int]:
    return rules(game["rules"]).merit(game)


def _best(games: list[Game], contest: int | None) -> Game | None:
    counted = (
        it for it in games if rules(it["rules"]).is_ranked and contest in (None, it["contest"])
    )
    return max(counted, key=merit, default=None)


async def on_brick(connection: Connection, contest: int | None, with_log: bool) -> Best | None:
    brick = await Remote.start(connection, "games")
    if not (game := _best(await brick.do("results"), contest)):
        return None
    log = await brick.do("log", number=game["number"]) if with_log else ""
    return Best(game, log.encode("latin-1"))


def on_computer(contest: int | None) -> dict[str, Best]:
    """Only the robots that have a game that counts: a laptop remembers every NXT it ever met."""
    folders = {
        "NXT " + ":".join(re.findall("..", it.name)): it
        for it in sorted(files.home().glob("nxt/*"))
    }
    found = {}
    for robot, folder in (folders | {"this computer": files.home() / "play"}).items():
        if game := _best(history.games(str(folder)), contest):
            found[robot] = Best(
                game, Path(history.log_path(str(folder), game["number"])).read_bytes()
            )
    return found


def _ranked(robots: Robots) -> Iterator[tuple[int, str, Best]]:
    """Robots that are as good share a place."""
    bests = {robot: best for robot, best in robots.items() if isinstance(best, Best)}
    merits = {robot: merit(best.game) for robot, best in bests.items()}
    for robot in sorted(bests, key=merits.__getitem__, reverse=True):
        yield 1 + sum(it > merits[robot] for it in merits.values()), robot, bests[robot]


def rows(robots: Robots) -> list[tuple[object, ...]]:
    table: list[tuple[object, ...]] = [HEADINGS]
    for place, robot, best in _ranked(robots):
        game = best.game
        time = f"{game['time_ms'] / 1000:.2f} s" if "time_ms" in game else "-"
        end = game["result"] or "not finished"
        end += ", cube shown" if b'"shown": true' in best.log else ""
        table.append((place, robot, game["length"], time, game["moves"], end, _title(game)))
    for robot, other in robots.items():
        if not isinstance(other, Best):
            table.append(("-", robot, f"FAILED. {other}" if other else "no game"))
    return table


def _title(game: Game) -> str:
    if game["contest"] is not None:
        return f"contest {game['contest']}"
    return str(game["rules"] if game["pace"] == "normal" else f"{game['rules']}, {game['pace']}")


def save(robots: Robots, folder: Path) -> Iterator[Path]:
    """Each log as PLACE-ROBOT.jsonl. A file that holds anything else keeps its name."""
    for place, robot, best in _ranked(robots):
        stem = re.sub(r"[^\w.]+", "-", f"{place}-{robot}")
        paths = (folder / f"{stem}{f'_{copy}' if copy > 1 else ''}.jsonl" for copy in count(1))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(it for it in paths if not it.exists() or it.read_bytes() == best.log)
        except OSError as error:
            raise MindSnakeError(
                f"Cannot save in {folder}: {error.strerror}. Choose another folder."
            ) from error
        files.write(path, best.log)
        yield path
