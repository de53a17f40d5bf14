"""Refuses a puzzle that its genre could not have printed."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from solver.catalogue import genres_named
from solver.clues.in_cells import PIPS
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.letters import is_letter, is_mark, is_word, refuse_lookalikes
from solver.puzzle.margins import line_count, named, place
from solver.puzzle.puzzle import EMPTY, SPLIT, Grid, Puzzle

MOST_ENTRIES = 500
_PIPS = "|".join(map(str, range(PIPS[-1] + 1)))
_ENTRIES = {
    "lengths": ("[1-9][0-9]?", "a length, such as 4"),
    "symbols": ("[1-9A-Z]", 'a letter or a digit from 1; a range is typed "A-C"'),
    "pairs": (f"({_PIPS})-({_PIPS})", f'two numbers up to {PIPS[-1]}, such as "0-6"'),
    "words": ("[^@]+", "a word of two or more letters"),
    "crossings": ("[^@]+@[^@]+", 'two words with @ between them, such as "oak@elm"'),
}
_ENDS = {
    "symbols": "a letter or a digit",
    "arrows": "in or out",
    "colours": "a length and a colour, such as 3red",
}


@lru_cache(maxsize=128)
def _alphabet(layout: Layout, height: int, width: int) -> frozenset[str]:
    return frozenset(layout.alphabet(height, width)) - ({EMPTY} if layout.full else set())


def validate(puzzle: Puzzle) -> None:
    """Raise InputError, counting rows and columns from 1. A family needs just one variant to fit."""
    faults = []
    # The variant with the largest alphabet comes first, as its complaint is about a real fault.
    for genre in sorted(genres_named(puzzle.genre), key=lambda genre: -len(_alphabet(genre.layout, 2, 2))):
        try:
            return _validate_as(puzzle, genre)
        except InputError as fault:
            faults.append(fault)
    raise faults[0]


def _validate_as(puzzle: Puzzle, genre: Genre) -> None:
    layout = genre.layout
    if layout.silhouette != (puzzle.silhouette is not None):
        raise InputError(f"{genre.name} needs a {'silhouette' if layout.silhouette else 'grid'}")
    if puzzle.silhouette:
        if not puzzle.silhouette.outlines or not puzzle.silhouette.cell:
            raise InputError("the silhouette has no area")
        return genre.validate(puzzle) if genre.validate else None
    if not any(puzzle.grid):
        raise InputError("the grid is empty")
    lengths = [len(row) for row in puzzle.grid]
    # The commonest length is the intended one, so a short first row gets the blame itself.
    height, width = len(lengths), max(lengths, key=lambda length: (lengths.count(length), length))
    _require_width(puzzle.grid, width, "")
    if max(height, width) > layout.max_size:
        limit = f"{layout.max_size}x{layout.max_size}"
        raise InputError(f"the board is {height}x{width}; the limit for {genre.name} is {limit}")
    if layout.square and height != width:
        raise InputError(f"the board is {height}x{width}; a {genre.name} board is square")
    alphabet = _alphabet(layout, height, width)
    for (row, column), token in puzzle.tokens.items():
        if token not in alphabet and not (layout.has_words and is_letter(token)):
            raise InputError(f"row {row + 1}, column {column + 1}: {_complaint(token, alphabet, genre)}")
    if not puzzle.board.cells:
        raise InputError("the board has no cells")
    if layout.hexagonal == (puzzle.tiling == "squares"):
        raise InputError(f"{genre.name} is played on {'hexagons' if layout.hexagonal else 'squares'}")
    if layout.areas and puzzle.regions is None:
        raise InputError("the key 'regions' is missing; it gives each cell the label of its area")
    if puzzle.regions is not None:
        if not (layout.regions or layout.areas):
            raise InputError(f"{genre.name} has no regions")
        if len(puzzle.regions) != height:
            raise InputError(f"regions has {len(puzzle.regions)} rows; the grid has {height}")
        _require_width(puzzle.regions, width, "regions, ")
    _validate_margins(puzzle, genre)
    validate_banks(puzzle, genre)
    if layout.has_words:
        refuse_lookalikes(puzzle)
    _validate_walls(puzzle, genre)
    options_of(genre, puzzle.options)
    return genre.validate(puzzle) if genre.validate else None


def _validate_margins(puzzle: Puzzle, genre: Genre) -> None:
    board, layout = puzzle.board, genre.layout
    for side, margin in puzzle.margins.items():
        if layout.margins is None:
            raise InputError(f"{genre.name} has no clues round the board, so no {side!r}")
        lines, length = ("columns", board.height) if side in ("top", "bottom") else ("rows", board.width)
        if len(margin) != (needed := line_count(side, board)):
            raise InputError(f"{side} has {len(margin)} entries; the board has {needed} {lines}")
        alphabet = set(layout.margin_alphabet(length)) - {EMPTY}
        wanted = _ENDS.get(layout.margins) or f"a number from 0 to {len(alphabet) - 1}"
        for line, tokens in enumerate(margin):
            if len(tokens) > 1 and not layout.stacked:
                raise InputError(f"{named(place(side, line, board), board)}: there is room for one clue only")
            if stray := [token for token in tokens if token not in alphabet]:
                raise InputError(f"{named(place(side, line, board), board)}: {stray[0]!r} is not {wanted}")


def validate_banks(puzzle: Puzzle, genre: Genre) -> None:
    holds = {bank.key: bank.holds for bank in genre.layout.banks}
    for key, entries in puzzle.banks.items():
        if key not in holds:
            raise InputError(f"{genre.name} has no list called {key!r}")
        if len(entries) > MOST_ENTRIES:
            raise InputError(f"{key} has {len(entries)} entries; the limit is {MOST_ENTRIES}")
        pattern, wanted = _ENTRIES[holds[key]]
        for number, entry in enumerate(entries, start=1):
            words = entry.split("@") if holds[key] in ("words", "crossings") else ()
            if words and not entry.isascii() and any(map(is_mark, entry)):
                raise InputError(f"{key}, entry {number}: {entry!r} has a sign that cannot fill a cell alone")
            if not re.fullmatch(pattern, entry) or not all(map(is_word, words)):
                raise InputError(f"{key}, entry {number}: {entry!r} is not {wanted}")


def _validate_walls(puzzle: Puzzle, genre: Genre) -> None:
    if puzzle.walls and not genre.layout.walls:
        raise InputError(f"{genre.name} has no printed walls")
    for first, second in puzzle.walls:
        if first not in puzzle.board.cells or second not in puzzle.board.neighbours(first):
            raise InputError(f"walls: {list(first)} and {list(second)} are not neighbouring cells")


def options_of(genre: Genre, typed: Mapping[str, object]) -> dict[str, str]:
    known = {option.key: option for option in genre.options}
    if stray := [key for key in typed if key not in known]:
        offered = f"its options are {', '.join(known)}" if known else "it has none"
        raise InputError(f"{genre.name} has no option {stray[0]!r}; {offered}")
    return {key: known[key].text_of(value) for key, value in typed.items()}


def _require_width(grid: Grid, width: int, prefix: str) -> None:
    for number, row in enumerate(grid, start=1):
        if len(row) != width:
            raise InputError(
                f"{prefix}row {number}, column {min(len(row), width) + 1}: "
                f"this row has {len(row)} cells; it needs {width}"
            )


def _complaint(token: str, alphabet: frozenset[str], genre: Genre) -> str:
    if token == EMPTY:
        return f"{genre.name} has no empty cells"
    if genre.layout.split and re.fullmatch(f"[0-9]*{SPLIT}[0-9]*", token):
        return f"a sum in {token!r} is out of range"
    if token.startswith("(") and token.strip("()") in alphabet and not genre.layout.circled:
        return f"{genre.name} has no circled clues such as {token!r}"
    if token.strip("()").isdecimal():
        return f"the number {token!r} is out of range for this board"
    close = get_close_matches(token, sorted(alphabet), n=1)
    return f"unknown token {token!r}" + (f"; did you mean {close[0]!r}?" if close else "")
