"""A proof as the steps that a person would take: each uses a rule, and leads from facts to facts."""

from collections.abc import Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from solver.engine.model import FALSE, OWN_MARKS, Count, Lit, Rule
from solver.explain.facts import Fact
from solver.explain.propagation import Cause, last_rule


@dataclass(eq=False)
class Step:
    cause: Cause
    rules: list[Rule]
    """The one nearest to the conclusion comes first."""
    found: list[Fact] = field(default_factory=list)
    """Empty for the contradiction that ends a chain."""
    given: list[Fact] = field(default_factory=list)
    """Clues, own marks, and what earlier steps found."""
    filled: list[Fact] = field(default_factory=list)
    """Symbols that matter only in that their cells are not free."""
    seen: dict[Fact, tuple[Fact, Rule]] = field(default_factory=dict)
    """Candidates that are ruled out at a glance, each with the symbol that it sees and the rule."""
    count: Count | None = None
    """If the step is no more than counting marks. Several counts that are full make one step."""
    chain: list["Step"] = field(default_factory=list)
    """From the opposite of what was found to a contradiction."""

    is_crossed_out: bool = False
    """It says no more than the person's own cross does."""

    @property
    def rule(self) -> Rule:
        return self.rules[0]

    @property
    def premises(self) -> list[Fact]:
        return list(dict.fromkeys((*self.given, *self.filled, *self.seen)))


class Steps:
    def __init__(
        self, causes: Mapping[Lit, Cause], facts: Mapping[Lit, Fact], within: Container[Lit] | None = None
    ) -> None:
        """Facts that are not `within` are taken as known."""
        self._causes, self._facts, self._within = causes, facts, within

    def leading_to(self, goals: Iterable[Lit]) -> list[Step]:
        """In order. The last finds all of `goals`."""
        within = self._within
        single: dict[Lit, tuple[Step, list[Lit]]] = {}
        waiting = list(goals)
        wanted = set(waiting)
        while waiting:
            literal = waiting.pop()
            is_known = (within is not None and literal not in within) or self._is_plain_to_see(literal)
            if literal not in single and (literal in wanted or not is_known):
                single[literal] = self._step(literal)
                waiting += single[literal][1]
        steps: list[Step] = []
        position: dict[Lit, int] = {}
        latest: dict[Hashable, int] = {}
        for literal in sorted(filter(single.__contains__, self._causes), key=wanted.__contains__):
            step, needs = single[literal]
            at = latest.get(
                key := "goal" if literal in wanted else _likeness(step, position.keys().isdisjoint(needs)), -1
            )
            if at < 0 or any(position.get(need, 0) > at for need in needs):
                at = latest[key] = len(steps)
                steps.append(step)
            else:
                _merge(steps[at], step)
            position[literal] = at
        return steps

    def _is_plain_to_see(self, literal: Lit) -> bool:
        """An own mark, a supposition, or what a clue says of its own cell."""
        cause, fact = self._causes[literal], self._facts.get(literal)
        if cause.premises or cause.trial:
            return False
        return all(r.name == OWN_MARKS or (fact and fact.atom.cells == (r.clue,)) for r in cause.rules)

    def _step(self, literal: Lit) -> tuple[Step, list[Lit]]:
        """With the literals that it takes as known."""
        cause, facts = self._causes[literal], self._facts
        step = Step(cause, [], [facts[literal]] if literal in facts else [])
        waiting, met, needs = [literal], {literal}, list[Lit]()
        for each in waiting:
            inner = self._causes[each]
            step.rules += [rule for rule in inner.rules if rule not in step.rules]
            for premise in inner.premises:
                if premise not in met:
                    met.add(premise)
                    (waiting if premise not in facts or self._is_same_clue(premise, step) else needs).append(
                        premise
                    )
        step.is_crossed_out = [rule.name for rule in step.rules] == [OWN_MARKS] and not any(
            fact.holds for fact in step.found
        )
        step.rules = [rule for rule in step.rules if rule.name != OWN_MARKS]
        if cause.trial and cause.is_chain:
            step.chain = Steps({**self._causes, **cause.trial}, facts, cause.trial).leading_to([FALSE])
        elif len(cause.counts) == len(step.rules) == len(waiting) == 1 and not cause.pattern:
            (count,) = cause.counts
            if not count.when and all(lit in facts and facts[lit].holds for lit in count.literals):
                step.count = count
        return step, [self._file(step, need) for need in needs]

    def _is_same_clue(self, premise: Lit, step: Step) -> bool:
        """What one clue gives by way of itself is one step."""
        if not step.rules or step.rule.clue is None or self._is_plain_to_see(premise):
            return False
        is_in_reach = self._within is None or premise in self._within
        return (
            is_in_reach
            and not (self._causes[premise].is_chain or self._causes[premise].pattern)
            and last_rule(self._causes, premise) is step.rule
        )

    def _file(self, step: Step, literal: Lit) -> Lit:
        """Puts a premise where it belongs. Returns it, or the symbol that rules it out at a glance."""
        fact, cause = self._facts[literal], self._causes[literal]
        if fact.is_written and not fact.holds and cause.full and len(cause.premises) == 1:
            placed = self._facts.get(cause.premises[0])
            if placed and placed.holds and placed.is_written:
                if placed.cell == fact.cell:
                    step.filled += [placed] * (placed not in step.filled)
                    return cause.premises[0]
                if placed.atom.text == fact.atom.text and cause.rules:
                    step.seen[fact] = placed, cause.rules[0]
                    return cause.premises[0]
        step.given.append(fact)
        return literal


def _likeness(step: Step, is_first: bool) -> Hashable:
    """Steps that are alike in this are told as one. `is_first` says that it rests on no other."""
    if step.chain or step.cause.pattern or not step.rules:
        return id(step.cause) if step.rules else step.is_crossed_out
    if step.count and step.cause.full and step.found and step.found[0].atom.kind == "shaded":
        return step.rule.name, None if is_first else frozenset(step.premises)
    if step.rule.clue is not None:
        return step.rule
    return id(step.count) if step.count else (step.rule.name, frozenset(step.premises))


def _merge(step: Step, other: Step) -> None:
    step.rules += [rule for rule in other.rules if rule not in step.rules]
    step.given += [fact for fact in other.given if fact not in (*step.given, *step.found)]
    step.filled += [fact for fact in other.filled if fact not in (*step.filled, *step.found)]
    step.seen |= {fact: why for fact, why in other.seen.items() if why[0] not in step.found}
    step.found += other.found
    if step.count is not other.count and not (other.count and other.cause.full and step.cause.full):
        step.count = None
