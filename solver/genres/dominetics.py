"""Dominetics: fill the frame with pieces that carry digits, so that its rows make a true addition."""

from solver.checks.loose_pieces import laid, misfit, without_joints
from solver.checks.rooms import without_border
from solver.clues.banks import Pieces
from solver.clues.frames import Frames
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules import loose_pieces
from solver.rules.column_arithmetic import DIGITS, add_up, no_leading_zero

RULES = {
    "pieces": loose_pieces.RULE,
    "sum": "Each row is a number, and the last row is the sum of the others.",
    "zero": "No number starts with 0.",
}
PIECES = Pieces("pieces", carrying=DIGITS, full=True)


def _rows(puzzle: Puzzle) -> list[list[Cell]]:
    return list(filter(None, puzzle.board.rows))


def impossible(puzzle: Puzzle) -> Broken | None:
    rows = _rows(puzzle)
    if len(rows) < 3:
        return Broken("sum", (), "An addition needs three rows or more.")
    for row in rows:
        if row[0][1] + len(row) - 1 != rows[-1][-1][1] or row[-1][1] != rows[-1][-1][1]:
            return Broken("sum", tuple(row), "Each row must be unbroken, and end in the column of the units.")
    return misfit(puzzle, PIECES)


def build(puzzle: Puzzle, model: Model) -> None:
    held, rows = loose_pieces.lay_pieces(model, puzzle, PIECES), _rows(puzzle)
    numbers = [[[held[cell].get(digit, FALSE) for digit in DIGITS] for cell in row] for row in rows]
    add_up(model.rule("sum"), numbers[:-1], numbers[-1])
    for row, number in zip(rows, numbers, strict=True):
        no_leading_zero(model.rule("zero", at=row[:1]), number)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    (held, broken), rows = laid(puzzle, PIECES, marks), _rows(puzzle)
    for first in (row[0] for row in rows if len(row) > 1 and held.get(row[0]) == "0"):
        broken.append(Broken("zero", (first,), "This number starts with 0."))
    if all(held.get(cell) in DIGITS for cell in puzzle.board.cells):
        *terms, total = (int("".join(held[cell] for cell in row)) for row in rows)
        if sum(terms) != total:
            broken.append(Broken("sum", tuple(rows[-1]), f"The rows add up to {sum(terms)}, not {total}."))
    return broken


GENRES = (
    Genre(
        id="dominetics",
        name="Dominetics",
        section="Numbers",
        printed_as=("dominetics",),
        layout=Layout(Frames(max_size=12, is_sum=True), PIECES, marks=("written", "walls")),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "The pieces may have any shape. The last row is the total, and no row has a leading 0.",
            "The answer is the digits. The joints between pieces need not be drawn.",
        ),
        writable=lambda puzzle: DIGITS,
        essence=without_joints,
        optional_marks=("wall",),
        impossible=impossible,
        tidy=without_border,
    ),
)
