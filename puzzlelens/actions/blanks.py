"""Finds the blank puzzle that a sheet is a copy of."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens.results.records import Found
from solver.catalogue import layout_of
from solver.clues.at_ends import Runs
from solver.errors import InputError
from solver.puzzle.boxes import drawn_regions
from solver.puzzle.puzzle import EMPTY, Puzzle

if TYPE_CHECKING:
    from vision.input.page import Page

# A sheet shares this much of its print and its blank's, and shares less by the second with any other blank.
_ALIKE, _LEAD = 0.8, 0.05


def page_of(found: Found) -> Page:
    if found.origin is None or found.origin.document is None:
        raise InputError("this puzzle has no page to read an answer from")
    return found.origin.document.page(found.page)


def matched(found: Found, page: Page | None, blanks: Sequence[Puzzle]) -> Found:
    """The sheet with the clues and the genre of its blank."""
    laid: Sequence[Puzzle] = ()
    own = _print_of(found.puzzle)
    if found.reading:
        from vision.answers.matching import match_sheet, self_contained

        laid = self_contained(blanks)
        if found.reading.matched and own in map(_print_of, laid):
            return found
        if reading := match_sheet(page or page_of(found), found.reading, laid):
            return replace(found, puzzle=reading.puzzle, reading=reading)
    size = found.puzzle.board.height, found.puzzle.board.width
    rivals = {
        _print_of(b): b for b in reversed(blanks) if b not in laid and (b.board.height, b.board.width) == size
    }
    shares = {blank: len(own & other) / max(len(own | other), 1) for other, blank in rivals.items()}
    best = rivals.get(own)
    # Ink may hide a few clues, or pass for some.
    if best is None and found.reading and not found.problem:
        near = [blank for blank, share in shares.items() if share > max(_ALIKE, max(shares.values()) - _LEAD)]
        best = near[0] if len(near) == 1 else None
    if best is None:
        raise InputError("it matches none of the blank puzzles")
    puzzle = replace(best, title=found.puzzle.title, answer=found.puzzle.answer)
    reading = found.reading and replace(
        found.reading, puzzle=puzzle, candidates=(best.genre,), suspected=None, doubts=()
    )
    return replace(found, puzzle=puzzle, reading=reading)


def _print_of(puzzle: Puzzle) -> frozenset[object]:
    """The same however lists are ordered and areas named, and whether a line without runs has a 0."""
    layout, board = layout_of(puzzle), puzzle.board
    has_runs = layout.has(Runs)
    regions = drawn_regions(puzzle)
    borders = (
        [(a, b) for a, b in board.sides if regions[a[0]][a[1]] != regions[b[0]][b[1]]] if regions else []
    )
    return frozenset(
        (
            *((cell, token) for cell, token in puzzle.tokens.items() if token != EMPTY),
            *((cell, token) for cell, token in puzzle.outside.items() if not (has_runs and token == "0")),
            *((key, *each) for key, entries in puzzle.banks.items() for each in Counter(entries).items()),
            *puzzle.cages.items(),
            *puzzle.edges.items(),
            *puzzle.markings,
            *puzzle.walls,
            *borders,
            puzzle.silhouette,
        )
    )
