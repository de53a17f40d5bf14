"""Sudoku of any size, with boxes or jigsaw regions."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from string import ascii_uppercase

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.borders import Boxes
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Draft, Genre
from solver.puzzle.board import Board, Cell
from solver.puzzle.boxes import boxes
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.latin import candidates_of, eliminate, once_each, write

RULES = {
    "cell": "Write one symbol in each empty cell: on a board nine wide, a digit from 1 to 9.",
    "given": "The printed symbols stay as they are.",
    "row": "Each row has every symbol once.",
    "column": "Each column has every symbol once.",
    "region": "Each box or outlined region has every symbol once.",
}
# A prime side has no boxes, and past 16 the proofs of uniqueness take too long.
_GENERATED_SIDES = (4, 6, 8, 9, 10, 12, 16)


def symbols_of(puzzle: Puzzle) -> tuple[str, ...]:
    """Large boards are printed in several notations. Take the first that has all the givens."""
    side = puzzle.board.height
    notations = (
        tuple(str(number) for number in range(1, side + 1)),
        tuple(f"123456789{ascii_uppercase}"[:side]),
        tuple(f"0123456789{ascii_uppercase}"[:side]),
        tuple(ascii_uppercase[:side]),
        tuple(str(number) for number in range(side)),
    )
    return max(notations, key=lambda symbols: sum(token in symbols for token in puzzle.clues.values()))


def groups_of(puzzle: Puzzle) -> Iterator[tuple[str, list[Cell]]]:
    regions: dict[str, list[Cell]] = defaultdict(list)
    for row, labels in enumerate(puzzle.regions or boxes(puzzle.board.height)):
        for column, label in enumerate(labels):
            regions[label].append((row, column))
    yield from (("row", cells) for cells in puzzle.board.rows)
    yield from (("column", cells) for cells in puzzle.board.columns)
    yield from (("region", cells) for cells in regions.values())


def validate(puzzle: Puzzle) -> None:
    symbols = symbols_of(puzzle)
    for (row, column), token in puzzle.clues.items():
        if token not in symbols:
            raise InputError(
                f"row {row + 1}, column {column + 1}: {token!r} does not go with the other symbols, "
                f"which run from {symbols[0]} to {symbols[-1]}"
            )
    for _, cells in groups_of(puzzle):
        if len(cells) != len(symbols):
            row, column = cells[0]
            raise InputError(
                f"row {row + 1}, column {column + 1}: this region has {len(cells)} cells; "
                f"it needs {len(symbols)}"
            )


def build(puzzle: Puzzle, model: Model) -> None:
    symbols, groups = symbols_of(puzzle), list(groups_of(puzzle))
    candidates = candidates_of(model, puzzle, symbols)
    if not model.explaining:
        eliminate(candidates, [cells for _, cells in groups], len(symbols))
    written = write(model, puzzle, symbols, candidates, "cell")
    for name, cells in groups:
        once_each(model.rule(name, at=cells), written, cells, len(symbols))


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, symbols_of(puzzle), "cell")
    for name, cells in groups_of(puzzle):
        broken += repeats(values, cells, name, name)
    return broken + still_empty(puzzle, values, "cell")


def draft(board: Board, random: Random, budget: Budget) -> Draft | None:
    side = board.height
    if board.width != side or side not in _GENERATED_SIDES:
        sizes = ", ".join(f"{side}x{side}" for side in _GENERATED_SIDES)
        raise InputError(f"a generated Sudoku is one of {sizes}")
    blank = Puzzle("sudoku", ((EMPTY,) * side,) * side)
    # Boxes that share no row or column can be filled at will. The search does the rest.
    givens: dict[Cell, str] = {}
    for cells in (cells for name, cells in groups_of(blank) if name == "region"):
        if all(cells[0][0] != row and cells[0][1] != column for row, column in givens):
            givens.update(zip(cells, random.sample(symbols_of(blank), side), strict=True))
    if not (found := find_answers(blank.with_tokens(givens), budget, limit=1).found):
        budget.check()
        return None
    written = (*found[0].written, *((*cell, symbol) for cell, symbol in givens.items()))
    clues = {(row, column): symbol for row, column, symbol in random.sample(written, len(written))}
    return Draft(Marks(written=written), clues)


GENRES = (
    Genre(
        id="sudoku",
        name="Sudoku",
        section="Classics",
        printed_as=("sudoku", "su doku", "upright"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=25, square=True), Numbers("side", letters_over=9), Boxes(), marks=("written",)
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        validate=validate,
        draft=draft,
    ),
)
