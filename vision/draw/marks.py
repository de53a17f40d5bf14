"""An answer as it is drawn over a board."""

from collections.abc import Sequence
from itertools import cycle, pairwise

import numpy as np
from shapely import LineString

from solver.catalogue import layout_of
from solver.clues.appearance import PAINTS, emblem_of, marks_links, marks_ships, marks_words
from solver.clues.arithmetic import Segments
from solver.clues.banks import Pieces
from solver.clues.borders import Walls
from solver.clues.frames import ManyFrames
from solver.clues.graphs import Graph
from solver.clues.grids import Dots, Hexagons
from solver.clues.in_cells import SignedNumbers
from solver.clues.rooms import Rooms
from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import points_of
from solver.puzzle.strokes import heading, steps_of
from solver.puzzle.tiling import SQUARES
from solver.puzzle.tokens import CIRCLE, GREY, SPOT
from vision.arrays import Floats
from vision.draw import fonts
from vision.draw.arithmetic import segment_outlines
from vision.draw.board import ISLAND_RADIUS, doors_of
from vision.draw.emblems import emblem_figures
from vision.draw.figures import (
    Area,
    Box,
    Figure,
    Label,
    Line,
    Outline,
    cell_outline,
    circle,
    rounded,
    side_between,
)
from vision.draw.graphs import answer_figures
from vision.draw.silhouettes import piece_figures
from vision.draw.stroke_shapes import shapes_drawn, stroke_figures
from vision.draw.style import WHITE

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
"""From Okabe and Ito's palette, which holds up under the common kinds of colour blindness."""
PIECE_COLOURS = (*COLOURS, "#f0e442")
PEN, HINTED = COLOURS[:2]
PATH = "#3d2b7d"
SHADE = "#44619a"
SOLID = "#1f3566"
PEN_WIDTH = 0.09
CLUE_RADIUS = 0.3
CROSS_ARM = 0.18
CAPSULE_RADIUS = 0.4


def mark_figures(puzzle: Puzzle, marks: Marks, colour: str | None = None) -> list[Figure]:
    """With `colour`, the marks are work in one pen, where an open line may be a polygon not yet closed."""
    if puzzle.silhouette:
        return piece_figures(puzzle.silhouette, marks.polygons, [colour] if colour else PIECE_COLOURS)
    if bank := layout_of(puzzle).find(StrokeShapes):
        return _stroke_shapes(bank, puzzle, marks, colour)
    if graph := layout_of(puzzle).find(Graph):
        return answer_figures(graph, puzzle, marks, colour or PEN)
    figures = _shading(puzzle, marks, colour) if marks.shaded else []
    figures += [line for cell in marks.crossed for line in _cross(puzzle, cell, colour or PEN)]
    figures += _walls(puzzle, marks, colour) if marks.walls else []
    figures += [line for bridge in marks.bridges for line in _bridges(*bridge, colour or PEN)]
    for polygon, own_colour in zip(marks.polygons, _colours_apart(marks.polygons), strict=True):
        clues = _clues_under(puzzle, [*polygon, polygon[0]])
        # A walk that crosses itself comes apart into loops and paths, which are still one line.
        pen = colour or (own_colour if "polygons" in layout_of(puzzle).marks else PEN)
        figures.append(Line(_on_paper(puzzle, polygon), pen, PEN_WIDTH, True, avoid=clues))
    for path, own_colour in zip(marks.paths, _colours_apart(marks.paths), strict=True):
        figures += _path(puzzle, path, colour, own_colour)
    return figures + _through_doors(puzzle, marks, colour) + _writing(puzzle, marks, colour)


def _stroke_shapes(bank: StrokeShapes, puzzle: Puzzle, marks: Marks, pen: str | None) -> list[Figure]:
    """Each in a colour of its own, since they may touch."""
    holes = [cell_outline(cell) for cell in marks.shaded]
    figures: list[Figure] = [Area(holes, pen or SHADE, 0.3)] if holes else []
    shapes = shapes_drawn(bank, puzzle, marks)
    for shape, own in zip(shapes, _colours_apart([sorted(points_of(each)) for each in shapes]), strict=True):
        figures += stroke_figures(shape, pen or own, 1.6 * PEN_WIDTH)
    return figures


def _cross(puzzle: Puzzle, cell: Cell, colour: str) -> list[Figure]:
    (y, x), arm = puzzle.board.tiling.centre(cell), CROSS_ARM
    return [Line([(y - arm, x - aside), (y + arm, x + aside)], colour, 0.06) for aside in (arm, -arm)]


