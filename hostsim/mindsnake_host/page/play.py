"""A game that a tab plays, or that it watches the bot play."""

from contextlib import suppress
from dataclasses import replace

from mindsnake.events import Listener
from mindsnake.games import listed, offered, rules
from mindsnake.rules import PACES
from mindsnake.store import Store
from mindsnake_host import voices
from mindsnake_host.controls import CONTROLS, Keys
from mindsnake_host.controls.troubles import OF_OPENING
from mindsnake_host.errors import MindSnakeError
from mindsnake_host.live import LEVELS, MAX_STEP_MS, FrontOptions, LiveSession
from mindsnake_host.page.source import Message, Source, Tab
from mindsnake_host.session import Options, require_cube
from mindsnake_host.sim.players.bot import Bot

# After a pupil's bot has failed, the program runs this much longer, so that the page learns why.
LAST_WORDS_MS = 1500
_RULES = [it for it in map(rules, offered()) if not it.mission_count]  # those with one record


def _whole_voices() -> list[Message]:
    found = []
    for name in voices.names():
        with suppress(MindSnakeError):  # `mindsnake voice` says what is wrong with it
            found.append({"name": name, "language": voices.load(name).language})
    return found


class Play(Source):
    """The first tab has the controls. The others watch, until one of them asks for a turn."""

    mode = "play"
    step_s = 0.01

    def __init__(
        self,
        options: Options,
        listeners: list[Listener],
        store: Store | None,
        asked: FrontOptions,
    ) -> None:
        self.live = live = LiveSession(options, [*listeners, self.hear], store, asked)
        super().__init__(live.speaker.voice if live.has_chosen_voice else None, asked)
        self._settings = live.session.saved.settings
        names = listed(self._settings["list"]) if self._settings["list"] else offered()
        self._choices = {
            "rules": names if self._settings["contest"] is None else ["race"],
            "levels": LEVELS,
            "paces": PACES,
            "voices": _whole_voices(),
        }
        self._cable_tab: Tab | None = None  # the one that has a plugged brick's cable

    @property
    def _contest(self) -> int | None:
        """The seed that every race has, if a contest or a course fixes one."""
        contest = self._settings["contest"]
        return self._settings["course"] if contest is None else contest

    def _use_voice(self, voice: voices.Voice) -> None:
        super()._use_voice(voice)
        self.live.speaker.voice = voice

    def status(self, tab: Tab) -> Message:
        live, settings = self.live, self._settings
        saved, pace = live.session.saved, settings["pace"]
        records: Message = {
            it.name: best
            for it in _RULES
            if (best := saved.best(it.record_name(pace if it.has_clock else PACES[0]), None))
        }
        if self._contest is not None:
            records["race"] = saved.best("race", self._contest)
        return super().status(tab) | {
            "has_controls": tab is self.tabs[0],
            "controls": live.controls.status(),
            "trouble": live.trouble,
            "phase": live.state.phase,
            "choices": self._choices,
            "rules": live.session.rules.name,
            "level": live.level,
            "pace": pace,
            "mission": live.session.rules.next_mission(saved),
            "stars": live.session.rules.stars(saved),
            "contest": self._contest,
            "records": records,
            "volume_percent": settings["volume"],
            "head": live.head(),
        }

    def to_brick(self, tab: Tab) -> list[Message]:
        if tab is not self._cable_tab:
            return []
        requests, self.live.to_brick = self.live.to_brick, []
        return requests

    def advance(self, elapsed_ms: float) -> None:
        if self.tabs:
            self.live.advance(elapsed_ms)
        else:
            self.live.skip(elapsed_ms)
        self.now_ms = self.live.now_ms

    def join(self, tab: Tab) -> None:
        super().join(tab)
        if self.tabs[0].is_left_over and not tab.is_left_over:
            self._hand_over(tab)
        self._follow_front()

    def leave(self, tab: Tab) -> None:
        if tab is self.tabs[0]:
            self._lose_player()
        super().leave(tab)
        self._follow_front()

    def _hand_over(self, tab: Tab) -> None:
        if tab is not self.tabs[0]:
            self._lose_player()
            self.tabs.sort(key=lambda other: other is not tab)
            self._follow_front()

    def _follow_front(self) -> None:
        if self.tabs:
            self.live.front = self.tabs[0].front

    def _lose_player(self) -> None:
        """Any controls but the keys have gone with the player's tab."""
        if isinstance(self.live.controls, Keys):
            self.live.pause()
        else:
            self.live.take_up(Keys)

    def close(self) -> None:
        self.live.end_game()
        if self.live.controls.is_plugged:  # a brick must get its menu back
            self.live.take_up(Keys)

    def receive(self, tab: Tab, message: Message) -> None:
        match message:  # a tab that only watches may send these too
            case {"do": "draw_cube"}:
                self.live.note_cube_shown()
            case {"do": "use", "front": "keys" | "touch" as front}:
                tab.front = front
                self._follow_front()
            case _:
                self._command(tab, message)

    def _command(self, tab: Tab, message: Message) -> None:
        tab.is_left_over = False
        if message.get("do") == "take_over":
            self._hand_over(tab)
        elif tab is not self.tabs[0]:
            raise self._refusal("notice.other_tab")
        elif not (self._obey(message) or self._steer(message)):
            super().receive(tab, message)

    def _steer(self, message: Message) -> bool:
        """A message for other controls is dropped: it was on its way when they were put down."""
        verb = message.get("do")
        if verb in self.live.controls.verbs:
            return self.live.receive(message)
        return any(verb in other.verbs for other in CONTROLS.values())

    def _obey(self, message: Message) -> bool:
        live = self.live
        match message:
            case {"do": "pause"}:
                live.pause()
            case {"do": "pick", "item": str(item)}:
                live.pick(item)
            case {"do": "take_up", "controls": str(name)} if name in CONTROLS:
                if self._cable_tab is not self.tabs[0]:
                    self._cable_tab, live.to_brick = self.tabs[0], []
                live.take_up(CONTROLS[name])
            case {"do": "plug_failed", "trouble": str(trouble)} if trouble in OF_OPENING:
                live.tell(trouble)
            case {"do": "choose", "level": int(level)} if level in LEVELS:
                live.choose_level(int(level))
            case {"do": "choose", "mission": int(number)} if (
                0 < number <= len(live.session.rules.stars(live.session.saved))
            ):
                live.choose_mission(number)
            case {"do": "choose", "pace": pace} if pace in PACES:
                live.choose_pace(pace)
            case {"do": "choose", "rules": str(name)} if self._offers(name):
                live.choose_rules(name)
                choice = {"event": "choice", "setting": "rules", "value": name}
                self.feed.add({"t": live.now_ms, **choice})  # as the robot's list tells it
            case {"do": "choose", "voice": str(name)}:
                live.choose_voice(name)
                self._use_voice(live.speaker.voice)
            case _:
                return False
        return True

    def _offers(self, name: str) -> bool:
        return name in self._choices["rules"] and self.live.controls.can_play(rules(name))


