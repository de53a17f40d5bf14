"""What follows from several counts at once, in the ways that people spot without supposing anything."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.engine.model import Count, Lit, Loop
from solver.explain.facts import Fact
from solver.explain.propagation import CELL, Cause, Propagation

LOCKED, EARLY_LOOP = "locked", "early loop"
LARGEST_LOCKED_SET = 3

Finding = tuple[list[Lit], Cause]
_Family = tuple[str, bool, bool]
"""A rule's name, and whether the count keeps to one row and to one column."""


class _Need(NamedTuple):
    """A count that still wants marks, and the counts of one other family in which all its places lie."""

    position: int
    places: frozenset[Lit]
    covers: frozenset[int]


class LockedSets:
    """If some counts need as many marks as others have room for, and only there, the others take no more.

    Pointing pairs, naked and hidden sets, X-wings and swordfish are all this, as is a region within a row.
    """

    def __init__(self, known: Propagation, facts: Mapping[Lit, Fact]) -> None:
        self._known = known
        self._families: dict[int, _Family] = {}
        for index, count in enumerate(known.counts):
            is_plain = count.rule.name and not count.when and len(set(count.literals)) == len(count.literals)
            if is_plain and all(literal in facts and facts[literal].holds for literal in count.literals):
                atoms = [facts[literal].atom for literal in count.literals]
                if atoms and atoms[0].kind == "written" and count.most != 1:
                    continue
                if count.rule.name != CELL and len({(atom.kind, atom.text) for atom in atoms}) > 1:
                    continue
                cells = [cell for atom in atoms for cell in atom.cells]
                rows, columns = {row for row, _ in cells}, {column for _, column in cells}
                self._families[index] = count.rule.name, len(rows) == 1, len(columns) == 1

    def of_size(self, size: int) -> Iterator[Finding]:
        for needs in self._needs(size).values():
            sharing: dict[int, list[_Need]] = defaultdict(list)
            for need in needs:
                for cover in need.covers:
                    sharing[cover].append(need)
            sets = {frozenset([need]): need.covers for need in needs}
            for _ in range(size - 1):
                sets = {
                    chosen | {other}: covers | other.covers
                    for chosen, covers in sets.items()
                    for cover in sorted(covers)
                    for other in sharing[cover]
                    if len(covers | other.covers) <= size
                    and all(other.places.isdisjoint(need.places) for need in chosen)
                }
            for chosen, covers in sets.items():
                if len(covers) == size and (finding := self._finding(sorted(chosen), sorted(covers))):
                    yield finding

    def _wanted(self, index: int) -> int:
        count = self._known.counts[index]
        return count.least - count.most + self._known.spare_true[index]

    def _needs(self, size: int) -> dict[tuple[_Family, _Family], list[_Need]]:
        known, families = self._known, self._families
        needs: dict[tuple[_Family, _Family], list[_Need]] = defaultdict(list)
        for index, family in families.items():
            if self._wanted(index) <= 0:
                continue
            places = frozenset(known.open_literals(index))
            covering: dict[_Family, dict[int, list[Lit]]] = defaultdict(lambda: defaultdict(list))
            for place in places:
                for other in known.counted_in[place]:
                    if other != index and other in families:
                        covering[families[other]][other].append(place)
            for kind, covers in covering.items():
                if size == 1:
                    options = [{cover} for cover, own in covers.items() if len(own) == len(places)]
                else:
                    is_whole = 1 < len(covers) <= size and len(set().union(*covers.values())) == len(places)
                    options = [set(covers)] * is_whole
                needs[family, kind] += [_Need(index, places, frozenset(option)) for option in options]
        return needs

    def _finding(self, needs: Sequence[_Need], covers: Sequence[int]) -> Finding | None:
        known = self._known
        bases = [need.position for need in needs]
        if sum(map(self._wanted, bases)) != sum(known.spare_true[cover] for cover in covers):
            return None
        inside = frozenset().union(*(need.places for need in needs))
        if not (
            barred := [~lit for cover in covers for lit in known.open_literals(cover) if lit not in inside]
        ):
            return None
        covered = {literal for cover in covers for literal in known.counts[cover].literals}
        held = (~lit for base in bases for lit in known.counts[base].literals if lit not in covered)
        premises = [literal for literal in (*held, *sorted(covered)) if literal in known.causes]
        counts = [known.counts[index] for index in (*bases, *covers)]
        return barred, Cause(premises, counts, pattern=LOCKED, places=sorted(inside))


def early_loops(known: Propagation, loop: Loop) -> Iterator[Finding]:
    """A link that would join the two ends of one line, while another line is still apart from it."""
    drawn = [literal for literal in loop.links if literal in known.causes]
    lines: dict[object, list[Lit]] = {}
    for literal in drawn:
        first, second = loop.links[literal]
        line = list(dict.fromkeys([*lines.get(first, ()), *lines.get(second, ()), literal]))
        lines.update((end, line) for link in line for end in loop.links[link])
    for literal, (first, second) in loop.links.items():
        if known.is_open(literal) and first in lines and (line := lines[first]) is lines.get(second):
            for apart in [link for link in drawn if link not in line][:1]:
                premises = [*line, apart]
                count = Count([*premises, literal], 0, len(premises), (), loop.rule)
                yield [~literal], Cause(premises, (count,), pattern=EARLY_LOOP)
