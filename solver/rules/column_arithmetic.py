"""Addition and multiplication as at school: a column at a time, with carries."""

from collections.abc import Callable, Sequence

from solver.engine.model import FALSE, TRUE, Lit, Rule
from solver.rules.sequences import follow

Digit = Sequence[Lit]
"""A literal for each of 0 to 9, of which one holds."""
Number = Sequence[Digit]
"""As it is written, with the units last."""

DIGITS = tuple("0123456789")
ZERO: Digit = (TRUE, *[FALSE] * 9)


def add_up(rule: Rule, terms: Sequence[Number], total: Number) -> None:
    places = range(max(map(len, (*terms, total))))
    columns = [[_digit(term, place) for term in terms] for place in places]
    _carry_along(rule, columns, total, int.__add__, len(terms) - 1)


def multiply(rule: Rule, number: Number, factor: Digit, product: Number) -> None:
    places = range(max(len(number), len(product)))
    _carry_along(rule, [[_digit(number, place), factor] for place in places], product, int.__mul__, 8)


def less_than(rule: Rule, smaller: Number, larger: Number) -> None:
    def step(state: tuple[bool, int], number: int) -> tuple[bool, int]:
        """Takes a digit of each in turn, from the units. 0 stands for no digit that waits for its pair."""
        is_less, waiting = state
        return (waiting < number or (waiting == number and is_less), 0) if waiting else (is_less, number)

    places = range(max(len(smaller), len(larger)))
    digits = [_digit(number, place) for place in places for number in (smaller, larger)]
    follow(rule, digits, (False, 0), step, lambda state: state[0])


def no_leading_zero(rule: Rule, number: Number) -> None:
    """A number of one digit may be 0."""
    if len(number) > 1:
        rule.none_of([number[0][0]])


def _digit(number: Number, place: int) -> Digit:
    return number[-1 - place] if place < len(number) else ZERO


def _carry_along(
    rule: Rule,
    columns: Sequence[Sequence[Digit]],
    result: Number,
    combine: Callable[[int, int], int],
    largest_carry: int,
) -> None:
    """`columns` start with the units. Nothing is carried out of the last."""
    size = len(columns[0])

    def step(state: tuple[int, int], number: int) -> tuple[int, int] | None:
        """Takes the column's digits, the carry into it, the result's digit, and the carry out of it."""
        (taken, value), digit = state, number - 1
        if taken <= size:
            return taken + 1, combine(value, digit) if 0 < taken < size else value + digit
        return (taken + 1, value // 10) if value % 10 == digit else None

    carry: Sequence[Lit] = [TRUE]
    for place, digits in enumerate(columns):
        onward = [rule.model.new() for _ in range(largest_carry + 1)] if place + 1 < len(columns) else [TRUE]
        cells = [*digits, carry, _digit(result, place), onward]
        follow(rule, cells, (0, 0), step, lambda state: state[1] == 0)
        carry = onward
