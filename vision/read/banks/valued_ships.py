"""Reads ships that are drawn beside a board, each with its value on any one side of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Entry
from vision.arrays import Floats
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.patches import ink_box, patch, read_patches
from vision.read.banks.characters import cut, find_characters
from vision.read.banks.fleets import CELL_PIXELS, FURTHEST, INK_SHARES, REACH, Ship, drawn_alike, ships_of
from vision.read.banks.hulls import find_hulls
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round
from vision.read.doubts import doubt_among
from vision.read.tokens import token_chances

# In beams: between two ships, with a value and its words between them, and from a ship to its value.
SHIP_GAP, VALUE_GAP = 8.0, 5.0
# In heights: from middle to middle of the digits of a number, and between their sizes.
DIGIT_PITCH, SAME_HEIGHT = 1.1, 1.25
VALUES = (EMPTY, *map(str, range(1, 1000)))
LEGIBLE = 0.3
# Low enough to keep the hairlines of a digit. Digits that run together are read as one number anyway.
THIN_INK = 0.3
# For a length that may be another, and for a list that may not be whole.
UNSURE = 0.6


@dataclass(frozen=True, eq=False)
class _Number:
    box: Floats
    chances: Floats
    """Of each of `VALUES`."""
    is_alone: bool
    """It is no letter of a word."""


@dataclass(frozen=True, eq=False)
class _List:
    entries: list[tuple[Ship, _Number]]
    box: Floats
    missed: int
    """Ships with no value, values with no ship, and values that are not whole."""

    @property
    def merit(self) -> float:
        return sum(2 + ship.length - bool(ship.rivals) for ship, _ in self.entries) - self.missed


def read_valued_ships(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    """Longest first."""
    view = look_round(pyramid, mesh, others, REACH, CELL_PIXELS)
    fleets = list(_fleets(view, max(mesh.height, mesh.width)))
    if not fleets:
        return BankReading()
    numbers = _numbers(view)
    lists: list[_List] = []
    found = filter(None, (_with_values(ships, boxes, numbers) for ships, boxes in fleets))
    for each in sorted(found, key=lambda each: -each.merit):
        if all(np.any(gaps(each.box[None], kept.box[None])) for kept in lists):
            lists.append(each)
    chosen = view.own([each.box for each in lists], FURTHEST)
    return BankReading() if chosen is None else _reading(view, lists[chosen], key)


def _reading(view: Surroundings, listed: _List, key: str) -> BankReading:
    """Any list has a best answer, so solving cannot show a misreading. Whatever is odd must be a doubt."""
    advice = ["Some ships or values could not be read. Check the ships."] * bool(listed.missed)
    if view.is_cut(listed.box, 0.4):
        advice.append("The ships run to the edge of the picture, so some may be missing.")
    entries: list[str] = []
    doubts: list[Doubt | None] = []
    for ship, number in sorted(listed.entries, key=lambda entry: -entry[0].length):
        value = VALUES[1 + int(number.chances[1:].argmax())]
        rivals = [f"{length}={value}" for length in ship.rivals if length.isdecimal()]
        trust = UNSURE if ship.rivals or (advice and not entries) else 1
        chances = {
            f"{ship.length}={VALUES[at]}": trust * float(number.chances[at]) for at in range(1, len(VALUES))
        }
        chances |= {rival: (1 - UNSURE) * max(chances.values()) / len(rivals) for rival in rivals}
        doubts.append(doubt_among(Entry(key, len(entries)), chances))
        entries.append(f"{ship.length}={value}")
    return BankReading({key: tuple(entries)}, tuple(filter(None, doubts)), tuple(advice))


def _fleets(view: Surroundings, longest: int) -> Iterator[tuple[list[Ship], Floats]]:
    """Groups of level or of upright ships that all differ in length, with the box of each ship."""
    for share in INK_SHARES:
        level = view.printed(share, within=0.4)
        for ink, printed, axes in ((view.ink, level, [0, 1, 2, 3]), (view.ink.T, level.T, [1, 0, 3, 2])):
            hulls, _ = find_hulls(ink, np.ascontiguousarray(printed), view.cell)
            for members in drawn_alike(hulls, SHIP_GAP) if hulls else ():
                # The edge of the sheet may pass for a ship, but a very long one.
                ships = [s for s in ships_of([hulls[index] for index in members]) if s.length <= longest]
                if len({ship.length for ship in ships}) == len(ships) > 1:
                    yield ships, np.array([box_round([h.box for h in ship.hulls])[axes] for ship in ships])


def _numbers(view: Surroundings) -> list[_Number]:
    boxes = find_characters(view, THIN_INK)
    heights, middles = boxes[:, 3] - boxes[:, 1], (boxes[:, :2] + boxes[:, 2:]) / 2
    across, down = np.abs(middles[:, None] - middles).T / heights
    linked = (across < DIGIT_PITCH) & (down < 0.2) & (heights[:, None] < SAME_HEIGHT * heights)
    words = [box_round(boxes[word]) for word in groups(linked & linked.T)] if len(boxes) else []
    inks = [cut(view.ink, box, max(1, round(0.08 * (box[3] - box[1])))) for box in words]
    inks = [np.maximum(own - np.quantile(own, 0.1), 0) for own in inks]
    read = token_chances(read_patches([patch(own, ink_box(own)) for own in inks]), VALUES)
    is_number = read.fit[0] * read.chances[0, :, 1:].max(axis=-1) > LEGIBLE
    spans = np.reshape(words, (-1, 4))
    is_alone = (0.3 * (spans[:, 3] - spans[:, 1]) < np.hypot(*gaps(spans, spans[~is_number])).T).all(axis=0)
    return [_Number(words[at], read.chances[0, at], is_alone[at]) for at in np.flatnonzero(is_number)]


def _with_values(ships: Sequence[Ship], boxes: Floats, numbers: Sequence[_Number]) -> _List | None:
    """From the side on which most ships have a number, and then the side on which it stands nearest."""
    if not numbers:
        return None
    places, beam = np.array([number.box for number in numbers]), ships[0].hulls[0].beam
    apart = np.stack(gaps(boxes, places), axis=-1) / beam
    offsets = (places[:, :2] + places[:, 2:])[None] - (boxes[:, :2] + boxes[:, 2:])[:, None]
    is_free = apart.any(axis=-1).all(axis=0)
    # A blurred equals sign passes for a number, but is lower than the one beside it.
    heights, (across, down) = places[:, 3] - places[:, 1], gaps(places, places)
    is_free &= ~(
        is_free & (down == 0) & (across < 1.5 * heights) & (heights > SAME_HEIGHT * heights[:, None])
    ).any(axis=1)
    ways = []
    for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1)):
        is_in_line = is_free & (apart[..., 1 - axis] == 0) & (sign * offsets[..., axis] > 0)
        cost = np.where(is_in_line & (apart[..., axis] < VALUE_GAP), apart[..., axis], np.inf)
        nearest = enumerate(cost.argmin(axis=1).tolist())
        pairs = [(s, n) for s, n in nearest if cost[s, n] < np.inf and cost[:, n].argmin() == s]
        ways.append((-len(pairs), sum(cost[pair] for pair in pairs), pairs))
    pairs = min(ways)[2]
    if len(pairs) < 2:
        return None
    used = [number for _, number in pairs]
    is_like = np.abs(np.log(heights / np.median(heights[used]))) < np.log(SAME_HEIGHT)
    box = box_round(np.vstack([boxes, places[used]]))
    spare = is_free & is_like & (np.hypot(*gaps(box[None], places))[0] < VALUE_GAP * beam)
    spare &= [number.is_alone for number in numbers]
    spare[used] = False
    missed = len(ships) - len(pairs) + int(spare.sum() + (~is_like[used]).sum())
    return _List([(ships[s], numbers[n]) for s, n in pairs], box, missed)
