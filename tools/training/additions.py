"""Draws what may share a cell with its clue: lines, cages, labels, notes and shading."""

import cv2
import numpy as np
from numpy.random import Generator

from solver.puzzle.board import COMPASS_STEPS
from tools.training.lettering import Lettering
from tools.training.pen import CELL, SQUARE, circle, tile, traced, turned
from vision.arrays import Picture

_DIAGONALS = np.add.outer(np.arange(CELL), np.arange(CELL))


def strokes(rng: Generator) -> tuple[Picture, list[int]]:
    """A person's or a printer's lines through the cell, and the compass steps by which they leave it."""
    ink = tile()
    wobble = 0.0 if rng.random() < 0.35 else rng.uniform(0.02, 0.08)
    width, tone = rng.uniform(0.012, 0.065), min(1.0, rng.uniform(0.3, 1.3))
    count = int(np.searchsorted((0.14, 0.2, 0.9), rng.random()))
    ways = rng.choice(8, count, replace=False).tolist()
    if count >= 2 and rng.random() < 0.45:
        ways = sorted({ways[0], (ways[0] + 4) % 8, *ways[2:]})
    centre, is_dotted = rng.normal(0, wobble, 2), not wobble and rng.random() < 0.3
    for way in ways:
        step = np.array(COMPASS_STEPS[way], float)
        end = step * 0.7 + centre * 0.5 + rng.normal(0, wobble * 0.8, 2)
        start = centre - step * rng.normal(0, wobble * 0.6)
        if is_dotted:
            places = np.arange(rng.uniform(0, 0.1), 0.6, rng.uniform(0.05, 0.16))
            traced(*(circle(0.6 * width) + step * at for at in places), on=ink, tone=tone)
            continue
        traced(
            [start, (centre + end) / 2 + rng.normal(0, wobble / 4, 2), end], width=width, on=ink, tone=tone
        )
    for way in (1, 3, 5, 7):
        if way not in ways and rng.random() < 0.22:
            # A neighbour's diagonal grazes this corner without entering the cell.
            graze = np.diag(COMPASS_STEPS[way]) + rng.normal(0, wobble, (2, 2))
            traced(graze, width=width, on=ink, tone=tone)
    return ink, ways


def grey_shape(rng: Generator) -> Picture:
    """A disc or a square behind the clue, or a stretch of a thermometer."""
    ink, tone, pick = tile(), rng.uniform(0.12, 0.4), rng.random()
    if pick < 0.5:
        traced(
            circle(rng.uniform(0.15, 0.45)) if pick < 0.38 else SQUARE * rng.uniform(0.3, 0.41),
            on=ink,
            tone=tone,
        )
    if pick > 0.5 or pick < 0.15:
        ends = np.array(COMPASS_STEPS)[rng.choice(8, rng.integers(1, 3), replace=False)]
        traced(*([(0, 0), end] for end in ends), width=rng.uniform(0.13, 0.4), on=ink, tone=tone)
    return ink


def cage(rng: Generator) -> Picture:
    """The outline of a cage, just inside some of the cell's sides."""
    inset, sides = rng.uniform(0.35, 0.43), rng.permutation(4)[: rng.choice([1, 2, 2, 3, 3, 4])].tolist()
    paths = [
        turned(
            np.array([(-inset, way * (inset if (side + way) % 4 in sides else 0.6)) for way in (-1, 1)]), side
        )
        for side in sides
    ]
    ink = traced(*paths, width=rng.uniform(0.01, 0.035), tone=rng.uniform(0.4, 1))
    if rng.random() < 0.9:
        ink *= (_DIAGONALS + rng.integers(9)) // rng.integers(2, 7) % 2 == 0
    return ink


def label(letters: Lettering) -> Picture:
    """A small number in the top left corner."""
    rng = letters.rng
    number, operation = letters.label() if rng.random() < 0.5 else (str(rng.integers(1, 46)), "")
    ink = letters.set(letters.word(number, operation), rng.uniform(0.12, 0.27), 0.8)
    left, top, width, height = cv2.boundingRect(ink)
    y, x = rng.integers(3, 11, 2)
    moved = tile()
    moved[y : y + height, x : x + width] = ink[top : top + height, left : left + width][:, : CELL - x]
    return moved


def notes(letters: Lettering) -> Picture:
    """Small digits, as an app sets them or as a person jots them."""
    rng, ink = letters.rng, tile()
    by_hand, in_a_row = rng.random() < 0.65, rng.random() < 0.5
    chosen = sorted(rng.choice(9, rng.choice([1, 2, 2, 2, 3, 3, 4, 5]), replace=False).tolist())
    level, size = rng.choice([-0.3, -0.28, -0.22, 0, 0.3]), rng.uniform(0.2, 0.5 if len(chosen) < 4 else 0.3)
    # Large notes keep to the top, or they would be answers.
    level = size / 2 - 0.44 if size > 0.36 else level
    # A lone digit in the middle of a cell is an answer, however small.
    level = -0.27 if len(chosen) == 1 else level
    pitch, shift = max(0.21, 0.65 * size), rng.uniform(-0.25, 0.1) * (len(chosen) < 3)
    for count, digit in enumerate(chosen):
        place = np.subtract(divmod(digit, 3), 1) * 0.29
        place = np.array([level, (count - (len(chosen) - 1) / 2) * pitch + shift]) if in_a_row else place
        if by_hand:
            height = size * rng.uniform(0.9, 1.1) if in_a_row else rng.uniform(0.2, 0.3)
            note = letters.written(str(digit + 1), height, place + rng.normal(0, 0.03, 2))
        else:
            note = letters.set(letters.word(str(digit + 1)), rng.uniform(0.17, 0.23), 0.3, place)
        ink = cv2.max(ink, note)
    return ink


def hatching(rng: Generator, darkest: float) -> Picture:
    """As people shade a cell: to and fro at a slant, within a disc or right into the corners."""
    angle, reach = rng.uniform(0, np.pi), rng.choice([rng.uniform(0.36, 0.5), 0.7, 0.7])
    along, across = np.array([np.sin(angle), np.cos(angle)]), np.array([np.cos(angle), -np.sin(angle)])
    offsets = np.arange(-0.9 * reach, 0.9 * reach, rng.uniform(0.025, 0.11))
    swings = (-1) ** np.arange(len(offsets)) * np.sqrt(reach**2 - offsets**2)
    side = rng.uniform(0.34, 0.48)
    path = np.clip(np.outer(offsets, across) + np.outer(swings, along), -side, side)
    path += rng.normal(0, rng.uniform(0.01, 0.04), path.shape)
    return traced(path, width=rng.uniform(0.02, 0.1), tone=rng.uniform(0.2, darkest))


def strike(rng: Generator) -> Picture:
    """One stroke through a clue that is done with, or two that cross."""
    first = rng.normal(-0.85, 0.3) if rng.random() < 0.7 else rng.uniform(0, np.pi)
    ink, width, tone = tile(), rng.uniform(0.02, 0.06), min(1.0, rng.uniform(0.4, 1.2))
    for angle in (first, -first)[: 1 + (rng.random() < 0.25)]:
        ends = np.outer((-1, 0, 1), (np.sin(angle), np.cos(angle))) * rng.uniform(0.3, 0.55)
        traced(
            ends + rng.normal(0, 0.04, 2) + rng.normal(0, 0.015, ends.shape), width=width, on=ink, tone=tone
        )
    return ink
