"""Reads a sighted board under one layout, and scores how well the layout explains the print."""

from collections import Counter
from dataclasses import replace

import numpy as np

from solver.clues.in_cells import SplitCells
from solver.clues.layout import Layout
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID
from solver.puzzle.symbols import WATER
from solver.puzzle.tokens import CIRCLE, SIGNS, SPOT
from vision.arrays import Floats, Mask
from vision.evidence import Evidence
from vision.find.ruled.lattice import bounds
from vision.fit import Fit
from vision.fitting.extent import extent_of
from vision.fitting.margins import with_margins
from vision.fitting.splits import with_split_cells
from vision.fitting.stones import with_stones
from vision.fitting.tokens import FOREIGN_BELOW, MOST_SIGNS_COUNTED, SIGNATURE_WORTH, read_tokens
from vision.fitting.walls import with_walls
from vision.glyphs import outputs
from vision.read.regions import Regions, read_regions
from vision.read.tokens import log_likelihood
from vision.sighting import Sighting

# Scores are rough log-likelihoods.
WRONG_SHAPE = 40.0
# A board over the limit should still be told for what it is.
TOO_LARGE = 10.0
REGIONS_WORTH = 30.0
# Below the first correlation regions are chance; heavy lines in a blurred photo still reach the second.
CHANCE_AGREEMENT, CLEAR_AGREEMENT, WHOLE_AGREEMENT = 0.25, 0.55, 0.7
# Text and neighbouring grids add cells to a ragged outline, but not this many.
MIN_SQUARE_SHARE = 0.55
# Print in every cell, or in at least this share of them, tells a layout from those with only a few clues.
FULL_WORTH, FULL_SHARE = 8.0, 0.85
# These reach towards the next cell as a drawn line does.
LIKE_STROKES = (WATER, CIRCLE, SPOT, *SIGNS)


def fit_layout(layout: Layout, evidence: Evidence) -> Fit:
    fit = (with_stones if layout.crossings else _with_cells)(layout, evidence)
    if layout.margins:
        fit = with_margins(fit, evidence)
    if layout.split:
        fit = with_split_cells(fit, evidence)
    if layout.walls or layout.areas:
        fit = with_walls(fit, evidence)
    if layout.full:
        fit = _as_full(fit)
    fit = replace(fit, misfit=_shape_misfit(layout, fit, evidence.sighting) or fit.misfit)
    if layout.regions and not fit.misfit and fit.mesh.height <= layout.max_size:
        fit = _with_regions(fit, evidence)
    if fit.misfit is None and max(fit.mesh.height, fit.mesh.width) > layout.max_size:
        limit = f"the limit is {layout.max_size}x{layout.max_size}"
        return replace(
            fit, misfit=f"it is {fit.mesh.height}x{fit.mesh.width}, and {limit}", score=fit.score - TOO_LARGE
        )
    return replace(fit, score=fit.score - WRONG_SHAPE * (fit.misfit is not None))


def _with_cells(layout: Layout, evidence: Evidence) -> Fit:
    sighting, glyphs = evidence.sighting, evidence.glyphs
    extent = extent_of(layout, evidence)
    window = bounds(sighting.cells if sighting.placed else extent.cells)
    mesh = sighting.mesh.part(*window)
    # An alphabet may grow with the area, and every cell has a chance for each token.
    size = (min(side, layout.max_size) for side in (mesh.height, mesh.width))
    tokens = read_tokens(layout, evidence, layout.without(SplitCells).alphabet(*size))
    chances, cells, voids = tokens.chances[window], extent.cells[window], extent.voids[window]
    printed = cells & ~voids
    if layout.ragged:
        chances = _with_outline(
            tokens.alphabet, chances, cells, extent.void_chance[window], extent.odds[window]
        )
    fit = tokens.fit[window]
    read = np.array(tokens.alphabet)[chances.argmax(axis=-1)]
    dotted = layout.dots and _is_dotted(glyphs.kind[window][read == EMPTY])
    pictures = np.isin(read, layout.symbols)
    signs = int((pictures & (chances.max(axis=-1) > 0.9)).sum()) + 3 * dotted
    may_be_drawn_on = printed & ~np.isin(read, LIKE_STROKES)
    return Fit(
        layout=layout,
        mesh=mesh,
        alphabet=tokens.alphabet,
        chances=chances,
        foreign=printed & (fit < FOREIGN_BELOW),
        strokes=evidence.strokes[window] * may_be_drawn_on[..., None],
        crops=glyphs.crops[window],
        score=log_likelihood(fit[printed]) + SIGNATURE_WORTH * min(signs, MOST_SIGNS_COUNTED),
        framing=sighting.ragged.framing,
        distinctive=signs > 0,
    )


