"""Patchwork Quilt: cross from left to right over patches whose colours repeat a sequence of three."""

from collections import defaultdict
from itertools import pairwise, permutations

from solver.clues.graphs import Links, Patches
from solver.clues.layout import Layout
from solver.engine.model import TRUE, Circuit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain import steps
from solver.explain.phrases import Phrases, listed
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.graphs import FINISH, START, components, link, linked, neighbours, patches_of, reached
from solver.puzzle.marks import Marks
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, step_between

RULES = {
    "path": "One path leads from the left side to the right, from each patch to one that shares an edge.",
    "colours": "The colours along the path repeat a sequence of three.",
    "end": "The path ends on the third colour.",
}
PERIOD = 3


def sides_of(puzzle: Puzzle) -> tuple[Cell, Cell]:
    where = {token: cell for cell, token in puzzle.clues.items()}
    return where[START], where[FINISH]


def validate(puzzle: Puzzle) -> None:
    tokens = list(puzzle.clues.values())
    if (tokens.count(START), tokens.count(FINISH)) != (1, 1):
        raise InputError(f"a quilt needs one {START!r} and one {FINISH!r}, for its left and right sides")
    if bare := sorted(puzzle.board.cells - puzzle.clues.keys()):
        raise InputError(f"the patch at {short_name(bare[0])} has no colour")
    if link(*sides_of(puzzle)) in puzzle.edges:
        raise InputError(f"{START!r} and {FINISH!r} may be linked only to patches")


def ways_across(puzzle: Puzzle) -> dict[tuple[str, ...], set[Step]]:
    """For each sequence of colours that gets across, the moves that lead to no dead end."""
    (start, finish), near, colour = sides_of(puzzle), neighbours(puzzle), puzzle.clues
    ways = {}
    for sequence in permutations(sorted({colour[patch] for patch in patches_of(puzzle)}), PERIOD):
        after = {*pairwise((START, *sequence, FINISH)), (sequence[-1], sequence[0])}
        moves = [(a, b) for a in near for b in near[a] if (colour[a], colour[b]) in after]
        onward, back = defaultdict[Cell, tuple[Cell, ...]](tuple), defaultdict[Cell, tuple[Cell, ...]](tuple)
        for first, second in moves:
            onward[first] += (second,)
            back[second] += (first,)
        if live := set(reached(start, onward)).intersection(reached(finish, back)):
            ways[sequence] = set(filter(live.issuperset, moves))
    return ways


def impossible(puzzle: Puzzle) -> Broken | None:
    return None if ways_across(puzzle) else Broken("colours", (), "No sequence of three colours gets across.")


def build(puzzle: Puzzle, model: Model) -> None:
    (start, finish), ways = sides_of(puzzle), ways_across(puzzle)
    chosen = {sequence: model.new() for sequence in ways}
    model.rule("colours").exactly(1, chosen.values())
    moves = {move: model.new() for move in sorted(set().union(*ways.values()))}
    for move, literal in moves.items():
        model.rule("colours", at=move).any_of([chosen[each] for each in ways if move in ways[each]], literal)
    for step in sorted({step_between(*move) for move in moves}):
        either = [moves[move] for move in (step, (step[1], step[0])) if move in moves]
        model.mark(Atom("bridge", step, "1"), model.define.one_of(either))
    nodes = sorted({start, finish, *(node for move in moves for node in move)})
    arcs = [(nodes.index(a), nodes.index(b), literal) for (a, b), literal in moves.items()]
    for number, node in enumerate(nodes):
        leaving, coming = ([own for move, own in moves.items() if move[end] == node] for end in (0, 1))
        rule = model.rule("path", at=[node])
        visit = TRUE if node == start else rule.one_of(coming)
        if node != finish:
            # The circuit implies this, but hints can follow only counts.
            rule.exactly(1, leaving, visit)
            arcs.append((number, number, ~visit))
    model.circuits.append(Circuit([*arcs, (nodes.index(finish), nodes.index(start), TRUE)]))


