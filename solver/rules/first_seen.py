"""The first symbol along a line that has each symbol once, and blanks."""

from collections.abc import Sequence

from solver.engine.model import Lit, Rule
from solver.puzzle.board import Cell
from solver.rules.writing import Condition


class FirstSeen(Condition):
    """`first` and `blank` are indices of symbols. The blank comes after all others."""

    def __init__(self, rule: Rule, line: Sequence[Cell], first: int, blank: int) -> None:
        super().__init__(rule, line)
        self._first, self._blank, self._deepest = first, blank, len(line) - blank

    def narrow(self, options: list[int]) -> list[int]:
        first, blank = 1 << self._first, 1 << self._blank
        left, may_have_come, must_have_come = [], False, False
        for depth, own in enumerate(options):
            if must_have_come:
                own &= ~first
            elif not may_have_come:
                own &= first | blank if depth < self._deepest else first
            left.append(own)
            may_have_come |= bool(own & first)
            must_have_come |= depth == self._deepest or not own & blank
        return left

    def impose(self, literals: Sequence[Sequence[Lit]]) -> None:
        firsts, blanks = ([own[index] for own in literals] for index in (self._first, self._blank))
        self.rule.none_of(firsts[self._deepest + 1 :])
        for depth in range(self._deepest + 1):
            # Whatever else stands here, the clue's symbol has come before it.
            self.rule.any_of([blanks[depth], *firsts[: depth + 1]])
            for earlier in blanks[:depth]:
                self.rule.any_of([~firsts[depth], earlier])
