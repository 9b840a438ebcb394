"""One speaker, one clip at a time: what to play next, and what to drop.

Signals are ticks and turns. They keep the order in which they happened, so the player can tell
which way each move went. A tick waits for a word to end; a turn cuts the word short.

Lines are everything else. Each belongs to a topic, and a topic's new lines replace its old ones,
which bounds the queue. A line that a turn or another line breaks into starts again.
"""

from mindsnake.clips import PHRASES
from mindsnake.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

TICK = "tick"
# No clip is this long, so a speaker that still reports it is stuck.
MAX_CLIP_MS = 15000


class _Line:
    def __init__(self, topic: str, clips: "Sequence[str]", is_news: bool) -> None:
        self.topic = topic
        self.clips = clips
        self.is_news = is_news
        self.said = 0


class Announcer:
    def __init__(self) -> None:
        self._signals = []  # type: list[str]
        self._turn = None  # type: str | None
        self._lines = []  # type: list[_Line]
        self._must_cut = False
        self._clip = None  # type: str | None
        self._clip_line = None  # type: _Line | None
        self._clip_began_ms = 0

    def tick(self) -> None:
        self._signals.append(TICK)

    def turn(self, direction: str) -> None:
        self._drop_turn()
        self._turn = direction
        self._signals.append(direction)

    def say(self, topic: str, lines: "Sequence[Sequence[str]]", is_news: bool = False) -> None:
        self.drop(topic)
        self._lines += [_Line(topic, clips, is_news) for clips in lines]

    def say_next(self, topic: str, clip: str) -> None:
        """Go to the front of the lines."""
        self.drop(topic)
        self._lines.insert(0, _Line(topic, (clip,), False))

    def drop(self, *topics: str) -> None:
        self._lines = [line for line in self._lines if line.topic not in topics]
        # A word is let finish, but a sentence would keep a tick waiting for seconds.
        if self._clip in PHRASES and self._clip_line not in self._lines:
            self._must_cut = True

    def drop_lines(self) -> None:
        self._lines = []

    def silence(self) -> None:
        """Cut the clip short and forget all but the ticks."""
        self.drop_lines()
        self._drop_turn()
        self._must_cut = True

    def has_news(self, topic: "str | None" = None) -> bool:
        """Whether news, on this topic or on any, has yet to be heard whole."""
        return bool(self._lines) and any(
            line.is_news and topic in (None, line.topic) for line in self._lines
        )

    def step(self, now_ms: int, speaking: bool) -> "tuple[bool, str | None]":
        """Whether to cut the speaker off, and the clip to start."""
        if not (speaking or self._clip or self._signals or self._lines):
            self._must_cut = False
            return False, None
        if not speaking or now_ms - self._clip_began_ms > MAX_CLIP_MS:
            self._finish_clip()
        elif self._clip == TICK or not (self._must_cut or self._turn):
            return False, None
        self._must_cut = False
        self._clip, self._clip_line, self._clip_began_ms = None, None, now_ms
        if self._signals:
            self._clip = self._signals.pop(0)
            if self._clip != TICK:
                self._turn = None
                self._rewind(self._lines)
        elif self._lines:
            line = self._clip_line = self._lines[0]
            self._clip = line.clips[line.said]
            self._rewind(self._lines[1:])
        return speaking, self._clip

    def line_begun(self) -> "Sequence[str]":
        """All the clips of the line that the last clip opened; none if it only continued one."""
        line = self._clip_line
        if line is None:
            return (self._clip,) if self._clip else ()
        return () if line.said else line.clips

    def _finish_clip(self) -> None:
        line = self._clip_line
        if line is not None and line in self._lines:
            line.said += 1
            if line.said == len(line.clips):
                self._lines.remove(line)

    def _drop_turn(self) -> None:
        if self._turn:
            self._signals.remove(self._turn)
            self._turn = None

    @staticmethod
    def _rewind(lines: "list[_Line]") -> None:
        for line in lines:
            line.said = 0
