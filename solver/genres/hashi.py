"""Hashi: join all the islands with straight bridges, as many at each as its number says."""

from collections import defaultdict
from itertools import combinations

from solver.checks.bridges import bridges_in, bridges_only, do_cross, joined_islands
from solver.clues.grids import Islands
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording, goes_without_saying
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.bridges import channels
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import cells_along
from solver.rules.networks import all_joined

RULES = {
    "bridge": "One or two bridges may join an island to the next one in its row or column.",
    "cross": "Bridges never cross.",
    "count": "A number says how many bridges end at its island.",
    "joined": "The bridges join all the islands into one group.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    first = {channel: model.new() for channel in channels(puzzle.clues)}
    ending: dict[Cell, list[Lit]] = defaultdict(list)
    passing: dict[Cell, list[Lit]] = defaultdict(list)
    for channel, one in first.items():
        two = model.new()
        model.rule("bridge", at=channel).all_of([one], two)
        model.mark(Atom("bridge", channel, "1"), one)
        model.mark(Atom("bridge", channel, "2"), two)
        for island in channel:
            ending[island] += [one, two]
        for water in cells_along(channel)[1:-1]:
            passing[water].append(one)
    for water, bridges in passing.items():
        model.rule("cross", at=[water]).at_most_one(bridges)
    for island, number in puzzle.clues.items():
        rule, own = model.clue("count", island), ending[island]
        rule.exactly(int(number), own)
        # The count implies this, but a hint should see at once that the other channels cannot hold enough.
        rule.between(own[::2], (int(number) + 1) // 2, int(number))
    all_joined(model.rule("joined"), puzzle.clues, first)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    drawn, allowed = bridges_in(marks), set(channels(puzzle.clues))
    built = {pair: count for pair, count in drawn.items() if pair in allowed}
    broken = [Broken("bridge", pair, "No bridge can stand here.") for pair in drawn if pair not in allowed]
    broken += [Broken("bridge", p, "More than two bridges stand here.") for p, n in built.items() if n > 2]
    for one, other in combinations(built, 2):
        if do_cross(one, other):
            broken.append(Broken("cross", (*one, *other), "The bridges between these islands cross."))
    lacking = set()
    for island, number in puzzle.clues.items():
        if (count := sum(n for pair, n in built.items() if island in pair)) != int(number):
            message = f"This {number} has {count} bridge{'s' * (count != 1)}."
            broken.append(Broken("count", (island,), message, unfinished=count < int(number)))
            lacking.add(island)
    groups = list(joined_islands(puzzle.clues, built))
    if len(groups) > 1 and (full := [group for group in groups if lacking.isdisjoint(group)]):
        smallest = min(full, key=len)
        broken.append(Broken("joined", tuple(smallest), "These islands are cut off from the rest."))
    return broken


def impossible(puzzle: Puzzle) -> Broken | None:
    if (total := sum(map(int, puzzle.clues.values()))) % 2:
        return Broken("count", (), f"Each bridge has two ends, but the numbers add up to {total}.")
    return None


GENRES = (
    Genre(
        id="hashi",
        name="Hashi",
        section="Popular",
        printed_as=("hashi", "hashiwokakero", "bridges"),
        known_by_layout=True,
        layout=Layout(Islands(max_size=50), Numbers(range(1, 9)), marks=("bridges",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"bridge": goes_without_saying}),
        tidy=bridges_only,
        impossible=impossible,
    ),
)
