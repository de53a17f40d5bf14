"""Lists the clues that may be misread."""

from collections.abc import Mapping

import numpy as np

from solver.puzzle.doubt import Doubt
from solver.puzzle.places import Place
from vision.read.candidate import Candidate

DOUBT_BELOW = 0.98
MAX_ALTERNATIVES, MIN_ALTERNATIVE = 4, 1e-4


def doubts_of(read: Candidate) -> tuple[Doubt, ...]:
    # Where cells hold no clues, a faint mark in one cannot be a misread clue.
    inside = np.argwhere(read.chances.max(axis=-1) < (DOUBT_BELOW if read.alphabet[1:] else 0.5)).tolist()
    places = [((row, column), read.alphabet, read.chances[row, column]) for row, column in inside]
    places += [(at, read.margins.alphabet, each) for at, each in sorted(read.margins.chances.items())]
    doubts = (doubt_among(at, dict(zip(of, each.tolist(), strict=True))) for at, of, each in places)
    return (*filter(None, doubts), *read.unsure)


def doubt_among(place: Place, chances: Mapping[str, float], settled: str | None = None) -> Doubt | None:
    """None if the likeliest token is sure, and is the one that was settled on."""
    read, *rest = sorted(chances, key=lambda token: -chances[token])
    repair = None if settled == read else settled
    if repair is None and chances[read] >= DOUBT_BELOW:
        return None
    kept = [token for token in rest[:MAX_ALTERNATIVES] if chances[token] > MIN_ALTERNATIVE]
    rivals = tuple((token, chances[token]) for token in rest if token in kept or token == repair)
    return Doubt(place, read, chances[read], rivals, repair)
