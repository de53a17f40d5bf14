"""Draws a seeded, simulated hand-drawn answer on a printed board. Lengths are in cell widths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import closed
from vision.arrays import Floats, Picture
from vision.mesh import Mesh

_POINTS_PER_CELL = 8
# OpenCV draws whole pixel widths, so lines are drawn larger and shrunk.
_OVERSAMPLE = 2
_SUBPIXEL_BITS = 4
# A hand that has strayed further than this many standard deviations corrects itself.
_FURTHEST = 2.0
_WAVE_LENGTHS = (1.2, 4.0)


@dataclass(frozen=True)
class Hand:
    """The defaults are a tidy ballpoint."""

    width: float = 0.04
    darkness: float = 0.8
    grain: float = 0.0
    """How unevenly the paper takes the line: 0 for a pen and about 0.3 for a pencil."""
    aim: float = 0.04
    """The standard deviation of a corner from its cell's centre."""
    wobble: float = 0.025
    """The standard deviation of a line from straight."""
    overshoot: float = 0.06
    """The standard deviation of a line's end past its corner. Falling short leaves a gap."""
    skips: float = 0.05
    """Small breaks in a line, for each cell of its length."""
    shading: float = 0.3
    """The darkness of the hatching in shaded cells."""


def random_hand(rng: Generator, pencil: bool) -> Hand:
    return Hand(
        width=rng.uniform(0.035, 0.075) if pencil else rng.uniform(0.025, 0.06),
        darkness=rng.uniform(0.4, 0.7) if pencil else rng.uniform(0.65, 0.95),
        grain=rng.uniform(0.15, 0.35) if pencil else 0.0,
        aim=rng.uniform(0.025, 0.07),
        wobble=rng.uniform(0.015, 0.04),
        overshoot=rng.uniform(0.03, 0.1),
        skips=rng.uniform(0, 0.1),
        shading=rng.uniform(0.15, 0.4),
    )


def draw_answer(picture: Picture, mesh: Mesh, marks: Marks, seed: int, hand: Hand = Hand()) -> Picture:
    """A copy of the picture with the polygons, paths and shaded cells drawn on the board."""
    rng = np.random.default_rng(seed)
    strokes = (*map(closed, marks.polygons), *marks.paths)
    lines = [line for stroke in strokes for line in freehand(rng, stroke, hand)]
    return draw_lines(picture, mesh, rng, hand, lines, hatching(rng, marks.shaded))


def draw_lines(
    picture: Picture,
    mesh: Mesh,
    rng: Generator,
    hand: Hand,
    lines: Sequence[Floats],
    shading: Sequence[Floats],
    beyond: int = 1,
) -> Picture:
    """Each line is [row, column] points, up to `beyond` cells from the board."""
    room = beyond * mesh.cell_size
    reach = np.concatenate([mesh.outline - room, mesh.outline + room]).astype(int)
    left, top = np.maximum(reach.min(axis=0), 0)
    right, bottom = np.minimum(reach.max(axis=0), picture.shape[1::-1])
    local, size = Mesh(mesh.corners - (left, top)), (int(bottom - top), int(right - left))
    pressure = 1 + 0.12 * _noise(rng, size, mesh.cell_size)
    tooth = 1 + hand.grain * _noise(rng, size, mesh.cell_size / 40)
    light = np.ones(size)
    for layer, darkness in ((lines, hand.darkness), (shading, hand.shading)):
        light *= 1 - np.clip(_inked(layer, local, size, hand) * darkness * pressure * tooth, 0, 1)
    drawn = picture.copy()
    drawn[top:bottom, left:right] = picture[top:bottom, left:right] * light[..., None]
    return drawn


def stray(rng: Generator, spread: float, shape: tuple[int, ...]) -> Floats:
    return np.clip(rng.standard_normal(shape), -_FURTHEST, _FURTHEST) * spread


def freehand(rng: Generator, stroke: Sequence[tuple[float, float]], hand: Hand) -> Iterator[Floats]:
    """The [row, column] points of each unbroken line."""
    aimed = {cell: cell + stray(rng, hand.aim, (2,)) for cell in stroke}
    for first, second in pairwise(stroke):
        length = float(np.linalg.norm(aimed[second] - aimed[first]))
        if not length:
            continue
        along = (aimed[second] - aimed[first]) / length
        before, beyond = stray(rng, hand.overshoot, (2,))
        places = np.linspace(-before, length + beyond, round(length * _POINTS_PER_CELL) + 1)
        waves = rng.uniform(*_WAVE_LENGTHS, (2, 1))
        sway = hand.wobble * np.sin(2 * np.pi * (places / waves + rng.random((2, 1)))).sum(axis=0)
        points = aimed[first] + np.outer(places, along) + np.outer(sway, (along[1], -along[0]))
        yield from np.split(points, np.flatnonzero(rng.random(len(points)) < hand.skips / _POINTS_PER_CELL))


def hatching(rng: Generator, cells: Sequence[Cell], gaps: tuple[float, float] = (0.05, 0.12)) -> list[Floats]:
    """A zigzag in each cell, all at about the one slant that suits the hand."""
    slant, spacing = rng.uniform(0, np.pi), rng.uniform(*gaps)
    zigzags = []
    for cell in cells:
        angle = slant + rng.normal(0, 0.12)
        along, across = np.array([np.sin(angle), np.cos(angle)]), np.array([np.cos(angle), -np.sin(angle)])
        offsets = np.arange(-0.5, 0.5, spacing)
        swings = np.sqrt(0.55**2 - offsets**2) * (-1) ** np.arange(len(offsets))
        zigzag = np.clip(np.outer(offsets, across) + np.outer(swings, along), -0.44, 0.44)
        zigzags.append(cell + zigzag + stray(rng, 0.035, zigzag.shape))
    return zigzags


def _inked(lines: Sequence[Floats], mesh: Mesh, size: tuple[int, int], hand: Hand) -> Floats:
    """How much of each pixel the lines cover."""
    large = mesh.scaled(_OVERSAMPLE)
    ink = np.zeros((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), np.uint8)
    # A smoothed line comes out a pixel wider than asked.
    thickness = max(1, round(hand.width * large.cell_size) - 1)
    for line in lines:
        if len(line) > 1:
            points = np.round(large.to_pixels(line) * 2**_SUBPIXEL_BITS).astype(np.int32)
            cv2.polylines(ink, [points], False, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    return np.asarray(cv2.resize(ink, size[::-1], interpolation=cv2.INTER_AREA) / 255)


def _noise(rng: Generator, size: tuple[int, int], feature_pixels: float) -> Floats:
    coarse = rng.standard_normal([int(side / max(feature_pixels, 1)) + 2 for side in size], np.float32)
    return np.asarray(cv2.resize(coarse, size[::-1], interpolation=cv2.INTER_CUBIC))
