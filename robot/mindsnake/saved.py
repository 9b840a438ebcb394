"""Settings and records, as the controller knows them. `store` keeps them in files."""

from mindsnake.compat import TYPE_CHECKING
from mindsnake.rules import Rules

if TYPE_CHECKING:
    from typing import TypedDict  # noqa: TID251

    # Python 3.5 cannot parse the usual way to write these.
    Mounting = TypedDict("Mounting", {"swapped": bool, "sign_a": int, "sign_b": int})  # noqa: UP013
    Settings = TypedDict(  # noqa: UP013
        "Settings",
        {
            "rules": str,
            "head": str,  # the name of a head table
            "pace": str,
            "contest": "int | None",  # while it is set, every game is the race with this seed
            "course": "int | None",  # the seed of every race; other games can still be chosen
            "list": "list[str] | None",  # the games in the list, if not the usual ones
            "level": object,  # on which the last game began; see `level_of`
            "mission": int,  # the next one
            "reached": int,  # the furthest mission
            "sound": str,  # an EV3's way to its speaker: "device" or "aplay"
            "volume": int,
            "seed": "int | None",
            "swapped": bool,
            "sign_a": int,
            "sign_b": int,
        },
    )
    Record = dict[str, int]
    Records = dict[str, Record]
else:
    Mounting = Settings = Record = Records = dict

DEFAULTS = {
    "rules": "standard",
    "head": "gimbal",
    "pace": "normal",
    "contest": None,
    "course": None,
    "list": None,
    "level": None,
    "mission": 1,
    "reached": 1,
    "sound": "device",
    "volume": 80,
    "seed": None,
    "swapped": False,
    "sign_a": 1,
    "sign_b": 1,
}  # type: Settings
RECORD_FIELDS = ("length", "moves", "score", "time_ms")  # only a race has time_ms


def rules_of(settings: "Settings", asked: "str | None" = None) -> str:
    """The name of the next game: `asked`, or else the chosen one. In a contest it is the race."""
    return "race" if settings["contest"] is not None else asked or settings["rules"]


def level_of(settings: "Settings", at_first: int = 2) -> int:
    """The player's level. A robot's is 2 at first, so that its three buttons give all three."""
    stored = str(settings["level"]).strip()
    return int(stored) if stored in ("1", "2", "3") else at_first


def offered_levels(settings: "Settings") -> "tuple[int, int, int]":
    """Those that Left, Centre and Right start."""
    level = level_of(settings)
    return max(level - 1, 1), level, min(level + 1, 3)


class Saved:
    """A game claims a record, and the store settles the claim after it has tried to save it. So the
    robot never announces a record that a full card has lost, or that another process has beaten."""

    def __init__(self, settings: "Settings", records: "Records | None") -> None:
        """`records` is None if no records are kept, as for the bot's demo."""
        self.settings = settings
        self.records = records
        # Each recent contest by its number: its best race so far, with the number of `attempts`.
        self.contests = {}  # type: dict[int, Record]
        self.changes = {}  # type: dict[str, object]  # made by a deploy, for the next game
        self.open_claim = None  # type: Record | None
        self.has_set_record = False

    def begin_game(self) -> None:
        self.open_claim, self.has_set_record = None, False

    def next_attempt(self, contest: "int | None") -> "int | None":
        if contest is None or self.records is None:
            return None
        return self.contests.get(contest, {}).get("attempts", 0) + 1

    def best(self, name: str, contest: "int | None") -> "Record | None":
        """The record to beat. A contest has its own, from its first meal on."""
        if contest is None:
            return (self.records or {}).get(name)
        race = self.contests.get(contest, {})
        return {key: race[key] for key in RECORD_FIELDS} if race.get("score") else None

    def claim(self, rules: Rules, best: "Record | None", record: "Record") -> bool:
        """Returns whether `record` beats `best`, and records are kept at all."""
        if self.records is None or not rules.is_better(record, best):
            return False
        self.open_claim = record
        return True

    def settle(self, record: "Record", was_saved: bool) -> None:
        if record == self.open_claim:
            self.has_set_record, self.open_claim = was_saved, None
