"""Turns a picture into dark print on light paper."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Picture

_SAMPLE_SIDE, _PLAIN_SKEW = 1000, -1.0
# In a print or a screenshot most pixels equal their neighbours, and one colour takes this share.
_FLAT_SHARE, _COMMONEST_SHARE = 0.7, 0.2


def is_print(picture: Picture) -> bool:
    """Whether the picture was made by a program, and not by a camera."""
    green = picture[::3, :, 1]
    commonest = np.bincount(green.ravel()).max() / green.size
    return bool((np.diff(green) == 0).sum() > _FLAT_SHARE * green.size and commonest > _COMMONEST_SHARE)


def greys(picture: Picture) -> Iterator[Picture]:
    """The picture in grey and its negative, for dark mode; the likelier of the two first."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    step = max(1, max(grey.shape) // _SAMPLE_SIDE)
    sample = np.ascontiguousarray(grey[::step, ::step])
    # Print is the rare extreme: it strays far from its surroundings, one way only.
    stray = sample.astype(np.float32) - cv2.blur(sample, (9, 9))
    skew = (stray * stray * stray).mean() / (stray.var() + 1e-6) ** 1.5
    is_dark = skew > 0 and np.median(sample) < 128
    yield cv2.bitwise_not(grey) if is_dark else grey
    # A screenshot may hold a dark board amid light text, but a photo of paper is only that.
    if skew > _PLAIN_SKEW or is_print(picture):
        yield grey if is_dark else cv2.bitwise_not(grey)
