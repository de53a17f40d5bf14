"""A way along rows and columns that picks up each stone it meets, under the rules line, back and skip."""

from collections import defaultdict
from itertools import combinations, pairwise

from solver.engine.model import Circuit, Lit, Model
from solver.puzzle.board import Cell
from solver.puzzle.strokes import heading

Moves = dict[tuple[Cell, Cell], Lit]
Turns = dict[Cell, list[Lit]]
"""For each stone: it is the first to be picked up, the second, and so on."""


def picked_up(model: Model, turns: Turns) -> None:
    stones = list(turns)
    pairs = [(a, b) for a, b in combinations(stones, 2) if a[0] == b[0] or a[1] == b[1]]
    moves = {move: model.new() for pair in pairs for move in (pair, pair[::-1])}
    for stone in stones:
        _moves_at(model, stone, [near for near in stones if (stone, near) in moves], moves, turns)
    _skip_none(model, moves, turns)
    # This follows from the rest, but it cuts off a stranded group of stones much sooner.
    node = {stone: number for number, stone in enumerate(stones, start=1)}
    arcs = [(node[a], node[b], move) for (a, b), move in moves.items()]
    arcs += [arc for s, own in turns.items() for arc in ((0, node[s], own[0]), (node[s], 0, own[-1]))]
    model.circuits.append(Circuit(arcs))


def _moves_at(model: Model, stone: Cell, in_line: list[Cell], moves: Moves, turns: Turns) -> None:
    rule, own = model.rule("line", at=[stone]), turns[stone]
    rule.exactly(1, [own[0], *(moves[near, stone] for near in in_line)])
    rule.exactly(1, [own[-1], *(moves[stone, near] for near in in_line)])
    sides: dict[Cell, list[Lit]] = defaultdict(list)
    for near in in_line:
        sides[heading(stone, near)] += [moves[near, stone], moves[stone, near]]
        for now, following in zip(own, turns[near][1:], strict=False):
            rule.same(now, following, moves[stone, near])
    for turn, (now, following) in enumerate(pairwise(own)):
        rule.any_of([turns[near][turn + 1] for near in in_line], now)
        rule.any_of([turns[near][turn] for near in in_line], following)
    back = model.rule("back", at=[stone])
    for side in sides.values():
        back.at_most_one(side)


def _skip_none(model: Model, moves: Moves, turns: Turns) -> None:
    """A move passes only over stones that were taken before it."""
    gone: Turns = {}
    for stone, own in turns.items():
        gone[stone] = [own[0]]
        for now in own[1:]:
            gone[stone].append(model.define.one_of([gone[stone][-1], now]))
        model.define.all_of(gone[stone][-1:])
    passes = defaultdict(list)
    for (start, end), move in moves.items():
        for passed in turns:
            if heading(start, passed) == heading(passed, end):
                passes[start, passed].append(move)
    for (start, passed), over in sorted(passes.items()):
        rule, does = model.rule("skip", at=[passed]), model.define.one_of(over)
        for by_then, earlier in zip(gone[start][1:], gone[passed], strict=False):
            rule.all_of([earlier], does, by_then)
        rule.none_of([turns[start][0]], does)
