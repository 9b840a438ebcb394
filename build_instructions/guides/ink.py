"""Arrows, labels and files: what is added to a photograph. Sizes are final pixels."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from build_instructions.guides.camera import OVERSAMPLE
from build_instructions.ldraw import Array
from build_instructions.mechanism import unit

ARROW, TEXT, PANEL = "#E0400A", "#1B2A34", "#DCEBF8"
_GREY_SPREAD = 20
_RULE_PX = 4
# ReportLab ships these, so the guides come out the same on any computer.
FONT, BOLD_FONT = (str(files("reportlab") / "fonts" / name) for name in ("Vera.ttf", "VeraBd.ttf"))


@cache
def _font(size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD_FONT, size_px * OVERSAMPLE)


def canvas(width_px: int, height_px: int, colour: str = "white") -> Image.Image:
    return Image.new("RGB", (width_px * OVERSAMPLE, height_px * OVERSAMPLE), colour)


def paste(page: Image.Image, picture: Image.Image, x_px: int, y_px: int) -> None:
    page.paste(picture, (x_px * OVERSAMPLE, y_px * OVERSAMPLE))


def grid(panels: list[Image.Image], columns: int) -> Image.Image:
    """Panels of one size, row by row, with a line between them."""
    (width, height), rule = panels[0].size, _RULE_PX * OVERSAMPLE
    rows = -(-len(panels) // columns)
    size = columns * (width + rule) - rule, rows * (height + rule) - rule
    page = Image.new("RGB", size, PANEL)
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        page.paste(panel, (column * (width + rule), row * (height + rule)))
    return page


def text_width_px(text: str, size_px: int) -> float:
    return _font(size_px).getlength(text) / OVERSAMPLE


def write(page: Image.Image, text: str, x_px: float, y_px: float, size_px: int) -> None:
    """Centred on the point, with a white rim so that it can be read over a part."""
    ImageDraw.Draw(page).text(
        (x_px * OVERSAMPLE, y_px * OVERSAMPLE),
        text,
        TEXT,
        _font(size_px),
        anchor="mm",
        align="center",
        stroke_width=2 * OVERSAMPLE,
        stroke_fill="white",
    )


def arrow(page: Image.Image, start: Array, tip: Array, width_px: float = 3) -> None:
    """Between two points that a camera has projected."""
    along = unit(tip - start) * width_px * OVERSAMPLE
    across, neck = np.array([-along[1], along[0]]), tip - 4 * along
    side = [(start, 0.5), (neck, 0.5), (neck, 1.9)]
    points = [p + k * across for p, k in side] + [tip] + [p - k * across for p, k in side[::-1]]
    outline = [(float(x), float(y)) for x, y in points]
    draw = ImageDraw.Draw(page)
    draw.line([*outline, outline[0]], "white", 2 * OVERSAMPLE)
    draw.polygon(outline, ARROW)
    draw.circle((float(start[0]), float(start[1])), min(width_px, 3) * 1.3 * OVERSAMPLE, ARROW)


def curved_arrow(page: Image.Image, points: Array) -> None:
    """Through points that a camera has projected. Its tip is beyond the last of them."""
    width = 7 * OVERSAMPLE
    along = unit(points[-1] - points[-2]) * width
    across, neck = 1.7 * np.array([-along[1], along[0]]), points[-1] - along / 4
    shaft, tip = (
        [(float(x), float(y)) for x, y in part]
        for part in (points, (neck + across, neck + 3.5 * along, neck - across))
    )
    draw = ImageDraw.Draw(page)
    draw.line(shaft, "white", width + 4 * OVERSAMPLE, "curve")
    draw.line([*tip, tip[0]], "white", 4 * OVERSAMPLE)
    draw.line(shaft, ARROW, width, "curve")
    draw.polygon(tip, ARROW)


def label(page: Image.Image, text: str, tip: Array, offset_px: tuple[int, int]) -> None:
    """Words at an offset from a projected point, and an arrow from them to it."""
    offset = np.array(offset_px, dtype=float)
    half = np.array([text_width_px(text, 22) / 2 + 8, 20])
    clear = float((half / np.maximum(np.abs(offset), 1)).min())
    arrow(page, tip + (1 - clear) * offset * OVERSAMPLE, tip)
    x_px, y_px = tip / OVERSAMPLE + offset
    write(page, text, x_px, y_px, 22)


def turn_sign(words: str, width_px: int, height_px: int) -> Image.Image:
    """A strip with a round arrow and some words."""
    page = canvas(width_px, height_px)
    draw, words_px = ImageDraw.Draw(page), text_width_px(words, 18)
    box = np.array([6, 6, 72 + words_px, 54]) * OVERSAMPLE
    draw.rounded_rectangle(box.tolist(), 10 * OVERSAMPLE, "white", TEXT, 2 * OVERSAMPLE)
    draw.arc([n * OVERSAMPLE for n in (17, 16, 47, 46)], 40, 320, TEXT, 5 * OVERSAMPLE)
    draw.polygon([n * OVERSAMPLE for n in (35, 26, 49, 14, 50, 31)], TEXT)
    write(page, words, 60 + words_px / 2, 30, 18)
    return page


def save(page: Image.Image, path: Path) -> None:
    """A small palette and no dithering keep the files, and the PDFs made from them, small."""
    small = page.reduce(OVERSAMPLE)
    found = np.array(small.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=1).getpalette())
    hues = [colour for colour in found.reshape(-1, 3) if np.ptp(colour) > _GREY_SPREAD]
    # Greys are fixed, or white paper and white beams would take on a tint.
    greys = [(level,) * 3 for level in range(255, 0, -24)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([*np.ravel([*greys, *hues]).tolist(), *ImageColor.getrgb(PANEL)])
    small.quantize(palette=palette, dither=Image.Dither.NONE).save(path, optimize=True)
