"""Reads a Go board, whose cells are the crossings of its lines."""

import numpy as np

from solver.clues.layout import Layout
from solver.puzzle.puzzle import EMPTY
from vision.evidence import Evidence
from vision.find.ruled.crossings import round_crossings
from vision.fit import Fit
from vision.fitting.tokens import FOREIGN_BELOW, MOST_SIGNS_COUNTED, SIGNATURE_WORTH, only_pictures
from vision.glyphs import outputs
from vision.mesh import Mesh
from vision.read.pictures import CROSSING, STONE_MODEL
from vision.read.tokens import log_likelihood


def with_stones(layout: Layout, evidence: Evidence) -> Fit:
    mesh = evidence.rectangle
    if not evidence.sighting.placed:
        return _fit_on(round_crossings(mesh), layout, evidence)
    # A person may put the corners on the corner crossings, or half a cell beyond them.
    meshes = [mesh]
    if min(mesh.height, mesh.width) > 1:
        quad = mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]]
        meshes.append(round_crossings(Mesh.from_quad(quad, mesh.height - 1, mesh.width - 1)))
    return max((_fit_on(each, layout, evidence) for each in meshes), key=lambda fit: fit.score)


def _fit_on(mesh: Mesh, layout: Layout, evidence: Evidence) -> Fit:
    seen = STONE_MODEL.read(evidence.pyramid, mesh)
    tokens = only_pictures(seen | {EMPTY: seen[CROSSING]}, layout.alphabet(mesh.height, mesh.width))
    stones = int((tokens.chances[..., np.isin(tokens.alphabet, layout.symbols)] > 0.9).sum())
    size = mesh.height, mesh.width
    return Fit(
        layout=layout,
        mesh=mesh,
        alphabet=tokens.alphabet,
        chances=tokens.chances,
        foreign=tokens.fit < FOREIGN_BELOW,
        strokes=np.zeros((*size, outputs.HEADS["strokes"])),
        crops=np.zeros((*size, outputs.CROP_PIXELS, outputs.CROP_PIXELS)),
        score=log_likelihood(tokens.fit) + SIGNATURE_WORTH * min(stones, MOST_SIGNS_COUNTED),
        framing=evidence.sighting.ragged.framing,
        distinctive=stones > 0,
    )
