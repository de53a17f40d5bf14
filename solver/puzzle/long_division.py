"""The parts of a long division, from where its boxes stand.

      . .   the quotient
. - . . .   the divisor, a gap, and the dividend
    . .     then a product and what is left, in turn
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from solver.errors import InputError
from solver.puzzle.board import Cell

Row = tuple[Cell, ...]


class Subtraction(NamedTuple):
    factor: Cell
    """Its digit of the quotient."""
    top: Row
    product: Row
    brought: Row
    """The digits of the dividend that come down after it."""
    rest: Row
    """The difference, and then those digits. Leading zeros have no boxes, so the last may have none."""


class Division(NamedTuple):
    quotient: Row
    divisor: Row
    dividend: Row
    steps: tuple[Subtraction, ...]

    @property
    def numbers(self) -> list[Row]:
        """All but the remainder."""
        working = [*(step.product for step in self.steps), *(step.rest for step in self.steps[:-1])]
        return [self.quotient, self.divisor, self.dividend, *working]


def division_of(cells: Iterable[Cell]) -> Division:
    """Raises InputError if they are not laid out as one."""
    lines = [_numbers(list(line)) for _, line in groupby(sorted(cells), key=lambda cell: cell[0])]
    if len(lines) < 3:
        raise InputError("a long division needs a quotient, a dividend and a product, each on its own row")
    for index, line in enumerate(lines):
        if len(line) != 1 + (index == 1):
            wanted = "the divisor, a - and the dividend" if index == 1 else "one number, with no gap"
            raise InputError(f"row {line[0][0][0] + 1} must hold {wanted}")
    (quotient,), (divisor, dividend) = lines[:2]
    rows = [number for (number,) in lines[2:]]
    products, rests = rows[::2], [*rows[1::2], ()]
    ends = [*(product[-1][1] for product in products), dividend[-1][1]]
    if ends[0] != ends[-1] - len(quotient) + 1 or ends[0] < dividend[0][1]:
        raise InputError(
            f"row {products[0][0][0] + 1} must end under the dividend, as many places from its end "
            f"as the quotient has digits after its first ({len(quotient) - 1})"
        )
    steps: list[Subtraction] = []
    top = tuple(cell for cell in dividend if cell[1] <= ends[0])
    for product, rest, end, onward in zip(products, rests, ends, ends[1:], strict=False):
        if end > ends[-1] or (steps and end <= steps[-1].product[-1][1]):
            raise InputError(
                f"row {product[0][0] + 1} must end further right than the last product, under the dividend"
            )
        if rest and rest[-1][1] != onward:
            where = (
                "under the end of the dividend" if product is products[-1] else "where the row below it ends"
            )
            raise InputError(f"row {rest[0][0] + 1} must end {where}")
        brought = tuple(cell for cell in dividend if end < cell[1] <= onward)
        steps.append(Subtraction(quotient[end - ends[0]], top, product, brought, rest))
        top = rest
    return Division(quotient, divisor, dividend, tuple(steps))


def _numbers(line: list[Cell]) -> list[Row]:
    runs = groupby(enumerate(line), key=lambda pair: pair[1][1] - pair[0])
    return [tuple(cell for _, cell in run) for _, run in runs]
