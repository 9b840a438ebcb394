"""What all games share: the start and the end, pauses, faults, the volume and the record."""

from mindsnake.cube import Cell
from mindsnake.events import LOG_FORMAT, Event
from mindsnake.phases.base import PATIENCE_MS, Context, Lines, Phase
from mindsnake.rules import PACES, Rules
from mindsnake.saved import Record

VOLUME_STEP_PERCENT = 10
# The verdict waits this long, at most, to learn whether a record was saved.
MAX_SAVING_MS = 3000


def _given(**fields: object) -> "dict[str, object]":
    return {name: value for name, value in fields.items() if value is not None}


class Playing(Phase):
    """A game fills in the first six methods. It calls `_begin` once it is ready, `_claim` when
    it has got further, and `_finish` when it is over."""

    name = "playing"
    acts_on_button_down = True

    def _play(self, elapsed_ms: int) -> None:
        """Let time pass. It is called during the player's pause too."""

    def _take(self, button: str) -> None:
        """A press of left, centre or right."""

    def _hear(self, event: Event) -> None:
        """Called with each of the game's own events, including its pauses and its end."""

    def _standing(self) -> Record:
        """How far the player has got, in the fields of a record."""
        raise NotImplementedError

    def _direction(self) -> "str | None":
        """The direction of the move that ended the game."""
        return None

    def _more_at_the_end(self) -> "dict[str, int]":
        """Further fields of the `end` event."""
        return {}

    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context)
        self.rules = rules
        self.result = None  # type: str | None
        self.light = "green"
        self._seed = context.take_seed(rules)
        self._contest = context.contest(rules)
        self._pace = context.settings["pace"] if rules.has_clock else PACES[0]
        self._may_set_record = not rules.is_lesson
        self._record_name = rules.record_name(self._pace)
        self.needs_motors = rules.control == "head"
        self.patience_ms = 0 if rules.has_clock else PATIENCE_MS
        self._was_cube_shown = False
        self._is_paused = False
        # While Centre is down, the player may be holding it to open the list. So a press that would
        # cost something waits until the button comes up.
        self._is_centre_down = False
        self._saving_ms = 0

    def _begin(self, level: int, body: "list[Cell]") -> None:
        context, pace = self._context, self._pace
        context.saved.begin_game()
        context.playing = self
        self._emit(
            "start",
            format=LOG_FORMAT,
            rules=self.rules.name,
            level=level,
            seed=self._seed,
            body=body,
            size=self.rules.size,
            controls=context.controls,
            **self.rules.start_fields,
            **_given(
                pace=None if pace == PACES[0] else pace,
                contest=self._contest,
                attempt=context.saved.next_attempt(self._contest),
            ),
        )

    def note_cube_shown(self) -> None:
        if not (self._was_cube_shown or self.rules.is_forgiving):
            self._was_cube_shown = True
            self._may_set_record &= self._contest is None  # such a race gets no place either
            self._context.emit("shown")

    def _emit(self, event: str, **fields: object) -> None:
        self._hear(self._context.emit(event, **fields))

    def _claim(self) -> None:
        """Claim a record during the game, since the EV3's Back button gives no time to save."""
        standing, name = self._standing(), self._record_name
        if self._may_set_record and self._context.saved.claim(self.rules, self._best(), standing):
            more = _given(contest=self._contest, name=None if name == self.rules.name else name)
            self._emit("record", rules=self.rules.name, **dict(standing, **more))

    def _best(self) -> "Record | None":
        return self._context.saved.best(self._record_name, self._contest)

    def _finish(self, result: str) -> None:
        self.result, self.opens_list = result, False
        if not self._context.saved.open_claim or self._saving_ms >= MAX_SAVING_MS:
            self.quit()

    def step(self, elapsed_ms: int) -> Phase:
        if self.result:
            self._saving_ms += elapsed_ms
            self._finish(self.result)
        else:
            self._play(elapsed_ms)
        return self

    def press(self, button: str) -> Phase:
        if self.result:
            return self
        if button in ("up", "down"):
            self._change_volume(VOLUME_STEP_PERCENT if button == "up" else -VOLUME_STEP_PERCENT)
        elif button == "centre" and self._is_paused:
            self.go_on("player")
        else:
            self._is_centre_down = button == "centre"
            self._take(button)
        return self

    def is_paused(self) -> bool:
        return self._is_paused

    def owes_move(self) -> bool:
        """Whether the player has asked for a move that the game has not made yet."""
        return False

    def end(self) -> Phase:
        """As after any game, the menu then ignores the presses that were still meant for it."""
        if not self.is_over:
            self.quit()
        self._context.announcer.silence()
        return self

    def release(self) -> None:
        self._is_centre_down = False

    def reminder(self) -> Lines:
        return [("pause",), ("pause_help",)]

    def _change_volume(self, change_percent: int) -> None:
        context = self._context
        # Never down to silence: the voice is the only way to find the volume again.
        percent = min(max(context.settings["volume"] + change_percent, VOLUME_STEP_PERCENT), 100)
        if percent != context.settings["volume"]:
            context.settings["volume"] = context.output.volume_percent = percent
            context.emit("volume", percent=percent)
        context.announcer.say_next("volume", "volume")

    def pause(self) -> None:
        if self.rules.has_clock and not (self._is_paused or self.result):
            self._is_paused, self.light = True, "amber"
            self.suspend("player")

    def suspend(self, reason: str) -> None:
        self._is_centre_down = False
        self._emit("pause", reason=reason)
        if reason == "player" and not self.rules.is_flat:  # a flat game has no speech
            self.patience_ms = PATIENCE_MS
            self._context.announcer.say_next("pause", "pause")
            self._context.announcer.say("prompt", [("pause_help",)], gives_way=True)

    def go_on(self, reason: str, has_new_zero: bool = False) -> None:
        self._is_paused, self.light = False, "green"
        if self.rules.has_clock:
            self.patience_ms = 0
            self._context.announcer.drop("prompt")
        self._emit("resume", reason=reason)

    def resume_after_fault(self, counts_jumped: bool) -> None:
        # If the counts jumped, the player has just pressed Centre to go on, which ends a pause too.
        if self._is_paused and not counts_jumped:
            self.suspend("player")
        else:
            self.go_on("fault", counts_jumped)

    def quit(self) -> None:
        saved = self._context.saved
        self.is_over, self._context.playing = True, None
        is_to_beat = self._may_set_record and not saved.has_set_record
        best = self._best() if is_to_beat else None
        self._emit(
            "end",
            result=self.result or "quit",
            record=saved.has_set_record,
            direction=self._direction() if self.result else None,
            **dict(self._standing(), **self._more_at_the_end()),
            **_given(best=best, shown=self._was_cube_shown or None),
        )
