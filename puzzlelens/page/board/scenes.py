"""The grounds that a board is shown on, the photo and a clean print, with its rows and columns numbered."""

from collections.abc import Sequence

from puzzlelens.page.board.backdrop import Backdrop
from puzzlelens.page.board.figures import Json, figures_json
from puzzlelens.page.state.links import Links
from puzzlelens.results.records import Found
from solver.catalogue import layout_of
from solver.clues.frames import Frames
from solver.clues.graphs import Graph, NameBoxes, Patches
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import OUTSIDE, Puzzle
from vision.draw.board import board_figures
from vision.draw.figures import Box, Figure, Label, points_of
from vision.draw.printing import clue_box
from vision.draw.style import WHITE

MARGIN = 0.2
NUMBER_GREY = "#66717e"
# A publisher's clues may stand farther off the board than the cells that we give them.
PHOTO_SLACK = 0.3


def scenes_json(links: Links, owner: str, found: Found, puzzle: Puzzle, beyond: Sequence[Cell] = ()) -> Json:
    """`beyond` are places round the board that must be in view too."""
    if (frame := layout_of(puzzle).find(Frames)) and frame.is_sum:
        # The plus sign.
        beyond = [*beyond, (0, -1)]
    numbers = [] if puzzle.silhouette or puzzle.panels else _numbers(puzzle, beyond)
    box = Box.round_points([*clue_box(puzzle, beyond).outline, *points_of(numbers)], MARGIN / 2)
    scenes: Json = {
        "numbers": figures_json(numbers),
        "clean": {
            "box": [box.left, box.top, box.width, box.height],
            "figures": figures_json(board_figures(puzzle)),
        },
    }
    if found.reading and found.origin:
        slack = 2 if layout_of(puzzle).has(Graph) else bool(puzzle.outside)
        box = Box.round_points(box.outline, MARGIN / 2 + PHOTO_SLACK * slack)
        backdrop = Backdrop.round_board(found.origin, found.page, found.reading.mesh, box)
        scenes["photo"] = backdrop.as_json(links, owner) | {
            "mesh": backdrop.mesh_json(found.reading.mesh, box)
        }
    return scenes | {"photoOnly": bool(puzzle.panels)}


def _numbers(puzzle: Puzzle, beyond: Sequence[Cell]) -> list[Figure]:
    """Left of the rows and below the columns, clear of any caption, unless only that side has clues."""
    taken = {*(cell for cell, token in puzzle.tokens.items() if token != OUTSIDE), *puzzle.outside, *beyond}
    if layout_of(puzzle).has(NameBoxes):
        taken |= {(r, c + way) for r, c in puzzle.board.cells - puzzle.clues.keys() for way in (-1, 1)}
    if layout_of(puzzle).has(Patches):
        # The last patches reach beyond the cells that name them.
        taken |= {(-1, 0), (puzzle.board.height, 0)}
    if layout_of(puzzle).has(Graph):
        taken |= {(0, 0), (puzzle.board.height - 1, puzzle.board.width - 1)}
    size = (puzzle.board.height, puzzle.board.width)
    height = max(0.26, max(size) / 48)
    labels: list[Figure] = []
    for axis in (0, 1):
        along = [cell[1 - axis] for cell in taken] or [0]
        is_taken = min(along) < 0, max(along) >= size[1 - axis]
        is_far = is_taken[0] if is_taken[0] != is_taken[1] else bool(axis)
        for line in range(size[axis]):
            own = along if puzzle.tiling == "squares" else [c[1 - axis] for c in taken if c[axis] == line]
            if own and (height < 0.55 or line % 5 == 4):
                end = max(own) + 0.55 + height if is_far else min(own) - 0.55 - height
                centre = puzzle.board.tiling.centre((end, line) if axis else (line, end))
                labels.append(Label(centre, str(line + 1), NUMBER_GREY, height, 2 * height, halo=WHITE))
    return labels
