"""Decides which way is up from the print itself, because EXIF is often stale."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.input.lighting import is_print
from vision.input.page import TextLine
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import SHOW_THROUGH, Glyphs
from vision.read.cages.corners import FEWEST_LABELS
from vision.read.cells.split import HEADED_SHARE, headed_share, split_cells
from vision.read.ends.free import placed_as_clues
from vision.read.extras.diagonals import cross
from vision.read.seen import SeenGrid
from vision.text.names import names_in
from vision.text.titles import CONFIDENT, placed

# All are log odds, for each number of quarter turns that would stand a grid upright.
SURE_ODDS = 5.0
# Boards on one page nearly always stand the same way, but one board's own clear print overrules the rest.
MOST_FROM_OTHERS = 8.0
# No single glyph may outvote the rest: a 6 is a 9 upside down.
VOTE_FLOOR = 0.02
# Copies correlate with their median by this much.
_FEWEST_COPIES, _ALIKE = 5, 0.9


def unmirrored(seen: SeenGrid) -> SeenGrid:
    """A phone's front camera mirrors its picture."""
    if seen.grid.boxes is not None:
        return seen
    votes = _cell_votes(seen)
    is_mirrored = votes[out.MIRRORED] > votes[: out.MIRRORED].max() + 2 * SURE_ODDS
    return replace(seen, grid=seen.grid.mirrored()) if is_mirrored else seen


def odds_from_print(grids: Sequence[SeenGrid], is_typeset: bool) -> list[Floats]:
    """For each grid, from its own print and its neighbours'. A page with a text layer stands as shown."""
    votes = list(map(_grid_votes, grids))
    odds = []
    for seen, own in zip(grids, votes, strict=True):
        others = np.zeros(4)
        for other, theirs in zip(grids, votes, strict=True):
            if other is not seen:
                apart = round(float(np.angle(seen.grid.rightward / other.grid.rightward)) / (np.pi / 2))
                others += np.roll(theirs, -apart)
        # A screenshot seldom lies on its side, as a photo often does.
        prior = np.array([SURE_ODDS + 2 if is_typeset else 1 if seen.page.is_photo else 3, 0, 0, 0])
        odds.append(own + np.maximum(others - others.max(), -MOST_FROM_OTHERS) + prior)
    return odds


def odds_from_glyphs(glyphs: Glyphs) -> Floats:
    """For print that stands on no grid."""
    return _votes(glyphs, np.array(True))[[0, 3, 2, 1]]


def open_ways(odds: Floats) -> list[int]:
    """Those that the text must choose among."""
    return [way for way in range(4) if odds[way] > odds.max() - SURE_ODDS]


def odds_from_text(mesh: Mesh, text: Sequence[TextLine]) -> Floats:
    return np.array([text_odds(placed(text, mesh.turned(way))) for way in range(4)])


def text_odds(lines: Sequence[TextLine]) -> float:
    """Each letter of a word that is legible speaks for the way in which it was read."""
    legible = (line.text for line in lines if line.confidence > CONFIDENT or names_in(line.text).genres)
    return 1.5 * sum(map(len, re.findall("[A-Za-z]{4,}", " ".join(legible))))


def lead(odds: Floats) -> float:
    second, best = np.sort(odds)[-2:]
    return float(best - second)


def _grid_votes(seen: SeenGrid) -> Floats:
    if seen.grid.boxes is not None:
        return np.array([20 * SURE_ODDS, 0, 0, 0])
    if seen.grid.surface:
        return _votes(seen.glyphs, seen.text)[[0, 3, 2, 1]]
    is_labelled = (seen.glyphs.extra(out.LABEL) > 0.5).sum() > max(seen.text.sum(), FEWEST_LABELS)
    if seen.grid.framed or (is_labelled and not seen.is_coded and seen.corners.stands_apart):
        return np.asarray(4 * SURE_ODDS * np.array([way == seen.corners.way for way in range(4)]))
    votes = _cell_votes(seen)[[0, 3, 2, 1]]
    if seen.is_coded:
        return votes
    may_be_split = (seen.glyphs.chance(out.SPLIT, out.SPLIT_TURNED) > 0.5) | seen.grid.ragged.voids
    if len(may_be_split) == may_be_split.shape[1]:
        # The diagonals of a Sudoku X pass for split cells.
        may_be_split &= ~cross(len(may_be_split))
    if may_be_split.any() and lead(votes) < 6 * SURE_ODDS:
        # Split cells head their runs only when the board is upright.
        split, open_cells = split_cells(seen, (out.SPLIT, out.SPLIT_TURNED))
        shares = np.array([headed_share(np.rot90(split, way), np.rot90(open_cells, way)) for way in range(4)])
        if shares.max() >= HEADED_SHARE:
            return np.asarray(20 * SURE_ODDS * shares)
    # Digits are joined into numbers along level lines, so each of the two ways gets a look of its own.
    for quarters in (0, 1):
        if lead(votes) < 2 * SURE_ODDS:
            ends = seen.turned(quarters).ends
            theirs = _votes(ends.glyphs, placed_as_clues(ends.blobs)[None])[[0, 3, 2, 1]]
            # They count for less, as they may be scraps of words that stand sideways.
            votes += np.roll(theirs, quarters) / 2
    return np.asarray(votes)


def _cell_votes(seen: SeenGrid) -> Floats:
    if not seen.grid.surface and seen.is_coded:
        return _votes(seen.coded.rough_numbers, np.array(True))
    glyphs = seen.glyphs.mixed(out.BLANK, seen.pen_marks.crosses + seen.pen_marks.drawings)
    is_text = glyphs.chance(out.TEXT) > 0.5
    votes = _votes(glyphs, is_text)
    # Copies of one picture, such as a tree, all err alike, and so have one vote between them.
    is_sharp = not seen.page.is_photo and is_print(seen.page.picture)
    return votes / is_text.sum() if _are_copies(glyphs.crops[seen.text], is_sharp) else votes


def _are_copies(crops: Floats, is_sharp: bool) -> bool:
    """Sharp copies differ by a pixel here and there. Blurred digits are alike enough as it is."""
    if len(crops) < _FEWEST_COPIES:
        return False
    middles = scipy.ndimage.gaussian_filter(crops, 1.2 * is_sharp, axes=(1, 2))[:, 6:-6, 6:-6].reshape(
        len(crops), -1
    )
    middles = middles - middles.mean(axis=1, keepdims=True)
    middles /= np.linalg.norm(middles, axis=1, keepdims=True) + 1e-6
    usual = np.median(middles, axis=0)
    return bool(np.quantile(middles @ usual, 0.3 if is_sharp else 0.2) > _ALIKE * np.linalg.norm(usual))


def _votes(glyphs: Glyphs, voters: Mask) -> Floats:
    """The log-likelihood of each of the network's turns."""
    voters = (voters | (glyphs.chance(out.CIRCLED) > 0.5)) & (glyphs.chance(out.TEXT, out.CIRCLED) > 0.8)
    voters &= (glyphs.darkness > SHOW_THROUGH) & (glyphs.strokes.max(axis=-1) < 0.5)
    likelihood = glyphs.turn[voters] / out.TURN_SHARES
    return np.asarray(np.log(likelihood / likelihood.sum(axis=-1, keepdims=True) + VOTE_FLOOR).sum(axis=0))
