"""One speaker, one clip at a time: what to play next, and what to drop.

A tick is the sound of a move, and is never dropped. The last direction that the player heard whole
before a tick is always the way that the snake went. If need be, that direction is said first, and
nothing cuts it short. A tick waits for any other word to end, but it cuts a sentence short.

A turn of the head is named as soon as no tick is waiting, and its name cuts any other word short.

Everything else is said in lines. A line is a few clips that belong together, such as "food two
seven". Each line has a topic, and new lines on a topic replace the old ones, so the queue stays
short. A line that is interrupted starts again from its first clip.

A line may be marked as news, and the snake's clock then stops until it has been heard. Or it may be
marked to give way: it then waits for all other lines, and any other sound cuts it short.
"""

from collections.abc import Sequence

from mindsnake.clips import DIGITS, PHRASES, Wording, is_sentence
from mindsnake.cube import STEPS

TICK = "tick"
# No clip is this long, so a speaker that still says that it is playing one is stuck.
MAX_CLIP_MS = 15000
# The tests refuse any other topic, because a line with a misspelt topic would never be dropped.
TOPICS = (
    *("hello", "rest", "menu", "list", "setup", "halt", "battery", "volume", "verdict"),
    *("start", "advice", "centre", "heading", "where", "food", "meal", "level", "danger"),
    *("pause", "refusal", "opening", "prompt", "reminder", "stars", "notice"),
)


class _Line:
    def __init__(self, topic: str, clips: "Sequence[str]", is_news: bool, gives_way: bool) -> None:
        self.topic = topic
        self.clips = clips
        self.is_news = is_news
        self.gives_way = gives_way
        self.said = 0
        self.starts = 0


