"""Changes that a person makes to a reading. Each gives a new `Found` and leaves the old one for undo."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from puzzlelens.page.blanks import blank, size_of
from puzzlelens.page.ends import NEAR_SIDES, TOTALS
from puzzlelens.page.honeycombs import grown_to
from puzzlelens.results.records import Found
from puzzlelens.results.wording import genre_name
from solver.catalogue import genres_named, layout_of
from solver.clues.at_ends import Runs, Totals
from solver.clues.banks import Bank, Words
from solver.clues.borders import Areas
from solver.clues.grids import Crossings, Hexagons, TwinSquares
from solver.clues.in_cells import SplitCells
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.files import typed
from solver.puzzle.board import Cell
from solver.puzzle.letters import is_letter
from solver.puzzle.margins import SIDES, Margin, Side, line_count, locate, named
from solver.puzzle.options import Option
from solver.puzzle.places import NotCell
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Entry, Grid, Place, Puzzle
from solver.puzzle.strokes import Step
from solver.puzzle.symmetry import transformed, turned_hexagons
from solver.puzzle.tokens import SIGNS
from vision.input.page import Page
from vision.mesh import Mesh
from vision.pipeline import read_board, read_page
from vision.reading import Reading

SMALLEST_CELL = 4
"""Pixels. Corners closer than this allows are a slip of the finger."""


def with_token(found: Found, cell: Cell, token: str) -> Found:
    """The cell is no longer in doubt, even if the token stays the same."""
    if layout_of(found.puzzle).has(Hexagons):
        found, cell = grown_to(found, cell)
    return _confirmed(found, found.puzzle.with_tokens({cell: token}), lambda place: place == cell)


def with_wall_switched(found: Found, side: Step) -> Found:
    return _with_puzzle(found, replace(found.puzzle, walls=tuple(sorted(set(found.puzzle.walls) ^ {side}))))


def with_option(found: Found, option: Option, value: object) -> Found:
    options = {**found.puzzle.options, option.key: option.text_of(value)}
    return _with_puzzle(found, replace(found.puzzle, options=options))


def with_stack(found: Found, side: Side, line: int, text: str) -> Found:
    """All the clues at one end of a line, as typed."""
    puzzle, board = found.puzzle, found.puzzle.board
    (tokens,) = typed.margin([text], side, stacked=True)
    length = board.height if side in ("top", "bottom") else board.width
    if stray := [token for token in tokens if token not in layout_of(puzzle).margin_alphabet(length)]:
        raise InputError(f"{stray[0]!r} is not a clue for a line of {length} cells")
    if layout_of(puzzle).has(Totals) and len(tokens) > len(TOTALS):
        raise InputError(f"there is room only for {' and '.join(TOTALS)}")
    if layout_of(puzzle).has(Runs) and len(tokens) > length:
        raise InputError(f"{len(tokens)} clues are too many for a line of {length} cells")
    stacks = list(puzzle.margins.get(side) or ((),) * line_count(side, board))
    stacks[line] = tokens

    def is_in_stack(place: Place) -> bool:
        where = None if isinstance(place, NotCell) else locate(place, board)
        return where is not None and where[:2] == (side, line)

    return _confirmed(found, _with_margins(puzzle, {**puzzle.margins, side: tuple(stacks)}), is_in_stack)


def with_bank(found: Found, bank: Bank, text: str) -> Found:
    """A whole list, as typed."""
    entries = typed.bank(text, bank) if text.strip() else ()
    bank.validate(replace(found.puzzle, banks={bank.key: entries}))
    banks = {key: listed for key, listed in {**found.puzzle.banks, bank.key: entries}.items() if listed}
    return _confirmed(
        found,
        replace(found.puzzle, banks=banks),
        lambda place: isinstance(place, Entry) and place.bank == bank.key,
    )


def with_rows(found: Found, text: str) -> Found:
    """The whole grid, as typed with or without spaces. A typed board takes its size from the text."""
    puzzle, layout = found.puzzle, layout_of(found.puzzle)
    grid = tuple(tuple(typed.cell_token(each, layout) for each in row) for row in _typed_rows(text, layout))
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
        if token not in alphabet and not (layout.has(Words) and is_letter(token)):
            raise InputError(f"{named(cell, changed.board)}: {token!r} cannot stand on this board")
    return _confirmed(found, changed, lambda place: place in changed.tokens)


def _typed_rows(text: str, layout: Layout) -> list[list[str]]:
    """In an equation, spaces may stand between some of the cells only."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if _is_equations(layout):
        return [re.findall(r"\S", line) for line in lines]
    return [line.split() if re.search(r"\s", line) else list(line) for line in lines]


