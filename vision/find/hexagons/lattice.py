"""Grows a lattice of hexagons outward from one cell, for as long as printed rules bear it out."""

from dataclasses import dataclass

import numpy as np

from solver.puzzle.board import Cell
from vision.arrays import Floats
from vision.find.hexagons.plane import CORNERS, STEPS, Sheet, fit_sheet
from vision.find.hexagons.seeds import Seed
from vision.find.hexagons.sides import measure_sides, measured_corners
from vision.input.pyramid import Pyramid

MIN_CELLS = 6
# More than these in one picture are a floor or a fabric, and are not followed to their end.
MAX_CELLS = 1500
# In cells: how far a rule may well lie from where it is expected, beyond the cells so far and among them.
GROWING_SLACK, SETTLED_SLACK = 0.11, 0.05
# A cell may be this much wider or narrower than expected.
MAX_STRETCH = 0.17
# A rule is darker than this, and than this share of the fainter rules so far.
FAINTEST_RULE, OF_OTHER_RULES = 0.015, 0.3
PLAIN_RULE = 0.05
# The sheet improves as it grows, so a cell that failed is tried again.
MAX_TRIES = 3


@dataclass(frozen=True, eq=False)
class Lattice:
    sheet: Sheet
    cells: Floats
    """The (row, column) of each."""


def grow(pyramid: Pyramid, seed: Seed) -> Lattice | None:
    sheet = fit_sheet(CORNERS, seed.corners)
    tries: dict[Cell, int] = {}
    grown, asked = np.empty((0, 2), int), np.zeros((1, 2), int)
    points, pixels, strengths = np.empty(0, complex), np.empty((0, 2)), np.empty(0)
    while len(asked) and len(grown) < MAX_CELLS:
        sides = measure_sides(pyramid, sheet, asked, GROWING_SLACK)
        ruled = sides.seen & (sides.strength > _least_strength(strengths))
        stretch = np.abs(sides.offset[:, :3] + sides.offset[:, 3:]).max(axis=1)
        found = ruled.all(axis=1) & (stretch < MAX_STRETCH)
        if not found.any():
            break
        new_points, new_pixels = measured_corners(sheet, asked[found], sides.offset[found], ruled[found])
        points, pixels = np.r_[points, new_points], np.r_[pixels, new_pixels]
        grown, strengths = np.r_[grown, asked[found]], np.r_[strengths, sides.strength[found].ravel()]
        sheet = fit_sheet(*_merged(points, pixels))
        for (row, column), is_cell in zip(asked.tolist(), found, strict=True):
            tries[row, column] = MAX_TRIES if is_cell else tries.get((row, column), 0) + 1
        around = np.unique((grown[:, None] + STEPS).reshape(-1, 2), axis=0)
        asked = around[[tries.get((row, column), 0) < MAX_TRIES for row, column in around.tolist()]]
    # Black cells may part the rest from these, so that a board of enough cells is found later.
    return Lattice(sheet, grown) if len(grown) >= MIN_CELLS / 2 else None


def settled(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """With the sheet fitted afresh to the rules of these cells."""
    sheet, cells = lattice.sheet, lattice.cells
    sides = measure_sides(pyramid, sheet, cells, (GROWING_SLACK + SETTLED_SLACK) / 2)
    ruled = sides.seen & (sides.strength > _least_strength(sides.strength[sides.seen]))
    points, pixels = _merged(*measured_corners(sheet, cells, sides.offset, ruled))
    return Lattice(fit_sheet(points, pixels), cells) if len(points) >= 2 * len(CORNERS) else lattice


def _least_strength(strengths: Floats) -> float:
    # A few cells, or black ones, say nothing of how faint a rule may be.
    usual = float(np.quantile(strengths, 0.2)) if len(strengths) >= MIN_CELLS * len(STEPS) else 0
    return float(np.clip(OF_OTHER_RULES * usual, FAINTEST_RULE, PLAIN_RULE))


def _merged(points: Floats, pixels: Floats) -> tuple[Floats, Floats]:
    """Up to three cells measure each corner."""
    distinct, which = np.unique(np.round(points, 3), return_inverse=True)
    sums = np.zeros((len(distinct), 2))
    np.add.at(sums, which, pixels)
    return distinct, sums / np.bincount(which)[:, None]
