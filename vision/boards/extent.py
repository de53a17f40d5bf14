"""Decides which cells of a lattice are board, void or outside."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from solver.board import SIDE_STEPS
from vision.arrays import Floats, Mask
from vision.boards.lattice import Lattice, bounds, cells_in_frame, dark_cells, joined_to, ruled_sides
from vision.boards.rules import Sides, around_cells
from vision.pyramid import Pyramid

# Scores are rough log-odds. Clutter often looks like a rule, but rules seldom vanish: absence weighs more.
RULE_PRESENT, RULE_ABSENT = 2.0, 5.0
OUTLINE_WEIGHT = 1.5
DOT_WEIGHT = 4.0
OPEN_OUTLINE_ODDS = 2.0
CLUE_DARKNESS = 0.3
# Each side of outline costs a little, so a cell with rules all round is board unless something says not.
OUTLINE_COST = 0.5
# An outline this much heavier than the inner rules tells a cut-out from a cell.
HEAVY_OUTLINE = 1.4
# A void is about as dark as the darkest print; shading and tints are not.
VOID_DARKNESS = 0.75


@dataclass(frozen=True, eq=False)
class Extent:
    cells: Mask
    """Over the whole lattice; voids included."""
    voids: Mask
    odds: Floats
    """The log-odds that each cell is on the right side of the outline."""
    cut_off: bool
    """The board runs on past the edge of the frame."""

    def mapped(self, change: Callable[[Floats], Floats]) -> "Extent":
        """With the same crop or turn applied to each array."""
        return Extent(change(self.cells), change(self.voids), change(self.odds), self.cut_off)


def full_extent(cells: Mask) -> Extent:
    return Extent(cells, np.zeros_like(cells), np.full(cells.shape, np.inf), cut_off=False)


def ragged_extent(pyramid: Pyramid, lattice: Lattice) -> Extent:
    """The outline that best explains the rules, their weights and the centre dots."""
    voids = _voids(lattice)
    allowed = cells_in_frame(pyramid, lattice.mesh) & np.pad(np.ones(np.array(voids.shape) - 2, bool), 1)
    cells = lattice.grown | voids
    for _ in range(2):
        score = _Score(lattice, cells, voids)
        cells = score.best(cells, allowed & ~voids)
        cells = joined_to(cells, lattice.grown, connectivity=8)
    odds = np.where(allowed & ~voids, -score.flip_gains(cells), np.inf)
    # Where the outline has no rule, the mesh may have lost the print, and the board may go on.
    open_sides = ~ruled_sides(lattice.rules, lattice.threshold) & (cells != _neighbours(cells))
    # Both its cells are in doubt, as the outer one may lie beyond the bounding box and go unshown.
    odds = np.where(open_sides.any(axis=0), np.minimum(odds, OPEN_OUTLINE_ODDS), odds)
    return Extent(cells, voids & cells, odds, _runs_off(pyramid, lattice, cells))


def square_extent(pyramid: Pyramid, lattice: Lattice) -> Extent:
    """The full square that best explains the rules."""
    rules = lattice.rules
    thin = np.quantile(around_cells(rules.level.weight, rules.upright.weight)[:, lattice.grown], 0.4)
    sums = [_range_sums(sides, lattice, float(thin)) for sides in (rules.level, rules.upright)]
    # Indexed [top, bottom, left, right], in lattice lines.
    scores = sums[0] + sums[1].transpose(2, 3, 0, 1)
    top, bottom, left, right = np.ogrid[tuple(slice(size) for size in scores.shape)]
    unseen = cv2.integral((~cells_in_frame(pyramid, lattice.mesh)).astype(np.uint8))
    hidden = unseen[bottom, right] - unseen[top, right] - unseen[bottom, left] + unseen[top, left]
    scores = np.where((bottom > top) & (bottom - top == right - left) & (hidden == 0), scores, -np.inf)
    best = np.unravel_index(scores.argmax(), scores.shape)
    cells = np.zeros_like(lattice.grown)
    cells[best[0] : best[1], best[2] : best[3]] = True
    return full_extent(cells)


def _range_sums(sides: Sides, lattice: Lattice, thin: float) -> Floats:
    """These sides' score for each rectangle, indexed [first line, last line, from column, to column]."""
    heavy = np.clip(np.log(np.maximum(sides.weight, 1e-4) / max(thin, 1e-4)), 0, 1)
    presence = _presence(sides, lattice.threshold)
    outline = OUTLINE_WEIGHT * np.where(sides.seen, heavy * (presence > 0), 0.5)
    along, along_outline = (np.pad(part.cumsum(axis=1), ((0, 0), (1, 0))) for part in (presence, outline))
    through = along.cumsum(axis=0)
    lines = (through + along_outline)[None] - (through - along - along_outline)[:, None]
    return np.asarray(lines[:, :, None, :] - lines[:, :, :, None], np.float32)


def _presence(sides: Sides, threshold: float | Floats) -> Floats:
    evidence = np.clip(np.log(np.maximum(sides.strength, 1e-4) / threshold), -1, 1)
    return np.asarray(np.where(evidence > 0, RULE_PRESENT, RULE_ABSENT) * evidence * sides.seen)


def _voids(lattice: Lattice) -> Mask:
    rules = lattice.rules
    paper = cv2.dilate(rules.brightness, np.ones((5, 5), np.uint8))
    light = lattice.grown & ~dark_cells(rules)
    if not light.any():
        return np.zeros_like(light)
    paper = np.maximum(paper, 0.8 * np.median(rules.brightness[light]) * (rules.brightness > 0.6 * paper))
    darkest_print = np.quantile((1 - rules.darkest / paper)[light], 0.95)
    dark = 1 - rules.brightness / paper > max(0.35, VOID_DARKNESS * darkest_print)
    # Darkness that runs on to the edge of the lattice is the table, or a shadow.
    _, labels = cv2.connectedComponents(dark.astype(np.uint8), connectivity=4)
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    ruled = around_cells(rules.level.strength, rules.upright.strength) > lattice.threshold
    ragged = labels[dark & (~ruled & ~_neighbours(dark)).any(axis=0)]
    return np.asarray(dark & ~np.isin(labels, np.concatenate([rim, ragged])))


