"""Futoshiki, or Unequal: a Latin square with inequalities between neighbours."""

from solver.checks.latin import filled_without_repeats
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.clues.on_lines import OnEdges
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.places import Edge
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import latin_square, lines_of, numbers_to

RULES = {
    "cell": "Write a number in each empty cell, from 1 to the width of the board.",
    "given": "The printed numbers stay as they are.",
    "row": "Each row has every number once.",
    "column": "Each column has every number once.",
    "sign": "A sign between two cells points at the one with the smaller number.",
}


def signs_of(puzzle: Puzzle) -> list[tuple[Edge, Cell, Cell]]:
    """Each with its smaller cell, and then its larger."""
    return [
        (edge, edge.first, edge.second) if sign == "<" else (edge, edge.second, edge.first)
        for edge, sign in puzzle.edges.items()
    ]


def impossible(puzzle: Puzzle) -> Broken | None:
    """Follows the signs upward from 1 and from the givens. A ring of signs climbs without end."""
    side, signs = puzzle.board.height, signs_of(puzzle)
    givens = {cell: int(token) for cell, token in puzzle.clues.items()}
    least = dict(givens)
    chains: dict[Cell, tuple[Edge, ...]] = {}
    while rising := [sign for sign in signs if least.get(sign[1], 1) >= least.get(sign[2], 1)]:
        for edge, smaller, larger in rising:
            if (number := least.get(smaller, 1) + 1) > least.get(larger, 1):
                least[larger], chains[larger] = number, (*chains.get(smaller, ()), edge)
            if number > givens.get(larger, side):
                chain = tuple(dict.fromkeys(chains[larger]))
                cells = tuple(sorted({cell for link in chain for cell in link.cells}))
                return Broken("sign", cells, "No numbers can rise as these signs say.", clues=chain)
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    side = puzzle.board.height
    written = latin_square(model, puzzle, numbers_to(side), lines_of(puzzle.board))
    for edge, smaller, larger in signs_of(puzzle):
        rule = model.clue("sign", edge)
        for index in range(side):
            rule.any_of(written[larger][index + 1 :], written[smaller][index])
            rule.any_of(written[smaller][:index], written[larger][index])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    values, broken = filled_without_repeats(puzzle, marks, numbers_to(board.height), lines_of(board))
    for edge, smaller, larger in signs_of(puzzle):
        if smaller in values and larger in values and int(values[smaller]) >= int(values[larger]):
            message = f"The sign points at {values[smaller]}, which is not less than {values[larger]}."
            broken.append(Broken("sign", edge.cells, message, clues=(edge,)))
    return broken


GENRES = (
    Genre(
        id="futoshiki",
        name="Futoshiki",
        section="Popular",
        printed_as=("futoshiki", "hutoshiki", "unequal", "more or less"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=12, square=True), Numbers("side"), OnEdges("<", ">"), marks=("written",)
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        impossible=impossible,
    ),
)
