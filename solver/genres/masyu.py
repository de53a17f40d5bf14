"""Masyu: one loop, straight through the white circles and turning in the black ones."""

from solver.checks.lines import Tracing, lines_only, trace
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT
from solver.rules.paths import Line, loop

RULES = {
    "loop": "Draw one loop through every circle, moving between cells that share a side.",
    "white": "It goes straight through a white circle, and turns in the cell before or the cell after.",
    "black": "It turns in a black circle, and goes straight through the cell before and the cell after.",
}
WORDING = Wording(
    {
        "black": "The loop turns at {subject} and runs straight for two cells each way: {since}{found}",
        "white": "The loop goes straight through {subject} and turns next to it: {since}{found}",
        "loop": "The loop passes every circle, and never stops or branches: {since}{found}",
    }
)


def _arm(line: Line, cell: Cell, way: Cell) -> tuple[Lit, Lit]:
    """The first two steps from a cell in one direction."""
    near, far = ((cell[0] + way[0] * steps, cell[1] + way[1] * steps) for steps in (1, 2))
    return line.steps[cell].get(near, FALSE), line.steps.get(near, {}).get(far, FALSE)


def build(puzzle: Puzzle, model: Model) -> None:
    line = loop(model, "loop", puzzle.board, everywhere=False)
    for cell, token in puzzle.clues.items():
        model.clue("loop", cell).all_of([line.visits[cell]])
        rule = model.clue("white" if token == CIRCLE else "black", cell)
        up, right, down, left = (_arm(line, cell, way) for way in SIDE_STEPS)
        for (ahead, further_ahead), (behind, further_behind) in ((up, down), (left, right)):
            if token == CIRCLE:
                rule.same(ahead, behind)
                rule.any_of([~further_ahead, ~further_behind], ahead)
            else:
                rule.exactly(1, [ahead, behind])
                rule.all_of([further_ahead], ahead)
                rule.all_of([further_behind], behind)


def _is_straight(line: Tracing, cell: Cell) -> bool | None:
    """None until the line both enters the cell and leaves it."""
    if line.room(cell):
        return None
    first, second = line.joined[cell]
    return first[0] == second[0] or first[1] == second[1]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    line, broken = trace(puzzle.board, marks, "loop")
    for cell, token in puzzle.clues.items():
        here = _is_straight(line, cell)
        beside = [_is_straight(line, near) for near in line.joined.get(cell, ())]
        if token == CIRCLE and here is False:
            broken.append(Broken("white", (cell,), "The loop turns in this white circle."))
        elif token == CIRCLE and beside == [True, True]:
            broken.append(Broken("white", (cell,), "The loop turns on neither side of this white circle."))
        elif token == SPOT and here:
            broken.append(Broken("black", (cell,), "The loop goes straight through this black circle."))
        elif token == SPOT and False in beside:
            broken.append(Broken("black", (cell,), "The loop turns next to this black circle."))
    return broken + line.missed(puzzle.clues, "loop", "The loop does not visit these circles.")


GENRES = (
    Genre(
        id="masyu",
        name="Masyu",
        section="Popular",
        printed_as=("masyu", "mashu"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=50), Symbols((CIRCLE, SPOT)), marks=("polygons",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        tidy=lines_only,
    ),
)
