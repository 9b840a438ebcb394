"""What a guide says, as a list of sections that Markdown and PDF both set."""

from dataclasses import dataclass

from build_instructions.guides.languages import ENGLISH
from build_instructions.model import Model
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


def _listed(bill: dict[str, int]) -> str:
    return "; ".join(f"{number} x {NAMES[part]}" for part, number in bill.items())


def sections(model: Model) -> list[Section]:
    """The first is the cover."""
    bill = model.bill()
    minutes = int(round(len(model.steps) * _MINUTES_A_STEP, -1))
    cable_cm = {port: CABLE_CM[part] for port, part in model.cables.items()}
    return [
        Section(
            f"Build the MindSnake robot: {model.name}",
            [
                f"{len(model.steps)} steps, {sum(bill.values())} pieces, about {minutes} minutes. "
                f"You need LEGO set {' or '.join(model.sets)}.",
                "The time is an estimate. This model was checked by computation, and has not yet "
                "been built from real LEGO.",
            ],
            "robot.png",
            f"The finished {model.name} robot: the brick, a tower, and a snake's head on top",
        ),
        Section(
            "Try it first, in five minutes",
            [
                "You can play before you build. Lay two motors on the table as in the picture, and "
                "plug them into ports B and A. Press two short pins and a beam 5 onto each hub, "
                "and point both beams to the right: this is the rest pose. Turn B's beam like the "
                "hand of a clock: 3 o'clock is right, 6 is down, 9 is left and 12 is {up}. While "
                "A's beam is at 6 o'clock, down becomes closer and {up} becomes "
                "{farther}.".format_map(SAID),
            ],
            "first-try.png",
            "Two motors on the table, with their hubs away from you and their thick parts on the "
            "left. Each has a beam that points right.",
        ),
        Section(
            "Find the pieces",
            ["Lay them all out before you start."],
            "parts.png",
            _listed(bill),
            (
                "Your pieces may be other colours. Go by the shape.",
                "A beam 7 has 7 holes. An axle 6 is as long as 6 holes of a beam.",
                "Take short pins, long pins and axle pins that are black or blue. Grey and tan "
                "ones are too loose.",
                "A long pin has a ring near one end. That end is its short end.",
                "A knob pin is a long pin with a knob at one end. Push it in up to the knob.",
                "When you press a piece on, support the robot from the other side.",
                "Each step shows what to take, where it goes, and the result. New pieces have a "
                "yellow outline.",
                "A round arrow means that the picture shows another side. Left, right, near and "
                "far are always as you see them with ports 1 to 4 towards you.",
            ),
            has_ruler=True,
        ),
        *(
            Section(
                f"Step {number}",
                [step.words],
                step_file(number),
                f"Take {_listed(step.bill())}",
                is_step=True,
            )
            for number, step in enumerate(model.steps, 1)
        ),
        Section(
            "Plug in the cables",
            ["The ports with letters are at the far end of the brick."],
            "wiring.png",
            "The robot from behind, with a cable from each motor to its port",
            (
                f"The {cable_cm['A']} cm cable goes from motor A, between the posts, to port A.",
                f"The {cable_cm['B']} cm cable goes from motor B, under the head, to port B.",
                "Pull the beam 3 off the clip. Lead B's cable round under the motor, in a loop as "
                "wide as three fingers, and up between the two long pins. Press the beam 3 "
                "back on.",
                "Lead the rest of it out to the right, and then behind the robot.",
            ),
        ),
        Section(
            "The rest pose",
            [
                "Sit with ports 1 to 4 towards you. Your left hand works the buttons and your "
                "right hand turns the head. If the robot slides, stand it on a mouse mat. Before "
                "the first game, put the head at rest:"
            ],
            "rest.png",
            "The robot at rest, and its two rest marks",
            (
                "Motor B stands upright, with the head at the top, on your side.",
                "The nose points to your right.",
                "Each rest mark lines up with the beam next to it. Run a finger along the two: at "
                "rest they make one straight edge.",
            ),
        ),
        Section(
            "The six poses",
            [
                "The snake crawls the way the nose points. The motors never move by themselves. "
                "Motor A stops after a quarter turn, so you can feel the poses closer and "
                f"{SAID['farther']}. Do not force it past a stop.",
                "If the robot names the wrong direction, check the cables and run the game's "
                "set-up. It asks for three of these poses: rest, down and closer.",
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
