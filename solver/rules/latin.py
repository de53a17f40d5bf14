"""Symbols written in cells, once each to a group."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from solver.engine.model import FALSE, TRUE, Lit, Model, Rule
from solver.errors import InputError
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell
from solver.puzzle.boxes import boxes
from solver.puzzle.margins import named
from solver.puzzle.puzzle import Grid, Puzzle

BLANK = ""
"""The symbol of a cell that stays empty."""

Candidates = dict[Cell, int]
"""What each cell may still hold: bit `n` stands for the symbol at index `n`."""
Written = dict[Cell, list[Lit]]
"""For each cell, a literal for each symbol."""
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


def candidates_of(model: Model, puzzle: Puzzle, symbols: Sequence[str]) -> Candidates:
    """Every symbol, or the one that is printed."""
    candidates = dict.fromkeys(sorted(puzzle.board.cells), (1 << len(symbols)) - 1)
    if not model.explaining:
        bits = {symbol: 1 << index for index, symbol in enumerate(symbols)}
        candidates.update((cell, bits[token]) for cell, token in puzzle.clues.items() if token in bits)
    return candidates


def eliminate(candidates: Candidates, groups: Sequence[Sequence[Cell]], count: int) -> None:
    """Strike out what cannot be, where each group has each of the first `count` symbols once."""
    symbols = (1 << count) - 1
    changed = True
    while changed:
        changed = False
        for group in groups:
            placed = seen = seen_again = 0
            for cell in group:
                options = candidates[cell]
                seen_again |= seen & options
                seen |= options
                if not options & (options - 1):
                    placed |= options
            placed &= symbols
            with_one_place = symbols & ~seen_again & ~placed
            for cell in group:
                options = candidates[cell]
                if options & (options - 1) and options & (placed | with_one_place):
                    left = options & with_one_place or options & ~placed
                    changed |= left != options
                    candidates[cell] = left


def write(
    model: Model, puzzle: Puzzle, symbols: Sequence[str], candidates: Candidates, rule_name: str
) -> Written:
    """One candidate in every cell, which in a cell with no clue is the answer. Printed symbols stay."""
    written: Written = {}
    for cell, options in candidates.items():
        literals = written[cell] = [FALSE] * len(symbols)
        indices = [index for index in range(len(symbols)) if options >> index & 1]
        for index in indices:
            literals[index] = TRUE if len(indices) == 1 else model.new()
        if len(indices) != 1:
            model.rule(rule_name, at=[cell]).exactly(1, literals)
        if cell not in puzzle.clues:
            for index in indices:
                if symbols[index] != BLANK:
                    model.mark(Atom("written", (cell,), symbols[index]), literals[index])
        elif puzzle.clues[cell] in symbols:
            model.clue("given", cell).all_of([literals[symbols.index(puzzle.clues[cell])]])
    return written


def once_each(rule: Rule, written: Written, group: Iterable[Cell], count: int) -> None:
    """Each of the first `count` symbols."""
    for literals in list(zip(*(written[cell] for cell in group), strict=True))[:count]:
        rule.exactly(1, literals)


def latin_square(model: Model, puzzle: Puzzle, symbols: Sequence[str], groups: Sequence[Group]) -> Written:
    """A symbol in every cell, under the rule `cell`, and each symbol once in each group."""
    candidates = candidates_of(model, puzzle, symbols)
    if not model.explaining:
        eliminate(candidates, [cells for _, cells in groups], len(symbols))
    written = write(model, puzzle, symbols, candidates, "cell")
    for name, cells in groups:
        once_each(model.rule(name, at=cells), written, cells, len(symbols))
    return written
