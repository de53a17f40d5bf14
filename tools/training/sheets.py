"""Sets cells side by side on a sheet, photographs it, and cuts it up as the reader does."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.training import cells
from tools.training.cells import Drawn
from tools.training.lettering import Lettering
from tools.training.pen import CELL, circle, over, traced
from vision.arrays import Floats, Picture
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.network import outputs as out
from vision.network.crops import cell_crops

SIDE, MARGIN = 6, 12
"""Cells along a sheet, and pixels round them."""
_PIXELS = SIDE * CELL + 2 * MARGIN


def examples(letters: Lettering) -> tuple[Floats, list[Drawn]]:
    """The crops of one sheet, and what each shows."""
    rng, pick = letters.rng, letters.rng.random()
    is_cut_out, is_ruled = pick < 0.27, pick > 0.32
    height = rng.uniform(0.46, 0.62) if is_cut_out else rng.uniform(0.22, 0.78)
    # A fax or a small bitmap font has no greys, so faint print would vanish.
    is_bitmap = rng.random() < 0.05
    if is_cut_out:
        drawn = [cells.cut_out(letters, kind, height) for kind in _kinds(rng, cells.CUT_OUT)]
    elif is_ruled:
        # On a sheet that is nearly bare, noise and show-through are all the darker.
        shares = cells.IN_CELLS | ({out.BLANK: 150, out.DOT: letters.pick((4, 300))} if pick > 0.95 else {})
        drawn = [cells.in_cell(letters, kind, height, not is_bitmap) for kind in _kinds(rng, shares)]
    else:
        drawn = [letters.pick((cells.on_corner, cells.on_edge))(letters) for _ in range(SIDE**2)]
    tiles = np.array([cell.ink for cell in drawn]).reshape(SIDE, SIDE, CELL, CELL)
    ink = tiles.swapaxes(1, 2).reshape(SIDE * CELL, -1)
    if is_ruled and not is_bitmap and rng.random() < 0.35:
        tints = rng.integers(100, size=(SIDE, SIDE), dtype=np.uint8) * (rng.random((SIDE, SIDE)) < 0.5)
        ink = over(ink, cv2.resize(tints, ink.shape, interpolation=cv2.INTER_NEAREST))
    ink = np.pad(ink, MARGIN)
    if rng.random() < 0.3:
        back = cv2.blur(np.roll(ink[:, ::-1], rng.integers(99, size=2), (0, 1)), (rng.integers(2, 8),) * 2)
        ink = over(ink, cv2.convertScaleAbs(back, alpha=rng.uniform(0.04, 0.16)))
    if is_ruled and rng.random() < 0.92:
        ink = cv2.max(ink, _grid_lines(rng))
        if rng.random() < 0.2:
            _mark_edges(letters, ink, drawn)
    for speck in rng.integers(_PIXELS, size=(rng.integers(6), 2)).tolist():
        cv2.circle(ink, speck, int(rng.integers(1, 3)), (rng.uniform(60, 255),), -1)
    if not is_bitmap and rng.random() < 0.25:
        ink = over(ink, _stains(rng))
    photo = _bitmap(rng, ink, height) if is_bitmap else _photograph(rng, ink, min(height, 0.55))
    corners = (corner_lattice(SIDE, SIDE) + 0.5) * CELL + MARGIN - 0.5
    corners += rng.normal(0, CELL * rng.uniform(0, 0.035), corners.shape) + rng.normal(0, 0.012 * CELL, 2)
    mesh = Mesh(corners).scaled(len(photo) / _PIXELS)
    crops = cell_crops(Pyramid(photo), mesh, np.ones((SIDE, SIDE), bool)).reshape(-1, *(out.CROP_PIXELS,) * 2)
    if is_cut_out:
        crops /= np.maximum(crops.max(axis=(1, 2), keepdims=True), 0.1)
    return crops * np.float32(rng.uniform(0.85, 1.15)), drawn


def _kinds(rng: Generator, shares: dict[str, float]) -> list[str]:
    weights = np.array(list(shares.values()))
    return rng.choice(list(shares), SIDE**2, p=weights / weights.sum()).tolist()


def _stains(rng: Generator) -> Picture:
    noise = cv2.GaussianBlur(
        rng.standard_normal((_PIXELS // 4,) * 2, np.float32), (0, 0), rng.uniform(0.8, 2)
    )
    peaks = np.clip(noise / noise.std() - rng.uniform(1.3, 2.2), 0, 1) * rng.uniform(30, 110)
    return cv2.resize(peaks.astype(np.uint8), (_PIXELS,) * 2)


def _grid_lines(rng: Generator) -> Picture:
    """Thin, heavy, dotted or missing."""
    thin, heavy, heavy_share = rng.integers(1, 4), rng.integers(3, 12), rng.uniform(0, 0.5)
    tone, dash = 255 * min(1.0, rng.uniform(0.15, 1.3)), rng.integers(2, 8) if rng.random() < 0.1 else 0
    halves = np.zeros((2, _PIXELS, _PIXELS), np.uint8)
    for lines in halves:
        for row, column in np.ndindex(SIDE + 1, SIDE):
            pick = rng.random()
            width = heavy if pick < heavy_share else thin
            top, left = MARGIN + row * CELL - width // 2, MARGIN + column * CELL
            stretch = lines[top : top + width, left - width // 2 : left + CELL + width // 2]
            stretch[:] = 255 if pick < heavy_share else tone * (pick < 0.97)
            if dash and pick >= heavy_share:
                stretch[:, np.arange(stretch.shape[1]) // dash % 2 == 0] = 0
    return cv2.max(halves[0], cv2.transpose(halves[1]))


def _mark_edges(letters: Lettering, ink: Picture, drawn: list[Drawn]) -> None:
    """Dots, signs and letters between neighbouring cells."""
    rng = letters.rng
    for _ in range(rng.integers(3, 9)):
        row, column = rng.integers(SIDE - 1, size=2)
        down, right = letters.pick(((0, 1), (1, 0)))
        top, left = MARGIN + int((row + down / 2) * CELL), MARGIN + int((column + right / 2) * CELL)
        place, disc, pick = (
            ink[top : top + CELL, left : left + CELL],
            circle(rng.uniform(0.08, 0.17)),
            rng.random(),
        )
        mark = traced(disc) if pick < 0.3 else traced(disc, width=rng.uniform(0.014, 0.03), closed=True)
        if pick > 0.65:
            mark = letters.set(letters.word(letters.pick("<>XV")), rng.uniform(0.25, 0.4), 0.4)
            mark = np.ascontiguousarray(np.rot90(mark, down))
        place[:] = cv2.max(cv2.subtract(place, traced(disc)), mark)
        for r, c in ((row, column), (row + down, column + right)):
            drawn[r * SIDE + c].extras.add(out.EDGE_MARK)


def _bitmap(rng: Generator, ink: Picture, text_height: float) -> Picture:
    side = round(_PIXELS * min(rng.uniform(11, 24) / text_height / CELL, 1))
    small = cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA)
    return np.where(small > rng.uniform(70, 110), 0, 255).astype(np.uint8)


def _photograph(rng: Generator, ink: Picture, text_height: float) -> Picture:
    """As a screen, a scanner or a camera gives it, but never so poorly that the text is lost."""
    is_clean = rng.random() < 0.24
    least, most = (0.01, 0.05) if rng.random() < 0.45 else (0.05, 0.135)
    blur = CELL * (0.004 if is_clean else text_height * rng.uniform(least, most))
    dark = cv2.GaussianBlur(
        ink, (0, 0), blur * rng.uniform(0.75, 1.25), sigmaY=blur * rng.uniform(0.75, 1.25)
    )
    if not is_clean and rng.random() < 0.1:
        shake = cv2.line(np.zeros((7, 7), np.float32), (3, 3), rng.integers(0, 7, 2).tolist(), (1,))
        dark = cv2.filter2D(dark, -1, shake / shake.sum())
    cell = (
        rng.uniform((6.5 if is_clean else 8.5) / text_height, 44)
        if rng.random() < 0.65
        else rng.uniform(40, CELL)
    )
    size = (round(_PIXELS * cell / CELL),) * 2
    contrast = rng.uniform(0.3, 1)
    grey = 1 - cv2.resize(dark, size, interpolation=cv2.INTER_AREA) * np.float32(contrast / 255)
    if is_clean:
        return (grey * 255).astype(np.uint8)
    light = np.exp(rng.normal(0, rng.uniform(0.02, 0.12), (4, 4)))
    grey *= cv2.resize((light / light.max()).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.2:
        ramp = np.linspace(-1, 1, size[0], dtype=np.float32)
        across = np.add.outer(ramp * np.float32(rng.normal()), ramp * np.float32(rng.normal()))
        grey *= 1 - np.float32(rng.uniform(0.05, 0.28)) * (
            1 + np.tanh(across * np.float32(rng.uniform(3, 30)))
        )
    noise = rng.standard_normal(size, np.float32) * np.float32(contrast * 0.06 * rng.random() ** 2)
    grey += cv2.GaussianBlur(noise, (3, 3), 0.8) * 1.5 if rng.random() < 0.5 else noise
    if rng.random() < 0.25:
        grey = cv2.addWeighted(grey, 1.8, cv2.GaussianBlur(grey, (0, 0), 1.3), -0.8, 0)
    photo = np.clip(grey * rng.uniform(120, 250), 0, 255).astype(np.uint8)
    if rng.random() < 0.5:
        photo = cv2.imdecode(
            cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))])[1], 0
        )
    return photo
