"""Deduction without search, which keeps the cause of each thing it learns.

CP-SAT says what is forced but not how plainly. What follows here from few rules is what a person finds easy,
so facts are learnt cheapest first.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count as numbered
from math import inf
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.engine.model import FALSE, OWN_MARKS, TRUE, Count, Lit, Rule

GIVEN, CELL = "given", "cell"
"""The rules that a printed symbol stays, and that a cell holds one symbol. Neither takes any thought."""
RULE_COST = 3
"""Of using a rule, where looking at a given or at one's own mark costs 1."""
_FACTS_BETWEEN_CHECKS = 256

_Effort = int
"""A set of the rules that a fact rests on, one bit each, so that what two premises share is paid for once."""


class Cause(NamedTuple):
    premises: Sequence[Lit]
    counts: Sequence[Count] = ()
    """One, or those that make a pattern."""
    full: bool = False
    """The count has all that it may have. Otherwise it needs all that is left."""
    pattern: str = ""
    places: Sequence[Lit] = ()
    """Where the marks of a locked set may lie."""
    trial: "Mapping[Lit, Cause] | None" = None
    """What follows from the opposite, from that supposition itself down to `FALSE`."""

    @property
    def rules(self) -> list[Rule]:
        inner = (count for cause in (self.trial or {}).values() for count in cause.counts)
        rules = dict.fromkeys(count.rule for count in (*self.counts, *inner) if count.rule.name)
        return sorted(rules, key=lambda rule: rule.name == CELL) if self.trial else list(rules)

    @property
    def is_chain(self) -> bool:
        """A supposition within one clue is only a way to see what that clue allows."""
        if not self.trial or len(rules := self.rules) < 2:
            return False
        return rules[0].clue is None or rules[1].name != CELL


def support(causes: Mapping[Lit, Cause], literals: Iterable[Lit]) -> set[Lit]:
    """These literals and all that they rest on, as far as `causes` tells."""
    reached, waiting = set(), list(literals)
    while waiting:
        if (literal := waiting.pop()) not in reached:
            reached.add(literal)
            if literal in causes:
                waiting += causes[literal].premises
    return reached


def last_rule(causes: Mapping[Lit, Cause], literal: Lit) -> Rule | None:
    """The named rule nearest to the conclusion."""
    waiting, seen = [literal], {literal}
    for each in waiting:
        if rules := causes[each].rules:
            return rules[0]
        waiting += [premise for premise in causes[each].premises if premise not in seen]
        seen.update(causes[each].premises)
    return None


