"""A condition whose cells have few enough ways to be filled that all can be listed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_

from solver.engine.model import Lit, Rule
from solver.puzzle.board import Cell
from solver.rules.writing import Condition

_WIDTH = 16
"""Bits for each cell's candidates. A row of a table is these side by side, so one `&` tests it."""
_ALL = (1 << _WIDTH) - 1
# Beyond this, a variable for each row costs more than the rule's own constraints.
_MOST_ROWS_IMPOSED = 24
# Hints see more in rows, which know that numbers in a line differ.
_MOST_ROWS_EXPLAINED = 150


def row_of(numbers: Iterable[int]) -> int:
    """They count from 1."""
    return sum(1 << (_WIDTH * place + number - 1) for place, number in enumerate(numbers))


class Table(Condition):
    """`state` imposes the rule without the rows, which are None where they are too many to list."""

    def __init__(
        self,
        rule: Rule,
        cells: Sequence[Cell],
        rows: Sequence[int] | None,
        state: Callable[[Sequence[Sequence[Lit]]], None],
    ) -> None:
        super().__init__(rule, cells)
        self.narrows = rows is not None
        self._rows, self._state = rows or (), state
        self._shifts = range(0, _WIDTH * len(cells), _WIDTH)

    def narrow(self, options: list[int]) -> list[int]:
        barred = ~sum(map(int.__lshift__, options, self._shifts))
        self._rows = [row for row in self._rows if not row & barred]
        used = reduce(or_, self._rows, 0)
        return [used >> shift & _ALL for shift in self._shifts]

    def impose(self, literals: Sequence[Sequence[Lit]]) -> None:
        model = self.rule.model
        most = _MOST_ROWS_EXPLAINED if model.explaining else _MOST_ROWS_IMPOSED
        if not self.narrows or len(self._rows) > most:
            return self._state(literals)
        chosen = {row: model.new() for row in self._rows}
        for own, shift in zip(literals, self._shifts, strict=True):
            having: dict[int, list[Lit]] = defaultdict(list)
            for row, literal in chosen.items():
                having[(row >> shift & _ALL).bit_length() - 1].append(literal)
            for index, rows in having.items():
                self.rule.exactly(1, [~own[index], *rows])
            if model.explaining:
                self.rule.none_of(literal for index, literal in enumerate(own) if index not in having)
        return None
