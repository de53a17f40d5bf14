"""Parts measurements into a low kind and a high kind."""

import numpy as np

from vision.arrays import Floats


def two_levels(values: Floats, least_gap: float) -> tuple[float, float] | None:
    """The means of the two kinds, by Otsu's method, if some split leaves them this far apart."""
    ranked = np.sort(values)
    below = np.arange(1, len(ranked))
    low, high = ranked.cumsum()[:-1] / below, (ranked[::-1].cumsum()[:-1] / below)[::-1]
    merits = np.where(high - low > least_gap, below * below[::-1] * (high - low) ** 2, 0)
    return (float(low[merits.argmax()]), float(high[merits.argmax()])) if merits.any() else None
