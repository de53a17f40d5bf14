"""Seeded word-search worksheets of our own, in varied type and layouts, with what is printed on them."""

import io
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase

import numpy as np
import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from solver.puzzle.board import COMPASS_STEPS
from vision.arrays import Picture
from vision.draw.fonts import registered

FONTS = ("Helvetica", "Helvetica-Bold", "Times-Roman", "Times-Bold", "Courier", "Vera.ttf", "VeraBd.ttf")
WORDS = [
    "anchor",
    "harbour",
    "mast",
    "keel",
    "rudder",
    "compass",
    "jib",
    "quay",
    "voyage",
    "island",
    "lagoon",
    "reef",
    "tide",
    "oar",
    "canoe",
    "ferry",
    "galley",
    "squall",
    "breeze",
    "horizon",
    "beacon",
    "cargo",
    "wharf",
    "yacht",
    "dinghy",
    "buoy",
    "sextant",
    "mooring",
    "hull",
    "wave",
    "life raft",
    "fog horn",
    "sea legs",
    "high water",
    "pilot",
    "kayak",
    "zephyr",
    "inlet",
    "ocean",
    "crew",
    "oxbow",
    "jetty",
    "sail",
    "ice",
]
PLACES = ("below", "above", "right", "left", "run-on")
_WIDTH, _HEIGHT, _SCALE = 595, 842, 2.2


@dataclass(frozen=True)
class Style:
    grid_font: str = "Helvetica"
    list_font: str = "Helvetica"
    rows: int = 11
    columns: int = 12
    glyph: float = 0.65
    """The type's size as a share of a cell's width."""
    aspect: float = 1.0
    place: str = "below"
    case: str = "upper"
    bullet: str = ""
    centred: bool = False
    frame: bool = False
    art: bool = False
    small_letters: bool = False


@dataclass(frozen=True, eq=False)
class Sheet:
    picture: Picture
    cell_size: float
    grid: list[str]
    words: list[str]


def random_style(seed: int, fonts: tuple[str, ...] = FONTS) -> Style:
    rng = Random(seed)
    return Style(
        grid_font=rng.choice(fonts),
        list_font=rng.choice(fonts),
        rows=rng.randint(10, 16),
        columns=rng.randint(10, 18),
        glyph=rng.uniform(0.45, 0.85),
        aspect=rng.choice((1, 1, 0.85, 1.15, 1.35)),
        place=PLACES[seed % len(PLACES)],
        case=rng.choice(("upper", "upper", "lower", "title")),
        bullet=rng.choice(("", "", "", "dot", "ring", "box", "number", "dash")),
        centred=rng.random() < 0.2,
        frame=rng.random() < 0.5,
        art=rng.random() < 0.3,
    )


def worksheet(seed: int, style: Style = Style(), absent: tuple[str, ...] = ()) -> Sheet:
    """`absent` words are listed but not hidden."""
    rng = Random(seed)
    grid, words = _hide(rng, style)
    for word in absent:
        words.insert(rng.randint(0, len(words)), word)
    stream = io.BytesIO()
    page = Canvas(stream, (_WIDTH, _HEIGHT), bottomup=0)
    for text, font, size, y in (
        ("Name: ______________      Date: ________", style.list_font, 11, 40),
        ("All at Sea", "Helvetica-Bold", 26, 80),
        ("Look across, down and diagonally, and ring each word that you find.", style.list_font, 11, 105),
        ("Printed for the sailing club", style.list_font, 8, 820),
    ):
        page.setFont(registered(font), size)
        page.drawCentredString(_WIDTH / 2, y, text)
    beside = style.place in ("left", "right")
    across = min((370 if beside else 480) / style.columns, 480 / style.rows / style.aspect)
    width, height = across * style.columns, across * style.aspect * style.rows
    left = {"left": 190, "right": 40}.get(style.place, (_WIDTH - width) / 2)
    top = 290 if style.place == "above" else 135
    _draw_grid(page, style, grid, (left, top, width, height))
    x = {"left": 45, "right": left + width + 28}.get(style.place, 70)
    _draw_list(page, rng, style, words, x, 145 if beside or style.place == "above" else top + height + 35)
    page.save()
    picture = np.array(pypdfium2.PdfDocument(stream.getvalue())[0].render(_SCALE).to_pil().convert("RGB"))
    return Sheet(picture, across * _SCALE, grid, [word.replace(" ", "").upper() for word in words])


def _hide(rng: Random, style: Style) -> tuple[list[str], list[str]]:
    letters: dict[tuple[int, int], str] = {}
    hidden = []
    for word in rng.sample(WORDS, 14):
        spelt = word.replace(" ", "").upper()
        for _ in range(200):
            row, column = rng.randrange(style.rows), rng.randrange(style.columns)
            down, right = rng.choice(COMPASS_STEPS)
            laid = {(row + n * down, column + n * right): letter for n, letter in enumerate(spelt)}
            inside = all(0 <= r < style.rows and 0 <= c < style.columns for r, c in laid)
            if inside and all(letters.get(cell, letter) == letter for cell, letter in laid.items()):
                letters |= laid
                hidden.append(word)
                break
    rows = [[letters.get((r, c)) for c in range(style.columns)] for r in range(style.rows)]
    return ["".join(letter or rng.choice(ascii_uppercase) for letter in row) for row in rows], hidden


def _draw_grid(page: Canvas, style: Style, grid: list[str], box: tuple[float, float, float, float]) -> None:
    left, top, width, height = box
    across, down = width / style.columns, height / style.rows
    if style.art:
        page.setFillColorRGB(0.6, 0.8, 0.95)
        page.ellipse(left + 0.1 * width, top + 0.3 * height, left + 0.8 * width, top + 0.9 * height, 0, 1)
        page.setFillGray(0)
    if style.frame:
        page.rect(left - 3, top - 3, width + 6, height + 6)
    size = style.glyph * min(across, down)
    page.setFont(registered(style.grid_font), size)
    for r, row in enumerate(grid):
        for c, letter in enumerate(row.lower() if style.small_letters else row):
            page.drawCentredString(left + (c + 0.5) * across, top + (r + 0.5) * down + 0.35 * size, letter)


def _draw_list(page: Canvas, rng: Random, style: Style, words: list[str], x: float, y: float) -> None:
    size = rng.uniform(10, 13)
    leading = size * rng.uniform(1.2, 1.9)
    page.setFont(registered(style.list_font), size)
    printed = [getattr(word, style.case)() for word in words]
    if heading := rng.choice(("", "", "Word list", "WORDS", "Find these:")):
        page.drawString(x, y, heading)
        y += leading
    if style.place == "run-on":
        between = rng.choice((", ", "    ", " - "))
        for line, start in enumerate(range(0, len(words), 5)):
            page.drawCentredString(_WIDTH / 2, y + line * leading, between.join(printed[start : start + 5]))
        return
    depth = len(words) if style.place in ("left", "right") else -(-len(words) // rng.choice((3, 4)))
    for number, word in enumerate(printed):
        left, base = x + 125 * (number // depth), y + leading * (number % depth)
        if style.centred:
            page.drawCentredString(left + 45, base, word)
            continue
        if style.bullet in ("ring", "dot"):
            radius = size * (0.4 if style.bullet == "ring" else 0.15)
            page.circle(left - 0.8 * size, base - 0.35 * size, radius, fill=style.bullet == "dot")
        elif style.bullet == "box":
            page.rect(left - 1.2 * size, base - 0.75 * size, 0.75 * size, 0.75 * size)
        page.drawString(left, base, {"number": f"{number + 1}. ", "dash": "- "}.get(style.bullet, "") + word)
