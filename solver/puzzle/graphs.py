"""A drawn graph: its nodes are the cells of a sparse grid, and a link is an edge between any two of them."""

from collections.abc import Iterable, Mapping

from solver.puzzle.board import Cell
from solver.puzzle.places import Edge
from solver.puzzle.puzzle import OUTSIDE, Grid, Puzzle
from solver.silhouettes.figure import Ring

LINK = "link"
"""The token of every link."""
START, FINISH = "start", "finish"
"""Nodes that stand for the two sides of a quilt, and are linked to the patches along them."""

Linked = Mapping[Cell, tuple[Cell, ...]]


def link(first: Cell, second: Cell) -> Edge:
    return Edge(*sorted((first, second)))


def links_of(puzzle: Puzzle) -> list[tuple[Cell, Cell]]:
    return sorted((edge.first, edge.second) for edge in puzzle.edges)


def linked(nodes: Iterable[Cell], links: Iterable[tuple[Cell, Cell]]) -> Linked:
    """Each node's neighbours, all in reading order."""
    near: dict[Cell, list[Cell]] = {node: [] for node in sorted(nodes)}
    for first, second in links:
        if first in near and second in near:
            near[first].append(second)
            near[second].append(first)
    return {node: tuple(sorted(others)) for node, others in near.items()}


def neighbours(puzzle: Puzzle) -> Linked:
    return linked(puzzle.board.cells, links_of(puzzle))


def reached(start: Cell, onward: Linked) -> list[Cell]:
    found, seen = [start], {start}
    for node in found:
        found += [near for near in onward.get(node, ()) if near not in seen]
        seen.update(onward.get(node, ()))
    return found


def components(near: Linked) -> list[list[Cell]]:
    groups: list[list[Cell]] = []
    left = set(near)
    while left:
        groups.append(sorted(reached(min(left), near)))
        left.difference_update(groups[-1])
    return groups


def sparse_grid(tokens: Mapping[Cell, str], height: int, width: int) -> Grid:
    return tuple(tuple(tokens.get((r, c), OUTSIDE) for c in range(width)) for r in range(height))


def patches_of(puzzle: Puzzle) -> list[Cell]:
    return sorted(cell for cell in puzzle.board.cells if puzzle.tokens[cell] not in (START, FINISH))


def shapes_of(puzzle: Puzzle) -> dict[Cell, Ring]:
    """In reading order. None at all once a patch has been added or taken away, as they no longer fit."""
    patches = patches_of(puzzle)
    return {cell: puzzle.outlines[cell] for cell in patches} if puzzle.outlines.keys() == {*patches} else {}
