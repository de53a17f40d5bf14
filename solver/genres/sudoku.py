"""Sudoku of any size, with boxes or jigsaw regions."""

from collections import defaultdict
from collections.abc import Iterator
from math import isqrt
from string import ascii_uppercase

from solver.board import Cell
from solver.errors import InputError
from solver.genre import Genre
from solver.layout import Layout
from solver.marks import Marks
from solver.model import Model
from solver.puzzle import Puzzle
from solver.results import Broken
from solver.rules.latin import once_each, write

RULES = {
    "cell": "Write one symbol in each empty cell: on a board nine wide, a digit from 1 to 9.",
    "given": "The printed symbols stay as they are.",
    "row": "Each row has every symbol once.",
    "column": "Each column has every symbol once.",
    "region": "Each box or outlined region has every symbol once.",
}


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
    """Without regions, boxes are as square as the side allows, and no taller than wide."""
    side = puzzle.board.height
    box_height = max(factor for factor in range(1, isqrt(side) + 1) if side % factor == 0)
    regions: dict[object, list[Cell]] = defaultdict(list)
    for row, column in sorted(puzzle.board.cells):
        box = (row // box_height, column // (side // box_height))
        regions[puzzle.regions[row][column] if puzzle.regions else box].append((row, column))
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
    written = write(model, puzzle, symbols_of(puzzle), "cell")
    for name, cells in groups_of(puzzle):
        once_each(model.rule(name, at=cells), written, cells)
    for cell, token in puzzle.clues.items():
        model.clue("given", cell).all_of([written[cell][token]])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken = []
    symbols = symbols_of(puzzle)
    values = dict(puzzle.clues)
    for row, column, text in marks.written:
        cell = (row, column)
        if cell not in puzzle.board.cells or text not in symbols:
            broken.append(Broken("cell", (cell,), f"{text!r} cannot be written here."))
        elif values.setdefault(cell, text) != text:
            rule = "given" if cell in puzzle.clues else "cell"
            broken.append(Broken(rule, (cell,), f"This cell already holds {values[cell]}."))
    for name, cells in groups_of(puzzle):
        places = defaultdict(list)
        for cell in cells:
            if cell in values:
                places[values[cell]].append(cell)
        for symbol, repeats in places.items():
            if len(repeats) > 1:
                broken.append(Broken(name, tuple(repeats), f"This {name} has {symbol} more than once."))
    if blank := tuple(sorted(puzzle.board.cells - values.keys())):
        broken.append(Broken("cell", blank, "Some cells are still empty.", unfinished=True))
    return broken


GENRES = (
    Genre(
        id="sudoku",
        name="Sudoku",
        family="sudoku",
        printed_as=("sudoku", "upright"),
        rules=tuple(RULES.values()),
        layout=Layout(
            marks=("written",), max_size=25, numbers="side", letters_over=9, square=True, regions=True
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        validate=validate,
    ),
)
