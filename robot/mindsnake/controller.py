"""One controller for every robot: senses in, output out, once a step. It does no I/O and reads
no clock.

    Menu --left, centre, right, up--> Playing --end--> Menu
    Menu --down--> Setup --third pose, or another button--> Menu
    any phase --hold--> Choosing --> that game again, a new one, Setup or Menu
    any phase --steering lost--> Halt --steering back--> that phase

A phase that needs no motors is halted only when the link is lost.

Within a step, faults are noticed first, so the snake never moves on a bad reading. Then the head is
read, time passes, and presses are taken. Last, the announcer picks a clip.
"""

from collections.abc import Callable

from mindsnake.brick import (
    END,
    LIST,
    LOW_BATTERY,
    NO_LINK,
    NO_MOTOR_A,
    NO_MOTOR_B,
    PAUSE,
    STEERING_FAULTS,
    Output,
    Senses,
)
from mindsnake.clips import Wording, in_full
from mindsnake.head import Head
from mindsnake.phases.base import Context, Phase
from mindsnake.phases.held_button import HeldButton
from mindsnake.phases.menu import Menu
from mindsnake.phases.reminders import Reminders
from mindsnake.rules import Rules  # noqa: F401
from mindsnake.saved import Saved

BATTERY_REMINDER_MS = 300000


class State:
    """What the page, the terminal and their controls need to know of the controller.

    `phase` is "playing" (paused or not), "list", "halt", "setup", "rest_pose", or one of the
    menu's: "verdict" while the last game's result is told, "starting" if a press waits for that to
    end, "invitation" while the robot asks for the next game, and then "menu".
    """

    def __init__(self, context: Context, phase: Phase) -> None:
        playing = context.playing
        self.phase = phase.name or "menu"
        self.is_in_game = playing is not None
        self.rules = playing.rules if playing else context.rules()  # type: Rules
        self.owes_move = playing is not None and playing.owes_move()
        self.needs_zero = phase.needs_zero


