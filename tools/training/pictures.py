"""Draws the clues that are not text, each in the many manners that printers have."""

import cv2
import numpy as np
from numpy.random import Generator

from solver.puzzle.symbols import SHAPES
from tools.training.fonts import SIGN_SPELLINGS
from tools.training.lettering import Lettering
from tools.training.pen import CELL, SQUARE, circle, tile, traced, turned
from vision.arrays import Floats, Picture
from vision.network import outputs as out

_TYPESET = {"plus": "+", "minus": SIGN_SPELLINGS["-"], "divide": SIGN_SPELLINGS["/"], "equals": "="}
_TYPESET |= {"open": "(", "close": ")", out.CROSS: "\N{MULTIPLICATION SIGN}*"}


def picture(letters: Lettering, kind: str) -> Picture:
    rng = letters.rng
    if kind in _TYPESET and rng.random() < (0.4 if kind == out.CROSS else 0.65):
        return letters.set(
            letters.word(letters.pick(_TYPESET[kind])), rng.uniform(0.38, 0.75), 0.8, stray=0.03
        )
    if kind in _TYPESET:
        return _sign(rng, kind)
    if kind in SHAPES:
        return _shape(rng, kind)
    if kind in (*out.ARROWS, *out.CHEVRONS):
        return (_arrow if kind in out.ARROWS else _chevron)(rng, "nesw".index(kind[-1]))
    if kind in (out.SOLID, *out.ROUND_ENDS):
        return _ship_part(rng, kind)
    if kind == out.DOT:
        radius = rng.uniform(0.012, 0.04 if rng.random() < 0.6 else 0.085)
        return traced((circle(radius) if rng.random() < 0.85 else SQUARE * radius) + rng.normal(0, 0.01, 2))
    if kind == out.SPOT:
        return _with_pinhole(rng, traced(circle(rng.uniform(0.12, 0.47))))
    if kind == out.CIRCLE:
        radius = rng.uniform(0.14, 0.47)
        return traced(circle(radius), width=rng.uniform(0.014, min(0.085, radius / 3)), closed=True)
    if kind == out.STAR:
        angles = np.arange(10) * np.pi / 5
        radii = rng.uniform(0.25, 0.45) * np.tile([1, rng.uniform(0.35, 0.55)], 5)
        return _filled_or_not(rng, np.column_stack([-np.cos(angles), np.sin(angles)]) * radii[:, None], 0.6)
    return _waves(rng) if kind == out.WAVES else _other(letters)


def _filled_or_not(rng: Generator, outline: Floats, filled_share: float) -> Picture:
    if rng.random() < filled_share:
        return traced(outline)
    ink = traced(outline, tone=rng.uniform(0.1, 0.5)) if rng.random() < 0.25 else tile()
    return traced(outline, width=rng.uniform(0.015, 0.075), closed=True, on=ink)


def _with_pinhole(rng: Generator, ink: Picture) -> Picture:
    """Apps mark the parts that are given so."""
    return traced(circle(rng.uniform(0.01, 0.04)), on=ink, tone=0) if rng.random() < 0.1 else ink


def _shape(rng: Generator, name: str) -> Picture:
    corners = np.array(SHAPES[name])
    if name.startswith(("trap", "para", "wide", "tall")):
        # These families may have any proportions, so printers differ in how long they draw them.
        along = int(np.ptp(corners, axis=0).argmax())
        if name.startswith("trap"):
            middle = np.abs(corners[:, along]) < 0.1
            corners[middle, along] += rng.uniform(-0.07, 0.1) * np.sign(corners[:, along].sum())
        corners[:, 1 - along] *= rng.uniform(0.8, 1.3)
    corners *= rng.uniform(0.7, 0.42 / np.abs(corners).max()) * rng.uniform(0.96, 1.04, 2)
    if rng.random() < 0.3:
        corners -= corners.mean(axis=0) * rng.random()
    return _filled_or_not(rng, corners, 0 if name == "square" else 0.05)


def _ship_part(rng: Generator, kind: str) -> Picture:
    half = rng.uniform(0.2, 0.49) if rng.random() < 0.5 else rng.uniform(0.33, 0.46)
    soft, bow = rng.uniform(0, 0.25) * (rng.random() < 0.25), min(1, rng.uniform(0.8, 1.5))
    arc, corners = np.linspace(0, np.pi / 2, 7), []
    for quarter, corner in enumerate([(1, 1), (1, -1), (-1, -1), (-1, 1)]):
        radius, angles = bow if corner[0] < 0 and kind != out.SOLID else soft, arc + quarter * np.pi / 2
        corners.append(np.multiply(corner, 1 - radius) + radius * np.c_[np.sin(angles), np.cos(angles)])
    outline = np.vstack(corners)
    if kind != out.SOLID and rng.random() < 0.15:
        shoulder = rng.choice([1, rng.uniform(-0.1, 0.6)])
        outline = np.array([(1, 1), (1, -1), (shoulder, -1), (-1, 0), (shoulder, 1)])
    outline = outline * (min(half, 0.45) if kind == out.SOLID else half)
    if rng.random() < 0.3:
        # Flat ends run on to the grid line, where the next part would join them.
        flat = (np.abs(outline[:, 0]) if kind == out.SOLID else outline[:, 0]) > 0.7 * half
        outline[flat, 0] = 0.5 * np.sign(outline[flat, 0])
    if kind == out.SOLID:
        return _with_pinhole(rng, traced(turned(outline, rng.integers(2))))
    return _with_pinhole(rng, _filled_or_not(rng, turned(outline, "nesw".index(kind[-1])), 0.75))


