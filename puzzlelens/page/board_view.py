"""One board with figures on it, over the photo or over a clean print."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from puzzlelens.page.backdrop import clean_board, round_board
from puzzlelens.page.desk import Desk
from puzzlelens.page.ends import stack_cells
from puzzlelens.page.tappable import Target, viewer
from puzzlelens.page.workspace import Workspace
from puzzlelens.places import ENDS, cell_name, place_name, stack_at
from puzzlelens.records import Found
from puzzlelens.wording import token_name
from solver.board import Cell
from solver.doubt import Doubt
from solver.margins import locate
from solver.puzzle import Entry, Place, Puzzle
from vision.drawing import notes
from vision.drawing.figures import Box, Figure
from vision.drawing.overlay import Layer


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
    tappable: Iterable[Cell] = (),
    selected: Place | None = None,
    tallest: int = 72,
    found: Found | None = None,
) -> None:
    """A `tappable` cell in a margin stands for its whole stack. Doubts in lists are drawn here."""
    found, cells = found or board.found, sorted(tappable)
    doubted = [doubt.cell for doubt in doubts if not isinstance(doubt.cell, Entry)]
    beyond = tuple(sorted({*puzzle.outside, *cells, *doubted} - puzzle.tokens.keys()))
    if found.reading and not clean and (page := desk.page_of(found)):
        label, measured = "Your photo", found.reading.mesh
        scene = board.scene((measured, beyond), partial(round_board, page.picture, measured, beyond))
    else:
        label = "Clean board"
        scene = board.scene((replace(puzzle, answer=None), beyond), partial(clean_board, puzzle, beyond))

    places: list[tuple[Place, Box, Callable[[], None]]] = []
    if on_tap:
        places += [(c, Box.round_points(stack_cells(puzzle, c), 0.5), partial(on_tap, c)) for c in cells]
    if on_entry:
        places += [(entry, box, partial(on_entry, entry)) for entry, box in scene.entries.items()]
    outlines = scene.mesh.to_pixels([box.outline for _, box, _ in places]).round(1).tolist() if places else []
    targets = [
        Target(_label(puzzle, place), outline, tapped, place == selected)
        for (place, _, tapped), outline in zip(places, outlines, strict=True)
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


def _label(puzzle: Puzzle, place: Place) -> str:
    if isinstance(place, Entry):
        return f"{place_name(place, puzzle)}: {puzzle.banks[place.bank][place.number]}"
    if where := locate(place, puzzle.board):
        side, line, _ = where
        return f"{ENDS[side]} {line + 1}: {' '.join(stack_at(puzzle, side, line)) or 'no clue'}"
    return f"{cell_name(place)}: {token_name(puzzle.tokens[place])}"
