"""Drawn graphs: pegs, boxes or patches, the links between them, and answers on them."""

from collections.abc import Iterator
from math import dist, pi, sin

import shapely

from solver.clues.graphs import PATCH_PAINTS, Graph, NameBoxes, Patches
from solver.puzzle.board import Cell
from solver.puzzle.graphs import FINISH, START, links_of, shapes_of
from solver.puzzle.marks import Marks
from solver.puzzle.patches import crossing
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import CIRCLE
from vision.draw import fonts
from vision.draw.figures import Area, Box, Figure, Label, Line, Outline, Point, circle
from vision.draw.style import INK, WHITE, Style
from vision.draw.tokens import arrow_figures

PEG_RADIUS, CIRCLE_RADIUS = 0.44, 0.38
BOX_HEIGHT, BOX_WIDTH = 0.9, 2.9
NAME_ROOM = BOX_WIDTH - 0.3
# A link that would pass nearer than this to another node bows round it.
_NEAREST, _BOW, _BOW_POINTS = 0.5, 0.9, 16


def graph_figures(kind: Graph, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    shapes = shapes_of(puzzle)
    weight = 0.02 + style.rule_weight
    for cell, ring in shapes.items():
        yield Area([ring], PATCH_PAINTS.get(puzzle.tokens[cell], WHITE))
    yield from (Line(ring, INK, style.border_weight, closed=True) for ring in shapes.values())
    yield from () if shapes else (Line(_course(puzzle, *pair), INK, weight) for pair in links_of(puzzle))
    for cell in sorted(puzzle.board.cells - shapes.keys()):
        token = puzzle.tokens[cell]
        if token in (START, FINISH):
            yield from [] if shapes else [Area([circle(cell, PEG_RADIUS)], WHITE)]
            yield from arrow_figures(cell, _way_across(puzzle), style)
            continue
        outline = circle(cell, CIRCLE_RADIUS if token == CIRCLE else PEG_RADIUS)
        if isinstance(kind, NameBoxes) and token == EMPTY:
            (row, column), down, across = cell, BOX_HEIGHT / 2, BOX_WIDTH / 2
            outline = Box(row - down, column - across, row + down, column + across).outline
        yield Area([outline], PATCH_PAINTS.get(token, WHITE))
        yield Line(outline, INK, weight, closed=True, sharp=True)
        if token.isdecimal():
            yield Label(cell, token, INK, 0.75 * style.digit_height, 0.56, style.font)


def _way_across(puzzle: Puzzle) -> Point:
    where = {token: cell for cell, token in puzzle.clues.items()}
    (y1, x1), (y2, x2) = where.get(START, (0, -1)), where.get(FINISH, (0, puzzle.board.width))
    length = dist((y1, x1), (y2, x2))
    return (y2 - y1) / length, (x2 - x1) / length


def _course(puzzle: Puzzle, first: Cell, second: Cell) -> Outline:
    line, others = shapely.LineString([first, second]), sorted(puzzle.board.cells - {first, second})
    if not others or shapely.MultiPoint(others).distance(line) > _NEAREST:
        return [first, second]
    (y, x), down, across = first, second[0] - first[0], second[1] - first[1]
    shares = (step / _BOW_POINTS for step in range(_BOW_POINTS + 1))
    bows = ((share, _BOW * sin(pi * share) / line.length) for share in shares)
    return [(y + share * down - aside * across, x + share * across + aside * down) for share, aside in bows]


def link_figures(puzzle: Puzzle, colour: str) -> list[Figure]:
    """The links as they were read, to compare with the print."""
    shapes = shapes_of(puzzle)
    courses = (_step(puzzle, *pair) if shapes else _course(puzzle, *pair) for pair in links_of(puzzle))
    nodes = [] if shapes else [circle(cell, PEG_RADIUS) for cell in sorted(puzzle.board.cells)]
    return [Line(course, colour, 0.05, opacity=0.6, avoid=nodes) for course in courses]


def _step(puzzle: Puzzle, first: Cell, second: Cell) -> Outline:
    """By way of the edge that two patches share, since a straight line might cross a third."""
    shapes = shapes_of(puzzle)
    if shapes.keys().isdisjoint((first, second)):
        return [first, second]
    (y, x), (down, across) = crossing(shapes, first, second), _way_across(puzzle)
    beyond = {START: (y - 0.3 * down, x - 0.3 * across), FINISH: (y + 0.3 * down, x + 0.3 * across)}
    before, after = (beyond.get(puzzle.tokens.get(cell, ""), cell) for cell in (first, second))
    return [before, (y, x), after]


def answer_figures(kind: Graph, puzzle: Puzzle, marks: Marks, pen: str) -> list[Figure]:
    figures: list[Figure] = []
    steps = [_step(puzzle, first, second) for first, second, _ in marks.bridges]
    # The pale casing shows the path on patches of any colour.
    figures += [Line(step, colour, width) for colour, width in ((WHITE, 0.3), (pen, 0.16)) for step in steps]
    for row, column, text in () if isinstance(kind, Patches) else marks.written:
        is_name = isinstance(kind, NameBoxes) and (row, column) not in puzzle.clues
        figures.append(
            Label((row, column), text, pen, 0.38, NAME_ROOM if is_name else 0.62, fonts.BOLD, WHITE)
        )
    return figures
