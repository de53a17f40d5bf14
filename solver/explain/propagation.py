"""Deduction without search, which remembers the rules behind each thing it learns.

CP-SAT says what is forced but not how plainly. What follows here from few rules is what a person finds easy.
"""

from collections import deque
from copy import copy

from solver.engine.model import TRUE, Lit, Model, Rule

_Why = int
"""A set of rules, one bit each."""


class Propagation:
    def __init__(self, model: Model) -> None:
        self._budget = model.budget
        self._counts = list(model.counts)
        self._rules = list(dict.fromkeys(count.rule for count in self._counts if count.rule.name))
        bits = {rule: 1 << index for index, rule in enumerate(self._rules)}
        self._own = [bits.get(count.rule, 0) for count in self._counts]
        # Lists of twice the model's size are indexed by literal: a negation counts back from the end.
        self._counted_in: list[list[int]] = [[] for _ in range(2 * model.size)]
        self._enforces: dict[Lit, list[int]] = {}
        for index, count in enumerate(self._counts):
            for literal in count.literals:
                self._counted_in[literal].append(index)
            for literal in count.when:
                self._enforces.setdefault(literal, []).append(index)
        self._why: list[_Why | None] = [None] * (2 * model.size)
        # For each count: how many more of its literals may turn true or false, and why the others did.
        self._spare_true = [count.most for count in self._counts]
        self._spare_false = [len(count.literals) - count.least for count in self._counts]
        self._why_true = [0] * len(self._counts)
        self._why_false = [0] * len(self._counts)
        self._spent = [False] * len(self._counts)
        self._queue: deque[tuple[Lit, _Why]] = deque()
        self._failure: _Why | None = None
        self._learn(TRUE, 0)
        for index in range(len(self._counts)):
            self._examine(index)
        self._spread()

    @property
    def contradiction(self) -> list[Rule] | None:
        """Rules that cannot all hold, if deduction alone shows any."""
        return None if self._failure is None else self._named(self._failure)

    def reasons(self, literal: Lit) -> list[Rule] | None:
        """The rules from which `literal` follows directly, if it does."""
        why = self._why[literal]
        return None if why is None else self._named(why)

    def reasons_by_trial(self, literal: Lit) -> list[Rule] | None:
        """The rules that supposing the opposite of `literal` runs into, if it does."""
        trial = copy(self)
        trial._why, trial._spent, trial._queue = self._why[:], self._spent[:], deque()
        trial._spare_true, trial._spare_false = self._spare_true[:], self._spare_false[:]
        trial._why_true, trial._why_false = self._why_true[:], self._why_false[:]
        trial._learn(~literal, 0)
        trial._spread()
        return trial.contradiction

    def _named(self, why: _Why) -> list[Rule]:
        return [rule for index, rule in enumerate(self._rules) if why >> index & 1]

    def _learn(self, literal: Lit, why: _Why) -> None:
        if (against := self._why[~literal]) is not None:
            if self._failure is None:
                self._failure = why | against
        elif self._why[literal] is None:
            self._why[literal] = why
            self._queue.append((literal, why))

    def _spread(self) -> None:
        """Breadth first, so that each fact is reached by its shortest chain."""
        while self._queue and self._failure is None:
            self._budget.check()
            literal, why = self._queue.popleft()
            for held, spare, whys in (
                (literal, self._spare_true, self._why_true),
                (~literal, self._spare_false, self._why_false),
            ):
                for index in self._counted_in[held]:
                    spare[index] -= 1
                    if spare[index] >= -1:
                        whys[index] |= why
                        if spare[index] <= 0:
                            self._examine(index)
            for index in self._enforces.get(literal, ()):
                self._examine(index)

    def _examine(self, index: int) -> None:
        spare_true, spare_false = self._spare_true[index], self._spare_false[index]
        if spare_true > 0 and spare_false > 0:
            return
        count = self._counts[index]
        full = spare_true <= spare_false
        why = self._own[index] | (self._why_true if full else self._why_false)[index]
        undecided = []
        for condition in count.when:
            if (because := self._why[condition]) is None:
                undecided.append(condition)
            else:
                why |= because
        if min(spare_true, spare_false) < 0:
            if len(undecided) <= 1:
                self._learn(~(undecided[0] if undecided else TRUE), why)
        elif not undecided and not self._spent[index]:
            self._spent[index] = True
            for literal in count.literals:
                if self._why[literal] is None and self._why[~literal] is None:
                    self._learn(~literal if full else literal, why)
