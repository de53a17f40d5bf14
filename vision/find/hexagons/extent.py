"""Decides which places of a lattice are the board: those that best explain the rules and their weights."""

from dataclasses import dataclass

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.hexagons.framing import cuts_clues, is_cut
from vision.find.hexagons.lattice import MAX_CELLS, MIN_CELLS, SETTLED_SLACK, Lattice, settled
from vision.find.hexagons.plane import CORNERS, NEIGHBOURHOOD, Sheet, beside, centres, widened
from vision.find.hexagons.sides import MIN_STEP, Sides, measure_sides
from vision.find.ruled.lines import HEAVY_OUTLINE
from vision.input.pyramid import Pyramid

PADDING = 4
"""Places on each side of the cells, in every array."""
MAX_ROUNDS = 6
MIN_SEEN_SIDES = 4
MIN_MAINLAND = 0.6
"""The share of the cells that are all in one piece."""
ISLAND_RINGS = 2
"""Cells that stand apart, but no further off than this, are a part of the board."""
# Costs are rough negative log-likelihoods. Rules of one kind differ by this much in log darkness.
SPREAD = 0.24
# Print near the board may lie where no rule should, and a pen may go over a rule. Little rubs one out.
STRAY_PRINT, TOO_HEAVY, TOO_FAINT, NO_OUTLINE = 5.0, 3.0, 8.0, 11.0
# Log odds that a place amid cells is a cell and no hole, with a heavy outline to tell them by and without.
ENCLOSED_ODDS, UNFRAMED_ENCLOSED_ODDS = 2.0, 8.0
# A place that is darker than this, grey or black, is a part of the board unless its sides say otherwise.
PALEST_TINT, TINTED_ODDS = 0.12, 5.0
# It has a step on this many sides, or is as dark as this and joins one that has.
MIN_STEPS, DEEP_TINT = 2, 0.35
# A black cell is darker than this, and than this share of the outline.
PALEST_BLACK, BLACK_OF_OUTLINE = 0.24, 0.75
_BLACK_SPREAD = 0.06
# In cells: glare fades the print over about this distance.
_FADING_SPREAD = 1.5
_NOISE = 0.008
# Fewer sides than these may be spoilt by chance, or by a caption.
MIN_OUTLINE_GAPS, MIN_LOOSE_RULES = 2, 4
# Rules are at least this many times as dark as bare paper seems.
MIN_CONTRAST = 2.5


@dataclass(frozen=True, eq=False)
class Extent:
    sheet: Sheet
    places: Floats
    """The (row, column) on the lattice of each place of the other arrays."""
    cells: Mask
    """Black ones too."""
    inside: Floats
    """The chance that a place is one of the cells."""
    black: Floats
    """The chance that it is black."""
    ink: Floats
    """How dark the outline is, or would be, near each place."""
    is_cut: bool
    cuts_clues: bool
    """The frame may hide a clue beside the board."""
    is_whole: bool
    """Nothing shows that the board goes on where its cells could not be made out."""

    @property
    def centres(self) -> Floats:
        return centres(self.places)


def find_extent(pyramid: Pyramid, lattice: Lattice) -> Extent | None:
    """Each round may find cells that growth missed, and so reach further ones."""
    for _ in range(MAX_ROUNDS):
        lattice = settled(pyramid, lattice)
        extent = _extent(pyramid, lattice)
        if extent is None or len(cells := extent.places[extent.cells]) >= MAX_CELLS:
            return None
        if {*map(tuple, cells.tolist())} <= {*map(tuple, lattice.cells.tolist())}:
            break
        lattice = Lattice(lattice.sheet, cells)
    return extent if extent and _holds_together(extent.cells) else None


def _holds_together(cells: Mask) -> bool:
    """Amid dense print, places here and there have ink on six sides by chance."""
    largest = np.bincount(scipy.ndimage.label(cells, NEIGHBOURHOOD)[0][cells]).max()
    return bool(largest >= max(MIN_CELLS, MIN_MAINLAND * cells.sum()))


