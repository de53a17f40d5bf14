"""Reads a board under one layout, with one reader for each kind of clue."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from solver.clues import at_ends, borders, cages, extras, grids, in_cells, on_lines
from solver.clues.arithmetic import LongDivision
from solver.clues.codes import CodeNumbers
from solver.clues.kind import Kind
from solver.clues.layout import Layout
from solver.clues.rooms import Rooms
from vision.read.borders.edges import read_edges
from vision.read.borders.readers import read_areas, read_boxes, read_walls
from vision.read.borders.rooms import read_rooms
from vision.read.cages.reader import read_cages
from vision.read.candidate import Candidate
from vision.read.cells.black import read_black_numbers
from vision.read.cells.codes import read_codes
from vision.read.cells.contents import read_cells
from vision.read.cells.crossings import read_crossings
from vision.read.cells.division import read_division
from vision.read.cells.signed import read_signed_numbers
from vision.read.cells.split import read_split_cells
from vision.read.cells.unruled import read_unruled
from vision.read.ends.readers import read_arrows, read_counts, read_end_symbols, read_total_ends
from vision.read.ends.runs import read_coloured_runs, read_runs
from vision.read.extras.reader import read_extra_rules
from vision.read.seen import SeenGrid

SURFACES: dict[type[Kind], Callable[[Any, Layout, SeenGrid], Candidate]] = {
    grids.Squares: read_cells,
    grids.TwinSquares: read_cells,
    grids.Dots: read_unruled,
    grids.Islands: read_unruled,
    grids.Crossings: read_crossings,
    LongDivision: read_division,
}
"""Each also reads the tokens that stand alone in a cell. Hexagons are read by `HexBoard.read`."""
READERS: dict[type[Kind], Callable[[Any, Candidate, SeenGrid], Candidate]] = {
    in_cells.SplitCells: read_split_cells,
    CodeNumbers: read_codes,
    in_cells.BlackNumbers: read_black_numbers,
    in_cells.SignedNumbers: read_signed_numbers,
    Rooms: read_rooms,
    borders.Boxes: read_boxes,
    borders.Areas: read_areas,
    borders.Walls: read_walls,
    cages.Cages: read_cages,
    on_lines.OnEdges: read_edges,
    extras.ExtraRules: read_extra_rules,
    at_ends.Counts: read_counts,
    at_ends.StrokeCounts: read_counts,
    at_ends.EndSymbols: read_end_symbols,
    at_ends.Arrows: read_arrows,
    at_ends.Totals: read_total_ends,
    at_ends.Runs: read_runs,
    at_ends.ColouredRuns: read_coloured_runs,
}
"""Lists are slow to read, so `vision.read.banks` reads them for the chosen layout only."""
# Text and neighbouring grids add cells to a ragged outline, but not this many.
MIN_SQUARE_SHARE = 0.55


def read_grid(layout: Layout, seen: SeenGrid) -> Candidate:
    read = SURFACES[type(layout.surface)](layout.surface, layout, seen)
    height, width = read.clues.shape
    if layout.surface.square and height != width:
        return replace(read, misfit=f"it is {height}x{width}, which is not square")
    if layout.surface.square and height * width < MIN_SQUARE_SHARE * seen.grid.ragged.cells.sum():
        return replace(read, misfit="it is not square")
    # Other boards may yet lose the rows that hold their clues.
    read = within_limit(read) if layout.surface.square else read
    for kind in layout.clues:
        if type(kind) in READERS and not read.misfit:
            read = READERS[type(kind)](kind, read, seen)
    return within_limit(read)


def within_limit(read: Candidate) -> Candidate:
    (height, width), most = read.clues.shape, read.layout.max_size
    if read.misfit or max(height, width) <= most:
        return read
    return replace(read, misfit=f"it is {height}x{width}, and the limit is {most}x{most}")
