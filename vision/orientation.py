"""Decides which way is up from the print itself, because EXIF is often stale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.glyphs import outputs
from vision.glyphs.model import Glyphs
from vision.sighting import Sighting

# Log-odds that a picture is the right way up as it comes.
AS_DISPLAYED = 1.0
# Boards on one page nearly always stand the same way, but one board's own clear print overrules the rest.
MAX_FROM_OTHERS = 8.0
SURE_ODDS = 5.0
# No single glyph may outvote the rest: a 6 is a 9 upside down.
_VOTE_FLOOR = 0.02


@dataclass(frozen=True)
class Way:
    quarters: int
    """How many times `Sighting.turned` must turn the board to stand it upright."""
    sure: bool


def ways_up(sightings: Sequence[Sighting], glyphs: Sequence[Glyphs]) -> list[Way]:
    votes = [_votes(seen) for seen in glyphs]
    ways = []
    for sighting, own in zip(sightings, votes, strict=True):
        others = np.zeros(4)
        for other, theirs in zip(sightings, votes, strict=True):
            if other is not sighting:
                apart = round(float(np.angle(sighting.rightward / other.rightward)) / (np.pi / 2))
                others += np.roll(theirs, -apart)
        odds = own + np.maximum(others - others.max(), -MAX_FROM_OTHERS) + (AS_DISPLAYED, 0, 0, 0)
        second, best = np.sort(odds)[-2:]
        ways.append(Way(int(odds.argmax()), bool(best - second > SURE_ODDS)))
    return ways


def _votes(glyphs: Glyphs) -> Floats:
    """The log-likelihood that each number of quarter turns stands the text upright."""
    is_text = sum(glyphs.kind[..., outputs.KINDS.index(kind)] for kind in (outputs.TEXT, outputs.CIRCLED))
    likelihood = glyphs.turn[is_text > 0.6] / outputs.TURN_SHARES
    likelihood /= likelihood.sum(axis=-1, keepdims=True)
    return np.asarray(np.log(likelihood + _VOTE_FLOOR).sum(axis=0)[[0, 3, 2, 1]])