class Controller:
    def __init__(
        self,
        saved: Saved,
        seed: int,
        menu: "Callable[[Context, Phase | None], Phase]" = Menu,
        wording: Wording = in_full,
    ) -> None:
        """`seed` is the first game's."""
        self.has_quit = False
        self.head = Head(saved.settings)
        self._context = Context(saved, seed, self.head, wording)
        self._menu = menu
        self._reminders = Reminders(self._context.announcer)
        self._steering_faults = []  # type: list[str]
        self._phase = None  # type: Phase | None
        self._held_button = None  # type: HeldButton | None
        self._faults = ()  # type: tuple[str, ...]
        self._light = None  # type: str | None
        self._battery_due_ms = 0

    # The next eight methods are for the page and the terminal, which can do more than press a
    # robot's buttons. What they cause comes out with the next step.

    def state(self) -> State:
        return State(self._context, self._phase or Phase(self._context))

    def pause(self) -> None:
        self._press(self._phase or Phase(self._context), PAUSE)

    def open_menu(self) -> None:
        """End the game, if there is one, and let the menu speak again."""
        if self._phase:
            self._phase = self._phase.leave_for_menu()

    def choose(self, item: str) -> None:
        """Choose that item of the list, if the list is open."""
        if self._phase:
            self._context.emit("press", button="centre")
            self._phase = self._phase.choose(item)

    def own_choice(self, item: str) -> None:
        """Choose one of the chosen game's own items, such as a mission's number, with no list."""
        own = self._context.rules().own_items(self._context)
        self.open_menu()
        if own:
            own.choose(item)

    def interject(self, clips: "tuple[str, ...]") -> None:
        """Say these before all else, in place of any earlier ones and of why the link is lost."""
        announcer = self._context.announcer
        announcer.drop("halt" if NO_LINK in self._steering_faults else "notice")
        announcer.say_next("notice", *clips)
        if clips:
            announcer.interrupt()

    def note_cube_shown(self) -> None:
        if self._context.playing:
            self._context.playing.note_cube_shown()

    def note_controls(self, controls: str) -> None:
        self._context.controls = controls
        if self._context.playing:
            self._context.emit("controls", controls=controls)

    def step(self, now_ms: int, senses: Senses) -> "Output | None":
        """Returns None when there is nothing to do, as in most steps."""
        context, phase = self._context, self._phase
        output = context.output
        elapsed_ms, context.now_ms = now_ms - context.now_ms, now_ms
        self.head.counts, self.head.is_posed = senses.counts, senses.is_posed
        if phase is None:
            output.volume_percent = context.settings["volume"]
            phase, elapsed_ms = self._open_menu(None), 0
        elif phase.is_over and not self.has_quit:
            phase = self._open_menu(phase)
        if senses.faults or self._faults:
            phase = self._notice_faults(phase, senses.faults)
        if (
            self._held_button
            and not senses.presses
            and self._held_button.is_hold(phase, senses.held_ms)
        ):
            phase, self._held_button = self._open_list(phase), None
        phase = phase.step(elapsed_ms)
        for button in senses.presses:
            phase = self._press(self._release_button(phase), button)
        if self._held_button and senses.held_ms is None:
            phase = self._release_button(phase)
        if phase.is_over and not self.has_quit:
            phase = self._open_menu(phase)
        if self._steering_faults and not self.has_quit:
            phase = self._halt(phase)
        self._phase = phase
        if phase.patience_ms or output.events:
            self._reminders.step(phase, output.events, elapsed_ms)
        return self._finish_step(phase, senses.speaking)

    def _finish_step(self, phase: Phase, speaking: bool) -> "Output | None":
        context, output = self._context, self._context.output
        if phase.light != self._light:
            self._light = output.light = phase.light
        output.cut, output.clip = context.announcer.step(context.now_ms, speaking)
        if output.cut:
            context.emit("cut")
        if output.clip:
            event = context.emit("say", clip=output.clip, line=context.announcer.line_begun())
            if context.announcer.is_line_repeated():
                event["again"] = True
        if not (output.events or output.light):
            return None
        context.output = Output()
        return output

    def _open_menu(self, after: "Phase | None") -> Phase:
        return (self._context.rules().menu or self._menu)(self._context, after)

    def _open_list(self, held: Phase) -> Phase:
        from mindsnake.phases.choosing import Choosing  # noqa: PLC0415 - for a faster start

        return Choosing(self._context, held)

    def _press(self, phase: Phase, button: str) -> Phase:
        if self.has_quit:
            return phase
        self._context.emit("press", button=button)
        if button == "back":
            self.has_quit = True
            phase.leave_for_menu()
        elif button == END:
            return phase.end()
        elif button == LIST:
            if phase.opens_list and not (phase.is_over or phase.ignores_presses):
                return self._open_list(phase)
        elif button == PAUSE:
            phase.pause()
        elif not (phase.is_over or phase.ignores_presses):
            self._context.head.counts_at_press = self._context.head.counts
            self._held_button = HeldButton(phase, button)
            return self._held_button.go_down()
        return phase

    def _release_button(self, phase: Phase) -> Phase:
        held, self._held_button = self._held_button, None
        return held.lift(phase) if held else phase

    def _halt(self, phase: Phase) -> Phase:
        if phase.is_halt or not (phase.needs_motors or NO_LINK in self._steering_faults):
            return phase
        from mindsnake.phases.halt import Halt  # noqa: PLC0415 - for a faster start

        halt = Halt(self._context, phase)
        halt.notice(self._steering_faults)
        return halt

    def _notice_faults(self, phase: Phase, faults: "tuple[str, ...]") -> Phase:
        context = self._context
        if faults != self._faults:
            self._faults = faults
            context.emit("faults", faults=faults)
            before, self._steering_faults = (
                self._steering_faults,
                [it for it in STEERING_FAULTS if it in faults],
            )
            if self._steering_faults != before:
                context.has_motors = NO_MOTOR_A not in faults and NO_MOTOR_B not in faults
                if any(fault != NO_LINK for fault in self._steering_faults):
                    context.head.lose_zero()
                phase.notice(self._steering_faults)
                phase = self._halt(phase) if self._steering_faults else phase
        if LOW_BATTERY in faults and context.now_ms >= self._battery_due_ms:
            self._battery_due_ms = context.now_ms + BATTERY_REMINDER_MS
            context.announcer.say("battery", [("battery",)])
        return phase
