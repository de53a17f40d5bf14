"""How many buildings are seen along a line, where each hides the lower ones behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.engine.model import Lit, Rule
from solver.rules.sequences import follow


class _View(NamedTuple):
    highest: int = 0
    seen: int = 0
    passed: int = 0
    """Buildings so far, seen or hidden."""


def seen_from_end(rule: Rule, line: Sequence[Sequence[Lit]], tallest: int, count: int) -> None:
    """The line has each height from 1 to `tallest` once. A cell's literal after those is for a blank."""

    def step(view: _View, height: int) -> _View | None:
        highest, seen, passed = view
        if height > tallest:
            return view
        if height > highest:
            return _View(height, seen + 1, passed + 1) if seen < count else None
        # Heights differ, so only so many can hide behind the highest.
        return _View(highest, seen, passed + 1) if height < highest and passed < highest else None

    follow(rule, line, _View(), step, lambda view: view == (tallest, count, tallest))
