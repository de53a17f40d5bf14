"""Slitherlink: one loop from dot to dot, with as many sides round each number as it says."""

from solver.checks.fences import trace_fence, walls_only
from solver.clues.grids import Dots
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.fences import at_a_dot, round_a_number
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.fences import sides_round
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.fences import fence

RULES = {
    "loop": "Draw one loop along the sides of the cells. It never touches or crosses itself.",
    "count": "A number says how many sides of its cell are on the loop.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    on_loop = fence(model, "loop", puzzle.board)
    for cell, number in puzzle.clues.items():
        model.clue("count", cell).exactly(int(number), [on_loop[side] for side in sides_round(cell)])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    drawn, is_closed, broken = trace_fence(puzzle.board, marks, "loop")
    for cell, number in puzzle.clues.items():
        if (count := len(drawn.intersection(sides_round(cell)))) != int(number):
            message = f"The line runs along {count} of the sides of this {number}."
            broken.append(Broken("count", (cell,), message, unfinished=count < int(number) and not is_closed))
    return broken


GENRES = (
    Genre(
        id="slitherlink",
        name="Slitherlink",
        section="Popular",
        printed_as=("slitherlink", "slither link", "fences", "loop the loop", "loopy"),
        known_by_layout=True,
        layout=Layout(Dots(max_size=50), Numbers(range(4)), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"loop": at_a_dot, "count": round_a_number}),
        tidy=walls_only,
    ),
)
