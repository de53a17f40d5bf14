"""Reads the lengths of the ships that are drawn beside a board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Entry
from vision.arrays import Floats
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.banks.hulls import Hull, find_hulls
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round, reading_order

# In cells.
REACH, FURTHEST = 13, 5.0
CELL_PIXELS = 36
# In beams: the space between two ships of a fleet, and between two segments of a ship.
SHIP_GAP, FLAT_GAP, ANY_GAP = 2.6, 0.9, 0.42
SAME_BEAM = 1.22
# The length that each further segment adds to a joined ship, in beams.
PITCHES = np.linspace(0.85, 1.7, 35)
USUAL_PITCH = 1.1
# A joined ship is doubted when it is this far from a whole number of segments.
ODD_LENGTH = 0.25
# Thin outlines blur to far less than the darkness of solid print near them.
INK_SHARES = (0.55, 0.33)
UNSURE = 0.6


@dataclass(frozen=True)
class Ship:
    length: int
    hulls: list[Hull]
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class _Fleet:
    ships: list[Ship]
    box: Floats
    missed: int
    """Marks among the ships that are no part of any."""
    shaped: bool

    @property
    def merit(self) -> float:
        """A bow and a stern show which way the ships lie. Seen across, a fleet is mere blocks."""
        pointed = sum(
            ship.length for ship in self.ships if self.shaped and ship.length > 1 and not ship.rivals
        )
        return sum(0.5 if ship.rivals else 1 + ship.length for ship in self.ships) + pointed - self.missed


def read_fleet(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    """Ship lengths, longest first."""
    view = look_round(pyramid, mesh, others, REACH, CELL_PIXELS)
    found: list[_Fleet] = []
    for share in INK_SHARES:
        printed = view.printed(share, within=0.4)
        found += _fleets(view.ink, printed, view.cell)
        upright = _fleets(view.ink.T, np.ascontiguousarray(printed.T), view.cell)
        found += [replace(fleet, box=fleet.box[[1, 0, 3, 2]]) for fleet in upright]
    fleets: list[_Fleet] = []
    for fleet in sorted(found, key=lambda fleet: -fleet.merit):
        if all(np.any(gaps(fleet.box[None], kept.box[None])) for kept in fleets):
            fleets.append(fleet)
    chosen = view.own([fleet.box for fleet in fleets], FURTHEST)
    if chosen is not None:
        return _reading(view, fleets[chosen], key)
    if fleets and len(fleets) <= len(others):
        return BankReading(advice=("The page shows a fleet, but not beside this board. Check the fleet.",))
    return BankReading()


def _reading(view: Surroundings, fleet: _Fleet, key: str) -> BankReading:
    ships = sorted(fleet.ships, key=lambda ship: -ship.length)
    advice = []
    if view.is_cut(fleet.box, 0.4):
        advice.append("The fleet runs to the edge of the picture, so some ships may be missing.")
    if fleet.missed:
        advice.append("Some marks among the ships could not be read. Check the fleet.")
    doubts = []
    for number, ship in enumerate(ships):
        rivals = list(ship.rivals)
        if advice and (number == 0 or ships[number - 1].length != ship.length):
            rivals += [" ".join([str(ship.length)] * copies) for copies in (2, 3, 4)]
            rivals += [f"{ship.length + 1} {ship.length}"] * (number == 0)
        if rivals:
            weights = 0.6 ** np.arange(len(rivals))
            chances = ((1 - UNSURE) * weights / weights.sum()).tolist()
            alternatives = tuple(zip(rivals, chances, strict=True))
            doubts.append(Doubt(Entry(key, number), str(ship.length), UNSURE, alternatives))
    return BankReading({key: tuple(str(ship.length) for ship in ships)}, tuple(doubts), tuple(advice))


def drawn_alike(hulls: list[Hull], gap: float) -> list[list[int]]:
    """Groups of one size and manner, with up to `gap` beams between neighbours."""
    boxes = np.array([hull.box for hull in hulls])
    beams, solid, darkness = np.array([(hull.beam, hull.solid, hull.darkness) for hull in hulls]).T
    ratio = np.abs(np.log(beams[:, None] / beams))
    alike = (ratio < np.log(SAME_BEAM)) & (solid[:, None] == solid) & (darkness[:, None] < 2 * darkness)
    return groups(alike & alike.T & (np.hypot(*gaps(boxes, boxes)) < gap * beams))


def _fleets(ink: Floats, printed: Floats, cell: int) -> list[_Fleet]:
    hulls, strays = find_hulls(ink, printed, cell)
    if not hulls:
        return []
    boxes = np.array([hull.box for hull in hulls])
    beams, solid = np.array([(hull.beam, hull.solid) for hull in hulls]).T
    fleets = []
    for members in drawn_alike(hulls, SHIP_GAP):
        if len(members) < 2:
            continue
        ships = ships_of([hulls[index] for index in members])
        # The closed letters of a text pass for outlined ships of one segment.
        if len(ships) < 2 or all(ship.length == 1 or ship.rivals for ship in ships):
            continue
        beam, box = float(np.median(beams[members])), box_round(boxes[members])
        rest = np.vstack([strays, np.delete(boxes, members, axis=0)])
        missed = _missed(rest, boxes[members], beam, len({ship.length for ship in ships}) == len(ships))
        if solid[members[0]] or missed < len(ships):
            fleets.append(_Fleet(ships, box, missed, _are_shaped([hulls[index] for index in members])))
    return fleets


def _missed(rest: Floats, hulls: Floats, beam: float, all_differ: bool) -> int:
    """Counts marks within the fleet or touching on it, and what may be numbers of copies beside ships."""
    across, down = gaps(rest, hulls)
    middles, box = (rest[:, :2] + rest[:, 2:]) / 2, box_round(hulls)
    width, height = (rest[:, 2:] - rest[:, :2]).T
    within = ((middles > box[:2]) & (middles < box[2:])).all(axis=1) & (height > 0.5 * beam)
    near = (np.hypot(across, down) < beam).any(axis=1) & (np.minimum(width, height) > 0.9 * beam)
    beside = ((across < SHIP_GAP * beam) & (down == 0)).any(axis=1) & all_differ
    nested = ((rest[:, None, :2] <= hulls[:, :2]) & (rest[:, None, 2:] >= hulls[:, 2:])).all(axis=-1)
    return int(((within | near | beside) & ~np.any(nested, axis=1)).sum())


def _are_shaped(hulls: list[Hull]) -> bool:
    return any(len(set(hull.rounded)) == 2 for hull in hulls)


def ships_of(hulls: list[Hull]) -> list[Ship]:
    shaped = _are_shaped(hulls)
    joined = any(hull.length > 1.6 * hull.beam for hull in hulls)
    chains: list[list[Hull]] = []
    for row in reading_order(np.array([hull.box for hull in hulls])):
        chains.append([hulls[row[0]]])
        for hull in (hulls[index] for index in row[1:]):
            if _follows(chains[-1][-1], hull, shaped, joined):
                chains[-1].append(hull)
            else:
                chains.append([hull])
    # A shape of one segment shows how long the first segment of a joined ship is.
    singles = [hull.length / hull.beam for hull in hulls if hull.length < 1.45 * hull.beam]
    first = float(np.median(singles)) if singles else 1.0
    further = np.array([hull.length / hull.beam - first for hull in hulls])[:, None] / PITCHES
    misfit = ((further - further.round()) ** 2).sum(axis=0) + 0.1 * np.log(PITCHES / USUAL_PITCH / first) ** 2
    counts = dict(zip(hulls, 1 + further[:, misfit.argmin()], strict=True))
    return [_ship(chain, [counts[hull] for hull in chain], shaped) for chain in chains]


def _follows(before: Hull, hull: Hull, shaped: bool, joined: bool) -> bool:
    gap = (hull.box[0] - before.box[2]) / hull.beam
    if not shaped:
        return not joined and bool(gap < ANY_GAP)
    flat_ends = 2 - before.rounded[1] - hull.rounded[0]
    return bool(gap < (-np.inf, ANY_GAP, FLAT_GAP)[flat_ends])


def _ship(chain: list[Hull], counts: list[float], shaped: bool) -> Ship:
    length = sum(max(1, round(count)) for count in counts)
    odd = max((count - round(count) for count in counts), key=abs)
    rivals = []
    if abs(odd) > ODD_LENGTH:
        rivals.append(length + int(np.sign(odd)))
    if shaped and not (chain[0].rounded[0] and chain[-1].rounded[1]):
        rivals += [length + 1, 0]
    if length == 1 and not chain[0].solid and chain[0].length < 0.85 * chain[0].beam:
        # An outline so narrow may be a printed 0.
        rivals.append(0)
    tokens = [str(rival) if rival else EMPTY for rival in dict.fromkeys(rivals)]
    for index in range(1, len(chain)):
        if shaped and (chain[index - 1].rounded[1] or chain[index].rounded[0]):
            before = sum(max(1, round(count)) for count in counts[:index])
            tokens.append(f"{before} {length - before}")
    return Ship(length, chain, tuple(tokens))
