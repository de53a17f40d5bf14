"""Adds the clues round a board to its reading, one to an end."""

from dataclasses import replace
from string import ascii_uppercase, digits

import numpy as np

from solver.clues.at_ends import Arrows, AtEnds, EndSymbols, Totals
from solver.puzzle.board import Board
from solver.puzzle.margins import SIDES, line_count, place
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats
from vision.network.model import SHOW_THROUGH
from vision.read.candidate import Candidate
from vision.read.ends.free import FIRST_GAP, INWARD, MAX_ASTRAY, MarginPrint, MarginReading, read_margins
from vision.read.ends.totals import inside_boxed_totals, read_totals
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_PRIOR

# Stray print beside any board may pass for this many clues.
STRAY_CLUES = 2


def read_counts(kind: AtEnds, read: Candidate, seen: SeenGrid) -> Candidate:
    alphabet = kind.alphabet(max(read.clues.shape))
    margins = read_margins(seen.ends.beyond_arrows(), read.mesh, alphabet, stacked=False)
    return replace(
        read,
        margins=margins,
        is_telling=read.is_telling and margins.plain > max(STRAY_CLUES, min(read.clues.shape) / 2),
    )


def read_end_symbols(kind: EndSymbols, read: Candidate, seen: SeenGrid) -> Candidate:
    """Symbols are the first few letters or the first few digits, so an 8 among letters is a B."""
    read = read_counts(kind, read, seen)
    side, margins = max(read.clues.shape), read.margins
    outside = np.reshape(list(margins.chances.values()), (-1, len(margins.alphabet)))
    printed = ((read.chances[read.clues], read.alphabet), (outside, margins.alphabet))

    def likelihood(script: list[str]) -> float:
        return float(sum(np.log(chances @ np.isin(of, script) + 1e-3).sum() for chances, of in printed))

    script = max(([EMPTY, *symbols[:side]] for symbols in (digits[1:], ascii_uppercase)), key=likelihood)

    def narrowed(chances: Floats, alphabet: tuple[str, ...]) -> Floats:
        kept = np.where(np.isin(alphabet, script), chances + 1e-12, 0)
        before, after = (part.sum(axis=-1, keepdims=True) for part in (chances, kept))
        # What plainly is no such symbol keeps enough weight to make its place a doubt.
        return np.asarray(kept * before / (after + FOREIGN_PRIOR * (before - after)))

    margins = replace(
        margins, chances=dict(zip(margins.chances, narrowed(outside, margins.alphabet), strict=True))
    )
    # Digits stand round many kinds of board, and letters that never repeat only name the lines.
    letters = [token for token in margins.tokens.values() if token.isalpha()]
    is_telling = margins.plain > STRAY_CLUES and len(set(letters)) < min(len(letters), side)
    return replace(
        read, chances=narrowed(read.chances, read.alphabet), margins=margins, is_telling=is_telling
    )


def read_arrows(kind: Arrows, read: Candidate, seen: SeenGrid) -> Candidate:
    board, alphabet = Board(read.mesh.height, read.mesh.width, frozenset()), kind.alphabet(0)
    ends = MarginPrint.round(seen.pyramid, read.mesh, dict.fromkeys(SIDES, 2))
    opposite = dict(zip("nesw", "swne", strict=True))
    chances = {}
    for index, (side, blob) in enumerate(ends.blobs):
        is_placed = (
            blob.near < FIRST_GAP and abs(blob.astray) < MAX_ASTRAY and blob.darkness > SHOW_THROUGH / 1.5
        )
        ways = (INWARD[side], opposite[INWARD[side]])
        pointing = [ends.glyphs.chance(f"arrow-{w}", f"tri-{w}", f"chevron-{w}")[0, index] for w in ways]
        if is_placed and 0 <= blob.line < line_count(side, board) and sum(pointing) > FOREIGN_PRIOR:
            chances[place(side, blob.line, board)] = np.array([1 - sum(pointing), *pointing])
    plain = sum(bool(each[0] < 0.5) for each in chances.values())
    return replace(read, margins=MarginReading(alphabet, chances, plain))


def read_total_ends(kind: Totals, read: Candidate, seen: SeenGrid) -> Candidate:
    """A sum, and perhaps a count beyond it, at either end of any line."""
    if not seen.grid.placed:
        read = read.part(*inside_boxed_totals(read.clues | read.foreign, read.foreign))
    return replace(read, margins=read_totals(seen.pyramid, read.mesh, kind.alphabet(max(read.clues.shape))))
