"""One board with figures on it, over the photo or over a clean print."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from puzzlelens.page.backdrop import clean_board, round_board
from puzzlelens.page.desk import Desk
from puzzlelens.page.ends import end_at, stack_cells
from puzzlelens.page.tappable import Target, viewer
from puzzlelens.page.workspace import Workspace
from puzzlelens.results.places import ENDS, cell_name, place_name, short_name, stack_at
from puzzlelens.results.records import Found
from puzzlelens.results.wording import token_name
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.places import NotCell
from solver.puzzle.puzzle import OUTSIDE, Entry, Place, Puzzle
from solver.puzzle.strokes import Step
from solver.puzzle.tiling import SQUARES
from vision.draw import notes
from vision.draw.figures import Box, Figure, Outline, cell_outline, side_between
from vision.draw.overlay import Layer
from vision.draw.printing import clue_box


def board_view(
    desk: Desk,
    board: Workspace,
    key: str,
    puzzle: Puzzle,
    figures: Sequence[Figure],
    overlay_label: str,
    *,
    clean: bool,
    doubts: Sequence[Doubt] = (),
    opacity: float = 1.0,
    on_tap: Callable[[Cell], None] | None = None,
    on_entry: Callable[[Entry], None] | None = None,
    on_side: Callable[[Step], None] | None = None,
    tappable: Iterable[Cell] = (),
    selected: Place | None = None,
    tallest: int = 72,
    found: Found | None = None,
) -> None:
    """A `tappable` cell in a margin stands for its whole stack. Doubts in lists are drawn here.

    With `on_side`, the sides between cells are tapped in the place of the cells.
    """
    found, cells, tiling = found or board.found, sorted(tappable), puzzle.board.tiling
    doubted = [doubt.cell for doubt in doubts if not isinstance(doubt.cell, NotCell)]
    framed = puzzle.tokens if tiling == SQUARES else puzzle.board.cells
    beyond = tuple(sorted({*puzzle.outside, *cells, *doubted}.difference(framed)))
    if found.reading and not clean and (page := desk.page_of(found)):
        label, measured = "Your photo", found.reading.mesh
        within = None if tiling == SQUARES else clue_box(puzzle, beyond)
        scene = board.scene(
            (measured, beyond, within), partial(round_board, page.picture, measured, beyond, within)
        )
    else:
        label = "Clean board"
        scene = board.scene((replace(puzzle, answer=None), beyond), partial(clean_board, puzzle, beyond))

    def target(name: str, area: Outline, tapped: Callable[[], None], *, chosen: bool = False) -> Target:
        return Target(name, scene.mesh.to_pixels(area).round(1).tolist(), tapped, chosen)

    targets = []
    if on_side:
        targets += [
            target(
                f"between {' and '.join(map(short_name, side))}",
                _side_area(puzzle, side),
                partial(on_side, side),
            )
            for side in puzzle.board.sides
        ]
    if on_tap:
        targets += [
            target(
                _label(puzzle, cell), _cell_area(puzzle, cell), partial(on_tap, cell), chosen=cell == selected
            )
            for cell in cells
            if not on_side or end_at(puzzle, cell)
        ]
    if on_entry:
        targets += [
            target(_label(puzzle, entry), box.outline, partial(on_entry, entry), chosen=entry == selected)
            for entry, box in scene.entries.items()
        ]
    viewer(
        f"{key}-{board.id}",
        label,
        scene.backdrop,
        [Layer([*figures, *notes.list_doubt_figures(doubts, scene.entries)], scene.mesh)],
        overlay_label=overlay_label,
        opacity=opacity,
        targets=targets,
        tallest=tallest,
    )


def _cell_area(puzzle: Puzzle, cell: Cell) -> Outline:
    if end_at(puzzle, cell):
        return Box.round_points(stack_cells(puzzle, cell), 0.5).outline
    return cell_outline(cell, 0, puzzle.board.tiling)


def _side_area(puzzle: Puzzle, side: Step) -> Outline:
    """All that is nearer to this side than to any other."""
    tiling = puzzle.board.tiling
    start, end = side_between(*side, tiling)
    return [tiling.centre(side[0]), start, tiling.centre(side[1]), end]


def _label(puzzle: Puzzle, place: Place) -> str:
    if isinstance(place, Entry):
        return f"{place_name(place, puzzle)}: {puzzle.banks[place.bank][place.number]}"
    if isinstance(place, NotCell):
        return place_name(place, puzzle)
    if where := end_at(puzzle, place):
        side, line = where
        return f"{ENDS[side]} {line + 1}: {' '.join(stack_at(puzzle, side, line)) or 'no clue'}"
    return f"{cell_name(place)}: {token_name(puzzle.tokens.get(place, OUTSIDE))}"
