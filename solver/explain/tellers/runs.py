"""The runs of a nonogram's line."""

from solver.explain.phrases import Phrases, cell_list, listed
from solver.explain.steps import Step
from solver.rules.runs import lines_of


def runs_in_order(step: Step, words: Phrases) -> str:
    cells, subject = words.scope(step.rule), words.subject(step.rule)
    runs = next(line.runs for line in lines_of(words.puzzle) if line.cells == cells)
    found = words.state(step.found)
    if not runs:
        return f"{subject} has no runs, so {found}"
    numbers = listed(map(str, runs)) if runs[1:] else f"the {runs[0]}"
    gaps = {1: "", 2: " with their gap"}.get(len(runs), " with their gaps")
    ending, length = "s" * (not runs[1:]), sum(runs) + len(runs) - 1
    if length == len(cells):
        filled = f"{numbers}{gaps} fill{ending} {subject}"
        return filled if all(fact.holds for fact in step.found) else f"{filled}, so {found}"
    if not step.given:
        sliding = "however they slide" if runs[1:] else "wherever it lies"
        taken = f"take{ending} {length} of the {len(cells)} cells"
        return f"In {subject}, {numbers}{gaps} {taken}, so {sliding}, {found}"
    if sum(fact.holds for fact in step.given) == sum(runs):
        return f"{subject} already has {numbers}, so {found}"
    outcomes = [
        text.format(cell_list(own))
        for text, holds in (("covers {}", True), ("leaves {} empty", False))
        if (own := [fact.cell for fact in step.found if fact.holds == holds])
    ]
    return f"Since {words.state(step.given)}, every way to fit {numbers} in {subject} {listed(outcomes)}"
