"""What the terminal prints and plays."""

import click

from mindsnake import games
from mindsnake.clips import CUES
from mindsnake.cube import CUBE, address, cells
from mindsnake.events import Event
from mindsnake.rules import Rules
from mindsnake_host import languages
from mindsnake_host.logs.transcript import spoken
from mindsnake_host.voices import Voice
from mindsnake_host.voices.playback import Playback


class Screen:
    """A listener. What the robot says is either played or printed, since a screen reader would talk
    over the voice. `sound` is one of `live.SOUNDS`, and with no `playback` all is printed."""

    def __init__(
        self, voice: Voice, playback: Playback | None, sound: str, shows_cube: bool
    ) -> None:
        self._voice = voice
        self._words = languages.words(voice.language)
        self._playback = playback
        self._speaks = sound == "voice"
        self._shows_cube = shows_cube
        self._body: list[tuple[int, ...]] = []
        self._food: list[tuple[int, ...]] = []
        self._stones: list[tuple[int, ...]] = []
        self._has_changed = False
        self._has_snake = True

    def __call__(self, event: Event) -> None:
        match event["event"]:
            case "say":
                self._say(event["clip"], [] if event.get("again") else event["line"])
            case "cut" if self._playback:
                self._playback.stop()
            case "volume" if self._playback:
                self._playback.volume_percent = event["percent"]
            case "start":
                self._body, self._food, self._has_changed = list(event["body"]), [], True
                self._stones = event.get("stones", [])
                rules = games.rules(event["rules"])
                self._has_snake = rules.control != "button"
                if wait_ms := rules.food_every_ms:
                    self.print("advice.food_waits", seconds=wait_ms // 1000)
            case "move" | "round":
                self._body, self._has_changed = event["body"], True
            case "food":
                self._food, self._has_changed = event["cells"], True
            case "end":
                self._print_end(event)

    def _print_end(self, end: Event) -> None:
        """What the robot leaves unsaid."""
        if end["result"] == "quit":
            entry = "headline.record" if end["record"] else "headline.quit"
            self.print(entry, ending=self._words["headline.quit"])
        if end.get("shown"):
            self.print("story.shown")

    def print_help(self, rules: Rules) -> None:
        self.print("terminal.help_fly" if rules.control == "button" else "terminal.help")

    def print(self, entry: str, **fields: object) -> None:
        click.echo(self._words[entry].format(**fields))

    def toggle_cube(self) -> None:
        self._shows_cube = self._has_changed = not self._shows_cube
        if not self._shows_cube:
            self.print("page.hidden")

    def end_step(self) -> bool:
        """Whether it has printed the cube."""
        is_due = self._shows_cube and self._has_changed and bool(self._body)
        if is_due:
            self._print_cube()
        self._has_changed = False
        return is_due

    def _say(self, clip: str, line: list[str]) -> None:
        if self._playback and (self._speaks or clip in CUES):
            self._playback.play(clip)
        elif clip in CUES:
            entry = "tone.caught" if clip == "eat" and not self._has_snake else f"tone.{clip}"
            click.echo(f"[{self._words[entry]}]")
        elif line:
            click.echo(spoken(self._voice, line))

    def _print_cube(self) -> None:
        """A line for each layer, far row first."""
        head, body, food, stone = tuple(self._words["terminal.marks"])
        marks = dict.fromkeys(self._stones, stone) | dict.fromkeys(self._food, food)
        marks |= dict.fromkeys(self._body, body)
        marks[self._body[0]] = head if self._has_snake else "*"
        keys = [marks.get(cell, str(address(cell)[1])) for cell in sorted(cells(CUBE), key=address)]
        rows = [" ".join(keys[at : at + 3]) for at in range(0, len(keys), 3)]
        for layer in range(3):
            self.print("terminal.layer", layer=layer + 1, rows=" | ".join(rows[3 * layer :][:3]))
