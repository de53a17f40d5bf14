"""Akari: lamps light every white cell, and never each other."""

from itertools import groupby

from solver.checks.cells import miscounted, shaded_among, shading_only
from solver.clues.grids import Squares
from solver.clues.in_cells import BlackNumbers
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.shading import shade

RULES = {
    "lit": "Put lamps in white cells so that all of those are lit. A lamp lights its row and its column "
    "as far as a black cell. Shade a cell for a lamp.",
    "apart": "No lamp shines on another.",
    "count": "A number counts the lamps that share a side with its cell.",
}
WORDING = Wording({"lit": "Only one place is left for a lamp that lights {subject}: {since}{found}"})


def _white(puzzle: Puzzle) -> frozenset[Cell]:
    return puzzle.board.cells.difference(puzzle.clues)


def impossible(puzzle: Puzzle) -> Broken | None:
    for cell, number in puzzle.clues.items():
        if sum(near not in puzzle.clues for near in puzzle.board.neighbours(cell)) < int(number):
            return Broken("count", (cell,), f"This {number} has too few white cells beside it.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, lamps = puzzle.board, shade(model, _white(puzzle))
    rows = [[(r, c) for c in range(board.width)] for r in range(board.height)]
    lights: dict[Cell, list[Lit]] = {cell: [] for cell in lamps}
    for line in (*rows, *zip(*rows, strict=True)):
        for run in (list(cells) for is_white, cells in groupby(line, lamps.__contains__) if is_white):
            has_lamp = model.rule("apart", at=run).one_of(lamps[cell] for cell in run)
            for cell in run:
                lights[cell].append(has_lamp)
    for cell, runs in lights.items():
        model.rule("lit", at=[cell]).any_of(runs)
    for cell, number in puzzle.clues.items():
        beside = [lamps[near] for near in board.neighbours(cell) if near in lamps]
        model.clue("count", cell).exactly(int(number), beside)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    white = _white(puzzle)
    lamps, broken = shaded_among(marks, white, "lit", "A lamp must stand in a white cell.")
    lit = set(lamps)
    for lamp in sorted(lamps):
        for down, right in SIDE_STEPS:
            cell = lamp
            while (cell := (cell[0] + down, cell[1] + right)) in white:
                lit.add(cell)
                if cell in lamps and lamp < cell:
                    broken.append(Broken("apart", (lamp, cell), "These lamps shine on each other."))
    for cell, number in puzzle.clues.items():
        cells = (cell, *puzzle.board.neighbours(cell))
        beside = [near for near in cells if near == cell or near in white]
        broken += miscounted(lamps, beside, int(number), "count", "Lamps beside this number")
    if dark := tuple(sorted(white - lit)):
        broken.append(Broken("lit", dark, "These cells are not lit.", unfinished=True))
    return broken


GENRES = (
    Genre(
        id="akari",
        name="Akari",
        section="Popular",
        printed_as=("akari", "light up", "lightup", "bijutsukan"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=60, ragged=True), BlackNumbers(range(5)), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        impossible=impossible,
        tidy=shading_only,
    ),
)
