"""One page for the player: the three layers, the six moves and poses, and the buttons."""

import zlib
from pathlib import Path

from PIL import ImageFont
from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph, Spacer, Table

from build_instructions.guides import ink, paper
from build_instructions.guides.camera import HALO
from build_instructions.guides.languages import LANGUAGES
from build_instructions.ldraw import BuildError
from mindsnake import games
from mindsnake.cube import CENTRE, CUBE, DIRECTIONS, address, cells, neighbour
from mindsnake.phases.choosing import AFTER_GAMES
from mindsnake_host import voices

FILES = {"en": "player-sheet.pdf", "ru": "player-sheet-ru.pdf"}
# What each button does in the menu and in a game. A test presses them all.
BUTTONS = {
    "left": ("easier", "food"),
    "centre": ("own_level", "pause"),
    "right": ("harder", "where"),
    "up": ("practice", "louder"),
    "down": ("setup", "quieter"),
    "back": ("quit", "quit"),
}
LIST = (*games.LISTED, *AFTER_GAMES, "setup")

_GAP_PT = 12
CELL_PT = (paper.WIDTH_PT - 2 * _GAP_PT) / 9
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
_TEXT = ParagraphStyle("sheet", fontName=_PLAIN, fontSize=10, leading=13, spaceAfter=4)
_TITLE = ParagraphStyle("sheet title", _TEXT, fontName=_BOLD, fontSize=20, leading=26)
_MOVE = ParagraphStyle("move", _TEXT, fontSize=11, leading=14, alignment=1)
_POSE = ParagraphStyle("pose", _MOVE, fontSize=8.5, leading=10.5)


def load_fonts() -> None:
    """ReportLab's own fonts have no Russian letters."""
    for name in (_PLAIN, _BOLD):
        try:
            path = ImageFont.truetype(f"{name}.ttf").path
        except OSError as error:
            raise BuildError("The sheets need DejaVu Sans: install fonts-dejavu-core.") from error
        pdfmetrics.registerFont(TTFont(name, path))
    pdfmetrics.registerFontFamily(_PLAIN, normal=_PLAIN, bold=_BOLD)


def words_of(language: str) -> dict[str, str]:
    """The language's table, with the names that the robot speaks."""
    voice = voices.load(language)
    items = ", ".join(voice.caption(f"name_{item}").rstrip(".").lower() for item in LIST)
    return LANGUAGES[language] | {way: voice.caption(way) for way in DIRECTIONS} | {"items": items}


def stamp(words: dict[str, str]) -> str:
    """It is kept in the PDF, so that a test can tell when the file is out of date."""
    return f"words-{zlib.crc32(repr((words, BUTTONS)).encode()):08x}"


def _layers(words: dict[str, str]) -> Drawing:
    """Each from above, with the player at the bottom of the page."""
    drawing = Drawing(paper.WIDTH_PT, 3 * CELL_PT + 44)

    def put(text: str, x_pt: float, y_pt: float, font: str, size_pt: int) -> None:
        drawing.add(String(x_pt, y_pt, text, fontName=font, fontSize=size_pt, textAnchor="middle"))

    for cell in cells(CUBE):
        (layer, key), (x, _, z) = address(cell), cell
        x_pt, y_pt = (layer - 1) * (3 * CELL_PT + _GAP_PT) + x * CELL_PT, 20 + z * CELL_PT
        colour = HALO if cell == CENTRE else "white"
        drawing.add(Rect(x_pt, y_pt, CELL_PT, CELL_PT, fillColor=colour))
        # In the corner, where a counter does not hide it.
        put(str(key), x_pt + 9, y_pt + CELL_PT - 16, _BOLD, 15)
        if (x, z) == (1, 2):
            put(words[f"layer_{layer}"], x_pt + CELL_PT / 2, y_pt + CELL_PT + 6, _BOLD, 12)
    put(words["seat"], paper.WIDTH_PT / 2, 7, _PLAIN, 9)
    return drawing


def change(direction: str, words: dict[str, str]) -> str:
    """What one move does to the address, such as "key +3"."""
    before, after = address(CENTRE), address(neighbour(CENTRE, direction))
    number = int(before[0] == after[0])
    name = words[("layer", "key")[number]]
    return f"{name} {after[number] - before[number]:+}".replace("-", "\N{MINUS SIGN}")


def _moves(words: dict[str, str], poses: Path) -> Table:
    rows = [
        [Paragraph(f"<b>{words[way]}</b>", _MOVE) for way in DIRECTIONS],
        [Paragraph(change(way, words), _MOVE) for way in DIRECTIONS],
        [paper.Picture(poses, paper.WIDTH_PT)],
        [Paragraph(words[f"pose_{way}"], _POSE) for way in DIRECTIONS],
    ]
    return Table(
        rows,
        colWidths=paper.WIDTH_PT / len(DIRECTIONS),
        style=[
            ("SPAN", (0, 2), (-1, 2)),
            ("BACKGROUND", (0, 0), (-1, 1), ink.PANEL),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("LEFT", "RIGHT", "TOP")),
        ],
    )


def _buttons(words: dict[str, str]) -> Table:
    rows = [("button", "in_menu", "in_game")]
    rows += [(f"button_{button}", *actions) for button, actions in BUTTONS.items()]
    return Table(
        [[words[entry] for entry in row] for row in rows],
        colWidths=[122, 152, paper.WIDTH_PT - 274],
        style=[
            ("FONT", (0, 0), (-1, -1), _PLAIN, 10),
            ("FONT", (0, 0), (-1, 0), _BOLD, 10),
            ("BACKGROUND", (0, 0), (-1, 0), ink.PANEL),
            *((f"{side}PADDING", (0, 0), (-1, -1), 1.5) for side in ("TOP", "BOTTOM")),
            ("LINEBELOW", (0, 0), (-1, -1), 0.5, ink.TEXT),
        ],
    )


def write(path: Path, language: str, poses: Path) -> None:
    """`poses` is a picture of the six poses in a row."""
    load_fonts()
    words = words_of(language)
    story = [
        Paragraph(words["title"], _TITLE),
        Paragraph(words["goal"], _TEXT),
        Paragraph(words["address"], _TEXT),
        _layers(words),
        _moves(words, poses),
        Spacer(0, 3),
        _buttons(words),
        Spacer(0, 8),
        Paragraph(f"{words['list']} {words['items']}.", _TEXT),
        Paragraph(words["first"], _TEXT),
        Paragraph(words["alone"], _TEXT),
    ]
    paper.write(path, words["title"], story, stamp(words))
