"""Sudoku of any size, with boxes or jigsaw regions, and with any extra rules."""

from random import Random
from string import ascii_uppercase

from solver.checks.extras import extra_faults
from solver.checks.latin import filled_without_repeats
from solver.clues import extras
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
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.extras import obey_extra_rules
from solver.rules.latin import groups_of, latin_square, numbers_to, require_equal_regions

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
        numbers_to(side),
        tuple(f"123456789{ascii_uppercase}"[:side]),
        tuple(f"0123456789{ascii_uppercase}"[:side]),
        tuple(ascii_uppercase[:side]),
        tuple(str(number) for number in range(side)),
    )
    return max(notations, key=lambda symbols: sum(token in symbols for token in puzzle.clues.values()))


def validate(puzzle: Puzzle) -> None:
    symbols = symbols_of(puzzle)
    for (row, column), token in puzzle.clues.items():
        if token not in symbols:
            raise InputError(
                f"row {row + 1}, column {column + 1}: {token!r} does not go with the other symbols, "
                f"which run from {symbols[0]} to {symbols[-1]}"
            )
    require_equal_regions(puzzle)
    extras.require_whole_regions(puzzle)


def build(puzzle: Puzzle, model: Model) -> None:
    symbols = symbols_of(puzzle)
    written = latin_square(model, puzzle, symbols, groups_of(puzzle))
    obey_extra_rules(model, puzzle, written, symbols)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    symbols = symbols_of(puzzle)
    values, broken = filled_without_repeats(puzzle, marks, symbols, groups_of(puzzle))
    return broken + extra_faults(puzzle, values, symbols)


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
            Squares(max_size=25, square=True),
            Numbers("side", letters_over=9),
            Boxes(),
            extras.ExtraRules(),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        options=extras.OPTIONS,
        readings=extras.readings_of_dots,
        validate=validate,
        draft=draft,
    ),
)
