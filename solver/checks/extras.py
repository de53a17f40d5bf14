"""The check of a Sudoku's extra rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from solver.checks.cells import repeats
from solver.clues import extras
from solver.engine.results import Broken
from solver.puzzle.board import Cell
from solver.puzzle.places import Edge
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT


def extra_faults(puzzle: Puzzle, values: Mapping[Cell, str], symbols: tuple[str, ...]) -> list[Broken]:
    if not extras.rules_in(puzzle):
        return []
    worth = dict(zip(symbols, extras.numbers_for(symbols), strict=True))
    numbers = {cell: worth[symbol] for cell, symbol in values.items() if symbol in worth}
    return [*_repeats(puzzle, values), *_grey_shapes(puzzle, numbers), *_dots(puzzle, numbers)]


def _repeats(puzzle: Puzzle, values: Mapping[Cell, str]) -> Iterator[Broken]:
    for cells in extras.diagonals_of(puzzle):
        yield from repeats(values, cells, "diagonal", "diagonal")
    for region in extras.markings_of(puzzle, "extra region"):
        for fault in repeats(values, region.cells, region.name, "shaded region"):
            yield replace(fault, clues=(region,))
    for one, other in combinations(sorted(values), 2) if extras.is_on(puzzle, extras.ANTIKNIGHT) else ():
        if values[one] == values[other] and abs((one[0] - other[0]) * (one[1] - other[1])) == 2:
            message = f"These cells are a knight's move apart, and both hold {values[one]}."
            yield Broken("antiknight", (one, other), message)


def _grey_shapes(puzzle: Puzzle, numbers: Mapping[Cell, int]) -> Iterator[Broken]:
    for shape in extras.markings_of(puzzle, *extras.PARITIES):
        number = numbers.get(shape.cells[0])
        if number is not None and ("odd" if number % 2 else "even") != shape.name:
            yield Broken(shape.name, shape.cells, f"{number} is not {shape.name}.", clues=(shape,))
    for thermometer in extras.markings_of(puzzle, "thermometer"):
        filled = [(step, cell) for step, cell in enumerate(thermometer.cells) if cell in numbers]
        for (near, lower), (far, higher) in combinations(filled, 2):
            if numbers[higher] - numbers[lower] < far - near:
                message = (
                    f"This thermometer cannot rise at each step from {numbers[lower]} to {numbers[higher]}."
                )
                yield Broken(thermometer.name, (lower, higher), message, clues=(thermometer,))
                break


def _dots(puzzle: Puzzle, numbers: Mapping[Cell, int]) -> Iterator[Broken]:
    are_all_given, has_black = extras.is_on(puzzle, extras.ALL_DOTS), SPOT in puzzle.edges.values()
    for side in (side for side in puzzle.board.sides if side[0] in numbers and side[1] in numbers):
        edge, (low, high) = Edge(*side), sorted(numbers[cell] for cell in side)
        dot = puzzle.edges.get(edge)
        if dot == CIRCLE and high != low + 1:
            yield Broken("white dot", side, f"{low} and {high} do not differ by 1.", clues=(edge,))
        elif dot == SPOT and high != 2 * low:
            yield Broken("black dot", side, f"{high} is not twice {low}.", clues=(edge,))
        elif dot is None and are_all_given and (high == low + 1 or (has_black and high == 2 * low)):
            yield Broken("no dot", side, f"{low} and {high} would have a dot between them.")
