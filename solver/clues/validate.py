"""Refuses a puzzle that its genre could not have printed."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from solver.catalogue import genres_named
from solver.clues.arithmetic import Claims
from solver.clues.at_ends import AtEnds
from solver.clues.banks import Words
from solver.clues.borders import Regions, Walls
from solver.clues.cages import Cages
from solver.clues.extras import ExtraRules
from solver.clues.grids import Figure, Hexagons, require_width
from solver.clues.in_cells import Numbers, SplitCells
from solver.clues.kind import Kind
from solver.clues.layout import Layout
from solver.clues.on_lines import OnCorners, OnEdges
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle import claims
from solver.puzzle.letters import is_letter, refuse_lookalikes
from solver.puzzle.margins import SIDES, line_count
from solver.puzzle.puzzle import EMPTY, SPLIT, Puzzle

_FIELDS: dict[str, tuple[type[Kind], str]] = {
    **{side: (AtEnds, f"clues round the board, so no {side!r}") for side in SIDES},
    "regions": (Regions, "regions"),
    "walls": (Walls, "printed walls"),
    "cages": (Cages, "cages"),
    "edges": (OnEdges, "clues between cells"),
    "corners": (OnCorners, "clues on corners"),
    "markings": (ExtraRules, "extra regions, odd and even cells or thermometers"),
}
"""The fields of a puzzle that only one kind of clue may fill, and what a message calls them."""


@lru_cache(maxsize=128)
def _alphabet(layout: Layout, height: int, width: int) -> frozenset[str]:
    return frozenset(layout.alphabet(height, width)) - ({EMPTY} if layout.surface.full else set())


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


def validate_unfinished(puzzle: Puzzle) -> None:
    """Only what an editor needs: a whole grid, tokens that can be drawn, and clues that fit round it."""
    if puzzle.silhouette or not any(puzzle.grid):
        return validate(puzzle)
    genres = genres_named(genres_named(puzzle.genre)[0].family)
    layout, size = genres[0].layout, genres[0].layout.max_size
    require_width(puzzle.grid, len(puzzle.grid[0]), "")
    known = {token for genre in genres for token in genre.layout.alphabet(size, size)}
    is_drawable = all(
        token in known or is_letter(token) or layout.spells(token) for token in puzzle.tokens.values()
    )
    is_drawable &= set(layout.margin_alphabet(size)).issuperset(puzzle.outside.values())
    fits = all(len(margin) == line_count(side, puzzle.board) for side, margin in puzzle.margins.items())
    if not is_drawable or not fits or max(puzzle.board.height, puzzle.board.width) > size:
        return validate(puzzle)
    for clue in layout.without(AtEnds).clues:
        clue.validate(puzzle)
    return None


def _validate_as(puzzle: Puzzle, genre: Genre) -> None:
    layout = genre.layout
    if puzzle.panels and genre.match:
        return None
    genre.refuse_if_pictures("typed form")
    if layout.has(Figure) != (puzzle.silhouette is not None):
        raise InputError(f"{genre.name} needs a {'silhouette' if layout.has(Figure) else 'grid'}")
    if puzzle.silhouette:
        if not puzzle.silhouette.outlines or not puzzle.silhouette.cell:
            raise InputError("the silhouette has no area")
        return genre.validate(puzzle) if genre.validate else None
    if not any(puzzle.grid):
        raise InputError("the grid is empty")
    lengths = [len(row) for row in puzzle.grid]
    # The commonest length is the intended one, so a short first row gets the blame itself.
    height, width = len(lengths), max(lengths, key=lambda length: (lengths.count(length), length))
    require_width(puzzle.grid, width, "")
    if max(height, width) > layout.max_size:
        limit = f"{layout.max_size}x{layout.max_size}"
        raise InputError(f"the board is {height}x{width}; the limit for {genre.name} is {limit}")
    if layout.surface.square and height != width:
        raise InputError(f"the board is {height}x{width}; a {genre.name} board is square")
    alphabet = _alphabet(layout, height, width)
    for (row, column), token in puzzle.tokens.items():
        if (
            token not in alphabet
            and not (layout.has(Words) and is_letter(token))
            and not layout.spells(token)
        ):
            raise InputError(f"row {row + 1}, column {column + 1}: {_complaint(token, alphabet, genre)}")
    if not puzzle.board.cells:
        raise InputError("the board has no cells")
    if layout.has(Hexagons) == (puzzle.tiling == "squares"):
        raise InputError(f"{genre.name} is played on {'hexagons' if layout.has(Hexagons) else 'squares'}")
    for field, (kind, name) in _FIELDS.items():
        if (
            getattr(puzzle, field)
            and not layout.has(kind)
            and not (kind is OnEdges and layout.has(ExtraRules))
        ):
            raise InputError(f"{genre.name} has no {name}")
    if stray := puzzle.banks.keys() - {bank.key for bank in layout.banks}:
        raise InputError(f"{genre.name} has no list called {min(stray)!r}")
    for clue in layout.clues:
        clue.validate(puzzle)
    if layout.has(Words):
        refuse_lookalikes(puzzle)
    options_of(genre, puzzle.options)
    return genre.validate(puzzle) if genre.validate else None


def options_of(genre: Genre, typed: Mapping[str, object]) -> dict[str, str]:
    known = {option.key: option for option in genre.options}
    if stray := [key for key in typed if key not in known]:
        offered = f"its options are {', '.join(known)}" if known else "it has none"
        raise InputError(f"{genre.name} has no option {stray[0]!r}; {offered}")
    return {key: known[key].text_of(value) for key, value in typed.items()}


def _complaint(token: str, alphabet: frozenset[str], genre: Genre) -> str:
    if token == EMPTY:
        return f"{genre.name} has no empty cells"
    if genre.layout.has(Claims):
        return f"{token!r} is not a claim of up to {claims.LONGEST} characters, such as {claims.EXAMPLES}"
    if genre.layout.has(SplitCells) and re.fullmatch(f"[0-9]*{SPLIT}[0-9]*", token):
        return f"a sum in {token!r} is out of range"
    if (
        token.startswith("(")
        and token.strip("()") in alphabet
        and not any(kind.circled for kind in genre.layout.all(Numbers))
    ):
        return f"{genre.name} has no circled clues such as {token!r}"
    if token.strip("()").removeprefix("-").isdecimal():
        return f"the number {token!r} is out of range for this board"
    close = get_close_matches(token, sorted(alphabet), n=1)
    return f"unknown token {token!r}" + (f"; did you mean {close[0]!r}?" if close else "")


def is_valid(puzzle: Puzzle) -> bool:
    try:
        validate(puzzle)
    except InputError:
        return False
    return True
