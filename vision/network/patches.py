"""Text that does not sit in the middle of a cell, cut out and scaled as if it did."""

from collections.abc import Sequence

import cv2
import numpy as np
import scipy

from vision.arrays import Floats
from vision.network.model import Glyphs, read_crops
from vision.network.outputs import CELL_PIXELS, CROP_PIXELS

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

# In cells: the middle of the sizes that the model was trained on.
_TEXT_HEIGHT, _WIDEST_TEXT = 0.54, 0.8
# Blur spreads strokes beyond their box by up to this share of its height.
_FRINGE = 0.22


def patch(ink: Floats, box: Box) -> Floats:
    """The ink in and just round the box, on otherwise blank paper."""
    left, top, right, bottom = box
    fringe = _FRINGE * (bottom - top)
    x, y = max(round(left - fringe), 0), max(round(top - fringe), 0)
    part: Floats = ink[y : round(bottom + fringe), x : round(right + fringe)].astype(np.float32)
    scale = CELL_PIXELS * min(_TEXT_HEIGHT / (bottom - top), _WIDEST_TEXT / (right - left))
    if scale < 1:
        part = cv2.GaussianBlur(part, (0, 0), 0.4 / scale)
    middle = np.array([(left + right) / 2 - x, (top + bottom) / 2 - y]) - 0.5
    move = np.c_[np.eye(2) * scale, (CROP_PIXELS - 1) / 2 - middle * scale]
    crop = cv2.warpAffine(part, move, (CROP_PIXELS, CROP_PIXELS), flags=cv2.INTER_CUBIC)
    return np.asarray(np.clip(crop / max(float(crop.max()), 1e-3), -0.3, 1))


def read_patches(patches: Sequence[Floats]) -> Glyphs:
    """As the cells of a board of one row."""
    crops = np.array(patches, np.float32).reshape(1, -1, CROP_PIXELS, CROP_PIXELS)
    return read_crops(crops, np.ones(crops.shape[:2], bool))


def ink_box(ink: Floats) -> Box:
    """Round the main marks, without specks."""
    smooth = cv2.GaussianBlur(ink, (0, 0), 0.7)
    marked = (smooth > 0.42 * smooth.max()).astype(np.uint8)
    _, _, stats, _ = cv2.connectedComponentsWithStats(marked)
    parts = stats[1:]
    if not len(parts):
        return (0, 0, ink.shape[1], len(ink))
    parts = parts[parts[:, 4] > 0.12 * parts[:, 4].max()]
    ends = parts[:, :2] + parts[:, 2:4]
    return (parts[:, 0].min(), parts[:, 1].min(), ends[:, 0].max(), ends[:, 1].max())


def without_rules(inks: Floats) -> Floats:
    """Cells, shape (cell, side, side), less what runs along most of a side. Text may touch the rules."""
    inks, band = inks.copy(), inks.shape[-1] // 6
    for edge in (*range(band), *range(-band, 0)):
        inks[:, edge] -= np.quantile(inks[:, edge], 0.3, axis=1)[:, None]
    for edge in (*range(band), *range(-band, 0)):
        inks[:, :, edge] -= np.quantile(inks[:, band:-band, edge], 0.2, axis=1)[:, None]
    # Crossing rules were taken out twice.
    corners = np.r_[:band, -band:0]
    inks[:, corners[:, None], corners] = np.maximum(inks[:, corners[:, None], corners], 0)
    return inks


def without_dashes(inks: Floats) -> Floats:
    """For cells whose text is centred: unlike it, dashed rules do not reach in from the side."""
    band = inks.shape[-1] // 6
    marked, level = inks > 0.3 * inks.max(axis=(1, 2), keepdims=True), np.ones((1, 3, 3), bool)
    inner = np.pad(marked[:, band:-band, band:-band], ((0, 0), (band, band), (band, band)))
    dashes = marked & ~scipy.ndimage.binary_propagation(inner, level, marked)
    return np.where(scipy.ndimage.binary_dilation(dashes, level), 0, inks)
