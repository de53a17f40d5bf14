"""Foursome: fill the grid with blocks of four equal numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise

from solver.checks.cells import filled_in, still_empty
from solver.clues.at_ends import Totals
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.margins import line_from, locate, named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.tiles import cover, every_piece, walls_between
from solver.rules.writing import candidates_of, write

RULES = {
    "block": "Divide the grid into blocks of four cells, and fill each block with one number from 1 to 4.",
    "touch": "Blocks with the same number do not touch, even at a corner.",
    "sum": "The clue nearest the grid is the sum of the numbers in its row or column.",
    "count": "The clue beyond it is the number of blocks that the row or column passes through.",
    "given": "Printed numbers stay as they are.",
}
NUMBERS = ("1", "2", "3", "4")
SIZE = 4
_CLUES = ("sum", "count")
"""From the board outward."""


def _line_clues(puzzle: Puzzle) -> Iterator[tuple[str, Cell, int, list[Cell]]]:
    """Each one's rule, place, number and line."""
    for end, token in puzzle.outside.items():
        if where := locate(end, puzzle.board):
            yield _CLUES[where[2] - 1], end, int(token), sorted(line_from(end, puzzle.board))


def _corners(puzzle: Puzzle) -> Iterator[tuple[Cell, Cell, list[Cell]]]:
    """Cells that meet at a corner, and the two between. One block can join them in no other way."""
    for row, column in sorted(puzzle.board.cells):
        for near in puzzle.board.neighbours((row, column), ((1, -1), (1, 1))):
            yield (row, column), near, [(row, near[1]), (near[0], column)]


def validate(puzzle: Puzzle) -> None:
    for end in puzzle.outside:
        if (where := locate(end, puzzle.board)) and where[2] > len(_CLUES):
            raise InputError(
                f"{named(end, puzzle.board)}: there is room for a sum and a count of blocks only"
            )


def impossible(puzzle: Puzzle) -> Broken | None:
    size = len(puzzle.board.cells)
    return Broken("block", (), f"{size} cells cannot make blocks of four.") if size % SIZE else None


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    written = write(model, puzzle, NUMBERS, candidates_of(model, puzzle, NUMBERS), "block")
    walls = walls_between(model, board, cover(model, board, every_piece(model, board, SIZE), "block"))
    for side, wall in walls.items():
        alike, apart = model.rule("block", at=side), model.rule("touch", at=side)
        for first, second in zip(written[side[0]], written[side[1]], strict=True):
            alike.same(first, second, ~wall)
            apart.at_most_one([first, second], wall)
    for cell, near, between in _corners(puzzle):
        rule = model.rule("touch", at=(cell, near))
        for index, both in enumerate(zip(written[cell], written[near], strict=True)):
            rule.any_of([written[other][index] for other in between], *both)
    # Counting "more than 1, 2 and 3" tells the search what an open cell must add, as weights would not.
    exceeds = {
        cell: [~literals[0], model.define.one_of(literals[2:]), literals[3]]
        for cell, literals in written.items()
    }
    for name, end, number, line in _line_clues(puzzle):
        rule = model.clue(name, end)
        if name == "sum":
            rule.exactly(number - len(line), [literal for cell in line for literal in exceeds[cell]])
        else:
            # Four cells are too few to leave a line and come back to it.
            rule.exactly(number - 1, [walls[side] for side in pairwise(line)])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, NUMBERS, "block")
    broken += _block_faults(puzzle, values)
    for name, end, number, line in _line_clues(puzzle):
        held = [int(values[cell]) for cell in line if cell in values]
        empty, runs = len(line) - len(held), len(list(groupby(held)))
        least, most = (
            (sum(held) + empty, sum(held) + 4 * empty) if name == "sum" else (runs, runs + 2 * empty)
        )
        if not least <= number <= most:
            outcome = f"cannot be {number}" if empty else f"is {least}, not {number}"
            subject = "sum of" if name == "sum" else "number of blocks in"
            broken.append(Broken(name, (*line, end), f"The {subject} this line {outcome}."))
    return broken + still_empty(puzzle, values, "block")


def _block_faults(puzzle: Puzzle, values: Mapping[Cell, str]) -> Iterator[Broken]:
    board = puzzle.board
    for number in NUMBERS:
        for block in board.groups(cell for cell in values if values[cell] == number):
            may_grow = any(near not in values for cell in block for near in board.neighbours(cell))
            if len(block) > SIZE or (len(block) < SIZE and not may_grow):
                message = f"This block of {number}s has size {len(block)}, not {SIZE}."
                yield Broken("block", tuple(sorted(block)), message)
    for cell, near, between in _corners(puzzle):
        held = values.get(cell)
        if held and held == values.get(near) and all(values.get(other, held) != held for other in between):
            yield Broken("touch", (cell, near), f"Two blocks of {held}s touch at a corner.")


def _as_numbers(puzzle: Puzzle, marks: Marks) -> Marks:
    """One number in a block that is walled round stands for all four. Walls say nothing more."""
    values = {(row, column): text for row, column, text in marks.written} | puzzle.clues
    written = list(marks.written)
    for room in puzzle.board.groups(puzzle.board.cells, marks.walls) if marks.walls else ():
        numbers = {values[cell] for cell in room if cell in values}
        if len(room) == SIZE and len(numbers) == 1:
            written += [(*cell, min(numbers)) for cell in sorted(room) if cell not in values]
    return replace(marks, written=tuple(written), walls=())


GENRES = (
    Genre(
        id="foursome",
        name="Foursome",
        section="Dissections",
        printed_as=("foursome",),
        layout=Layout(Squares(max_size=16), Numbers(range(1, 5)), Totals(), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=("A clue that stands alone at the end of a line is a sum.",),
        writable=lambda puzzle: NUMBERS,
        validate=validate,
        impossible=impossible,
        tidy=_as_numbers,
    ),
)
