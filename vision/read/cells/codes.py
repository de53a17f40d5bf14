"""Reads a crossword's code numbers, and the starter letters that stand beside some of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from solver.clues.codes import STARTERS, CodeNumbers
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import EMPTY, VOID
from vision.arrays import Floats, Mask
from vision.find.ruled.lattice import bounds
from vision.network import outputs as out
from vision.read.candidate import Candidate
from vision.read.cells.coded import CodedPrint
from vision.read.cells.labels import as_digits
from vision.read.doubts import DOUBT_BELOW
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances

# More letters than this are somebody's answer.
_MOST_STARTERS = 6
# Glare or a thumb may hide a few of the numbers.
_NEARLY_EVERY = 0.9
# A code has most of the alphabet, which the sums and counts of other puzzles do not.
_LEAST_SHARE_OF_NUMBERS = 0.6
_NO_NUMBER_WEIGHT = 0.1


def read_codes(kind: CodeNumbers, read: Candidate, seen: SeenGrid) -> Candidate:
    """Numbers in the middle of their cells have been read already."""
    coded = seen.coded
    if not coded.is_coded:
        tokens = np.array(read.grid)[read.clues]
        return read if len(set(tokens)) < len(tokens) else replace(read, misfit="no number comes twice")
    numbers, alphabet = kind.tokens(*coded.numbered.shape), np.array(read.alphabet)
    # A white cell has some number, even if none can be made out.
    likely = np.full((*coded.numbered.shape, len(numbers)), 1 / len(numbers))
    legible = np.zeros_like(coded.numbered)
    likely[coded.numbered], legible[coded.numbered] = number_chances(coded, numbers)
    chances = np.zeros((*legible.shape, len(alphabet)))
    chances[..., list(map(read.alphabet.index, numbers))] = likely
    chances[coded.blocks] = alphabet == VOID

    starters = {
        cell: (numbers[likely[cell].argmax()], letter)
        for cell, letter in printed_letters(coded).items()
        if likely[cell].max() > DOUBT_BELOW
    }
    if options := as_option(starters.values()):
        for cell, (_, letter) in starters.items():
            chances[cell] = alphabet == letter

    window = _board_in(coded.blocks | legible)
    is_full = legible[window].sum() > _NEARLY_EVERY * (~coded.blocks[window]).sum()
    is_varied = len(set(likely[legible].argmax(axis=-1))) > _LEAST_SHARE_OF_NUMBERS * len(numbers)
    read = replace(read, mesh=coded.mesh, chances=chances, foreign=~coded.blocks & ~legible)
    return replace(read.part(*window), is_telling=bool(is_full and is_varied), options=options)


def number_chances(coded: CodedPrint, numbers: Sequence[str]) -> tuple[Floats, Mask]:
    """For each numbered cell, the chance of each number, and whether it shows any of them."""
    tokens = token_chances(as_digits(coded.numbers), (EMPTY, *numbers))
    raw, legible = tokens.chances[0, :, 1:] * tokens.fit[0, :, None], tokens.fit[0] > FOREIGN_BELOW
    # What is no number may be any, so a poor fit is a doubt.
    raw = raw + _NO_NUMBER_WEIGHT * np.maximum(1 - tokens.fit[0, :, None], 1e-6) / len(numbers)
    return raw / raw.sum(axis=-1, keepdims=True), legible


def printed_letters(coded: CodedPrint) -> dict[Cell, str]:
    """Only those beyond doubt. A wrong starter would sink the puzzle, and the words seldom need them."""
    if not coded.lettered.any():
        return {}
    letters = token_chances(coded.letters, (EMPTY, *ascii_uppercase)).chances[0, :, 1:]
    by_hand = coded.letters.extra(out.HANDWRITTEN)[0] > 0.5
    return {
        (row, column): ascii_uppercase[letters[n].argmax()]
        for n, (row, column) in enumerate(np.argwhere(coded.lettered).tolist())
        if letters[n].max() > DOUBT_BELOW and not by_hand[n]
    }


def as_option(starters: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From numbers with their letters. Empty if they disagree, or are too many."""
    pairs = dict.fromkeys(starters)
    is_key = all(len(set(side)) == len(pairs) for side in zip(*pairs, strict=True))
    text = "\n".join(map("=".join, pairs))
    return {STARTERS.key: text} if is_key and 0 < len(pairs) <= _MOST_STARTERS else {}


def _board_in(cells: Mask) -> tuple[slice, slice]:
    """Without the rows and columns that a caption or an alphabet has added."""
    kept = np.outer(cells.mean(axis=1) > 0.5, cells.mean(axis=0) > 0.5)
    return bounds(kept if kept.any() else np.ones_like(kept))
