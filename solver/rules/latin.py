"""Symbols written in cells, once each to a group."""

from collections.abc import Iterable, Sequence

from solver.atoms import Atom
from solver.board import Cell
from solver.model import Lit, Model, Rule
from solver.puzzle import Puzzle

Written = dict[Cell, dict[str, Lit]]


def write(model: Model, puzzle: Puzzle, symbols: Sequence[str], rule_name: str) -> Written:
    """One symbol in every cell. Those in cells with no clue are the answer."""
    written: Written = {}
    for cell in sorted(puzzle.board.cells):
        written[cell] = {symbol: model.new() for symbol in symbols}
        model.rule(rule_name, at=[cell]).exactly(1, written[cell].values())
        for symbol, literal in written[cell].items():
            if cell not in puzzle.clues:
                atom = Atom("written", (cell,), symbol)
                model.marks[atom] = model.answer[atom] = literal
    return written


def once_each(rule: Rule, written: Written, group: Iterable[Cell]) -> None:
    for literals in zip(*(written[cell].values() for cell in group), strict=True):
        rule.exactly(1, literals)
