"""The PDFs. Pages are as narrow as A4 and as short as US Letter, so they print on either."""

import re
import zlib
from pathlib import Path

from PIL import Image
from reportlab import platypus, rl_config
from reportlab.graphics.shapes import Circle, Drawing, Rect, String
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import cm
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from build_instructions.guides import ink
from build_instructions.guides.booklet import CREDIT, Section
from build_instructions.ldraw import CM_PER_LDU, PITCH_LDU
from build_instructions.parts import AXLES, BEAMS

PAGE_PT = A4[0], LETTER[1]
MARGIN_PT = 36
WIDTH_PT = PAGE_PT[0] - 2 * MARGIN_PT - 12  # a frame pads itself by 6 on each side

pdfmetrics.registerFont(TTFont("Text", ink.FONT))
pdfmetrics.registerFont(TTFont("Bold", ink.BOLD_FONT))
rl_config.useA85 = False  # it makes every picture a quarter larger

TEXT = ParagraphStyle("text", fontName="Text", fontSize=11, leading=15, spaceAfter=5)
SMALL = ParagraphStyle("small", TEXT, fontSize=8, leading=11, spaceBefore=20)
BULLET = ParagraphStyle("bullet", TEXT, leftIndent=14, bulletFontName="Text", spaceAfter=2)
HEADING = ParagraphStyle("heading", TEXT, fontName="Bold", fontSize=16, leading=22, spaceBefore=8)
TITLE = ParagraphStyle("title", HEADING, fontSize=24, leading=34)
_STEP_TEXT = ParagraphStyle("step text", TEXT, fontSize=10.5, leading=13)
_STEP = ParagraphStyle("step", TEXT, fontName="Bold", fontSize=26, leading=30)


def write(path: Path, title: str, story: list[object], keywords: str = "") -> None:
    """`invariant` leaves out the date, so that the same guide is the same file."""

    def number(canvas: Canvas, _: object) -> None:
        canvas.setFont("Text", 8)
        canvas.drawCentredString(PAGE_PT[0] / 2, MARGIN_PT / 2 + 4, str(canvas.getPageNumber()))

    margins = {f"{side}Margin": MARGIN_PT for side in ("left", "right", "top", "bottom")}
    document = platypus.SimpleDocTemplate(
        str(path), pagesize=PAGE_PT, title=title, keywords=keywords, invariant=True, **margins
    )
    document.build(story, onLaterPages=number)


class Picture(platypus.Flowable):  # type: ignore[misc]
    """A picture that keeps its palette. ReportLab's own makes it RGB, which is 60% larger."""

    def __init__(self, path: Path, max_height_pt: float) -> None:
        super().__init__()
        with Image.open(path) as image:
            self._image = image.convert("P")
        self._name, self.hAlign = path.stem, "CENTER"
        scale = min(WIDTH_PT / image.width, max_height_pt / image.height)
        self.width, self.height = image.width * scale, image.height * scale

    def draw(self) -> None:
        image, palette = self._image, bytes(self._image.getpalette() or [])
        entries = {
            "Subtype": "/Image",
            "Width": image.width,
            "Height": image.height,
            "Filter": "/FlateDecode",
            "BitsPerComponent": 8,
            "ColorSpace": f"[/Indexed /DeviceRGB {len(palette) // 3 - 1} <{palette.hex()}>]",
        }
        # ReportLab's own filter compresses less hard, which makes a guide a tenth larger.
        pixels = zlib.compress(image.tobytes(), zlib.Z_BEST_COMPRESSION)
        stream = pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), pixels)
        self.canv._doc.addForm(self._name, stream)
        self.canv.scale(self.width, self.height)
        self.canv.doForm(self._name)


def ruler() -> Drawing:
    """A beam 15 and the axles, at their true size."""
    pitch_pt, grey = PITCH_LDU * CM_PER_LDU * cm, "#C8CCD0"
    drawing = Drawing(WIDTH_PT, 96)

    def words(text: str, x_pt: float, y_pt: float, anchor: str = "middle") -> None:
        drawing.add(String(x_pt, y_pt, text, fontName="Text", fontSize=9, textAnchor=anchor))

    holes, radius_pt = max(BEAMS), 0.45 * pitch_pt
    drawing.add(Rect(0, 46, holes * pitch_pt, 2 * radius_pt, radius_pt, radius_pt, fillColor=grey))
    for hole in range(holes):
        x_pt = (hole + 0.5) * pitch_pt
        drawing.add(Circle(x_pt, 46 + radius_pt, 0.3 * pitch_pt, fillColor="white"))
        words(str(hole + 1), x_pt, 43 + radius_pt)
    left_pt = 0.0
    for length in AXLES:
        drawing.add(Rect(left_pt, 20, length * pitch_pt, 0.6 * pitch_pt, fillColor=grey))
        words(f"axle {length}", left_pt + length * pitch_pt / 2, 8)
        left_pt += (length + 1) * pitch_pt
    size = f"Printed at 100%, the beam is {holes * pitch_pt / cm:.0f} cm long."
    words(f"True size: lay a beam or an axle on its picture. {size}", 0, 76, "start")
    return drawing


def printed(text: str) -> str:
    """Paper has no links, so a link to one of the manual's pages names that page's file."""
    return re.sub(r"\[([^]]+)]\((?:\.\./)*([^)]+)\)", r"“\1” (\2 in MindSnake's folder)", text)


def _step(section: Section, pictures: Path) -> list[object]:
    number = platypus.Paragraph(section.title.split()[-1], _STEP)
    words = platypus.Table(
        [[number, platypus.Paragraph(section.paragraphs[0], _STEP_TEXT)]],
        colWidths=[52, WIDTH_PT - 52],
        rowHeights=[54],
        style=[("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("LINEABOVE", (0, 0), (-1, 0), 1, ink.TEXT)],
    )
    return [words, Picture(pictures / section.picture, 174), platypus.Spacer(0, 6)]


def _page(section: Section, pictures: Path, style: ParagraphStyle) -> list[object]:
    return [
        platypus.Paragraph(section.title, style),
        *(platypus.Paragraph(printed(text), TEXT) for text in section.paragraphs),
        *(platypus.Paragraph(printed(text), BULLET, bulletText="•") for text in section.bullets),
        platypus.Spacer(0, 8),
        Picture(pictures / section.picture, 330 if section.has_ruler else 480),
        *([ruler()] if section.has_ruler else []),
    ]


def guide(path: Path, sections: list[Section], pictures: Path) -> None:
    cover, *rest = sections
    story = [*_page(cover, pictures, TITLE), platypus.Paragraph(CREDIT, SMALL)]
    for section in rest:
        parts = _step(section, pictures) if section.is_step else _page(section, pictures, HEADING)
        story.append(platypus.KeepTogether(parts))
    write(path, cover.title, story)