def _neighbours(cells: Mask) -> Mask:
    """Each cell's neighbours above, to the right, below and to the left."""
    padded = np.pad(cells, 1)
    return np.stack([padded[:-2, 1:-1], padded[1:-1, 2:], padded[2:, 1:-1], padded[1:-1, :-2]])


class _Score:
    """How well a choice of cells explains the print: a sum over sides, by which of their cells are board."""

    def __init__(self, lattice: Lattice, cells: Mask, voids: Mask) -> None:
        rules = lattice.rules
        measured = around_cells(rules.level.seen, rules.upright.seen) & ~voids & ~_neighbours(voids)
        inner, outer = (measured & cells & near for near in (_neighbours(cells), ~_neighbours(cells)))
        presence = around_cells(
            *(_presence(sides, lattice.threshold) for sides in (rules.level, rules.upright))
        )
        heaviness = np.zeros(presence.shape)
        if inner.any() and outer.any():
            weight = np.log(np.maximum(around_cells(rules.level.weight, rules.upright.weight), 1e-3))
            thin, heavy = np.median(weight[inner]), np.median(weight[outer])
            if heavy - thin > np.log(HEAVY_OUTLINE):
                heaviness = np.clip((2 * weight - thin - heavy) / (heavy - thin), -1, 1) * measured
        self.as_outline = presence + OUTLINE_WEIGHT * np.where(presence > 0, heaviness, 0) - OUTLINE_COST
        self.as_inner = presence - OUTLINE_WEIGHT * np.where(presence > 0, heaviness, 0)
        # Nobody prints a clue in a cut-out.
        clued = (rules.centre_ink > CLUE_DARKNESS) & (presence > 0).all(axis=0)
        self.as_cell = _dot_evidence(rules.centre_ink, cells & ~voids) + DOT_WEIGHT * clued

    def flip_gains(self, cells: Mask) -> Floats:
        joining = np.where(_neighbours(cells), self.as_inner - self.as_outline, self.as_outline).sum(axis=0)
        return np.asarray((joining + self.as_cell) * np.where(cells, -1, 1))

    def total(self, cells: Mask) -> float:
        sides = np.where(_neighbours(cells), self.as_inner / 2, self.as_outline).sum(axis=0)
        return float((sides + self.as_cell)[cells].sum())

    def best(self, cells: Mask, free: Mask) -> Mask:
        """Climb by flipping single cells, and by filling whole gaps, which glare leaves in a board."""
        cells = self._climb(cells, free)
        box = np.zeros_like(cells)
        box[bounds(cells)] = True
        count, gaps = cv2.connectedComponents((box & free & ~cells).astype(np.uint8), connectivity=4)
        for gap in range(1, count):
            filled = self._climb(cells | (gaps == gap), free)
            if self.total(filled) > self.total(cells):
                cells = filled
        return cells

    def _climb(self, cells: Mask, free: Mask) -> Mask:
        cells = cells.copy()
        for _ in range(cells.size):
            gains = np.where(free, self.flip_gains(cells), 0)
            if gains.max() <= 1e-6 or cells.sum() == 1:
                break
            cells.flat[gains.argmax()] ^= True
        return cells


def _dot_evidence(centre_ink: Floats, cells: Mask) -> Floats:
    """On a board whose cells all have something in the middle, a bare cell is not board."""
    if not cells.any():
        return np.zeros(cells.shape)
    bare = np.quantile(centre_ink[~cells], 0.3)
    faint, dot = np.quantile(centre_ink[cells], (0.15, 0.4))
    if faint < 2.5 * bare + 0.04:
        return np.zeros(cells.shape)
    return np.asarray(DOT_WEIGHT * np.clip((centre_ink - bare) / (dot - bare) * 2.5 - 1, -1, 0.4))


def _runs_off(pyramid: Pyramid, lattice: Lattice, cells: Mask) -> bool:
    """Rules run on from the board into cells that the frame cuts, or the outline there is a mere rule."""
    rules = lattice.rules
    facing = cells & _neighbours(~cells_in_frame(pyramid, lattice.mesh))
    if facing.sum() < 2:
        return False
    seen = around_cells(rules.level.seen, rules.upright.seen)
    weight = around_cells(rules.level.weight, rules.upright.weight)
    inner = seen & cells & _neighbours(cells)
    rest = seen & cells & ~_neighbours(cells) & ~facing
    if not inner.any():
        return False
    thin = np.median(weight[inner])
    if rest.any():
        # A screenshot may be cropped to the outline all round, but an outline missing in part is cut.
        heavy = np.median(weight[rest])
        missing = ~seen | (heavy > HEAVY_OUTLINE * thin) & (weight < (2 * thin + heavy) / 3)
        if any(
            gone.sum() > max(1, 0.6 * side.sum()) for side, gone in zip(facing, facing & missing, strict=True)
        ):
            return True
    strength = around_cells(rules.level.strength, rules.upright.strength)
    ruled = strength > max(2 * lattice.threshold, 0.5 * np.quantile(strength[inner], 0.3))
    for side, step in enumerate(SIDE_STEPS):
        beyond = np.roll(facing[side], step, axis=(0, 1))
        running_on = beyond & ruled[side - 1] & ruled[(side + 1) % 4]
        if running_on.sum() > max(1, 0.6 * beyond.sum()):
            return True
    return False
