"""What was read of a person's work on a board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import scipy

from solver.puzzle.atoms import Atom
from solver.puzzle.doubt import MarkDoubt
from vision.arrays import Floats

DOUBT_BELOW = 0.95
# With this share of the ink of the sheet's typical line, a line may as well not be there.
_EVEN_SHARE, _ODDS_PER_SHARE = 0.4, 20.0


@dataclass(frozen=True)
class Work:
    atoms: frozenset[Atom] = frozenset()
    doubts: tuple[MarkDoubt, ...] = ()
    unread: tuple[str, ...] = ()
    """Kinds of work that were seen and left out, in the plural."""
    is_read: bool = True
    """False where a genre's answer is of a kind that cannot be read."""

    def __or__(self, other: "Work") -> "Work":
        return Work(
            self.atoms | other.atoms,
            self.doubts + other.doubts,
            self.unread + other.unread,
            self.is_read and other.is_read,
        )


def work_among(places: Iterable[Mapping[Atom, float]]) -> Work:
    """For each place, the chances of the marks that it may hold. What they lack of 1 is that of no mark."""
    atoms, doubts = set(), []
    for marks in places:
        chances: dict[Atom | None, float] = {None: 1 - sum(marks.values())}
        chances.update(marks.items())
        read, *others = sorted(chances, key=lambda atom: -chances[atom])
        if read:
            atoms.add(read)
        if chances[read] < DOUBT_BELOW:
            rivals = [atom for atom in others if chances[atom] > 0.1 * chances[others[0]]]
            doubts.append(MarkDoubt(read, float(chances[read]), tuple(rivals)))
    return Work(frozenset(atoms), tuple(doubts))


def drawn_chances(ink: Floats, least: Floats) -> Floats:
    """Of a line at each place, from the ink beyond the print. A plain line has more than `least`."""
    if not (plain := ink > least).any():
        return np.zeros_like(ink)
    typical = np.maximum(np.median(ink[plain]), 1.5 * least)
    return np.asarray(scipy.special.expit(_ODDS_PER_SHARE * (ink / typical - _EVEN_SHARE)))
