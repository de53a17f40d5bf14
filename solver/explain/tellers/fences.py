"""One loop along the sides of the cells."""

from solver.explain.phrases import Phrases, cell_of, counted
from solver.explain.steps import Step


def at_a_dot(step: Step, words: Phrases) -> str:
    drawn, found = [fact for fact in step.given if fact.holds], words.places(step.found)
    if step.found[0].holds:
        return f"The line along {words.places(drawn)} must go on, and its only way is {found}"
    if drawn:
        return f"The loop cannot branch off {words.places(drawn)}, so it avoids {found}"
    return f"A line along {words.places(step.found, 'or')} would be a dead end"


def round_a_number(step: Step, words: Phrases) -> str | None:
    if step.count is None or not (cell := cell_of(step.rule)):
        return None
    subject, number = words.subject(step.rule), step.count.least
    given, found = (words.sides_of(cell, facts) for facts in (step.given, step.found))
    if not number:
        return f"The loop takes no side of {subject}"
    if step.found[0].holds:
        needs = f"needs {counted(number, 'side')}"
        return f"{subject} {needs} and cannot have its {given}, so the loop takes its {found}"
    return f"{subject} already has its {given}, so the loop avoids its {found}"
