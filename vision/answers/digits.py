"""Reads the numbers that a person has written in the cells, or typed into an app."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import starmap
from operator import or_

import numpy as np

from solver.catalogue import genre_of
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.doubt import MarkDoubt
from solver.puzzle.puzzle import EMPTY, Puzzle
from vision.answers.second_look import looked_at_again
from vision.answers.work import Work
from vision.arrays import Floats
from vision.find.hexagons.board import HexBoard
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.read.candidate import Candidate
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances

LETTERS = "written letters"
# A misreading is likelier than a mistake, so even a small chance of one is a doubt.
_SURE, _POSSIBLE, _MOST_ALTERNATIVES = 0.99, 0.003, 3
# Between these shares of the usual darkness, writing may be rubbed out, or show through the paper.
_FAINT = (0.22, 0.55)
# With this chance of something else, or less than this of its digit, a cell may hold anything.
_OF_NOTHING, _FIRM = 0.02, 0.9


def read_digits(puzzle: Puzzle, read: Candidate, seen: SeenGrid) -> Work:
    top, left = seen.grid.mesh.from_pixels(read.mesh.to_pixels((0, 0))).round().astype(int).tolist()
    places = {(row, column): (row + top, column + left) for row, column in puzzle.board.cells}
    height, width = seen.grid.cells.shape
    shown = {cell: at for cell, at in places.items() if 0 <= at[0] < height and 0 <= at[1] < width}
    glyphs, is_own = seen.glyphs, seen.entries.chances(read.layout)
    pressure = _pressure(glyphs, is_own)
    if pressure is None:
        return _digits_among(puzzle, glyphs, is_own * np.interp(glyphs.darkness, _FAINT, (0, 1)), shown)
    is_own = (
        is_own * np.interp(glyphs.darkness / pressure, _FAINT, (0, 1)) * (1 - seen.entries.boxes.as_notes)
    )
    return _digits_among(
        puzzle, looked_at_again(glyphs, is_own * glyphs.chance(out.TEXT) > 0.01), is_own, shown
    )


def _pressure(glyphs: Glyphs, is_own: Floats) -> float | None:
    """How dark this person's writing is, if there is any."""
    plain = (is_own * glyphs.chance(out.TEXT) > 0.8) & (glyphs.darkness > _FAINT[0])
    return min(float(np.quantile(glyphs.darkness[plain], 0.6)), 1) if plain.any() else None


def read_hex_digits(puzzle: Puzzle, read: Candidate, board: HexBoard) -> Work:
    if "written" not in read.layout.marks or not board.marks:
        return Work(is_read="written" in read.layout.marks)
    places = {cell: (0, at) for cell, at in board.marks_by_cell(read.layout).items()}
    shown = {cell: at for cell, at in places.items() if cell in puzzle.board.cells}
    return _digits_among(puzzle, board.glyphs, board.by_hand, shown)


def _digits_among(puzzle: Puzzle, glyphs: Glyphs, is_own: Floats, places: dict[Cell, Cell]) -> Work:
    """`is_own` is the chance that each glyph is an answer, and `places` says which is in each cell."""
    genre = genre_of(puzzle.genre)
    numbers = [token for token in genre.writes(puzzle) if token.isdecimal()]
    if not numbers or genre.layout.surface.written_over or genre.layout.surface.full:
        count = sum(bool((is_own * glyphs.chance(out.TEXT))[at] > 0.9) for at in places.values())
        return Work(unread=("written entries" if numbers else LETTERS,) * (count > 1), is_read=False)
    # A ring and a nought are one stroke.
    tokens = token_chances(glyphs, (EMPTY, *numbers, *[out.CIRCLE] * ("0" in numbers)))
    values = tokens.chances[..., 1 : len(numbers) + 1].copy()
    if "0" in numbers:
        values[..., numbers.index("0")] += tokens.chances[..., -1]
    is_several = (glyphs.tens[..., 0] < 0.1) & (max(map(len, numbers)) == 1)
    is_own = is_own * ~is_several
    is_foreign = (is_own * glyphs.chance(out.TEXT) > 0.9) & (tokens.fit < FOREIGN_BELOW)
    ranked = [
        (list(_ranked(cell, numbers, values[at] * is_own[at])), cell in puzzle.clues or bool(is_foreign[at]))
        for cell, at in sorted(places.items())
    ]
    has_letters = sum(bool(is_foreign[at]) for at in places.values()) > 1
    return reduce(or_, starmap(_work_in_cell, ranked), Work(unread=(LETTERS,) * has_letters))


def _work_in_cell(ranked: Sequence[tuple[Atom | None, float]], is_taken: bool) -> Work:
    """In a cell that `is_taken` by a clue or a letter, a digit is only ever an alternative."""
    (read, chance), *others = ranked
    if is_taken:
        read, others = None, [each for each in ranked if each[0]]
        chance = 1 - sum(chance for _, chance in others)
    # A mark that may have been missed accuses nobody, so it takes more to be a doubt.
    is_doubt = others and chance < (_SURE if read else 0.9)
    doubts = (MarkDoubt(read, chance, tuple(atom for atom, _ in others)),) if is_doubt else ()
    return Work(frozenset([read] if read else []), doubts)


def _ranked(cell: Cell, numbers: Sequence[str], chances: Floats) -> Iterator[tuple[Atom | None, float]]:
    """Likeliest first. None stands for no mark, and for all that is too unlikely to list."""
    best = [n for n in np.argsort(-chances)[: _MOST_ALTERNATIVES + 1] if chances[n] > _POSSIBLE]
    options: list[tuple[Atom | None, float]] = [
        (Atom("written", (cell,), numbers[n]), float(chances[n])) for n in best
    ]
    rest = 1 - float(chances[best].sum())
    yield from sorted(
        options + [(None, rest)] * (rest > _OF_NOTHING or float(chances.max()) < _FIRM),
        key=lambda option: -option[1],
    )
