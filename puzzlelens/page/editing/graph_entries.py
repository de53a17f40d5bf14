"""Corrections to the links of a drawn graph."""

from dataclasses import replace

from puzzlelens.page.editing import changes
from puzzlelens.results.records import Found
from solver.catalogue import layout_of
from solver.clues.graphs import Links
from solver.files import graph_file
from solver.puzzle.places import Edge

LINKS = "links"


def with_links(found: Found, key: str, text: str) -> Found:
    """All of them, as typed, so that none is in doubt any more."""
    if (kind := layout_of(found.puzzle).find(Links)) is None:
        return found
    puzzle = graph_file.with_links(found.puzzle, text)
    kind.validate(puzzle)
    doubts = tuple(doubt for doubt in found.doubts if not isinstance(doubt.cell, Edge))
    found = replace(found, reading=found.reading and replace(found.reading, doubts=doubts))
    return changes.with_puzzle(found, puzzle)


def without_loose_links(found: Found) -> Found:
    """A node that is taken away takes its links with it."""
    puzzle = found.puzzle
    if not layout_of(puzzle).has(Links):
        return found
    edges = {edge: token for edge, token in puzzle.edges.items() if puzzle.board.cells.issuperset(edge.cells)}
    return found if edges == puzzle.edges else changes.with_puzzle(found, replace(puzzle, edges=edges))