def _with_outline(
    alphabet: tuple[str, ...], chances: Floats, cells: Mask, void: Floats, odds: Floats
) -> Floats:
    inside = 1 / (1 + np.exp(-np.clip(odds, 1e-3, 30) * np.where(cells, 1, -1)))
    # If a void or a cell beyond the outline is board after all, it is most likely empty.
    chances = np.where((cells & (void <= 0.5))[..., None], chances, np.array(alphabet) == EMPTY)
    chances = chances * (inside * (1 - void))[..., None]
    chances[..., alphabet.index(OUTSIDE)] = 1 - inside
    chances[..., alphabet.index(VOID)] = inside * void
    return np.asarray(chances)


def _is_dotted(kinds_of_empty_cells: Floats) -> bool:
    dots = kinds_of_empty_cells[:, outputs.KINDS.index(outputs.DOT)]
    return bool((dots > 0.5).sum() > max(2, len(dots) / 2))


def _as_full(fit: Fit) -> Fit:
    """No cell is empty, so one that looks it holds the likeliest of the other tokens, in doubt."""
    empty = np.equal(fit.grid, EMPTY)
    if fit.clues.sum() < FULL_SHARE * (fit.clues | empty).sum():
        return replace(fit, misfit="some of its cells are empty")
    chances = fit.chances.copy()
    blank = chances[..., fit.alphabet.index(EMPTY)].copy()
    chances[..., fit.alphabet.index(EMPTY)] = 0
    printable = ~np.isin(fit.alphabet, (EMPTY, OUTSIDE, VOID))
    chances += blank[..., None] * printable / printable.sum()
    fit = replace(fit, chances=chances)
    # A whole set of dominoes has each number as often as any other, and once more than there are numbers.
    tally = Counter(np.array(fit.grid)[fit.clues].tolist())
    whole_set = sum(abs(count - len(tally) - 1) for count in tally.values()) <= 2
    return replace(fit, score=fit.score + FULL_WORTH, distinctive=fit.layout.letters or whole_set)


def _shape_misfit(layout: Layout, fit: Fit, sighting: Sighting) -> str | None:
    mesh = fit.mesh
    if layout.square and mesh.height != mesh.width:
        return f"it is {mesh.height}x{mesh.width}, which is not square"
    if layout.square and mesh.height * mesh.width < MIN_SQUARE_SHARE * sighting.ragged.cells.sum():
        return "it is not square"
    return None


def _with_regions(fit: Fit, evidence: Evidence) -> Fit:
    regions = read_regions(evidence.picture, evidence.pyramid, fit.mesh)
    fit = replace(fit, score=fit.score + REGIONS_WORTH * _clearness(regions))
    if regions is None or regions.agreement < (CHANCE_AGREEMENT if regions.regular else WHOLE_AGREEMENT):
        return replace(fit, misfit="its regions cannot be made out from its heavy lines or tints")
    # Regions that close cleanly prove the board whole, however near the frame it is.
    framing = "clear" if regions.agreement > WHOLE_AGREEMENT else fit.framing
    return replace(fit, regions=regions.labels, distinctive=True, framing=framing)


def _clearness(regions: Regions | None) -> float:
    agreement = regions.agreement if regions else 0.0
    return float(np.clip((agreement - CHANCE_AGREEMENT) / (CLEAR_AGREEMENT - CHANCE_AGREEMENT), 0, 1))
