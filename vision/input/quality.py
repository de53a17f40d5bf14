"""Names what is wrong with a picture."""

import cv2
import numpy as np

from vision import problems
from vision.arrays import Picture
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

SMALL_CELL_PIXELS = 24
# The blur's standard deviation, in cells, at which thin strokes begin to merge.
BLURRED_CELLS = 0.045
# The same as a share of the picture's longer side, for when there is no board to measure against.
BLURRED_FRAME = 0.0022
SMALL_FRAME_PIXELS = 500
FAINT_GREY_LEVELS = 25


def board_faults(page: Page, pyramid: Pyramid, mesh: Mesh) -> list[problems.Problem]:
    # A program's small cells are still sharp.
    if mesh.cell_size < SMALL_CELL_PIXELS / (1 if page.is_photo else 2):
        return [problems.TooSmall(page.is_photo, "board", f"{mesh.cell_size:.0f} pixels to a cell")]
    # A view is never sharper than the pixels that it is made from.
    cell_pixels = int(min(48, mesh.cell_size))
    if _blur(pyramid.flatten(mesh, cell_pixels), page.is_photo) > max(BLURRED_CELLS * cell_pixels, 1.2):
        return [problems.Blurred(page.is_photo)]
    return []


def page_faults(page: Page, pyramid: Pyramid) -> list[problems.Problem]:
    """Why no board may have been found."""
    grey = next((level for level in pyramid.levels if max(level.shape) <= 2000), pyramid.levels[-1])
    if np.ptp(cv2.blur(grey, (3, 3))) < FAINT_GREY_LEVELS:
        return [problems.Blank()]
    if max(pyramid.height, pyramid.width) < SMALL_FRAME_PIXELS and page.is_photo:
        return [problems.TooSmall(True, "picture", f"{pyramid.width}x{pyramid.height} pixels")]
    if _blur(grey, page.is_photo) > max(BLURRED_FRAME * max(grey.shape), 1.5):
        return [problems.Blurred(page.is_photo, "picture")]
    return []


def _blur(grey: Picture, is_photo: bool) -> float:
    """The blur in pixels, from how much a known further blur weakens the strongest edges."""
    slight, further = 1.0, 2.5
    smoothed = (cv2.GaussianBlur(grey.astype(np.float32), (0, 0), spread) for spread in (slight, further))
    sharp, soft = (cv2.magnitude(cv2.Sobel(each, -1, 1, 0), cv2.Sobel(each, -1, 0, 1)) for each in smoothed)
    # On a nearly bare page a fixed share of the pixels would take in the flanks of the few edges too.
    crests = min(0.005, float((soft > 0.1 * soft.max()).mean()) / 10)
    before, after = (float(np.quantile(slope, 1 - crests)) + 1e-6 for slope in (sharp, soft))
    # The slope beside a thin line falls with the square of its blurred width; at a step, with the width.
    # Bold print is between the two.
    solid = cv2.dilate(grey, np.ones((13, 13), np.uint8)) < np.quantile(grey[::3, ::3], (0.01, 0.9)).mean()
    ratio = max(before / after, 1.01) ** (1.3 if is_photo and solid.mean() < 0.02 else 2)
    return float(np.sqrt(max((further**2 - ratio * slight**2) / (ratio - 1), 0)))
