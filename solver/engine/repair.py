"""Other ways to read a board's doubtful cells, likeliest first."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Place

# Nearly any grid has some neighbour with one solution. Past these odds against a reading, finding that it
# has one says less than the picture does.
LONGEST_ODDS = 1000.0
CONFIDENT = 0.995
"""A reading at least this sure is never changed, even if it is listed as a doubt."""


def alternatives(doubts: Sequence[Doubt]) -> list[tuple[float, Place, str]]:
    """Each plausible change of one token, likeliest first, after the log of the odds against it."""
    options = [
        (log(max(doubt.confidence / probability, 1.0)), doubt.cell, token)
        for doubt in doubts
        if doubt.confidence < CONFIDENT
        for token, probability in doubt.alternatives
        if probability * LONGEST_ODDS >= doubt.confidence and probability > 0
        if token not in (doubt.read, doubt.repaired_to)
    ]
    return sorted(options, key=lambda option: option[0])


def repaired(doubts: Sequence[Doubt], changes: Mapping[Place, str]) -> tuple[Doubt, ...]:
    """A repair that the reader has made stays on record."""
    return tuple(replace(doubt, repaired_to=changes.get(doubt.cell, doubt.repaired_to)) for doubt in doubts)


def rereadings(doubts: Sequence[Doubt]) -> Iterator[dict[Place, str]]:
    """Each plausible combination of alternatives, as the tokens that it changes."""
    options = alternatives(doubts)
    # Each subset of the sorted options leads to two that cost no less: add the next, or swap the last for it.
    heap: list[tuple[float, int, tuple[int, ...]]] = [(options[0][0], 1, (0,))] if options else []
    while heap and heap[0][0] <= log(LONGEST_ODDS):
        *_, chosen = heapq.heappop(heap)
        changes = {options[index][1]: options[index][2] for index in chosen}
        one_token_a_cell = len(changes) == len(chosen)
        if one_token_a_cell:
            yield changes
        if chosen[-1] + 1 < len(options):
            for kept in (chosen[:-1], chosen) if one_token_a_cell else (chosen[:-1],):
                following = (*kept, chosen[-1] + 1)
                heapq.heappush(heap, (sum(options[i][0] for i in following), len(following), following))
