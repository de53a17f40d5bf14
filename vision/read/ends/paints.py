"""Sorts the colours on one page into its few paints, and names each."""

import numpy as np
import scipy

from solver.puzzle.tokens import COLOURS
from vision.arrays import Floats, Mask

# In degrees, for each of `COLOURS` but black. Shadow, glare and faded ink all leave a hue as it is.
_HUES = {"red": 358.0, "orange": 30.0, "yellow": 53.0, "green": 115.0, "blue": 215.0, "purple": 285.0}
# The share of a print's darkness that is colour: black has less than this, and the odds turn this quickly.
_PURE, _PURE_SPREAD = 0.23, 0.02
# How far a hue strays from its paint's, in degrees, at the least.
_LEAST_SPREAD = 3.0
# Hues within this many spreads of a paint's are that paint.
_SAME_PAINT = 3.5
# No hue is so far from the rest that it rules them out.
_FURTHEST_SPREADS = 4.5
# Of a channel, in strokes and in boxes, as a share of white. Cameras keep little of the colour of strokes.
_NOISE = 0.015, 0.008
_DARKER, _DARK_TURN = 0.5, 40


def paint_chances(colours: Floats, is_above: Mask, are_solid: bool) -> Floats:
    """The chance of each of `COLOURS` for each RGB, given as shares of the paper's white.

    Every paint is used both above the board and beside it. Colours are of solid boxes or of strokes.
    """
    red, green, blue = colours.T
    tint = (red - (green + blue) / 2) + 1j * np.sqrt(3) / 2 * (green - blue)
    hues, chroma = np.angle(tint, deg=True), np.abs(tint)
    is_coloured = scipy.special.expit(
        (chroma / np.maximum(1 - colours.min(axis=1), 0.05) - _PURE) / _PURE_SPREAD
    )
    spreads = np.hypot(_LEAST_SPREAD, np.degrees(_NOISE[are_solid] / np.maximum(chroma, 1e-3)))
    clear = is_coloured > 0.5
    # Two shades of one hue are two paints. A turn of the dark one's hue lets the rest treat them as any two.
    same_hue, value = (_apart(hues, hues) < _SAME_PAINT * spreads) & clear, colours.max(axis=1)

    def on_both_sides(others: Mask) -> Mask:
        return np.asarray((same_hue & others & is_above).any(1) & (same_hue & others & ~is_above).any(1))

    is_dark = on_both_sides(value[:, None] < _DARKER * value) & are_solid
    hues = hues - _DARK_TURN * (is_dark & on_both_sides(is_dark))
    paints = _paints(hues[clear], spreads[clear], is_above[clear])
    named = np.array([_HUES[name] for name in COLOURS[1:]])
    chances = np.zeros((len(colours), len(COLOURS)))
    chances[:, 0] = 1 - is_coloured * bool(len(paints))
    if len(paints):
        # Two paints never share a name, for that would join runs that are apart.
        names = scipy.optimize.linear_sum_assignment(_apart(paints, named) ** 2)[1]
        distances = _apart(hues, paints) / spreads[:, None]
        excess = distances**2 - (distances**2).min(axis=1, keepdims=True)
        odds = -np.minimum(excess, 2 * _FURTHEST_SPREADS**2) / 2
        chances[:, 1 + names] = scipy.special.softmax(odds, axis=1) * is_coloured[:, None]
    return chances


def _paints(hues: Floats, spreads: Floats, is_above: Mask) -> Floats:
    """The hues round which the others crowd, the most crowded first."""
    paints: list[float] = []
    one_sided: list[float] = []
    distances = _apart(hues, hues) / spreads
    waiting = np.ones(len(hues), bool)
    while waiting.any():
        crowding = np.exp(-(distances**2) / 2) @ waiting
        crowd = waiting & (distances[np.where(waiting, crowding, -1).argmax()] < _SAME_PAINT)
        hue = float(np.angle((np.exp(1j * np.radians(hues)) / spreads**2)[crowd].sum(), deg=True))
        (paints if len(set(is_above[crowd].tolist())) == 2 else one_sided).append(hue)
        waiting &= ~crowd
    # A hue on one side only is a stray from some paint, unless it is like none and its partner was misread.
    for hue in one_sided:
        if not paints or _apart(np.array([hue]), np.array(paints)).min() > 2 * _SAME_PAINT * spreads.min():
            paints.append(hue)
    return np.array(paints[: len(_HUES)])


def _apart(hues: Floats, others: Floats) -> Floats:
    return np.asarray(np.abs((hues[:, None] - others + 180) % 360 - 180))
