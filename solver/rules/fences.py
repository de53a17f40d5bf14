"""One loop along the sides of square cells."""

from collections import defaultdict

from solver.engine.model import FALSE, Circuit, Lit, Loop, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell
from solver.puzzle.fences import all_sides, ends_of
from solver.puzzle.strokes import Step


def fence(model: Model, name: str, board: Board) -> dict[Step, Lit]:
    """For each side, whether the loop runs along it.

    The loop separates inside from outside. It runs clockwise, so that it is not found once each way round.
    """
    inside = {cell: model.new() for cell in sorted(board.cells)}
    walls: dict[Step, Lit] = {}
    meeting: dict[Cell, list[Lit]] = defaultdict(list)
    moves: list[tuple[Cell, Cell, Lit]] = []
    rule = model.unspoken
    for side in all_sides(board):
        (start, end), is_level = ends_of(side), side[0][1] == side[1][1]
        left, right = (inside.get(cell, FALSE) for cell in (side if is_level else side[::-1]))
        onward, back = model.new(), model.new()
        for move, within, without in ((onward, right, left), (back, left, right)):
            rule.all_of([within, ~without], move)
            rule.any_of([move], within, ~without)
        wall = walls[side] = model.define.one_of([onward, back])
        rule.exactly(1, [left, right], wall)
        rule.same(left, right, ~wall)
        model.mark(Atom("wall", side), wall)
        moves += [(start, end, onward), (end, start, back)]
        for corner in (start, end):
            meeting[corner].append(wall)
    node = {corner: number for number, corner in enumerate(meeting)}
    arcs = [(node[start], node[end], move) for start, end, move in moves]
    for corner, own in meeting.items():
        # The circuit implies these counts, but hints can follow only counts.
        rule, visited = model.rule(name), model.new()
        rule.none_of(own, ~visited)
        rule.between(own, 0, 2)
        rule.any_of(own, visited)
        for wall in own:
            rule.any_of([other for other in own if other != wall], wall)
        arcs.append((node[corner], node[corner], ~visited))
    model.unspoken.any_of(list(inside.values()))
    if model.explaining:
        model.loops.append(Loop(model.rule(name), {wall: ends_of(side) for side, wall in walls.items()}))
    model.circuits.append(Circuit(arcs))
    return walls
