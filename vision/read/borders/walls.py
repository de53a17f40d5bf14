"""Tells the heavy lines between cells from the thin ones."""

from collections.abc import Collection
from itertools import compress

import numpy as np
import scipy

from solver.puzzle.board import Cell
from vision.arrays import Floats
from vision.find.ruled.lines import CELL
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.levels import two_levels

Wall = tuple[Cell, Cell]

# In pixels of the flat view. A large spot spoils the middle of a side, so both ends have a say too.
_STRETCHES = (slice(3, 7), slice(7, 17), slice(17, 21))
_LINE_WITHIN, _PAPER_WITHIN = 3, 5
# This share of a heavy line's weight is added to all, so that faint or dashed rules do not scatter.
_FLOOR_SHARE = 0.2
# Glare and focus change over about this many cells.
_LIGHT_SPREAD = 1.5
_ROUNDS = 4
# In log weight. Lines differ by where they fall on the pixels, even on a clean print.
_LEAST_SCATTER = 0.1
# Walls weigh at least half as much again as rules. Shadows make rules differ by less.
_LEAST_GAP = 0.38
# A line this near to halfway, as a share of the gap, is in doubt however alike the others are.
_UNSURE_SHARE = 0.04


def inner_sides(mesh: Mesh) -> list[Wall]:
    """The level ones row by row, and then the upright ones column by column."""
    level = [((r, c), (r + 1, c)) for r, c in np.ndindex(mesh.height - 1, mesh.width)]
    return level + [((r, c), (r, c + 1)) for c, r in np.ndindex(mesh.width - 1, mesh.height)]


def wall_chances(pyramid: Pyramid, mesh: Mesh, unruled: Collection[Wall] = ()) -> dict[Wall, float]:
    """For each two neighbouring cells, in reading order, the chance that a heavy line parts them."""
    walls = inner_sides(mesh)
    if min(mesh.height, mesh.width) < 2:
        return {}
    flat = pyramid.flatten(mesh, CELL).astype(np.float32) + 1
    weight = np.maximum(np.concatenate([_weights(flat).ravel(), _weights(flat.T).ravel()]), 1e-4)
    if unruled:
        is_ruled = [wall not in unruled for wall in walls]
        walls, weight = list(compress(walls, is_ruled)), weight[is_ruled]
    heaviness = np.log(weight + _FLOOR_SHARE * np.quantile(weight, 0.97))
    return dict(sorted(zip(walls, _heavy_chances(heaviness, np.array(walls)).tolist(), strict=True)))


def _weights(flat: Floats) -> Floats:
    """The darkness summed across each level inner side, which blur does not change."""
    strips = flat[CELL // 2 : -CELL // 2].reshape(len(flat) // CELL - 1, CELL, -1, CELL)
    across = np.stack([strips[..., stretch].mean(axis=-1) for stretch in _STRETCHES]).swapaxes(2, 3)
    # Each half runs outward from the line, and has its own paper.
    halves = np.stack([across[..., CELL // 2 :], across[..., CELL // 2 - 1 :: -1]])[..., :_PAPER_WITHIN]
    # The edge of a shadow must not add to the line, so the slope from one paper to the other is taken out.
    papers = halves.max(axis=-1, keepdims=True)
    halves = halves * (papers[::-1] / papers) ** (np.arange(_PAPER_WITHIN) / (_LINE_WITHIN + _PAPER_WITHIN))
    # What grows darker again is other print.
    halves = np.maximum.accumulate(halves, axis=-1)
    darkness = 1 - halves[..., :_LINE_WITHIN] / halves[..., -1:]
    return np.asarray(np.median(darkness.sum(axis=(0, -1)), axis=0))


def _heavy_chances(heaviness: Floats, walls: Floats) -> Floats:
    """Sorts the lines into two weights, and takes out what the light and their direction add, in turn."""
    middles, is_level = walls.mean(axis=1), walls[:, 0, 1] == walls[:, 1, 1]
    apart = sum(np.subtract.outer(along, along) ** 2 for along in middles.T)
    nearness = np.exp(-apart / (2 * _LIGHT_SPREAD**2)) - np.eye(len(walls))
    nearness /= np.maximum(nearness.sum(axis=1, keepdims=True), 1e-9)
    even = heaviness
    for _ in range(_ROUNDS):
        thin, gap = _two_weights(even)
        rest = heaviness - gap * (even > thin + gap / 2)
        slant = np.where(is_level, np.median(rest[is_level]), np.median(rest[~is_level]))
        even = heaviness - slant - nearness @ (rest - slant)
    thin, gap = _two_weights(even)
    beyond = even - thin - gap / 2
    scatter = max(float(np.sqrt(np.mean((np.abs(beyond) - gap / 2) ** 2))), _LEAST_SCATTER)
    return np.asarray(scipy.special.expit(beyond / max(scatter**2 / gap, _UNSURE_SHARE * gap)))


def _two_weights(heaviness: Floats) -> tuple[float, float]:
    """That of a thin rule, and how much more a wall has."""
    middle = float(np.median(heaviness))
    thin, heavy = two_levels(heaviness, _LEAST_GAP) or (middle, middle + 2 * _LEAST_GAP)
    return thin, heavy - thin
