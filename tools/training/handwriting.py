"""Handwritten digits from the Numbers collection (kensanata/numbers, Apache-2.0), split by writer."""

import zipfile
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Picture

HELD_OUT = ("0007", "0014", "0021")
"""These writers are kept for tests."""
_MARGIN = 3

Hands = dict[str, list[Picture]]


def load_hands(archive: Path, *, held_out: bool = False) -> Hands:
    """The ink of each digit, cut to its box."""
    hands: Hands = {}
    with zipfile.ZipFile(archive) as files:
        for name in sorted(files.namelist()):
            _, writer, digit, _ = name.split("/")
            if writer.startswith(HELD_OUT) == held_out:
                grey = cv2.imdecode(np.frombuffer(files.read(name), np.uint8), cv2.IMREAD_GRAYSCALE)
                if (ink := _ink(grey)) is not None:
                    hands.setdefault(digit, []).append(ink)
    return hands


def _ink(grey: Picture) -> Picture | None:
    ink = cv2.subtract(np.full_like(grey, np.median(grey)), grey)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    # The lines of the form run along the edges of some.
    ink[np.median(ink, axis=1) > 30] = 0
    ink[:, np.quantile(ink, 0.1, axis=0) > 30] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(np.uint8(ink > 0.25 * ink.max()), None))
    if len(stats) < 2:
        return None
    ink = ink * np.isin(labels, 1 + np.flatnonzero(stats[1:, 4] > 0.15 * stats[1:, 4].max()))
    left, top, width, height = cv2.boundingRect(ink)
    if height < 16:
        return None
    return cv2.convertScaleAbs(ink[top : top + height, left : left + width], alpha=330 / int(ink.max()))
