"""Draws the answer to a puzzle of pictures. Every line has a white edge, so that it shows on any picture."""

from collections.abc import Iterable

from solver.puzzle.doubt import Doubt
from solver.puzzle.marks import Marks
from solver.puzzle.panels import Panels
from solver.puzzle.places import Entry
from vision.draw import fonts
from vision.draw.figures import Figure, Label, Line, Outline
from vision.draw.style import INK, WHITE

RING, DOUBTED = "#e0115f", "#e08a00"
WIDTH, TEXT_HEIGHT = 0.06, 0.3


def panel_figures(panels: Panels) -> list[Figure]:
    return [Line(outline, INK, WIDTH / 2, closed=True) for outline in panels.outlines]


def match_figures(marks: Marks) -> list[Figure]:
    rings = [line for outline in marks.polygons for line in _edged(outline, RING)]
    labels = (Label((y, x), text, RING, TEXT_HEIGHT, 3, fonts.BOLD, WHITE) for y, x, text in marks.written)
    return [*rings, *labels]


def close_call_figures(panels: Panels, doubts: Iterable[Doubt]) -> list[Figure]:
    doubted = (panels.comparisons[doubt.cell.number] for doubt in doubts if isinstance(doubt.cell, Entry))
    outlines = (patch.outline for each in doubted for patch in (each.first, each.second) if patch)
    return [line for outline in outlines for line in _edged(outline, DOUBTED, (0.12, 0.12))]


def _edged(outline: Outline, colour: str, dashes: tuple[float, ...] = ()) -> list[Figure]:
    return [Line(outline, WHITE, 1.8 * WIDTH, closed=True), Line(outline, colour, WIDTH, True, dashes)]
