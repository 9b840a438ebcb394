"""What a guide says, as a list of sections that Markdown and PDF both set."""

from collections.abc import Iterator
from dataclasses import dataclass

from build_instructions import loose
from build_instructions.guides.languages import ENGLISH
from build_instructions.model import FAR, LEFT, NEAR, RIGHT, Model, Trial
from build_instructions.parts import CABLE_CM, NAMES
from mindsnake.cube import DIRECTIONS
from mindsnake_host import voices

# Each direction as the robot says it.
SAID = {way: voices.load("en").caption(way) for way in DIRECTIONS}
CREDIT = (
    "Pictures made with LeoCAD and the LDraw.org Parts Library (CC BY 4.0). LEGO and MINDSTORMS "
    "are trademarks of the LEGO Group, which does not endorse this project."
)

# A guess for a child of ten, with finding the pieces. Nobody has been timed.
_MINUTES_A_STEP = 1.5
_SHEETS = (
    "Now print the player's sheet, in [English](../player-sheet.pdf) or "
    "[Russian](../player-sheet-ru.pdf), and play."
)
_POINTING = {
    "to the right": RIGHT,
    "to the left": LEFT,
    "towards you": NEAR,
    "away from you": FAR,
}
# checks/trials.py proves each of these promises.
_TRIALS = {
    Trial.TIP_A: "Hold the tower with one hand. Gently tip the top of {part} towards you, and then "
    "away from you. Each way, it should make a quarter turn and then stop. Do not force it.",
    Trial.MARK_A: "Bring {part} back to the middle, and look from the left. A's rest mark should "
    "make one straight line with the short arm of the {post_A} next to it.",
    Trial.TURN_B: "Stand motor B upright, and turn {on_b} all the way round. It should not hit "
    "anything.",
    Trial.MARK_B: "Look from behind, and turn the hub until B's rest mark is level. The mark "
    "should make one straight line with the short arm of the {post_B} next to it.",
    Trial.TURN_B_TIPPED: "Tip the top of motor B towards you until it stops, and turn {on_b} all "
    "the way round again. Then do the same with motor B tipped away from you. Both times, {on_b} "
    "should not hit anything.",
}


@dataclass(frozen=True)
class Section:
    """A heading, then paragraphs, a list and a picture. A step is a lesser heading."""

    title: str
    paragraphs: list[str]
    picture: str
    alt: str
    bullets: tuple[str, ...] = ()
    is_step: bool = False
    has_ruler: bool = False


def step_file(number: int) -> str:
    return f"step-{number:02}.png"


def checkpoint_file(number: int) -> str:
    return f"check-after-{number:02}.png"


def _listed(bill: dict[str, int]) -> str:
    return "; ".join(f"{number} x {NAMES[part]}" for part, number in bill.items())


def _first_try(model: Model) -> Section:
    def pointing(motor: loose.LooseMotor) -> str:
        return max(_POINTING, key=lambda words: float(_POINTING[words] @ motor.pointing))

    poses = loose.poses(model)
    return Section(
        "Try it first, in five minutes",
        [
            f"You can play before you build. You need only the {model.name} brick, its USB cable, "
            "two motors with their cables, and a computer with Chrome or Edge. You install nothing "
            "on the brick. (Nobody has tried this with a real brick yet.)",
            "Each motor has a round part that turns, called the hub. Near the hub, one side of the "
            "motor has a row of three holes. Lay both motors on the table, with their hubs away "
            "from you and those three holes on the left. Plug the left motor into port A, and the "
            "right motor into port B.",
            "Take two beams with five holes, and four short pins. Put two pins in opposite holes "
            "of each hub, and press the first and third holes of a beam onto them. Turn both beams "
            "to point to the right. This is the rest pose. The beams must point this way when you "
            "first press a button.",
            "Connect the brick to the computer with the USB cable, and open the game. The page "
            "[Plug in a brick](../../docs/plug.md) shows how. Then turn the beams to steer:",
        ],
        "first-try.png",
        "Six pictures of the two motors on a table, one for each direction in the list above",
        tuple(
            f"{SAID[way].capitalize()}: point A's beam {pointing(poses[way]['A'])}, and B's beam "
            f"{pointing(poses[way]['B'])}."
            for way in DIRECTIONS
        ),
    )


def _checkpoint(model: Model, number: int) -> Section:
    checkpoint = model.checkpoints[number]
    names = {f"post_{port}": NAMES[post.part] for port, (_, post) in model.marks.items()}
    names["part"] = checkpoint.part
    names["on_b"] = "the head" if model.step_of(model.nose) <= number else "its hub"
    first = model.step_of(checkpoint.first)
    recount = f"If something is wrong, count the holes again in steps {first} to {number}."
    if earlier := sorted({model.step_of(piece) for piece in checkpoint.earlier}):
        *others, last = map(str, earlier)
        listed = f"steps {', '.join(others)} and {last}" if others else f"step {last}"
        recount += f" If those are right, count again in {listed}."
    return Section(
        f"Check: does {checkpoint.part} turn freely?",
        [],
        checkpoint_file(number),
        f"The robot after step {number}, with arrows that show how to turn {checkpoint.part}",
        (*(_TRIALS[trial].format_map(names) for trial in checkpoint.trials), recount),
    )


