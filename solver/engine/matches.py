"""The answer to a puzzle of pictures is a best match, with its margin over the runner-up, and no proof."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from solver.puzzle.doubt import Doubt
from solver.puzzle.marks import Marks
from solver.puzzle.panels import COMPARISONS, Comparison, Panels, Patch
from solver.puzzle.places import Entry

CLOSE_CALL = 0.2
"""A margin below this is a doubt."""
PARTS = ("top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right")


@dataclass(frozen=True)
class Call:
    """One decision that an answer rests on."""

    comparison: Comparison
    margin: float
    taken: str
    otherwise: str
    """Both are phrases for a person to read."""


@dataclass(frozen=True)
class Match:
    marks: Marks | None = None
    calls: Sequence[Call] = ()
    findings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    reason: str | None = None
    """Why there are no marks."""

    @property
    def margin(self) -> float | None:
        return min((call.margin for call in self.calls), default=None)

    def doubts(self, panels: Panels) -> tuple[Doubt, ...]:
        return tuple(
            Doubt(
                Entry(COMPARISONS, panels.comparisons.index(call.comparison)),
                call.taken,
                (1 + call.margin) / 2,
                ((call.otherwise, (1 - call.margin) / 2),),
            )
            for call in self.calls
            if call.margin < CLOSE_CALL
        )


def margin(smaller: float, larger: float) -> float:
    """Between two differences: 0 for a tie or worse, and near 1 when one is many times the other."""
    return max(1 - smaller / larger, 0.0)


def outlined(patches: Iterable[tuple[Patch, str]]) -> Marks:
    """Each patch's outline, with its text, if it has any, at the top."""
    polygons: Any = []
    written: Any = []
    for patch, text in patches:
        polygons.append(patch.outline)
        if text:
            written.append((min(row for row, _ in patch.outline), round(patch.middle[1], 3), text))
    return Marks(polygons=polygons, written=written)


def part_of(panels: Panels, place: Patch) -> str:
    """Where it lies in its panel, in words."""
    row, column = (
        min(int(3 * max(at - min(sides), 0) / (max(sides) - min(sides))), 2)
        for at, sides in zip(place.middle, zip(*panels.outlines[place.panel], strict=True), strict=True)
    )
    return PARTS[3 * row + column]


def letter(panel: int) -> str:
    """A to Z, then AA and so on."""
    return (letter(panel // 26 - 1) if panel >= 26 else "") + ascii_uppercase[panel % 26]
