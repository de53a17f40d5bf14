"""Finds the easiest mark that can be deduced, and cuts its proof down to what it needs."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import FALSE, OWN_MARKS, Count, Lit, Model, Rule
from solver.explain.facts import Fact
from solver.explain.patterns import LARGEST_LOCKED_SET, LockedSets, early_loops
from solver.explain.propagation import RULE_COST, Cause, Propagation, last_rule, support
from solver.explain.steps import Steps
from solver.puzzle.atoms import joined_groups

# Short chains are sought all over the board before any longer one is.
_CHAIN_COSTS = (3 * RULE_COST, 8 * RULE_COST, inf)
# People scan boxes and regions more readily than lines, by about this much.
_REGION_BONUS = 2
# Each try at doing without a clue repeats the proof, so a very long proof is left as it is.
_MOST_WORK_TO_SHORTEN = 60_000


class Proof(NamedTuple):
    goals: list[Lit]
    causes: dict[Lit, Cause]
    """Of the goals and all that they rest on, in order."""

    @property
    def rules(self) -> list[Rule]:
        return list(dict.fromkeys(rule for cause in self.causes.values() for rule in cause.rules))

    @property
    def suppositions(self) -> list[Lit]:
        return [~literal for literal, cause in self.causes.items() if cause.trial]

    @property
    def counts(self) -> list[Count]:
        causes = [inner for cause in self.causes.values() for inner in (cause, *(cause.trial or {}).values())]
        return [count for cause in causes for count in cause.counts]


class Deduction:
    def __init__(self, model: Model, facts: Mapping[Lit, Fact], budget: Budget) -> None:
        self._model, self._facts, self._budget = model, facts, budget
        self._counts = [count for count in model.counts if count.rule is not model.unspoken]

    def easiest(self, goals: Collection[Lit], untrue: Sequence[Lit]) -> Proof | None:
        """Of one of `goals`, and of all others that the same reasoning gives. `untrue` is worth supposing."""
        known = Propagation(self._counts, self._budget)
        reached = [goal for goal in goals if goal in known.causes] or known.spread(
            goals, margin=_REGION_BONUS
        )
        locked = None if reached else LockedSets(known, self._facts)
        while locked and not reached:
            if FALSE in known.causes or not self._look_harder(known, locked, untrue):
                return None
            reached = known.spread(goals, margin=_REGION_BONUS)
        proof = _unskipped(_proof(known.causes, [self._best(known, reached)]), goals)
        with suppress(OutOfTime):
            proof = _unskipped(self._shortened(proof), goals)
            if len((wider := self._widened(proof, goals)).goals) > 1:
                proof = _unskipped(self._shortened(wider), goals)
        return proof

    def _best(self, known: Propagation, reached: Sequence[Lit]) -> Lit:
        """The cheapest, and then the one whose rule gives most."""
        rules = {goal: last_rule(known.causes, goal) for goal in reached}
        yields = Counter(rules.values())

        def difficulty(goal: Lit) -> tuple[int, int]:
            is_region = (rule := rules[goal]) is not None and rule.name == "region"
            return known.cost(goal) - _REGION_BONUS * is_region, -yields[rule]

        return min(reached, key=difficulty)

    def _look_harder(self, known: Propagation, locked: LockedSets, untrue: Sequence[Lit]) -> bool:
        """Offers all that the easiest means to find anything finds."""
        for size in range(1, LARGEST_LOCKED_SET + 1):
            findings = list(locked.of_size(size))
            for loop in self._model.loops if size == 1 else ():
                findings += early_loops(known, loop)
            for literals, cause in findings:
                known.offer(literals, cause, size)
            if findings:
                return True
        return any(_suppose(known, untrue, ceiling) for ceiling in _CHAIN_COSTS)

    def _again(self, counts: Sequence[Count], proof: Proof) -> Propagation:
        """Deduces from `counts` alone, by no harder means than `proof` uses."""
        known = Propagation(counts, self._budget)
        known.spread()
        at_hand = {count.rule for count in counts} | {loop.rule for loop in self._model.loops}
        for literal, cause in proof.causes.items():
            if literal in known.causes:
                continue
            if cause.trial:
                _suppose(known, [~literal], inf)
            elif cause.pattern and at_hand >= set(cause.rules) and known.causes.keys() >= set(cause.premises):
                known.offer([literal], cause, 1)
            known.spread()
        return known

    def _shortened(self, proof: Proof) -> Proof:
        """Without each clue or own mark that the rest can do without."""
        rules, used = set(proof.rules), set(map(id, proof.counts))
        counts = [count for count in self._counts if count.rule in rules or id(count) in used]
        sources = dict.fromkeys(map(_source, reversed(proof.rules)))
        sources.pop(None, None)
        if len(sources) * len(proof.causes) * (1 + len(proof.suppositions)) > _MOST_WORK_TO_SHORTEN:
            return proof
        length, cited = self._length(proof), set(sources)
        for source in sources:
            if source in cited:
                fewer = [count for count in counts if _source(count.rule) != source]
                known = self._again(fewer, proof)
                if not all(goal in known.causes for goal in proof.goals):
                    continue
                # What the person has already found is not worked out again.
                if (steps := self._length(shorter := _proof(known.causes, proof.goals))) > length:
                    continue
                proof, length, cited = shorter, steps, set(map(_source, shorter.rules))
            counts = [count for count in counts if _source(count.rule) != source]
        return proof

    def _length(self, proof: Proof) -> int:
        steps = Steps(proof.causes, self._facts).leading_to(proof.goals)
        return sum(1 + len(step.chain) for step in steps)

    def _widened(self, proof: Proof, goals: Collection[Lit]) -> Proof:
        """With the other marks that the last rule forces at the same time."""
        (goal,) = proof.goals
        last, rules = last_rule(proof.causes, goal), set(proof.rules)
        fact = self._facts.get(goal)
        cause = proof.causes[goal]
        is_single = all(literal in self._facts for count in cause.counts for literal in count.literals)
        if (
            not fact
            or cause.is_chain
            or cause.pattern
            or (fact.is_written and is_single and not (last and last.clue))
        ):
            return proof
        is_line = fact.atom.kind == "step"
        at_hand = ("",) if is_line else ("", OWN_MARKS)
        counts = [count for count in self._counts if count.rule in rules or count.rule.name in at_hand]
        known = self._again(counts, proof)
        if last and last.clue is not None:
            # One clue may force more than propagation sees, as the runs of a line do.
            own = {_variable(literal) for count in counts if count.rule is last for literal in count.literals}
            for other in goals:
                if known.is_open(other) and (
                    _variable(other) in own or (is_line and self._meet(goal, other))
                ):
                    trial = known.refute(~other, RULE_COST)
                    if trial and trial.rules == [last]:
                        known.offer([other], trial, 0)
            known.spread()
        forced = {
            self._facts[other].atom: other
            for other in goals
            if other in known.causes and other in self._facts
        }
        stroke = next((group for group in joined_groups(forced) if fact.atom in group), ()) if is_line else ()
        alike = [
            other
            for atom, other in forced.items()
            if not known.causes[other].is_chain
            and (atom in stroke if is_line else last_rule(known.causes, other) is last)
        ]
        skipped = set(goals).difference(alike)
        alike = [other for other in alike if skipped.isdisjoint(support(known.causes, [other]))]
        return _proof(known.causes, alike) if goal in alike else proof

    def _meet(self, first: Lit, second: Lit) -> bool:
        return second in self._facts and bool(
            {*self._facts[first].atom.cells} & {*self._facts[second].atom.cells}
        )


def _unskipped(proof: Proof, goals: Collection[Lit]) -> Proof:
    """A mark that is met on the way is the next step."""
    if any(literal in goals and literal not in proof.goals for literal in proof.causes):
        return _proof(proof.causes, [next(literal for literal in proof.causes if literal in goals)])
    return proof


def _variable(literal: Lit) -> Lit:
    return max(literal, ~literal)


def _source(rule: Rule) -> object:
    """The clue or the own mark that a rule stands for, if any."""
    return rule if rule.name == OWN_MARKS else rule.clue


def _suppose(known: Propagation, untrue: Iterable[Lit], ceiling: float) -> bool:
    causes = {~lit: cause for lit in filter(known.is_open, untrue) if (cause := known.refute(lit, ceiling))}
    plain = {literal: cause for literal, cause in causes.items() if not cause.is_chain}
    for literal, cause in (plain or causes).items():
        known.offer([literal], cause, 2 * (len(cause.rules) - 1) * cause.is_chain)
    return bool(causes)


def _proof(causes: Mapping[Lit, Cause], goals: list[Lit]) -> Proof:
    used = support(causes, goals)
    return Proof(goals, {literal: cause for literal, cause in causes.items() if literal in used})
