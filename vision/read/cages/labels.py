"""Reads the label in the corner of a cage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import prod
from string import digits

import numpy as np

from vision.arrays import Floats
from vision.network import outputs as out
from vision.network.model import Glyphs
from vision.network.patches import Box, patch, read_patches
from vision.read.cages.cutting import cut_out

# The odds on a label that no digits in its cage can make, and on one with no sign among labels with signs.
_IMPOSSIBLE, _UNSIGNED = 1e-4, 0.02
# Few setters subtract or divide in a cage of more than two cells.
_RARE = 0.1
_TRIED = 4
"""Of each digit's likeliest readings."""
# In heights: the room that a digit may take. A sign takes about as much.
_PITCHES = (0.55, 1.05)
# In heights: the widest character. And the odds on a text that is too short to fill its label with such.
_WIDEST, _TOO_SHORT = 0.85, 0.02
_TWINS = {"0": "Oo", "1": "Il"}

Choices = list[tuple[float, str]]


def read_labels(tiles: Floats, sizes: Sequence[int], side: int, *, signed: bool) -> list[dict[str, float]]:
    """The chances of each label's texts. `sizes` are the cages', on a board with this many rows."""
    cuttings = cut_out(tiles, signed)
    looks = [(n, boxes) for n, (ink, box) in enumerate(cuttings) for boxes in _partings(ink, box, signed)]
    glyphs = read_patches([_alone(cuttings[n][0], box) for n, boxes in looks for box in boxes])
    lasts = np.cumsum([len(boxes) for _, boxes in looks]) - 1
    is_bare = np.equal(out.OPERATIONS, "")
    are_signed = signed and glyphs.operation[0, lasts, 0].mean() < 0.6
    labels: list[dict[str, float]] = [defaultdict(float) for _ in cuttings]
    for (n, boxes), last in zip(looks, lasts, strict=True):
        signs = glyphs.operation[0, last] * np.where(
            is_bare, _UNSIGNED if are_signed and sizes[n] > 1 else 1, signed
        )
        for (chance, number), (odds, sign) in product(
            _numbers(glyphs, last, len(boxes)), _likeliest(signs, out.OPERATIONS)
        ):
            usual = _likelihood(int(number), sign if signed else "+", sizes[n], side)
            left, top, right, bottom = cuttings[n][1]
            # Blur runs two digits together, but leaves them wider than one.
            is_short = right - left > _WIDEST * (bottom - top) * len(number + sign)
            labels[n][number + sign] += chance * odds * usual * (_TOO_SHORT if is_short else 1)
    totals = (sum(label.values()) + 1e-9 for label in labels)
    return [
        {text: chance / total for text, chance in label.items()}
        for label, total in zip(labels, totals, strict=True)
    ]


def _partings(ink: Floats, box: Box, signed: bool) -> Iterator[list[Box]]:
    """The label whole, and with its leading digits cut off singly, since a long one is read very small."""
    yield [box]
    left, top, right, bottom = box
    darkness, columns = ink.sum(axis=0) / (ink.sum(axis=0).max() + 1e-9), np.arange(ink.shape[1])
    for count in (2, 3, 4, 5):
        pitch = (right - left) / (count + signed)
        if _PITCHES[0] < pitch / (bottom - top) < _PITCHES[1]:
            cuts = (
                (darkness + 4 * ((columns - left) / pitch - n) ** 2).argmin() + 0.5 for n in range(1, count)
            )
            yield [(start, top, stop, bottom) for start, stop in pairwise((left, *map(float, cuts), right))]


def _alone(ink: Floats, box: Box) -> Floats:
    columns = np.arange(ink.shape[1]) + 0.5
    return patch(ink * ((columns > box[0] - 1) & (columns < box[2] + 1)), box)


def _numbers(glyphs: Glyphs, last: int, count: int) -> Choices:
    """What the `count` patches up to `last` spell."""
    if count == 1:
        leading = (glyphs.thousands, glyphs.hundreds, glyphs.tens)
        places = [*(_likeliest(head[0, last], out.LEADING_DIGITS) for head in leading), _digit(glyphs, last)]
    else:
        places = [_digit(glyphs, n, alone=True) for n in range(last - count + 1, last + 1)]
    spelt = ((prod(chance for chance, _ in each), [text for _, text in each]) for each in product(*places))
    # Only the leading places may be empty.
    numbers = ((chance, "".join(texts)) for chance, texts in spelt if texts == sorted(texts, key=bool))
    return [(chance, number) for chance, number in numbers if number[0] != "0"]


def _digit(glyphs: Glyphs, index: int, *, alone: bool = False) -> Choices:
    """Cut out singly, a 0 may as well be an O, and a 1 an l."""
    units = dict(zip(out.LAST_CHARACTERS, glyphs.units[0, index], strict=True))
    chances = np.array(
        [units[digit] + sum(map(units.__getitem__, _TWINS.get(digit, ""))) for digit in digits]
    )
    return _likeliest(chances * (glyphs.tens[0, index, 0] if alone else 1), digits)


def _likeliest(chances: Floats, texts: Sequence[str]) -> Choices:
    return sorted(zip(chances.tolist(), texts, strict=True))[-_TRIED:]


def _likelihood(number: int, sign: str, size: int, side: int) -> float:
    if not _can_be(number, sign, size, side):
        return _IMPOSSIBLE
    return _RARE if sign in ("-", "/") and size > 2 else 1.0


def _can_be(number: int, sign: str, size: int, side: int) -> bool:
    """Whether that many digits up to `side` can give the number by the operation."""
    if size == 1:
        return number <= side
    if size == 2 and number == 1 and sign in ("x", "/"):
        return False
    is_product = number <= side**size and prod(range(1, side + 1)) ** size % number == 0
    ways = {"+": size < number < size * side, "-": number < side, "/": number <= side, "x": is_product}
    return bool(ways.get(sign, any(ways.values())))
