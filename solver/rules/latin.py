"""Symbols written in cells, once each to a group."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from solver.engine.model import FALSE, Lit, Model, Rule
from solver.errors import InputError
from solver.puzzle.board import Board, Cell
from solver.puzzle.boxes import boxes
from solver.puzzle.margins import named
from solver.puzzle.puzzle import Grid, Puzzle
from solver.rules.writing import Condition, Written, fill

Group = tuple[str, list[Cell]]
"""Cells that hold each symbol once, after the name of the rule that says so."""


def numbers_to(largest: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, largest + 1))


def lines_of(board: Board) -> list[Group]:
    return [*(("row", cells) for cells in board.rows), *(("column", cells) for cells in board.columns)]


def regions_in(labels: Grid) -> list[Group]:
    regions: dict[str, list[Cell]] = defaultdict(list)
    for r, row in enumerate(labels):
        for c, label in enumerate(row):
            regions[label].append((r, c))
    return [("region", cells) for cells in regions.values()]


def groups_of(puzzle: Puzzle) -> list[Group]:
    """A Sudoku's: its lines, and its own regions or else boxes."""
    return [*lines_of(puzzle.board), *regions_in(puzzle.regions or boxes(puzzle.board.height))]


def require_equal_regions(puzzle: Puzzle) -> None:
    board = puzzle.board
    for _, cells in regions_in(puzzle.regions or ()):
        if len(cells) != board.height:
            where = named(cells[0], board)
            raise InputError(f"{where}: this region has {len(cells)} cells; it needs {board.height}")


def once_each(rule: Rule, written: Written, group: Iterable[Cell], count: int) -> None:
    """Each of the first `count` symbols."""
    for literals in list(zip(*(written[cell] for cell in group), strict=True))[:count]:
        rule.exactly(1, literals)


class OnceEach(Condition):
    """Each of the first `count` symbols comes once. Any other cells hold the next symbol, a blank."""

    def __init__(self, rule: Rule, cells: Sequence[Cell], count: int) -> None:
        super().__init__(rule, cells)
        self._count = count

    def narrow(self, options: list[int]) -> list[int]:
        symbols = (1 << self._count) - 1
        placed = seen = seen_again = clashing = 0
        for own in options:
            seen_again |= seen & own
            seen |= own
            if not own & (own - 1):
                clashing |= placed & own
                placed |= own
        if (clashing | ~seen) & symbols:
            return [0] * len(options)
        free, lone = ~(placed & symbols), symbols & ~seen_again & ~placed
        return [(own & lone or own & free) if own & (own - 1) else own for own in options]

    def impose(self, literals: Sequence[Sequence[Lit]]) -> None:
        places = list(zip(*literals, strict=True))
        for own in places[: self._count]:
            self.rule.exactly(1, own)
        if blanks := len(literals) - self._count:
            self.rule.exactly(blanks, places[self._count])


class Different(Condition):
    """No symbol comes twice."""

    def narrow(self, options: list[int]) -> list[int]:
        placed = 0
        for own in options:
            if not own & (own - 1):
                if placed & own:
                    return [0] * len(options)
                placed |= own
        return [own & ~placed if own & (own - 1) else own for own in options]

    def impose(self, literals: Sequence[Sequence[Lit]]) -> None:
        for places in zip(*literals, strict=True):
            if places.count(FALSE) < len(places) - 1:
                self.rule.at_most_one(places)


def once_in_each(model: Model, groups: Iterable[Group], count: int) -> list[Condition]:
    return [OnceEach(model.rule(name, at=cells), cells, count) for name, cells in groups]


def latin_square(
    model: Model, puzzle: Puzzle, symbols: Sequence[str], groups: Sequence[Group], *others: Condition
) -> Written:
    """A symbol in every cell, and each symbol once in each group."""
    return fill(model, puzzle, symbols, [*others, *once_in_each(model, groups, len(symbols))])