class Announcer:
    def __init__(self, wording: Wording) -> None:
        self.ticks = []  # type: list[str]  # the direction of each move whose tick is owed
        self._wording = wording
        self._turn = None  # type: str | None
        self._lines = []  # type: list[_Line]
        self._optional_cue = None  # type: str | None
        self._must_cut = False
        self._clip = None  # type: str | None
        self._clip_line = None  # type: _Line | None
        self._clip_began_ms = 0
        self._heard_direction = None  # type: str | None

    def tick(self, direction: str) -> None:
        self.ticks.append(direction)
        self._turn = None  # the tick's own direction will name a turn that was waiting

    def turn(self, direction: str) -> None:
        self._turn = direction

    def say_if_silent(self, clip: str) -> None:
        """Play the clip now if the speaker is free. Otherwise leave it out."""
        # An address that has begun may finish: there is no time to say it again before the move.
        is_free = not self._clip or (self._gives_way() and self._clip not in DIGITS)
        if is_free and not (self.ticks or self._turn or self._urgent_lines()):
            self._optional_cue = clip

    def say(
        self,
        topic: str,
        lines: "Sequence[Sequence[str]]",
        is_news: bool = False,
        gives_way: bool = False,
    ) -> None:
        self.drop(topic)
        for words in lines:
            clips = [clip for word in words for clip in self._wording(word)]
            if clips:
                place = len(self._lines) if gives_way else self._urgent_lines()
                self._lines.insert(place, _Line(topic, clips, is_news, gives_way))

    def say_next(self, topic: str, *words: str) -> None:
        """Say these words, each as a line, before all the lines that are waiting."""
        self.drop(topic)
        self._lines[:0] = [_Line(topic, self._wording(word), False, False) for word in words]

    def drop(self, *topics: str) -> None:
        self._lines = [line for line in self._lines if line.topic not in topics]
        # A word may finish, but nobody wants the rest of a sentence that is no longer true.
        if self._clip_line not in self._lines and (is_sentence(self._clip) or self._gives_way()):
            self._must_cut = True

    def ask_again(self, topic: str) -> None:
        """The player has asked for a line that still waits, so its next start is no repeat."""
        for line in self._lines:
            if line.topic == topic:
                line.starts = 0

    def interrupt(self) -> None:
        """Cut a sentence short. It starts again after the lines that now stand before it."""
        self._must_cut |= is_sentence(self._clip)

    def drop_lines(self) -> None:
        self._lines = []
        self.drop()

    def silence(self) -> None:
        """Cut the clip short, and forget everything that waits except the ticks."""
        self._lines, self._turn, self._must_cut = [], None, True

    def is_silent(self) -> bool:
        return not (self._clip or self.ticks or self._turn or self._lines or self._optional_cue)

    def has_lines(self, topic: str) -> bool:
        """Whether something on this topic has yet to be heard whole."""
        return any(line.topic == topic for line in self._lines)

    def lines_on(self, topic: str) -> "list[tuple[str, ...]]":
        """The lines on this topic that have yet to be heard whole."""
        return [tuple(line.clips) for line in self._lines if line.topic == topic]

    def has_news(self, topic: "str | None" = None) -> bool:
        """Whether speech that stops the clock is still queued, on this topic or on any."""
        return bool(self._lines) and any(
            line.is_news and topic in (None, line.topic) for line in self._lines
        )

    def is_saying(self, clip: str) -> bool:
        return self._clip == clip

    def step(self, now_ms: int, speaking: bool) -> "tuple[bool, str | None]":
        """Returns whether to cut the speaker off, and which clip to start."""
        if not speaking and self.is_silent():
            self._must_cut = False
            return False, None
        if not speaking or now_ms - self._clip_began_ms > MAX_CLIP_MS:
            self._finish_clip()
        elif not self._may_cut():
            return False, None
        self._must_cut = False
        self._clip_line, self._clip_began_ms = None, now_ms
        self._clip = clip = self._take_next_clip()
        if PHRASES.get(clip or "", clip) in STEPS:  # an NXT says a direction for some sentences
            self._heard_direction = None
        return speaking, clip

    def line_begun(self) -> "Sequence[str]":
        """The whole line that the latest clip began. Empty if that clip continued a line."""
        line = self._clip_line
        if line is None:
            return (self._clip,) if self._clip else ()
        return () if line.said else line.clips

    def is_line_repeated(self) -> bool:
        """Whether the latest clip began a line again, after an interruption."""
        line = self._clip_line
        return line is not None and not line.said and line.starts > 1

    def _urgent_lines(self) -> int:
        """The number of lines that do not give way. They stand first in the queue."""
        return len([line for line in self._lines if not line.gives_way])

    def _gives_way(self) -> bool:
        return self._clip_line is not None and self._clip_line.gives_way

    def _may_cut(self) -> bool:
        clip, ticks = self._clip, self.ticks
        if self._gives_way() and (ticks or self._optional_cue or self._urgent_lines()):
            return True
        if clip == TICK or (ticks and clip == ticks[0]):
            return False
        if ticks and (ticks[0] != self._heard_direction or is_sentence(clip)):
            return True
        return self._must_cut or self._turn is not None

    def _take_next_clip(self) -> "str | None":
        cue, self._optional_cue = self._optional_cue, None
        if self.ticks and self.ticks[0] == self._heard_direction:
            del self.ticks[0]
            return TICK
        if self.ticks:
            self._rewind(self._lines)
            return self.ticks[0]
        if self._turn:
            self._rewind(self._lines)
            turn, self._turn = self._turn, None
            return turn
        if self._lines and (self._urgent_lines() or not cue):
            self._rewind(self._lines[1:])
            line = self._clip_line = self._lines[0]
            line.starts += not line.said
            return line.clips[line.said]
        self._rewind(self._lines)
        return cue

    def _finish_clip(self) -> None:
        if self._clip in STEPS:
            self._heard_direction = self._clip
        line = self._clip_line
        if line is not None and line in self._lines:
            line.said += 1
            if line.said == len(line.clips):
                self._lines.remove(line)

    @staticmethod
    def _rewind(lines: "list[_Line]") -> None:
        for line in lines:
            line.said = 0
