"""Rectangles that might cover a rectangular board, each with one number in it, which is its area."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import product
from operator import and_, or_

from solver.engine.model import Model
from solver.puzzle.board import Board, Cell
from solver.rules.tiles import Piece

_Options = dict[int, tuple[range, range]]
"""Rectangles, by their cells as bits, with their rows and columns."""


def rectangles(model: Model, board: Board, areas: Mapping[Cell, int]) -> dict[Cell, Iterator[Piece]]:
    """Those that hold each number and no other. For a hint they are of any area."""
    numbered = sum(1 << (row * board.width + column) for row, column in areas)
    options = {clue: _round(model, board, clue, area, numbered) for clue, area in areas.items()}
    while not model.explaining and all(options.values()) and _strike_out(options):
        model.budget.check()
    return {clue: (tuple(product(*spans)) for spans in own.values()) for clue, own in options.items()}


def _round(model: Model, board: Board, clue: Cell, area: int, numbered: int) -> _Options:
    (row, column), found = clue, {}
    others, first_column = numbered ^ 1 << (row * board.width + column), 0
    for height in range(1, board.height + 1):
        first_column = first_column << board.width | 1
        if not model.explaining and area % height:
            continue
        model.budget.check()
        for width in range(1, board.width + 1) if model.explaining else (area // height,):
            block = first_column * ((1 << width) - 1)
            for top in range(max(row - height + 1, 0), min(row, board.height - height) + 1):
                for left in range(max(column - width + 1, 0), min(column, board.width - width) + 1):
                    if not (cells := block << (top * board.width + left)) & others:
                        found[cells] = range(top, top + height), range(left, left + width)
    return found


def _strike_out(options: dict[Cell, _Options]) -> bool:
    """Those that take a cell that another number needs, or miss one that no other can reach."""
    reach = {clue: (reduce(and_, own), reduce(or_, own)) for clue, own in options.items()}
    taken = reached = shared = 0
    for certain, possible in reach.values():
        taken |= certain
        shared |= reached & possible
        reached |= possible
    changed = False
    for clue, (certain, possible) in reach.items():
        barred, needed = taken & possible & ~certain, possible & ~shared & ~certain
        if barred or needed:
            own = options[clue].items()
            options[clue] = {cells: spans for cells, spans in own if cells & (barred | needed) == needed}
            changed = True
    return changed
