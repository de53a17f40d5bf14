"""Futoshiki, or Unequal: a Latin square with inequalities between neighbours."""

from solver.checks.latin import filled_without_repeats
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.clues.on_lines import OnEdges
from solver.engine.budget import Budget
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.engine.trials import first_solvable
from solver.errors import InputError
from solver.explain.phrases import Phrases
from solver.explain.steps import Step
from solver.explain.telling import known
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.places import Edge, short_name
from solver.puzzle.puzzle import Puzzle
from solver.rules.latin import latin_square, lines_of

RULES = {
    "cell": "Write a number in each empty cell, from 1 to the width of the board. "
    "A board of ten may run from 0 to 9.",
    "given": "The printed numbers stay as they are.",
    "row": "Each row has every number once.",
    "column": "Each column has every number once.",
    "sign": "A sign between two cells points at the one with the smaller number.",
}
TEN = 10
_LOWEST = Option("lowest", "number", "Lowest number", numbers=range(2))
"""Set only during the trial."""


def lowest_numbers(puzzle: Puzzle) -> tuple[str, ...]:
    """Those that the print allows, the usual one first."""
    printed = set(puzzle.clues.values())
    if puzzle.board.height != TEN or not printed or str(TEN) in printed:
        return ("1",)
    return ("0",) if "0" in printed else (puzzle.option(_LOWEST),) if puzzle.option(_LOWEST) else ("1", "0")


def numbers_of(puzzle: Puzzle, budget: Budget | None = None) -> list[str]:
    lowest, *others = lowest_numbers(puzzle)
    first = int(first_solvable(puzzle, _LOWEST, (lowest, *others), budget) if others else lowest)
    return [str(first + step) for step in range(puzzle.board.height)]


def signs_of(puzzle: Puzzle) -> list[tuple[Edge, Cell, Cell]]:
    """Each with its smaller cell, and then its larger."""
    return [
        (edge, edge.first, edge.second) if sign == "<" else (edge, edge.second, edge.first)
        for edge, sign in puzzle.edges.items()
    ]


def validate(puzzle: Puzzle) -> None:
    if {"0", str(TEN)} <= set(puzzle.clues.values()):
        raise InputError("the numbers run from 0 to 9 or from 1 to 10, but the board has both 0 and 10")


def impossible(puzzle: Puzzle) -> Broken | None:
    faults = [_too_steep(puzzle, int(lowest)) for lowest in lowest_numbers(puzzle)]
    return faults[0] if all(faults) else None


def _too_steep(puzzle: Puzzle, lowest: int) -> Broken | None:
    """Follows the signs upward from the lowest and from the givens. A ring of signs climbs without end."""
    side, signs = puzzle.board.height, signs_of(puzzle)
    givens = {cell: int(token) + 1 - lowest for cell, token in puzzle.clues.items()}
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
    written = latin_square(model, puzzle, numbers_of(puzzle, model.budget), lines_of(puzzle.board))
    for edge, smaller, larger in signs_of(puzzle):
        rule = model.clue("sign", edge)
        for index in range(side):
            rule.any_of(written[larger][index + 1 :], written[smaller][index])
            rule.any_of(written[smaller][:index], written[larger][index])


def tell_sign(step: Step, words: Phrases) -> str:
    smaller, larger = next(cells for edge, *cells in signs_of(words.puzzle) if edge == step.rule.clue)
    cell = step.found[-1].cell
    other, than = (smaller, "larger") if cell == larger else (larger, "smaller")
    text = f"{short_name(cell)} is {than} than {short_name(other)}"
    if there := known(step, words, [fact for fact in step.premises if fact.cell != other]):
        text += (
            f", {there.replace(f' and {short_name(other)} ', ' and ').replace(short_name(other), 'which')}"
        )
    if here := known(step, words, [fact for fact in step.premises if fact.cell == other]):
        text += f", and {here}"
    return f"{text}, so {words.state(step.found)}".replace(f" {short_name(cell)} ", " it ")


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    values, broken = filled_without_repeats(puzzle, marks, numbers_of(puzzle), lines_of(board))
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
            Squares(max_size=12, square=True),
            Numbers("side", zero_for_ten=True),
            OnEdges("<", ">"),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"sign": tell_sign}),
        validate=validate,
        writable=numbers_of,
        impossible=impossible,
    ),
)
