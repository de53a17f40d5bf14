"""Ice Fishing: find the original picture and the change in each other one. Of two, find every difference."""

import re
from math import prod
from statistics import median

from solver.clues.layout import Layout
from solver.clues.pictures import Versions
from solver.engine.matches import Call, Match, letter, margin, outlined, part_of
from solver.genre import Genre
from solver.puzzle.panels import Panels, Patch
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Ring

COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# A difference of this size is beyond doubt, however much larger another is.
PLAIN = 1.5
# A ring whose box takes more than this share of the picture may hide other differences.
LARGEST_RING = 0.18
OF_THE_USUAL = 0.25


def match(puzzle: Puzzle) -> Match:
    panels = puzzle.pictures
    if all(each.difference < 1 for each in panels.comparisons):
        return Match(reason="No difference between the pictures was found.")
    return _of_two(panels, puzzle.title or "") if len(panels.outlines) == 2 else _of_many(panels)


def _of_two(panels: Panels, title: str) -> Match:
    found = [each for each in panels.comparisons if each.difference >= 1]
    found.sort(key=lambda each: each.first.middle)
    # Where the others are glaring, a slight one is likelier a slip of the fit.
    least = max(1, OF_THE_USUAL * median(each.difference for each in found))
    calls = [
        Call(
            each,
            margin(least, each.difference),
            f"ring {number} is a difference",
            "a flaw of the print or photo",
        )
        for number, each in enumerate(found, 1)
    ]
    calls += [
        Call(each, margin(each.difference, 1), "a faint mark is no difference", "one")
        for each in panels.comparisons
        if each.difference < 1
    ]
    calls += [
        Call(each, 0.0, f"ring {number} is one difference", "several, or a flaw of the print or photo")
        for number, each in enumerate(found, 1)
        if _is_wide(each.first, panels)
    ]
    places = (f"{number} {part_of(panels, each.first)}" for number, each in enumerate(found, 1))
    rings = [(p, str(number)) for number, each in enumerate(found, 1) for p in (each.first, each.second) if p]
    if (asked := _asked_for(title)) and asked != len(found):
        faintest = min(found, key=lambda each: each.difference)
        calls.append(
            Call(faintest, 0.0, f"there are {len(found)} differences", f"{asked}, as the title says")
        )
    return Match(outlined(rings), calls, {"differences": tuple(places)})


def _is_wide(ring: Patch, panels: Panels) -> bool:
    return _box_area(ring.outline) > LARGEST_RING * _box_area(panels.outlines[ring.panel])


def _box_area(outline: Ring) -> float:
    return prod(max(along) - min(along) for along in zip(*outline, strict=True))


def _asked_for(title: str) -> int | None:
    if not (count := re.search(rf"\b(\d\d?|{'|'.join(COUNTS)}) differences", title.lower())):
        return None
    return int(count[1]) if count[1].isdigit() else COUNTS.index(count[1]) + 2


def _of_many(panels: Panels) -> Match:
    largest_first = sorted(panels.comparisons, key=lambda each: -each.difference)
    places = [[c for c in largest_first if c.first.panel == panel] for panel in range(len(panels.outlines))]
    (original, *_), *others = sorted(places, key=lambda own: own[0].difference)
    name, nearest = letter(original.first.panel), others[0][0]
    lead = margin(original.difference, min(nearest.difference, PLAIN))
    calls = [Call(original, lead, f"{name} is the original", letter(nearest.first.panel))]
    others.sort(key=lambda own: own[0].first.panel)
    for change, *rest in others:
        lead = margin(max(each.difference for each in (original, *rest)), min(change.difference, PLAIN))
        lead *= not _is_wide(change.first, panels)
        calls.append(
            Call(change, lead, f"the change in {letter(change.first.panel)} is as ringed", "elsewhere")
        )
    whole = Patch(original.first.panel, panels.outlines[original.first.panel])
    rings = [(whole, "original"), *((own[0].first, "") for own in others)]
    return Match(outlined(rings), calls, {"original": (name,)})


GENRES = (
    Genre(
        id="ice-fishing",
        name="Ice Fishing",
        section="Pictures",
        printed_as=(
            "ice fishing",
            "spot the difference",
            "find the difference",
            "spot differences",
            "find differences",
        ),
        layout=Layout(Versions(), marks=("polygons", "written")),
        rule_texts={
            "original": "Find the picture from which each other differs in one place, and ring those places.",
            "differences": "Where there are only two pictures, ring every difference between them.",
        },
        assumptions=(
            "The original is the picture nearest the median of them all.",
            "The pictures are upright, not mirrored, and lettered from A in reading order.",
        ),
        match=match,
    ),
)
