"""Adds the signs or dots between a board's cells to its reading."""

from dataclasses import replace

from solver.clues.on_lines import OnEdges
from solver.puzzle.puzzle import EMPTY
from vision.read.borders.edge_print import FEWEST_MARKS, EdgePrint
from vision.read.candidate import Candidate
from vision.read.doubts import doubt_among
from vision.read.seen import SeenGrid


def read_edges(kind: OnEdges, read: Candidate, seen: SeenGrid) -> Candidate:
    is_whole = read.clues.shape == (seen.rectangle.height, seen.rectangle.width)
    printed = seen.edges if is_whole else EdgePrint.of(seen.pyramid, read.mesh)
    edges, doubts, plain = {}, [], 0
    for edge, looks in printed.chances.items():
        chances = {name: looks.get(name, 0.0) for name in kind.names}
        chances[EMPTY] = max(1 - sum(chances.values()), 0)
        if (token := max(chances, key=chances.__getitem__)) != EMPTY:
            edges[edge] = token
            plain += chances[token] > 0.9
        if doubt := doubt_among(edge, chances):
            doubts.append(doubt)
    is_telling = read.is_telling or plain >= FEWEST_MARKS
    return replace(read, edges=edges, unsure=(*read.unsure, *doubts), is_telling=is_telling)
