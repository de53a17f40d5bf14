"""Changes that a person makes to a reading. Each gives a new `Found` and leaves the old one for undo."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from puzzlelens.page.ends import NEAR_SIDES
from puzzlelens.records import Found
from solver import typed
from solver.board import Cell
from solver.catalogue import genres_named
from solver.errors import InputError
from solver.layout import Bank
from solver.margins import SIDES, Margin, Side, line_count, locate, named
from solver.puzzle import EMPTY, Entry, Grid, Place, Puzzle
from solver.symbols import SHIP_PARTS
from solver.symmetry import transformed, transformed_cell
from solver.validate import validate
from vision.drawing.board import layout_of
from vision.mesh import Mesh
from vision.page import Page
from vision.scanner import read_board

SMALLEST_CELL = 4
"""Pixels. Corners closer than this allows are a slip of the finger."""


def blank(genre: str, rows: int, columns: int) -> Puzzle:
    puzzle = Puzzle(genre, ((EMPTY,) * columns,) * rows)
    return _with_margins(puzzle, {"top": (), "left": ()}) if layout_of(puzzle).margins == "runs" else puzzle


def with_token(found: Found, cell: Cell, token: str) -> Found:
    """The cell is no longer in doubt, even if the token stays the same."""
    return _confirmed(found, found.puzzle.with_tokens({cell: token}), lambda place: place == cell)


def with_stack(found: Found, side: Side, line: int, text: str) -> Found:
    """All the clues at one end of a line, as typed."""
    puzzle, board = found.puzzle, found.puzzle.board
    (tokens,) = typed.margin([text], side, stacked=True)
    length = board.height if side in ("top", "bottom") else board.width
    if stray := [token for token in tokens if token not in layout_of(puzzle).margin_alphabet(length)]:
        raise InputError(f"{stray[0]!r} is not a clue for a line of {length} cells")
    if len(tokens) > length:
        raise InputError(f"{len(tokens)} clues are too many for a line of {length} cells")
    stacks = list(puzzle.margins.get(side) or ((),) * line_count(side, board))
    stacks[line] = tokens

    def is_in_stack(place: Place) -> bool:
        where = None if isinstance(place, Entry) else locate(place, board)
        return where is not None and where[:2] == (side, line)

    return _confirmed(found, _with_margins(puzzle, {**puzzle.margins, side: tuple(stacks)}), is_in_stack)


def with_bank(found: Found, bank: Bank, text: str) -> Found:
    """A whole list, as typed."""
    entries = typed.bank(text, bank) if text.strip() else ()
    token = layout_of(found.puzzle).alphabet(1, 1)[-1]
    try:
        # On a board of its own, since the real one may be unfinished.
        validate(Puzzle(found.puzzle.genre, ((token,),), banks={bank.key: entries}))
    except InputError as fault:
        if str(fault).startswith(bank.key):
            raise
    banks = {key: listed for key, listed in {**found.puzzle.banks, bank.key: entries}.items() if listed}
    return _confirmed(
        found,
        replace(found.puzzle, banks=banks),
        lambda place: isinstance(place, Entry) and place.bank == bank.key,
    )


def with_rows(found: Found, text: str) -> Found:
    """The whole grid, as typed with or without spaces. A typed board takes its size from the text."""
    puzzle, layout = found.puzzle, layout_of(found.puzzle)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    grid = tuple(tuple(map(typed.token, line.split() if re.search(r"\s", line) else line)) for line in lines)
    if not grid or max(len(grid), len(grid[0])) > layout.max_size:
        raise InputError(f"type from 1 to {layout.max_size} rows, of up to {layout.max_size} cells each")
    height, width = (puzzle.board.height, puzzle.board.width) if found.reading else (len(grid), len(grid[0]))
    if len(grid) != height:
        raise InputError(f"there are {len(grid)} rows here, and {height} in the photo")
    for number, row in enumerate(grid, 1):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} cells; it needs {width}")
    changed, alphabet = replace(puzzle, grid=grid, answer=None), layout.alphabet(height, width)
    for cell, token in changed.tokens.items():
        if token not in alphabet:
            raise InputError(f"{named(cell, changed.board)}: {token!r} cannot stand on this board")
    return _confirmed(found, changed, lambda place: place in changed.tokens)


def with_region_of(found: Found, regions: Grid, cell: Cell, other: Cell) -> Found:
    rows = [list(row) for row in regions]
    rows[cell[0]][cell[1]] = regions[other[0]][other[1]]
    return _with_puzzle(found, replace(found.puzzle, regions=tuple(map(tuple, rows))))


def vouched_for(found: Found) -> Found:
    """A person says that the reading is right, and so is the genre."""
    reading = found.reading and replace(found.reading, problem=None, suspected=None, genre_source="option")
    return replace(found, reading=reading)


def with_genre(found: Found, genre: str, page: Page | None) -> Found:
    """Genres that are printed alike keep the clues. For any other, the photo is read again."""
    genres, puzzle = genres_named(genre), found.puzzle
    ids, layout = tuple(g.id for g in genres), genres[0].layout
    is_alike = genres[0].family == genres_named(puzzle.genre)[0].family or layout == layout_of(puzzle)
    # A board that was turned down is read again, so that only faults other than its genre are left.
    if is_alike and not (found.turned_down and page):
        reading = found.reading and replace(
            found.reading, candidates=ids, genre_source="option", suspected=None
        )
        return _with_puzzle(replace(found, reading=reading), replace(puzzle, genre=genre))
    if found.reading and page:
        return read_again(found, page, found.reading.mesh, ids)
    size = (puzzle.board.height, puzzle.board.width)
    alphabet = set(layout.alphabet(*size))
    kept = {cell: token for cell, token in puzzle.tokens.items() if token in alphabet}
    banks = {bank.key: puzzle.banks[bank.key] for bank in layout.banks if bank.key in puzzle.banks}
    return _with_puzzle(
        found, replace(blank(genre, *size).with_tokens(kept), title=puzzle.title, banks=banks)
    )


def can_turn(found: Found) -> bool:
    """Split cells speak only of what is below them and to their right, so typed ones have one way up."""
    return found.reading is not None or not layout_of(found.puzzle).split


def turned(found: Found, quarters: int, page: Page | None) -> Found:
    """Anticlockwise. A photo is read again, since its clues were read the wrong way up."""
    if found.reading and page:
        return _through(found, page, found.reading.mesh.turned(quarters))
    before, size = found.puzzle, (found.puzzle.board.height, found.puzzle.board.width)
    changes = {
        transformed_cell(cell, size, quarters): _turned_part(token, quarters)
        for cell, token in before.printed.items()
        if cell in before.outside or token in SHIP_PARTS
    }
    puzzle = transformed(_with_margins(replace(before, answer=None), {}), quarters).with_tokens(changes)
    if layout_of(puzzle).margins == "runs":
        near = {NEAR_SIDES[side]: margin for side, margin in puzzle.margins.items() if any(margin)}
        puzzle = _with_margins(puzzle, {"top": (), "left": (), **near})
    return _with_puzzle(found, puzzle)


def _turned_part(token: str, quarters: int) -> str:
    if token not in SHIP_PARTS:
        return token
    corners = {transformed_cell(corner, (1, 1), quarters) for corner in SHIP_PARTS[token]}
    return next(part for part, rounded in SHIP_PARTS.items() if rounded == corners)


def resized(found: Found, rows: int, columns: int, page: Page | None) -> Found:
    """A photo keeps its outer corners and is read again. A typed board changes at the bottom right."""
    if found.reading and page:
        outer = found.reading.mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]]
        return _through(found, page, Mesh.from_quad(outer, rows, columns))
    puzzle = found.puzzle
    grid = blank(puzzle.genre, rows, columns).with_tokens(puzzle.tokens).grid
    return _with_puzzle(
        found, _with_margins(replace(puzzle, grid=grid, regions=None, answer=None), puzzle.margins)
    )


def _through(found: Found, page: Page, mesh: Mesh) -> Found:
    """Moving the mesh says nothing new about the genre."""
    again = read_again(found, page, mesh, found.candidates)
    if again.reading is None or found.reading is None:
        return again
    source = found.reading.genre_source
    return replace(again, reading=replace(again.reading, genre_source=source, suspected=found.suspected))


def read_again(found: Found, page: Page, mesh: Mesh, genre_ids: Sequence[str]) -> Found:
    reading = read_board(page, mesh, [genre for name in genre_ids for genre in genres_named(name)])
    return _with_puzzle(replace(found, reading=reading), replace(reading.puzzle, title=found.puzzle.title))


def mesh_from_taps(taps: Sequence[tuple[float, float]], rows: int, columns: int) -> Mesh:
    """The first tap is the board's top left. The others may come in any order."""
    points = np.array(taps, float)
    offsets = points - points.mean(axis=0)
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    quad = points[np.argsort((angles - angles[0]) % (2 * np.pi))]
    sides = np.roll(quad, -1, axis=0) - quad
    following = np.roll(sides, -1, axis=0)
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    if turns.min() < rows * columns * SMALLEST_CELL**2:
        raise InputError("Those four points do not frame a board. Tap its outer corners again.")
    return Mesh.from_quad(quad, rows, columns)


def _with_margins(puzzle: Puzzle, margins: Mapping[Side, Margin]) -> Puzzle:
    """These margins and no others, each cut or padded to fit the board."""

    def fitted(side: Side) -> Margin | None:
        count = line_count(side, puzzle.board)
        return (*margins[side], *((),) * count)[:count] if side in margins else None

    top, bottom, left, right = map(fitted, SIDES)
    return replace(puzzle, top=top, bottom=bottom, left=left, right=right)


def _confirmed(found: Found, puzzle: Puzzle, is_settled: Callable[[Place], bool]) -> Found:
    doubts = tuple(doubt for doubt in found.doubts if not is_settled(doubt.cell))
    return _with_puzzle(
        replace(found, reading=found.reading and replace(found.reading, doubts=doubts)), puzzle
    )


def _with_puzzle(found: Found, puzzle: Puzzle) -> Found:
    return replace(found, puzzle=puzzle, reading=found.reading and replace(found.reading, puzzle=puzzle))