def _is_equations(layout: Layout) -> bool:
    return not SIGNS.keys().isdisjoint(layout.symbols)


def with_region_of(found: Found, regions: Grid, cell: Cell, other: Cell | None) -> Found:
    """With no other cell, it starts a region of its own."""
    rows, used = [list(row) for row in regions], {label for row in regions for label in row}
    unused = next(label for label in map(str, count(1)) if label not in used)
    rows[cell[0]][cell[1]] = regions[other[0]][other[1]] if other else unused
    return _with_puzzle(found, replace(found.puzzle, regions=tuple(map(tuple, rows))))


def with_areas(found: Found, text: str) -> Found:
    """A label for each cell, as typed."""
    board, rows = found.puzzle.board, _typed_rows(text, layout_of(found.puzzle))
    if len(rows) != board.height:
        raise InputError(f"there are {len(rows)} rows here, and {board.height} on the board")
    for number, row in enumerate(rows, 1):
        if len(row) != board.width:
            raise InputError(f"row {number} has {len(row)} labels; it needs {board.width}")
    return _with_puzzle(found, replace(found.puzzle, regions=tuple(map(tuple, rows))))


def vouched_for(found: Found) -> Found:
    """A person says that the reading is right, and so is the genre."""
    reading = found.reading and replace(found.reading, problem=None, suspected=None, genre_source="option")
    return replace(found, reading=reading)


def with_genre(found: Found, genre: str, page: Page | None) -> Found:
    """Genres that are printed alike keep the clues. For any other, the photo is read again."""
    genres, puzzle, before = genres_named(genre), found.puzzle, layout_of(found.puzzle)
    ids, layout = tuple(g.id for g in genres), genres[0].layout
    is_alike = genres[0].family == genres_named(puzzle.genre)[0].family or layout == before
    # A board that was turned down is read again, so that only faults other than its genre are left.
    if is_alike and not (found.turned_down and page):
        reading = found.reading and replace(
            found.reading, candidates=ids, genre_source="option", suspected=None
        )
        return _carried_over(replace(found, reading=reading), replace(puzzle, genre=genre))
    if found.reading and page:
        if is_one_frame(before) and is_one_frame(layout):
            return read_again(found, page, found.reading.mesh, ids)
        reading = _found_again(page, found.reading.mesh, genre)
        return _carried_over(replace(found, reading=reading), reading.puzzle)
    changed = blank(genre, *size_of(puzzle))
    if layout.has(Hexagons) and before.has(Hexagons):
        outline = dict.fromkeys(puzzle.tokens, OUTSIDE) | dict.fromkeys(puzzle.board.cells, EMPTY)
        changed = replace(changed, tiling=puzzle.tiling).with_tokens(outline)
    if (layout.has(Hexagons), layout.has(TwinSquares)) == (before.has(Hexagons), before.has(TwinSquares)):
        alphabet = set(layout.alphabet(*size_of(puzzle)))
        changed = changed.with_tokens({cell: t for cell, t in puzzle.tokens.items() if t in alphabet})
    banks = {
        bank.key: puzzle.banks[bank.key]
        for bank in layout.banks
        if bank.key in puzzle.banks and _has(before, bank)
    }
    return _carried_over(found, replace(changed, banks=banks))


def _has(layout: Layout, bank: Bank) -> bool:
    return any((own.key, type(own)) == (bank.key, type(bank)) for own in layout.banks)


def is_one_frame(layout: Layout) -> bool:
    """Whether its cells fill one ruled rectangle, so that four corners and a size say where they are."""
    return not layout.has(Hexagons, TwinSquares, Crossings)


def _found_again(page: Page, mesh: Mesh, genre: str) -> Reading:
    """The board of this genre that lies where the mesh does."""
    middle = mesh.corners.mean(axis=(0, 1))

    def distance(reading: Reading) -> float:
        return float(np.linalg.norm(reading.mesh.corners.mean(axis=(0, 1)) - middle))

    nearest = min(read_page(page, genres_named(genre), forced=True).boards, key=distance, default=None)
    if nearest is None or distance(nearest) > max(map(_reach, (mesh, nearest.mesh))):
        raise InputError(f"No {genre_name(genre)} board was found here.")
    return nearest


def _reach(mesh: Mesh) -> float:
    return mesh.cell_size * max(mesh.height, mesh.width) / 2


def can_turn(found: Found) -> bool:
    """Split cells and equations read one way only, so typed ones have one way up. Twins stay side by side."""
    layout = layout_of(found.puzzle)
    if found.reading:
        return not layout.has(Hexagons, TwinSquares)
    return not (layout.has(SplitCells, TwinSquares) or _is_equations(layout))