def _waves(rng: Generator) -> Picture:
    fills_cell = rng.random() < 0.25
    width = rng.uniform(0.015, 0.04) if fills_cell else rng.uniform(0.025, 0.085)
    count = rng.integers(4, 8) if fills_cell else rng.choice([1, 2, 2, 3, 3, 3])
    half = 0.49 if fills_cell else rng.uniform(0.14, 0.46)
    pitch = 1 / count if fills_cell else rng.uniform(max(0.13, 2.2 * width), 0.27 if half > 0.25 else 0.2)
    along = np.linspace(-1, 1, 28)
    angle = along * np.pi * rng.choice([1, rng.uniform(0.9, 1.6), rng.uniform(1, 3)]) + rng.uniform(0, 7)
    wave = (np.sin(angle) if rng.random() < 0.85 else 1 - 2 * np.abs(np.sin(angle / 2))) * rng.uniform(
        0.03, 0.075
    )
    levels = (np.arange(count) - (count - 1) / 2) * pitch
    # A board of waves may lie on its side, and they must not then pass for digits.
    quarters = int(rng.random() < 0.2)
    return traced(*(turned(np.c_[wave + level, along * half], quarters) for level in levels), width=width)


def _sign(rng: Generator, name: str) -> Picture:
    """In proportions that fonts lack."""
    arm, width = rng.uniform(0.13, 0.33), rng.uniform(0.025, 0.1)
    bar = np.array([(0, -arm), (0, arm)])
    along, gap = np.linspace(-1, 1, 12), width / 2 + rng.uniform(0.025, 0.07)
    bow = np.c_[along * rng.uniform(0.24, 0.42), (along**2 - 0.5) * rng.uniform(0.07, 0.17)]
    cross = SQUARE * rng.uniform(0.1, 0.45) + rng.normal(0, rng.choice([0, 0.04]), (4, 2))
    paths = {
        "plus": [bar, bar[:, ::-1]],
        "minus": [bar],
        out.CROSS: [cross[::2], cross[1::2]],
        "divide": [np.array([(1, -rng.uniform(0.28, 0.7))]) * [[1], [-1]] * rng.uniform(0.2, 0.38)],
        "equals": [bar + np.array([way * gap, 0]) for way in (-1, 1)],
        "open": [bow],
        "close": [-bow],
    }
    return traced(*paths[name], width=width)


def _arrow(rng: Generator, quarters: int) -> Picture:
    length, half = rng.uniform(0.22, 0.42), rng.uniform(0.1, 0.28)
    neck = -length + 2 * length * rng.uniform(0.28, 0.65)
    if rng.random() < 0.3:
        head, shaft = (
            np.array([(neck, -half), (-length, 0), (neck, half)]),
            np.array([(-length, 0), (length, 0)]),
        )
        return traced(turned(head, quarters), turned(shaft, quarters), width=rng.uniform(0.03, 0.09))
    stem = half * rng.uniform(0.1, 0.55)
    side = np.array([(neck, half), (neck, stem), (length, stem)])
    outline = np.vstack([(-length, 0), side, side[::-1] * (1, -1)])
    return _filled_or_not(rng, turned(outline, quarters), 0.75 if stem > 0.06 else 1)


def _chevron(rng: Generator, quarters: int) -> Picture:
    depth, half = rng.uniform(0.06, 0.2), rng.uniform(0.09, 0.25)
    path = np.array([(depth, -half), (-depth, 0), (depth, half)])
    return traced(turned(path, quarters), width=rng.uniform(0.018, 0.07))


def _other(letters: Lettering) -> Picture:
    """Ink that is no clue: a scribble, a blot, a small picture, clues heaped together or running text."""
    rng, ink = letters.rng, tile()
    pick = rng.random()
    if pick < 0.2:
        return traced(rng.uniform(-0.35, 0.35, (rng.integers(7, 14), 2)), width=rng.uniform(0.02, 0.07))
    if pick < 0.45:
        stem = SQUARE * (0.2, rng.uniform(0.03, 0.1)) + (0.2, 0)
        blots = (
            circle(rng.uniform(0.1, 0.22)) + rng.normal((-0.08, 0), 0.11) for _ in range(rng.integers(3, 7))
        )
        return traced(stem, *blots)
    if pick < 0.65:
        for place in rng.permutation(SQUARE)[: rng.integers(2, 5)] * 0.2:
            ink = cv2.max(ink, letters.set(letters.word(letters.clue()), rng.uniform(0.33, 0.5), 0.5, place))
        return ink
    height = rng.uniform(0.15, 0.3)
    for row in np.arange(-0.4, 0.4, height * 1.5) + rng.uniform(0, 0.2):
        word = letters.word("".join(letters.pick("etaoinshrdluETAONRS") for _ in range(rng.integers(4, 8))))
        ink = cv2.max(ink, np.roll(letters.set(word, height, 1.2), int(row * CELL), axis=0))
    return ink
