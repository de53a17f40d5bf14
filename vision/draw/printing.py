"""Clean prints of any puzzle: one board as a picture, or sheets of them as a vector PDF."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from solver.catalogue import genres_named
from solver.clues.extras import ALL_DOTS, ANTIKNIGHT, is_on
from solver.clues.graphs import NameBoxes
from solver.puzzle.puzzle import Entry, Puzzle
from solver.puzzle.tiling import SQUARES
from vision.arrays import Picture
from vision.draw.banks import printed_banks
from vision.draw.board import board_figures
from vision.draw.canvas import Pages, new_pdf
from vision.draw.figures import Box, Figure, Label, Point, points_of
from vision.draw.graphs import BOX_WIDTH
from vision.draw.style import HOUSE_STYLE, INK, Style
from vision.input.pdfium import rasterise
from vision.mesh import Mesh, corner_lattice

PAGE = (595.0, 792.0)
"""Points. The width of A4 and the height of Letter, so it prints on either at full size."""
PAGE_MARGIN = 42.0
LARGEST_CELL = 36.0
SMALLEST_CELL = 21.0
"""Points. Fewer boards go on a page before a cell gets too small to write in."""
CAPTION_ROOM = 1.0
"""Cell widths above the board and its clues."""
CAPTION_POINTS = 7.5
PLAIN_CAPTION_SIDE = 18
"""A picture's caption grows with boards that are wider than this many cells."""
HEXAGON_REACH = 0.58
ARRANGEMENTS = ((3, 2), (2, 2), (2, 1), (1, 1))
"""Rows and columns of boards on a page, fullest first."""


@dataclass(frozen=True, eq=False)
class Print:
    picture: Picture
    mesh: Mesh
    entries: Mapping[Entry, Box] = field(default_factory=dict)
    """Where each entry of a bank stands, in the mesh's rows and columns."""


@dataclass(frozen=True)
class Panel:
    """One board on a sheet."""

    puzzle: Puzzle
    caption: str
    over: Sequence[Figure] = ()
    beyond: Sequence[Point] = ()
    """Cells round the board that the caption and the banks keep clear of."""


def caption_of(puzzle: Puzzle) -> str:
    """The title, with the genre's name where the title lacks it: a solver needs to know the rules."""
    genres = genres_named(puzzle.genre)
    name = genres[0].name if len(genres) == 1 else genres[0].family.title()
    # Nothing on the board shows these two rules.
    name = "Antiknight " * is_on(puzzle, ANTIKNIGHT) + name + ", all dots given" * is_on(puzzle, ALL_DOTS)
    title = " ".join((puzzle.title or "").split())
    if not title:
        return name
    return title if name.lower() in title.lower() else f"{title} ({name})"


def clue_box(puzzle: Puzzle, beyond: Sequence[Point] = ()) -> Box:
    """The board, the clues round it, and any other cells `beyond` it."""
    board = puzzle.board
    if genres_named(puzzle.genre)[0].layout.has(NameBoxes):
        boxes = board.cells - puzzle.clues.keys()
        beyond = [*beyond, *((r, c + way * (BOX_WIDTH - 1) / 2) for r, c in boxes for way in (-1, 1))]
    if board.tiling != SQUARES:
        shown = [*board.cells, *board.voids, *beyond] or [(0, 0)]
        return Box.round_points(map(board.tiling.centre, shown), HEXAGON_REACH)
    return Box.round_points([(0, 0), (board.height - 1, board.width - 1), *puzzle.outside, *beyond], 0.5)


def extent(puzzle: Puzzle, style: Style = HOUSE_STYLE, beyond: Sequence[Point] = ()) -> Box:
    """All that is printed but the caption."""
    clues = clue_box(puzzle, beyond)
    return Box.round_points([*clues.outline, *points_of(printed_banks(puzzle, style, clues).figures)])


