"""A source gives the page its events and its status, and takes its messages."""

from dataclasses import dataclass

from mindsnake import games
from mindsnake.clips import CUES, NUMBERS
from mindsnake.events import Event
from mindsnake.rules import Rules
from mindsnake_host import languages, voices
from mindsnake_host.controls.base import Message as Message  # noqa: PLC0414
from mindsnake_host.controls.keymap import KEYS
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.live import FrontOptions
from mindsnake_host.page.feed import Feed
from mindsnake_host.voices.clips import CLIPS


def _about(rules: Rules) -> Message:
    return {
        "title": rules.title,
        "control": rules.control,
        "size": rules.size,
        "body": rules.body,
        "heading": rules.heading,
        "levels": rules.level_count,
        "goal": rules.goal_length,
        "food_every_ms": rules.food_every_ms,
        "has_clock": rules.has_clock,
        "is_race": rules.is_race,
        "is_mission": bool(rules.mission_count),
        "is_lesson": rules.is_lesson,
        "is_forgiving": rules.is_forgiving,
        "is_scored": rules.is_flat or rules.measure == "score",
    }


RULE_SETS = {name: _about(games.rules(name)) for name in games.names()}


@dataclass(eq=False)
class Tab:
    language: str = ""  # of the tab's browser
    is_left_over: bool = False  # it was opened by an earlier run, and not used since
    front: str = "keys"  # or "touch": what its player has
    place: int | None = None  # the number of the next event that it needs
    game: int = 0  # which game of a log it shows


class Source:
    """A game that is played elsewhere, which tabs only watch. The other sources add to this."""

    mode = "view"
    step_s = 0.04

    def __init__(self, voice: voices.Voice | None, asked: FrontOptions | None = None) -> None:
        """With no `voice`, the first tab's language chooses one."""
        self.feed = Feed()
        self.now_ms = 0.0  # on the robot's clock, which a source moves on between events
        self._race_began_ms: int | None = None
        self.tabs: list[Tab] = []
        self._asked = asked or FrontOptions(shows_cube=True)
        self._has_voice = voice is not None
        self._use_voice(voice or voices.load("en"))

    def _use_voice(self, voice: voices.Voice) -> None:
        self.voice = voice
        self._about_voice = {
            "name": voice.name,
            "language": voice.language,
            "clips": CLIPS,
            "tones": list(CUES),
            "numbers": NUMBERS,
            "captions": {clip: voice.caption(clip) for clip in CLIPS},
            "lengths_ms": {clip: voice.duration_ms(clip) for clip in CLIPS},
        }

    def hear(self, event: Event) -> None:
        self.feed.add(event)
        self.now_ms = event["t"]
        if event["event"] in ("start", "stopwatch", "end"):
            self._race_began_ms = event.get("began_ms")

    def status(self, tab: Tab) -> Message:
        """All that a tab shows besides events. It is sent the entries that have changed."""
        began_ms = self._race_began_ms
        return {
            "mode": self.mode,
            "shows_cube": self._asked.shows_cube,
            "sound": self._asked.sound,
            "keys": KEYS,
            "rule_sets": RULE_SETS,
            "voice": self._about_voice,
            "race_s": 0 if began_ms is None else int(self.now_ms - began_ms) // 1000,
        }

    def news(self, tab: Tab) -> tuple[list[str], bool]:
        """The tab's next events as JSON, and whether they replace those that it has."""
        lines, is_reset, tab.place = self.feed.read(tab.place)
        return lines, is_reset

    def to_brick(self, tab: Tab) -> list[Message]:
        """The requests that this tab must carry to a plugged brick."""
        return []

    def join(self, tab: Tab) -> None:
        if not self._has_voice and tab.language in languages.names():
            self._use_voice(voices.load(tab.language))
        self._has_voice = True
        self.tabs.append(tab)

    def leave(self, tab: Tab) -> None:
        self.tabs.remove(tab)

    def receive(self, tab: Tab, message: Message) -> None:
        """Raises MindSnakeError, whose words the tab then shows."""
        raise self._refusal("notice.unknown")

    def advance(self, elapsed_ms: float) -> None:
        """Real time has passed."""

    def close(self) -> None:
        """The server is stopping."""

    def _refusal(self, entry: str) -> MindSnakeError:
        return MindSnakeError(languages.words(self.voice.language)[entry])
