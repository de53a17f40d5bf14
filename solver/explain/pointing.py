"""What a hint points at: the rules to quote, the cells to tint, and the clues and own marks to ring."""

from collections.abc import Iterator, Sequence

from solver.engine.model import OWN_MARKS, Rule
from solver.explain.deduction import Proof
from solver.explain.phrases import Phrases
from solver.explain.propagation import CELL, GIVEN
from solver.explain.steps import Step
from solver.puzzle.board import Cell
from solver.puzzle.places import Edge, Place

# With more steps than this, tinting for all would cover the board.
_LAST_STEPS_TINTED = 3


def rules_told(steps: Sequence[Step]) -> list[Rule]:
    """Without those that go without saying, such as that a filled cell takes no other digit."""
    rules = [rule for step in steps for rule in (*step.rules, *(rule for _, rule in step.seen.values()))]
    return [rule for rule in rules if rule.name != CELL] or rules


def tint_of(steps: Sequence[Step], words: Phrases) -> tuple[Cell, ...]:
    def rules(step: Step) -> Iterator[Rule]:
        if step.chain:
            yield from step.chain[-1].rules[:1]
        elif step.cause.places:
            yield from step.rules[: len(step.rules) // 2 or 1]
        elif step.rules and step.rule.name == CELL and len(steps) == 1:
            yield from (rule for _, rule in step.seen.values())
        else:
            yield from step.rules[:1]

    chosen = (rule for step in steps[-_LAST_STEPS_TINTED:] for rule in rules(step))
    return tuple(sorted({cell for rule in chosen for cell in words.scope(rule)}))


def rings_of(proof: Proof, steps: Sequence[Step], words: Phrases) -> list[Place]:
    """A cell that merely is not free has none."""
    looked_at = {fact for step in steps for fact in (*step.given, *(seen for seen, _ in step.seen.values()))}
    in_a_clue = {fact for step in steps for fact in step.filled if step.rule.clue is not None}
    cells = {fact.cell for fact in looked_at | in_a_clue if len(fact.atom.cells) == 1}
    written = {fact.cell for fact in words.facts.values() if fact.is_written}
    rings: list[Place] = []
    for rule in proof.rules:
        if rule.name == OWN_MARKS:
            rings += cells.intersection(rule.at) if len(rule.at) == 1 else [Edge(rule.at[0], rule.at[-1])]
        elif rule.clue is not None and (rule.name != GIVEN or rule.clue in cells or rule.clue not in written):
            rings.append(rule.clue)
    return rings


def ruled_out_by(steps: Sequence[Step], words: Phrases) -> tuple[Cell, ...]:
    if "shaded" in words.genre.optional_marks:
        return ()
    found = (fact for step in steps for fact in step.found)
    cells = {fact.cell for fact in found if fact.atom.kind == "shaded" and not fact.holds}
    return tuple(sorted(cells - words.puzzle.clues.keys()))
