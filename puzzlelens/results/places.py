"""Places on a board and round it, in words. Rows and columns count from 1 here, as people do."""

from collections.abc import Iterable

from solver.clues.extras import PARITIES
from solver.puzzle.board import Cell
from solver.puzzle.margins import Side, locate
from solver.puzzle.places import Cage, Corner, Edge, Marking, NotCell, in_order, only_cells
from solver.puzzle.places import short_name as short_name
from solver.puzzle.puzzle import Entry, Place, Puzzle

MOST_CELLS_NAMED = 10
ENDS = {"top": "above column", "bottom": "below column", "left": "left of row", "right": "right of row"}


def cell_name(cell: Cell) -> str:
    """Of a cell on the board."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def stack_at(puzzle: Puzzle, side: Side, line: int) -> tuple[str, ...]:
    return margin[line] if (margin := puzzle.margins.get(side)) else ()


def end_name(side: Side, line: int, *, several: bool) -> str:
    return f"the clue{'s' * several} {ENDS[side]} {line + 1}"


def place_name(place: Place, puzzle: Puzzle) -> str:
    if isinstance(place, Entry):
        return f"entry {place.number + 1} in the {place.bank} list"
    if isinstance(place, Cage):
        return f"the cage at {cell_name(place.cells[0])}"
    if isinstance(place, Marking):
        return f"the {place.name}{' cell' * (place.name in PARITIES)} at {cell_name(place.cells[0])}"
    if isinstance(place, Edge):
        return f"the clue between {short_name(place.first)} and {short_name(place.second)}"
    if isinstance(place, Corner):
        # Named by a cell that is on the board.
        sides = ("bottom right", "bottom left", "top right", "top left")
        corners = list(zip(place.cells, sides, strict=True))
        cell, side = max(corners, key=lambda corner: (corner[0] in puzzle.board.cells, corner[0]))
        return f"the clue at the {side} corner of {short_name(cell)}"
    if not (where := locate(place, puzzle.board)):
        return cell_name(place)
    side, line, depth = where
    count = len(stack_at(puzzle, side, line))
    if count > 1 and depth <= count:
        return f"clue {count - depth + 1 if side in ('top', 'left') else depth} {ENDS[side]} {line + 1}"
    return end_name(side, line, several=depth > 1)


def cell_names(places: Iterable[Place], puzzle: Puzzle) -> str:
    """Cells on the board, then the other clues. A stack is named once."""
    inside, others = _separated(places, puzzle)
    return _listed([*(map(short_name, inside) if len(inside) > 1 else map(cell_name, inside)), *others])


def _separated(places: Iterable[Place], puzzle: Puzzle) -> tuple[list[Cell], list[str]]:
    ordered = in_order(places)
    cells = {cell: locate(cell, puzzle.board) for cell in only_cells(ordered)}
    lines = sorted({where[:2] for where in cells.values() if where})
    ends = [end_name(side, line, several=len(stack_at(puzzle, side, line)) > 1) for side, line in lines]
    others = [place_name(place, puzzle) for place in ordered if isinstance(place, NotCell)]
    return [cell for cell, where in cells.items() if not where], [*ends, *others]


def _listed(names: list[str]) -> str:
    shown, rest = ", ".join(names[:MOST_CELLS_NAMED]), len(names) - MOST_CELLS_NAMED
    return f"{shown} and {rest} more" if rest > 0 else shown


def side_name(side: tuple[Cell, Cell], puzzle: Puzzle) -> str:
    """By one of its two cells, as the other may be beyond the board."""
    first, second = sorted(side)
    before, after = ("left", "right") if first[0] == second[0] else ("top", "bottom")
    cell, name = (first, after) if first in puzzle.board.cells else (second, before)
    return f"the {name} side of {short_name(cell)}"
