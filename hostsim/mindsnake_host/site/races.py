"""A contest's races in the browser's storage, until the group hands them in."""

import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from mindsnake import games, history
from mindsnake.events import Event, to_line
from mindsnake.result import Result
from mindsnake_host.site.storage import Shelf

# A browser gives a whole host about 5 MB, so the speech and the clock are not kept.
KEPT_EVENTS = ("start", "stopwatch", "aim", "food", "move", "controls", "shown", "end")
MAX_RACE_BYTES = 32_000  # about 130 moves. A longer race counts as far as that.
MAX_GROUP = 40
GROUPS_FILE = "groups.json"
GROUPS_FORMAT = 1
CLASS_S = 30 * 60  # longer than a class races, and shorter than the time to the next class's race


def best_of(races: Iterable[Result]) -> Result | None:
    """A race with the cube shown gets no place, so any other is better."""
    merit = games.rules("race").merit
    return max(races, key=lambda it: (not it["shown"], merit(it)), default=None)


class Races:
    """A listener. Each race is stored as N.jsonl after every move, since a reload gives no time to
    save. The limits are those of a robot's history."""

    def __init__(self, shelf: Shelf, tell: Callable[[str], None]) -> None:
        """`tell` gets an entry of the page's words."""
        self._shelf = shelf
        self._tell = tell
        self._number: int | None = None  # of the race that is being run
        self._log = ""
        self._refused: dict[str, str] = {}  # what the browser would not keep lasts for this visit

    def __call__(self, event: Event) -> None:
        if event["event"] == "start":
            self._number, self._log = self._next_number() if "contest" in event else None, ""
            event = event | {"began_s": int(time.time())}
        if self._number and event["event"] in KEPT_EVENTS:
            self._log += to_line(event)
            if event["event"] != "aim" and len(self._log) <= MAX_RACE_BYTES:
                self._write(f"{self._number}.jsonl", self._log)
        if event["event"] == "end":
            self._number = None

    def _files(self) -> dict[str, str]:
        return dict(json.loads(self._shelf.read())) | self._refused

    def _write(self, name: str, text: str) -> None:
        self._refused.pop(name, None)
        if not self._shelf.write(name, text):
            self._refused[name] = text
            self._tell("site.not_kept")

    def logs(self) -> dict[int, str]:
        """By number, oldest first."""
        named = ((name.removesuffix(".jsonl"), log) for name, log in self._files().items())
        return dict(sorted((int(number), log) for number, log in named if number.isdecimal()))

    def _results(self, having: str = "") -> list[Result]:
        found = []
        for number, log in self.logs().items():
            with suppress(ValueError, LookupError, TypeError):
                if having in log:
                    found.append(history.skim(log.encode()) | {"number": number, "log": log})
        return found

    def _next_number(self) -> int:
        numbers = list(self.logs())
        if len(numbers) >= history.MAX_GAMES:
            kept = history.worth_keeping(self._results())
            for number in set(numbers[: -history.LATEST_GAMES]).difference(kept):
                self._refused.pop(f"{number}.jsonl", None)
                self._shelf.remove(f"{number}.jsonl")
        return max(numbers, default=0) + 1

    def add(self, log: str) -> None:
        """Keeps a race from another browser, unless it is here already."""
        if not any(it.startswith(log) for it in self.logs().values()):
            shorter = (number for number, it in self.logs().items() if log.startswith(it))
            self._write(f"{next(shorter, None) or self._next_number()}.jsonl", log)

    def of_contest(self, contest: int) -> list[Result]:
        """In the order in which they were run, even if that was in several browsers."""
        races = self._results(f'"contest": {contest},')
        return sorted(races, key=lambda it: _start(it["log"]).get("began_s", 0))

    def groups(self) -> dict[str, str]:
        """The group's name in each contest."""
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            names = json.loads(self._files()[GROUPS_FILE])["groups"]
            return {contest: str(name) for contest, name in names.items()}
        return {}

    def knows_group(self, contest: int) -> bool:
        """Whether its name was typed in this class, and not by an earlier group."""
        with suppress(ValueError, LookupError, TypeError):
            named_s = json.loads(self._files()[GROUPS_FILE])["named_s"]
            return str(contest) in self.groups() and bool(0 <= time.time() - named_s < CLASS_S)
        return False

    def name_group(self, contest: int, name: str) -> None:
        name = " ".join("".join(it if it.isprintable() else " " for it in name).split())
        if name:
            groups = [*(self.groups() | {str(contest): name[:MAX_GROUP]}).items()]
            stored = {"format": GROUPS_FORMAT, "groups": dict(groups[-history.MAX_GAMES :])}
            self._write(GROUPS_FILE, json.dumps(stored | {"named_s": int(time.time())}))

    def hand_in(self, contest: int) -> str:
        """One log with all the contest's races, each under the group's name."""
        group = self.groups().get(str(contest))
        return "".join(
            to_line(_start(it["log"]) | ({"group": group} if group else {}))
            + it["log"].partition("\n")[2]
            for it in self.of_contest(contest)
        )


def _start(log: str) -> Event:
    return dict(json.loads(log.partition("\n")[0]))
