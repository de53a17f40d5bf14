"""Numbers round a board that count the strokes, or the holes, of drawn shapes."""

from collections.abc import Collection

from solver.puzzle.margins import SIDES, Side, line_from, place
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import SLANTS, atom_of, moved
from solver.rules.shapes import Laid, LineCount, shading

_MET_ALONG_ROWS = (((0, 0), (1, 0)), ((0, 1), (1, 1)), *SLANTS.values())
_MET_ALONG_COLUMNS = (((0, 0), (0, 1)), ((1, 0), (1, 1)), *SLANTS.values())


def meet_margins(laid: Laid, puzzle: Puzzle, of_holes: Collection[Side] = ()) -> None:
    """Under the rule `count`, or `holes` on the sides that count holes."""
    counts = {side: _counts(puzzle, side, side in of_holes) for side in SIDES}
    laid.meet([count for own in counts.values() for count in own])
    for parallel in (counts["top"] + counts["bottom"], counts["left"] + counts["right"]):
        laid.meet_together(parallel)


def _counts(puzzle: Puzzle, side: Side, of_holes: bool) -> list[LineCount]:
    name, met = ("row", _MET_ALONG_ROWS) if side in ("left", "right") else ("column", _MET_ALONG_COLUMNS)
    counts = []
    for line, tokens in enumerate(puzzle.margins.get(side, ())):
        end = place(side, line, puzzle.board)
        cells = line_from(end, puzzle.board)
        strokes = frozenset(atom_of(stroke) for cell in cells for stroke in moved(met, *cell))
        rule, atoms = ("holes", shading(cells)) if of_holes else ("count", strokes)
        counts += [LineCount(rule, end, atoms, int(token), f"{name} {line + 1}") for token in tokens]
    return counts
