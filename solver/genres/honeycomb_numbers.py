"""Honeycomb Numbers: number the cells so that neighbours are far apart in value."""

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.grids import Hexagons
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import OnceEach
from solver.rules.writing import candidates_of, narrow, write

RULES = {
    "number": "Fill the cells with the numbers from 1 to the number of cells.",
    "difference": "Numbers in neighbouring cells differ by at least 3, or by the difference that is set.",
    "given": "Printed numbers stay as they are.",
}
DIFFERENCE = Option("difference", "number", "Least difference between neighbours", "3", range(1, 21))
MOST_CELLS = 127


def numbers_of(puzzle: Puzzle) -> tuple[str, ...]:
    return tuple(map(str, range(1, len(puzzle.board.cells) + 1)))


def validate(puzzle: Puzzle) -> None:
    size = len(puzzle.board.cells)
    if size > MOST_CELLS:
        raise InputError(f"the board has {size} cells; the limit is {MOST_CELLS}")
    for cell, token in puzzle.clues.items():
        if int(token) > size:
            raise InputError(f"{named(cell, puzzle.board)}: {token} is too large for a board of {size} cells")


def build(puzzle: Puzzle, model: Model) -> None:
    numbers, difference = numbers_of(puzzle), int(puzzle.option(DIFFERENCE))
    candidates = candidates_of(model, puzzle, numbers)
    each_once = OnceEach(model.rule("number"), list(candidates), len(numbers))
    narrow(model, candidates, [each_once])
    written = write(model, puzzle, numbers, candidates, "number")
    each_once.impose(list(written.values()))
    # Two numbers are too close just when one span of `difference` numbers holds them both.
    starts = range(max(len(numbers) - difference, 0) + 1)
    spans = {
        cell: [model.define.one_of(literals[start : start + difference]) for start in starts]
        for cell, literals in written.items()
    }
    for first, second in puzzle.board.sides:
        rule = model.rule("difference", at=(first, second))
        for both in zip(spans[first], spans[second], strict=True):
            rule.at_most_one(both)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, numbers_of(puzzle), "number")
    broken += repeats(values, sorted(values), "number", "board")
    least = int(puzzle.option(DIFFERENCE))
    for first, second in puzzle.board.sides:
        if first in values and second in values and abs(int(values[first]) - int(values[second])) < least:
            message = f"{values[first]} and {values[second]} are neighbours, but less than {least} apart."
            broken.append(Broken("difference", (first, second), message))
    return broken + still_empty(puzzle, values, "number")


GENRES = (
    Genre(
        id="honeycomb-numbers",
        name="Honeycomb Numbers",
        section="Hex",
        printed_as=("honeycomb numbers",),
        layout=Layout(Hexagons(max_size=20), Numbers("area"), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=("Each number is used once.",),
        options=(DIFFERENCE,),
        writable=numbers_of,
        validate=validate,
    ),
)
