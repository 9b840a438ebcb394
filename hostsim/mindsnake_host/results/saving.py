"""`--save`: the log of each game in the tables."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from mindsnake.games import names, rules
from mindsnake_host import files
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.results.ranking import CONTROLS, Standings, Table

EARLIER = "earlier"
NO_PLACE = "none"
MAX_STEM = 60  # letters of up to four bytes, of the 255 that a file's name may have
SAVED_NAME = re.compile(
    rf"(({'|'.join(names())})-((\w+-)?({'|'.join(CONTROLS)})-)?)?(\d{{1,3}}|{NO_PLACE})-.+\.jsonl"
)


def save(standings: Standings, folder: Path) -> Iterator[Path]:
    """The first table's logs are named PLACE-ROBOT.jsonl, and the names of the others begin with
    their game and controls. The logs of an earlier call move into a subfolder."""
    logs: dict[Path, bytes] = {}
    for table in standings.tables:
        is_main = table is standings.tables[0] and rules(table.kind.rules).measure == "length"
        for row in table.rows:
            name = f"{'' if is_main else _prefix(table)}{row.place or NO_PLACE}-{row.player.label}"
            stem = re.sub(r"[^\w.]+", "-", name)[:MAX_STEM].rstrip("-.")
            logs[next(it for it in _copies(folder, stem) if it not in logs)] = row.game.log()
    try:
        if logs:
            folder.mkdir(parents=True, exist_ok=True)
            _make_way(folder, logs)
    except OSError as error:
        raise MindSnakeError(
            f"Cannot save in {folder}: {error.strerror}. Choose another folder."
        ) from error
    for path, log in logs.items():
        files.write(path, log)
        yield path


def _prefix(table: Table) -> str:
    name, pace, contest = table.kind
    detail = "" if pace == "normal" else f"{pace}-"
    return f"{name}-{detail if contest is None else f'{contest}-'}{table.controls}-"


def _make_way(folder: Path, logs: dict[Path, bytes]) -> None:
    for path in sorted(folder.iterdir()):
        is_ours = path in logs or SAVED_NAME.fullmatch(path.name)
        if is_ours and path.read_bytes() != logs.get(path):
            (folder / EARLIER).mkdir(exist_ok=True)
            path.rename(next(it for it in _copies(folder / EARLIER, path.stem) if not it.exists()))


def _copies(folder: Path, stem: str) -> Iterator[Path]:
    return (folder / f"{stem}{f'_{copy}' if copy > 1 else ''}.jsonl" for copy in count(1))
