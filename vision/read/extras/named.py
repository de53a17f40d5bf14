"""Joins what a title says of a Sudoku's extra rules to what its print shows."""

from collections.abc import Collection
from dataclasses import replace

from solver.clues import extras
from solver.puzzle.options import YES
from solver.puzzle.puzzle import Puzzle

_PRINT = {
    "extra region": ("shaded regions", {"extra region"}),
    "windows": ("shaded regions", {"extra region"}),
    "parity": ("odd or even cells", {"odd", "even"}),
    "dots": ("dots between cells", {"white dot", "black dot"}),
    "thermometer": ("thermometers", {"thermometer"}),
}
"""For each name in `vision.text.extra_names` that needs print: what that is called, and its rules."""


def with_named_rules(puzzle: Puzzle, named: Collection[str]) -> Puzzle:
    """Adds those that a name alone settles."""
    options = {option.key: YES for option in extras.OPTIONS if option.key in named}
    if "windows" in named and not extras.markings_of(puzzle, "extra region"):
        puzzle = replace(puzzle, markings=puzzle.markings | extras.windows(puzzle.board.height))
    return replace(puzzle, options={**puzzle.options, **options})


def missing_print(puzzle: Puzzle, named: Collection[str]) -> list[str]:
    """What the title promises and the reading lacks."""
    rules = extras.rules_in(puzzle)
    return [words for name, (words, own) in _PRINT.items() if name in named and own.isdisjoint(rules)]
