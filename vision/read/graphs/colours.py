"""Sorts a quilt's patches by colour. Shadow and glare leave a hue as it is, and change neighbours alike."""

from collections.abc import Iterable

import numpy as np
import scipy

from solver.clues.graphs import PATCH_PAINTS
from vision.arrays import Floats, Mask
from vision.flat import groups

# Less saturation than this is grey, and hues that are nearer than this many degrees are one.
_GREY, _SAME_HUE = 0.13, 11
# Two shades of one hue differ by this much in the log of their brightness, or in their saturation.
_SHADES_APART = np.array([0.22, 0.22])
# In a print, colours that differ by less than this in red, green and blue are one.
_SAME_IN_PRINT = 0.06


def sort_colours(colours: Floats, seams: Iterable[tuple[int, int]], is_print: bool) -> tuple[Floats, Mask]:
    """A number for each patch's colour, and which patches are not quite like the others of theirs."""
    if is_print:
        alike = np.abs(colours[:, None] - colours).max(axis=-1) < _SAME_IN_PRINT
        return _numbered(groups(alike)), np.zeros(len(colours), bool)
    hues, shades = _hues(colours), _shades(colours)
    is_grey = shades[:, 1] < _GREY
    is_near = np.abs(np.angle(hues[:, None] / hues, deg=True)) < _SAME_HUE
    sorts = _numbered(groups(np.where(is_grey[:, None] | is_grey, is_grey[:, None] & is_grey, is_near)))
    beside = np.zeros((len(colours),) * 2, bool)
    for first, second in seams:
        beside[first, second] = beside[second, first] = True
    while (paler := _other_shade(shades, sorts, beside)) is not None:
        sorts[paler] = sorts.max() + 1
    strays = _strays(shades, sorts)
    odd = [
        near.any()
        and (np.maximum(own - strays[near].max(axis=0), strays[near].min(axis=0) - own) > _SHADES_APART).any()
        for own, near in zip(strays, beside, strict=True)
    ]
    return sorts, np.array(odd, bool)


def _numbered(parts: list[list[int]]) -> Floats:
    numbers = np.zeros(sum(map(len, parts)), int)
    for number, part in enumerate(parts):
        numbers[part] = number
    return numbers


def _hues(colours: Floats) -> Floats:
    """As directions x + iy."""
    return np.asarray(np.exp(1j * np.angle(colours @ np.exp(2j * np.pi * np.arange(3) / 3))))


def _shades(colours: Floats) -> Floats:
    brightest = np.maximum(colours.max(axis=1), 0.05)
    return np.column_stack([np.log(brightest), np.ptp(colours, axis=1) / np.maximum(brightest, 0.4)])


def _strays(shades: Floats, sorts: Floats) -> Floats:
    """How each patch differs from the usual one of its colour."""
    return np.asarray(shades - [np.median(shades[sorts == own], axis=0) for own in sorts])


def _other_shade(shades: Floats, sorts: Floats, beside: Mask) -> Floats | None:
    """Patches that differ from the rest of their sort in a way that their neighbours do not."""
    strays = _strays(shades, sorts)
    others = beside & (sorts[:, None] != sorts)
    lighting = np.array([np.median(strays[near], axis=0) if near.any() else (0, 0) for near in others])
    for sort in range(sorts.max() + 1):
        own = np.flatnonzero(sorts == sort)
        for axis, least in enumerate(_SHADES_APART if len(own) > 1 else ()):
            for values in (strays[own, axis], (strays - lighting)[own, axis]):
                ranked = np.sort(values)
                upper = values > ranked[np.diff(ranked).argmax()]
                if np.diff(ranked).max() < 2 * least / 3 or min(upper.sum(), (~upper).sum()) < 2:
                    continue
                seen, lit = (
                    np.median(each[own[upper], axis]) - np.median(each[own[~upper], axis])
                    for each in (strays, lighting)
                )
                if seen > least and lit < seen / 3:
                    return np.asarray(own[upper])
    return None


def name_colours(colours: Floats, sorts: Floats) -> list[str] | None:
    """For each sort the nearest name that no other takes. None if there are too many sorts."""
    if sorts.max() >= len(PATCH_PAINTS):
        return None
    seen = np.array([np.median(colours[sorts == sort], axis=0) for sort in range(sorts.max() + 1)])
    paints = np.array([list(bytes.fromhex(paint[1:])) for paint in PATCH_PAINTS.values()]) / 255

    def looks(rgb: Floats) -> Floats:
        light, saturation = _shades(rgb).T
        hue = _hues(rgb) * np.minimum(saturation / (2 * _GREY), 1)
        return np.column_stack([hue.real, hue.imag, 0.5 * np.exp(light), 0.4 * saturation])

    costs = ((looks(seen)[:, None] - looks(paints)) ** 2).sum(axis=-1)
    return [list(PATCH_PAINTS)[index] for index in scipy.optimize.linear_sum_assignment(costs)[1]]
