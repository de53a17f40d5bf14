"""The digits of the sum, and which of them each claim speaks of."""

from itertools import groupby

from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.claims import NEIGHBOURS, NO_CLAIM, subjects_of
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.segments import Display, displays_of

# A claim is tried with every value of its digits.
MOST_SUBJECTS = 3
_STEPS = {"x": (0, 0), "l": (0, 1), "r": (0, -1), "u": (-1, 0), "d": (1, 0)}
"""In rows, and in places from the units."""


def numbers_of(puzzle: Puzzle) -> list[list[Display]]:
    """The last is the total."""
    numbers = [list(row) for _, row in groupby(displays_of(puzzle.clues), key=lambda digit: digit[0][0])]
    if len(numbers) < 3:
        raise InputError("the sum needs at least three rows of digits: two to add, and their total")
    columns = [digit[0][1] for digit in max(numbers, key=len)]
    for number in numbers:
        if [digit[0][1] for digit in number] != columns[-len(number) :]:
            raise InputError(
                f"the number from {short_name(number[0][0])} is out of line; units go under units"
            )
    return numbers


def claims_of(puzzle: Puzzle) -> dict[Cell, dict[str, Display]]:
    """For each segment with a claim, its own digit `x` and the others that it names."""
    numbers = numbers_of(puzzle)
    at = {(row, place): digit for row, own in enumerate(numbers) for place, digit in enumerate(own[::-1])}
    claims = {}
    for (row, place), digit in at.items():
        for cell in (cell for cell in digit if puzzle.clues[cell] != NO_CLAIM):
            letters = dict.fromkeys(("x", *subjects_of(puzzle.clues[cell])))
            places = {name: (row + _STEPS[name][0], place + _STEPS[name][1]) for name in letters}
            where = f"the claim at {short_name(cell)}"
            if absent := [name for name in letters if places[name] not in at]:
                raise InputError(f"{where} speaks of {NEIGHBOURS[absent[0]]}, but no digit stands there")
            if len(letters) > MOST_SUBJECTS:
                raise InputError(f"{where} speaks of more than {MOST_SUBJECTS - 1} neighbours")
            claims[cell] = {name: at[places[name]] for name in letters}
    return claims
