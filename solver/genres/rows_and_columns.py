"""Rows and Columns: choose the columns that leave one circle in each row."""

from solver.checks.cells import shaded_off_board
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE

RULES = {
    "columns": "Mark three columns, or as many as the option says. Shading any cell of a column marks it.",
    "row": "Between them, the marked columns hold exactly one circle in each row.",
}
MAX_SIZE = 40
COLUMNS = Option("columns", "number", "Columns to mark", "3", range(1, MAX_SIZE + 1))


def validate(puzzle: Puzzle) -> None:
    if (wanted := int(puzzle.option(COLUMNS))) > puzzle.board.width:
        raise InputError(f"{wanted} columns are to be marked, but the board has {puzzle.board.width}")


def impossible(puzzle: Puzzle) -> Broken | None:
    for number, row in enumerate(puzzle.board.rows, start=1):
        if puzzle.clues.keys().isdisjoint(row):
            return Broken("row", tuple(row), f"Row {number} has no circle.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    marked = [model.new() for _ in puzzle.board.columns]
    for cell in sorted(puzzle.board.cells):
        model.mark(Atom("shaded", (cell,)), marked[cell[1]])
    model.rule("columns").exactly(int(puzzle.option(COLUMNS)), marked)
    for row in puzzle.board.rows:
        model.rule("row", at=row).exactly(1, [marked[cell[1]] for cell in row if cell in puzzle.clues])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken = shaded_off_board(puzzle, marks, "columns")
    shaded = tuple(sorted(puzzle.board.cells.intersection(marks.shaded)))
    marked, wanted = {column for _, column in shaded}, int(puzzle.option(COLUMNS))
    too_few = len(marked) < wanted
    if len(marked) != wanted:
        broken.append(Broken("columns", shaded, f"Columns marked: {len(marked)}, not {wanted}.", too_few))
    for row in puzzle.board.rows:
        circles = tuple(cell for cell in row if cell[1] in marked and cell in puzzle.clues)
        if len(circles) != 1:
            message = f"The marked columns hold {len(circles)} circles in this row."
            broken.append(Broken("row", circles or tuple(row), message, too_few and not circles))
    return broken


def _top_cells(puzzle: Puzzle, marks: Marks) -> Marks:
    """A column is one choice, whether it is shaded, ticked at an end or struck through."""
    board = puzzle.board
    struck = [path[0] for path in marks.paths if len({column for _, column in path}) == 1]
    cells = {*marks.shaded, *struck, *((row, column) for row, column, _ in marks.written)}
    tops = {(0 if -1 <= row <= board.height else row, column) for row, column in cells}
    return Marks(shaded=tuple(sorted(tops)))


GENRES = (
    Genre(
        id="rows-and-columns",
        name="Rows and Columns",
        section="Shading",
        printed_as=("rows and columns",),
        layout=Layout(Squares(max_size=MAX_SIZE), Symbols((CIRCLE,)), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        options=(COLUMNS,),
        validate=validate,
        impossible=impossible,
        tidy=_top_cells,
        crosses=lambda puzzle: (),  # Any mark chooses its column.
    ),
)
