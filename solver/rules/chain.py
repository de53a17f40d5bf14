"""The numbers from 1 upward, one to a cell, each a step from the one before."""

from collections.abc import Mapping, Sequence

from solver.engine.model import FALSE, Model
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import OnceEach, numbers_to
from solver.rules.writing import Candidates, candidates_of, narrow, write


def numbered_chain(model: Model, puzzle: Puzzle, steps: Sequence[Cell], *, once: str, adjacent: str) -> None:
    """`once` and `adjacent` name the two rules."""
    cells = sorted(puzzle.board.cells)
    numbers, count = numbers_to(len(cells)), len(cells)
    neighbours = {cell: list(puzzle.board.neighbours(cell, steps)) for cell in cells}
    if model.explaining and count * count > model.breadth:
        model.narrowed = True
        return
    candidates, once_each = candidates_of(model, puzzle, numbers), OnceEach(model.rule(once), cells, count)
    if not model.explaining:
        _narrow(model, candidates, once_each, neighbours)
    written = write(model, puzzle, numbers, candidates, "cell")
    once_each.impose(list(written.values()))
    for cell in cells:
        rule = model.rule(adjacent, at=[cell])
        for index, literal in enumerate(written[cell]):
            for other in (index - 1, index + 1) if literal != FALSE else ():
                if 0 <= other < count:
                    rule.any_of([written[near][other] for near in neighbours[cell]], literal)


def _narrow(
    model: Model, candidates: Candidates, once_each: OnceEach, neighbours: Mapping[Cell, Sequence[Cell]]
) -> None:
    """Strike out each number that has no room for the one before it, or for the one after it."""
    first, last = 1, 1 << len(candidates) - 1
    before = None
    while candidates != before and all(candidates.values()):
        before = dict(candidates)
        narrow(model, candidates, [once_each])
        for cell, nearby in neighbours.items():
            around = 0
            for near in nearby:
                around |= candidates[near]
            candidates[cell] &= (around << 1 | first) & (around >> 1 | last)
