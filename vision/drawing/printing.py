"""Clean prints of any puzzle: one board as a picture, or sheets of them as a vector PDF."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.catalogue import genres_named
from solver.puzzle import Puzzle
from vision.arrays import Picture
from vision.drawing import fonts
from vision.drawing.board import HOUSE_STYLE, INK, Style, board_figures
from vision.drawing.canvas import Pages, new_pdf
from vision.drawing.figures import Figure, Label
from vision.mesh import Mesh, corner_lattice
from vision.pdfium import rasterise

PAGE = (595.0, 792.0)
"""Points. The width of A4 and the height of Letter, so it prints on either at full size."""
PAGE_MARGIN = 42.0
LARGEST_CELL = 36.0
SMALLEST_CELL = 21.0
"""Points. Fewer boards go on a page before a cell gets too small to write in."""
CAPTION_ROOM = 1.0
"""Cell widths above the board."""
ARRANGEMENTS = ((3, 2), (2, 2), (2, 1), (1, 1))
"""Rows and columns of boards on a page, fullest first."""


@dataclass(frozen=True, eq=False)
class Print:
    picture: Picture
    mesh: Mesh


@dataclass(frozen=True)
class Panel:
    """One board on a sheet."""

    puzzle: Puzzle
    caption: str
    over: Sequence[Figure] = ()


def caption_of(puzzle: Puzzle) -> str:
    """The title, with the genre's name where the title lacks it: a solver needs to know the rules."""
    genres = genres_named(puzzle.genre)
    name = genres[0].name if len(genres) == 1 else genres[0].family.title()
    title = " ".join((puzzle.title or "").split())
    if not title:
        return name
    return title if name.lower() in title.lower() else f"{title} ({name})"


def print_picture(
    puzzle: Puzzle,
    *,
    cell_size: int = 64,
    style: Style = HOUSE_STYLE,
    margin: float = 0.75,
    captioned: bool = True,
) -> Print:
    """One board on white. `cell_size` is in pixels and `margin` in cell widths."""
    board = puzzle.board
    edge = round(margin * cell_size)
    top = edge + (round(CAPTION_ROOM * cell_size * 0.75) if captioned else 0)
    width, height = board.width * cell_size + 2 * edge, board.height * cell_size + top + edge
    mesh = _flat_mesh(puzzle, edge, top, cell_size)
    with new_pdf() as pages:
        pages.start(width, height)
        panel = Panel(puzzle, caption_of(puzzle) if captioned else "")
        _paint(pages, panel, mesh, style, caption_height=0.27, room=board.width + margin)
        data = pages.finish()
    return Print(rasterise(data), mesh)


def print_pdf(*sections: Sequence[Panel], style: Style = HOUSE_STYLE) -> bytes:
    """Several boards to a page. Each section, such as an answer key, starts a new page."""
    with new_pdf() as pages:
        for section in sections:
            waiting = list(section)
            while waiting:
                rows, columns = _arrangement(waiting)
                _sheet(pages, waiting[: rows * columns], rows, columns, style)
                del waiting[: rows * columns]
        return pages.finish()


def _slot(rows: int, columns: int) -> tuple[float, float]:
    return (PAGE[0] - 2 * PAGE_MARGIN) / columns, (PAGE[1] - 2 * PAGE_MARGIN) / rows


def _cell_size(puzzle: Puzzle, rows: int, columns: int) -> float:
    width, height = _slot(rows, columns)
    board = puzzle.board
    return min(LARGEST_CELL, width / (board.width + 1.5), height / (board.height + CAPTION_ROOM + 1))


def _arrangement(waiting: Sequence[Panel]) -> tuple[int, int]:
    fitting = [
        (rows, columns)
        for rows, columns in ARRANGEMENTS
        if all(
            _cell_size(panel.puzzle, rows, columns) >= SMALLEST_CELL for panel in waiting[: rows * columns]
        )
    ]
    holding_all = [arrangement for arrangement in fitting if math.prod(arrangement) >= len(waiting)]
    return holding_all[-1] if holding_all else fitting[0] if fitting else (1, 1)


def _sheet(pages: Pages, panels: Sequence[Panel], rows: int, columns: int, style: Style) -> None:
    pages.start(*PAGE)
    width, height = _slot(rows, columns)
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        cell = _cell_size(panel.puzzle, rows, columns)
        left = PAGE_MARGIN + (column + 0.5) * width - panel.puzzle.board.width * cell / 2
        top = PAGE_MARGIN + row * height + CAPTION_ROOM * cell
        mesh = _flat_mesh(panel.puzzle, left, top, cell)
        _paint(pages, panel, mesh, style, caption_height=7.5 / cell, room=width / cell - 1.5)


def _flat_mesh(puzzle: Puzzle, left: float, top: float, cell: float) -> Mesh:
    lattice = corner_lattice(puzzle.board.height, puzzle.board.width)
    return Mesh((lattice + 0.5) * cell + np.array([left, top]) - 0.5)


def _paint(
    pages: Pages, panel: Panel, mesh: Mesh, style: Style, *, caption_height: float, room: float
) -> None:
    figures = [*board_figures(panel.puzzle, style), *panel.over]
    if panel.caption:
        font = fonts.BOLD if style.font == fonts.REGULAR else style.font
        figures.append(Label((-1.05, (mesh.width - 1) / 2), panel.caption, INK, caption_height, room, font))
    pages.paint(figures, mesh)