def _through_doors(puzzle: Puzzle, marks: Marks, pen: str | None) -> list[Figure]:
    """A walk goes on from its end cells to the arrows."""
    walked = {cell for step in steps_of(marks) for cell in step} if layout_of(puzzle).has(Walls) else set()
    return [
        Line([inner, ((inner[0] + outer[0]) / 2, (inner[1] + outer[1]) / 2)], pen or PEN, PEN_WIDTH)
        for door in sorted(doors_of(puzzle))
        for inner, outer in (door, door[::-1])
        if inner in walked
    ]


def _bridges(first: Cell, second: Cell, count: int, colour: str) -> list[Figure]:
    """Side by side, from shore to shore."""
    down, right = heading(first, second)
    ends = [(first, ISLAND_RADIUS), (second, -ISLAND_RADIUS)]
    return [
        Line(
            [(r + down * ahead + right * aside, c + right * ahead + down * aside) for (r, c), ahead in ends],
            colour,
            PEN_WIDTH,
        )
        for aside in ((0.0,), (-0.11, 0.11), (-0.2, 0.0, 0.2))[min(count, 3) - 1]
    ]


def _on_paper(puzzle: Puzzle, cells: Outline) -> Outline:
    return list(map(puzzle.board.tiling.centre, cells))


def _path(puzzle: Puzzle, path: Outline, pen: str | None, own_colour: str) -> list[Figure]:
    layout = layout_of(puzzle)
    if marks_words(layout):
        return _capsule(path, pen or own_colour)
    clues = _clues_under(puzzle, path)
    if pen or "polygons" not in layout.marks:
        ink = pen or (own_colour if marks_links(layout) else PEN)
        return [Line(_on_paper(puzzle, path), ink, PEN_WIDTH, avoid=clues)]
    return [
        # The pale casing keeps the dashes visible on a dark page.
        Line(path, WHITE, PEN_WIDTH * 1.3, opacity=0.6, avoid=clues),
        Line(path, PATH, PEN_WIDTH * 0.75, dashes=(0.1, 0.15)),
        Area([circle(path[0], 0.1), circle(path[-1], 0.1)], PATH),
    ]


def _writing(puzzle: Puzzle, marks: Marks, pen: str | None) -> list[Figure]:
    figures: list[Figure] = []
    has_rooms = layout_of(puzzle).has(Rooms)
    labelled = {cage.cells[0] for cage in puzzle.cages}
    for name, paint in PAINTS.items():
        if cells := [cell_outline((row, column)) for row, column, text in marks.written if text == name]:
            figures.append(Area(cells, paint, 0.9))
    for row, column, text in marks.written:
        clue, centre = puzzle.clues.get((row, column), ""), puzzle.board.tiling.centre((row, column))
        if (text == clue and not layout_of(puzzle).has(SignedNumbers)) or text in PAINTS:
            continue
        height, room = 0.48, 0.74
        if clue in (CIRCLE, SPOT):
            figures.append(Area([circle(centre, 0.3)], WHITE, 0.9))
            height, room = 0.34, 0.52
        elif clue.removeprefix("-").isdecimal() and layout_of(puzzle).surface.written_over:
            # The number moves to a corner, to make room.
            figures.append(Area([cell_outline((row, column), 0.07)], WHITE, 0.94))
            figures.append(Label((row - 0.3, column - 0.25), clue, SOLID, 0.18, 0.32))
            centre, height = (row + 0.09, column + 0.07), 0.44
        elif room_of := [at.point for at in puzzle.corners if (row, column) in at.cells and has_rooms]:
            # Clear of the room's own number.
            (y, x), height, room = room_of[0], 0.38, 0.62
            centre = (row + (row - y) / 5, column + (column - x) / 5)
        elif (row, column) in labelled:
            centre, height = (row + 0.08, column), 0.42
        figures.append(Label(centre, text, pen or PEN, height, room, fonts.BOLD, WHITE))
    return figures


