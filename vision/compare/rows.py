"""Panels in rows and columns. The pattern squares up unframed ones, and finds any that were missed."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.mesh import project

# A panel's middle lies within this share of a step from its place in the pattern.
SLACK = 0.3
FEWEST, MOST_STRAYS = 6, 0.15
NEAREST = 5
# A place holds a panel if it is this nearly as like the usual panel as most are. A title's letters are not.
MIN_LIKENESS = 0.65
# In a row and a column that hold other panels, this share of the usual print is enough.
MIN_PRINT = 0.5
# Between two panels, what little print glare leaves is enough.
MIN_PRINT_BETWEEN = 0.03
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)


def in_rows(outlines: Sequence[Floats], edges: Picture, *, framed: bool) -> list[Floats]:
    """Empty if they follow no such pattern. Only `framed` outlines are kept as they are."""
    if len(outlines) < FEWEST:
        return []
    middles = np.mean(outlines, axis=1)
    places = _places(middles)
    if len(places) < max((1 - MOST_STRAYS) * len(outlines), FEWEST):
        return []
    known, spots = list(places), np.array(list(places.values()), float)
    to_picture, to_place = _fit(spots, middles[known]), _fit(middles[known], spots)
    extents = np.median([np.ptp(to_place(outlines[at]), axis=0) for at in known], axis=0)
    half = np.minimum(extents * (0.5 if framed else 0.62), 0.5)

    def outline_at(spot: Floats) -> Floats:
        return to_picture(spot + _SQUARE * half)

    usual = np.median([thumbnail(edges, outline_at(spot), 1.1) for spot in spots], axis=0)
    usual_print = usual.mean()
    usual -= usual.mean()

    def likeness(outline: Floats) -> float:
        own = thumbnail(edges, outline, 1.1)
        return float((own * usual).sum() / (own.std() + 0.03))

    least = MIN_LIKENESS * np.median([likeness(outline_at(spot)) for spot in spots])
    # A frame that is much more than a step long is two that ran together.
    single = [at for at, outline in enumerate(outlines) if np.ptp(to_place(outline), axis=0).max() < 1.5]
    # One with no neighbour in its row or column is something on the table.
    steps = np.linalg.norm(to_place(middles)[:, None] - to_place(middles), axis=2)
    single = [at for at in single if np.sort(steps[at])[1] < 1 + SLACK]
    panels, taken = [outlines[at] for at in single if framed], to_place(middles[single or known])
    # One line further too, where the paper may curl away and its panels run together.
    every = np.array(list(np.ndindex(*np.ptp(spots, axis=0).astype(int) + 3))) + spots.min(axis=0) - 1
    is_held = framed & (np.abs(taken - every[:, None]).max(axis=2).min(axis=1) < 1 - SLACK)
    is_like = np.array(
        [held or likeness(outline_at(spot)) > least for spot, held in zip(every, is_held, strict=True)]
    )
    for spot, like in zip(every[~is_held], is_like[~is_held], strict=True):
        ways = every[is_like] - spot
        # In its own row and column, how far off the other panels stand.
        lines = [ways[ways[:, 1 - axis] == 0, axis] for axis in (0, 1)]
        is_gap = min(map(len, lines)) >= 2
        share = (
            MIN_PRINT_BETWEEN if any((line < 0).any() and (line > 0).any() for line in lines) else MIN_PRINT
        )
        if like or (is_gap and thumbnail(edges, outline_at(spot), 0.8).mean() > share * usual_print):
            panels.append(outline_at(spot))
    return panels


def thumbnail(edges: Picture, outline: Floats, share: float) -> Floats:
    """Of this share of the outline's width and height, round its middle."""
    middle = outline.mean(axis=0)
    corners = (middle + share * (outline - middle)).astype(np.float32)
    matrix = cv2.getPerspectiveTransform(corners, (_SQUARE + 1).astype(np.float32) * 32)
    view = cv2.warpPerspective(edges, matrix, (64, 64)).astype(np.float32)
    return cv2.resize(cv2.GaussianBlur(view, (0, 0), 2), (16, 16), interpolation=cv2.INTER_AREA)


def _places(middles: Floats) -> dict[int, tuple[int, ...]]:
    """The column and row of each that fits, spreading from the one in the middle."""
    first = int(np.linalg.norm(middles - np.median(middles, axis=0), axis=1).argmin())
    ways = (middles - middles[first]) @ (1, 1j)
    nearest, *others = np.argsort(np.abs(ways))[1:].tolist()
    aside = next((at for at in others if abs(np.sin(np.angle(ways[at] / ways[nearest]))) > 0.6), None)
    if aside is None:
        return {}
    places: dict[int, tuple[int, ...]] = {
        first: (0, 0),
        nearest: (1, 0),
        aside: (0, 1 if np.angle(ways[aside] / ways[nearest]) > 0 else -1),
    }
    while True:
        spots, count = np.array(list(places.values()), float), len(places)
        guesses = _fit(middles[list(places)], spots)(middles)
        steps = np.abs(guesses.round()[:, None] - spots).max(axis=2).min(axis=1)
        fits = np.abs(guesses - guesses.round()).max(axis=1) < SLACK
        for at in np.flatnonzero(fits & (steps == 1)).tolist():
            if (place := tuple(guesses[at].round().astype(int).tolist())) not in places.values():
                places.setdefault(at, place)
        if len(places) == count:
            return places


def _fit(sources: Floats, targets: Floats) -> Callable[[Floats], Floats]:
    """A perspective map, corrected by the sources nearest to each point so that it follows a crease."""
    is_spread = min(len(set(each.round())) for each in (*sources.T, *targets.T)) > 3
    whole = cv2.findHomography(sources, targets)[0] if is_spread and len(sources) > 16 else np.eye(3)
    errors = targets - project(whole, sources)

    def mapped(points: Floats) -> Floats:
        offsets = sources - points[:, None]
        squares = (offsets**2).sum(axis=2)
        reach = np.sort(squares, axis=1)[:, min(NEAREST, len(sources) - 1), None]
        terms = np.dstack([np.ones(squares.shape), offsets / np.sqrt(reach)[..., None]])
        weighted = (terms * (np.exp(-squares / reach) + 1e-5)[..., None]).transpose(0, 2, 1)
        local = np.linalg.solve(weighted @ terms + 1e-9 * np.eye(3), weighted @ errors)[:, 0]
        return np.asarray(project(whole, points) + local)

    return mapped
