"""Hex by Numbers: each clue is the length of the first shaded run along its arrow."""

from itertools import dropwhile, takewhile

from solver.checks.cells import shaded_off_board
from solver.clues.grids import Hexagons
from solver.clues.in_cells import Pointers
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.marks import Marks
from solver.puzzle.pointers import pointed_lines, refuse_stray_pointers
from solver.puzzle.puzzle import Puzzle

RULES = {
    "run": "Shade some cells. A number beside the board is the length of the first run of shaded cells that "
    "its arrow meets, and 0 means that it meets none.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    shaded = {cell: model.new() for cell in sorted(puzzle.board.cells)}
    for cell, literal in shaded.items():
        model.mark(Atom("shaded", (cell,)), literal)
    for clue, length, places in pointed_lines(puzzle):
        rule, line = model.clue("run", clue), [shaded.get(place, FALSE) for place in places]
        if not length:
            rule.none_of(line)
            continue
        starts = {
            start: model.new()
            for start in range(len(line) - length + 1)
            if FALSE not in line[start : start + length]
        }
        rule.exactly(1, starts.values())
        # Said cell by cell, so that what all the remaining starts agree on follows without a search.
        for index, literal in enumerate(line):
            over = [lit for start, lit in starts.items() if start <= index < start + length]
            past = [lit for start, lit in starts.items() if index > start + length]
            rule.any_of([*over, *past], literal)
            rule.any_of([lit for lit in starts.values() if lit not in over], ~literal)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    cells = puzzle.board.cells
    broken, shaded = shaded_off_board(puzzle, marks, "run"), cells.intersection(marks.shaded)
    for clue, length, line in pointed_lines(puzzle):
        onward = dropwhile(lambda place: place not in shaded, line)
        if (drawn := len(list(takewhile(shaded.__contains__, onward)))) == length:
            continue
        may_mend = length > 0 and any(
            cells.issuperset(line[start:end]) and shaded.isdisjoint(line[:start] + line[end : end + 1])
            for start, end in enumerate(range(length, len(line) + 1))
        )
        message = f"The first run that this clue meets has length {drawn}, not {length}."
        broken.append(Broken("run", (clue, *filter(cells.__contains__, line)), message, unfinished=may_mend))
    return broken


GENRES = (
    Genre(
        id="hex-by-numbers",
        name="Hex by Numbers",
        section="Hex",
        printed_as=("hex by numbers",),
        layout=Layout(Hexagons(max_size=25), Pointers(), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "A clue looks inward from its own end of the line.",
            "A gap in the board ends a run, but a clue sees across it.",
        ),
        validate=refuse_stray_pointers,
    ),
)
