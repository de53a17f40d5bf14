"""Kakuro's split cells. A link's size leaves out the top row and the left column, which are black."""

import re
from dataclasses import replace

from solver.files.puzzlink.codes import Gaps
from solver.files.puzzlink.part import Part, Text, Unwritable, Value, size_of
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID, Puzzle

_SUMS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
_GAPS = Gaps("k")


def framed(puzzle: Puzzle) -> Puzzle:
    """With a black row above and a black column on the left, where white cells reach the border."""
    grid = puzzle.grid
    if EMPTY in grid[0]:
        grid = ((VOID,) * len(grid[0]), *grid)
    if any(row[0] == EMPTY for row in grid):
        grid = tuple((VOID, *row) for row in grid)
    return replace(puzzle, grid=grid)


class Sums(Part):
    """The inner cells in reading order, then the sums of the top row and of the left column."""

    holds = ("grid",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        height, width = size_of(puzzle)
        inner = _inner(puzzle)
        tokens = {
            cell: EMPTY if pair is None else _token(*divmod(pair, len(_SUMS)))
            for cell, pair in zip(inner, _GAPS.read(text, len(inner), _pair), strict=True)
        }
        tokens |= {(0, c): _token(_sum(text), 0) for c in range(1, width) if tokens[1, c] == EMPTY}
        tokens |= {(r, 0): _token(0, _sum(text)) for r in range(1, height) if tokens[r, 1] == EMPTY}
        grid = tuple(tuple(tokens.get((r, c), VOID) for c in range(width)) for r in range(height))
        return replace(puzzle, grid=grid)

    def write(self, puzzle: Puzzle) -> str:
        height, width = size_of(puzzle)
        pairs = {cell: _spelt(cell, puzzle) for cell in puzzle.tokens}
        return "".join(
            [
                _GAPS.write([re.sub("[-0]{2}", ".", pairs[cell]) for cell in _inner(puzzle)]),
                *(pairs[0, c][0] for c in range(1, width) if not pairs[1, c]),
                *(pairs[r, 0][1] for r in range(1, height) if not pairs[r, 1]),
            ]
        )


def _inner(puzzle: Puzzle) -> list[Cell]:
    return [cell for cell in puzzle.tokens if min(cell) > 0]


def _sum(text: Text) -> int:
    """0 is none, which newer links spell with a minus sign."""
    if (total := 0 if text.take_if("-") else _SUMS.find(text.take())) < 0:
        raise text.fault()
    return total


def _pair(text: Text) -> list[Value]:
    return [0 if text.take_if(".") else _sum(text) * len(_SUMS) + _sum(text)]


def _token(down: int, across: int) -> str:
    return f"{down or ''}{SPLIT}{across or ''}" if down or across else VOID


def _spelt(cell: Cell, puzzle: Puzzle) -> str:
    token = puzzle.tokens[cell]
    if token == EMPTY:
        return ""
    totals = ["", ""] if token in (VOID, OUTSIDE) else token.split(SPLIT)
    if len(totals) != 2:
        raise Unwritable
    # Before a white cell, a 0 would be shown as its sum.
    firsts = (cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)
    return "".join(
        _SUMS[int(total)] if total else "-" if first in puzzle.board.cells else "0"
        for total, first in zip(totals, firsts, strict=True)
    )
