"""Spells a word in capitals with the network, as a second reader beside Tesseract."""

from dataclasses import dataclass
from string import ascii_uppercase

import cv2
import numpy as np

from vision.arrays import Floats
from vision.network import outputs
from vision.network.model import read_crops
from vision.read.tokens import characters
from vision.text.lists.phrases import Phrase
from vision.text.lists.view import View

AT = "@"
SYMBOLS = ascii_uppercase + AT
# The height of a capital, in pixels, which is what the model is surest of.
_HEIGHT = 20
# Of a letter, in heights.
_NARROWEST, _WIDEST = 0.08, 1.75
# Shares of the darkest print. Under the first a column is bare; a cut through the second is not tried.
_BARE, _SOLID = 0.35, 0.97
# In log-odds, for a cut through full print, and for leaving a bare column inside a letter.
_CUT_COST, _GAP_COST = 2.0, 4.0
# Two narrow letters pass for one more readily than one passes for two.
_LETTER_WORTH = 0.25
_SHARPENING = 1.0
# Any piece may be any letter this often, however sure the model is.
_MISREAD = 3e-5
_BEAM = 6


@dataclass(frozen=True, eq=False)
class Spelling:
    """Every way to cut a word into letters."""

    pieces: list[tuple[int, int]]
    """Each runs from one cut to a later one. They are in the order of their starts."""
    scores: Floats
    """The log-likelihood of each piece being each of `SYMBOLS`."""

    def score(self, text: str) -> float:
        """Of the cutting that best spells it."""
        starts, ends = np.transpose(self.pieces)
        reached = np.where(np.arange(ends.max() + 1) == 0, 0, -np.inf)
        for symbol in text:
            further = np.full(len(reached), -np.inf)
            np.maximum.at(further, ends, reached[starts] + self.scores[:, SYMBOLS.index(symbol)])
            reached = further
        return float(reached[-1])

    def likeliest(self, ats: int) -> list[str]:
        """A few spellings with this many @ signs."""
        beams: dict[tuple[int, int], dict[str, float]] = {(0, 0): {"": 0.0}}
        for (start, end), scores in zip(self.pieces, self.scores, strict=True):
            choices = [*np.argsort(-scores[:-1])[:2].tolist(), len(SYMBOLS) - 1]
            for seen in range(ats + 1):
                before = beams.get((start, seen), {})
                for text in sorted(before, key=lambda text: -before[text])[:_BEAM]:
                    for choice in choices:
                        longer = text + SYMBOLS[choice]
                        beam = beams.setdefault((end, longer.count(AT)), {})
                        beam[longer] = max(beam.get(longer, -np.inf), before[text] + scores[choice])
        whole = beams.get((max(end for _, end in self.pieces), ats), {})
        return sorted(whole, key=lambda text: -whole[text])[:_BEAM]


def spell(view: View, phrase: Phrase) -> Spelling | None:
    strip = _levelled(view, phrase)
    darkness = strip.max(axis=0)
    inked = np.flatnonzero(darkness > _BARE)
    if not len(inked):
        return None
    cuts = _cuts(strip, int(inked[0]), int(inked[-1]) + 1)
    costs = [0.0, *(_CUT_COST * _thickness(strip)[cuts[1:-1]]), 0.0]
    pieces, crops, penalties, ats = [], [], [], []
    for start, left in enumerate(cuts):
        for end, right in enumerate(cuts[start + 1 :], start + 1):
            own = inked[(inked >= left) & (inked < right)]
            if not len(own) or own[-1] + 1 - own[0] < _NARROWEST * _HEIGHT:
                continue
            if own[-1] + 1 - own[0] > _WIDEST * _HEIGHT:
                break
            first, last = max(left, own[0] - 2), min(right, own[-1] + 3)
            pieces.append((start, end))
            crops.append(_centred(strip[:, first:last]))
            penalties.append(costs[end] + _GAP_COST * int((np.diff(own) > 1).sum()))
            ats.append(_like_at(strip[:, own[0] : own[-1] + 1]))
    if not pieces or pieces[0][0] != 0 or max(end for _, end in pieces) != len(cuts) - 1:
        return None
    chances = _symbol_chances(np.array(crops), np.array(ats))
    return Spelling(pieces, np.log(chances + _MISREAD) + _LETTER_WORTH - np.array(penalties)[:, None])


