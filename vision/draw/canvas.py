"""Paints figures as PDF vectors. Pictures are the same vectors rasterised, so the two never differ."""

import io
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, FILL_NON_ZERO, Canvas

from vision.arrays import Floats
from vision.draw import fonts
from vision.draw.figures import Area, Figure, Label, Line, Outline
from vision.mesh import Mesh

DIGIT_HEIGHT = 0.72
"""In ems. Near enough for every text font."""
FADED = 0.45
"""The share of its opacity that a line keeps over a clue."""
LONGEST_STEP = 0.5
"""Longer lines are split, so that they bend with the paper."""

# reportlab's fonts are shared between documents and keep a read position while they are embedded.
_LOCK = threading.RLock()


class Pages:
    """A PDF being drawn, with the origin at each page's top left and y running down."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._size = (0.0, 0.0)

    def start(self, width: float, height: float) -> None:
        if any(self._size):
            self._canvas.showPage()
        self._size = (width, height)
        self._canvas.setPageSize(self._size)
        self._canvas.transform(1, 0, 0, -1, 0, height)

    def paint(self, figures: Iterable[Figure], mesh: Mesh) -> None:
        """The mesh counts in page units, with the centre of the top left unit at (0, 0) as for pixels."""
        for figure in figures:
            self._canvas.saveState()
            self._canvas.translate(0.5, 0.5)
            match figure:
                case Line():
                    self._line(figure, mesh)
                case Area():
                    self._canvas.setFillColor(figure.colour, alpha=figure.opacity)
                    path = self._path(figure.outlines, mesh, closed=True)
                    self._canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
                case Label():
                    self._label(figure, mesh)
            self._canvas.restoreState()

    def finish(self) -> bytes:
        self._canvas.showPage()
        return bytes(self._canvas.getpdfdata())

    def _path(self, outlines: Iterable[Outline], mesh: Mesh, *, closed: bool) -> Any:
        path = self._canvas.beginPath()
        for outline in outlines:
            first, *rest = mesh.to_pixels(_in_short_steps(outline, closed)).tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            if closed:
                path.close()
        return path

    def _line(self, line: Line, mesh: Mesh) -> None:
        canvas = self._canvas
        cell = float(np.sqrt(abs(np.linalg.det(_axes(mesh, np.mean(line.points, axis=0))))))
        canvas.setLineWidth(line.width * cell)
        canvas.setLineCap(2 if line.sharp else 1)
        canvas.setLineJoin(0 if line.sharp else 1)
        canvas.setDash([length * cell for length in line.dashes])
        path = self._path([line.points], mesh, closed=line.closed)
        if line.avoid:
            canvas.setStrokeColor(line.colour, alpha=line.opacity * FADED)
            canvas.drawPath(path)
            elsewhere = self._path(line.avoid, mesh, closed=True)
            elsewhere.rect(-1, -1, self._size[0] + 2, self._size[1] + 2)
            canvas.clipPath(elsewhere, stroke=0, fillMode=FILL_EVEN_ODD)
        canvas.setStrokeColor(line.colour, alpha=line.opacity)
        canvas.drawPath(path)

    def _label(self, label: Label, mesh: Mesh) -> None:
        canvas = self._canvas
        text, font = fonts.typeset(label.text, label.font or fonts.REGULAR)
        em = min(label.height / DIGIT_HEIGHT, label.room / max(fonts.text_width(text, font), 0.1))
        # The cell's own axes stand the text the same way up as the print. Text is set large and scaled
        # down, since viewers round small font sizes.
        down, right = _axes(mesh, np.array(label.centre)) * em / 100
        canvas.transform(*right.tolist(), *(-down).tolist(), *mesh.to_pixels(label.centre).tolist())
        canvas.setFont(fonts.registered(font), 100)
        if label.halo:
            canvas.saveState()
            canvas.setStrokeColor(label.halo, alpha=0.75)
            canvas.setLineWidth(10)
            canvas.setLineJoin(1)
            canvas.drawCentredString(0, -50 * DIGIT_HEIGHT, text, mode=1)
            canvas.restoreState()
        canvas.setFillColor(label.colour)
        canvas.drawCentredString(0, -50 * DIGIT_HEIGHT, text)


@contextmanager
def new_pdf(title: str = "Puzzle Lens") -> Iterator[Pages]:
    with _LOCK:
        # `invariant` leaves out the date, so the same puzzles give the same bytes.
        canvas = Canvas(io.BytesIO(), invariant=True, initialFontName=fonts.registered(fonts.REGULAR))
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Puzzle Lens")
        yield Pages(canvas)


def _axes(mesh: Mesh, point: Floats) -> Floats:
    """The (x, y) of one cell's step down and of one step right, at `point`."""
    half_steps = np.eye(2) / 2
    return np.asarray(mesh.to_pixels(point + half_steps) - mesh.to_pixels(point - half_steps))


def _in_short_steps(outline: Outline, closed: bool) -> Floats:
    corners = np.array([*outline, outline[0]] if closed else outline, float)
    if np.abs(np.diff(corners, axis=0)).max(initial=0) <= 2 * LONGEST_STEP:
        return corners[:-1] if closed else corners
    sides = [
        np.linspace(start, end, int(np.abs(end - start).max() / LONGEST_STEP) + 1, endpoint=False)
        for start, end in pairwise(corners)
    ]
    return np.concatenate(sides if closed else [*sides, corners[-1:]])
