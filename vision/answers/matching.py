"""Lays blank puzzles on a sheet to find the one that it shows, though ink hides its clues."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from solver.catalogue import genre_of, layout_of
from solver.clues.borders import Walls
from solver.clues.grids import Crossings, Hexagons, TwinSquares
from solver.clues.layout import Layout
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from solver.puzzle.symmetry import transformed
from vision.answers.placing import (
    SLACK,
    Placing,
    borders_round,
    outline_of,
    placed_near,
    placed_within,
    printed_borders,
)
from vision.answers.strokes import front_strokes, is_drawn_on
from vision.arrays import Floats, Mask
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import Glyphs, read_glyphs
from vision.read.tokens import token_chances
from vision.reading import Reading

# Of the blank's clues, this share must be seen on the sheet, and no more than this share contradicted.
MIN_SEEN_SHARE = 0.4
MAX_CONTRADICTED_SHARE = 0.25
# A token is contradicted when the cell plainly shows another, and it is less likely than this itself.
PLAIN, UNLIKELY = 0.95, 0.01
# Scores count clues. The best blank must lead every other by this much.
MIN_LEAD = 0.75


@dataclass(frozen=True, eq=False)
class _Match:
    blank: Puzzle
    mesh: Mesh
    quarters: int
    score: float
    drawn_on: bool

    def reading(self, title: str | None) -> Reading:
        blank = self.blank
        return Reading(
            puzzle=replace(blank, title=blank.title or title, answer=None),
            mesh=self.mesh,
            candidates=(blank.genre,),
            genre_source="option",
            confidence=tuple((1.0,) * len(row) for row in blank.grid),
            drawn_on=self.drawn_on,
            matched=True,
        )

    def agrees_with(self, other: "_Match") -> bool:
        """Whether the two say the same, as copies of a blank and turns of a symmetrical one do."""
        turned = transformed(self.blank, self.quarters - other.quarters)
        return _print_of(turned) == _print_of(other.blank)


def self_contained(blanks: Sequence[Puzzle]) -> list[Puzzle]:
    """Those that lines may hide, and whose clues all stand in square cells, as nothing else is compared."""

    def is_plain(layout: Layout) -> bool:
        is_lined = not {"polygons", "paths"}.isdisjoint(layout.marks)
        return is_lined and not layout.has(Hexagons, Crossings, TwinSquares, Walls)

    in_cells = (b for b in blanks if not (b.outside or b.banks or b.edges or b.markings))
    return [b for b in in_cells if b.grid and is_plain(layout_of(b))]


def match_sheet(page: Page, reading: Reading, blanks: Sequence[Puzzle]) -> Reading | None:
    """The reading with the blank's puzzle and a mesh upright for it. None if no blank clearly matches."""
    pyramid = Pyramid.in_grey(page.picture)
    borders = list(borders_round(pyramid, reading))

    def place(misread: int, cells: Mask) -> Placing | None:
        is_due = np.abs(np.subtract(cells.shape, (reading.mesh.height, reading.mesh.width))).max() == misread
        return placed_near(pyramid, reading, borders, cells) if is_due else None

    # The size is mostly read right, so blanks of other sizes are tried only when none nearer matches.
    tiers = (_matches(pyramid, blanks, partial(place, misread)) for misread in range(SLACK + 1))
    best = _clear_winner(next(filter(None, tiers), []))
    return replace(best.reading(reading.puzzle.title), drawn_on=reading.drawn_on) if best else None


def with_sheets_found(page: Page, readings: Sequence[Reading], blanks: Sequence[Puzzle]) -> list[Reading]:
    """Looks for the blanks by their outlines alone, as heavy shading can hide a board from the finder.

    Each one found takes the place of whatever was read there.
    """
    pyramid = Pyramid.in_grey(page.picture)
    found: list[Reading] = []
    for border in printed_borders(pyramid):
        if not any(_lies_on(border.mean(axis=0), reading) for reading in found):
            best = _clear_winner(_matches(pyramid, blanks, partial(placed_within, pyramid, border)))
            found += [best.reading(None)] if best else []
    middles = [reading.mesh.corners.mean(axis=(0, 1)) for reading in readings]
    rest = [
        r for r, middle in zip(readings, middles, strict=True) if not any(_lies_on(middle, f) for f in found)
    ]
    return [*found, *rest]


def _lies_on(point: Floats, reading: Reading) -> bool:
    row, column = np.round(reading.mesh.from_pixels(point)).astype(int).tolist()
    return (row, column) in reading.puzzle.tokens


def _clear_winner(matches: Sequence[_Match]) -> _Match | None:
    best = max(matches, key=lambda match: match.score, default=None)
    if best is None or any(m.score > best.score - MIN_LEAD and not m.agrees_with(best) for m in matches):
        return None
    return best


def _matches(
    pyramid: Pyramid, blanks: Sequence[Puzzle], place: Callable[[Mask], Placing | None]
) -> list[_Match]:
    """Each way that a blank fits."""
    by_outline: dict[tuple[tuple[bool, ...], ...], list[Puzzle]] = defaultdict(list)
    for blank in blanks:
        by_outline[tuple(map(tuple, outline_of(blank.grid).tolist()))].append(blank)
    matches = []
    for (outline, alike), quarters in product(by_outline.items(), range(4)):
        cells = np.array(outline)
        if placing := place(np.rot90(cells, quarters)):
            mesh = placing.mesh.turned(-quarters)
            glyphs = read_glyphs(pyramid, mesh, cells, carefully=False)
            drawn_on = is_drawn_on(front_strokes(glyphs), expected=True)
            scores = ((blank, _score(blank, glyphs)) for blank in alike)
            matches += [
                _Match(b, mesh, quarters, score, drawn_on) for b, score in scores if score is not None
            ]
    return matches


def _print_of(puzzle: Puzzle) -> tuple[str, Grid, Grid | None]:
    return puzzle.genre, puzzle.grid, puzzle.regions


def _score(blank: Puzzle, glyphs: Glyphs) -> float | None:
    """The blank's clues that are seen, less the cells that plainly show something else."""
    alphabet = genre_of(blank.genre).layout.alphabet(blank.board.height, blank.board.width)
    alphabet = tuple(dict.fromkeys((*alphabet, *blank.tokens.values())))
    chances = token_chances(glyphs, alphabet).chances
    expected = np.array([[alphabet.index(token) for token in row] for row in blank.grid])
    agreement = np.take_along_axis(chances, expected[..., None], axis=-1)[..., 0]
    cells = ~np.isin(blank.grid, (OUTSIDE, VOID))
    clues = cells & (np.array(blank.grid) != EMPTY)
    seen = float(agreement[clues].sum())
    contradicted = int((cells & (agreement < UNLIKELY) & (chances.max(axis=-1) > PLAIN)).sum())
    if seen < MIN_SEEN_SHARE * clues.sum() or contradicted > MAX_CONTRADICTED_SHARE * clues.sum():
        return None
    return seen - contradicted