def print_picture(
    puzzle: Puzzle,
    *,
    cell_size: int = 64,
    style: Style = HOUSE_STYLE,
    margin: float = 0.75,
    captioned: bool = True,
    beyond: Sequence[Point] = (),
) -> Print:
    """One board on white, with room for cells `beyond` it. `cell_size` is in pixels, `margin` in cells."""
    box = extent(puzzle, style, beyond)
    caption_scale = max(1.0, box.width / PLAIN_CAPTION_SIDE)
    edge = round(margin * cell_size)
    top = edge + (round(CAPTION_ROOM * caption_scale * cell_size * 0.75) if captioned else 0)
    width, height = round(box.width * cell_size) + 2 * edge, round(box.height * cell_size) + top + edge
    # The board starts on a whole pixel, so that its rules all come out alike.
    left, top = edge - round((box.left + 0.5) * cell_size), top - round((box.top + 0.5) * cell_size)
    mesh = _flat_mesh(puzzle, left, top, cell_size)
    with new_pdf() as pages:
        pages.start(width, height)
        panel = Panel(puzzle, caption_of(puzzle) if captioned else "", beyond=beyond)
        _paint(pages, panel, mesh, style, caption_height=0.27 * caption_scale, spare=margin)
        data = pages.finish()
    return Print(rasterise(data), mesh, printed_banks(puzzle, style, clue_box(puzzle, beyond)).entries)


def print_pdf(*sections: Sequence[Panel], style: Style = HOUSE_STYLE) -> bytes:
    """Several boards to a page. Each section, such as an answer key, starts a new page."""
    with new_pdf() as pages:
        for section in sections:
            waiting = list(section)
            while waiting:
                rows, columns = _arrangement(waiting, style)
                _sheet(pages, waiting[: rows * columns], rows, columns, style)
                del waiting[: rows * columns]
        return pages.finish()


def _slot(rows: int, columns: int) -> tuple[float, float]:
    return (PAGE[0] - 2 * PAGE_MARGIN) / columns, (PAGE[1] - 2 * PAGE_MARGIN) / rows


def _cell_size(box: Box, rows: int, columns: int) -> float:
    width, height = _slot(rows, columns)
    # A caption keeps its size however small the cells get.
    tall = min(height / (box.height + CAPTION_ROOM + 1), (height - SMALLEST_CELL) / (box.height + 1))
    return min(LARGEST_CELL, width / (box.width + 1.5), tall)


def _arrangement(waiting: Sequence[Panel], style: Style) -> tuple[int, int]:
    boxes = [extent(panel.puzzle, style) for panel in waiting[: math.prod(ARRANGEMENTS[0])]]
    fitting = [
        (rows, columns)
        for rows, columns in ARRANGEMENTS
        if all(_cell_size(box, rows, columns) >= SMALLEST_CELL for box in boxes[: rows * columns])
    ]
    holding_all = [arrangement for arrangement in fitting if math.prod(arrangement) >= len(waiting)]
    return holding_all[-1] if holding_all else fitting[0] if fitting else (1, 1)


def _sheet(pages: Pages, panels: Sequence[Panel], rows: int, columns: int, style: Style) -> None:
    pages.start(*PAGE)
    width, height = _slot(rows, columns)
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        box = extent(panel.puzzle, style)
        cell = _cell_size(box, rows, columns)
        left = PAGE_MARGIN + (column + 0.5) * width - (box.width / 2 + box.left + 0.5) * cell
        top = PAGE_MARGIN + row * height + CAPTION_ROOM * max(cell, SMALLEST_CELL) - (box.top + 0.5) * cell
        mesh = _flat_mesh(panel.puzzle, left, top, cell)
        spare = width / cell - 1.5 - box.width
        _paint(pages, panel, mesh, style, caption_height=CAPTION_POINTS / cell, spare=spare)


def _flat_mesh(puzzle: Puzzle, left: float, top: float, cell: float) -> Mesh:
    lattice = corner_lattice(puzzle.board.height, puzzle.board.width)
    return Mesh((lattice + 0.5) * cell + np.array([left, top]) - 0.5)


def _paint(
    pages: Pages, panel: Panel, mesh: Mesh, style: Style, *, caption_height: float, spare: float
) -> None:
    """The caption may be `spare` cells wider than the rest."""
    puzzle = panel.puzzle
    clues = clue_box(puzzle, panel.beyond)
    figures = [*board_figures(puzzle, style), *printed_banks(puzzle, style, clues).figures, *panel.over]
    if panel.caption:
        centre = (clues.top - max(0.55, 1.9 * caption_height), (clues.left + clues.right) / 2)
        room = spare + 2 * (centre[1] - extent(puzzle, style).left)
        figures.append(Label(centre, panel.caption, INK, caption_height, room, style.bold_font))
    pages.paint(figures, mesh)
