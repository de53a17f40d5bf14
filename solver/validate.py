"""Refuses a puzzle that its genre could not have printed."""

from difflib import get_close_matches

from solver.catalogue import genres_named
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle import Grid, Puzzle


def validate(puzzle: Puzzle) -> None:
    """Raise InputError, counting rows and columns from 1. A family needs just one variant to fit."""
    faults = []
    # The variant with the largest alphabet comes first, as its complaint is about a real fault.
    for genre in sorted(genres_named(puzzle.genre), key=lambda genre: -len(genre.layout.alphabet(2, 2))):
        try:
            return _validate_as(puzzle, genre)
        except InputError as fault:
            faults.append(fault)
    raise faults[0]


def _validate_as(puzzle: Puzzle, genre: Genre) -> None:
    layout = genre.layout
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
    alphabet = set(layout.alphabet(height, width))
    for (row, column), token in puzzle.tokens.items():
        if token not in alphabet:
            raise InputError(f"row {row + 1}, column {column + 1}: {_complaint(token, alphabet, genre)}")
    if not puzzle.board.cells:
        raise InputError("the board has no cells")
    if puzzle.regions is not None:
        if not layout.regions:
            raise InputError(f"{genre.name} has no regions")
        if len(puzzle.regions) != height:
            raise InputError(f"regions has {len(puzzle.regions)} rows; the grid has {height}")
        _require_width(puzzle.regions, width, "regions, ")
    if genre.validate is not None:
        genre.validate(puzzle)


def _require_width(grid: Grid, width: int, prefix: str) -> None:
    for number, row in enumerate(grid, start=1):
        if len(row) != width:
            raise InputError(
                f"{prefix}row {number}, column {min(len(row), width) + 1}: "
                f"this row has {len(row)} cells; it needs {width}"
            )


def _complaint(token: str, alphabet: set[str], genre: Genre) -> str:
    if token.startswith("(") and token.strip("()") in alphabet and not genre.layout.circled:
        return f"{genre.name} has no circled clues such as {token!r}"
    if token.strip("()").isdecimal():
        return f"the number {token!r} is out of range for this board"
    close = get_close_matches(token, sorted(alphabet), n=1)
    return f"unknown token {token!r}" + (f"; did you mean {close[0]!r}?" if close else "")
