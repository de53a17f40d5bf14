"""Reads the single and double lines that a person drew between islands."""

import numpy as np
import scipy

from solver.puzzle.atoms import Atom
from solver.puzzle.bridges import channels
from solver.puzzle.puzzle import Puzzle
from vision.answers.strips import SAMPLES, mostly, ridges_along
from vision.answers.work import Work, drawn_chances, work_among
from vision.arrays import Floats
from vision.read.candidate import Candidate
from vision.read.seen import SeenGrid

# In cells from an island's centre: clear of its ring.
_SHORE = 0.58
# In pixels: how far to one side a bridge may lie, and how far apart two lines must be to show as two.
_REACH, _APART = 9, 5
# A pen adds at least this share to a guide line, and this much darkness to bare paper.
_OVER_PRINT, _FAINTEST = 0.6, 0.05
# Along these shares of a channel two lines show: from plainly one bridge to plainly two.
_TWO_LINES = (0.15, 0.6)
_FEWEST = 2


def read_bridges(puzzle: Puzzle, read: Candidate, seen: SeenGrid) -> Work:
    # Between islands that nearly touch there is no water to look at.
    spans = [(a, b) for a, b in channels(puzzle.clues) if abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1]
    if len(spans) < _FEWEST:
        return Work()
    first, second = np.array(spans, float).swapaxes(0, 1)
    inset = _SHORE * np.sign(second - first)
    ridges = ridges_along(seen.pyramid, read.mesh, first + inset, second - inset, _REACH)
    ink, guide = mostly(ridges.max(axis=-1)), _guide_darkness(puzzle, read, seen)
    drawn = drawn_chances(ink - guide, np.full(len(spans), max(_OVER_PRINT * guide, _FAINTEST)))
    if (drawn > 0.95).sum() < _FEWEST:
        return Work()
    double = drawn * np.interp(_share_with_two_lines(ridges, guide), _TWO_LINES, (0, 1))
    places = [
        {Atom("bridge", span, count): chance}
        for count, chances in (("1", drawn), ("2", double))
        for span, chance in zip(spans, chances, strict=True)
    ]
    places += [{Atom("bridge", span, "1"): 0.4} for span in channels(puzzle.clues) if span not in spans]
    return work_among(places)


def _guide_darkness(puzzle: Puzzle, read: Candidate, seen: SeenGrid) -> float:
    """Of any lines that are printed through the islands, from the stretches that are least drawn on."""
    open_water = [side for side in puzzle.board.sides if puzzle.clues.keys().isdisjoint(side)]
    if not open_water:
        return 0.0
    first, second = np.array(open_water, float).swapaxes(0, 1)
    ridges = ridges_along(seen.pyramid, read.mesh, first, second, _REACH)
    return float(np.quantile(mostly(ridges.max(axis=-1)), 0.4))


def _share_with_two_lines(ridges: Floats, guide: float) -> Floats:
    smooth = scipy.ndimage.uniform_filter1d(ridges, 2, axis=1)
    is_peak = smooth == scipy.ndimage.maximum_filter1d(smooth, _APART, axis=-1)
    least = np.maximum(0.5 * np.median(smooth.max(axis=-1), axis=-1), 1.4 * guide)
    return np.asarray(((is_peak & (smooth > least[:, None, None])).sum(axis=-1) > 1).sum(axis=-1) / SAMPLES)