def route(puzzle: Puzzle, marks: Marks) -> list[Cell]:
    """From the start, for as long as there is just one way on."""
    near = linked(puzzle.board.cells, {step_between(a, b) for a, b, _ in marks.bridges})
    walked = [sides_of(puzzle)[0]]
    while len(onward := [node for node in near[walked[-1]] if node not in walked]) == 1:
        walked += onward
    return walked


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    drawn, sides = sorted({step_between(a, b) for a, b, _ in marks.bridges}), sides_of(puzzle)
    stray = [step for step in drawn if link(*step) not in puzzle.edges]
    broken = [Broken("path", step, "These do not share an edge.") for step in stray]
    near = linked(puzzle.board.cells, drawn)
    for node, others in near.items():
        if len(others) > (1 if node in sides else 2):
            broken.append(Broken("path", (node,), "The path branches here."))
    walked = route(puzzle, marks)
    is_across = walked[-1] == sides[1]
    for group in components(near):
        if all(len(near[node]) == 2 for node in group) or (is_across and group[1:] and sides[0] not in group):
            broken.append(Broken("path", tuple(group), "These steps are no part of the path."))
    patches = [node for node in walked if node not in sides]
    colours = [puzzle.tokens[patch] for patch in patches]
    for turn, (patch, colour) in enumerate(zip(patches, colours, strict=True)):
        if colour in colours[:turn] if turn < PERIOD else colour != colours[turn - PERIOD]:
            due = "a new colour" if turn < PERIOD else colours[turn - PERIOD]
            broken.append(Broken("colours", (patch,), f"This patch is {colour}, but {due} comes next."))
            break
    if not is_across:
        broken.append(Broken("path", (walked[-1],), "The path does not reach the right side.", True))
    elif len(patches) % PERIOD:
        broken.append(Broken("end", (patches[-1],), "The path does not end on the third colour."))
    return broken


def _steps_only(puzzle: Puzzle, marks: Marks) -> Marks:
    """A path may also be given as the list of its patches."""
    steps = [(a, b) for a, b, _ in marks.bridges] + [pair for path in marks.paths for pair in pairwise(path)]
    return Marks(bridges=tuple(sorted({(*step_between(*step), 1) for step in steps})))


def _findings(puzzle: Puzzle, marks: Marks) -> dict[str, tuple[str, ...]]:
    return {"colours": tuple(puzzle.tokens[patch] for patch in route(puzzle, marks)[1 : 1 + PERIOD])}


def _tell_path(step: steps.Step, words: Phrases) -> str | None:
    puzzle, taken = words.puzzle, [fact.atom.cells for fact in step.found if fact.holds]
    ways = ways_across(puzzle)
    if len(taken) != 1 or len(ways) > 1:
        return None
    ((sequence, moves),) = ways.items()
    here, there = next(move for move in moves if step_between(*move) == taken[0])
    colour, only = puzzle.tokens[there], f"only {short_name(there)}"
    if puzzle.tokens[here] == START:
        return (
            f"Of all sequences, only {listed(sequence, 'then')} can be followed right across. "
            f"Of the {colour} patches on the left side, {only} leads to no dead end, so the path starts there"
        )
    if colour == FINISH:
        return (
            f"{short_name(here)} is {sequence[-1]}, the third colour, and lies on the right side: end there"
        )
    others = [near for near in neighbours(puzzle)[here] if puzzle.tokens[near] == colour and near != there]
    why = "leads on to the right side" if others else f"is {colour}"
    after = f"After the {puzzle.tokens[here]} {short_name(here)} comes {colour}"
    return f"{after}, and of its neighbours {only} {why}"


GENRES = (
    Genre(
        id="patchwork-quilt",
        name="Patchwork Quilt",
        section="Graphs",
        printed_as=("patchwork quilt",),
        layout=Layout(Patches(), Links(Patches), marks=("bridges",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"path": _tell_path}, noun="step"),
        assumptions=(
            "The three colours are different, and which they are is for the solver to find.",
            "Patches that meet only at a corner are not neighbours. No patch is used twice.",
        ),
        validate=validate,
        impossible=impossible,
        tidy=_steps_only,
        findings=_findings,
    ),
)
