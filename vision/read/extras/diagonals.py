"""Lines from corner to corner of a square board."""

import numpy as np

from vision.answers.strokes import SHOW_THROUGH, front_strokes
from vision.arrays import Floats, Mask
from vision.network import outputs as out
from vision.network.model import Glyphs

# In cells from the centre, both ways: clear of the other diagonal and of the grid lines.
_ALONG = np.linspace(0.1, 0.34, 10)
# Along each axis, to beside the line and beyond its dots.
_ASIDE = 0.11
# Along an axis, the reach of a diagonal's largest dots. Print beyond it is a clue's, unless it is this pale.
_WIDEST, _BARE = 0.16, 0.2
_FEWEST_CELLS, _LEAST_SHARE = 3, 0.8


def cross(side: int) -> Mask:
    return np.asarray(np.eye(side) + np.eye(side)[::-1] > 0)


def diagonals_shown(board: Glyphs) -> tuple[bool, bool]:
    """The falling one and the rising one. An empty cell with a line through it may pass for a split cell."""
    strokes = front_strokes(board)
    falling = strokes[..., [3, 7]].mean(axis=-1) + board.chance(out.SPLIT)
    rising = strokes[..., [1, 5]].mean(axis=-1) + board.chance(out.SPLIT_TURNED)
    return bool(falling.diagonal().mean() > 0.5), bool(rising[::-1].diagonal().mean() > 0.5)


def has_both_diagonals(board: Glyphs) -> bool:
    """The network does not take a row of large dots for a line, so the ink is measured too."""
    steps, empty = np.arange(len(board.crops)), board.chance(out.TEXT) < 0.5
    falling = board.crops[steps, steps][empty[steps, steps]]
    rising = board.crops[steps, steps[::-1]][empty[steps, steps[::-1]]][..., ::-1]
    return all(diagonals_shown(board)) or (_is_inked(falling) and _is_inked(rising))


def only_diagonals(board: Glyphs) -> Mask:
    """The cells on a diagonal that have no print beside it. Its dots or dashes may pass for a digit."""
    y, x = (np.indices((out.CROP_PIXELS,) * 2) - (out.CROP_PIXELS - 1) / 2) / out.CELL_PIXELS
    falling = np.eye(len(board.crops), dtype=bool)[..., None, None]
    on_line = (falling & (np.abs(y - x) < _WIDEST)) | (falling[::-1] & (np.abs(y + x) < _WIDEST))
    is_middle = np.maximum(np.abs(y), np.abs(x)) < _ALONG[-1]
    beside = (board.crops * (is_middle & ~on_line)).max(axis=(2, 3))
    return np.asarray(cross(len(beside)) & (beside < _BARE))


def _is_inked(crops: Floats) -> bool:
    """Whether nearly all of these cells have thin print along both halves of their falling diagonal."""

    def darkest(way: int, aside: float) -> Floats:
        y, x = (
            np.round((way * _ALONG + shift) * out.CELL_PIXELS + (out.CROP_PIXELS - 1) / 2).astype(int)
            for shift in (aside, -aside)
        )
        return np.asarray(crops[:, y, x].max(axis=-1) if not aside else np.median(crops[:, y, x], axis=-1))

    if len(crops) < _FEWEST_CELLS:
        return False
    halves = [darkest(way, 0) - np.maximum(darkest(way, _ASIDE), darkest(way, -_ASIDE)) for way in (-1, 1)]
    return bool((np.array(halves) > SHOW_THROUGH).mean() > _LEAST_SHARE)
