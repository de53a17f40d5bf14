"""Decides which cells of a lattice are board, void or outside."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.find.ruled.framing import is_cut
from vision.find.ruled.lattice import Lattice, bounds, cells_in_frame, joined_to, neighbours, ruled_sides
from vision.find.ruled.lines import HEAVY_OUTLINE, Sides, around_cells
from vision.find.ruled.voids import find_voids
from vision.input.pyramid import Pyramid

# Scores are rough log-odds. Clutter often looks like a rule, but rules seldom vanish: absence weighs more.
RULE_PRESENT, RULE_ABSENT = 2.0, 5.0
OUTLINE_WEIGHT = 1.5
DOT_WEIGHT = 4.0
OPEN_OUTLINE_ODDS = 2.0
CLUE_DARKNESS = 0.3
# Each side of outline costs a little, so a cell with rules all round is board unless something says not.
OUTLINE_COST = 0.5


@dataclass(frozen=True, eq=False)
class Extent:
    cells: Mask
    """Over the whole lattice; voids included."""
    void_chance: Floats
    odds: Floats
    """The log-odds that each cell is on the right side of the outline."""
    is_cut: bool = False
    """The grid runs off the picture."""

    @property
    def voids(self) -> Mask:
        return np.asarray(self.void_chance > 0.5)

    def mapped(self, change: Callable[[Floats], Floats]) -> "Extent":
        """With the same crop or turn applied to each array."""
        return Extent(change(self.cells), change(self.void_chance), change(self.odds), self.is_cut)


def full_extent(cells: Mask) -> Extent:
    return Extent(cells, np.zeros(cells.shape), np.full(cells.shape, np.inf))


def ragged_extent(pyramid: Pyramid, lattice: Lattice) -> Extent:
    """The outline that best explains the rules, their weights and the centre dots."""
    voids, void_chance = find_voids(lattice)
    allowed = cells_in_frame(pyramid, lattice.mesh) & np.pad(np.ones(np.array(voids.shape) - 2, bool), 1)
    cells = lattice.grown | voids
    for _ in range(2):
        score = _Score(lattice, cells, voids)
        cells = score.best(cells, allowed & ~voids)
        cells = joined_to(cells, lattice.grown, connectivity=8)
    odds = np.where(allowed & ~voids, -score.flip_gains(cells), np.inf)
    # Where the outline has no rule, the mesh may have lost the print, and the board may go on.
    open_sides = ~ruled_sides(lattice.rules, lattice.threshold) & (cells != neighbours(cells))
    # Both its cells are in doubt, as the outer one may lie beyond the bounding box and go unshown.
    odds = np.where(open_sides.any(axis=0), np.minimum(odds, OPEN_OUTLINE_ODDS), odds)
    return Extent(cells, void_chance * cells, odds, is_cut(pyramid, lattice, cells))


def full_extents(pyramid: Pyramid, lattice: Lattice, reach: int = 3) -> tuple[Extent, Extent]:
    """The full rectangle and square that best explain the rules, within `reach` of the grown cells."""
    rules = lattice.rules
    thin = np.quantile(around_cells(rules.level.weight, rules.upright.weight)[:, lattice.grown], 0.4)
    level, upright = (_range_sums(sides, lattice, float(thin)) for sides in (rules.level, rules.upright))
    near = cv2.dilate(lattice.grown.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8)).astype(bool)
    unseen = cv2.integral((~(near & cells_in_frame(pyramid, lattice.mesh))).astype(np.uint8))
    # Indexed in lattice lines. One top at a time, as all four at once would fill the memory on a large board.
    bottom, left, right = np.ogrid[: len(level), : len(upright), : len(upright)]
    across = upright.transpose(2, 0, 1)
    best = [(-np.inf, 0, 0, 0, 0)] * 2
    for top in range(len(level) - 1):
        scores = level[top, bottom, right] - level[top, bottom, left] + across - across[top]
        hidden = unseen[bottom, right] - unseen[top, right] - unseen[bottom, left] + unseen[top, left]
        scores[(bottom <= top) | (right <= left) | (hidden != 0)] = -np.inf
        for kind, among in enumerate((scores, np.where(bottom - top == right - left, scores, -np.inf))):
            last, first_column, last_column = map(int, np.unravel_index(among.argmax(), among.shape))
            best[kind] = max(best[kind], (float(among.max()), top, last, first_column, last_column))
    rectangle, square = np.zeros((2, *lattice.grown.shape), bool)
    for cells, (_, top, last, first_column, last_column) in zip((rectangle, square), best, strict=True):
        cells[top:last, first_column:last_column] = True
    return full_extent(rectangle if rectangle.any() else lattice.grown), full_extent(
        square if square.any() else lattice.grown
    )


def _range_sums(sides: Sides, lattice: Lattice, thin: float) -> Floats:
    """These sides' score for rectangles from column 0, indexed [first line, last line, to column]."""
    heavy = np.clip(np.log(np.maximum(sides.weight, 1e-4) / max(thin, 1e-4)), 0, 1)
    presence = _presence(sides, lattice.threshold)
    outline = OUTLINE_WEIGHT * np.where(sides.seen, heavy * (presence > 0), 0.5)
    along, along_outline = (np.pad(part.cumsum(axis=1), ((0, 0), (1, 0))) for part in (presence, outline))
    through = along.cumsum(axis=0)
    lines = (through + along_outline)[None] - (through - along - along_outline)[:, None]
    return np.asarray(lines, np.float32)


def _presence(sides: Sides, threshold: float | Floats) -> Floats:
    evidence = np.clip(np.log(np.maximum(sides.strength, 1e-4) / threshold), -1, 1)
    return np.asarray(np.where(evidence > 0, RULE_PRESENT, RULE_ABSENT) * evidence * sides.seen)


class _Score:
    """How well a choice of cells explains the print: a sum over sides, by which of their cells are board."""

    def __init__(self, lattice: Lattice, cells: Mask, voids: Mask) -> None:
        rules = lattice.rules
        measured = around_cells(rules.level.seen, rules.upright.seen) & ~voids & ~neighbours(voids)
        inner, outer = (measured & cells & near for near in (neighbours(cells), ~neighbours(cells)))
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
        joining = np.where(neighbours(cells), self.as_inner - self.as_outline, self.as_outline).sum(axis=0)
        return np.asarray((joining + self.as_cell) * np.where(cells, -1, 1))

    def total(self, cells: Mask) -> float:
        sides = np.where(neighbours(cells), self.as_inner / 2, self.as_outline).sum(axis=0)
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
