"""Draws a seeded, simulated person's work of any kind on a printed board. Lengths are in cell widths."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from solver.catalogue import genre_of
from solver.clues.appearance import emblem_of
from solver.puzzle.board import Cell
from solver.puzzle.fences import ends_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, closed
from tools.simulate.pen import Hand, draw_lines, freehand, hatching, stray
from tools.training.handwriting import Hands
from vision.arrays import Floats, Picture
from vision.mesh import Mesh

_ISLAND_RADIUS = 0.42


def draw_work(
    picture: Picture,
    mesh: Mesh,
    puzzle: Puzzle,
    marks: Marks,
    seed: int,
    hand: Hand,
    *,
    struck: Collection[Cell] = (),
    crossed_sides: Collection[Step] = (),
    digits: Hands | None = None,
) -> Picture:
    """A copy of the picture with the marks drawn on it, and the clues at `struck` struck out."""
    rng = np.random.default_rng(seed)
    emblem = emblem_of(genre_of(puzzle.genre).layout)
    strokes = [*map(closed, marks.polygons), *marks.paths, *_bridges(rng, marks)]
    strokes += [[(row - 0.5, column - 0.5) for row, column in ends_of(wall)] for wall in marks.walls]
    lines = [line for stroke in strokes for line in freehand(rng, stroke, hand)]
    # A dot would be lost on a printed number, so there people ring the cells that stay.
    ruled_out = _ring if set(marks.crossed) & set(puzzle.clues) else _dot if rng.random() < 0.3 else _cross
    size = rng.uniform(0.18, 0.34)
    lines += [line for cell in marks.crossed for line in _placed(rng, ruled_out(size), cell)]
    for side in crossed_sides:
        lines += _placed(rng, _cross(rng.uniform(0.07, 0.12)), np.mean(side, axis=0), 0.015)
    slant = rng.choice((-1, 1))
    for cell in struck:
        lines += _placed(rng, [np.array([(0.3, -0.28 * slant), (-0.3, 0.28 * slant)])], cell, 0.05)
    if emblem:
        shape = {"star": _star, "lamp": _ring, "tent": _triangle}[emblem](rng.uniform(0.27, 0.37))
        lines += [line for cell in marks.shaded for line in _placed(rng, shape, cell)]
    shading = hatching(rng, () if emblem else marks.shaded, (0.025, 0.08))
    # The number under the shading of a full board stays legible, as people want to check it.
    is_over_print = bool(set(marks.shaded) & set(puzzle.clues))
    hand = replace(hand, shading=hand.darkness * rng.uniform(*(0.35, 0.6) if is_over_print else (0.55, 1)))
    beyond = 1 + max((-min(cell) for cell in struck), default=0)
    drawn = draw_lines(picture, mesh, rng, hand, lines, shading, max(beyond, 1))
    if digits:
        _write(rng, drawn, mesh, marks.written, digits, hand, low=bool(puzzle.cages))
    return drawn


def _bridges(rng: Generator, marks: Marks) -> Iterator[list[tuple[float, float]]]:
    apart = rng.uniform(0.09, 0.15)
    for first, second, count in marks.bridges:
        along = np.sign(np.subtract(second, first))
        for offset in (0,) if count == 1 else (-apart, apart):
            ends = np.array([first + _ISLAND_RADIUS * along, second - _ISLAND_RADIUS * along])
            yield list(map(tuple, ends + offset * along[::-1]))


def _placed(rng: Generator, shape: Sequence[Floats], at: Cell | Floats, shake: float = 0.025) -> list[Floats]:
    centre, size = at + stray(rng, 0.03, (2,)), rng.uniform(0.88, 1.1)
    # A curve of many points shakes as a whole, and not point by point.
    return [centre + size * line + stray(rng, shake / (1 + len(line) // 8), line.shape) for line in shape]


def _round(radius: float | Floats, turns: Floats) -> Floats:
    return np.column_stack([-radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])


def _cross(size: float) -> list[Floats]:
    return [size * np.array([(-1, -way), (1, way)]) for way in (-1, 1)]


def _dot(size: float) -> list[Floats]:
    return [_round(np.linspace(0, size / 4, 32), np.linspace(0, 3, 32))]


def _ring(size: float) -> list[Floats]:
    return [_round(0.22 + size / 2, np.linspace(0, 1.05, 24))]


def _star(size: float) -> list[Floats]:
    return [_round(size, np.arange(6) * 0.4)]


def _triangle(size: float) -> list[Floats]:
    return [_round(1.15 * size, np.arange(4) / 3) + np.array([0.07, 0])]


def _write(
    rng: Generator,
    picture: Picture,
    mesh: Mesh,
    written: Sequence[tuple[int, int, str]],
    digits: Hands,
    hand: Hand,
    low: bool,
) -> None:
    """`low` keeps the digits below the labels of cages."""
    usual = rng.uniform(0.42, 0.55) if low else rng.uniform(0.5, 0.68)
    for row, column, text in written:
        height = usual * rng.uniform(0.9, 1.1) * mesh.cell_size
        parts = []
        for ink in (digits[digit][rng.integers(len(digits[digit]))] for digit in text):
            width = min(ink.shape[1] * height / len(ink), 0.7 * mesh.cell_size / len(text))
            parts.append(cv2.resize(ink, (max(round(width), 1), round(height)), interpolation=cv2.INTER_AREA))
        ink = np.hstack(parts) / 255
        centre = mesh.to_pixels(np.array([row + 0.08 * low, column]) + stray(rng, 0.04, (2,)))
        left, top = (centre - np.array(ink.shape[::-1]) / 2).round().astype(int)
        window = picture[top : top + len(ink), left : left + ink.shape[1]]
        window[:] = window * (1 - hand.darkness * ink[..., None])
