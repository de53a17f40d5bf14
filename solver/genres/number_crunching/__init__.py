"""Number Crunching: collect numbers that steer the walk, for the highest total."""

from collections.abc import Sequence
from itertools import pairwise

from solver.checks.numbering import numbered_stops, writing_only
from solver.clues.grids import Squares
from solver.clues.in_cells import SignedNumbers
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre, Scoring
from solver.genres.number_crunching.legs import MAY_STOP, WRAP, Stop, after, best_walk, starts
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import YES
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle
from solver.rules.walks import visits, walk

RULES = {
    "order": "Start in any cell and step in any direction. Collect each number that you come to, which "
    "empties its cell, and write 1, 2, 3 and so on in those cells. The highest total wins.",
    "turn": "After the first step, turn left on a negative number and right on a positive one.",
    "jump": "When you first come to an empty cell, jump to any number and start again. There is one jump.",
}
ASSUMPTIONS = (
    "Each turn is a quarter turn, and each step is to the next cell. No cell holds 0.",
    "The second empty cell ends the walk. It may not end sooner, unless the option allows it.",
    "A step off one edge comes back in at the opposite edge. With that option off, it meets an empty cell.",
)
_COMPASS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""Clockwise."""


def validate(puzzle: Puzzle) -> None:
    if not puzzle.clues:
        raise InputError("the board has no numbers to collect")


def _numbers(puzzle: Puzzle) -> list[str]:
    return [str(number) for number in range(1, len(puzzle.clues) + 1)]


def build(puzzle: Puzzle, model: Model) -> None:
    """A state is a stop, or None for the jump."""
    # CP-SAT tries the earliest variable first, and as false, so it starts from the best walk.
    strays, (best, longest) = model.new(), best_walk(puzzle, model.budget)
    may_stop, jump = puzzle.option(MAY_STOP) == YES, model.rule("jump")

    def onward(stop: Stop | None) -> list[Stop | None]:
        if stop is None:
            return [*starts(puzzle, has_jumped=True)]
        return [*filter(None, [after(puzzle, stop)]), *[None] * (not stop.has_jumped)]

    firsts: list[Stop | None] = [*starts(puzzle, has_jumped=False)]
    turns = walk(model.rule("turn"), firsts, onward, bool, longest + 1)
    numbered = visits(
        model.define, turns, lambda turn, stop: stop and (stop.cell, turn + 1 - stop.has_jumped)
    )
    for (cell, number), literal in numbered.items():
        model.mark(Atom("written", (cell,), str(number)), literal)
    taken = dict.fromkeys(puzzle.clues, FALSE)
    for turn, (now, then) in enumerate(pairwise([*turns, {}])):
        for cell, here in visits(model.define, [now], lambda _, stop: stop and stop.cell).items():
            taken[cell] = model.rule("order", at=[cell]).one_of([taken[cell], here])
        walks_on = model.define.one_of(literal for stop, literal in then.items() if stop)
        jumps = then.get(None, FALSE)
        for stop, literal in now.items():
            if stop and (ahead := after(puzzle, stop)):
                jump.all_of([taken[ahead.cell]], literal, jumps if may_stop else ~walks_on)
            if stop and not (may_stop or stop.has_jumped or turn + 1 == len(taken)):
                jump.any_of([walks_on, jumps], literal)
    model.merit += [(int(puzzle.clues[cell]), literal) for cell, literal in taken.items()]
    # No walk scores more than the best, so this changes no ranking, and spares CP-SAT the proof.
    model.merit.append((sum(abs(weight) for weight, _ in model.merit) + 1, ~strays))
    known: list[Lit] = [turns[turn + stop.has_jumped][stop] for turn, stop in enumerate(best)]
    beyond = turns[len(best) + best[-1].has_jumped :]
    model.define.all_of(
        [*known, *(~literal for states in beyond[:1] for literal in states.values())], ~strays
    )


def _ahead(puzzle: Puzzle, cell: Cell, way: int) -> Cell:
    row, column = cell[0] + _COMPASS[way][0], cell[1] + _COMPASS[way][1]
    wraps = puzzle.option(WRAP) == YES
    return (row % puzzle.board.height, column % puzzle.board.width) if wraps else (row, column)


def _ways(puzzle: Puzzle, stops: Sequence[Cell]) -> list[set[tuple[int, int]]]:
    """At each stop, the ways that the walker may face, each with the stop that it jumped to, or 0."""
    left, ways = set(puzzle.clues).difference(stops[:1]), [{(way, 0) for way in range(4)}]
    for number, (here, there) in enumerate(pairwise(stops), start=2):
        turn, onward = 1 if int(puzzle.clues[there]) > 0 else -1, set()
        for way, landing in ways[-1]:
            if (ahead := _ahead(puzzle, here, way)) == there:
                onward.add(((way + turn) % 4, landing))
            elif ahead not in left and not landing:
                onward.update((new, number) for new in range(4))
        left.discard(there)
        ways.append(onward)
    return ways


def _stops(puzzle: Puzzle, marks: Marks) -> tuple[list[Cell], list[Broken]]:
    return numbered_stops(marks, puzzle.clues, _numbers(puzzle), "order")


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    stops, broken = _stops(puzzle, marks)
    if not stops:
        return [*broken, Broken("order", (), "The walk has not started.", unfinished=True)]
    ways, left = _ways(puzzle, stops), set(puzzle.clues).difference(stops)
    if not ways[-1]:
        n = ways.index(set())
        if any(_ahead(puzzle, stops[n - 1], way) in left.union(stops[n:]) for way, _ in ways[n - 1]):
            return [
                *broken,
                Broken("turn", tuple(stops[n - 1 : n + 1]), f"The step from {n} does not lead to {n + 1}."),
            ]
        message = f"The walk ends after {n}: it meets an empty cell, and has already jumped."
        return [*broken, Broken("jump", tuple(stops[n - 1 : n + 1]), message)]
    is_over = any(landing and _ahead(puzzle, stops[-1], way) not in left for way, landing in ways[-1])
    if left and not is_over and puzzle.option(MAY_STOP) != YES:
        message = "The walk has not come to its second empty cell."
        broken.append(Broken("jump", (stops[-1],), message, unfinished=True))
    return broken


def score(puzzle: Puzzle, marks: Marks) -> int:
    return sum(int(puzzle.clues[cell]) for cell in _stops(puzzle, marks)[0])


def _why(puzzle: Puzzle, answer: Marks, number: int) -> str:
    stops, total = _stops(puzzle, answer)[0], score(puzzle, answer)
    landing = max(landing or len(stops) + 1 for _, landing in _ways(puzzle, stops)[-1])
    cell, aim = short_name(stops[number - 1]), f"on a walk that scores {total}"
    if number == 1:
        return f"The best walk that was found starts at {cell}, and scores {total}."
    before = stops[number - 2]
    if number == landing:
        return f"The step from {short_name(before)} meets an empty cell, so jump: to {cell}, {aim}."
    if number in (2, landing + 1):
        return f"From a start you may step any way. Go from {short_name(before)} to {cell}, {aim}."
    turn = "positive, so turn right" if int(puzzle.clues[before]) > 0 else "negative, so turn left"
    return f"The {puzzle.clues[before]} at {short_name(before)} is {turn}, which leads to {cell}."


GENRES = (
    Genre(
        id="number-crunching",
        name="Number Crunching",
        section="Paths and loops",
        printed_as=("number crunching",),
        layout=Layout(Squares(max_size=12, written_over=True), SignedNumbers(), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(next_stop=_why),
        assumptions=ASSUMPTIONS,
        options=(WRAP, MAY_STOP),
        scoring=Scoring(score),
        writable=_numbers,
        validate=validate,
        tidy=writing_only,
        findings=lambda puzzle, marks: {"order": tuple(map(short_name, _stops(puzzle, marks)[0]))},
    ),
)
