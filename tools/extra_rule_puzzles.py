"""Makes Sudokus with extra rules, for the samples and for measuring the reader."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import product
from random import Random

from solver.clues import extras
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.options import YES
from solver.puzzle.places import Edge, Marking
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT

Numbers = dict[Cell, int]
SIDE, SECONDS = 9, 60


def _parity(puzzle: Puzzle, numbers: Numbers, random: Random) -> Puzzle:
    free = sorted(numbers.keys() - {cell for marking in puzzle.markings for cell in marking.cells})
    shapes = {Marking("odd" if numbers[cell] % 2 else "even", (cell,)) for cell in random.sample(free, 16)}
    return replace(puzzle, markings=puzzle.markings | shapes)


def _thermometers(puzzle: Puzzle, numbers: Numbers, random: Random) -> Puzzle:
    paths: list[list[Cell]] = []
    for bulb in random.sample(sorted(numbers), len(numbers)):
        used, path = {cell for path in paths for cell in path}, [bulb]
        while options := [
            (r, c)
            for r, c in puzzle.board.neighbours(path[-1], COMPASS_STEPS)
            if (r, c) not in used and 0 < numbers[r, c] - numbers[path[-1]] < 4
            # Two tubes that cross could be followed either way.
            if not {(r, path[-1][1]), (path[-1][0], c)} <= {*used, *path}
        ]:
            path.append(random.choice(options))
        if bulb not in used and len(path) > 2 and len(paths) < 6:
            paths.append(path)
    return replace(puzzle, markings=puzzle.markings | {Marking.of("thermometer", path) for path in paths})


def _dots(puzzle: Puzzle, numbers: Numbers) -> dict[Edge, str]:
    pairs = {Edge(*side): sorted(numbers[cell] for cell in side) for side in puzzle.board.sides}
    black = {edge: SPOT for edge, (low, high) in pairs.items() if high == 2 * low}
    return black | {edge: CIRCLE for edge, (low, high) in pairs.items() if high == low + 1}


def _some_dots(puzzle: Puzzle, numbers: Numbers, random: Random) -> Puzzle:
    white = [edge for edge, dot in _dots(puzzle, numbers).items() if dot == CIRCLE]
    return replace(puzzle, edges=dict.fromkeys(random.sample(white, len(white) * 2 // 3), CIRCLE))


def _all_dots(puzzle: Puzzle, numbers: Numbers, random: Random) -> Puzzle:
    return replace(puzzle, edges=_dots(puzzle, numbers), options={**puzzle.options, extras.ALL_DOTS.key: YES})


_FITTED: dict[str, Callable[[Puzzle, Numbers, Random], Puzzle]] = {
    "thermometers": _thermometers,
    "parity": _parity,
    "consecutive": _some_dots,
    "kropki": _all_dots,
}
"""The rules whose print is chosen to fit a solution."""
RULES = ("diagonals", "windows", "antiknight", *_FITTED)


def make(rules: Collection[str], seed: int, givens: int = 0) -> Puzzle:
    """With one solution, and with no more givens than it needs or than are asked for."""
    random, options = Random(seed), {option.key: YES for option in extras.OPTIONS if option.key in rules}
    markings = extras.windows(SIDE) if "windows" in rules else frozenset()
    puzzle = Puzzle("sudoku", ((EMPTY,) * SIDE,) * SIDE, options=options, markings=markings)
    start = dict(zip(product(range(3), repeat=2), random.sample("123456789", SIDE), strict=True))
    (solution,) = find_answers(puzzle.with_tokens(start), Budget.of(SECONDS), limit=1).found
    tokens = start | {(row, column): text for row, column, text in solution.written}
    for name in (name for name in _FITTED if name in rules):
        puzzle = _FITTED[name](puzzle, {cell: int(text) for cell, text in tokens.items()}, random)
    puzzle = puzzle.with_tokens(tokens)
    for cell in random.sample(sorted(tokens), len(tokens)):
        fewer = puzzle.with_tokens({cell: EMPTY})
        if len(fewer.clues) >= givens and len(find_answers(fewer, Budget.of(SECONDS), limit=2).found) == 1:
            puzzle = fewer
    return puzzle