def _shading(puzzle: Puzzle, marks: Marks, colour: str | None) -> list[Figure]:
    layout = layout_of(puzzle)
    if emblem := emblem_of(layout):
        return [figure for cell in marks.shaded for figure in emblem_figures(emblem, cell, colour or PEN)]
    cells = [cell_outline(cell, 0, puzzle.board.tiling) for cell in marks.shaded]
    if layout.has(Segments):
        segments = segment_outlines(puzzle)
        cells = [segments.get(cell, square) for cell, square in zip(marks.shaded, cells, strict=True)]
    if marks.polygons or marks.paths:
        # Beside lines, shading is only what they leave over. Alone, it is the answer.
        return [Area(cells, colour or SHADE, 0.2)]
    if colour:
        return [Area(cells, colour, 0.5)]
    groups = puzzle.board.groups(marks.shaded)
    if marks_ships(layout) and all(map(_is_rectangle, groups)):
        ships = [rounded(Box.round_points(group, CAPSULE_RADIUS), CAPSULE_RADIUS) for group in groups]
        return [Area(ships, PEN, 0.6), *(Line(ship, PEN, 0.05, closed=True) for ship in ships)]
    # With no clue on the board to keep legible, shading can be solid enough to show a picture.
    return [Area(cells, SHADE, 0.5) if puzzle.clues else Area(cells, SOLID, 0.88)]


def _capsule(path: Outline, colour: str) -> list[Figure]:
    line = LineString([path[0], *path])
    outline = [(row, column) for row, column in line.buffer(CAPSULE_RADIUS, quad_segs=10).exterior.coords]
    return [Area([outline], colour, 0.2), Line(outline, colour, 0.04, closed=True, opacity=0.85)]


def _walls(puzzle: Puzzle, marks: Marks, colour: str | None) -> list[Figure]:
    """A solution that cuts the board into rectangles is drawn as tiles, and other pieces are tinted."""
    board, layout = puzzle.board, layout_of(puzzle)
    is_cut = "written" not in layout.marks and not layout.has(Dots, Pieces)
    rooms = [] if colour or not is_cut else board.groups(board.cells, marks.walls)
    if len(rooms) > 1 and not layout.has(Hexagons, ManyFrames) and all(map(_is_rectangle, rooms)):
        tiles = [rounded(Box.round_points(room, 0.42), 0.16) for room in rooms]
        return [Area(tiles, PEN, 0.13), *(Line(tile, PEN, 0.065, closed=True) for tile in tiles)]
    colours = _colours_by_shape(rooms) if layout.has(ManyFrames) else _colours_apart(list(map(sorted, rooms)))
    tints = [
        Area([cell_outline(cell, 0, board.tiling) for cell in sorted(room)], tint, 0.28)
        for room, tint in zip(rooms, colours, strict=True)
    ]
    ink = colour or (SOLID if rooms else PEN)
    return [*tints, *(Line(side_between(*wall, board.tiling), ink, PEN_WIDTH) for wall in marks.walls)]


def _colours_by_shape(rooms: Sequence[frozenset[Cell]]) -> list[str]:
    shapes = [frozenset(SQUARES.images(room)) for room in rooms]
    colours = dict(zip(dict.fromkeys(shapes), cycle(PIECE_COLOURS)))
    return [colours[shape] for shape in shapes]


def _is_rectangle(cells: frozenset[Cell]) -> bool:
    box = Box.round_points(cells, 0.5)
    return box.height * box.width == len(cells)


def _points_along(corners: Outline) -> Floats:
    ends = np.array(corners, float)
    sides = [np.linspace(a, b, int(np.abs(b - a).max()) + 1) for a, b in pairwise(ends)]
    return np.concatenate([ends, *sides])


def _clues_under(puzzle: Puzzle, corners: Outline) -> list[Outline]:
    passed = {(round(row), round(column)) for row, column in _points_along(corners).tolist()}
    legible = [cell for cell in sorted(passed) if puzzle.clues.get(cell, GREY) not in (GREY, CIRCLE, SPOT)]
    return [circle(centre, CLUE_RADIUS) for centre in _on_paper(puzzle, legible)]


def _colours_apart(polygons: Sequence[Outline]) -> list[str]:
    """Each polygon takes the colour whose nearest earlier use is farthest away."""
    used: dict[str, list[Floats]] = {colour: [] for colour in COLOURS}
    chosen = []
    for polygon in polygons:
        points = _points_along([*polygon, polygon[0]])
        gaps = [
            min((np.linalg.norm(points[:, None] - other, axis=-1).min() for other in others), default=np.inf)
            for others in used.values()
        ]
        chosen.append(COLOURS[int(np.argmax(gaps))])
        used[chosen[-1]].append(points)
    return chosen
