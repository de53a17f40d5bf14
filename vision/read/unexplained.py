"""Print on a board that its layout does not account for. It is the sign of another puzzle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.clues.arithmetic import LongDivision
from solver.clues.at_ends import AtEnds, Runs
from solver.clues.borders import Boxes
from solver.clues.cages import Cages
from solver.clues.extras import DIAGONALS
from solver.clues.grids import Dots, Islands, Squares
from solver.clues.in_cells import SplitCells
from solver.clues.on_lines import OnEdges
from solver.puzzle.places import Corner, Edge
from solver.puzzle.puzzle import OUTSIDE, VOID
from solver.puzzle.tokens import is_grey
from vision.answers.strokes import front_strokes, is_drawn_on, shows_through_lines
from vision.arrays import Floats, Mask
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.read.candidate import Candidate
from vision.read.cells.merged import has_merged_cells
from vision.read.cells.pen_marks import is_solved_by_shading
from vision.read.cells.split import has_short_sums
from vision.read.ends.free import placed_as_clues
from vision.read.extras.diagonals import diagonals_shown
from vision.read.extras.reader import marked_cells
from vision.read.seen import SeenGrid
from vision.read.tokens import characters

# A kind of print is there if the network is this sure of it, in this many cells and this share of them all.
_SURE, _FEWEST, _LEAST_SHARE = 0.9, 3, 0.04
# In fewer cells than this it may be blur or a stain, and so counts only as decoration does.
_PLAIN_SHARE = 0.15
_EXTRAS = {
    out.CAGE: "dashed cages",
    out.LABEL: "small numbers in the corners of cells",
    out.EDGE_MARK: "dots or signs between cells",
}


@dataclass(frozen=True)
class Leftovers:
    rules: tuple[str, ...] = ()
    """What only a further rule would print."""
    decoration: tuple[str, ...] = ()
    """What may be an app's or a printer's whim. It is a rule if the puzzle is not unique without it."""
    drawn_on: bool = False
    """Lines cross the cells of a puzzle that is answered with lines."""


def leftovers(read: Candidate, seen: SeenGrid, neighbours: Sequence[Mesh]) -> Leftovers:
    layout, glyphs = read.layout, seen.glyphs
    rules = ["pictures or signs in its cells"] * read.is_mostly_foreign
    if (
        not layout.has(Squares)
        or layout.has(Runs, Dots, Islands, LongDivision)
        or seen.grid.unruled
        or read.is_painted
    ):
        return Leftovers(tuple(rules))
    tokens = _on_grid(read, seen, np.array(read.grid), OUTSIDE)
    cells = ~np.isin(tokens, (OUTSIDE, VOID)) & (glyphs.chance(out.SPLIT) < 0.5)
    if is_solved_by_shading(layout):
        cells &= seen.pen_marks.any < 0.5
    # A number where four cells meet reaches into each.
    cells &= ~_on_grid(read, seen, _beside(read, read.corners), False)

    def is_shown(chances: Floats | Mask, among: Mask = cells) -> bool:
        return bool((chances > _SURE)[among].sum() >= max(_FEWEST, _LEAST_SHARE * cells.sum()))

    # Print that was read as an extra rule is accounted for.
    unmarked, undotted = (
        ~_on_grid(read, seen, own, False) for own in (marked_cells(read), _beside(read, read.edges))
    )
    strokes = front_strokes(glyphs) * (cells & unmarked)[..., None]
    has_lines = not {"polygons", "paths"}.isdisjoint(layout.marks)
    if has_lines and not layout.surface.full and is_drawn_on(strokes, expected="polygons" in layout.marks):
        # Ink passes for every kind of print.
        return Leftovers(tuple(rules)) if shows_through_lines(layout) else Leftovers(drawn_on=True)
    # A person's single notes pass for labels.
    is_noted = layout.surface.written_over or is_shown(glyphs.extra(out.NOTES) + seen.handwritten)
    decoration = ["grey shapes or lines"] * is_shown(glyphs.extra(out.GREY_SHAPE) * unmarked)
    own = [out.LABEL, out.CAGE] * layout.has(Cages) + [out.EDGE_MARK] * layout.has(OnEdges)
    for name, words in _EXTRAS.items():
        shown = glyphs.extra(name) * (undotted & unmarked if name == out.EDGE_MARK else 1)
        if is_shown(shown) and not (name == out.LABEL and is_noted) and name not in own:
            # Many genres have dashed rules, and with no labels they are only a Sudoku's cages.
            is_rule = name != out.CAGE or layout.has(Boxes) or is_shown(glyphs.extra(out.LABEL))
            # Dashes that hug a line pass for marks on it.
            is_rule &= not (read.cages and is_shown(glyphs.extra(out.CAGE)))
            (rules if is_rule and shown[cells].mean() > _PLAIN_SHARE else decoration).append(words)
    if is_shown(glyphs.chance(out.TEXT) * glyphs.extra(out.DARK), tokens == VOID):
        rules.append("numbers in black cells")
    if layout.has(SplitCells) and has_short_sums(read):
        rules.append("sums too small to fill their runs")
    if not seen.page.is_photo and not read.corners and has_merged_cells(seen.pyramid, read):
        decoration.append("cells of different sizes")
    diagonals = _diagonals(glyphs, np.argwhere(tokens != OUTSIDE)) if layout.surface.square else ()
    if any(diagonals) and DIAGONALS.key not in read.options:
        rules.append("diagonal lines" if all(diagonals) else "a line along just one diagonal")
    elif not has_lines and not layout.surface.full and is_drawn_on(strokes, expected=False):
        rules.append("lines across its cells")
    if (
        not any(map(is_grey, read.alphabet))
        and not layout.has(SplitCells, Cages)
        and _is_shaded(read, seen, tokens, unmarked)
    ):
        decoration.append("shaded cells")
    if not layout.has(AtEnds) and _has_outside_clues(seen, neighbours):
        decoration.append("clues outside the grid")
    return Leftovers(tuple(rules), tuple(decoration))


def _on_grid(read: Candidate, seen: SeenGrid, values: NDArray[Any], beyond: str | bool) -> NDArray[Any]:
    """Values for the board's cells at their places on the grid, of which it may be only a part."""
    mesh = seen.grid.mesh
    places = read.mesh.from_pixels(mesh.to_pixels(np.moveaxis(np.indices((mesh.height, mesh.width)), 0, -1)))
    tokens = np.pad(values, 1, constant_values=np.array(beyond))
    rows, columns = np.moveaxis(np.clip(places.round().astype(int) + 1, 0, np.array(tokens.shape) - 1), -1, 0)
    return np.asarray(tokens[rows, columns])


