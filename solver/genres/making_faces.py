"""Making Faces: most faces appear three times. Name those that appear only twice."""

from solver.clues.layout import Layout
from solver.clues.pictures import Repeats
from solver.engine.matches import Call, Match, margin, outlined
from solver.genre import Genre
from solver.puzzle.panels import Comparison, Patch
from solver.puzzle.puzzle import Puzzle

COPIES = 3
# Even in a poor photo, copies differ by less than this.
UNLIKE = 1.5
# Only a few appear twice. More than this share suggests that a row is out of the picture.
MOST_TWICE = 0.2


def match(puzzle: Puzzle) -> Match:
    panels = puzzle.pictures
    likest_first = sorted(panels.comparisons, key=lambda each: each.difference)
    group_of = [frozenset([face]) for face in range(len(panels.outlines))]
    weakest: dict[frozenset[int], Comparison] = {}
    for each in likest_first:
        first, second = (group_of[face] for face in _faces(each))
        if each.difference < UNLIKE and first != second and len(joined := first | second) <= COPIES:
            group_of = [joined if face in joined else group for face, group in enumerate(group_of)]
            weakest[joined] = each
    groups = sorted(set(group_of), key=min)
    twice = [group for group in groups if len(group) == COPIES - 1]
    if 2 * sum(len(group) == COPIES and weakest[group].difference < 1 for group in groups) <= len(groups):
        return Match(reason=f"Most of the {len(group_of)} faces that were found do not appear three times.")
    if not twice:
        return Match(reason=f"None of the {len(group_of)} faces that were found appears just twice.")
    calls = []
    for group in groups:
        rival = next(each for each in likest_first if len(group & _faces(each)) == 1)
        otherwise = f"the same as {_names(_faces(rival) - group)}"
        if link := weakest.get(group):
            lead = margin(link.difference, rival.difference)
            calls.append(Call(link, lead, f"{_names(group)} are one face", otherwise))
        else:
            calls.append(Call(rival, 0.0, f"{_names(group)} has no copy", otherwise))
    if len(twice) > MOST_TWICE * len(groups):
        calls.append(
            Call(weakest[twice[0]], 0.0, f"{len(twice)} faces appear twice", "that some were not found")
        )
    rings = [
        (Patch(face, panels.outlines[face]), _names(group, "=")) for group in twice for face in sorted(group)
    ]
    return Match(outlined(rings), calls, {"twice": tuple(map(_names, twice))})


def _faces(comparison: Comparison) -> frozenset[int]:
    return frozenset(patch.panel for patch in (comparison.first, comparison.second) if patch)


def _names(faces: frozenset[int], between: str = " and ") -> str:
    return between.join(str(face + 1) for face in sorted(faces))


GENRES = (
    Genre(
        id="making-faces",
        name="Making Faces",
        section="Pictures",
        printed_as=("making faces",),
        layout=Layout(Repeats(), marks=("polygons", "written")),
        rule_texts={"twice": "Most faces are printed three times. Find those that are printed only twice."},
        assumptions=("Copies are identical and upright.", "The faces are numbered from 1 in reading order."),
        match=match,
    ),
)
