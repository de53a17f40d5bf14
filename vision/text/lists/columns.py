"""Stacks lines of print into columns, and picks the columns that are a board's list."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.flat import box_round, groups
from vision.text.lists.entries import Line
from vision.text.lists.phrases import apart

# In heights of a capital.
_ALIGNED, _WIDEST_LEADING = 0.8, 4.2
_SIZE_RATIO = 1.35
# A column's lines are evenly spaced. A gap this many times its usual one ends it.
_BREAK = 1.6
# Three letters turn up in a grid by luck, and prose is full of short words.
_TELLING_LENGTH = 4
_MIN_FOUND_SHARE = 0.34
_MIN_CONFIDENCE = 0.5


@dataclass(frozen=True, eq=False)
class Column:
    lines: tuple[Line, ...]
    """From the top."""

    @cached_property
    def box(self) -> Floats:
        return box_round([line.box for line in self.lines])

    @cached_property
    def size(self) -> float:
        return float(np.median([line.size for line in self.lines]))

    @cached_property
    def listed(self) -> list[Line]:
        return [line for line in self.lines if not line.is_group_heading and line.entries]

    @property
    def is_legible(self) -> bool:
        return bool(self.listed) and np.median([line.confidence for line in self.listed]) > _MIN_CONFIDENCE

    @property
    def is_specks(self) -> bool:
        """Tesseract makes pairs of letters of any texture."""
        return all(len(line.spelling) < 3 for line in self.lines)

    @property
    def is_prose(self) -> bool:
        return sum(line.is_prose for line in self.lines) > 0.3 * len(self.lines)


def stack(lines: Sequence[Line]) -> list[Column]:
    if not lines:
        return []
    left, top, right, bottom = np.array([line.box for line in lines], float).T
    sizes = np.array([line.size for line in lines])
    size = np.minimum.outer(sizes, sizes)
    shift = np.min([np.abs(np.subtract.outer(x, x)) for x in (left, right, (left + right) / 2)], axis=0)
    drop = np.abs(np.subtract.outer(top + bottom, top + bottom)) / 2
    linked = (shift < _ALIGNED * size) & (drop < _WIDEST_LEADING * size)
    linked &= np.maximum.outer(sizes, sizes) < _SIZE_RATIO * size
    columns = []
    for members in map(np.array, groups(linked)):
        members = members[np.argsort((top + bottom)[members])]
        drops = np.diff((top + bottom)[members])
        breaks = np.flatnonzero(drops > _BREAK * np.median(drops if len(drops) else 0)) + 1
        columns += [Column(tuple(lines[n] for n in part)) for part in np.split(members, breaks)]
    return columns


def hidden_in_grid(columns: Sequence[Column], is_found: Callable[[str], bool]) -> list[Column]:
    """Columns of words that the grid holds, and whatever is set with them, found or not."""

    def evidence(column: Column) -> int:
        # The words of an entry may be hidden together or apart.
        spellings = [
            ["".join(word.text for word in entry), *(word.text for word in entry)]
            for line in column.listed
            for entry in line.entries
        ]
        telling = [[text for text in texts if len(text) >= _TELLING_LENGTH] for texts in spellings]
        found = sum(len(set(filter(is_found, texts))) for texts in telling)
        return found if found >= _MIN_FOUND_SHARE * sum(len(set(texts[1:])) for texts in telling) else 0

    scores = {column: evidence(column) for column in columns}
    found = [column for column in columns if scores[column]]
    if not found:
        return []
    size = max(found, key=lambda column: (scores[column], column.is_legible, -column.size)).size
    # A title may well be hidden in the grid too, but it stands alone and in other type.
    core = [
        column
        for column in found
        if (are_alike(column.size, size) and column.is_legible and _is_plausible(column, found))
        or scores[column] >= (2 if len(column.lines) > 1 else 3)
    ]
    # A smudge changes a line's size and margin, and so parts it from its column.
    core += [column for column in found if column not in core and any(_adjoins(column, c) for c in core)]
    return _with_neighbours(core, columns)


def _adjoins(column: Column, other: Column) -> bool:
    overlaps = column.box[0] < other.box[2] and other.box[0] < column.box[2]
    return bool(overlaps and column.size < 2 * other.size and apart(column.box, other.box) < 2 * other.size)


def fitting_slots(columns: Sequence[Column], slots: Mapping[int, int] | None) -> list[Column]:
    """The columns in one type that best supply the slots; without slots, those with the most entries."""
    columns = [column for column in columns if column.is_legible and not column.is_prose]

    def worth(group: Sequence[Column]) -> float:
        lengths = Counter(
            sum(len(word.text) for word in entry)
            for c in group
            for line in c.listed
            for entry in line.entries
        )
        if not slots:
            return lengths.total()
        return (lengths & Counter(slots)).total() - 0.5 * (lengths - Counter(slots)).total()

    blocks = [_with_neighbours([column], columns) for column in columns if len(column.lines) > 1]
    chosen = max(blocks, key=worth, default=[])
    if slots and chosen:
        for group in sorted(blocks, key=worth, reverse=True):
            more = [column for column in group if column not in chosen]
            if more and are_alike(more[0].size, chosen[0].size) and worth([*chosen, *more]) > worth(chosen):
                chosen = [*chosen, *more]
    return chosen if worth(chosen) >= 2 else []


def in_reading_order(columns: Sequence[Column]) -> list[Column]:
    """Down each column, and then to the right."""
    bands: list[list[Column]] = []
    for column in sorted(columns, key=lambda column: column.box[0] + column.box[2]):
        if bands and (column.box[0] + column.box[2]) / 2 < bands[-1][0].box[2]:
            bands[-1].append(column)
        else:
            bands.append([column])
    return [column for band in bands for column in sorted(band, key=lambda column: column.box[1])]


def are_alike(size: float, other: float) -> bool:
    return max(size, other) < _SIZE_RATIO * min(size, other)


def _is_plausible(column: Column, found: Sequence[Column]) -> bool:
    return (
        len(column.lines) > 1
        or sum(are_alike(other.size, column.size) for other in found) > 3
        or (len(found) == 1 and len(column.lines[0].spelling) > 12)
        or any(other is not column and _level(column, other) for other in found)
    )


def _level(column: Column, other: Column) -> bool:
    return bool(abs(column.box[1] - other.box[1]) < other.size and are_alike(column.size, other.size))


def _with_neighbours(core: Sequence[Column], columns: Sequence[Column]) -> list[Column]:
    """Adds columns in the same type that start level with one of the list's, or carry one on."""
    chosen = list(core)
    for member in chosen:
        for column in columns:
            if column in chosen or column.is_prose or not are_alike(column.size, member.size):
                continue
            distance = apart(column.box, member.box) / member.size
            beside = _level(column, member) and distance < 20
            under = abs(column.box[0] - member.box[0]) < _ALIGNED * member.size and distance < 5
            carries_on = under and len(column.lines) > 1
            if (beside or carries_on) and column.is_legible and not column.is_specks:
                chosen.append(column)
    return chosen
