"""Marks that point at cells. Each kind differs in shape as well as colour, so none relies on colour alone."""

from collections.abc import Iterable, Mapping

from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Entry
from solver.puzzle.tiling import SQUARES, Tiling
from vision.draw import fonts
from vision.draw.figures import Area, Box, Figure, Label, Line, cell_outline, circle, shrunk
from vision.draw.style import HOUSE_STYLE, WHITE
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
        down, across = tiling.centre(doubt.cell)
        corner, frame = (down - 0.4, across + 0.4), cell_outline(doubt.cell, 0.05, tiling)
        if doubt.repaired_to is None:
            figures.append(Line(frame, AMBER, 0.06, closed=True, dashes=(0.12, 0.12)))
            figures.append(Area([circle(corner, 0.19)], AMBER))
            figures.append(Label(corner, "?", WHITE, 0.22, font=fonts.BOLD))
        else:
            figures.append(Line(frame, VIOLET, 0.06, closed=True))
            figures.append(Area([circle(corner, 0.26)], WHITE))
            figures.append(Line(circle(corner, 0.26), VIOLET, 0.04, closed=True))
            used = token_figures((0, 0), doubt.repaired_to, HOUSE_STYLE, tiling)
            figures.extend(shrunk(figure, 0.5, corner) for figure in used)
    return figures


def list_doubt_figures(doubts: Iterable[Doubt], entries: Mapping[Entry, Box]) -> list[Figure]:
    """The same frames round the entries of a bank, on a print that says where they stand."""
    figures: list[Figure] = []
    for doubt in doubts:
        if isinstance(doubt.cell, Entry) and doubt.cell in entries:
            box = entries[doubt.cell]
            frame = Box(box.top - 0.03, box.left - 0.12, box.bottom + 0.03, box.right + 0.12).outline
            colour, dashes = (AMBER, (0.12, 0.12)) if doubt.repaired_to is None else (VIOLET, ())
            figures.append(Line(frame, colour, 0.06, closed=True, dashes=dashes))
    return figures


def vacancy_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    """Places round the board where a clue could go."""
    return [
        Line(cell_outline(cell, 0.2, tiling), BLUE, 0.025, True, (0.06, 0.09), opacity=0.45) for cell in cells
    ]


def fault_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    """Clues that conflict, or cells where an answer breaks a rule."""
    places = sorted(map(tiling.centre, set(cells)))
    rings = [Line(circle(cell, 0.43), RED, 0.055, closed=True) for cell in places]
    return [Area([circle(cell, 0.43) for cell in places], RED, 0.16), *rings] if places else []


def highlight_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    outlines = [cell_outline(cell, 0, tiling) for cell in sorted(set(cells))]
    return [Area(outlines, YELLOW, 0.38)] if outlines else []


def ring_figures(cells: Iterable[Cell], tiling: Tiling = SQUARES) -> list[Figure]:
    return [Line(circle(tiling.centre(cell), 0.43), BLUE, 0.045, closed=True) for cell in sorted(set(cells))]


def doubtful_stroke_figures(steps: Iterable[tuple[Cell, Cell]]) -> list[Figure]:
    figures: list[Figure] = []
    for first, second in steps:
        middle = ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2)
        figures.append(Line([first, second], AMBER, 0.22, opacity=0.45))
        figures.append(Area([circle(middle, 0.19)], AMBER))
        figures.append(Label(middle, "?", WHITE, 0.22, font=fonts.BOLD))
    return figures
