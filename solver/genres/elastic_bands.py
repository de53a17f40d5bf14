"""Elastic Bands: number the pegs of the second network so that its bands join the same pairs as the first."""

from collections import Counter
from typing import NamedTuple

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.graphs import Links, Pegs
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.phrases import Phrases, counted, symbols
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.graphs import components, link, neighbours
from solver.puzzle.marks import Marks
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle

RULES = {
    "peg": "Each peg of the second network takes the number of a peg that has as many bands in the first.",
    "given": "A printed number stays.",
    "once": "Each number is used once.",
    "band": "Two numbers are joined by a band in the second network just if they are in the first.",
}


class Networks(NamedTuple):
    first: dict[str, list[str]]
    """For each number, those that it is joined to."""
    second: dict[Cell, tuple[Cell, ...]]


def networks(puzzle: Puzzle) -> Networks:
    near, numbers = neighbours(puzzle), puzzle.clues
    first = {peg for group in components(near) if all(peg in numbers for peg in group) for peg in group}
    return Networks(
        {numbers[peg]: [numbers[other] for other in near[peg]] for peg in sorted(first)},
        {peg: others for peg, others in near.items() if peg not in first},
    )


def validate(puzzle: Puzzle) -> None:
    first, second = networks(puzzle)
    if not first or not second:
        raise InputError("Elastic Bands needs a network whose pegs all have numbers, and one with empty pegs")
    printed = Counter(number for peg, number in puzzle.clues.items() if peg not in second)
    if twice := [number for number, uses in printed.items() if uses > 1]:
        raise InputError(f"the first network has the number {twice[0]} twice")
    if len(first) != len(second):
        raise InputError(f"the first network has {len(first)} pegs, but the second has {len(second)}")


def impossible(puzzle: Puzzle) -> Broken | None:
    first, second = (Counter(map(len, network.values())) for network in networks(puzzle))
    for bands in sorted(first | second):
        if first[bands] != second[bands]:
            counts = f"{first[bands]} in the first network, but {second[bands]} in the second"
            return Broken("peg", (), f"Pegs with {counted(bands, 'band')}: {counts}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    first, second = networks(puzzle)
    has = {
        peg: {number: model.new() if len(joined) == len(near) else FALSE for number, joined in first.items()}
        for peg, near in second.items()
    }
    for peg, near in second.items():
        model.rule("peg", at=[peg]).exactly(1, has[peg].values())
        if peg in puzzle.clues:
            model.clue("given", peg).all_of([has[peg].get(puzzle.clues[peg], FALSE)])
        for number, literal in has[peg].items():
            if literal == FALSE:
                continue
            if peg in puzzle.clues:
                model.shown[Atom("written", (peg,), number)] = literal
            else:
                model.mark(Atom("written", (peg,), number), literal)
            for other in near:
                fitting = [has[other][joined] for joined in first[number]]
                model.rule("band", at=[peg, other]).any_of(fitting, literal)
    for number in first:
        rule = model.rule("once")
        model.subjects[rule] = "the second network"
        rule.exactly(1, [has[peg][number] for peg in second])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    first, second = networks(puzzle)
    values, broken = filled_in(puzzle, marks, first, "peg")
    numbers = {peg: values[peg] for peg in second if values.get(peg) in first}
    broken += repeats(numbers, second, "once", "network")
    for peg, number in numbers.items():
        if (here := len(second[peg])) != (there := len(first[number])):
            message = f"This peg has {counted(here, 'band')}, but {number} has {counted(there, 'band')}."
            broken.append(Broken("peg", (peg,), message))
        for other, its in numbers.items():
            if peg < other and (is_joined := other in second[peg]) != (its in first[number]):
                message = f"{number} and {its} are {'not ' * is_joined}joined in the first network."
                broken.append(Broken("band", (peg, other), message, clues=(link(peg, other),) * is_joined))
    return broken + still_empty(puzzle, values, "peg")


def _tell_peg(step: Step, words: Phrases) -> str | None:
    (peg,), (first, second) = step.rule.at, networks(words.puzzle)
    if not step.found[0].holds:
        return None
    alike = [number for number, joined in first.items() if len(joined) == len(second[peg])]
    bands = f"{short_name(peg)} has {counted(len(second[peg]), 'band')}"
    if not alike[1:]:
        return f"{bands}, and in the first network only {alike[0]} has that many, so it is {alike[0]}"
    return f"{bands}, as {symbols(alike)} have. That leaves only {step.found[0].atom.text} for it"


def _tell_band(step: Step, words: Phrases) -> str | None:
    first, second = networks(words.puzzle)
    pairs = [rule.at for rule in step.rules if rule.name == "band"]
    facts, pegs = (*step.found, *step.premises), {peg for peg, _ in pairs}
    numbers = dict.fromkeys(f.atom.text for f in facts if f.cell in pegs and (f.holds or f in step.found))
    bands = (
        f"{short_name(peg)} is joined to {short_name(other)}, which has {counted(len(second[other]), 'band')}"
        for peg, other in pairs
    )
    lists = "; ".join(f"{number} is joined to {symbols(first[number])}" for number in numbers)
    why = since(step, words) or "none of those has that many, so "
    return (
        f"{'; '.join(bands)}. In the first network {lists}: {why}{words.state(step.found)}" if lists else None
    )


GENRES = (
    Genre(
        id="elastic-bands",
        name="Elastic Bands",
        section="Graphs",
        printed_as=("elastic bands", "elastic band", "rubber bands"),
        layout=Layout(Pegs(), Links(Pegs), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"peg": _tell_peg, "band": _tell_band}),
        assumptions=(
            "The first network is the one whose pegs all have numbers. Bands may cross.",
            "If the network has a symmetry, each way to number it counts as a solution.",
        ),
        writable=lambda puzzle: sorted(networks(puzzle).first, key=int),
        validate=validate,
        impossible=impossible,
    ),
)
