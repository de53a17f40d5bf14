"""Keeps those lattices of dots or of islands whose numbers bear them out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from solver.clues.grids import Dots, Islands, Surface
from solver.clues.layout import Layout
from solver.puzzle.bridges import channels
from vision.arrays import Floats, Mask
from vision.find.grid import Grid
from vision.find.unruled.dots import find_dotted
from vision.find.unruled.finder import overlap
from vision.find.unruled.islands import find_islands
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.read.seen import SeenGrid
from vision.read.tokens import token_chances

FINDERS: dict[type[Surface], Callable[[Pyramid], Iterator[Mesh]]] = {Dots: find_dotted, Islands: find_islands}
FEWEST_CLUES = 3
# Of the print in the cells, this share must be the layout's numbers.
_OWN_SHARE = 0.85
# A diagonal line passes for a 1, but less clearly than this.
_CLEAR_FIT = 0.8
# Between dots, more of the numbers than this are large only in some other puzzle.
_LARGE_SHARE = 0.25
_SMALL = "0123OIlXx"
"""With their twins. In a cell that is centred on a dot, parts of the four numbers round it pass for an X."""


def has_other_numbers(seen: SeenGrid) -> bool:
    """A quick look, by what the network has seen already, that spares most ruled puzzles the search."""
    sure = seen.glyphs.chance(out.TEXT) > 0.9
    is_large = ~np.isin(seen.glyphs.units.argmax(axis=-1), list(map(out.LAST_CHARACTERS.index, _SMALL)))
    is_large &= seen.glyphs.units.max(axis=-1) > 0.9
    has_sums = (seen.glyphs.chance(out.SPLIT, out.SPLIT_TURNED) > 0.9).sum() > FEWEST_CLUES
    return bool(has_sums or (sure & is_large).sum() > max(FEWEST_CLUES, _LARGE_SHARE * sure.sum()))


def lineless_boards(page: Page, pyramid: Pyramid, layouts: Sequence[Layout]) -> list[SeenGrid]:
    boards: list[SeenGrid] = []
    for surface, finder in FINDERS.items():
        if (layout := next((each for each in layouts if each.has(surface)), None)) is None:
            continue
        for mesh in finder(pyramid):
            if not any(overlap(mesh, other.grid.mesh) for other in boards):
                seen = SeenGrid(page, pyramid, replace(Grid.whole(mesh), surface=surface).facing(1))
                boards += [seen] * any(_fits(layout, each) for each in _ways_up(seen))
    return boards


def _ways_up(seen: SeenGrid) -> Iterator[SeenGrid]:
    """Turned numbers are still text, so a lattice of pictures is not read five times."""
    printed = seen.glyphs.chance(out.BLANK) < 0.5
    if seen.text.sum() >= FEWEST_CLUES and (seen.glyphs.chance(out.TEXT) > 0.95).sum() > printed.sum() / 2:
        yield from map(seen.turned, range(4))
        yield replace(seen, grid=seen.grid.mirrored())


def _fits(layout: Layout, seen: SeenGrid) -> bool:
    printed = seen.glyphs.chance(out.BLANK) < 0.5
    tokens = token_chances(seen.glyphs, layout.alphabet(*printed.shape))
    own = printed & (tokens.fit > _CLEAR_FIT) & (tokens.chances.argmax(axis=-1) > 0)
    if layout.has(Islands):
        own &= tokens.chances.argmax(axis=-1) <= _room(printed)
    return bool(own.sum() >= max(FEWEST_CLUES, _OWN_SHARE * printed.sum()))


def _room(islands: Mask) -> Floats:
    """For how many bridges. Other puzzles have numbers in circles too, but larger ones."""
    room = np.zeros(islands.shape)
    for channel in channels([(row, column) for row, column in np.argwhere(islands).tolist()]):
        for end in channel:
            room[end] += 2
    return room
