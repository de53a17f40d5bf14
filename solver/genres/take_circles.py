"""Take Circles: a path from A to B through every circle, which never touches itself."""

from solver.checks.lines import lines_only, trace
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE
from solver.rules.paths import apart_all_round, path

RULES = {
    "path": "Draw one path from A to B.",
    "circles": "It passes through every circle.",
    "touch": "It never touches itself, not even at a corner.",
}
ASSUMPTIONS = (
    "The path moves between cells that share a side.",
    "The two cells on either side of a turn do not count as touching.",
    "If A is not printed it is the top left cell, and if B is not printed it is the bottom right one.",
)


def _holding(puzzle: Puzzle, token: str) -> list[Cell]:
    return [cell for cell, clue in puzzle.clues.items() if clue == token]


def ends_of(puzzle: Puzzle) -> tuple[Cell, Cell]:
    last = (puzzle.board.height - 1, puzzle.board.width - 1)
    return min(_holding(puzzle, "A"), default=(0, 0)), min(_holding(puzzle, "B"), default=last)


def validate(puzzle: Puzzle) -> None:
    for letter in "AB":
        if (count := len(_holding(puzzle, letter))) > 1:
            raise InputError(f"{letter} is in {count} cells; the path has one start, A, and one end, B")
    if len(set(ends_of(puzzle))) == 1:
        raise InputError("the path would start and end in one cell; put A and B in two cells")


def build(puzzle: Puzzle, model: Model) -> None:
    line = path(model, "path", puzzle.board, *ends_of(puzzle))
    apart_all_round(model, "touch", puzzle.board, line)
    for cell in _holding(puzzle, CIRCLE):
        model.clue("circles", cell).all_of([line.visits[cell]])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    line, broken = trace(puzzle.board, marks, "path", ends_of(puzzle))
    missed = line.missed(_holding(puzzle, CIRCLE), "circles", "The path does not take these circles.")
    return broken + line.touching_all_round("touch") + missed


GENRES = (
    Genre(
        id="take-circles",
        name="Take Circles",
        section="Paths and loops",
        printed_as=("take circles",),
        layout=Layout(Squares(max_size=30), Symbols((CIRCLE, "A", "B")), marks=("paths",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        validate=validate,
        tidy=lines_only,
    ),
)
