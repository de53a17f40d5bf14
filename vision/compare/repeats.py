"""Compares each of many small pictures with those that are most like it."""

from collections.abc import Iterable
from functools import cache

import cv2
import numpy as np

from solver.puzzle.panels import Comparison
from vision.arrays import Floats
from vision.compare.differences import difference, refocused, relit, widened
from vision.compare.plane import Spread
from vision.compare.register import blurred, register, textures, warped

PIXELS, FEWEST = 76, 6
# A quick look picks this many for a close one, or more for a picture that has fewer than two copies so far.
SHORTLIST, LONG_LIST = 4, 16
# As shares of the contrast: what counts as a difference, and what no camera gets below.
FAINTEST, NOISE = 0.13, 0.02
# In a label, copies differ by at least this share of what any two do. Up to half is only noise.
LABEL = 0.36


def compare_repeats(spread: Spread) -> list[Comparison]:
    if len(spread.outlines) < FEWEST:
        return []
    views = spread.views(PIXELS)
    pictures = _centred(spread, [view.pixels for view in views])
    edges, smooth = list(map(textures, pictures)), [blurred(each, 0.7) for each in pictures]
    inside = np.pad(np.ones(np.subtract(edges[0][-1].shape, 8), np.float32), 4)

    @cache
    def unlike(first: int, second: int) -> Floats:
        laid = warped(smooth[first], register(edges[first][-1:], edges[second][-1:]))
        laid = refocused(relit(laid, smooth[second], PIXELS // 2), smooth[second])
        return blurred(difference(laid, smooth[second]) * inside, 1.2)

    def likest(weight: Floats) -> list[list[tuple[int, int]]]:
        """For each picture, its pairs with the others, by a quick look."""
        looks = np.array([(own[-1] * weight).ravel() for own in edges])
        # What all of them show says nothing of which are copies.
        looks -= looks.mean(axis=0)
        looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6
        ranks = np.argsort(2 * np.eye(len(looks)) - looks @ looks.T)[:, :-1].tolist()
        return [[(min(own, to), max(own, to)) for to in rank[:LONG_LIST]] for own, rank in enumerate(ranks)]

    def usual(maps: Iterable[Floats]) -> Floats:
        return np.asarray(np.mean([widened(each, PIXELS / 15) for each in maps], axis=0))

    # Where copies differ as others do, their labels are. Labels hide which are copies, hence two rounds.
    count, weight = len(views), inside
    unrelated = usual(unlike(own, own + count // 2) for own in range(count // 2)) + NOISE / 10
    for _ in range(2):
        alike = usual(
            min((unlike(*pair) for pair in pairs[:2]), key=lambda each: (each * weight).max())
            for pairs in likest(weight)
        )
        weight = inside * np.clip(2 - 2 * widened(alike / unrelated, 3) / LABEL, 0, 1)
    found: dict[tuple[int, int], float] = {}
    for pairs in likest(weight):
        copies = 0
        for rank, pair in enumerate(pairs):
            if rank < SHORTLIST or copies < 2:
                found[pair] = (float((unlike(*pair) * weight).max()) + NOISE) / FAINTEST
                copies += found[pair] < 0.6
    wholes = [view.whole for view in views]
    return [Comparison(wholes[a], wholes[b], round(value, 3)) for (a, b), value in found.items()]


def _centred(spread: Spread, pictures: list[Floats]) -> list[Floats]:
    """Each laid on the mean of all. Copies are pulled alike, and so come to lie on each other."""
    prints = [blurred(np.abs(textures(each)[-1]), 2.5) for each in pictures]
    usual, reach = np.mean(prints, axis=0), PIXELS // 6
    shifts = (
        cv2.minMaxLoc(cv2.matchTemplate(np.pad(own, reach), usual - usual.mean(), cv2.TM_CCORR))[3]
        for own in prints
    )
    # Cut from the page again, since an outline that is out of place has cut something off.
    pictures = [
        spread.view(number, usual.shape[::-1], shift=np.subtract(shift, reach)).pixels
        for number, shift in enumerate(shifts)
    ]
    edges = list(map(textures, pictures))
    mean = [np.mean(level, axis=0) for level in zip(*edges, strict=True)]
    for _ in range(2):
        laid = [warped(each, register(own, mean, steps=2)) for each, own in zip(pictures, edges, strict=True)]
        mean = textures(np.mean(laid, axis=0))
    return laid
