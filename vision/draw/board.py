"""A board as it is printed: grid lines, voids, regions, and the clues on it and round it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from solver.catalogue import layout_of
from solver.clues import grids
from solver.clues.arithmetic import LongDivision, Segments
from solver.clues.at_ends import Arrows, AtEnds, ColouredRuns, Runs
from solver.clues.banks import Bank
from solver.clues.borders import Regions, Walls
from solver.clues.cages import Cages
from solver.clues.codes import CodeNumbers
from solver.clues.extras import ExtraRules
from solver.clues.frames import Frames
from solver.clues.graphs import Graph, Links
from solver.clues.grids import Crossings, Hexagons, Squares
from solver.clues.in_cells import BlackNumbers, InCells, SplitCells
from solver.clues.kind import Kind
from solver.clues.on_lines import OnCorners, OnEdges
from solver.clues.pictures import Pictures
from solver.clues.rooms import Rooms
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.boxes import drawn_regions
from solver.puzzle.fences import corners_of
from solver.puzzle.margins import line_count, locate, place
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID, Puzzle
from solver.puzzle.strokes import step_between
from solver.puzzle.tokens import COLOURS, IN, OUT, is_grey, pointer
from vision.draw.arithmetic import division_figures, segment_figures
from vision.draw.codes import code_figures
from vision.draw.extras import ground_figures
from vision.draw.figures import Area, Box, Figure, Label, Line, cell_outline, circle, side_between
from vision.draw.graphs import graph_figures
from vision.draw.panels import panel_figures
from vision.draw.places import dashed_cage, edge_figures, label_figures, point_figures
from vision.draw.silhouettes import silhouette_figures
from vision.draw.style import HOUSE_STYLE, INK, WHITE, Style
from vision.draw.tokens import SPLIT_COLOURS, arrow_figures, black_number_figures, token_figures

Sides = set[tuple[Cell, Cell]]
"""Each is named by the two cells that it parts, in reading order."""
DASHES = (0.1, 0.1)
STONE_RADIUS = 0.38
ISLAND_RADIUS = 0.4
GUIDE_GREY = 0.88
"""Of the lines that show where islands may stand and bridges may run."""
_INWARD = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}


def board_figures(puzzle: Puzzle, style: Style = HOUSE_STYLE) -> list[Figure]:
    printers = layout_of(puzzle).look_up(PRINTERS)
    return [figure for kind, printer in printers if printer for figure in printer(kind, puzzle, style)]


def _printed(puzzle: Puzzle, style: Style) -> dict[Cell, str]:
    """The cells that are printed, with their tokens."""
    unprinted = (OUTSIDE, VOID) if style.slots else (OUTSIDE,)
    return {cell: token for cell, token in puzzle.tokens.items() if token not in unprinted}


def _blocks(puzzle: Puzzle, style: Style) -> list[Cell]:
    """Split cells and the voids among them, which are not always black."""
    tokens = _printed(puzzle, style) if layout_of(puzzle).has(SplitCells) else {}
    return [cell for cell, token in tokens.items() if SPLIT in token or token == VOID]


def _split_cells(kind: SplitCells, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    if blocks := _blocks(puzzle, style):
        ground = SPLIT_COLOURS["grey" if style.split_cells == "white" else style.split_cells][0]
        yield Area([cell_outline(cell) for cell in blocks], ground)
    for cell in blocks:
        if puzzle.tokens[cell] != VOID:
            yield from token_figures(cell, puzzle.tokens[cell], style)


def _cells(puzzle: Puzzle, style: Style, lines: Iterable[Figure], *, dots: bool = False) -> Iterator[Figure]:
    """The grid lines run over the grey of cells and under their tokens."""
    tokens, blocks = _printed(puzzle, style), set(_blocks(puzzle, style))
    if greys := [cell_outline(cell) for cell, token in tokens.items() if is_grey(token)]:
        yield Area(greys, style.cell_colour)
    yield from lines
    on_black = layout_of(puzzle).has(BlackNumbers)
    if layout_of(puzzle).has(CodeNumbers):
        yield from code_figures(puzzle, style)
        tokens = {cell: token for cell, token in tokens.items() if not token.isalnum()}
    for cell, token in tokens.items():
        if on_black and token.isdecimal():
            yield from black_number_figures(cell, token, style)
        elif cell not in blocks and (token != EMPTY or (dots if style.dots is None else style.dots)):
            yield from token_figures(cell, token, style, puzzle.board.tiling)


def _squares(kind: Squares, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    if layout_of(puzzle).has(ExtraRules):
        yield from ground_figures(puzzle, style)
    yield from _cells(puzzle, style, _grid_lines(kind, puzzle, style), dots=kind.dots)


def _frames(kind: Frames, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    yield from _squares(kind, puzzle, style)
    if kind.is_sum and len(rows := list(filter(None, puzzle.board.rows))) > 1:
        (row, first), last = rows[-1][0], rows[-1][-1][1]
        yield Line([(row - 0.5, first - 0.8), (row - 0.5, last + 0.8)], INK, style.border_weight, sharp=True)
        yield from token_figures((row - 1, min(first, rows[-2][0][1]) - 1), "plus", style)


def _dots(kind: grids.Dots, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    corners = sorted(corners_of(puzzle.board).cells)
    dots = Area([circle((r - 0.5, c - 0.5), style.border_weight) for r, c in corners], INK)
    return _cells(puzzle, style, [*_faint_lines(puzzle, style), dots])


def _islands(kind: grids.Islands, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    if style.rules != "none":
        yield from _go_lines(puzzle, style if style.rules else replace(style, rule_grey=GUIDE_GREY))
    for cell, token in puzzle.clues.items():
        yield Area([circle(cell, ISLAND_RADIUS)], WHITE)
        yield from token_figures(cell, f"({token})", style)


def _faint_lines(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    """For boards that have no grid lines unless the style asks for them."""
    if style.rules in ("solid", "dashed"):
        dashes = DASHES if style.rules == "dashed" else ()
        yield from _lines(_sides_of(set(puzzle.board.cells)), style.rule_colour, style.rule_weight, dashes)


def _hexagons(kind: Hexagons, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    cells = {cell for cell, token in _printed(puzzle, style).items() if not pointer(token)}
    return _cells(puzzle, style, _hex_lines(puzzle, cells, style))


def _crossings(kind: Crossings, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    return _cells(puzzle, replace(style, circle_radius=STONE_RADIUS), _go_lines(puzzle, style))


def _ends(kind: AtEnds, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for cell, token in puzzle.outside.items():
        yield from token_figures(cell, token, style)


def _run_lengths(kind: Runs, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    if style.boxed_stacks:
        yield from _stack_boxes(puzzle, style)
    yield from _ends(kind, puzzle, style)


def _coloured_runs(kind: ColouredRuns, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for cell, token in puzzle.outside.items():
        yield from token_figures(cell, token + COLOURS[0] * (token.isdecimal() and token != "0"), style)


def _arrows(kind: Arrows, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for end, token in puzzle.outside.items():
        down, right = _inward(puzzle, end)
        yield from arrow_figures(end, (down, right) if token == IN else (-down, -right), style)


def _borders(owners: Mapping[Cell, object], style: Style) -> Iterator[Figure]:
    """Heavy lines between the cells that have different owners."""
    inner = (side for side in _sides_of(set(owners)) if all(cell in owners for cell in side))
    return _lines({(a, b) for a, b in inner if owners[a] != owners[b]}, INK, style.border_weight)


def _regions(kind: Regions, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    if regions := drawn_regions(puzzle):
        yield from _borders({(r, c): regions[r][c] for r, c in _printed(puzzle, style)}, style)


def _cages(kind: Cages, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    if kind.outline == "heavy":
        caged = {cell: cage for cage in puzzle.cages for cell in cage.cells}
        yield from _borders({cell: caged.get(cell) for cell in _printed(puzzle, style)}, style)
    for cage, label in puzzle.cages.items():
        if kind.outline == "dashed":
            yield from dashed_cage(cage, style)
        yield from label_figures(cage, label, style)


def _edges(kind: OnEdges, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for edge, token in puzzle.edges.items():
        yield from edge_figures(edge, token, style)


def _corners(kind: OnCorners, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for corner, token in puzzle.corners.items():
        yield from point_figures(corner.point, token, style)


def _rooms(kind: Rooms, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    """The paper hides the grid lines inside each."""
    for corner, number in puzzle.corners.items():
        yield Area([Box.round_points([corner.point], 1 - style.border_weight / 2).outline], WHITE)
        yield Label(corner.point, number, INK, style.digit_height, font=style.font)


PRINTERS: dict[type[Kind], Callable[[Any, Puzzle, Style], Iterable[Figure]] | None] = {
    SplitCells: _split_cells,
    AtEnds: _ends,
    Runs: _run_lengths,
    ColouredRuns: _coloured_runs,
    Arrows: _arrows,
    Squares: _squares,
    Frames: _frames,
    grids.Dots: _dots,
    grids.Islands: _islands,
    LongDivision: division_figures,
    Segments: segment_figures,
    Hexagons: _hexagons,
    Crossings: _crossings,
    Pictures: lambda kind, puzzle, style: panel_figures(puzzle.pictures),
    grids.Figure: lambda kind, puzzle, style: silhouette_figures(puzzle.figure, style),
    Graph: graph_figures,
    # They lie under the nodes, so the surface prints them.
    Links: None,
    Regions: _regions,
    Walls: lambda kind, puzzle, style: _lines(set(puzzle.walls), INK, style.border_weight),
    Cages: _cages,
    OnEdges: _edges,
    OnCorners: _corners,
    Rooms: _rooms,
    # Their grey print lies under the surface, which prints it.
    ExtraRules: _edges,
    # The surface prints the tokens in its cells, and `vision.draw.banks` lays out the lists.
    InCells: None,
    Bank: None,
}
"""Later entries are printed over earlier ones."""


def _inward(puzzle: Puzzle, end: Cell) -> Cell:
    where = locate(end, puzzle.board)
    return _INWARD[where[0] if where else "left"]


def doors_of(puzzle: Puzzle) -> Sides:
    """The sides of the outline that an arrow passes through."""
    ends = {end: _inward(puzzle, end) for end, token in puzzle.outside.items() if token in (IN, OUT)}
    return {step_between(end, (end[0] + down, end[1] + right)) for end, (down, right) in ends.items()}


def _hex_lines(puzzle: Puzzle, cells: set[Cell], style: Style) -> Iterator[Figure]:
    tiling = puzzle.board.tiling
    for side in sorted(_sides_of(cells, tiling.steps), key=lambda side: (not cells.issuperset(side), side)):
        is_heavy = style.framed and not cells.issuperset(side)
        colour, weight = (INK, style.border_weight) if is_heavy else (style.rule_colour, style.rule_weight)
        yield Line(side_between(*side, tiling), colour, weight)


def _go_lines(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for line in (*puzzle.board.rows, *puzzle.board.columns):
        if line:
            yield Line([line[0], line[-1]], style.rule_colour, 1.4 * style.rule_weight, sharp=True)


def _grid_lines(kind: Squares, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    layout, cells = layout_of(puzzle), set(_printed(puzzle, style))
    sides = _sides_of(cells)
    outline = {side for side in sides if not cells.issuperset(side)}
    thick = outline - doors_of(puzzle) if style.framed else set()
    manner = style.rules or ("solid" if not kind.unruled else "dashed" if "walls" in layout.marks else "none")
    if manner != "none":
        dashes = DASHES if manner == "dashed" else ()
        yield from _lines(sides - thick, style.rule_colour, style.rule_weight, dashes)
    if layout.has(Runs) and "walls" not in layout.marks and style.guide_every:
        guides = {
            (first, second)
            for first, second in sides - outline
            if second[first[0] == second[0]] % style.guide_every == 0
        }
        yield from _lines(guides, INK, (style.rule_weight + style.border_weight) / 2)
    yield from _lines(thick, INK, style.border_weight)


def _stack_boxes(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    boxes = {
        place(side, line, puzzle.board, depth + 1)
        for side, margin in puzzle.margins.items()
        for line in range(line_count(side, puzzle.board))
        for depth in range(max(map(len, margin), default=0))
    }
    return _lines(_sides_of(boxes), style.rule_colour, style.rule_weight)


def _sides_of(cells: set[Cell], steps: tuple[Cell, ...] = SIDE_STEPS) -> Sides:
    return {step_between(cell, (cell[0] + down, cell[1] + right)) for cell in cells for down, right in steps}


def _lines(sides: Sides, colour: str, weight: float, dashes: tuple[float, ...] = ()) -> Iterator[Figure]:
    for first, last in _runs(sides):
        ends = [side_between(*first)[0], side_between(*last)[1]]
        yield Line(ends, colour, weight, dashes=dashes, sharp=True)


def _runs(sides: Sides) -> Iterator[tuple[tuple[Cell, Cell], tuple[Cell, Cell]]]:
    """The first and last side of each straight run. Drawn side by side, the joints would show."""

    def along(side: tuple[Cell, Cell], steps: int) -> tuple[Cell, Cell]:
        (r1, c1), (r2, c2) = side
        down, right = (c2 - c1) * steps, (r2 - r1) * steps
        return (r1 + down, c1 + right), (r2 + down, c2 + right)

    for first in sorted(sides):
        if along(first, -1) not in sides:
            last = first
            while along(last, 1) in sides:
                last = along(last, 1)
            yield first, last
