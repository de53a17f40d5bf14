"""A Closer Look: find where each square detail lies in the large picture."""

from solver.clues.layout import Layout
from solver.clues.pictures import Details
from solver.engine.matches import Call, Match, letter, margin, outlined, part_of
from solver.genre import Genre
from solver.puzzle.puzzle import Puzzle


def match(puzzle: Puzzle) -> Match:
    panels = puzzle.pictures
    calls, places, found = [], [], []
    for detail in range(len(panels.outlines) - 1):
        own = (each for each in panels.comparisons if each.first.panel == detail)
        best, *others = sorted(own, key=lambda each: each.difference)
        assert best.second
        name, part = letter(detail), part_of(panels, best.second)
        runner_up = min((each.difference for each in others), default=1.0)
        otherwise = "in another place" if runner_up < 1 else "nowhere in the picture"
        lead = margin(best.difference, min(runner_up, 1))
        calls.append(Call(best, lead, f"{name} lies at the {part}", otherwise))
        places.append((best.second, name))
        found.append(f"{name} {part}")
    if 2 * sum(call.comparison.difference > 1 for call in calls) > len(calls):
        return Match(reason="Most of the details were not found in the large picture.")
    return Match(outlined(places), calls, {"places": tuple(found)})


GENRES = (
    Genre(
        id="closer-look",
        name="A Closer Look",
        section="Pictures",
        printed_as=("closer look",),
        layout=Layout(Details(), marks=("polygons", "written")),
        rule_texts={"place": "Outline where each square detail lies in the large picture, and letter it."},
        assumptions=(
            "A detail may be enlarged up to four times, and turned by right angles, but not mirrored.",
            "The details are lettered from A in reading order.",
        ),
        match=match,
    ),
)
