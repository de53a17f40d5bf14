"""One loop or one path through the centres of cells, on any board."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from solver.engine.model import FALSE, TRUE, Circuit, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell


@dataclass(frozen=True)
class Line:
    visits: Mapping[Cell, Lit]
    steps: Mapping[Cell, Mapping[Cell, Lit]]
    """For each cell and each of its neighbours: the line joins them."""
    moves: Mapping[tuple[Cell, Cell], Lit]
    """It goes from the first to the second. A loop may run either way round."""


def loop(model: Model, name: str, board: Board, *, everywhere: bool) -> Line:
    visits = {cell: TRUE if everywhere else model.new() for cell in sorted(board.cells)}
    model.rule(name).any_of(list(visits.values()))
    return _line(model, name, board, visits, ())


def path(model: Model, name: str, board: Board, start: Cell, end: Cell) -> Line:
    visits = {cell: TRUE if cell in (start, end) else model.new() for cell in sorted(board.cells)}
    return _line(model, name, board, visits, (start, end))


def _line(model: Model, name: str, board: Board, visits: dict[Cell, Lit], ends: tuple[Cell, ...]) -> Line:
    """The circuit implies the counts, but hints can follow only counts."""
    steps: dict[Cell, dict[Cell, Lit]] = {cell: {} for cell in visits}
    moves = {}
    for first, second in board.sides:
        moves[first, second], moves[second, first] = model.new(), model.new()
        step = model.define.one_of([moves[first, second], moves[second, first]])
        steps[first][second] = steps[second][first] = step
        model.mark(Atom("step", (first, second)), step)
    for cell, visit in visits.items():
        rule = model.rule(name, at=[cell])
        rule.exactly(1 if cell in ends else 2, steps[cell].values(), visit)
        rule.none_of(steps[cell].values(), ~visit)
        rule.exactly(int(cell not in ends[:1]), [~visit, *(moves[near, cell] for near in steps[cell])])
        rule.exactly(int(cell not in ends[1:]), [~visit, *(moves[cell, near] for near in steps[cell])])
    node = {cell: number for number, cell in enumerate(visits)}
    arcs = [(node[first], node[second], move) for (first, second), move in moves.items()]
    arcs += [(node[cell], node[cell], ~visit) for cell, visit in visits.items()]
    if ends:
        arcs.append((node[ends[1]], node[ends[0]], TRUE))
    model.circuits.append(Circuit(arcs))
    return Line(visits, steps, moves)


def apart_at_sides(model: Model, name: str, board: Board, line: Line) -> None:
    """Neighbours that are both on the line follow one another on it."""
    for first, second in board.sides:
        rule = model.rule(name, at=(first, second))
        rule.any_of([line.steps[first][second]], line.visits[first], line.visits[second])


def apart_all_round(model: Model, name: str, board: Board, line: Line) -> None:
    """On squares: nor do cells of a path meet at a corner, but for the two on either side of a turn."""
    apart_at_sides(model, name, board, line)
    for row, column in product(range(board.height - 1), range(board.width - 1)):
        falling, rising = ((row, column), (row + 1, column + 1)), ((row + 1, column), (row, column + 1))
        rule = model.rule(name, at=(*falling, *rising))
        one, other = ([line.visits.get(cell, FALSE) for cell in pair] for pair in (falling, rising))
        rule.exactly(1, one, *other)
        rule.exactly(1, other, *one)
