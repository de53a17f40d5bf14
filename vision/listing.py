"""Reads the lists that a board's layout has beside it."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from solver.clues.layout import Layout
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID
from vision.arrays import Floats
from vision.fit import Fit
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.banks import BankReading
from vision.read.fleets import read_fleet
from vision.read.pairs import read_ordered_pairs, read_pairs
from vision.read.ranges import read_range
from vision.read.slots import has_straight_slots, slot_lengths
from vision.text.lists.checked import read_word_lists
from vision.text.lists.unchecked import read_unchecked_list


def read_banks(pyramid: Pyramid, fit: Fit, others: Sequence[Mesh]) -> BankReading:
    if not fit.layout.banks:
        return BankReading()
    first, keys = fit.layout.banks[0], [bank.key for bank in fit.layout.banks]
    match first.holds:
        case "lengths":
            return read_fleet(pyramid, fit.apart or fit.mesh, others, first.key)
        case "symbols":
            return read_range(pyramid, fit.mesh, others, first.key)
        case "pairs" if first.is_ordered:
            return read_ordered_pairs(pyramid, fit.mesh, others, first.key)
        case "pairs":
            return read_pairs(
                pyramid, fit.mesh, others, first.key, Counter(np.array(fit.grid)[fit.clues].tolist())
            )
        case "words" if hides_words(fit.layout):
            return read_word_lists(pyramid, fit.mesh, others, keys, letters=letter_chances(fit))
        case "words" if has_straight_slots(fit.layout):
            return _words_for_slots(pyramid, fit, others, keys)
        case _:
            return read_unchecked_list(pyramid, fit.mesh, others, first.key, first.holds == "crossings")


def _words_for_slots(pyramid: Pyramid, fit: Fit, others: Sequence[Mesh], keys: Sequence[str]) -> BankReading:
    """One list that does not fill the slots is read again, in the slower way that misses fewer words."""
    slots = slots_of(fit)

    def fills(reading: BankReading) -> bool:
        return Counter(len(word) for words in reading.banks.values() for word in words) == slots

    first = read_word_lists(pyramid, fit.mesh, others, keys, slots=slots)
    if fills(first) or len(first.banks) != 1:
        return first
    second = read_unchecked_list(pyramid, fit.mesh, others, next(iter(first.banks)), crossings=False)
    return second if fills(second) else first


def hides_words(layout: Layout) -> bool:
    """The listed words already lie among the board's letters."""
    return layout.letters and "paths" in layout.marks


def letter_chances(fit: Fit) -> Floats:
    """Of A to Z, and then of a blank where the grid may have some."""
    tokens = (*ascii_uppercase, *(() if fit.layout.full else (EMPTY,)))
    return fit.chances[..., [fit.alphabet.index(token) for token in tokens]]


def slots_of(fit: Fit) -> Counter[int]:
    """By the length of the words that they take. Where words turn a corner, that is only a rough count."""
    stretches = slot_lengths(~np.isin(fit.grid, (OUTSIDE, VOID)))
    if has_straight_slots(fit.layout):
        return stretches
    return Counter({length + 1: count for length, count in stretches.items() if length > 2})
