"""Checks of a crossword in which each number stands for a different letter."""

from collections import defaultdict
from dataclasses import replace
from string import ascii_uppercase

from solver.checks.cells import filled_in
from solver.engine.results import Broken
from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle


def numbered(puzzle: Puzzle) -> dict[Cell, str]:
    return {cell: token for cell, token in puzzle.clues.items() if token.isdecimal()}


def require_code(puzzle: Puzzle) -> None:
    if blank := puzzle.board.cells - puzzle.clues.keys():
        raise InputError(
            f"{named(min(blank), puzzle.board)}: a cell needs a number or a letter, or # if black"
        )
    if not numbered(puzzle):
        raise InputError("the grid has no numbers to decode")


def decoded(puzzle: Puzzle, marks: Marks) -> tuple[dict[Cell, str], list[Broken]]:
    """The letter in each cell, and what breaks the rules `code`, `distinct` and `given`."""
    numbers = numbered(puzzle)
    blanked = puzzle.with_tokens(dict.fromkeys(numbers, EMPTY))
    values, broken = filled_in(blanked, marks, tuple(ascii_uppercase), "code")
    key = {cell: (number, values[cell]) for cell, number in numbers.items() if cell in values}
    for rule, side, fault in (("code", 0, "stands for"), ("distinct", 1, "is written for")):
        partners = defaultdict(set)
        for pair in key.values():
            partners[pair[side]].add(pair[1 - side])
        for symbol in (symbol for symbol, others in partners.items() if len(others) > 1):
            cells = tuple(cell for cell, pair in key.items() if pair[side] == symbol)
            broken.append(Broken(rule, cells, f"{symbol} {fault} {' and '.join(sorted(partners[symbol]))}."))
    return values, broken


def with_key_applied(puzzle: Puzzle, marks: Marks) -> Marks:
    """The answer is the key, so a letter need be written at only one of its number's cells."""
    numbers = numbered(puzzle)
    key = {numbers[r, c]: text for r, c, text in marks.written if (r, c) in numbers and text.isalpha()}
    done = {(r, c) for r, c, _ in marks.written}
    implied = ((*cell, key[number]) for cell, number in numbers.items() if number in key and cell not in done)
    return replace(marks, written=tuple(sorted((*marks.written, *implied))))
