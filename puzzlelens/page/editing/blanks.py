"""Boards with nothing on them yet."""

from dataclasses import replace

from solver.catalogue import genres_named, layout_of
from solver.clues.arithmetic import Claims
from solver.clues.at_ends import AtEnds, Runs
from solver.clues.borders import Areas, Boxes
from solver.clues.graphs import Graph
from solver.clues.grids import TWIN_GAP, Hexagons, TwinSquares
from solver.clues.layout import Layout
from solver.puzzle.graphs import sparse_grid
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Puzzle

FIRST_AREA = "1"


def blank(genre: str, rows: int, columns: int) -> Puzzle:
    """Twins are each of this size. Hexagons lose their two sharp corners, so that they make a hexagon."""
    layout = genres_named(genre)[0].layout
    if layout.has(Hexagons):
        cut = (min(rows, columns) - 1) // 2
        kept = range(cut, rows + columns - 1 - cut)
        grid = tuple(tuple(EMPTY if r + c in kept else OUTSIDE for c in range(columns)) for r in range(rows))
        return Puzzle(genre, grid, tiling="hexagons")
    if layout.has(Graph):
        return Puzzle(genre, sparse_grid({(0, 0): EMPTY}, rows, columns))
    row = (EMPTY,) * columns
    puzzle = Puzzle(genre, ((*row, *(OUTSIDE,) * TWIN_GAP, *row) if layout.has(TwinSquares) else row,) * rows)
    if layout.has(Areas):
        return replace(puzzle, regions=((FIRST_AREA,) * columns,) * rows)
    return replace(puzzle, top=((),) * columns, left=((),) * rows) if layout.has(Runs) else puzzle


def usual_side(genre: str) -> int:
    return 9 if genres_named(genre)[0].layout.has(Boxes) else 6


def size_of(puzzle: Puzzle) -> tuple[int, int]:
    """As `blank` takes it."""
    board = puzzle.board
    return board.height, max((board.width - TWIN_GAP) // 2, 1) if layout_of(puzzle).has(
        TwinSquares
    ) else board.width


def is_bare(puzzle: Puzzle) -> bool:
    """Whether it lacks all of the clues that its genre prints. Some print nothing but an outline."""
    among_cells = puzzle.walls or puzzle.cages or puzzle.edges or puzzle.markings
    has_print = puzzle.silhouette or puzzle.printed or among_cells or any(puzzle.banks.values())
    return not has_print and _prints_clues(layout_of(puzzle))


def _prints_clues(layout: Layout) -> bool:
    return bool(
        layout.has(AtEnds, Claims) or layout.banks or set(layout.alphabet(2, 2)) - {EMPTY, VOID, OUTSIDE}
    )
