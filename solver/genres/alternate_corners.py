"""Alternate Corners: a loop through every cell, with a circle at every second turn."""

from itertools import pairwise

from solver.checks.lines import Tracing, lines_only, no_full_loop, trace
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE
from solver.rules.paths import loop

RULES = {
    "loop": "Draw one loop that visits every cell once, moving between cells that share a side.",
    "circle": "The loop turns in every circle.",
    "alternate": "Between one circle and the next it turns exactly once.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    """Every straight stretch has a circle at just one end, so each step is given a sense: away from that."""
    line = loop(model, "loop", puzzle.board, everywhere=True)
    away: dict[tuple[Cell, Cell], Lit] = {pair: model.new() for pair in line.moves}
    for first, second in puzzle.board.sides:
        model.define.exactly(1, [away[first, second], away[second, first], ~line.steps[first][second]])
    for cell, steps in line.steps.items():
        circled = cell in puzzle.clues
        rule = model.clue("alternate", cell) if circled else model.rule("alternate", at=[cell])
        turn = model.clue("circle", cell)
        for ahead, step in steps.items():
            behind = (2 * cell[0] - ahead[0], 2 * cell[1] - ahead[1])
            if circled:
                turn.exactly(1, [step, steps.get(behind, FALSE)])
                rule.none_of([away[ahead, cell]])
            else:
                arrives = away.get((behind, cell), FALSE)
                rule.all_of([arrives], away[cell, ahead])
                rule.all_of([away[cell, ahead]], arrives, step)


def _turns(line: Tracing, cell: Cell) -> bool:
    rows = {row for row, _ in line.joined[cell]}
    return cell[0] in rows and len(rows) > 1


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    line, broken = trace(puzzle.board, marks, "loop")
    circles = puzzle.clues
    for cell in circles:
        if not line.room(cell) and not _turns(line, cell):
            broken.append(Broken("circle", (cell,), "The loop goes straight through this circle."))
    for piece in line.pieces:
        turns = [cell for cell in dict.fromkeys(piece) if cell in circles or _turns(line, cell)]
        for pair in pairwise(turns + turns[:1] if piece[0] == piece[-1] else turns):
            if all(cell in circles for cell in pair):
                broken.append(Broken("alternate", pair, "There is no turn between these circles."))
            elif not any(cell in circles for cell in pair):
                broken.append(Broken("alternate", pair, "There is no circle between these turns."))
    return broken + line.missed(puzzle.board.cells, "loop", "The loop does not visit these cells.")


GENRES = (
    Genre(
        id="alternate-corners",
        name="Alternate Corners",
        section="Paths and loops",
        printed_as=("alternate corners", "every second turn"),
        layout=Layout(Squares(max_size=30), Symbols((CIRCLE,)), marks=("polygons",)),
        build=build,
        check=check,
        rule_texts=RULES,
        impossible=lambda puzzle: no_full_loop(puzzle, "loop"),
        tidy=lines_only,
    ),
)
