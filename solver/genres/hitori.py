"""Hitori: shade cells until no row or column repeats a number."""

from collections import defaultdict
from dataclasses import replace

from solver.checks.cells import cut_off, repeats, shaded_among, shading_only, touching
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import SIDE_STEPS
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.connected import all_connected
from solver.rules.shading import shade

RULES = {
    "once": "Shade cells so that no number is left twice in a row or a column.",
    "apart": "Shaded cells never share a side.",
    "joined": "The cells that are left are all joined by their sides.",
}
MAX_SIZE = 30


def build(puzzle: Puzzle, model: Model) -> None:
    board, shaded = puzzle.board, shade(model, puzzle.board.cells)
    # A number that is switched off repeats no other.
    shown = {cell: model.new() for cell in shaded}
    for cell, literal in shaded.items():
        model.clue("once", cell).same(shown[cell], ~literal)
    for line in (*board.rows, *board.columns):
        alike = defaultdict(list)
        for cell in line:
            alike[puzzle.clues[cell]].append(cell)
        for cells in alike.values():
            model.rule("once", at=cells).at_most_one(shown[cell] for cell in cells)
    for side in board.sides:
        model.rule("apart", at=side).at_most_one(shaded[cell] for cell in side)
    all_connected(model.rule("joined"), board, {cell: ~literal for cell, literal in shaded.items()})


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
        assumptions=("A cell may be shaded even if its number is not repeated.",),
        tidy=shading_only,
    ),
)
