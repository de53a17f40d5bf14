"""Places on a board and round it, in words. Rows and columns count from 1 here, as people do."""

from collections.abc import Iterable

from solver.puzzle.board import Cell
from solver.puzzle.margins import Side, locate
from solver.puzzle.puzzle import Entry, Place, Puzzle

MOST_CELLS_NAMED = 10
ENDS = {"top": "above column", "bottom": "below column", "left": "left of row", "right": "right of row"}


def short_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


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
    if not (where := locate(place, puzzle.board)):
        return cell_name(place)
    side, line, depth = where
    count = len(stack_at(puzzle, side, line))
    if count > 1 and depth <= count:
        return f"clue {count - depth + 1 if side in ('top', 'left') else depth} {ENDS[side]} {line + 1}"
    return end_name(side, line, several=depth > 1)


def cell_names(cells: Iterable[Cell], puzzle: Puzzle) -> str:
    """Cells on the board, then clues round it. A stack is named once."""
    inside, ends = _parted(cells, puzzle)
    return _listed([*(map(short_name, inside) if len(inside) > 1 else map(cell_name, inside)), *ends])


def clue_names(cells: Iterable[Cell], puzzle: Puzzle) -> str:
    inside, ends = _parted(cells, puzzle)
    on_board = [f"the clue{'s' * (len(inside) > 1)} at {cell_names(inside, puzzle)}"] if inside else []
    return _listed([*on_board, *ends])


def _parted(cells: Iterable[Cell], puzzle: Puzzle) -> tuple[list[Cell], list[str]]:
    places = {cell: locate(cell, puzzle.board) for cell in sorted(set(cells))}
    lines = sorted({where[:2] for where in places.values() if where})
    ends = [end_name(side, line, several=len(stack_at(puzzle, side, line)) > 1) for side, line in lines]
    return [cell for cell, where in places.items() if not where], ends


def _listed(names: list[str]) -> str:
    shown, rest = ", ".join(names[:MOST_CELLS_NAMED]), len(names) - MOST_CELLS_NAMED
    return f"{shown} and {rest} more" if rest > 0 else shown
