"""Long divisions and seven-segment digits, as they are printed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.clues.arithmetic import LongDivision, Segments
from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.claims import as_printed
from solver.puzzle.long_division import Division, division_of
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.segments import displays_of
from vision.draw import fonts
from vision.draw.figures import Figure, Label, Line, Outline, cell_outline
from vision.draw.style import INK, Style
from vision.draw.tokens import token_figures

CLAIM_HEIGHT = 0.2
_SEGMENT = ((0, -0.94), (-0.44, -0.5), (-0.44, 0.5), (0, 0.94), (0.44, 0.5), (0.44, -0.5))
"""A level one."""


def division_figures(kind: LongDivision, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    within = replace(style, digit_height=style.digit_height * (1 - style.box_gap / 2))
    for cell in sorted(puzzle.board.cells):
        if cell not in puzzle.clues or not style.bare_givens:
            box = cell_outline(cell, style.box_gap / 2)
            yield Line(box, style.rule_colour, 1.3 * style.rule_weight, closed=True, sharp=True)
        yield from token_figures(cell, puzzle.clues[cell], within) if cell in puzzle.clues else ()
    # While it is being typed, it may be no division yet.
    with suppress(InputError):
        yield from (
            Line(line, INK, 0.6 * style.border_weight) for line in _lines(division_of(puzzle.board.cells))
        )


def _lines(division: Division) -> Iterator[Outline]:
    row, first = division.dividend[0]
    bow = [(row + n / 8, first - 0.92 - (n / 8) ** 2) for n in range(4, -5, -1)]
    yield [*bow, (row - 0.5, division.dividend[-1][1] + 0.5)]
    for step in division.steps:
        (row, start), columns = step.product[0], [column for _, column in (*step.top, *step.rest)]
        yield [(row + 0.5, min(start, *columns) - 0.5), (row + 0.5, max(columns) + 0.5)]


def segment_outlines(puzzle: Puzzle) -> dict[Cell, Outline]:
    """Plain squares, until the claims make whole digits."""
    try:
        tops = {cell: display[0] for display in displays_of(puzzle.clues) for cell in display}
    except InputError:
        return {cell: cell_outline(cell) for cell in puzzle.clues}
    return {
        (row, column): [
            (row + a, column + b) if column == top[1] else (row + b, column + a) for a, b in _SEGMENT
        ]
        for (row, column), top in tops.items()
    }


def segment_figures(kind: Segments, puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    outlines = segment_outlines(puzzle)
    for cell, outline in outlines.items():
        room = 0.9 * (max(x for _, x in outline) - min(x for _, x in outline))
        yield Line(outline, INK, style.rule_weight, closed=True, sharp=True)
        # Few other fonts have arrows.
        yield Label(cell, as_printed(puzzle.clues[cell]), INK, CLAIM_HEIGHT, room, fonts.REGULAR)
    try:
        displays = displays_of(puzzle.clues)
    except InputError:
        displays = []
    if not displays:
        yield from (
            dot for cell in sorted(puzzle.board.cells - outlines.keys()) for dot in token_figures(cell, EMPTY)
        )
        return
    total, left = displays[-1][0][0], min(column for _, column in outlines)
    above = max((row for row, _ in outlines if row < total), default=None)
    if above is not None:
        level = (above + total) / 2
        yield Line(
            [(level, left - 0.5), (level, max(c for _, c in outlines) + 0.5)], INK, style.border_weight
        )
