"""Reads the lists that a board's layout has beside it."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from string import ascii_uppercase
from typing import Any

import numpy as np

from solver.clues.arithmetic import DigitStrings
from solver.clues.banks import Bank, CrossingWords, Fleet, Pairs, SymbolRange, Words
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.clues.shape_banks import StrokeShapes, ValuedShips
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID
from vision.mesh import Mesh
from vision.read.banks.fleets import read_fleet
from vision.read.banks.pairs import read_ordered_pairs, read_pairs
from vision.read.banks.ranges import read_range
from vision.read.banks.reading import BankReading
from vision.read.banks.strings import read_strings
from vision.read.banks.stroke_shapes import read_stroke_shapes
from vision.read.banks.valued_ships import read_valued_ships
from vision.read.candidate import Candidate
from vision.read.cells.slots import has_slots, has_straight_slots, slot_lengths
from vision.read.seen import SeenGrid
from vision.text.lists.checked import read_word_lists
from vision.text.lists.matching import LetterGrid
from vision.text.lists.unchecked import read_unchecked_list

# A list belongs to a board when it has words for this share of its slots.
MIN_FILLED_SHARE = 0.8


def read_banks(seen: SeenGrid, read: Candidate, others: Sequence[Mesh]) -> BankReading:
    bank = read.layout.find(Bank)
    return BANK_READERS[type(bank)](bank, seen, read, others) if bank else BankReading()


def confirms(read: Candidate, listed: BankReading) -> bool:
    """Whether the list shows that the board is of this layout. A range may stand by any board of digits."""
    entries = sum(map(len, listed.banks.values()))
    if has_slots(read.layout):
        return entries >= MIN_FILLED_SHARE * max(slots_of(read).total(), 2)
    if hides_words(read.layout):
        # A crossword that is filled in holds its words too, but among black cells.
        found = sum(map(letter_grid(read).holds, chain(*listed.banks.values())))
        return 3 * found > entries and not np.equal(read.grid, VOID).any()
    return entries > 1 and not read.layout.has(SymbolRange)


def _fleet(bank: Fleet, seen: SeenGrid, read: Candidate, others: Sequence[Mesh]) -> BankReading:
    """Apps draw each length once, or fade the ships that are placed. The counts then show what is missing."""
    fleet = read_fleet(seen.pyramid, read.apart or read.mesh, others, bank.key)
    lengths = Counter(map(int, fleet.banks.get(bank.key, ())))
    longest = max(lengths, default=0)
    usual = Counter({length: longest + 1 - length for length in range(longest, 0, -1)})
    totals = [
        sum(int(n) for (r, _), n in read.outside.items() if (0 <= r < read.mesh.height) == way)
        for way in (0, 1)
    ]
    if lengths < usual and totals == [sum(usual.elements())] * 2:
        advice = (
            "the ships that were read do not add up to the counts, so the usual fleet that does was taken"
        )
        return BankReading({bank.key: tuple(map(str, usual.elements()))}, advice=(advice,))
    return fleet


def _pairs(bank: Pairs, seen: SeenGrid, read: Candidate, others: Sequence[Mesh]) -> BankReading:
    if bank.ordered:
        return read_ordered_pairs(seen.pyramid, read.mesh, others, bank.key)
    return read_pairs(
        seen.pyramid, read.mesh, others, bank.key, Counter(np.array(read.grid)[read.clues].tolist())
    )


def _words(bank: Words, seen: SeenGrid, read: Candidate, others: Sequence[Mesh]) -> BankReading:
    keys, slots = [each.key for each in read.layout.banks], slots_of(read)
    if hides_words(read.layout):
        return read_word_lists(
            seen.pyramid, seen.page.text, read.mesh, others, keys, letters=letter_grid(read)
        )
    if not has_straight_slots(read.layout):
        return read_unchecked_list(seen.pyramid, read.mesh, others, bank.key, isinstance(bank, CrossingWords))

    def fills(reading: BankReading) -> bool:
        return Counter(len(word) for words in reading.banks.values() for word in words) == slots

    # One list that does not fill the slots is read again, in the slower way that misses fewer words.
    first = read_word_lists(seen.pyramid, seen.page.text, read.mesh, others, keys, slots=slots)
    if fills(first) or len(first.banks) != 1:
        return first
    second = read_unchecked_list(seen.pyramid, read.mesh, others, next(iter(first.banks)), crossings=False)
    return second if fills(second) else first


BANK_READERS: dict[type[Bank], Callable[[Any, SeenGrid, Candidate, Sequence[Mesh]], BankReading]] = {
    Fleet: _fleet,
    SymbolRange: lambda bank, seen, read, others: read_range(seen.pyramid, read.mesh, others, bank.key),
    StrokeShapes: lambda bank, seen, read, others: read_stroke_shapes(
        seen.pyramid, read.mesh, others, bank.key
    ),
    ValuedShips: lambda bank, seen, read, others: read_valued_ships(
        seen.pyramid, read.mesh, others, bank.key
    ),
    Pairs: _pairs,
    DigitStrings: lambda bank, seen, read, others: read_strings(seen.pyramid, read.mesh, others, bank.key),
    Words: _words,
    CrossingWords: _words,
}


def hides_words(layout: Layout) -> bool:
    """The listed words already lie among the board's letters."""
    return layout.has(Letters) and "paths" in layout.marks


def letter_grid(read: Candidate) -> LetterGrid:
    blank = read.layout.all(Letters)[0].blank
    tokens = ascii_uppercase + EMPTY * bool(blank)
    return LetterGrid(read.chances[..., list(map(read.alphabet.index, tokens))], blank)


def slots_of(read: Candidate) -> Counter[int]:
    """By the length of the words that they take. Where words turn a corner, that is only a rough count."""
    stretches = slot_lengths(~np.isin(read.grid, (OUTSIDE, VOID)))
    if has_straight_slots(read.layout):
        return stretches
    return Counter({length + 1: count for length, count in stretches.items() if length > 2})