class Propagation:
    def __init__(self, counts: Sequence[Count], budget: Budget) -> None:
        self.counts, self._budget = counts, budget
        self.causes: dict[Lit, Cause] = {}
        """What is known, in the order that it was learnt. `FALSE` is a contradiction."""
        self.counted_in: dict[Lit, list[int]] = defaultdict(list)
        self._enforces: dict[Lit, list[int]] = defaultdict(list)
        for index, count in enumerate(counts):
            for literal in count.literals:
                self.counted_in[literal].append(index)
            for literal in count.when:
                self._enforces[literal].append(index)
        # For each count: how many more of its literals may turn true, and how many false.
        self.spare_true = [count.most for count in counts]
        self.spare_false = [len(count.literals) - count.least for count in counts]
        self._efforts: dict[Lit, _Effort] = {}
        self._bits: dict[Rule, _Effort] = {}
        self._next_bit = self._at_sight = 0
        self._waiting: list[tuple[int, int, _Effort, Sequence[Lit], Cause]] = []
        self._turn = numbered()
        self._settle(TRUE, 0, Cause(()))
        for index in range(len(counts)):
            if self.spare_true[index] <= 0 or self.spare_false[index] <= 0:
                self._examine(index)

    def contradiction(self) -> list[Rule] | None:
        """Rules that cannot all hold, if deduction alone shows any."""
        self.spread()
        if FALSE not in self.causes:
            return None
        return [rule for literal in support(self.causes, [FALSE]) for rule in self.causes[literal].rules]

    def cost(self, literal: Lit) -> int:
        return self._price(self._efforts[literal])

    def is_open(self, literal: Lit) -> bool:
        return literal not in self.causes and ~literal not in self.causes

    def spread(self, goals: Container[Lit] = (), ceiling: float = inf, margin: int = 0) -> list[Lit]:
        """Learn all that costs up to `ceiling`, or up to `margin` more than the first goal. Returns goals."""
        reached: list[Lit] = []
        waiting, causes = self._waiting, self.causes
        while waiting and waiting[0][0] <= ceiling and FALSE not in causes:
            cost, _, effort, literals, cause = heappop(waiting)
            for literal in literals:
                if literal not in causes and ~literal not in causes:
                    self._settle(literal, effort, cause)
                    if literal in goals:
                        reached.append(literal)
                        ceiling = min(ceiling, cost + margin)
                    if not len(causes) % _FACTS_BETWEEN_CHECKS:
                        self._budget.check()
        return reached

    def offer(self, literals: Sequence[Lit], cause: Cause, difficulty: int) -> None:
        """What was found by other means, which are as hard as using this many more rules."""
        effort = self._new_bits(difficulty) | self._effort_of(cause.premises)
        for rule in cause.rules:
            effort |= self._bit(rule)
        heappush(self._waiting, (self._price(effort), next(self._turn), effort, literals, cause))

    def refute(self, supposed: Lit, ceiling: float) -> Cause | None:
        """Why `supposed` is false, if a chain that costs up to `ceiling` shows it."""
        self._budget.check()
        kept = self.causes, self.spare_true, self.spare_false, self._efforts, self._waiting
        known = self.causes
        self.causes, self.spare_true, self.spare_false = dict(known), self.spare_true[:], self.spare_false[:]
        self._efforts, self._waiting = {}, []
        try:
            self._settle(supposed, 0, Cause(()))
            self.spread(ceiling=ceiling)
            learnt = self.causes
        finally:
            self.causes, self.spare_true, self.spare_false, self._efforts, self._waiting = kept
        if FALSE not in learnt:
            return None
        new = dict(list(learnt.items())[len(known) :])
        used = support(new, [FALSE])
        return Cause(sorted(used - new.keys()), trial={lit: new[lit] for lit in new if lit in used})

    def open_literals(self, index: int) -> Iterator[Lit]:
        return filter(self.is_open, self.counts[index].literals)

    def _price(self, effort: _Effort) -> int:
        return RULE_COST * effort.bit_count() - (RULE_COST - 1) * (effort & self._at_sight).bit_count()

    def _new_bits(self, number: int) -> _Effort:
        self._next_bit += number
        return (1 << number) - 1 << self._next_bit - number

    def _bit(self, rule: Rule) -> _Effort:
        if (bit := self._bits.get(rule)) is None:
            bit = self._bits[rule] = self._new_bits(1) if rule.name else 0
            if rule.name in (GIVEN, OWN_MARKS):
                self._at_sight |= bit
        return bit

    def _effort_of(self, literals: Iterable[Lit]) -> _Effort:
        effort, efforts = 0, self._efforts
        for literal in literals:
            effort |= efforts.get(literal, 0)
        return effort

    def _settle(self, literal: Lit, effort: _Effort, cause: Cause) -> None:
        self.causes[literal], self._efforts[literal] = cause, effort
        for held, spare in ((literal, self.spare_true), (~literal, self.spare_false)):
            for index in self.counted_in.get(held, ()):
                spare[index] -= 1
                # A count that is at both of its limits has nothing left to decide.
                if spare[index] == -1 or (
                    not spare[index] and (self.spare_true[index] or self.spare_false[index])
                ):
                    self._examine(index)
        for index in self._enforces.get(literal, ()):
            if self.spare_true[index] <= 0 or self.spare_false[index] <= 0:
                self._examine(index)

    def _examine(self, index: int) -> None:
        count, causes = self.counts[index], self.causes
        spare_true, spare_false = self.spare_true[index], self.spare_false[index]
        full, broken = spare_true <= spare_false, spare_true < 0 or spare_false < 0
        undecided = [condition for condition in count.when if condition not in causes] if count.when else []
        if len(undecided) > broken or (undecided and ~undecided[0] in causes):
            return
        premises: list[Lit] = []
        following = []
        for literal in count.literals:
            if (held := literal if full else ~literal) in causes:
                premises.append(held)
            elif ~held not in causes:
                following.append(~held)
        if not (broken or following):
            return
        premises += [condition for condition in count.when if condition in causes] if count.when else ()
        cause = Cause(premises, (count,), full)
        if broken and not undecided:
            causes.setdefault(FALSE, cause)
            return
        if broken:
            following = [~undecided[0]]
        effort = self._effort_of(premises)
        if not (full and count.rule.name == CELL):
            effort |= self._bit(count.rule)
        elif not effort & ~self._at_sight:
            effort = 0
        heappush(self._waiting, (self._price(effort), next(self._turn), effort, following, cause))
