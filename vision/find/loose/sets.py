"""Says which frames of a page make one puzzle, and which pieces go with them."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import scipy

from solver.clues.banks import MOST_ENTRIES
from solver.clues.frames import Frames, ManyFrames, TwinFrames
from vision.find.loose.frames import voids_in
from vision.find.loose.outlines import Ink, Outline
from vision.find.loose.patches import Patch
from vision.find.loose.pieces import SMALLEST_SCALE, find_pieces
from vision.flat import groups

# The figures of one puzzle have as many cells, so one that is a little off was misread, and must be reported.
_LIKE_COUNT = 0.85
# In the frame's cells. The widest gap within a bank, and between it and its frame.
_BANK_GAP, _BANK_REACH = 1.2, 12
_MOST_BANKS = 24


def frame_sets(surface: Frames, frames: Sequence[Patch]) -> list[list[Patch]]:
    if isinstance(surface, ManyFrames):
        counts = np.array([frame.count for frame in frames])
        alike = np.minimum.outer(counts, counts) > _LIKE_COUNT * np.maximum.outer(counts, counts)
        return [[frames[index] for index in group] for group in groups(alike)]
    sets, left = [], list(frames)
    pairs = combinations(frames, 2) if isinstance(surface, TwinFrames) else ()
    for one, other in sorted(pairs, key=lambda pair: pair[0].outline.distance(pair[1].outline)):
        if one in left and other in left and one.cells.shape == other.cells.shape:
            sets.append([one, other])
            left = [frame for frame in left if frame not in (one, other)]
    return sets + [[frame] for frame in left]


def pieces_for(sets: Sequence[Sequence[Patch]], outlines: Sequence[Outline], ink: Ink) -> list[list[Patch]]:
    """For each set of frames, the nearest banks that fill it. Further shapes may be an example or a logo."""
    outlines = [outline for outline in outlines if outline.area > (SMALLEST_SCALE * ink.cell) ** 2]
    if not 0 < len(outlines) <= MOST_ENTRIES:
        return [[] for _ in sets]
    gaps = np.array([[one.distance(other) for other in outlines] for one in outlines])
    banks = [[outlines[index] for index in group] for group in groups(gaps < _BANK_GAP * ink.cell)]
    apart = np.array(
        [[min(f.outline.distance(o) for f in frames for o in bank) for bank in banks] for frames in sets]
    )
    owners = apart.argmin(axis=0)
    # A bank between two puzzles may be nearer to the one that has another.
    largest = np.argsort([-len(bank) for bank in banks])[: len(sets)]
    rows, columns = scipy.optimize.linear_sum_assignment(apart[:, largest] ** 2)
    owners[largest[columns]] = rows
    found = []
    for number, frames in enumerate(sets):
        room = sum(int((~voids_in(frame, ink)).sum()) for frame in frames)
        own = [n for n in apart[number].argsort() if owners[n] == number]
        own = [n for n in own if apart[number, n] < _BANK_REACH * ink.cell or len(sets) == 1]
        tries: list[list[Patch]] = []
        for count in range(min(len(own), _MOST_BANKS), 0, -1):
            tries.append(find_pieces(ink, [outline for n in own[:count] for outline in banks[n]], frames))
            if sum(piece.count for piece in tries[-1]) == room:
                break
        found.append(min(tries, key=lambda pieces: abs(sum(p.count for p in pieces) - room), default=[]))
    return found
