"""Finds which blank puzzle a sheet shows, though ink hides clues or the board was misread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from solver.catalogue import genre_of
from solver.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from vision.arrays import Floats, Mask
from vision.glyphs.model import Glyphs, read_glyphs
from vision.lighting import greys
from vision.mesh import Mesh
from vision.page import Page
from vision.pyramid import Pyramid
from vision.readers.tokens import token_chances
from vision.reading import Reading

# Ink may add rows and columns to the board as it was read, or take them away: this many on each side.
SLACK = 2
MIN_OUTLINE_OVERLAP = 0.75
# Of the blank's clues, this share must be seen on the sheet, and no more than this share contradicted.
MIN_SEEN_SHARE = 0.4
MAX_CONTRADICTED_SHARE = 0.25
# A token is contradicted when the cell plainly shows another, and it is less likely than this itself.
PLAIN, UNLIKELY = 0.95, 0.01
# Scores count clues. A cell of the outline is weaker evidence, as ink and shadows change it.
OUTLINE_WORTH = 0.5
MIN_LEAD = 0.75


@dataclass(frozen=True, eq=False)
class _Placing:
    """A blank laid on the sheet's board, which is turned and has SLACK cells round it."""

    blank: Puzzle
    quarters: int
    window: tuple[slice, slice]
    outline_errors: int


def match_sheet(page: Page, reading: Reading, blanks: Sequence[Puzzle]) -> Reading | None:
    """The reading with the blank's puzzle and a mesh upright for it. None if no blank clearly matches."""
    pyramid = Pyramid(next(greys(page.picture)))
    mesh = _widened(reading.mesh)
    outline = np.pad(_outline(reading.puzzle.grid), SLACK)
    scores: dict[_Placing, float] = {}
    for quarters in range(4):
        turned = np.rot90(outline, quarters)
        placings = [placing for blank in blanks for placing in _placings(blank, turned, quarters)]
        if not placings:
            continue
        wanted = np.zeros_like(turned)
        for placing in placings:
            wanted[placing.window] |= _outline(placing.blank.grid)
        glyphs = read_glyphs(pyramid, mesh.turned(quarters), wanted, carefully=False)
        scores |= {p: score for p in placings if (score := _score(p, glyphs)) is not None}
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    close = [placing.blank for placing, score in scores.items() if score > scores[best] - MIN_LEAD]
    if any(_print_of(blank) != _print_of(best.blank) for blank in close):
        return None
    blank = best.blank
    return replace(
        reading,
        puzzle=replace(blank, title=blank.title or reading.puzzle.title, answer=None),
        mesh=mesh.turned(best.quarters).part(*best.window),
        candidates=(blank.genre,),
        genre_source="option",
        confidence=tuple((1.0,) * len(row) for row in blank.grid),
        doubts=(),
        problem=None,
        advice=(),
    )


def _print_of(puzzle: Puzzle) -> tuple[str, Grid, Grid | None]:
    return puzzle.genre, puzzle.grid, puzzle.regions


def _outline(grid: Grid) -> Mask:
    return np.asarray(~np.isin(grid, (OUTSIDE, VOID)))


def _widened(mesh: Mesh) -> Mesh:
    return Mesh(np.pad(mesh.corners, ((SLACK,), (SLACK,), (0,)), "reflect", reflect_type="odd"))


def _placings(blank: Puzzle, outline: Mask, quarters: int) -> Iterator[_Placing]:
    cells = _outline(blank.grid)
    height, width = cells.shape
    for top, left in product(range(outline.shape[0] - height + 1), range(outline.shape[1] - width + 1)):
        window = slice(top, top + height), slice(left, left + width)
        shared = int((outline[window] & cells).sum())
        either = int(outline.sum() + cells.sum()) - shared
        if shared >= MIN_OUTLINE_OVERLAP * either:
            yield _Placing(blank, quarters, window, either - shared)


def _score(placing: _Placing, glyphs: Glyphs) -> float | None:
    blank = placing.blank
    alphabet = genre_of(blank.genre).layout.alphabet(blank.board.height, blank.board.width)
    alphabet = tuple(dict.fromkeys((*alphabet, *blank.clues.values())))
    tokens = token_chances(glyphs, alphabet)
    chances: Floats = tokens.chances[placing.window]
    expected = np.array([[alphabet.index(token) for token in row] for row in blank.grid])
    agreement = np.take_along_axis(chances, expected[..., None], axis=-1)[..., 0]
    cells = _outline(blank.grid)
    clues = cells & (np.array(blank.grid) != EMPTY)
    seen = float(agreement[clues].sum())
    contradicted = int((cells & (agreement < UNLIKELY) & (chances.max(axis=-1) > PLAIN)).sum())
    if seen < MIN_SEEN_SHARE * clues.sum() or contradicted > MAX_CONTRADICTED_SHARE * clues.sum():
        return None
    return seen - contradicted - OUTLINE_WORTH * placing.outline_errors
