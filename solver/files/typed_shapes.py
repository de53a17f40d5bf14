"""The entries of banks of shapes, as people type them."""

import re
from collections.abc import Iterable, Iterator
from string import digits

from solver.puzzle.stroke_shapes import shape_entry, shape_of


def stroke_shapes(items: Iterable[str]) -> Iterator[str]:
    """Digits may be run together, or given as a range. What spells no shape is kept, to be refused."""
    for item in re.sub(r" ?([+-]) ?", r"\1", re.sub("[\u2010-\u2014\u2212]", "-", " ".join(items))).split():
        if re.fullmatch("[0-9]-[0-9]", item):
            yield from digits[int(min(item[::2])) : int(max(item[::2])) + 1]
        elif re.fullmatch("[0-9]+", item):
            yield from item
        else:
            yield shape_entry(shape) if (shape := shape_of(item)) else item


def valued_ships(items: Iterable[str]) -> list[str]:
    return re.sub(" ?[=:] ?", "=", " ".join(items)).split()
