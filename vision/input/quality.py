"""Names what is wrong with a picture, in words that tell the user what to do."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

SMALL_CELL_PIXELS = 24
# The blur's standard deviation, in cells, at which thin strokes begin to merge.
BLURRED_CELLS = 0.045
# The same as a share of the picture's longer side, for when there is no board to measure against.
BLURRED_FRAME = 0.0022
SMALL_FRAME_PIXELS = 500
FAINT_GREY_LEVELS = 25

CUT_OFF = "the board is cut off by the edge of the picture; take it again with the whole board in view"
_CLOSER = "move closer, or scan at a higher resolution"
_STEADY = "hold the camera still and let it focus"


def board_advice(pyramid: Pyramid, mesh: Mesh) -> list[str]:
    if mesh.cell_size < SMALL_CELL_PIXELS:
        return [f"the board is too small to read well, at {mesh.cell_size:.0f} pixels to a cell; {_CLOSER}"]
    cell_pixels = 48
    if _blur(pyramid.flatten(mesh, cell_pixels)) > BLURRED_CELLS * cell_pixels:
        return [f"the board is too blurred to read well; {_STEADY}"]
    return []


def page_advice(pyramid: Pyramid) -> list[str]:
    """Why no board may have been found."""
    grey = next((level for level in pyramid.levels if max(level.shape) <= 2000), pyramid.levels[-1])
    if np.ptp(cv2.blur(grey, (3, 3))) < FAINT_GREY_LEVELS:
        return ["the picture is blank, or too dark or faint to show any print"]
    if max(pyramid.height, pyramid.width) < SMALL_FRAME_PIXELS:
        return [f"the picture is too small, at {pyramid.width}x{pyramid.height} pixels; {_CLOSER}"]
    if _blur(grey) > max(BLURRED_FRAME * max(grey.shape), 1.5):
        return [f"the picture is too blurred; {_STEADY}"]
    return []


def _blur(grey: Picture) -> float:
    """The blur in pixels, from how much a known further blur weakens the strongest edges."""
    slight, further = 1.0, 2.5
    smoothed = (cv2.GaussianBlur(grey.astype(np.float32), (0, 0), spread) for spread in (slight, further))
    sharp, soft = (cv2.magnitude(cv2.Sobel(each, -1, 1, 0), cv2.Sobel(each, -1, 0, 1)) for each in smoothed)
    # On a nearly bare page a fixed share of the pixels would take in the flanks of the few edges too.
    crests = min(0.005, float((soft > 0.1 * soft.max()).mean()) / 10)
    before, after = (float(np.quantile(slope, 1 - crests)) + 1e-6 for slope in (sharp, soft))
    # The slope beside a thin line falls with the square of its blurred width.
    ratio = max(before / after, 1.01)
    return float(np.sqrt(max((further**2 - ratio * slight**2) / (ratio - 1), 0)))
