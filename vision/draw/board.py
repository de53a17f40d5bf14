"""A board as it is printed: rules, voids, regions, and the clues on it and round it."""

from collections.abc import Iterator
from dataclasses import replace

from solver.catalogue import genres_named
from solver.clues.layout import Layout
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.boxes import regions_of
from solver.puzzle.margins import line_count, locate, place
from solver.puzzle.puzzle import EMPTY, OUTSIDE, SPLIT, VOID, Grid, Puzzle
from solver.puzzle.strokes import step_between
from solver.puzzle.tokens import COLOURS, IN, OUT, is_grey, pointer
from vision.draw.figures import Area, Figure, Line, cell_outline, side_between
from vision.draw.silhouettes import silhouette_figures
from vision.draw.style import HOUSE_STYLE, INK, Style
from vision.draw.tokens import SPLIT_COLOURS, arrow_figures, token_figures

Sides = set[tuple[Cell, Cell]]
"""Each is named by the two cells that it parts, in reading order."""
DASHES = (0.1, 0.1)
STONE_RADIUS = 0.38
_INWARD = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}


def layout_of(puzzle: Puzzle) -> Layout:
    return genres_named(puzzle.genre)[0].layout


def drawn_regions(puzzle: Puzzle) -> Grid | None:
    """A reading may be of a shape that has no boxes, and it must still be shown."""
    return regions_of(puzzle) if puzzle.board.height == puzzle.board.width else puzzle.regions


def board_figures(puzzle: Puzzle, style: Style = HOUSE_STYLE) -> list[Figure]:
    if puzzle.silhouette:
        return silhouette_figures(puzzle.silhouette, style)
    layout = layout_of(puzzle)
    dots = layout.dots if style.dots is None else style.dots
    unprinted = (OUTSIDE, VOID) if style.slots else (OUTSIDE,)
    tokens = {cell: token for cell, token in puzzle.tokens.items() if token not in unprinted}
    # Rules run over split cells and the voids among them, which are not always black.
    blocks = {cell for cell, token in tokens.items() if SPLIT in token or (layout.split and token == VOID)}
    figures: list[Figure] = []
    if blocks:
        ground = SPLIT_COLOURS["grey" if style.split_cells == "white" else style.split_cells][0]
        figures.append(Area([cell_outline(cell) for cell in sorted(blocks)], ground))
    for cell in sorted(blocks):
        if tokens[cell] != VOID:
            figures += token_figures(cell, tokens[cell], style)
    if greys := [cell_outline(cell) for cell, token in tokens.items() if is_grey(token)]:
        figures.append(Area(greys, style.cell_colour))
    if layout.margins == "runs" and style.boxed_stacks:
        figures += _stack_boxes(puzzle, style)
    if layout.hexagonal:
        figures += _hex_rules(puzzle, {cell for cell, token in tokens.items() if not pointer(token)}, style)
    elif layout.crossings:
        figures += _go_lines(puzzle, style)
        style = replace(style, circle_radius=STONE_RADIUS)
    else:
        figures += _rules(puzzle, set(tokens), style)
    for cell, token in (tokens | puzzle.outside).items():
        if token in (IN, OUT):
            figures += _arrow(puzzle, cell, token, style)
        elif layout.margins == "colours" and token.isdecimal() and token != "0":
            figures += token_figures(cell, token + COLOURS[0], style)
        elif cell not in blocks and (token != EMPTY or dots):
            figures += token_figures(cell, token, style, puzzle.board.tiling)
    return figures


def _inward(puzzle: Puzzle, end: Cell) -> Cell:
    where = locate(end, puzzle.board)
    return _INWARD[where[0] if where else "left"]


def _arrow(puzzle: Puzzle, end: Cell, token: str, style: Style) -> list[Figure]:
    down, right = _inward(puzzle, end)
    return arrow_figures(end, (down, right) if token == IN else (-down, -right), style)


def doors_of(puzzle: Puzzle) -> Sides:
    """The sides of the outline that an arrow passes through."""
    ends = {end: _inward(puzzle, end) for end, token in puzzle.outside.items() if token in (IN, OUT)}
    return {step_between(end, (end[0] + down, end[1] + right)) for end, (down, right) in ends.items()}


def _hex_rules(puzzle: Puzzle, cells: set[Cell], style: Style) -> Iterator[Figure]:
    tiling = puzzle.board.tiling
    for side in sorted(_sides_of(cells, tiling.steps), key=lambda side: (not cells.issuperset(side), side)):
        is_heavy = style.framed and not cells.issuperset(side)
        colour, weight = (INK, style.border_weight) if is_heavy else (style.rule_colour, style.rule_weight)
        yield Line(side_between(*side, tiling), colour, weight)


def _go_lines(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    for line in (*puzzle.board.rows, *puzzle.board.columns):
        if line:
            yield Line([line[0], line[-1]], style.rule_colour, 1.4 * style.rule_weight, sharp=True)


def _rules(puzzle: Puzzle, cells: set[Cell], style: Style) -> Iterator[Figure]:
    layout, regions = layout_of(puzzle), drawn_regions(puzzle)
    region = {(r, c): regions[r][c] if regions else "" for r, c in cells}
    sides = _sides_of(cells)
    outline = {side for side in sides if not cells.issuperset(side)}
    thick = {(first, second) for first, second in sides if region.get(first) != region.get(second)}
    if not style.framed:
        thick -= outline
    thick = (thick | set(puzzle.walls)) - doors_of(puzzle)
    kind = style.rules or ("solid" if not layout.unruled else "dashed" if "walls" in layout.marks else "none")
    if kind != "none":
        dashes = DASHES if kind == "dashed" else ()
        yield from _lines(sides - thick, style.rule_colour, style.rule_weight, dashes)
    if layout.has_runs and "walls" not in layout.marks and style.guide_every:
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
