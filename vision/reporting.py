"""Turns a board's chosen fit into its reading: the puzzle, the doubts, and whether it may be solved."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.files.typed import word
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Puzzle
from vision.answers.strokes import is_drawn_on
from vision.doubts import doubts_of
from vision.fit import Fit
from vision.input import quality
from vision.input.pyramid import Pyramid
from vision.listing import hides_words, letter_chances, read_banks, slots_of
from vision.looking import is_possible
from vision.mesh import Mesh
from vision.naming import Naming
from vision.read.banks import BankReading
from vision.read.slots import has_slots
from vision.reading import Reading
from vision.text.lists.matching import letters_mended

# With more of its clues in doubt than this, a solution would be a guess.
MAX_DOUBTFUL_SHARE = 0.6
# A list belongs to a board when it has words for this share of its slots.
MIN_FILLED_SHARE = 0.8

UNSURE_WAY_UP = "too little text shows which way is up, so the board may be turned"
ONLY_NUMBERS = (
    "no caption names the genre, and many puzzles that are not offered look just like this; "
    "if it is one that is, choose the genre (--genre)"
)
NO_WORDS = "no list of words could be read beside it; type the words in, on the page or in a puzzle file"


def not_offered(name: str) -> str:
    return f'"{name}" is not a genre that is offered'


def reading_of(pyramid: Pyramid, fit: Fit, naming: Naming, upright: bool, others: Sequence[Mesh]) -> Reading:
    lists_words = any(bank.holds in ("words", "crossings") for bank in fit.layout.banks)
    is_ours = not fit.misfit and (lists_words or not naming.other)
    listed = read_banks(pyramid, fit, others) if is_ours else BankReading()
    naming = _cleared(naming, listed) if lists_words else naming
    puzzle = replace(fit.puzzle(naming.genres[0].id, naming.title), banks=listed.banks)
    puzzle, doubts = _with_words_found(puzzle, fit, doubts_of(fit))
    drawn_on = _is_answer(fit)
    advice = quality.board_advice(pyramid, fit.mesh) if doubts or fit.misfit else []
    unsure = sum(doubt.confidence < 0.8 for doubt in doubts)
    guessed = naming.source == "layout" and not (naming.genres[0].known_by_layout and _is_plain(fit, listed))
    problem = None
    if naming.other:
        problem, drawn_on = not_offered(naming.other), False
    # A part of some other puzzle looks just like a board of plain numbers.
    elif fit.framing == "cut" or (fit.framing == "tight" and guessed):
        problem = quality.CUT_OFF
    elif fit.misfit:
        problem = f"the board cannot be read as {naming.genres[0].name}: {fit.misfit}"
    elif not naming.genres[0].known_by_layout and not is_possible(fit) and not guessed and not drawn_on:
        problem = f"the board cannot be read as {naming.genres[0].name}: much of its print is something else"
    elif guessed and not drawn_on:
        problem = ONLY_NUMBERS
    elif unsure > max(3, MAX_DOUBTFUL_SHARE * (int(fit.clues.sum()) + len(fit.outside))) and not drawn_on:
        problem = (
            advice.pop() if advice else "too many of the clues cannot be made out; take a clearer picture"
        )
    elif lists_words and not any(listed.banks.values()):
        problem = NO_WORDS
    if not upright:
        advice.append(UNSURE_WAY_UP)
    return Reading(
        puzzle=puzzle,
        mesh=fit.mesh,
        candidates=tuple(genre.id for genre in naming.genres),
        genre_source=naming.source,
        confidence=tuple(map(tuple, fit.chances.max(axis=-1).tolist())),
        doubts=(*doubts, *listed.doubts),
        drawn_on=drawn_on,
        problem=problem,
        advice=(*advice, *listed.advice),
        suspected=naming.suspect,
    )


def _cleared(naming: Naming, listed: BankReading) -> Naming:
    """A word puzzle's title is its theme, and a word in its list may happen to be the name of a genre."""
    words = {entry for entries in listed.banks.values() for entry in entries}
    if not words:
        return naming
    is_listed = naming.other is not None and bool(words & {*map(word, (naming.other, *naming.other.split()))})
    return replace(naming, other=None if is_listed else naming.other, suspect=None)


def _is_answer(fit: Fit) -> bool:
    """An answer is lines, or else it is writing, as in the solution to yesterday's puzzle."""
    if fit.layout.full or fit.layout.writes_over:
        return False
    filled_in = "written" in fit.layout.marks and not np.equal(fit.grid, EMPTY).any()
    return filled_in or is_drawn_on(fit.strokes, expected="polygons" in fit.layout.marks)


def _is_plain(fit: Fit, listed: BankReading) -> bool:
    """Whether the print alone shows the genre."""
    entries = sum(map(len, listed.banks.values()))
    if has_slots(fit.layout):
        return entries >= MIN_FILLED_SHARE * max(slots_of(fit).total(), 1)
    return fit.distinctive or entries > 0


def _with_words_found(
    puzzle: Puzzle, fit: Fit, doubts: tuple[Doubt, ...]
) -> tuple[Puzzle, tuple[Doubt, ...]]:
    """A word that is not found is no contradiction, so the solver would never repair these letters."""
    if not hides_words(fit.layout):
        return puzzle, doubts
    words = [word for bank in puzzle.banks.values() for word in bank]
    mended = letters_mended(letter_chances(fit), words)
    repairs = tuple(
        Doubt(cell, puzzle.tokens[cell], float(fit.chances[cell].max()), ((token, 0.0),), repaired_to=token)
        for cell, token in sorted(mended.items())
    )
    return puzzle.with_tokens(mended), (*repairs, *(doubt for doubt in doubts if doubt.cell not in mended))
