"""Pass Squares: a path between two circles that clips one cell of every grey square."""

from solver.checks.lines import lines_only, trace
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE, GREY
from solver.rules.paths import apart_all_round, apart_at_sides, path

RULES = {
    "path": "Join the two circles with one path, which moves between cells that share a side and keeps out "
    "of the black ones.",
    "grey": "It visits exactly one cell of each grey 2x2 square.",
    "touch": "It never touches itself.",
}
ASSUMPTIONS = (
    "Cells that meet at a corner touch, but for the two on either side of a turn. The option "
    "corner_contact allows such contact.",
    "Grey squares do not overlap, and the circles stand outside them.",
)
CORNER_CONTACT = Option("corner_contact", "flag", "The path may touch itself at a corner", NO)


def _circles(puzzle: Puzzle) -> list[Cell]:
    return [cell for cell, token in puzzle.clues.items() if token == CIRCLE]


def grey_squares(puzzle: Puzzle) -> list[tuple[Cell, ...]]:
    """Squares may adjoin, but the first grey cell that is left is always the top left of one."""
    left = {cell for cell, token in puzzle.clues.items() if token == GREY}
    squares = []
    while left:
        row, column = first = min(left)
        square = tuple((row + down, column + right) for down in (0, 1) for right in (0, 1))
        if not left.issuperset(square):
            raise InputError(f"{named(first, puzzle.board)}: this grey cell is not part of a 2x2 square")
        left.difference_update(square)
        squares.append(square)
    return squares


def validate(puzzle: Puzzle) -> None:
    if (count := len(_circles(puzzle))) != 2:
        raise InputError(f"the path needs two circles for its ends; the board has {count}")
    grey_squares(puzzle)


def build(puzzle: Puzzle, model: Model) -> None:
    line = path(model, "path", puzzle.board, *_circles(puzzle))
    apart = apart_at_sides if puzzle.option(CORNER_CONTACT) == YES else apart_all_round
    apart(model, "touch", puzzle.board, line)
    for square in grey_squares(puzzle):
        model.clue("grey", square[0]).exactly(1, [line.visits[cell] for cell in square])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    line, broken = trace(puzzle.board, marks, "path", _circles(puzzle))
    for square in grey_squares(puzzle):
        if (count := sum(cell in line.joined for cell in square)) != 1:
            message = f"The path visits {count or 'none'} of the cells of this grey square."
            broken.append(Broken("grey", square, message, unfinished=not count and not line.is_finished))
    touching = line.touching_sides if puzzle.option(CORNER_CONTACT) == YES else line.touching_all_round
    return broken + touching("touch")


GENRES = (
    Genre(
        id="pass-squares",
        name="Pass Squares",
        section="Paths and loops",
        printed_as=("pass squares",),
        layout=Layout(Squares(max_size=30, ragged=True), Symbols((CIRCLE, GREY)), marks=("paths",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        options=(CORNER_CONTACT,),
        validate=validate,
        tidy=lines_only,
    ),
)
