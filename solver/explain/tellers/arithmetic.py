"""Cages and runs whose numbers make a total: told by the combinations that are left."""

from collections.abc import Sequence
from itertools import combinations

from solver.explain.phrases import Phrases, capital, cell_list, listed
from solver.explain.steps import Step
from solver.explain.telling import known
from solver.puzzle.board import Cell
from solver.puzzle.places import Cage
from solver.rules.arithmetic import sets_making

_MOST_COMBINATIONS_NAMED = 4

Combination = tuple[Sequence[int], str]
"""Numbers, and the sign that goes between them."""


def different_sum(step: Step, words: Phrases) -> str:
    """A run or a cage of numbers that all differ."""
    cells = words.scope(step.rule)
    sets = _sums(cells, words.total(step.rule), words)
    return _told(step, words, words.subject(step.rule), cells, sets)


def _sums(cells: Sequence[Cell], total: int, words: Phrases) -> list[Combination]:
    numbers = range(1, len(words.candidates(cells[0])) + 1)
    return [(own, "+") for own in combinations(numbers, len(cells)) if sum(own) == total]


def operation(step: Step, words: Phrases) -> str:
    """A cage whose numbers may repeat, though not in a row or column."""
    cage = step.rule.clue
    assert isinstance(cage, Cage)
    label, side = words.puzzle.cages[cage], words.puzzle.board.height
    sets = sets_making(len(cage.cells), side, int(label.rstrip("+-x/")), label.lstrip("0123456789") or "+-x/")
    ordered = [(own[::-1] if sign in "-/" else own, sign) for own, sign in sets]
    return _told(step, words, words.subject(step.rule), cage.cells, ordered)


def _told(
    step: Step, words: Phrases, subject: str, cells: Sequence[Cell], sets: Sequence[Combination]
) -> str:
    found = words.state(step.found)
    if len(cells) == 1:
        return f"{subject} has just one cell, so {found}"
    placed = [fact for fact in step.premises if fact.holds]
    allowed = {cell: set(map(int, words.candidates(cell))) for cell in cells}
    allowed.update((fact.cell, {int(fact.atom.text)}) for fact in placed)
    having = f"with {listed(fact.atom.text for fact in sorted(placed))} in it, " if placed else ""
    rest = known(step, words, placed)

    def left() -> list[str]:
        fitting = (each for each in sets if _fits(list(each[0]), cells, allowed, {}))
        return [sign.join(map(str, numbers)) for numbers, sign in fitting]

    if len(ways := left()) <= _MOST_COMBINATIONS_NAMED:
        return f"{having}{subject} can only be {listed(ways, 'or')}{rest and f', and {rest}'}, so {found}"
    for fact in step.premises:
        if not fact.holds:
            allowed[fact.cell].discard(int(fact.atom.text))
    if len(ways := left()) <= _MOST_COMBINATIONS_NAMED:
        return f"{known(step, words)}, which leaves only {listed(ways, 'or')} for {subject}, so {found}"
    return f"{having}{rest and f'as {rest}, '}every way to make {subject} means that {found}"


def _fits(
    numbers: list[int],
    cells: Sequence[Cell],
    allowed: dict[Cell, set[int]],
    chosen: dict[Cell, int],
) -> bool:
    if not numbers:
        return True
    cell = min((cell for cell in cells if cell not in chosen), key=lambda cell: len(allowed[cell]))
    for number in allowed[cell].intersection(numbers):
        if not any(
            number == other and (cell[0] == at[0] or cell[1] == at[1]) for at, other in chosen.items()
        ):
            others = numbers.copy()
            others.remove(number)
            if _fits(others, cells, allowed, {**chosen, cell: number}):
                return True
    return False


def remainder(step: Step, words: Phrases) -> str | None:
    """What the cages in a row, column or box leave of its total, or have beyond it."""
    cages = [rule.clue for rule in step.rules[1:] if isinstance(rule.clue, Cage)]
    if not cages:
        return None
    group, caged = set(words.scope(step.rule)), {cell for cage in cages for cell in cage.cells}
    whole, labels = sum(range(len(group) + 1)), [int(words.puzzle.cages[cage]) for cage in cages]
    sums = "+".join(map(str, labels)) + f" = {sum(labels)}" * (len(labels) > 1)
    which = "the cages that cover it" if caged >= group else f"the cage{'s' * (len(cages) > 1)} within it"
    cells, rest = sorted(group ^ caged), abs(whole - sum(labels))
    start = f"{words.subject(step.rule)} adds up to {whole} and {which} to {sums}"
    if len(cells) == 1:
        return f"{start}, so {cell_list(cells)} is {rest}"
    onward = _told(step, words, f"that {rest}", cells, _sums(cells, rest, words))
    return f"{start}, which leaves {rest} for {cell_list(cells)}. {capital(onward)}"
