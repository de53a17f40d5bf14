"""The keys of a draft's entries: a word, and then cells such as `3,4`."""

import re

from solver.puzzle.board import Cell


def key_of(word: str, *cells: Cell) -> str:
    return " ".join([word, *(f"{row},{column}" for row, column in cells)])


def cells_in(key: str) -> tuple[Cell, ...]:
    return tuple((int(row), int(column)) for row, column in re.findall(r" (-?\d{1,3}),(-?\d{1,3})", key))


def word_of(key: str) -> str:
    return key.partition(" ")[0]
