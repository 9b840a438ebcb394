"""Whether what a guide asks the builder to try is true of the robot as it is built so far."""

from collections.abc import Callable, Iterator
from functools import partial

from build_instructions.checks import room, use
from build_instructions.mechanism import Mechanism
from build_instructions.model import Trial


def _b_turns_at_the_stops(mechanism: Mechanism) -> Iterator[str]:
    for stop_deg in room.stops_deg(mechanism):
        last_free_deg = stop_deg - 1 if stop_deg > 0 else stop_deg + 1
        yield from room.b_turns_round(mechanism, last_free_deg)


_PROOFS: dict[Trial, tuple[Callable[[Mechanism], Iterator[str]], ...]] = {
    Trial.TIP_A: (room.stops,),
    Trial.MARK_A: (partial(use.mark_lines_up, port="A"),),
    Trial.TURN_B: (partial(room.b_turns_round, a_deg=0),),
    Trial.MARK_B: (partial(use.mark_lines_up, port="B"),),
    Trial.TURN_B_TIPPED: (room.stops, _b_turns_at_the_stops),
}


def come_true(mechanism: Mechanism) -> Iterator[str]:
    """Yields the first fault of each trial."""
    for number, checkpoint in mechanism.model.checkpoints.items():
        so_far = Mechanism(mechanism.model, last_step=number)
        for trial in checkpoint.trials:
            if fault := next((f for proof in _PROOFS[trial] for f in proof(so_far)), None):
                yield f"after step {number}, {fault}"
