"""Decides which way is up from the print itself, because EXIF is often stale."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solver.puzzle.symbols import WATER
from vision.arrays import Floats, Mask
from vision.evidence import Evidence
from vision.glyphs import outputs
from vision.glyphs.model import Glyphs
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.blocks import HEADED_SHARE
from vision.read.margins import placed_as_clues
from vision.sighting import Sighting
from vision.text.captions import read_captions
from vision.text.lists.checked import read_word_lists

# Log-odds that a picture is the right way up as it comes, and that a page with a text layer is.
AS_DISPLAYED, AS_TYPESET = 1.0, 7.0
# Boards on one page nearly always stand the same way, but one board's own clear print overrules the rest.
MAX_FROM_OTHERS = 8.0
SURE_ODDS = 5.0
# No single glyph may outvote the rest: a 6 is a 9 upside down.
_VOTE_FLOOR = 0.02
# Print on the back is mirrored, and has less than this share of the darkness of print on the front.
_SHOW_THROUGH = 0.5
# Split cells head their runs only when the board is upright, which says more than their small numbers do.
SPLITS_VOTE, MAX_SPLIT_CELLS = 40.0, 1200
# Print that is upside down reads as a few short words, and fills fewer of the slots than this.
MIN_FILLED_SHARE = 0.6


@dataclass(frozen=True)
class Way:
    quarters: int
    """How many times `Sighting.turned` must turn the board to stand it upright."""
    sure: bool


def ways_up(boards: Sequence[Evidence], typeset: bool) -> list[Way]:
    sightings = [evidence.sighting for evidence in boards]
    votes = [_board_votes(evidence) for evidence in boards]
    ways = []
    for sighting, own in zip(sightings, votes, strict=True):
        others = np.zeros(4)
        for other, theirs in zip(sightings, votes, strict=True):
            if other is not sighting:
                apart = round(float(np.angle(sighting.rightward / other.rightward)) / (np.pi / 2))
                others += np.roll(theirs, -apart)
        odds = own + np.maximum(others - others.max(), -MAX_FROM_OTHERS)
        odds[0] += AS_TYPESET if typeset else AS_DISPLAYED
        ways.append(Way(int(odds.argmax()), _lead(odds) > SURE_ODDS))
    return ways


def way_of_neighbours(sighting: Sighting, uprights: Sequence[Sighting], guess: Way) -> Way:
    """For a board that is still unsure: the way of the page's other boards, if they all stand alike."""
    shown = {
        max(range(4), key=lambda quarters: (sighting.turned(quarters).rightward / upright.rightward).real)
        for upright in uprights
    }
    return Way(shown.pop(), sure=False) if len(shown) == 1 else guess


def way_of_caption(pyramid: Pyramid, sighting: Sighting, guess: Way) -> Way:
    """For a board with too little text of its own: the way up in which words stand above it."""
    found = read_captions(
        pyramid, [sighting.mesh.turned(quarters) for quarters in range(4)], min_confidence=0.8
    )
    letters = [
        sum(len(word) for line in lines for word in re.findall("[A-Za-z]{4,}", line.text)) for lines in found
    ]
    second, best = sorted(letters)[-2:]
    return Way(letters.index(best), sure=True) if best > 2 * second else guess


def way_of_list(pyramid: Pyramid, mesh: Mesh, slots: Counter[int], guess: Way) -> Way:
    """For a board of empty slots: the way up in which the words round it fill them."""
    for quarters in np.roll(range(4), -guess.quarters).tolist():
        listed = read_word_lists(pyramid, mesh.turned(quarters), [], ["words"], slots=slots)
        lengths = Counter(map(len, listed.banks.get("words", ())))
        if (lengths & slots).total() > MIN_FILLED_SHARE * slots.total():
            return Way(quarters, sure=True)
    return guess


def _board_votes(evidence: Evidence) -> Floats:
    if evidence.sighting.cells.size <= MAX_SPLIT_CELLS and evidence.blocks.has_diagonals:
        shares = np.array([evidence.blocks.turned(quarters).headed_share for quarters in range(4)])
        if shares.max() >= HEADED_SHARE:
            return np.asarray(SPLITS_VOTE * (shares - shares.max()))
    votes = _votes(evidence.glyphs, ~_is_water(evidence))
    if _lead(votes) > 2 * SURE_ODDS:
        return votes
    # Digits are parted and joined along level lines, so each of the two ways gets a look of its own.
    for quarters in (0, 1):
        ends = evidence.turned(quarters).ends
        votes = votes + np.roll(_votes(ends.glyphs, placed_as_clues(ends.blobs)[None]), quarters)
        if _lead(votes) > 2 * SURE_ODDS:
            break
    return votes


def _is_water(evidence: Evidence) -> Mask:
    """Waves look like sideways digits."""
    sideways = np.rot90(evidence.turned(1).parts[WATER], -1)
    return np.asarray(np.maximum(evidence.parts[WATER], sideways) > 0.5)


def _lead(votes: Floats) -> float:
    second, best = np.sort(votes)[-2:]
    return float(best - second)


def _votes(glyphs: Glyphs, voters: Mask) -> Floats:
    """The log-likelihood that each number of quarter turns stands the text upright."""
    is_text = sum(glyphs.kind[..., outputs.KINDS.index(kind)] for kind in (outputs.TEXT, outputs.CIRCLED))
    is_dark = glyphs.crops[..., 8:-8, 8:-8].max(axis=(-2, -1), initial=0) > _SHOW_THROUGH
    voters = voters & is_dark & (is_text > 0.8) & (glyphs.strokes.max(axis=-1) < 0.5)
    likelihood = glyphs.turn[voters] / outputs.TURN_SHARES
    likelihood /= likelihood.sum(axis=-1, keepdims=True)
    return np.asarray(np.log(likelihood + _VOTE_FLOOR).sum(axis=0)[[0, 3, 2, 1]])
