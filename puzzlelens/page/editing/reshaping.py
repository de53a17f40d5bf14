"""Changes to a whole board: its genre, its way up and its size."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import inf

import numpy as np

from puzzlelens.page.editing.blanks import blank, size_of
from puzzlelens.page.editing.changes import is_equations, with_margins, with_puzzle
from puzzlelens.page.editing.ends import NEAR_SIDES
from puzzlelens.results.records import Found
from puzzlelens.results.wording import counted, genre_name
from solver.catalogue import genres_named, layout_of
from solver.clues.arithmetic import LongDivision, Segments
from solver.clues.at_ends import AtEnds, Runs, Stacks
from solver.clues.banks import Bank
from solver.clues.borders import Areas, Boxes, Regions
from solver.clues.extras import ExtraRules
from solver.clues.frames import Frames
from solver.clues.graphs import Graph
from solver.clues.grids import Crossings, Hexagons, TwinSquares
from solver.clues.in_cells import SplitCells
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.puzzle.boxes import boxes, drawn_regions
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Grid, Puzzle
from solver.puzzle.symmetry import transformed, turned_hexagons
from vision.input.page import Page
from vision.mesh import Mesh
from vision.pipeline import read_board, read_page
from vision.reading import Reading

_CLUES = ("printed", "walls", "cages", "edges", "corners", "markings")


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
    if all(layout.has(kind) == before.has(kind) for kind in (Hexagons, TwinSquares, Graph)):
        alphabet = set(layout.alphabet(*size_of(puzzle)))
        changed = changed.with_tokens({cell: t for cell, t in puzzle.tokens.items() if t in alphabet})
        changed = _with_clues_round(before, puzzle, changed)
    if layout.has(ExtraRules) and before.has(ExtraRules) and size_of(changed) == size_of(puzzle):
        changed = replace(changed, edges=puzzle.edges, markings=puzzle.markings)
    banks = {
        bank.key: puzzle.banks[bank.key]
        for bank in layout.banks
        if bank.key in puzzle.banks and _has(before, bank)
    }
    return _carried_over(found, replace(changed, banks=banks))


def _with_clues_round(layout: Layout, before: Puzzle, changed: Puzzle) -> Puzzle:
    """Regions, and whole stacks that mean the same in the new genre."""
    new = layout_of(changed)
    if new.has(Regions) and before.regions:
        changed = replace(changed, regions=before.regions)
    if not new.has(AtEnds) or new.has(Runs) != layout.has(Runs):
        return changed
    allowed, most = set(new.margin_alphabet(max(size_of(before)))), inf if new.has(Stacks) else 1
    margins = {
        side: tuple(stack if allowed.issuperset(stack) and len(stack) <= most else () for stack in margin)
        for side, margin in before.margins.items()
    }
    return with_margins(changed, margins)


def _has(layout: Layout, bank: Bank) -> bool:
    return any((own.key, type(own)) == (bank.key, type(bank)) for own in layout.banks)


def is_one_frame(layout: Layout) -> bool:
    """Whether its cells fill one ruled rectangle, so that four corners and a size say where they are."""
    return not layout.has(Hexagons, TwinSquares, Crossings, Frames, Graph, LongDivision, Segments)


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
        return not layout.has(Hexagons, TwinSquares, Frames, Graph)
    return not (layout.has(SplitCells, TwinSquares) or is_equations(layout))


def turned(found: Found, steps: int, page: Page | None) -> Found:
    """Anticlockwise, by quarters or for hexagons by twelfths. A photo is read again, the new way up."""
    if found.reading and page:
        return _through(found, page, found.reading.mesh.turned(steps))
    if layout_of(found.puzzle).has(Hexagons):
        return with_puzzle(found, turned_hexagons(found.puzzle, steps))
    # Boxes that are wider than tall must turn with the board.
    puzzle = transformed(replace(found.puzzle, answer=None, regions=drawn_regions(found.puzzle)), steps)
    if layout_of(puzzle).has(Boxes) and _are_alike(puzzle.regions or (), boxes(puzzle.board.height)):
        puzzle = replace(puzzle, regions=None)
    if layout_of(puzzle).has(Runs):
        near = {NEAR_SIDES[side]: margin for side, margin in puzzle.margins.items() if any(margin)}
        puzzle = with_margins(puzzle, {"top": (), "left": (), **near})
    return with_puzzle(found, puzzle)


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
    if (labels := before.regions) and (layout_of(before).has(Areas) or _own_regions(before)):
        # The regions along the edge take in the new cells.
        grown = [[labels[min(r, height - 1)][min(c, width - 1)] for c in range(columns)] for r in range(rows)]
        puzzle = replace(puzzle, regions=tuple(map(tuple, grown)))
    margins = {
        side: tuple(margin[origins[c]] if c in origins else () for c in range(bare.board.width))
        if NEAR_SIDES[side] == "top"
        else margin
        for side, margin in before.margins.items()
    }
    return with_puzzle(found, with_margins(_within_its_board(puzzle), margins))


def _within_its_board(puzzle: Puzzle) -> Puzzle:
    """A cage that loses a cell goes too, as its label would be untrue."""
    cells = puzzle.board.cells
    return replace(
        puzzle,
        walls=tuple(filter(cells.issuperset, puzzle.walls)),
        cages={cage: label for cage, label in puzzle.cages.items() if cells.issuperset(cage.cells)},
        edges={edge: token for edge, token in puzzle.edges.items() if cells.issuperset(edge.cells)},
        corners={at: token for at, token in puzzle.corners.items() if not cells.isdisjoint(at.cells)},
        markings=frozenset(at for at in puzzle.markings if cells.issuperset(at.cells)),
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
    return _carried_over(replace(found, reading=reading), reading.puzzle)


def _carried_over(found: Found, puzzle: Puzzle) -> Found:
    """The new puzzle with the old one's title, and with those of its options that still apply."""
    before = found.puzzle
    shared = set(genres_named(puzzle.genre)[0].options) & set(genres_named(before.genre)[0].options)
    options = {option.key: before.option(option) for option in shared if option.key in before.options}
    return with_puzzle(found, replace(puzzle, title=before.title, options={**puzzle.options, **options}))


def losses(before: Puzzle, after: Puzzle) -> str:
    """What a typed board has lost by a change, as a sentence."""
    clues = sum(len(getattr(before, part)) - len(getattr(after, part)) for part in _CLUES)
    lost = [counted(clues, "clue")] * (clues > 0)
    lost += [
        f"the list of {key}" for key, entries in before.banks.items() if entries and key not in after.banks
    ]
    lost += ["the regions"] * bool(_own_regions(before) and not after.regions)
    return f"This left out {' and '.join(lost)}. Undo brings everything back." if lost else ""


def _own_regions(puzzle: Puzzle) -> bool:
    """Whether they are more than boxes, either way up."""
    usual = boxes(puzzle.board.height)
    return bool(puzzle.regions) and not any(
        _are_alike(puzzle.regions or (), each) for each in (usual, tuple(zip(*usual, strict=True)))
    )


def _are_alike(first: Grid, second: Grid) -> bool:
    """Whatever their labels."""
    labels = list(chain(*first)), list(chain(*second))
    pairs = set(zip(*labels, strict=False))
    return len(labels[0]) == len(labels[1]) and len(pairs) == len(set(labels[0])) == len(set(labels[1]))
