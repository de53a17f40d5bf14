"""Reads a Go board, whose cells are the crossings of its lines."""

from dataclasses import replace

import numpy as np

from solver.clues.grids import Crossings
from solver.clues.layout import Layout
from vision.find.ruled.crossings import round_crossings
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import read_glyphs
from vision.read.candidate import Candidate
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances


def read_crossings(surface: Crossings, layout: Layout, seen: SeenGrid) -> Candidate:
    mesh = seen.rectangle
    if not seen.grid.placed:
        return _read_on(round_crossings(mesh), layout, seen)
    # A person may put the corners on the corner crossings, or half a cell beyond them.
    meshes = [mesh]
    if min(mesh.height, mesh.width) > 1:
        quad = mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]]
        meshes.append(round_crossings(Mesh.from_quad(quad, mesh.height - 1, mesh.width - 1)))
    return max((_read_on(each, layout, seen) for each in meshes), key=lambda read: read.explained)


def _read_on(mesh: Mesh, layout: Layout, seen: SeenGrid) -> Candidate:
    glyphs = read_glyphs(seen.pyramid, mesh)
    kind = glyphs.kind + glyphs.chance(out.CROSSING)[..., None] * np.equal(out.KINDS, out.BLANK)
    tokens = token_chances(replace(glyphs, kind=kind), layout.alphabet(mesh.height, mesh.width))
    return Candidate(
        layout, mesh, tokens.alphabet, tokens.chances, tokens.fit < FOREIGN_BELOW, seen.grid.is_cut
    )
