"""Draws the cells that the model of water and ship parts is trained on."""

from functools import cache
from pathlib import Path
from string import ascii_uppercase, digits

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from solver.puzzle.symbols import SHAPES, SHIP_PARTS
from vision.arrays import Floats, Picture
from vision.read.ship_parts import CELL_PIXELS, CROP_PIXELS, DOT, OTHER, TOKENS, paper_of

CELL, SIDE = 2 * CELL_PIXELS, 2 * CROP_PIXELS
BLANK, WATER = 0, 1
SHARES = (0.11, 0.15, *(0.07,) * len(SHIP_PARTS), 0.04, 0.28)
"""Of each of the model's outputs among the examples."""
OUTLINED_SHARE = 0.3
# From fonts-freefont-ttf. DejaVu and Liberation are kept out, to test with.
FONTS = sorted(Path("/usr/share/fonts").rglob("Free*.ttf"))
# An X is water, and an O is the outline of a ship.
LETTERS = ascii_uppercase.replace("X", "?").replace("O", "")
RAMP = np.linspace(-1, 1, SIDE, dtype=np.float32)


def traced(*paths: ArrayLike, width: float | None = None, closed: bool = False) -> Picture:
    """Paths of (down, right) points in cell widths: filled, or stroked if a width is given."""
    canvas = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    points = [np.round((np.array(p)[:, ::-1] * 2 * CELL + SIDE - 0.5) * 8).astype(np.int32) for p in paths]
    if width is None:
        cv2.fillPoly(canvas, points, 255, shift=3)
    else:
        cv2.polylines(canvas, points, closed, 255, max(1, round(width * 2 * CELL)), shift=3)
    return cv2.resize(canvas, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def circle(radius: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 32)
    return radius * np.column_stack([np.sin(angles), np.cos(angles)])


def part(rng: Generator, token: str) -> Picture:
    if rng.random() > OUTLINED_SHARE:
        half = rng.uniform(0.2, 0.5) if rng.random() < 0.5 else rng.uniform(0.33, 0.46)
        return traced(part_outline(rng, token, half))
    outline = part_outline(rng, token, rng.uniform(0.29, 0.43))
    tint = traced(outline) * rng.uniform(0.1, 0.7) * (rng.random() < 0.45)
    return np.maximum(traced(outline, width=rng.uniform(0.025, 0.08), closed=True), tint.astype(np.uint8))


def part_outline(rng: Generator, token: str, half: float) -> Floats:
    style = rng.random()
    soft = rng.uniform(0, 0.25) * (rng.random() < 0.25)
    if token == "ship-single":
        return circle(half)
    if token == "ship-middle" and style < 0.08:
        return np.array([(-1, 0), (0, 1), (1, 0), (0, -1)]) * max(half, 0.3)
    north = rng.uniform(0.8, 1) if style < 0.3 else 1
    arc = np.linspace(0, np.pi / 2, 8)
    corners = []
    for quarter, (down, right) in enumerate([(1, 1), (1, -1), (-1, -1), (-1, 1)]):
        radius = north if down < 0 and token != "ship-middle" else soft
        angles = arc + quarter * np.pi / 2
        centre = np.array([down, right]) * (1 - radius)
        corners.extend(centre + radius * np.column_stack([np.sin(angles), np.cos(angles)]))
    if token != "ship-middle" and style > 0.85:
        shoulder = rng.choice([1, rng.uniform(-0.1, 0.6)])
        corners = [(1, 1), (1, -1), (shoulder, -1), (-1, 0), (shoulder, 1)]
    outline = np.array(corners) * half
    if token == "ship-middle":
        half = min(half, 0.47)
        return outline / np.abs(outline).max() * half
    if rng.random() < 0.25:
        # The flat end runs on to the rule, where the next part would join it.
        outline[outline[:, 0] > 0.7 * half, 0] += 0.5 - half
    for _ in range("nesw".index(token[-1])):
        outline = outline[:, ::-1] * (1, -1)
    return outline


def water(rng: Generator) -> Picture:
    width = rng.uniform(0.025, 0.085)
    if rng.random() < 0.2:
        arm = rng.uniform(0.16, 0.48)
        return traced([(-arm, -arm), (arm, arm)], [(-arm, arm), (arm, -arm)], width=width)
    count, half = rng.choice([1, 2, 2, 3, 3, 3]), rng.uniform(0.18, 0.46)
    along = np.linspace(-1, 1, 28)
    phase = rng.choice([0, np.pi, rng.uniform(0, 2 * np.pi)])
    angle = along * np.pi * rng.choice([1, rng.uniform(0.9, 1.6), rng.uniform(1, 3)]) + phase
    wave = np.sin(angle) if rng.random() < 0.85 else 1 - 2 * np.abs(np.sin(angle / 2))
    wave = wave * rng.uniform(0.025, 0.075) + along * rng.normal(0, 0.012)
    pitch = rng.uniform(max(0.13, 2.2 * width), 0.27)
    levels = (np.arange(count) - (count - 1) / 2) * pitch
    return traced(*(np.column_stack([wave + level, along * half]) for level in levels), width=width)


@cache
def lettering(text: str, font: int) -> Picture:
    picture = Image.new("L", (3 * SIDE, 2 * SIDE))
    ImageDraw.Draw(picture).text((20, 10), text, 255, ImageFont.truetype(FONTS[font], 56))
    return np.array(picture.crop(picture.getbbox()))


def text(rng: Generator, height: float) -> Picture:
    characters = digits if rng.random() < 0.55 else LETTERS
    chosen = str(rng.integers(10, 46)) if rng.random() < 0.15 else characters[rng.integers(len(characters))]
    glyph = lettering(chosen, rng.integers(len(FONTS)))
    rows = round(height * CELL)
    columns = int(np.clip(glyph.shape[1] * rows / len(glyph) * rng.uniform(0.75, 1.1), 2, 0.9 * CELL))
    canvas = np.zeros((SIDE, SIDE), np.uint8)
    top, left = (SIDE - rows) // 2, (SIDE - columns) // 2
    canvas[top : top + rows, left : left + columns] = cv2.resize(
        glyph, (columns, rows), interpolation=cv2.INTER_AREA
    )
    return np.rot90(canvas, rng.integers(4) * (rng.random() < 0.3)).copy()


def other(rng: Generator) -> Picture:
    style, width = rng.random(), rng.uniform(0.02, 0.08)
    if style < 0.55:
        return text(rng, rng.uniform(0.3, 0.8))
    if style < 0.75:
        shape = np.array(list(SHAPES.values())[rng.integers(len(SHAPES))]) * rng.uniform(0.8, 1.25)
        return traced(shape, width=width, closed=True)
    if style < 0.85:
        ring = traced(circle(rng.uniform(0.22, 0.46)), width=width)
        return np.maximum(ring, text(rng, rng.uniform(0.3, 0.45)))
    if style < 0.9:
        ends = rng.integers(-1, 2, (2, 2)) * 0.6
        return traced([(rng.choice([-0.6, 0.6]), ends[0, 1]), rng.normal(0, 0.04, 2), ends[1]], width=width)
    block = traced(np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * 0.51)
    for _ in range(rng.integers(4)):
        block = np.maximum(block, np.roll(block, rng.choice([-6, 6]), rng.integers(2)))
    if style < 0.95:
        return block
    split = traced([(-0.5, -0.5), (0.5, 0.5)], width=width)
    for offset in ((-9, 9), (9, -9))[: rng.integers(3)]:
        split = np.maximum(split, np.roll(text(rng, 0.3), offset, (0, 1)))
    return cv2.subtract(block, split) if rng.random() < 0.6 else split


def mark(rng: Generator, label: int) -> Picture:
    if label == BLANK:
        speck = circle(rng.uniform(0.015, 0.05)) + rng.normal(0, 0.2, 2)
        return traced(speck) * np.uint8(rng.random() < 0.35)
    if label == DOT:
        return traced(circle(rng.uniform(0.035, 0.14)))
    if label == WATER:
        return water(rng)
    return other(rng) if label == OTHER else part(rng, TOKENS[label])


def rules(rng: Generator) -> Floats:
    canvas = np.zeros((SIDE, SIDE), np.float32)
    thin, tone = rng.uniform(0.4, 2.2), rng.uniform(0.3, 1) * (rng.random() < 0.95)
    for side in range(4):
        width, dark = (rng.uniform(2.5, 6), 1) if rng.random() < 0.2 else (thin, tone)
        distance = np.abs(np.arange(SIDE) + 0.5 - (SIDE - CELL) / 2 - rng.normal(0, 0.5))
        line = (np.clip(width / 2 + 0.5 - distance, 0, min(width, 1)) * dark).astype(np.float32)
        np.maximum(np.rot90(canvas, side), line, out=np.rot90(canvas, side))
    return canvas


def example(rng: Generator, label: int, marks: list[list[Picture]], frames: list[Floats]) -> Floats:
    drawn = marks[label][rng.integers(len(marks[label]))]
    wander = 2.2 if label == OTHER else 0.9
    placing = cv2.getRotationMatrix2D((SIDE / 2 - 0.5,) * 2, rng.normal(0, 1.5), rng.uniform(0.96, 1.04))
    placing[:, 2] += rng.normal(0, wander * rng.random(), 2)
    tone = rng.uniform(0.35, 1) if rng.random() < 0.5 else rng.uniform(0.8, 1)
    ink = cv2.warpAffine(drawn, placing, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE) * np.float32(
        tone / 255
    )
    ink = np.maximum(ink, frames[rng.integers(len(frames))]) * rng.uniform(0.35, 1)
    if rng.random() < 0.35:
        behind = marks[rng.integers(1, len(marks))]
        ghost = np.roll(behind[rng.integers(len(behind))], rng.integers(-18, 19, 2), (0, 1))
        ink += (1 - ink) * cv2.blur(ghost, (4, 4)) * np.float32(rng.uniform(0, 0.11) / 255)
    blur = rng.uniform(0.3, 2) if rng.random() < 0.8 else rng.uniform(2, 3.2)
    ink = cv2.GaussianBlur(ink, (0, 0), blur * rng.uniform(0.8, 1.2), sigmaY=blur)
    slope = rng.normal(0, 0.08 if rng.random() < 0.15 else 0.015, 2).astype(np.float32)
    seen = (1 - ink) * (1 + slope[0] * RAMP + slope[1] * RAMP[:, None]) * rng.uniform(90, 235)
    shift = np.array([[1, 0, 0], [0, 1, 0]]) + rng.normal(0, (0.008, 0.008, 1.3 * rng.random()), (2, 3))
    seen = cv2.warpAffine(seen, shift, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    seen = cv2.resize(seen, (CROP_PIXELS, CROP_PIXELS), interpolation=cv2.INTER_AREA)
    return np.clip(seen + rng.standard_normal(seen.shape, np.float32) * rng.uniform(0, 3.5), 0, 255)


def examples(rng: Generator, count: int) -> tuple[Picture, Floats, Floats]:
    marks = [[mark(rng, label) for _ in range(int(count * share / 6))] for label, share in enumerate(SHARES)]
    frames = [rules(rng) for _ in range(count // 100)]
    labels = rng.choice(len(SHARES), count, p=SHARES)
    crops = np.empty((count, CROP_PIXELS, CROP_PIXELS), np.uint8)
    for index, label in enumerate(labels):
        crops[index] = example(rng, label, marks, frames)
    paper = paper_of(crops)
    # Amid black cells there is no paper to see, and the reader takes it from further off.
    filled = (labels == OTHER) & (rng.random(count) < 0.03)
    crops[filled] = rng.normal(rng.uniform(5, 60, (filled.sum(), 1, 1)), 1.5, crops[filled].shape).clip(0)
    paper[filled] = rng.uniform(90, 180, filled.sum())
    return crops, paper, labels