def _steps(model: Model) -> Iterator[Section]:
    for number, step in enumerate(model.steps, 1):
        take = f"Take {_listed(step.bill())}"
        yield Section(f"Step {number}", [step.words], step_file(number), take, is_step=True)
        if step.checkpoint:
            yield _checkpoint(model, number)


def sections(model: Model) -> list[Section]:
    """The first is the cover."""
    bill = model.bill()
    minutes = int(round(len(model.steps) * _MINUTES_A_STEP, -1))
    cable_cm = {port: CABLE_CM[part] for port, part in model.cables.items()}
    return [
        Section(
            f"Build the MindSnake robot: {model.name}",
            [
                f"This robot has {len(model.steps)} steps and {sum(bill.values())} pieces, and "
                f"takes about {minutes} minutes to build. You need one LEGO set: "
                f"{' or '.join(model.sets)}.",
                "The time is an estimate. A computer has checked that the pieces fit, but nobody "
                "has built this robot from real LEGO yet.",
            ],
            "robot.png",
            f"The finished {model.name} robot: the brick, a tower, and a snake's head on top",
        ),
        _first_try(model),
        Section(
            "Find the pieces",
            ["Find all the pieces first. If you put beams on the motors, take them off again."],
            "parts.png",
            _listed(bill),
            (
                "Your pieces may be other colours than in the pictures. Only the shape matters.",
                "A beam 7 is a beam with 7 holes. An axle 6 is as long as 6 holes of a beam.",
                "For pins, the colour does matter. Take short pins, long pins and axle pins that "
                "are black or blue. Grey and tan (sand-coloured) ones are too loose.",
                "A long pin has a ring near one end. We call that end its short end.",
                "A knob pin is a long pin with a knob at one end. Push it in as far as the knob.",
                "When you press a piece on, hold the robot from the other side.",
                "Each step shows what to take, where it goes, and how it looks afterwards. New "
                "pieces have a yellow outline.",
                "A black round arrow means that the picture shows the robot from another side. The "
                "words left, right, near and far do not change with the picture. They are always "
                "as you see the robot when ports 1 to 4 are towards you.",
                "A motor is always a little stiff to turn, because it has gears inside.",
            ),
            has_ruler=True,
        ),
        *_steps(model),
        Section(
            "Plug in the cables",
            ["The ports with letters are at the far end of the brick."],
            "wiring.png",
            "The robot from behind, with a cable from each motor to its port",
            (
                f"Plug the {cable_cm['A']} cm cable into motor A. Lead it between the two posts, "
                "and plug it into port A.",
                f"Plug the {cable_cm['B']} cm cable into motor B, which carries the head.",
                "Pull the beam 3 off the clip. Bend B's cable into a loop under the motor, as wide "
                "as three fingers. Lead the cable up between the clip's two long pins, and press "
                "the beam 3 back on.",
                "Lead the rest of B's cable out to the right, and then behind the robot. Plug it "
                "into port B.",
            ),
        ),
        Section(
            "The rest pose",
            [
                "Sit with ports 1 to 4 towards you. Press the buttons with your left hand, and "
                "turn the head with your right hand. If the robot slides, stand it on a mouse mat.",
                "Before the first game, put the head in the rest pose:",
            ],
            "rest.png",
            "The robot at rest, and its two rest marks",
            (
                "Motor B stands upright. The head is at the top, on the side that faces you.",
                "The nose points to your right.",
                "Each rest mark makes one straight line with the beam next to it. You can feel "
                "this if you run a finger along both.",
            ),
        ),
        Section(
            "The six poses",
            [
                "The snake crawls the way that the nose points. You turn the head by hand: the "
                "game never drives the motors. Motor A stops after a quarter turn, so you can feel "
                f"when you have reached “{SAID['closer']}” or “{SAID['farther']}”. Do not force it "
                "past a stop.",
                "If the robot says the wrong direction, check that each cable is in the right "
                "port. Then run the game's set-up. It asks you for three poses: the rest pose, "
                "“down” and “closer”.",
            ],
            "poses.png",
            f"The head pointing {', '.join(SAID.values())}",
            tuple(f"{SAID[way].capitalize()}. {ENGLISH[f'pose_{way}']}" for way in DIRECTIONS),
        ),
    ]


def markdown(model: Model) -> str:
    cover, *rest = sections(model)
    stem = f"mindsnake-{model.name.lower()}"
    blocks = [f"# {cover.title}", *_body(cover)]
    blocks.append(f"[Print this guide]({stem}.pdf) or [open the LDraw model]({stem}.mpd).")
    for section in rest:
        blocks += [f"## {section.title}", *_body(section)]
    blocks += [_SHEETS, CREDIT]
    return "\n\n".join(blocks) + "\n"


def _body(section: Section) -> list[str]:
    bullets = ["\n".join(f"- {bullet}" for bullet in section.bullets)] if section.bullets else []
    return [*section.paragraphs, *bullets, f"![{section.alt}](pictures/{section.picture})"]
