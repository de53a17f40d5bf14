"""Names for the arrays that pass between stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
"""Rows of pixels: RGB bytes unless a function says grey or float."""
Floats = NDArray[Any]
Mask = NDArray[np.bool_]
