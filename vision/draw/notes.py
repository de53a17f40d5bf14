"""Marks that point at clues. Each kind differs in shape as well as colour, so none relies on colour alone."""

from collections.abc import Iterable, Mapping

from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt, MarkDoubt
from solver.puzzle.places import AmongCells, Cage, Edge, Marking, Place, in_order
from solver.puzzle.puzzle import EMPTY, Entry
from solver.puzzle.tiling import SQUARES, Tiling
from vision.draw import fonts
from vision.draw.figures import Area, Box, Figure, Label, Line, Outline, Point, cell_outline, circle, shrunk
from vision.draw.places import edge_figures, outlines_of
from vision.draw.style import HOUSE_STYLE, INK, WHITE
from vision.draw.tokens import token_figures

AMBER = "#e08a00"
VIOLET = "#8a3ffc"
RED = "#d7191c"
YELLOW = "#ffd21f"
BLUE = "#0b6aa2"


def doubt_figures(doubts: Iterable[Doubt], tiling: Tiling = SQUARES) -> list[Figure]:
    """A dashed frame with `?` for a doubt; a solid frame with the token that was used for a repair."""
    figures: list[Figure] = []
    for doubt in doubts:
        if isinstance(doubt.cell, Entry):
            continue
        corner, frame = _badge_and_frame(doubt.cell, tiling)
        if doubt.repaired_to is None:
            figures.append(Line(frame, AMBER, 0.06, closed=True, dashes=(0.12, 0.12)))
            figures.append(Area([circle(corner, 0.19)], AMBER))
            figures.append(Label(corner, "?", WHITE, 0.22, font=fonts.BOLD))
        else:
            figures.append(Line(frame, VIOLET, 0.06, closed=True))
            figures.append(Area([circle(corner, 0.26)], WHITE))
            figures.append(Line(circle(corner, 0.26), VIOLET, 0.04, closed=True))
            used = _token_used(doubt.cell, doubt.repaired_to, tiling)
            figures.extend(shrunk(figure, 0.5, corner) for figure in used)
    return figures


def mark_doubt_figures(doubts: Iterable[MarkDoubt], tiling: Tiling = SQUARES) -> list[Figure]:
    figures: list[Figure] = []
    for doubt in doubts:
        first, last = doubt.cells[0], doubt.cells[-1]
        if first == last:
            figures += doubt_figures([Doubt(first, EMPTY, doubt.confidence)], tiling)
        else:
            figures += doubtful_stroke_figures([(first, last)])
    return figures


def correction_figures(texts: Mapping[Cell, str], tiling: Tiling = SQUARES) -> list[Figure]:
    """In a badge at the corner, which leaves what it corrects in view."""
    figures: list[Figure] = []
    for cell, text in texts.items():
        down, across = tiling.centre(cell)
        corner = down + 0.3, across + 0.3
        figures += [
            Area([circle(corner, 0.24)], RED),
            Label(corner, text, WHITE, 0.27, 0.38, font=fonts.BOLD),
        ]
    return figures


def _badge_and_frame(place: Cell | AmongCells, tiling: Tiling) -> tuple[Point, Outline]:
    if isinstance(place, Cage):
        row, column = place.cells[0]
        return (row - 0.4, column + 0.28), _ring(place, tiling)
    if isinstance(place, AmongCells):
        return (place.point[0] - 0.36, place.point[1] + 0.36), _ring(place, tiling)
    down, across = tiling.centre(place)
    return (down - 0.4, across + 0.4), cell_outline(place, 0.05, tiling)


def _token_used(place: Cell | AmongCells, token: str, tiling: Tiling) -> list[Figure]:
    """About (0, 0), at the size of a cell."""
    if isinstance(place, Cage | Marking):
        return [Label((0, 0), token, INK, 0.42, 0.9)]
    if isinstance(place, Edge) and token != EMPTY:
        row, column = place.point
        return [shrunk(each, 2, (-2 * row, -2 * column)) for each in edge_figures(place, token, HOUSE_STYLE)]
    return token_figures((0, 0), token, HOUSE_STYLE, tiling)


def _ring(place: Cell | AmongCells, tiling: Tiling) -> Outline:
    if isinstance(place, Marking):
        return circle(place.point, 0.43)
    if isinstance(place, Cage):
        return outlines_of(place.cells, 0.05)[0]
    return circle(place.point, 0.27) if isinstance(place, AmongCells) else circle(tiling.centre(place), 0.43)


def _rings(places: Iterable[Place], tiling: Tiling, entries: Mapping[Entry, Box] | None) -> list[Outline]:
    """An entry of a list has one only on a print that says where it stands."""
    rings = []
    for place in in_order(places):
        if not isinstance(place, Entry):
            rings.append(_ring(place, tiling))
        elif entries and place in entries:
            rings.append(_round_entry(entries[place]))
    return rings


def _round_entry(box: Box) -> Outline:
    return Box(box.top - 0.03, box.left - 0.12, box.bottom + 0.03, box.right + 0.12).outline


def list_doubt_figures(doubts: Iterable[Doubt], entries: Mapping[Entry, Box]) -> list[Figure]:
    """The same frames round the entries of a bank, on a print that says where they stand."""
    figures: list[Figure] = []
    for doubt in doubts:
        if isinstance(doubt.cell, Entry) and doubt.cell in entries:
            frame = _round_entry(entries[doubt.cell])
            colour, dashes = (AMBER, (0.12, 0.12)) if doubt.repaired_to is None else (VIOLET, ())
            figures.append(Line(frame, colour, 0.06, closed=True, dashes=dashes))
    return figures


def vacancy_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    """Places round the board where a clue could go."""
    return [
        Line(cell_outline(cell, 0.2, tiling), BLUE, 0.025, True, (0.06, 0.09), opacity=0.45) for cell in cells
    ]


def fault_figures(
    places: Iterable[Place], tiling: Tiling = SQUARES, entries: Mapping[Entry, Box] | None = None
) -> list[Figure]:
    """Clues that conflict, or cells where an answer breaks a rule."""
    rings = _rings(places, tiling, entries)
    return [Area(rings, RED, 0.16), *(Line(ring, RED, 0.055, closed=True) for ring in rings)] if rings else []


def highlight_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    outlines = [cell_outline(cell, 0, tiling) for cell in sorted(set(cells))]
    return [Area(outlines, YELLOW, 0.38)] if outlines else []


def tint_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    """The box, line or cage that a hint speaks of."""
    outlines = [cell_outline(cell, 0, tiling) for cell in sorted(set(cells))]
    return [Area(outlines, BLUE, 0.14)] if outlines else []


def ruled_out_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    arm = 0.14
    return [
        Line([(down - arm, across - lean), (down + arm, across + lean)], BLUE, 0.04)
        for down, across in map(tiling.centre, cells)
        for lean in (arm, -arm)
    ]


def ring_figures(
    places: Iterable[Place], tiling: Tiling = SQUARES, entries: Mapping[Entry, Box] | None = None
) -> list[Figure]:
    return [Line(ring, BLUE, 0.045, closed=True) for ring in _rings(places, tiling, entries)]


def doubtful_stroke_figures(steps: Iterable[tuple[Cell, Cell]]) -> list[Figure]:
    figures: list[Figure] = []
    for first, second in steps:
        middle = ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2)
        figures.append(Line([first, second], AMBER, 0.22, opacity=0.45))
        figures.append(Area([circle(middle, 0.19)], AMBER))
        figures.append(Label(middle, "?", WHITE, 0.22, font=fonts.BOLD))
    return figures
