"""One board with figures on it, over the photo or over a clean print."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from puzzlelens.page.backdrop import Backdrop, clean_board, round_board
from puzzlelens.page.desk import Desk
from puzzlelens.page.tappable import Target, viewer
from puzzlelens.page.workspace import Workspace
from puzzlelens.wording import cell_name, token_name
from solver.board import Cell
from solver.puzzle import Puzzle
from vision.drawing.figures import Figure, cell_outline
from vision.drawing.overlay import Layer
from vision.mesh import Mesh


def board_view(
    desk: Desk,
    board: Workspace,
    key: str,
    puzzle: Puzzle,
    figures: Sequence[Figure],
    overlay_label: str,
    *,
    clean: bool,
    opacity: float = 1.0,
    on_tap: Callable[[Cell], None] | None = None,
    tappable: Iterable[Cell] = (),
    selected: Cell | None = None,
    tallest: int = 72,
) -> None:
    found = board.found
    if found.reading and not clean and (page := desk.page_of(found)):
        label, measured = "Your photo", found.reading.mesh

        def photo() -> tuple[Backdrop, Mesh]:
            backdrop = round_board(page.picture, measured)
            return backdrop, backdrop.placed(measured)

        backdrop, mesh = board.backdrop(measured, photo)
    else:
        label = "Clean board"
        backdrop, mesh = board.backdrop(replace(puzzle, answer=None), partial(clean_board, puzzle))
    cells = sorted(tappable)
    outlines = mesh.to_pixels([cell_outline(cell) for cell in cells]).round(1).tolist() if cells else []
    targets = [
        Target(
            f"{cell_name(cell)}: {token_name(puzzle.tokens[cell])}",
            outline,
            partial(on_tap, cell),
            cell == selected,
        )
        for cell, outline in zip(cells, outlines, strict=True)
        if on_tap
    ]
    layers = [Layer(figures, mesh)]
    viewer(
        f"{key}-{board.id}",
        label,
        backdrop,
        layers,
        overlay_label=overlay_label,
        opacity=opacity,
        targets=targets,
        tallest=tallest,
    )
