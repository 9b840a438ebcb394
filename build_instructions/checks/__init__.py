"""Each check takes a mechanism and yields its faults, as sentences. A sound model yields none.

Joints are worked out from the parts' own pins and holes.

Stock           Every part is in the library, and each set alone has enough of it.
Joints          Every pin is fully in round holes of two pieces, every axle is gripped, and nothing
                is loose.
Rigidity        With round holes as frictionless hinges and both motors locked, nothing can move.
                Only pins, and wheels that lie flat, may spin.
Locks           With frictionless pins and axles, no pull along an axis takes motor A off the brick,
                or B off A. Only the head, which turns all the way round, may rely on an axle's
                grip.
Overlap         No two surfaces meet, after each is shrunk by 0.2 mm. The brick has its thicker,
                rechargeable battery.
Order of steps  Each piece slides home in a straight line from 12 cm away, past all that is built.
                It meets a pin or a hole, or the next step pins it. A pin's collar cannot pass
                through a hole.
Stops           Each way, the carrier meets the tower after 91°, where the simulator's hand stops,
                and by 100°.
Free turning    The head, the carrier and the loop of B's cable hit nothing, in any pose, in steps
                of 5°.
Access          Boxes round the buttons, speaker, ports, card slot, charger socket and battery stay
                empty, also while the head turns.
Balance         In every pose, in steps of 15°, gravity and the cable's pull together need at most a
                third of a motor's friction. The robot stands on a table tilted by 25°.
Directions      In each pose of the game's `gimbal` table, the nose points the way that the game
                says.
Touch           The nose is the longest end of the head by 8 mm or more. Each rest mark lines up.
Cables          Each is long enough for the way that the guide draws it, at rest and at both stops.
Checkpoints     Wherever the guide asks the builder to try a moving part, the robot as it is built
                so far does what the guide says.
"""

from collections.abc import Callable, Iterator, Sequence

from build_instructions.checks import balance, joints, locks, room, stock, trials, use
from build_instructions.mechanism import Mechanism
from build_instructions.model import Model
from build_instructions.parts import CABLE_CM

CHECKS: tuple[Callable[[Mechanism], Iterator[str]], ...] = (
    joints.seated,
    joints.connected,
    joints.rigid,
    locks.locked,
    room.no_overlap,
    room.buildable,
    room.free_to_turn,
    room.stops,
    room.reachable,
    balance.holds_its_pose,
    balance.stands,
    use.points_true,
    use.nose_stands_out,
    use.marks_line_up,
    use.cables_reach,
    trials.come_true,
)


def faults(model: Model) -> list[str]:
    """The other checks need every part's shape, so the stock is checked first."""
    if missing := list(stock.in_the_sets(model)):
        return missing
    mechanism = Mechanism(model)
    return [fault for check in CHECKS for fault in check(mechanism)]


def figures(models: Sequence[Model]) -> str:
    """What the checks measure, beside the limits, as a Markdown table."""
    columns = [_figures(Mechanism(model)) for model in models]
    rows = [["", *(model.name for model in models)], ["---"] * (len(models) + 1)]
    rows += [[name, *(column[name] for column in columns)] for name in columns[0]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _figures(mechanism: Mechanism) -> dict[str, str]:
    model = mechanism.model
    return {
        "Pieces, with cables": str(sum(model.bill().values())),
        "Steps": str(len(model.steps)),
        **{
            f"Worst load on {port}, g cm (limit)": (
                f"{torque:.0f} ({balance.limit_g_cm(model.motors[port]):.0f})"
            )
            for port, torque in balance.worst_torque_g_cm(mechanism).items()
        },
        "Of the load on A, the cable's pull": f"{balance.cable_torque_g_cm(mechanism):.0f}",
        "A stops at, degrees": " and ".join(map(str, room.stops_deg(mechanism))),
        "Tilt that tips it, degrees (least allowed)": (
            f"{balance.tipping_angle_deg(mechanism):.0f} ({balance.MIN_TILT_DEG})"
        ),
        "Cable B needed, cm (its length)": (
            f"{use.cable_needed_cm(mechanism, 'B'):.0f} ({CABLE_CM[model.cables['B']]})"
        ),
    }
