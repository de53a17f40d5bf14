"""Sees past the coloured frame that an app draws round the selected cell."""

import numpy as np

from solver.puzzle.board import Cell
from vision.arrays import Picture
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.borders.walls import Wall, wall_chances
from vision.read.cells.painted import colours_at

# In cells from the centre: where a frame may cross the way to each side.
_ACROSS = np.linspace(0.4, 0.52, 9)
_PLACES = np.concatenate([np.outer(_ACROSS, way) for way in ((-1, 0), (0, 1), (1, 0), (0, -1))])
# In CIE Lab units: the chroma of a frame, and how far its colour may vary.
_VIVID, _ALIKE = 40.0, 25.0


def past_frame(cell: Cell, picture: Picture, pyramid: Pyramid, mesh: Mesh) -> dict[Wall, float]:
    """The chances of walls round that cell, in the light in which its frame is palest."""
    is_negative = np.corrcoef(pyramid.levels[0][::7, ::7].ravel(), picture[::7, ::7, 1].ravel())[0, 1] < 0
    chances = wall_chances(Pyramid((255 - picture if is_negative else picture).max(axis=-1)), mesh)
    return {wall: chance for wall, chance in chances.items() if cell in wall}


def framed_cell(picture: Picture, mesh: Mesh) -> Cell | None:
    """The one cell that has a vivid colour on all four sides, which only it and its neighbours show."""
    colours = colours_at(picture, mesh, _PLACES).reshape(mesh.height, mesh.width, 4, -1, 3)
    chroma = np.linalg.norm(colours[..., 1:], axis=-1)
    sides = np.take_along_axis(colours, chroma.argmax(axis=-1)[..., None, None], axis=3)[..., 0, :]
    for row, column in np.argwhere(chroma.max(axis=-1).min(axis=-1) > _VIVID).tolist():
        alike = np.linalg.norm(sides - np.median(sides[row, column], axis=0), axis=-1) < _ALIKE
        if alike[row, column].all() and alike.sum() <= 2 * 4:
            return row, column
    return None
