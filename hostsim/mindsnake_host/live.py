"""A session that is played in real time, on the page or in the terminal.

It has the clock and the speaker, remembers the player's choices, and leaves all steering to the
controls that the player has taken up.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mindsnake import games
from mindsnake.brick import STEP_MS
from mindsnake.controller import State
from mindsnake.events import Event, Listener
from mindsnake.saved import level_of
from mindsnake.steering import classify
from mindsnake.store import Store
from mindsnake_host import voices
from mindsnake_host.controls import Controls, Keys
from mindsnake_host.controls.base import Message
from mindsnake_host.controls.hand import BotsHand
from mindsnake_host.controls.mountings import Mountings
from mindsnake_host.controls.troubles import TROUBLES
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.files import warn
from mindsnake_host.session import Options, Session
from mindsnake_host.sim.players.bot import MakeBot
from mindsnake_host.sim.speaker import TimedSpeaker

LEVELS = (1, 2, 3)
SOUNDS = ("voice", "reader", "silent")
# A longer gap is a computer that slept or stalled. The player could not steer, so it is not played.
MAX_STEP_MS = 120
# After a gap this long the player has lost the beat.
STALL_MS = 3000


@dataclass(frozen=True)
class FrontOptions:
    """What the command asked of the page or the terminal. None leaves it to what is remembered."""

    voice: str | None = None
    level: int | None = None
    sound: str | None = None
    shows_cube: bool = False
    make_bot: MakeBot | None = None  # a bot plays, in place of a person


class LiveSession:
    """The voice is remembered in `store`, beside the robot's own settings."""

    controls: Controls

    def __init__(
        self,
        options: Options,
        listeners: Sequence[Listener],
        store: Store | None,
        asked: FrontOptions,
    ) -> None:
        self.mountings = Mountings(store)
        self.to_brick: list[Message] = []
        self.trouble = ""  # with a brick: a key of TROUBLES
        listeners = [self._hear, self.mountings, *listeners]
        self.session = Session(options, listeners, store, wording=self._wording)
        self._controller = self.session.controller
        self.now_ms = self._next_step_ms = 0
        self.steps = 0
        self.real_ms = self._exact_ms = 0.0
        self._step_ms = STEP_MS
        self.front = "keys"  # or "touch": what the player has on the page
        self._has_bot = asked.make_bot is not None
        settings = self.session.saved.settings
        if settings["list"] and not options.rules:
            settings["rules"] = self._listed_game(settings["rules"])
        settings["level"] = asked.level or level_of(settings, at_first=1)
        voice = voices.load(asked.voice) if asked.voice else _voice_named(settings.get("voice"))
        self.has_chosen_voice = voice is not None
        self.speaker = TimedSpeaker(voice or voices.load("en"), [])
        self._use(BotsHand(self, asked.make_bot, options.seed) if asked.make_bot else Keys(self))

    @property
    def state(self) -> State:
        return self._controller.state()

    @property
    def level(self) -> int:
        return level_of(self.session.saved.settings)

    @property
    def has_races_to_hand_in(self) -> bool:
        saved = self.session.saved
        return saved.settings["contest"] in saved.contests

    def head(self) -> Message:
        """Where the head points at this moment, even in mid-swing."""
        head = self._controller.head
        self.controls.likely_zero = head.zero or self.controls.likely_zero
        a_deg, b_deg = head.angles(self.controls.likely_zero)
        return {"a": a_deg, "b": b_deg, "direction": classify(head.settings["head"], a_deg, b_deg)}

    def advance(self, elapsed_ms: float) -> None:
        """Real time has passed."""
        played_ms = min(elapsed_ms, MAX_STEP_MS)
        if elapsed_ms > played_ms and not self._has_bot:  # a bot sleeps when the computer does
            self.skip(elapsed_ms - played_ms)
        self._exact_ms += played_ms
        self.real_ms += played_ms
        self.controls.advance(played_ms)
        while self._next_step_ms < self._exact_ms:
            self.now_ms = self._next_step_ms
            self._step()
            self._next_step_ms += self._step_ms
        self.now_ms = int(self._exact_ms)
        self._answer()

    def skip(self, gap_ms: float) -> None:
        """Real time has passed in which nobody could play. A race's stopwatch counts it, and a long
        gap pauses a game with a clock."""
        state = self.state
        self.real_ms += gap_ms
        if state.is_in_game and state.rules.is_race:
            self._exact_ms += gap_ms
            self.now_ms = self._next_step_ms = int(self._exact_ms)
        if gap_ms > STALL_MS:
            self.pause()

    def receive(self, message: Message) -> bool:
        """Hands a message to the controls, and tells whether they took it."""
        is_valid = self.controls.receive(message)
        self._answer()
        if self.controls.has_left:
            self.take_up(Keys)
        return is_valid

    def take_up(self, kind: type[Controls]) -> None:
        """A game in progress waits for the player to go on, if the new controls can play it."""
        before = self.controls
        self.trouble = ""
        self._use(kind(self, self.head()["direction"]))
        if not kind.can_play(self.state.rules):
            self.choose_rules(self._listed_game("standard"))
        elif self.state.is_in_game:
            self.controls.have_taken_over = True
            self.pause()
            self._step()  # in which the counts are steady again
        else:
            self._open_menu()
        before.put_down()
        if kind.greeting:
            self.say(*kind.greeting)
        self._step()  # so that a warning about a brick's menu comes before any prompt

    def tell(self, trouble: str) -> None:
        """The robot says what is wrong with a brick, and the page shows it. "" ends a trouble."""
        self.trouble = trouble
        self.say(*TROUBLES.get(trouble, ()))

    def say(self, *clips: str) -> None:
        """The robot says these before all else, in place of any that it was given earlier."""
        self._controller.interject(clips)

    def pause(self) -> None:
        """The player is away. A game that is about to start is called off too."""
        self._controller.pause()
        self._step()

    def pick(self, item: str) -> None:
        """Choose an item of the list, if the list is open."""
        self._controller.choose(item)
        self._step()

    def note_cube_shown(self) -> None:
        self._controller.note_cube_shown()

    def end_game(self) -> None:
        if self.state.is_in_game:
            self._open_menu()

    def choose_rules(self, name: str) -> None:
        if games.rules(name).is_flat:  # not kept, since the terminal shares these settings
            self.session.saved.settings["rules"] = name
        else:
            self.session.keep(rules=name)
        self._open_menu()

    def choose_pace(self, pace: str) -> None:
        self.session.keep(pace=pace)

    def choose_level(self, level: int) -> None:
        is_named = self.state.phase == "invitation" and level != self.level
        self.session.keep(level=level)
        if is_named:  # the robot must not go on offering the old one
            self._open_menu()

    def choose_mission(self, number: int) -> None:
        self._controller.own_choice(str(number))
        self._step()

    def choose_voice(self, name: str) -> None:
        self.speaker.voice = voices.load(name)
        self.session.keep(voice=self.speaker.voice.name)

    def _use(self, controls: Controls) -> None:
        self.controls = controls
        settings = controls.head_settings(self.session.saved.settings)
        self._controller.head.replace(settings, controls.zero)
        self._controller.head.is_hand_held = controls.is_hand_held
        kind = "robot" if controls.is_plugged else controls.name
        self._controller.note_controls("bot" if self._has_bot else kind)

    def _listed_game(self, wanted: str) -> str:
        """That game if the list has it, or else the list's first. A demo passes over the lesson."""
        names = games.listed(self.session.saved.settings["list"])
        if wanted in names:
            return wanted
        return min(names, key=lambda name: self._has_bot and games.rules(name).is_lesson)

    def _wording(self, word: str) -> tuple[str, ...]:
        return self.controls.clips_for(word)

    def _step(self) -> None:
        self.steps += 1
        self.session.step(self.controls)

    def _answer(self) -> None:
        """A key does not wait for the next regular step. It gets steps in which no time passes."""
        while self.controls.has_input:
            self._step()
            self._step()  # a game makes its move in the step after the press

    def _open_menu(self) -> None:
        self._controller.open_menu()
        self._step()

    def _hear(self, event: Event) -> None:
        match event["event"]:
            case "menu":
                self._step_ms = self.session.rules.step_ms
            case "resume" | "start":
                self.trouble = ""


def _voice_named(name: object) -> voices.Voice | None:
    try:
        return voices.load(name.strip()) if isinstance(name, str) else None
    except MindSnakeError as error:
        warn(f"The voice that you chose last time cannot be used. {error}")
        return None
