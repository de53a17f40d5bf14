"""Reads the set of dominoes, or of ordered pairs, that is drawn or listed beside a board."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

import numpy as np
import scipy

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import Entry
from vision.arrays import Floats
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.patches import ink_box, patch, read_patches
from vision.read.banks.characters import cut
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round, reading_order
from vision.read.banks.tiles import DIGITS, Tile, drawn_tiles, listed_tiles
from vision.read.doubts import doubt_among

# In cells.
REACH, FURTHEST = 14, 4.0
CELL_PIXELS = 48
# In heights of a tile or of a line of text.
TILE_GAP, TEXT_GAP = 1.6, 3.5
MIN_TILES = 3
# Any digit may be misread this often, however sure the model is.
MISREAD = 2e-4
# What looks like no digit may be each of them by this share.
NO_DIGIT = 0.02
# The share of a half, from each side, that is left out for a closer look, and what that look leaves open.
INSET, LEFT_OPEN = 0.17, 1e-3
# Log-likelihoods: what overruling the board's tally costs for each digit, and how far the tiles may speak
# against the full set before it is given up. Nearly all printed sets that have its tally are the full set.
AGAINST_TALLY, FULL_SET_WORTH = 6.0, 6.0
# With more of the set unseen or illegible than these shares, it is not read.
MAX_UNSEEN, MAX_UNSURE = 0.25, 0.35
UNREADABLE = "The dominoes beside the board could not be made out. Check the set, or type it in."
PAIRS_UNREADABLE = "The pairs beside the board could not be made out. Type them in."

Pair = tuple[int, int]


def read_pairs(
    pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str, tally: Mapping[str, int]
) -> BankReading:
    """Entries such as `1-3`, in reading order. An entry that was settled holds its doubt's `repaired_to`."""
    view = look_round(pyramid, mesh, others, REACH, CELL_PIXELS)
    counts = np.array([tally.get(str(digit), 0) for digit in range(DIGITS)])
    reading = BankReading()
    for find, gap in ((drawn_tiles, TILE_GAP), (listed_tiles, TEXT_GAP)):
        tiles = _own_set(view, find(view), gap, int(counts.sum()) // 2, must_be_digits=find is listed_tiles)
        if tiles:
            reading = settle_pairs(np.array([tile.chances for tile in tiles]), counts, key)
        if reading.banks:
            break
    return reading


def read_ordered_pairs(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    """Pairs that cover the board, each as printed. The board has no digits to check them against."""
    reading = _ordered_pairs(look_round(pyramid, mesh, others, REACH, CELL_PIXELS), mesh, key)
    if reading.advice and others:
        # Tiles in rows make a lattice, so one of the other boards may be this very list.
        alone = _ordered_pairs(look_round(pyramid, mesh, (), REACH, CELL_PIXELS), mesh, key)
        return reading if alone.advice else alone
    return reading


def _ordered_pairs(view: Surroundings, mesh: Mesh, key: str) -> BankReading:
    size = mesh.height * mesh.width // 2
    tiles = drawn = _own_set(view, drawn_tiles(view), TILE_GAP, size, must_be_digits=False)
    if len(drawn) != size:
        listed = _own_set(view, listed_tiles(view), TEXT_GAP, size, must_be_digits=True)
        tiles = min(drawn, listed, key=lambda tiles: abs(len(tiles) - size))
    if not tiles or len(tiles) < (1 - MAX_UNSEEN) * size:
        return BankReading(advice=(PAIRS_UNREADABLE,))
    seen = _closer_look(view, tiles) if tiles is drawn else np.array([tile.chances for tile in tiles])
    chances = seen + MISREAD + NO_DIGIT * np.maximum(1 - seen.sum(axis=-1, keepdims=True), 0)
    chances /= chances.sum(axis=-1, keepdims=True)
    entries = tuple(_entry(pair, ordered=True) for pair in chances.argmax(axis=-1).tolist())
    doubts = (_doubt(Entry(key, n), halves, entries[n], ordered=True) for n, halves in enumerate(chances))
    advice = f"{len(entries)} pairs were seen, and the board has room for {size}. Check the list."
    return BankReading({key: entries}, tuple(filter(None, doubts)), (advice,) if len(tiles) != size else ())


def _closer_look(view: Surroundings, tiles: Sequence[Tile]) -> Floats:
    """The chances of drawn tiles, with each digit also cut out of its frame and read alone."""
    patches = []
    for tile in tiles:
        ink = cut(view.ink, tile.box)
        for half in np.array_split(ink, 2, axis=int(ink.shape[1] > len(ink))):
            down, across = (round(INSET * side) for side in half.shape)
            inside = half[down:-down, across:-across].astype(np.float32)
            inside -= np.quantile(inside, 0.3)
            patches.append(patch(inside, ink_box(inside)))
    glyphs = read_patches(patches)
    alone = glyphs.units[0, :, :DIGITS].reshape(-1, 2, DIGITS)
    # The two looks are not independent, so together they count for less than two.
    both = ((alone + LEFT_OPEN) * (np.array([tile.chances for tile in tiles]) + LEFT_OPEN)) ** 0.75
    return np.asarray(both / both.sum(axis=-1, keepdims=True))


def _own_set(
    view: Surroundings, tiles: list[Tile], gap: float, size: int, must_be_digits: bool
) -> list[Tile]:
    if must_be_digits:
        tiles = [tile for tile in tiles if tile.chances.sum() > 0.7]
    if not tiles:
        return []
    boxes = np.array([tile.box for tile in tiles])
    sides = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) if not must_be_digits else boxes[:, 3] - boxes[:, 1]
    alike = np.abs(np.log(sides[:, None] / sides)) < np.log(1.3)
    apart = np.hypot(*gaps(boxes, boxes)) / sides
    chosen: list[int] = []
    # Sets may stand close to each other, or be widely spaced: the spacing that gives the right size wins.
    for spacing in (gap, 0.6 * gap, 2 * gap):
        sets = [
            group for group in groups(alike & (apart < spacing)) if len(group) >= max(MIN_TILES, size / 5)
        ]
        own = view.own([box_round(boxes[group]) for group in sets], FURTHEST)
        if own is not None and (not chosen or abs(len(sets[own]) - size) < abs(len(chosen) - size)):
            chosen = sets[own]
    return [tiles[chosen[index]] for row in reading_order(boxes[chosen]) for index in row] if chosen else []


def settle_pairs(seen: Floats, counts: Floats, key: str) -> BankReading:
    """The set, from the chances (tile, half, digit) as seen and the number of each digit on the board."""
    size = int(counts.sum()) // 2
    chances = seen + MISREAD + NO_DIGIT * np.maximum(1 - seen.sum(axis=-1, keepdims=True), 0)
    chances = chances * np.where(counts > 0, 1, 0.02)
    chances /= chances.sum(axis=-1, keepdims=True)
    unsure = (chances.max(axis=-1) < 0.6).mean()
    if not (1 - MAX_UNSEEN) * size <= len(seen) <= size + 1 or unsure > MAX_UNSURE:
        return BankReading(advice=(UNREADABLE,))
    costs = -np.log(chances)
    settled = _by_tally(costs, counts)
    cost = float(np.take_along_axis(costs, np.array(settled)[..., None], axis=-1).sum())
    full = _as_full_set(costs, counts, cost + FULL_SET_WORTH)
    if full is not None:
        settled = full
    elif len(settled) < size:
        spare = list(
            (Counter(dict(enumerate(counts.tolist()))) - Counter(np.ravel(settled).tolist())).elements()
        )
        if len(spare) != 2:
            return BankReading(advice=(UNREADABLE,))
        settled.append((spare[0], spare[1]))
    entries = tuple(_entry(pair) for pair in settled)
    doubts = [_doubt(Entry(key, n), halves, entries[n]) for n, halves in enumerate(chances)]
    doubts += [Doubt(Entry(key, n), entries[n], 0.5) for n in range(len(seen), len(entries))]
    advice = []
    if len(entries) > len(seen):
        advice.append("Some dominoes of the set were not seen, and were worked out from the board's numbers.")
    if not np.array_equal(np.bincount(np.ravel(settled), minlength=DIGITS), counts):
        advice.append("The dominoes and the board do not show the same numbers, so one of them is misread.")
    return BankReading({key: entries}, tuple(filter(None, doubts)), tuple(advice))


def _entry(pair: Pair, ordered: bool = False) -> str:
    return "-".join(map(str, pair if ordered else sorted(pair)))


def _by_tally(costs: Floats, counts: Floats) -> list[Pair]:
    """Deals the board's digits out to the halves. The board may be misread, so a clear half may refuse."""
    halves, pool = costs.reshape(-1, DIGITS), np.repeat(np.arange(DIGITS), counts)
    refusals = np.repeat(halves.min(axis=1, keepdims=True) + AGAINST_TALLY, len(halves), axis=1)
    dealt = scipy.optimize.linear_sum_assignment(np.hstack([halves[:, pool], refusals]))[1]
    digits = [int(pool[n] if n < len(pool) else half.argmin()) for n, half in zip(dealt, halves, strict=True)]
    return list(zip(digits[::2], digits[1::2], strict=True))


def _as_full_set(costs: Floats, counts: Floats, limit: float) -> list[Pair] | None:
    """Each tile as a different one of the full set, and then those unseen, if that costs little enough."""
    numbers = np.flatnonzero(counts > 1).tolist()
    full = list(combinations_with_replacement(numbers, 2))
    if len(full) != counts.sum() // 2 or len(full) < len(costs):
        return None
    low, high = np.array(full).T
    table = np.minimum(costs[:, 0, low] + costs[:, 1, high], costs[:, 0, high] + costs[:, 1, low])
    tiles, places = scipy.optimize.linear_sum_assignment(table)
    misread = np.abs(counts[numbers] - len(numbers) - 1).sum() / 2
    if table[tiles, places].sum() > limit or (misread and len(costs) < len(full)):
        return None
    return [full[place] for place in places] + [pair for n, pair in enumerate(full) if n not in places]


def _doubt(place: Entry, halves: Floats, settled: str, ordered: bool = False) -> Doubt | None:
    chances: dict[str, float] = {}
    for (first, second), chance in np.ndenumerate(np.outer(*halves)):
        entry = _entry((first, second), ordered)
        chances[entry] = chances.get(entry, 0) + float(chance)
    return doubt_among(place, chances, settled)
