"""Fillomino: every cell holds the size of its region."""

from solver.checks.cells import filled_in, still_empty
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.sized_regions import sized_regions

RULES = {
    "fill": "Write a number in every empty cell.",
    "given": "The printed numbers stay as they are.",
    "size": "Equal numbers that share a side make a region, which has just that many cells.",
}
ASSUMPTIONS = (
    "A region may have several printed numbers, or none.",
    "No number is higher than the highest that is printed or the option, which is 9 unless it is set. "
    "A number above 50 is used only if it is printed.",
)
MAX_UNPRINTED = 50
"""Each number that a cell might hold makes the model larger."""
HIGHEST = Option(
    "highest", "number", "Highest number, if none printed is higher", "9", range(1, MAX_UNPRINTED + 1)
)


def numbers_of(puzzle: Puzzle) -> list[str]:
    printed = set(map(int, puzzle.clues.values()))
    highest = min(max({int(puzzle.option(HIGHEST)), *printed}), len(puzzle.board.cells), MAX_UNPRINTED)
    return [str(number) for number in sorted(printed.union(range(1, highest + 1)))]


def impossible(puzzle: Puzzle) -> Broken | None:
    if (needed := sum(map(int, set(puzzle.clues.values())))) > (size := len(puzzle.board.cells)):
        return Broken("size", (), f"The different numbers need {needed} cells, but the board has {size}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    givens = {cell: int(number) for cell, number in puzzle.clues.items()}
    numbers, sizes = list(map(int, numbers_of(puzzle))), {}
    for cell in sorted(puzzle.board.cells):
        possible = [givens[cell]] if cell in givens and not model.explaining else numbers
        holds = sizes[cell] = {number: model.new() for number in possible}
        model.rule("fill", at=[cell]).exactly(1, holds.values())
        if cell in givens:
            model.clue("given", cell).all_of([holds[givens[cell]]])
        else:
            for number, literal in holds.items():
                model.mark(Atom("written", (cell,), str(number)), literal)
    sized_regions(model, "size", puzzle.board, sizes, givens)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    values, broken = filled_in(puzzle, marks, set(numbers_of(puzzle)), "fill")
    for number in sorted(set(values.values())):
        for region in board.groups(cell for cell, value in values.items() if value == number):
            if len(region) != int(number):
                has_room = any(near not in values for cell in region for near in board.neighbours(cell))
                message = f"Cells in this region: {len(region)}, not {number}."
                may_grow = has_room and len(region) < int(number)
                broken.append(Broken("size", tuple(sorted(region)), message, may_grow))
    return broken + still_empty(puzzle, values, "fill")


GENRES = (
    Genre(
        id="fillomino",
        name="Fillomino",
        section="Popular",
        printed_as=("fillomino", "polyominous", "allied occupation"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=25), Numbers("area"), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        options=(HIGHEST,),
        writable=numbers_of,
        impossible=impossible,
        tidy=lambda puzzle, marks: Marks(written=marks.written),
    ),
)
