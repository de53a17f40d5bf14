"""Reads boards that need no grid lines: numbers between dots, and numbers in circles."""

from solver.clues.grids import Surface
from solver.clues.layout import Layout
from vision.read.candidate import Candidate
from vision.read.cells.lone import LONE_READERS
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances


def read_unruled(surface: Surface, layout: Layout, seen: SeenGrid) -> Candidate:
    """A board that was found by its lines, or placed by hand, is read in the same way but tells nothing."""
    mesh, is_own = seen.rectangle, seen.grid.surface is type(surface)
    glyphs = seen.glyphs if is_own else LONE_READERS[type(surface)](seen.pyramid, mesh)
    tokens = token_chances(glyphs, layout.alphabet(mesh.height, mesh.width))
    foreign = tokens.fit < FOREIGN_BELOW
    return Candidate(layout, mesh, tokens.alphabet, tokens.chances, foreign, seen.grid.is_cut, is_own)
