"""Turns a picture into dark print on light paper."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Picture

_SAMPLE_SIDE = 1000


def greys(picture: Picture) -> Iterator[Picture]:
    """The picture in grey and its negative, for dark mode; the likelier of the two first."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    step = max(1, max(grey.shape) // _SAMPLE_SIDE)
    sample = np.ascontiguousarray(grey[::step, ::step])
    # Print is the rare extreme: it strays far from its surroundings, one way only.
    stray = sample.astype(np.float32) - cv2.blur(sample, (9, 9))
    likelier = cv2.bitwise_not(grey) if (stray * stray * stray).mean() > 0 else grey
    yield likelier
    yield cv2.bitwise_not(likelier)
