"""Reads the lists that a board's layout has beside it."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from solver.puzzle import OUTSIDE, VOID
from vision.arrays import Floats
from vision.fit import Fit
from vision.mesh import Mesh
from vision.pyramid import Pyramid
from vision.readers.banks import BankReading
from vision.readers.fleets import read_fleet
from vision.readers.pairs import read_pairs
from vision.readers.ranges import read_range
from vision.readers.slots import slot_lengths
from vision.readers.word_lists import read_word_lists


def read_banks(pyramid: Pyramid, fit: Fit, others: Sequence[Mesh]) -> BankReading:
    if not fit.layout.banks:
        return BankReading()
    first, keys = fit.layout.banks[0], [bank.key for bank in fit.layout.banks]
    match first.holds:
        case "lengths":
            return read_fleet(pyramid, fit.mesh, others, first.key)
        case "symbols":
            return read_range(pyramid, fit.mesh, others, first.key)
        case "pairs":
            return read_pairs(
                pyramid, fit.mesh, others, first.key, Counter(np.array(fit.grid)[fit.clues].tolist())
            )
        case "words" if fit.layout.full:
            return read_word_lists(pyramid, fit.mesh, others, keys, letters=letter_chances(fit))
        case "words" | "crossings":
            return read_word_lists(pyramid, fit.mesh, others, keys, slots=slots_of(fit))


def letter_chances(fit: Fit) -> Floats:
    return fit.chances[..., [fit.alphabet.index(letter) for letter in ascii_uppercase]]


def slots_of(fit: Fit) -> Counter[int]:
    return slot_lengths(~np.isin(fit.grid, (OUTSIDE, VOID)))
