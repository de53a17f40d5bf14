"""Cuts the symbols out of cards, and finds the two that are most alike on every two cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from solver.puzzle.panels import Comparison, Patch
from vision.arrays import Floats
from vision.compare.differences import difference, largest_channel, shape_difference, widened
from vision.compare.plane import Spread, View
from vision.compare.register import blurred, register, textures, warped

CARD_PIXELS, SYMBOL_PIXELS = 320, 56
ANGLES, RINGS = 72, 14
MOST_SYMBOLS = 16
# A symbol's picture reaches this many times its own radius.
ROOM = 1.25
# Print with less than this share of the usual symbol's radius is a label or a speck.
SMALLEST = 0.45
# A part of a symbol has less than this share of the usual area, and lies within this share of its width.
PART, PART_GAP = 0.3, 0.2
# Each symbol is laid on so many of its likest, at so many turns, since it may be nearly symmetric.
NEAREST, TURNS = 4, 2
# Curl makes a round symbol oval, which misleads the turn. So a near miss is tried at these degrees too.
NEAR_MISS, MORE_TURNS = (0.5, 2), (-40, -20, 20, 40)
# Two prints of one symbol differ by less than these.
OTHER_COLOUR, OTHER_SHAPE = 0.2, 0.6


@dataclass(frozen=True, eq=False)
class Symbol:
    patch: Patch
    picture: Floats
    """On white, in the middle, and at one size."""


def compare_cards(spread: Spread) -> list[Comparison]:
    cards = list(map(_symbols, spread.views(CARD_PIXELS)))
    if not all(cards):
        return []
    symbols = [symbol for card in cards for symbol in card]
    owners = np.array([symbol.patch.panel for symbol in symbols])
    scores, turns = _correlations(symbols)
    scores[owners[:, None] == owners] = -1
    # An intricate symbol correlates less with its own copy than plain ones do with each other.
    is_likely = scores >= np.sort(scores, axis=1)[:, -NEAREST, None]
    is_likely |= is_likely.T
    comparisons = []
    for first, second in combinations(range(len(cards)), 2):
        between = (owners[:, None] == first) & (owners == second)
        tries = [
            (_unlike(symbols[a], symbols[b], turn), a, b, turn)
            for a, b in np.argwhere(between & (is_likely | (scores == scores[between].max())))
            for turn in turns[a, b].tolist()
        ]
        unlike, a, b, turn = min(tries)
        if NEAR_MISS[0] < unlike < NEAR_MISS[1]:
            unlike = min(unlike, *(_unlike(symbols[a], symbols[b], turn + more) for more in MORE_TURNS))
        comparisons.append(Comparison(symbols[a].patch, symbols[b].patch, round(unlike, 3)))
    return comparisons


def _correlations(symbols: list[Symbol]) -> tuple[Floats, Floats]:
    """For every two symbols, the best at any turn, and the likeliest few turns in degrees."""
    spectra = np.array(list(map(_spectrum, symbols)), np.complex64).transpose(1, 0, 2)
    scores = np.fft.irfft(spectra @ spectra.conj().transpose(0, 2, 1), ANGLES, axis=0)
    is_peak = (scores >= np.roll(scores, 1, axis=0)) & (scores >= np.roll(scores, -1, axis=0))
    turns = np.argsort(np.where(is_peak, -scores, 1), axis=0)[:TURNS]
    return scores.max(axis=0), turns.transpose(1, 2, 0) * 360 / ANGLES


def _symbols(card: View) -> list[Symbol]:
    side = min(card.pixels.shape[:2])
    paper = _paper(card.pixels)
    depth = largest_channel(1 - blurred(card.pixels, 0.8) / paper)
    printed = (depth > max(0.3 * np.quantile(depth, 0.98), 0.08)).astype(np.uint8)
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(printed)
    is_frame = (boxes[:, 2:4] > 0.75 * np.array(printed.shape[::-1])).any(axis=1)
    is_frame |= (boxes[:, :2] == 0).any(axis=1) | (boxes[:, :2] + boxes[:, 2:4] == printed.shape[::-1]).any(
        axis=1
    )
    joined = widened(printed * ~is_frame[parts], side / 80)
    hulls = map(cv2.convexHull, cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    return [_cut_out(card, 1 - card.pixels / paper, hull) for hull in _whole(hulls)]


def _paper(card: Floats) -> Floats:
    """The card without its print. A dark border keeps a shadow on one corner from passing for print."""
    rim = min(card.shape[:2]) // 4
    padded = np.pad(blurred(card, 1.5), ((rim, rim), (rim, rim), (0, 0)))
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((2 * rim + 1,) * 2, np.uint8))
    return np.maximum(closed[rim:-rim, rim:-rim], 0.05)


def _whole(parts: Iterable[Floats]) -> list[Floats]:
    """The hulls of the symbols. A small part belongs to a larger one close by, or else to none."""
    largest = sorted(parts, key=cv2.contourArea, reverse=True)[: 2 * MOST_SYMBOLS]
    usual = cv2.contourArea(largest[len(largest) > 2]) if largest else 0
    hulls: list[Floats] = []
    for part in largest:
        gaps = [np.linalg.norm(hull - part[:, 0], axis=2).min() for hull in hulls]
        area = cv2.contourArea(part)
        if area < PART * usual and min(gaps, default=np.inf) < PART_GAP * usual**0.5:
            nearest = int(np.argmin(gaps))
            hulls[nearest] = cv2.convexHull(np.vstack([hulls[nearest], part]))
        elif area > max(SMALLEST**2 * usual, 100):
            hulls.append(part)
    return hulls[:MOST_SYMBOLS]


def _cut_out(card: View, ink: Floats, hull: Floats) -> Symbol:
    moments = cv2.moments(hull)
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    # The radius of a disc with the same spread.
    radius = (2 * (moments["mu20"] + moments["mu02"]) / moments["m00"]) ** 0.5
    mask = cv2.fillConvexPoly(np.zeros(ink.shape[:2], np.float32), hull, (1,))
    reach = float(np.linalg.norm(hull[:, 0] - middle, axis=1).max())
    scale = 2 * max(ROOM * radius, 1.12 * reach) / SYMBOL_PIXELS
    steps = (np.arange(SYMBOL_PIXELS) - (SYMBOL_PIXELS - 1) / 2) * scale
    sources = (np.dstack(np.meshgrid(steps, steps)) + middle).astype(np.float32)
    own = blurred(warped(blurred(ink * widened(mask, 3)[..., None], 0.4 * scale), sources), 1.0)
    own /= max(float(np.quantile(own, 0.99)), 0.05)
    return Symbol(card.ring(middle, 1.15 * reach), 1 - own)


def _spectrum(symbol: Symbol) -> Floats:
    middle = ((SYMBOL_PIXELS - 1) / 2,) * 2
    # A thin outline must count for as much as a solid mark inside it.
    ink = np.sqrt(np.maximum(1 - blurred(symbol.picture, 1.0), 0.03))
    polar = cv2.warpPolar(ink, (RINGS, ANGLES), middle, middle[0], cv2.INTER_LINEAR + cv2.WARP_FILL_OUTLIERS)
    rings = ((polar - polar.mean()) * np.sqrt(np.arange(RINGS) + 2)[:, None]).reshape(ANGLES, -1)
    return np.fft.rfft(rings / (np.linalg.norm(rings) + 1e-6), axis=0)


def _unlike(first: Symbol, second: Symbol, degrees: float) -> float:
    turn = cv2.getRotationMatrix2D(((SYMBOL_PIXELS - 1) / 2,) * 2, degrees, 1)
    turned = cv2.warpAffine(first.picture, turn, (SYMBOL_PIXELS,) * 2, borderMode=cv2.BORDER_REPLICATE)
    laid = warped(turned, register(textures(turned), textures(second.picture), steps=3))
    colour = float(blurred(difference(laid, second.picture), 2.0).max())
    return max(colour / OTHER_COLOUR, shape_difference(laid, second.picture) / OTHER_SHAPE, 0.1)