def _extent(pyramid: Pyramid, lattice: Lattice) -> Extent | None:
    first = lattice.cells.min(axis=0) - PADDING
    grown = np.zeros(lattice.cells.max(axis=0) + PADDING + 1 - first, bool)
    grown[tuple((lattice.cells - first).T)] = True
    places = np.moveaxis(np.indices(grown.shape), 0, -1) + first
    near = widened(grown, ISLAND_RINGS)
    sides = _spread_out(measure_sides(pyramid, lattice.sheet, places[near], SETTLED_SLACK), near)
    # How many of the two places that each side parts are cells: a side is bare, an outline or a rule.
    kinds = grown[..., None].astype(int) + beside(grown)
    plain = sides.seen & (sides.step == 0)
    bare, outline, rule = (sides.darkness[plain & (kinds == kind)] for kind in range(3))
    if not len(rule):
        return None
    blank, thin = float(np.median(bare)) if len(bare) else 0.0, float(np.quantile(rule, 0.35))
    heavy = max(thin, float(np.median(outline))) if len(outline) else thin
    # On a board that fills the picture, or is cut by it, no bare paper may be in view.
    blank = min(blank, thin / MIN_CONTRAST)
    levels = np.array([blank, heavy, thin])
    fading = _fading(sides.darkness, levels[kinds], plain & (kinds > 0))
    shade = _shade(pyramid, lattice.sheet, places)
    black = scipy.special.expit(
        np.log(shade / np.maximum(PALEST_BLACK, BLACK_OF_OUTLINE * heavy * fading)) / _BLACK_SPREAD
    )
    tinted = _tinted(shade, sides)
    black *= tinted
    costs = _costs(sides, levels, fading, tinted)
    told_apart = 6 * (np.log((heavy + blank + _NOISE) / (thin + blank + _NOISE)) / SPREAD) ** 2 / 2
    enclosed = max(ENCLOSED_ODDS, UNFRAMED_ENCLOSED_ODDS - told_apart)
    open_to = widened(grown, 1) | sides.seen.all(axis=-1)
    cells, odds = _likeliest(grown, open_to, costs, TINTED_ODDS * tinted, enclosed)
    if not cells.any():
        return None
    cells = _without_chance_islands(cells, sides.strength > heavy * fading[..., None] / 2)
    # What may lie beyond the frame is a matter of framing, and no doubt about a place.
    in_question = cells | (widened(cells, 1) & (sides.seen.sum(axis=-1) >= MIN_SEEN_SIDES))
    is_framed = told_apart > UNFRAMED_ENCLOSED_ODDS
    is_whole = _is_whole(cells, sides, costs, is_framed)
    runs_off = is_cut(pyramid, lattice.sheet, centres(places), cells, sides.seen, None if is_framed else thin)
    return Extent(
        sheet=lattice.sheet,
        places=places,
        cells=cells,
        inside=scipy.special.expit(np.where(cells, 1, -1) * np.abs(odds)) * in_question,
        black=black,
        ink=heavy * fading,
        is_cut=runs_off,
        cuts_clues=cuts_clues(pyramid, lattice.sheet, centres(places), cells),
        is_whole=is_whole,
    )


def _without_chance_islands(cells: Mask, is_drawn: Mask) -> Mask:
    """The grain of a table gives some sides of a hexagon, but never its whole outline."""
    parts = scipy.ndimage.label(cells, NEIGHBOURHOOD)[0]
    broken = parts[cells & (~beside(cells) & ~is_drawn).any(axis=-1)]
    return np.asarray(cells & (~np.isin(parts, broken) | (parts == np.bincount(parts[cells]).argmax())))


def _spread_out(sides: Sides, measured: Mask) -> Sides:
    """With shape (row, column, side)."""

    def spread(values: Floats) -> Floats:
        everywhere = np.zeros((*measured.shape, values.shape[1]), values.dtype)
        everywhere[measured] = values
        return everywhere

    return Sides(spread(sides.darkness), spread(sides.step), spread(sides.offset), spread(sides.seen))


def _fading(darkness: Floats, expected: Floats, ruled: Mask) -> Floats:
    """How dark the rules near each place are, as a share of what is usual on the board."""
    excess = np.clip(np.log((darkness + _NOISE) / (expected + _NOISE)), -0.7, 0.7) * ruled
    total, count = (
        scipy.ndimage.gaussian_filter(values.sum(axis=-1, dtype=float), _FADING_SPREAD, mode="constant")
        for values in (excess, ruled)
    )
    return np.asarray(np.exp(total / (count + 0.05)))


