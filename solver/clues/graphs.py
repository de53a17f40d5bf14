"""Drawn graphs: nodes that stand anywhere, and the links between them."""

from dataclasses import dataclass
from typing import ClassVar

from solver.clues.appearance import PAINTS
from solver.clues.banks import Bank
from solver.clues.grids import Surface
from solver.clues.on_lines import OnEdges
from solver.errors import InputError
from solver.puzzle.graphs import FINISH, LINK, START
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import EMPTY, OUTSIDE, Puzzle
from solver.puzzle.tokens import CIRCLE

MAX_SIDE = 60
PATCH_PAINTS = {
    **PAINTS,
    "black": "#303030",
    "grey": "#9a9a9a",
    "white": "#ffffff",
    "pink": "#f7a1c4",
    "brown": "#8a5a2b",
    "cyan": "#4fd0e0",
}


@dataclass(frozen=True)
class Graph(Surface):
    """Each node is a cell of a grid that is not printed. Everywhere else the grid has `-`."""

    max_size: int = MAX_SIDE
    node: ClassVar[str]
    """What one is called."""
    most_nodes: ClassVar[int]
    own_tokens: ClassVar[tuple[str, ...]] = ()

    def tokens(self, height: int, width: int) -> tuple[str, ...]:
        return EMPTY, OUTSIDE, *self.own_tokens


class Pegs(Graph):
    """Circles, each empty or with a number in it."""

    node, most_nodes = "peg", 60
    own_tokens = tuple(map(str, range(1, most_nodes // 2 + 1)))


class NameBoxes(Graph):
    """Empty boxes that are wide enough for a name, and a `circle` on each line between two of them."""

    node, most_nodes = "box or circle", 120
    own_tokens = (CIRCLE,)


class Patches(Graph):
    """Coloured patches, linked where they share an edge. Their shapes are in `Puzzle.outlines`, if known."""

    node, most_nodes = "patch", 250
    own_tokens = (*PATCH_PAINTS, START, FINISH)


class Links(OnEdges):
    """Lines between any two nodes of a graph. They may cross."""

    def __init__(self, between: type[Graph]) -> None:
        vars(self).update(names=(LINK,), between=between)

    between: type[Graph]

    def validate(self, puzzle: Puzzle) -> None:
        nodes, most = puzzle.board.cells, self.between.most_nodes
        if len(nodes) > most:
            raise InputError(f"the grid has {len(nodes)} places that are not -; the limit is {most}")
        for edge, token in puzzle.edges.items():
            where = f"links, {short_name(edge.first)}-{short_name(edge.second)}"
            if stray := [cell for cell in edge.cells if cell not in nodes]:
                raise InputError(f"{where}: there is no {self.between.node} at {short_name(stray[0])}")
            if edge.first >= edge.second:
                raise InputError(f"{where}: a link joins two different places, in reading order")
            self._require_known(token, where)


@dataclass(frozen=True)
class NameList(Bank):
    """Such as `UB40`, without spaces or signs."""

    pattern = r"[^\W_]{2,40}"
    wanted = "a name of 2 to 40 letters or digits"
