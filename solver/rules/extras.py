"""A Sudoku's extra rules as constraints."""

from collections.abc import Callable
from itertools import pairwise

from solver.clues import extras
from solver.engine.model import Lit, Model, Rule
from solver.puzzle.places import Edge
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT
from solver.rules.latin import once_each
from solver.rules.writing import Written

Relation = Callable[[int, int], bool]
_DOTS: dict[str, Relation] = {
    CIRCLE: lambda first, second: abs(first - second) == 1,
    SPOT: lambda first, second: first == 2 * second or second == 2 * first,
}
_KNIGHT_STEPS = ((1, -2), (1, 2), (2, -1), (2, 1))
"""Downward only, so that each pair comes once."""


def obey_extra_rules(model: Model, puzzle: Puzzle, written: Written, symbols: tuple[str, ...]) -> None:
    numbers, board = extras.numbers_for(symbols), puzzle.board
    for cells in extras.diagonals_of(puzzle):
        once_each(model.rule("diagonal", at=cells), written, cells, len(symbols))
    for region in extras.markings_of(puzzle, "extra region"):
        once_each(model.clue(region.name, region), written, region.cells, len(symbols))
    for shape in extras.markings_of(puzzle, *extras.PARITIES):
        literals = zip(numbers, written[shape.cells[0]], strict=True)
        model.clue(shape.name, shape).none_of(lit for n, lit in literals if n % 2 != (shape.name == "odd"))
    for thermometer in extras.markings_of(puzzle, "thermometer"):
        rule = model.clue(thermometer.name, thermometer)
        for lower, higher in pairwise(thermometer.cells):
            _relate(rule, written[lower], written[higher], numbers, lambda first, second: first < second)
    for edge, dot in puzzle.edges.items():
        rule = model.clue(extras.DOT_RULES[dot], edge)
        _relate(rule, written[edge.first], written[edge.second], numbers, _DOTS[dot])
    if extras.is_on(puzzle, extras.ALL_DOTS):
        barred = [_DOTS[dot] for dot in {CIRCLE, *puzzle.edges.values()}]
        for side in (side for side in board.sides if Edge(*side) not in puzzle.edges):
            rule, (one, other) = model.rule("no dot", at=side), (written[cell] for cell in side)
            for first, literal in zip(numbers, one, strict=True):
                pairs = zip(numbers, other, strict=True)
                rule.none_of((lit for n, lit in pairs if any(fits(first, n) for fits in barred)), literal)
    if extras.is_on(puzzle, extras.ANTIKNIGHT):
        for cell in sorted(board.cells):
            for far in board.neighbours(cell, _KNIGHT_STEPS):
                rule = model.rule("antiknight", at=(cell, far))
                for both in zip(written[cell], written[far], strict=True):
                    rule.at_most_one(both)


def _relate(rule: Rule, one: list[Lit], other: list[Lit], numbers: range, fits: Relation) -> None:
    """Stated from both sides, so that a number with no partner is struck out with no search."""
    for index, number in enumerate(numbers):
        rule.any_of([lit for n, lit in zip(numbers, other, strict=True) if fits(number, n)], one[index])
        rule.any_of([lit for n, lit in zip(numbers, one, strict=True) if fits(n, number)], other[index])
