"""How many buildings are seen along a line, where each hides the lower ones behind it."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, permutations
from typing import NamedTuple

from solver.engine.model import Rule
from solver.puzzle.board import Cell
from solver.rules.sequences import follow
from solver.rules.tables import Table, row_of
from solver.rules.writing import Condition

_LONGEST_LISTED = 6


class _View(NamedTuple):
    highest: int = 0
    seen: int = 0
    passed: int = 0
    """Buildings so far, seen or hidden."""


def seen_from_end(rule: Rule, line: Sequence[Cell], tallest: int, count: int) -> Condition:
    """The line has each height from 1 to `tallest` once. The symbol after those is a blank."""

    def step(view: _View, height: int) -> _View | None:
        highest, seen, passed = view
        if height > tallest:
            return view
        if height > highest:
            return _View(height, seen + 1, passed + 1) if seen < count else None
        # Heights differ, so only so many can hide behind the highest.
        return _View(highest, seen, passed + 1) if height < highest and passed < highest else None

    rows = _rows_by_count(len(line), tallest).get(count, []) if len(line) <= _LONGEST_LISTED else None
    end = _View(tallest, count, tallest)
    return Table(rule, line, rows, lambda literals: follow(rule, literals, _View(), step, end.__eq__))


@cache
def _rows_by_count(length: int, tallest: int) -> dict[int, list[int]]:
    rows: dict[int, list[int]] = {}
    for heights in permutations(range(1, length + 1)):
        seen = set(accumulate((height for height in heights if height <= tallest), max))
        rows.setdefault(len(seen), []).append(row_of(heights))
    return rows