def turned(found: Found, steps: int, page: Page | None) -> Found:
    """Anticlockwise, by quarters or for hexagons by twelfths. A photo is read again, the new way up."""
    if found.reading and page:
        return _through(found, page, found.reading.mesh.turned(steps))
    if layout_of(found.puzzle).has(Hexagons):
        return _with_puzzle(found, turned_hexagons(found.puzzle, steps))
    puzzle = transformed(replace(found.puzzle, answer=None), steps)
    if layout_of(puzzle).has(Runs):
        near = {NEAR_SIDES[side]: margin for side, margin in puzzle.margins.items() if any(margin)}
        puzzle = _with_margins(puzzle, {"top": (), "left": (), **near})
    return _with_puzzle(found, puzzle)


def can_resize(found: Found) -> bool:
    """Hexagons are added and removed one at a time."""
    layout = layout_of(found.puzzle)
    return is_one_frame(layout) if found.reading else not layout.has(Hexagons)


def resized(found: Found, rows: int, columns: int, page: Page | None) -> Found:
    """A photo keeps its outer corners and is read again. A typed board changes at the bottom right."""
    if found.reading and page:
        outer = found.reading.mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]]
        return _through(found, page, Mesh.from_quad(outer, rows, columns))
    before, bare = found.puzzle, blank(found.puzzle.genre, rows, columns)
    height, width = size_of(before)
    # Where each column of the new grid comes from. The second twin moves along with the end of the first.
    second = (bare.board.width - columns, before.board.width - width)
    starts = [(0, 0), second] if layout_of(before).has(TwinSquares) else [(0, 0)]
    origins = {new + c: old + c for new, old in starts for c in range(min(columns, width))}
    kept = {(r, c): before.tokens[r, old] for r in range(min(rows, height)) for c, old in origins.items()}
    puzzle = replace(before, grid=bare.with_tokens(kept).grid, regions=None, answer=None)
    if layout_of(before).has(Areas) and (labels := before.regions):
        # The areas along the edge take in the new cells.
        grown = [[labels[min(r, height - 1)][min(c, width - 1)] for c in range(columns)] for r in range(rows)]
        puzzle = replace(puzzle, regions=tuple(map(tuple, grown)))
    margins = {
        side: tuple(margin[origins[c]] if c in origins else () for c in range(bare.board.width))
        if NEAR_SIDES[side] == "top"
        else margin
        for side, margin in before.margins.items()
    }
    walls = tuple(wall for wall in before.walls if puzzle.board.cells.issuperset(wall))
    return _with_puzzle(found, _with_margins(replace(puzzle, walls=walls), margins))


def _through(found: Found, page: Page, mesh: Mesh) -> Found:
    """Moving the mesh says nothing new about the genre."""
    again = read_again(found, page, mesh, found.candidates)
    if again.reading is None or found.reading is None:
        return again
    source = found.reading.genre_source
    return replace(again, reading=replace(again.reading, genre_source=source, suspected=found.suspected))


def read_again(found: Found, page: Page, mesh: Mesh, genre_ids: Sequence[str]) -> Found:
    reading = read_board(page, mesh, [genre for name in genre_ids for genre in genres_named(name)])
    return _carried_over(replace(found, reading=reading), reading.puzzle)


def _carried_over(found: Found, puzzle: Puzzle) -> Found:
    """The new puzzle with the old one's title, and with those of its options that still apply."""
    before = found.puzzle
    shared = set(genres_named(puzzle.genre)[0].options) & set(genres_named(before.genre)[0].options)
    options = {option.key: before.option(option) for option in shared if option.key in before.options}
    return _with_puzzle(found, replace(puzzle, title=before.title, options=options))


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
        lines = line_count(side, puzzle.board)
        return (*margins[side], *((),) * lines)[:lines] if side in margins else None

    top, bottom, left, right = map(fitted, SIDES)
    return replace(puzzle, top=top, bottom=bottom, left=left, right=right)


def _confirmed(found: Found, puzzle: Puzzle, is_settled: Callable[[Place], bool]) -> Found:
    doubts = tuple(doubt for doubt in found.doubts if not is_settled(doubt.cell))
    return _with_puzzle(
        replace(found, reading=found.reading and replace(found.reading, doubts=doubts)), puzzle
    )


def _with_puzzle(found: Found, puzzle: Puzzle) -> Found:
    return replace(found, puzzle=puzzle, reading=found.reading and replace(found.reading, puzzle=puzzle))