class Demo(Play):
    """The bot plays. A tab can only stop and start the clock."""

    mode = "demo"

    def __init__(
        self, options: Options, listeners: list[Listener], store: Store | None, asked: FrontOptions
    ) -> None:
        require_cube(options.rules, "The bot")
        asked = replace(asked, shows_cube=True, make_bot=asked.make_bot or Bot)
        super().__init__(options, listeners, store, asked)
        self._is_held = False
        self._failure: MindSnakeError | None = None
        self._failed_ms = 0.0

    def status(self, tab: Tab) -> Message:
        own = {"has_controls": False, "is_held": self._is_held, "failure": str(self._failure or "")}
        return super().status(tab) | own

    def advance(self, elapsed_ms: float) -> None:
        if self._failure:
            self._failed_ms += min(elapsed_ms, MAX_STEP_MS)
            if self._failed_ms > LAST_WORDS_MS:
                raise self._failure
        elif self.tabs and not self._is_held:
            try:
                super().advance(elapsed_ms)
            except MindSnakeError as error:
                self._failure = error

    def close(self) -> None:
        if self._failure:
            raise self._failure
        super().close()

    def _lose_player(self) -> None:
        """The bot is still there."""

    def receive(self, tab: Tab, message: Message) -> None:
        match message:
            case {"do": "hold", "held": bool(held)}:
                self._is_held = held
            case _:
                raise self._refusal("notice.bot")