def _levelled(view: View, phrase: Phrase) -> Floats:
    """The word, level and upright, with its capitals at the model's size, and 1 for full print."""
    left, top, right, bottom = phrase.box
    margin = round(0.4 * phrase.height)
    ink = view.ink[max(top - 1, 0) : bottom + 1, left:right]
    marked = ink > 0.5 * np.quantile(ink, 0.98)
    rows, columns = np.nonzero(marked)
    slopes = np.linspace(-0.3, 0.3, 31)
    levels = rows - slopes[:, None] * (columns - ink.shape[1] / 2)
    lows, highs = np.quantile(levels, (0.03, 0.97), axis=1)
    best = int((highs - lows + np.abs(slopes)).argmin())
    scale = _HEIGHT / (1.05 * (highs - lows)[best] + 1)
    middle = (lows + highs)[best] / 2 + max(top - 1, 0)
    side, width = outputs.CROP_PIXELS, round((right - left + 2 * margin) * scale)
    back = np.array([[1, 0, 0], [slopes[best], 1, 0]]) / scale
    back[:, 2] = np.array([(left + right - 1) / 2, middle]) - back[:, :2] @ ((width - 1) / 2, (side - 1) / 2)
    strip = cv2.warpAffine(view.ink, back, (width, side), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    strip += _SHARPENING * (strip - cv2.GaussianBlur(strip, (0, 0), _HEIGHT / 12))
    # The lines above and below reach into the strip.
    strip *= np.clip((0.8 * _HEIGHT - np.abs(np.arange(side) - (side - 1) / 2)) / 2, 0, 1)[:, None]
    return np.asarray(strip / max(float(np.quantile(strip, 0.985)), 1e-3), np.float32)


def _thickness(strip: Floats) -> Floats:
    """How much print a cut down each column would go through, as a share of a level stroke."""
    return np.asarray((np.maximum(strip - _BARE / 2, 0) ** 2).sum(axis=0) / (0.1 * _HEIGHT))


def _cuts(strip: Floats, first: int, last: int) -> list[int]:
    weight = cv2.GaussianBlur((np.maximum(strip, 0) ** 2).sum(axis=0)[None], (0, 0), 0.7)[0]
    is_least = weight == cv2.erode(weight[None], np.ones((1, 5), np.uint8))[0]
    is_inked = strip.max(axis=0) > _BARE
    cuts = [max(first - 2, 0)]
    for column in np.flatnonzero(is_least & (strip.max(axis=0) < _SOLID)).tolist():
        if is_inked[cuts[-1] : column].sum() > 1 and is_inked[column:last].sum() > 1:
            cuts.append(column)
    return [*cuts, min(last + 2, strip.shape[1])]


def _centred(piece: Floats) -> Floats:
    side = outputs.CROP_PIXELS
    widest = side - 8
    if piece.shape[1] > widest:
        piece = cv2.resize(piece, (widest, side), interpolation=cv2.INTER_AREA)
    spare = side - piece.shape[1]
    return np.pad(piece / max(float(piece.max()), 0.6), ((0, 0), (spare // 2, spare - spare // 2)))


def _like_at(piece: Floats) -> float:
    """An @ is about round, as large as a capital or larger, and has print in its middle and all round."""
    rows = np.flatnonzero(piece.max(axis=1) > _BARE)
    height, width = rows[-1] + 1 - rows[0], piece.shape[1]
    if not (0.65 < width / height < 1.35 and height > 0.85 * _HEIGHT):
        return 0.0
    disc = cv2.resize(piece[rows[0] : rows[-1] + 1], (12, 12), interpolation=cv2.INTER_AREA)
    radius = np.hypot(*(np.indices(disc.shape) - 5.5))
    inner, rim, corners = (
        disc[(radius > a) & (radius < b)].mean() for a, b in ((0, 3.2), (4.2, 5.8), (6.6, 9))
    )
    return float(np.interp(min(inner, rim) - corners, (0.05, 0.25), (0, 1)))


def _symbol_chances(crops: Floats, like_at: Floats) -> Floats:
    glyphs = read_crops(crops[None], np.ones((1, len(crops)), bool), carefully=False)
    index = outputs.LAST_CHARACTERS.index
    units = characters(glyphs, only_letters=True)[0]
    alone = glyphs.kind[0, :, outputs.KINDS.index(outputs.TEXT)] * glyphs.tens[0, :, 0]
    letters = units[:, index("A") : index("Z") + 1] * alone[:, None]
    # The model knows no @, so it takes one for no letter, or hesitates.
    return np.asarray(np.c_[letters, like_at * (1.05 - letters.max(axis=1))])
