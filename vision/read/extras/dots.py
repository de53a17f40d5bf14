"""White and black dots between a Sudoku's cells."""

from dataclasses import replace

from solver.clues.extras import DOTS
from solver.puzzle.puzzle import EMPTY
from vision.read.borders.edge_print import FEWEST_MARKS, EdgePrint
from vision.read.candidate import Candidate
from vision.read.doubts import doubt_among
from vision.read.seen import SeenGrid

_SURE = 0.9
# The network takes part of a dot for what only a cell holds, such as the letter O. That counts for little.
_OTHER_WEIGHT = 0.15
# It is right about dots far more often than its chances say.
_SHARPNESS = 2


def with_dots(read: Candidate, seen: SeenGrid) -> Candidate:
    """Unchanged if only one or two are plain, since those may be stains."""
    is_whole = read.clues.shape == (seen.rectangle.height, seen.rectangle.width)
    printed = seen.edges if is_whole else EdgePrint.of(seen.pyramid, read.mesh)
    edges, doubts, plain = {}, [], 0
    for edge, looks in printed.chances.items():
        weights = {name: looks[name] for name in DOTS.names}
        known = sum(looks.values())
        weights[EMPTY] = known - sum(weights.values()) + _OTHER_WEIGHT * (1 - known)
        total = sum(weight**_SHARPNESS for weight in weights.values())
        chances = {name: weight**_SHARPNESS / total for name, weight in weights.items()}
        if (token := max(chances, key=chances.__getitem__)) != EMPTY:
            edges[edge] = token
            plain += looks[token] > _SURE
        doubts.append(doubt_among(edge, chances))
    if plain < FEWEST_MARKS:
        return read
    return replace(read, edges=edges, unsure=(*read.unsure, *filter(None, doubts)))