def _diagonals(glyphs: Glyphs, cells: Floats) -> tuple[bool, bool]:
    (top, left), (bottom, right) = cells.min(axis=0), cells.max(axis=0) + 1
    return diagonals_shown(glyphs[top:bottom, left:right])


def _beside(read: Candidate, places: Iterable[Edge | Corner]) -> Mask:
    beside = np.zeros_like(read.clues)
    for cell in (cell for place in places for cell in place.cells):
        beside[cell] = True
    return beside


def _is_shaded(read: Candidate, seen: SeenGrid, tokens: Floats, unmarked: Mask) -> bool:
    """Tints that follow the regions are only a way of printing them."""
    is_bare = (seen.glyphs.chance(out.BLANK, out.DOT, out.TEXT) > 0.5) & (tokens != VOID)
    is_bare &= (seen.pen_marks.any < 0.5) | (not is_solved_by_shading(read.layout))
    tinted = ((seen.tints.tinted > _SURE) & is_bare)[tokens != OUTSIDE]
    labels = np.ravel(read.regions or ())
    labels = labels if labels.size == tinted.size else np.zeros(tinted.size)
    tinted, labels = (values[unmarked[tokens != OUTSIDE]] for values in (tinted, labels))
    odd = sum(min(tinted[labels == label].sum(), (~tinted[labels == label]).sum()) for label in set(labels))
    return bool(odd >= _FEWEST)


def _has_outside_clues(seen: SeenGrid, neighbours: Sequence[Mesh]) -> bool:
    """Numbers or letters that only count the lines are no clues."""
    ends = seen.ends
    is_clue = placed_as_clues(ends.blobs) & (ends.glyphs.chance(out.TEXT)[0] > _SURE)
    places = seen.rectangle.to_pixels(np.reshape([blob.centre for _, blob in ends.blobs], (-1, 2)))
    for other in neighbours:
        is_clue &= ~other.holds(places)
    lines = np.array([blob.line for _, blob in ends.blobs])[is_clue]
    offsets = characters(ends.glyphs)[0].argmax(axis=-1)[is_clue] - lines
    counting = np.isin(offsets, [out.LAST_CHARACTERS.index(first) for first in "01A"])
    return bool((~counting).sum() > max(_FEWEST, counting.sum()))
