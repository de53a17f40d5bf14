"""Joins two boards that make one puzzle. They stand side by side in its grid, however they are printed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from solver.clues.grids import TWIN_GAP, Squares
from solver.clues.layout import Layout
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import OUTSIDE
from vision.arrays import Floats
from vision.evidence import Evidence
from vision.fit import Fit
from vision.fitting.layouts import fit_layout
from vision.mesh import Mesh

ALONE = "it is made of two boards of one size, and the other was not found"


def fit_half(layout: Layout, evidence: Evidence) -> Fit:
    fit = fit_layout(Layout(Squares(layout.max_size), *layout.clues, marks=layout.marks), evidence)
    chances = np.pad(fit.chances, ((0, 0), (0, 0), (0, 1)))
    return replace(fit, layout=layout, alphabet=(*fit.alphabet, OUTSIDE), chances=chances)


def halves_of(mesh: Mesh) -> tuple[Mesh, Mesh]:
    rows, width = slice(0, mesh.height), max((mesh.width - TWIN_GAP) // 2, 1)
    return mesh.part(rows, slice(0, width)), mesh.part(rows, slice(mesh.width - width, mesh.width))


def partner_of(fit: Fit, others: Sequence[Fit]) -> Fit | None:
    """The nearest board of the same size."""
    alike = [other for other in others if other.mesh.corners.shape == fit.mesh.corners.shape]
    return min(alike, key=lambda other: float(np.linalg.norm(_offset(fit, other))), default=None)


def _offset(fit: Fit, other: Fit) -> Floats:
    """In rows and columns."""
    return np.asarray(fit.mesh.from_pixels(other.mesh.corners[0, 0]) + 0.5)


def joined(one: Fit, other: Fit) -> Fit:
    """The first is the one on the left, or above. Its row clues go to the left, and the second's right."""
    offset = _offset(one, other)
    first, second = (one, other) if offset[np.abs(offset).argmax()] > 0 else (other, one)
    is_abreast = abs(offset[0]) < 1
    height, shift = first.mesh.height, first.mesh.width + TWIN_GAP

    def side_by_side(part: Callable[[Fit], Floats], between: Floats | float = 0) -> Floats:
        gap = np.full((height, TWIN_GAP, *part(first).shape[2:]), between, part(first).dtype)
        return np.concatenate([part(first), gap, part(second)], axis=1)

    def moved(fit: Fit, columns: int, row_end: int) -> dict[Cell, Floats]:
        surest_last = sorted(fit.margins.chances.items(), key=lambda item: item[0] in fit.outside)
        return {(r, row_end if 0 <= r < height else c + columns): chances for (r, c), chances in surest_last}

    middle = (first.mesh.corners[:, -1:] + second.mesh.corners[:, :1]) / 2
    ends = moved(first, 0, -1) | moved(second, shift, 2 * shift - TWIN_GAP)
    return replace(
        first,
        mesh=Mesh(np.concatenate([first.mesh.corners, middle, second.mesh.corners], axis=1)),
        chances=side_by_side(lambda fit: fit.chances, np.equal(first.alphabet, OUTSIDE)),
        foreign=side_by_side(lambda fit: fit.foreign),
        strokes=side_by_side(lambda fit: fit.strokes),
        crops=side_by_side(lambda fit: fit.crops),
        margins=replace(first.margins, chances=ends, plain=first.margins.plain + second.margins.plain),
        framing="cut" if second.framing == "cut" else first.framing,
        misfit=first.misfit or second.misfit,
        apart=None if is_abreast else second.mesh,
    )
