"""Hitori: shade cells until no row or column repeats a number."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from solver.checks.cells import cut_off, repeats, shaded_among, shading_only, touching
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.scattered import forced, rest_connected
from solver.rules.shading import shade

RULES = {
    "once": "Shade cells so that no number is left twice in a row or a column.",
    "apart": "Shaded cells never share a side.",
    "joined": "The cells that are left are all joined by their sides.",
}
WORDING = Wording(
    {"once": "A line shows no number twice, and {clues} share one: {since}{found}"}, unshaded="unshaded"
)
MAX_SIZE = 30


def _repeated(puzzle: Puzzle) -> Iterator[list[Cell]]:
    """The cells of a line that have the same number."""
    for line in (*puzzle.board.rows, *puzzle.board.columns):
        alike = defaultdict(list)
        for cell in line:
            alike[puzzle.clues[cell]].append(cell)
        yield from (cells for cells in alike.values() if len(cells) > 1)


def build(puzzle: Puzzle, model: Model) -> None:
    board, repeated = puzzle.board, list(_repeated(puzzle))
    shaded = shade(model, board.cells, forced(model, board, repeated))
    shown = {cell: ~literal for cell, literal in shaded.items()}
    for cell in shaded if model.explaining else ():
        # A number that is switched off repeats no other.
        shown[cell] = model.new()
        model.clue("once", cell).same(shown[cell], ~shaded[cell])
    for cells in repeated:
        model.rule("once", at=cells).at_most_one([shown[cell] for cell in cells])
    for side in board.sides:
        if FALSE not in (pair := [shaded[cell] for cell in side]):
            model.rule("apart", at=side).at_most_one(pair)
    rest_connected(model.rule("joined"), board, shaded)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    shaded, broken = shaded_among(marks, board.cells, "once", "This shading is off the board.")
    left = {cell: number for cell, number in puzzle.clues.items() if cell not in shaded}
    for name, lines in (("row", board.rows), ("column", board.columns)):
        faults = (fault for line in lines for fault in repeats(left, line, "once", name))
        broken += [replace(fault, unfinished=True) for fault in faults]
    if apart := cut_off(board, left):
        broken.append(Broken("joined", apart, "These cells are cut off from the rest."))
    return broken + touching(board, shaded, SIDE_STEPS, "apart", "These shaded cells share a side.")


GENRES = (
    Genre(
        id="hitori",
        name="Hitori",
        section="Popular",
        printed_as=("hitori",),
        known_by_solving=True,
        layout=Layout(Squares(max_size=MAX_SIZE, full=True), Numbers(range(MAX_SIZE + 1)), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        assumptions=("A cell may be shaded even if its number is not repeated.",),
        tidy=shading_only,
    ),
)
