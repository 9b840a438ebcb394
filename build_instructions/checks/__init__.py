"""Each check takes a mechanism and yields its faults, as sentences. A sound model yields none."""

from collections.abc import Callable, Iterator, Sequence

from build_instructions.checks import balance, joints, locks, room, stock, use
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
