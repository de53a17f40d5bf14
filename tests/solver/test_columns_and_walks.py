"""Column arithmetic and walks with a state, against plain enumeration."""

from itertools import product

import pytest

from solver.engine.budget import Budget
from solver.engine.cpsat import Search
from solver.engine.model import Model
from solver.rules.column_arithmetic import add_up, multiply, no_leading_zero
from solver.rules.walks import visits, walk


def every(model, read):
    found = set()
    assert (
        Search(model).solutions(model.budget, lambda holds: not found.add(read(holds)), bool) == "exhausted"
    )
    return found


def numbers_fitting(patterns, constrain):
    model = Model(Budget.of(60), 1000)
    numbers = [[[model.new() for _ in range(10)] for _ in pattern] for pattern in patterns]
    for number, pattern in zip(numbers, patterns, strict=True):
        no_leading_zero(model.define, number)
        for digit, sign in zip(number, pattern, strict=True):
            model.define.exactly(1, digit)
            model.define.all_of([] if sign == "." else [digit[int(sign)]])
    constrain(model.define, *numbers)

    def value(number, holds):
        return int("".join(str(list(map(holds, digit)).index(True)) for digit in number))

    return every(model, lambda holds: tuple(value(number, holds) for number in numbers))


def test_an_addition_carries_up_to_two():
    found = numbers_fitting(["9.", "9.", ".", "..3"], lambda rule, *all: add_up(rule, all[:-1], all[-1]))
    terms = product(range(90, 100), range(90, 100), range(10))
    assert found == {(*own, sum(own)) for own in terms if sum(own) % 10 == 3}


@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_product_has_just_its_length(length):
    found = numbers_fitting([".7", ".", "." * length], lambda rule, a, b, c: multiply(rule, a, b[0], c))
    pairs = product(range(17, 100, 10), range(10))
    assert found == {(a, b, a * b) for a, b in pairs if len(str(a * b)) == length}


@pytest.mark.parametrize(
    ("once", "longest", "walks"),
    [(False, 5, {"ad", "abd", "abad", "ababd"}), (True, 5, {"ad", "abd"}), (False, 1, set())],
)
def test_a_walk_takes_every_way_to_an_end(once, longest, walks):
    model, ways = Model(Budget.of(60), 1000), {"a": "bcd", "b": "ad", "c": "c", "d": ""}
    turns = walk(model.define, "a", ways.get, "d".__eq__, longest)
    if once:
        visits(model.define, turns, lambda turn, state: state)
    assert every(model, lambda holds: "".join(s for own in turns for s in own if holds(own[s]))) == walks
