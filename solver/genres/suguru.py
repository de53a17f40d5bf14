"""Suguru, or Tectonic: each region counts up from 1, and equal digits never touch."""

from solver.checks.latin import filled_without_repeats
from solver.clues.borders import Areas
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import COMPASS_STEPS
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import Different, Group, OnceEach, numbers_to, regions_in
from solver.rules.writing import Condition, candidates_of, fill

RULES = {
    "cell": "Write a digit in each empty cell.",
    "given": "The printed digits stay as they are.",
    "region": "Each outlined region has the digits from 1 to its number of cells, once each.",
    "touch": "Equal digits never touch, not even at a corner.",
}
DIGITS = numbers_to(9)


def regions_of(puzzle: Puzzle) -> list[Group]:
    return regions_in(puzzle.regions or ())


def validate(puzzle: Puzzle) -> None:
    for _, cells in regions_of(puzzle):
        if len(cells) > len(DIGITS):
            where = named(cells[0], puzzle.board)
            raise InputError(f"{where}: this region has {len(cells)} cells; the limit is {len(DIGITS)}")


def impossible(puzzle: Puzzle) -> Broken | None:
    """Every region needs a 1, and a block of two by two has room for only one."""
    board, count = puzzle.board, len(regions_of(puzzle))
    if count > (room := (board.height + 1) // 2 * ((board.width + 1) // 2)):
        return Broken(
            "touch", (), f"Each of the {count} regions needs a 1, but there is room for only {room}."
        )
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, regions = puzzle.board, regions_of(puzzle)
    candidates = candidates_of(model, puzzle, DIGITS)
    conditions: list[Condition] = []
    for name, cells in regions:
        candidates.update((cell, candidates[cell] & ((1 << len(cells)) - 1)) for cell in cells)
        conditions.append(OnceEach(model.rule(name, at=cells), cells, len(cells)))
    for block in board.windows or board.sides:
        conditions.append(Different(model.rule("touch", at=block), block))
    fill(model, puzzle, DIGITS, conditions, candidates)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    regions = regions_of(puzzle)
    values, broken = filled_without_repeats(puzzle, marks, DIGITS, regions)
    for name, cells in regions:
        for cell in cells:
            if cell in values and int(values[cell]) > len(cells):
                broken.append(Broken(name, (cell,), f"This region's digits stop at {len(cells)}."))
    for cell, digit in values.items():
        for near in puzzle.board.neighbours(cell, COMPASS_STEPS):
            if cell < near and values.get(near) == digit:
                broken.append(Broken("touch", (cell, near), f"These cells touch, and both hold {digit}."))
    return broken


GENRES = (
    Genre(
        id="suguru",
        name="Suguru",
        section="Popular",
        printed_as=("suguru", "tectonic", "tectonics", "number blocks"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=20), Numbers(), Areas(), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        validate=validate,
        impossible=impossible,
    ),
)
