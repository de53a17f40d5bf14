"""Digititis: fill the boxes of a long division."""

from collections.abc import Iterator, Mapping

from solver.checks.cells import filled_in, still_empty
from solver.clues.arithmetic import LongDivision
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model, Rule
from solver.engine.results import Broken
from solver.explain.phrases import Phrases
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.long_division import Division, Row, Subtraction, division_of
from solver.puzzle.marks import Marks
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle
from solver.rules.column_arithmetic import DIGITS, ZERO, Number, add_up, less_than, multiply
from solver.rules.writing import candidates_of, write

RULES = {
    "cell": "Write a digit in each box, to make a correct long division.",
    "given": "The printed digits stay as they are.",
    "zero": "No number starts with 0.",
    "product": "Each row that is taken away is the divisor times the quotient's digit above the row's end.",
    "skip": "A digit of the quotient is 0 if no such row ends under it.",
    "subtract": "Under each line stands the difference of the two rows above it.",
    "bring": "The next digits of the dividend are brought down after that difference.",
    "remainder": "What is left after each subtraction, and at the end, is less than the divisor.",
}
ASSUMPTIONS = (
    "The quotient stands above the dividend, and the divisor on its left.",
    "There is no remainder unless it has boxes. It may be a single 0.",
)


def _by_a_product(step: Step, words: Phrases) -> str:
    if {fact.cell for fact in step.premises} == {fact.cell for fact in step.found}:
        return f"No other digit is left, so {words.state(step.found)}"
    conclusion = f"{since(step, words)}{words.state(step.found)}"
    return f"{words.subject(step.rule)} is the divisor times one digit of the quotient: {conclusion}"


WORDING = Wording(
    {
        "zero": "No number starts with 0, so {found}",
        "product": _by_a_product,
        "skip": "No row is taken away for {subject}, so {found}",
        "subtract": "Look at {subject}, column by column: {since}{found}",
        "bring": "{subject} is brought down from the dividend: {since}{found}",
        "remainder": "What is left after {subject} must be less than the divisor: {since}{found}",
    }
)


def _division(puzzle: Puzzle) -> Division:
    return division_of(puzzle.board.cells)


def validate(puzzle: Puzzle) -> None:
    _division(puzzle)


def _skipped(division: Division) -> list[Cell]:
    return [cell for cell in division.quotient if all(cell != step.factor for step in division.steps)]


def build(puzzle: Puzzle, model: Model) -> None:
    division = _division(puzzle)
    digits = write(model, puzzle, DIGITS, candidates_of(model, puzzle, DIGITS), "cell")

    def number(row: Row) -> Number:
        return [digits[cell] for cell in row]

    def rule(name: str, at: Row, subject: str) -> Rule:
        own = model.rule(name, at)
        model.subjects[own] = subject
        return own

    remainder = division.steps[-1].rest
    for row in (*division.numbers, *[remainder] * (len(remainder) > 1)):
        rule("zero", row, f"the number from {short_name(row[0])}").none_of([digits[row[0]][0]])
    for cell in _skipped(division):
        rule("skip", (cell,), f"the quotient's digit at {short_name(cell)}").all_of([digits[cell][0]])
    divisor = number(division.divisor)
    for factor, top, product, brought, rest in division.steps:
        line, taking = f"row {product[0][0] + 1}", f"the subtraction of row {product[0][0] + 1}"
        multiply(rule("product", product, line), divisor, digits[factor], number(product))
        padded = [*[ZERO] * (len(brought) - len(rest)), *number(rest)]
        difference, copies = padded[: len(padded) - len(brought)], padded[len(padded) - len(brought) :]
        add_up(rule("subtract", (*top, *product, *rest), taking), [number(product), difference], number(top))
        for cell, copy in zip(brought, copies, strict=True):
            bring = rule("bring", (cell,), f"the digit at {short_name(cell)}")
            for above, below in zip(digits[cell], copy, strict=True):
                bring.same(above, below)
        # Until the last digit comes down, the divisor does not go in.
        left = padded if rest == remainder else padded[:-1]
        less_than(rule("remainder", rest, taking), left, divisor)


def _faults(division: Division, step: Subtraction, held: Mapping[Cell, str]) -> Iterator[Broken]:
    def value(row: Row) -> int | None:
        return int("0" + "".join(held[cell] for cell in row)) if all(cell in held for cell in row) else None

    divisor, factor = value(division.divisor), value((step.factor,))
    top, product, brought, rest = map(value, (step.top, step.product, step.brought, step.rest))
    shift = 10 ** len(step.brought)
    if divisor is not None and factor is not None and product not in (None, divisor * factor):
        message = f"{divisor} times {factor} is {divisor * factor}, not {product}."
        yield Broken("product", (step.factor, *step.product), message)
    if rest is None:
        return
    if top is not None and product is not None and top - product != rest // shift:
        message = f"{top} minus {product} is {top - product}, not {rest // shift}."
        yield Broken("subtract", (*step.top, *step.product, *step.rest), message)
    if brought not in (None, rest % shift):
        message = f"The dividend has {brought} to bring down, not {rest % shift}."
        yield Broken("bring", (*step.brought, *step.rest), message)
    left = rest if step is division.steps[-1] else rest // 10
    if divisor is not None and left >= divisor:
        yield Broken("remainder", (*division.divisor, *step.rest), f"{divisor} still goes into {left}.")


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    division, (held, broken) = _division(puzzle), filled_in(puzzle, marks, DIGITS, "cell")
    remainder = division.steps[-1].rest
    for row in (*division.numbers, *[remainder] * (len(remainder) > 1)):
        if held.get(row[0]) == "0":
            broken.append(Broken("zero", row[:1], "This number starts with 0."))
    for cell in _skipped(division):
        if held.get(cell, "0") != "0":
            broken.append(Broken("skip", (cell,), "No row is taken away for this digit, so it must be 0."))
    broken += [fault for step in division.steps for fault in _faults(division, step, held)]
    return broken + still_empty(puzzle, held, "cell")


GENRES = (
    Genre(
        id="digititis",
        name="Digititis",
        section="Numbers",
        printed_as=("digititis", "skeleton division"),
        known_by_layout=True,
        layout=Layout(LongDivision(max_size=24), Numbers(range(10)), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        assumptions=ASSUMPTIONS,
        validate=validate,
    ),
)
