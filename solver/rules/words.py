"""Words that may lie in many places, and the letters that they put in cells."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.engine.model import FALSE, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle

_SHARE_FOR_A_START = 0.3
"""Of the time that is left."""

CellLetters = dict[Cell, dict[str, Lit]]


class Placement(NamedTuple):
    word: str
    cells: Sequence[Cell]
    chosen: Lit


def placements(puzzle: Puzzle, model: Model, word: str, places: Iterable[Sequence[Cell]]) -> list[Placement]:
    """One for each of the places that the printed letters leave open."""
    model.budget.check()
    printed = {} if model.explaining else puzzle.clues
    return [
        Placement(word, cells, model.new())
        for cells in places
        if all(printed.get(cell, letter) == letter for cell, letter in zip(cells, word, strict=True))
    ]


def show(puzzle: Puzzle, model: Model, cell: Cell, letters: Mapping[str, Lit]) -> None:
    """The cell holds its printed letter, under the rule `given`, or else its letter is part of the answer."""
    if puzzle.tokens[cell].isalpha():
        model.clue("given", cell).all_of([letters.get(puzzle.tokens[cell], FALSE)])
    else:
        for letter, literal in letters.items():
            model.mark(Atom("written", (cell,), letter), literal)


def spell(puzzle: Puzzle, model: Model, placed: Iterable[Placement], rule_name: str) -> CellLetters:
    """A cell holds a letter just when a chosen word puts it there. How many it may hold is left open."""
    letters: CellLetters = {cell: {} for cell in sorted(puzzle.board.cells)}
    putting: dict[tuple[Cell, str], list[Lit]] = defaultdict(list)
    for word, cells, chosen in placed:
        for cell, letter in zip(cells, word, strict=True):
            putting[cell, letter].append(chosen)
    rules = {cell: model.rule(rule_name, at=[cell]) for cell in letters}
    for (cell, letter), sources in putting.items():
        held = letters[cell][letter] = model.new()
        rules[cell].any_of(sources, held)
        rules[cell].none_of(sources, ~held)
    for cell, options in letters.items():
        show(puzzle, model, cell, options)
    return letters


def begin_with(
    model: Model, departs: Lit, letters: CellLetters, find: Callable[[Budget], Mapping[Cell, str]]
) -> None:
    """Have the search try the letters from `find` first. No answer is ruled out, even if they are wrong.

    `departs` must be the model's first variable, which the search sets false before it touches another.
    """
    if model.explaining:
        return
    layout = find(model.budget.at_most(model.budget.seconds_left * _SHARE_FOR_A_START))
    for cell, options in letters.items():
        wanted = [held if letter == layout.get(cell) else ~held for letter, held in options.items()]
        model.define.all_of(wanted, ~departs)