def _shade(pyramid: Pyramid, sheet: Sheet, places: Floats) -> Floats:
    """How much darker each place is than the paper round it. A shadow is too wide to count."""
    # Numbers leave the corners of their cells bare.
    points = centres(places)[..., None] + np.outer((0.55, 0.65), CORNERS).ravel()
    greys = np.median(sheet.greys(pyramid, points), axis=-1)
    window = widened(np.pad(NEIGHBOURHOOD, 1), 1)
    return np.asarray(np.maximum(1 - greys / scipy.ndimage.grey_closing(greys, footprint=window), 1e-3))


def _tinted(shade: Floats, sides: Sides) -> Mask:
    """A narrow shadow is as dark as a grey cell, but does not stop at the sides of a hexagon."""
    edged = (shade > PALEST_TINT) & ((sides.step > 0).sum(axis=-1) >= MIN_STEPS)
    # A white number on black leaves too little of the black for a step.
    edged |= (shade[..., None] > beside(shade) + DEEP_TINT).sum(axis=-1) >= MIN_STEPS
    return np.asarray(scipy.ndimage.binary_propagation(edged, NEIGHBOURHOOD, edged | (shade > DEEP_TINT)))


def _costs(sides: Sides, levels: Floats, fading: Floats, tinted: Mask) -> Floats:
    """Of each side being bare, an outline and a rule, along a first axis."""
    floor = levels[0] + _NOISE
    expected = np.stack([np.full_like(fading, levels[0]), levels[1] * fading, levels[2] * fading])
    excess = np.log((sides.darkness + floor) / (expected[..., None] + floor))
    most = np.where(excess > 0, TOO_HEAVY, TOO_FAINT)
    most[0] = STRAY_PRINT * (excess[0] > 0)
    most[1, excess[1] < 0] = NO_OUTLINE
    costs = np.minimum((excess / SPREAD) ** 2 / 2, most)
    # The weight of a rule cannot be seen against a tint, nor the rule itself between two black places.
    tints = tinted[..., None].astype(int) + beside(tinted)
    is_drawn = sides.strength > np.minimum(MIN_STEP, expected[2, ..., None] / 2)
    against_tint = np.stack([STRAY_PRINT * is_drawn, *[TOO_FAINT * ~is_drawn] * 2])
    return np.asarray(np.where(tints == 1, against_tint, costs) * (sides.seen & (tints < 2)))


def _likeliest(grown: Mask, near: Mask, costs: Floats, prior: Floats, enclosed: float) -> tuple[Mask, Floats]:
    """The cells, and each place's log odds of being a cell when the rest are as they are."""
    cells = grown.copy()
    for _ in range(int(near.sum())):
        others = beside(cells)
        gains = np.where(others, costs[1] - costs[2], costs[0] - costs[1])
        odds = gains.sum(axis=-1) + prior + enclosed * others.all(axis=-1)
        wrongness = np.where(cells, -odds, odds) * near
        if wrongness.max() <= 0:
            break
        cells.flat[wrongness.argmax()] ^= True
    return cells, odds


def _is_whole(cells: Mask, sides: Sides, costs: Floats, is_framed: bool) -> bool:
    """A heavy outline has no stretch that is a mere rule, and no rules run on from a thin one."""
    if is_framed:
        gaps = cells[..., None] & ~beside(cells) & (costs[1] > costs[2] + TOO_HEAVY)
        # A spot of glare fades the outline, but the rules that meet it too.
        inner = beside(cells)
        rules = (sides.darkness * inner).sum(axis=-1) / np.maximum(inner.sum(axis=-1), 1)
        gaps &= sides.darkness < HEAVY_OUTLINE * rules[..., None]
        return bool(gaps.sum() < MIN_OUTLINE_GAPS)
    rim = widened(cells, 1) & ~cells
    loose = rim[..., None] & beside(rim) & (costs[0] > TOO_HEAVY) & (costs[2] < TOO_HEAVY / 2)
    return bool(loose.sum() / 2 < MIN_LOOSE_RULES)
