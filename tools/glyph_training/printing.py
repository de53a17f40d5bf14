"""Draws the ink of one random cell: 0 is paper and 255 is full ink."""

from dataclasses import dataclass
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.random import Generator

from solver.puzzle.board import COMPASS_STEPS
from solver.puzzle.symbols import SHAPES
from tools.glyph_training.fonts import GLYPH_PIXELS, Face, open_four
from vision.arrays import Floats, Picture
from vision.glyphs import outputs

SIDE = 2 * outputs.CROP_PIXELS
CELL = 2 * outputs.CELL_PIXELS
_SUBPIXEL_BITS = 4
_KIND_SHARES = {
    outputs.BLANK: 0.08,
    outputs.DOT: 0.07,
    outputs.NOT_A_GLYPH: 0.04,
    outputs.TEXT: 0.48,
    outputs.CIRCLED: 0.13,
    **dict.fromkeys(SHAPES, 0.2 / len(SHAPES)),
}
_KIND_BOUNDS = np.cumsum([_KIND_SHARES[kind] for kind in outputs.KINDS])[:-1]


@dataclass(frozen=True)
class Clue:
    ink: Picture
    kind: str
    text: str


def _paper() -> Picture:
    return np.zeros((SIDE, SIDE), np.uint8)


def _pixels(points: Floats) -> Picture:
    """(down, right) in cell widths from the centre, as OpenCV's fixed-point (x, y)."""
    return np.round((points[..., ::-1] * CELL + SIDE / 2 - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)


def _line(ink: Picture, points: Floats, width: float, tone: float = 1.0, closed: bool = False) -> None:
    thickness = max(1, round(width * CELL))
    cv2.polylines(ink, [_pixels(points)], closed, (255 * tone,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def _circle(ink: Picture, centre: Floats, radius: float, thickness: int) -> None:
    size = round(radius * CELL * 2**_SUBPIXEL_BITS)
    cv2.circle(ink, _pixels(centre).tolist(), size, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def draw_clue(rng: Generator, families: list[list[Face]]) -> Clue:
    kind = outputs.KINDS[int(np.searchsorted(_KIND_BOUNDS, rng.random()))]
    family = families[rng.integers(len(families))]
    face = family[rng.integers(len(family))]
    ink, text = _paper(), ""
    if kind == outputs.DOT:
        _circle(ink, rng.normal(0, 0.01, 2), rng.uniform(0.012, 0.04 if rng.random() < 0.7 else 0.075), -1)
    elif kind == outputs.NOT_A_GLYPH:
        ink = _scrawl(rng, face)
    elif kind == outputs.TEXT:
        text = _random_text(rng)
        ink = _text(rng, face, text, rng.uniform(0.3, 0.76), widest=rng.uniform(0.6, 0.88), stray=0.04)
    elif kind == outputs.CIRCLED:
        text, radius = _random_number(rng), rng.uniform(0.3, 0.46)
        height = radius * rng.uniform(0.85, 1.4 if len(text) == 1 else 1.15)
        ink = _text(rng, face, text, height, widest=radius * rng.uniform(1.25, 1.65), stray=0.012)
        _circle(ink, np.zeros(2), radius, int(rng.integers(1, 4)))
    elif kind in SHAPES:
        ink = _shape(rng, kind)
    return Clue(ink, kind, text)


def _random_number(rng: Generator) -> str:
    low, high = ((1, 10), (10, 26), (10, 100), (100, 401))[np.searchsorted((0.56, 0.68, 0.93), rng.random())]
    return str(rng.integers(low, high))


def _random_text(rng: Generator) -> str:
    pick = rng.random()
    if pick < 0.08:
        return "?"
    if pick < 0.26:
        return ("0" + ascii_uppercase)[rng.integers(27)]
    return str(rng.integers(1, 10)) if pick < 0.5 else _random_number(rng)


def _text(rng: Generator, face: Face, text: str, height: float, widest: float, stray: float) -> Picture:
    gap = np.zeros((len(face["0"]), rng.integers(0, 9)), np.uint8)
    glyphs = [open_four(rng) if letter == "4" and rng.random() < 0.15 else face[letter] for letter in text]
    word = np.hstack([part for glyph in glyphs for part in (gap, glyph)][1:])
    if rng.random() < 0.15:
        word = cv2.dilate(word, np.ones((3, 3), np.uint8))
    stretch = rng.uniform(0.82, 1.18)
    scale = min(height * CELL / GLYPH_PIXELS, widest * CELL / word.shape[1] / stretch)
    word = cv2.resize(word, None, fx=scale * stretch, fy=scale, interpolation=cv2.INTER_AREA)
    slant = rng.uniform(-0.22, 0) if rng.random() < 0.06 else 0.0
    room = np.maximum((CELL * 0.46 - np.array([word.shape[1] / 2, GLYPH_PIXELS * scale / 2])), 0)
    x, y = SIDE / 2 - np.array(word.shape[::-1]) / 2 + np.clip(rng.normal(0, stray * CELL, 2), -room, room)
    return cv2.warpAffine(word, np.array([[1, slant, x - slant * len(word) / 2], [0, 1, y]]), (SIDE, SIDE))


def _shape(rng: Generator, name: str) -> Picture:
    corners = np.array(SHAPES[name])
    extent = np.ptp(corners, axis=0)
    if name.startswith(("trap", "para", "wide", "tall")):
        # These families may have any proportions, so printers differ in how long they draw them.
        along = int(extent.argmax())
        if name.startswith("trap"):
            middle = np.abs(corners[:, along]) < 0.1
            corners[middle, along] += rng.uniform(-0.07, 0.1) * np.sign(corners[:, along].sum())
        corners[:, 1 - along] *= rng.uniform(0.8, 1.3)
    corners *= rng.uniform(0.7, 0.42 / np.abs(corners).max()) * rng.uniform(0.96, 1.04, 2)
    if rng.random() < 0.3:
        corners -= corners.mean(axis=0) * rng.random()
    ink = _paper()
    if rng.random() < 0.1:
        cv2.fillPoly(
            ink, [_pixels(corners)], (255 * min(1.0, rng.uniform(0.2, 1.6)),), cv2.LINE_AA, _SUBPIXEL_BITS
        )
    _line(ink, corners, rng.uniform(0.01, 0.07), closed=True)
    return ink


def _scrawl(rng: Generator, face: Face) -> Picture:
    """Ink that is no clue: a scribble, a blot, a cross, a ring or running text."""
    ink, pick = _paper(), rng.random()
    if pick < 0.3:
        _line(ink, rng.uniform(-0.35, 0.35, (rng.integers(7, 14), 2)), rng.uniform(0.02, 0.07))
    elif pick < 0.5:
        for _ in range(rng.integers(1, 6)):
            _circle(ink, rng.normal(0, 0.1, 2), rng.uniform(0.14, 0.3), -1)
    elif pick < 0.6:
        _circle(ink, np.zeros(2), rng.uniform(0.3, 0.44), int(rng.integers(1, 5)))
    elif pick < 0.75:
        for _ in range(3):
            ink = np.maximum(ink, _text(rng, face, _random_text(rng), rng.uniform(0.3, 0.7), 0.8, 0.12))
    else:
        height = rng.uniform(0.15, 0.3)
        for row in np.arange(-0.4, 0.4, height * 1.5) + rng.uniform(0, 0.2):
            letters = "".join(rng.choice(list(ascii_uppercase), rng.integers(4, 8)))
            ink = np.maximum(ink, np.roll(_text(rng, face, letters, height, 1.1, 0), int(row * CELL), axis=0))
    return ink


def draw_rules(rng: Generator) -> Picture:
    """The cell's four sides: thin, heavy, dotted, absent, or beside a dark cell."""
    ink = _paper()
    if rng.random() < 0.05:
        return ink
    thin, tone, dotted = rng.uniform(0.01, 0.045), min(1.0, rng.uniform(0.25, 1.3)), rng.random() < 0.08
    for side in range(4):
        edge, pick = _paper(), rng.random()
        at = 0.5 + rng.normal(0, 0.012)
        ends = np.array([(at, -0.6), (at, 0.6)])
        if pick < 0.25:
            _line(edge, ends, rng.uniform(0.03, 0.15))
        else:
            _line(edge, ends, thin, tone)
            if dotted:
                edge[:, np.arange(SIDE) // rng.integers(2, 8) % 2 == 0] = 0
        if pick > 0.93:
            edge[round(SIDE / 2 + at * CELL) :] = 255 if pick > 0.96 else rng.integers(30, 150)
        ink = np.maximum(ink, np.rot90(edge, side))
    return ink


def draw_strokes(rng: Generator) -> tuple[Picture, list[int]]:
    """A person's or a printer's lines through the cell, and the compass steps by which they leave it."""
    ink = _paper()
    wobble = 0.0 if rng.random() < 0.3 else rng.uniform(0.02, 0.08)
    width, tone = rng.uniform(0.012, 0.065), min(1.0, rng.uniform(0.35, 1.3))
    count = int(np.searchsorted((0.14, 0.2, 0.9), rng.random()))
    ways = rng.choice(8, count, replace=False).tolist()
    if count >= 2 and rng.random() < 0.4:
        ways = sorted({ways[0], (ways[0] + 4) % 8, *ways[2:]})
    centre = rng.normal(0, wobble, 2)
    for way in ways:
        step = np.array(COMPASS_STEPS[way], float)
        end = step * 0.7 + centre * 0.5 + rng.normal(0, wobble * 0.8, 2)
        start = centre - step * rng.normal(0, wobble * 0.6)
        _line(ink, np.array([start, (centre + end) / 2 + rng.normal(0, wobble / 4, 2), end]), width, tone)
    for way in (1, 3, 5, 7):
        if way not in ways and rng.random() < 0.22:
            # A neighbour's diagonal grazes this corner without entering the cell.
            down, right = COMPASS_STEPS[way]
            _line(ink, np.array([(down, 0), (0, right)]) + rng.normal(0, wobble, (2, 2)), width, tone)
    return ink, ways


def draw_shading(rng: Generator) -> Picture:
    """Pencil hatching, as people shade a hole."""
    ink, angle = _paper(), rng.uniform(0, np.pi)
    along, across = np.array([np.sin(angle), np.cos(angle)]), np.array([np.cos(angle), -np.sin(angle)])
    offsets = np.arange(-0.45, 0.45, rng.uniform(0.04, 0.12))
    zigzag = [across * at + along * (-1) ** turn * np.sqrt(0.25 - at**2) for turn, at in enumerate(offsets)]
    jitter = rng.normal(0, 0.02, (len(zigzag), 2))
    _line(
        ink,
        np.clip(np.array(zigzag) + jitter, -0.48, 0.48),
        rng.uniform(0.015, 0.06),
        rng.uniform(0.12, 0.45),
    )
    return ink
