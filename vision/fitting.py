"""Reads a sighted board under one layout, and scores how well the layout explains the print."""

from dataclasses import dataclass

import numpy as np

from solver.layout import Layout
from solver.puzzle import EMPTY, OUTSIDE, VOID, Grid
from vision.arrays import Floats, Mask, Picture
from vision.boards.framing import Framing
from vision.boards.lattice import bounds
from vision.glyphs import outputs
from vision.glyphs.model import Glyphs
from vision.mesh import Mesh
from vision.pyramid import Pyramid
from vision.readers.regions import Regions, read_regions
from vision.readers.tokens import token_chances
from vision.sighting import Sighting

# Scores are rough log-likelihoods.
WRONG_SHAPE = 40.0
REGIONS_WORTH = 30.0
# Below the first correlation regions are chance; heavy lines in a blurred photo still reach the second.
CHANCE_AGREEMENT, CLEAR_AGREEMENT, WHOLE_AGREEMENT = 0.25, 0.55, 0.7
# Text and neighbouring grids add cells to a ragged outline, but not this many.
MIN_SQUARE_SHARE = 0.55
# A cell that shows no token of the layout costs no more than this share.
_MISFIT_FLOOR = 0.02
# A layout's picture clues and dots tell it from layouts that have only numbers.
SIGNATURE_WORTH = 3.0


@dataclass(frozen=True, eq=False)
class Fit:
    layout: Layout
    mesh: Mesh
    alphabet: tuple[str, ...]
    chances: Floats
    """Shape (height, width, token)."""
    foreign: Mask
    """Cells whose print is no token of this layout."""
    strokes: Floats
    crops: Floats
    regions: Grid | None
    score: float
    distinctive: bool
    """The print shows something more particular to the layout than plain numbers."""
    framing: Framing
    misfit: str | None
    """Why the board cannot be one of this layout."""

    @property
    def grid(self) -> Grid:
        return tuple(tuple(self.alphabet[index] for index in row) for row in self.chances.argmax(axis=-1))

    @property
    def clues(self) -> Mask:
        return np.asarray(~np.isin(self.grid, (EMPTY, OUTSIDE, VOID)))


def fit_layout(
    layout: Layout, picture: Picture, pyramid: Pyramid, sighting: Sighting, glyphs: Glyphs, trim: bool = True
) -> Fit:
    extent = sighting.ragged if layout.ragged else sighting.square
    window = bounds(extent.cells if trim else sighting.cells)
    mesh = sighting.mesh.part(*window)
    tokens = token_chances(glyphs, layout.alphabet(mesh.height, mesh.width))
    chances, cells, voids = tokens.chances[window], extent.cells[window], extent.voids[window]
    printed = cells & ~voids
    if layout.ragged:
        chances = _with_outline(
            tokens.alphabet, chances, cells, extent.void_chance[window], extent.odds[window]
        )
    fit = tokens.fit[window]
    score = float(np.log(fit[printed] + _MISFIT_FLOOR).sum())

    read = np.array(tokens.alphabet)[chances.argmax(axis=-1)]
    dotted = layout.dots and _is_dotted(glyphs.kind[window][read == EMPTY])
    signs = int((np.isin(read, layout.symbols) & (chances.max(axis=-1) > 0.9)).sum()) + 3 * dotted
    score += SIGNATURE_WORTH * min(signs, 6)

    misfit = _shape_misfit(layout, mesh, sighting)
    regions = None
    if layout.regions and mesh.height == mesh.width and misfit is None:
        regions = read_regions(picture, pyramid, mesh)
        score += REGIONS_WORTH * _clearness(regions)
        if regions is None or regions.agreement < (CHANCE_AGREEMENT if regions.regular else WHOLE_AGREEMENT):
            regions, misfit = None, "its regions cannot be made out from its heavy lines or tints"
    return Fit(
        layout=layout,
        mesh=mesh,
        alphabet=tokens.alphabet,
        chances=chances,
        foreign=printed & (fit < 0.1),
        strokes=glyphs.strokes[window] * printed[..., None],
        crops=glyphs.crops[window],
        regions=regions.labels if regions else None,
        score=score - WRONG_SHAPE * (misfit is not None),
        distinctive=signs > 0 or regions is not None,
        # Regions that close cleanly prove the board whole, however near the frame it is.
        framing="clear" if regions and regions.agreement > WHOLE_AGREEMENT else sighting.ragged.framing,
        misfit=misfit,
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


def _shape_misfit(layout: Layout, mesh: Mesh, sighting: Sighting) -> str | None:
    size = f"{mesh.height}x{mesh.width}"
    if max(mesh.height, mesh.width) > layout.max_size:
        return f"it is {size}, and the limit is {layout.max_size}x{layout.max_size}"
    if layout.square and mesh.height != mesh.width:
        return f"it is {size}, which is not square"
    if layout.square and sighting.square.cells.sum() < MIN_SQUARE_SHARE * sighting.ragged.cells.sum():
        return "it is not square"
    return None


def _clearness(regions: Regions | None) -> float:
    agreement = regions.agreement if regions else 0.0
    return float(np.clip((agreement - CHANCE_AGREEMENT) / (CLEAR_AGREEMENT - CHANCE_AGREEMENT), 0, 1))
