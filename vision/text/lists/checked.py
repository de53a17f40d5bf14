"""Reads the words that are listed round a board."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import compress

import numpy as np

from solver.puzzle.puzzle import Entry
from vision.arrays import Floats
from vision.input.page import TextLine
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, project
from vision.read.banks.reading import BankReading
from vision.text import tesseract
from vision.text.lists.columns import (
    Column,
    are_alike,
    fitting_slots,
    hidden_in_grid,
    in_reading_order,
    stack,
)
from vision.text.lists.entries import Line, parse_line
from vision.text.lists.matching import LetterGrid
from vision.text.lists.phrases import Phrase, apart, cutting, find_phrases, shows_through
from vision.text.lists.slips import Readings, settle_filled, settle_hidden
from vision.text.lists.view import View, view_round

NO_TESSERACT = (
    f"the word list cannot be read without Tesseract ({tesseract.install_line()}); "
    "install it, or type the words in"
)
NO_LIST = "no list of words was found by the board; if the picture does not show it, type the words in"

# Letter height in pixels, and sharpening. Tesseract's slips change with both, so further looks expose them.
FIRST_LOOK = (26, 0.7)
FURTHER_LOOKS = ((19, 0.0), (34, 2.0))
# A text layer with no more lines than this is a stamp or a footer on a picture of the page.
_FEWEST_TYPESET = 3
_DIRECTIONS = ("across", "down")

IsFound = Callable[[str], bool]


def read_word_lists(
    pyramid: Pyramid,
    layer: Sequence[TextLine],
    mesh: Mesh,
    others: Sequence[Mesh],
    keys: Sequence[str],
    *,
    letters: LetterGrid | None = None,
    slots: Mapping[int, int] | None = None,
) -> BankReading:
    """The lists of the upright board `mesh`, and not those of `others`, with any repairs already made.

    `letters` is a grid that hides the words. `slots` counts, by length, the places where they are written.
    """
    view = view_round(pyramid, mesh)
    boards = [view.box_of(board) for board in (mesh, *others)]
    everything = _from_layer(view, layer, boards)
    if not (is_typeset := len(everything) > _FEWEST_TYPESET):
        everything = read_lines(view, find_phrases(view, boards), [FIRST_LOOK])[0]
        if tesseract.fault():
            return BankReading(advice=(NO_TESSERACT,))
    is_found = cache(letters.holds) if letters else None
    headings = _headings(everything, keys) if is_found is None else {}
    lines = [line for line in everything if line not in headings and _may_be_listed(line, is_found)]
    columns = _own(stack(lines), boards, is_found, slots)
    listed = [line for column in in_reading_order(columns) for line in column.listed]
    if is_found is not None:
        faint = shows_through(view, [line.phrase for line in listed])
        listed = [
            line
            for line, is_faint in zip(listed, faint, strict=True)
            if not is_faint or (len(line.spelling) > 2 and is_found(line.spelling))
        ]
    if not listed and is_typeset:
        # The list may be part of a picture among the PDF's text.
        return read_word_lists(pyramid, (), mesh, others, keys, letters=letters, slots=slots)
    if not listed:
        return BankReading(advice=(NO_LIST,))
    missed = _missed(view, listed, [line for line in everything if line not in headings], is_found)
    listed += [line for line in missed if is_found is not None and line.entries and is_found(line.spelling)]
    left_out = ", ".join(
        f'"{line.text}"' if line.text else "an illegible line" for line in missed if line not in listed
    )

    banks: dict[str, list[Readings]] = {}
    for line, entries in zip(listed, _entries(view, listed, is_found), strict=True):
        banks.setdefault(_key(line, headings, keys), []).extend(entries)
    places = [Entry(key, number) for key, entries in banks.items() for number in range(len(entries))]
    readings = [entry for entries in banks.values() for entry in entries]
    if letters is None:
        settled = settle_filled(places, readings, Counter(slots or {}))
    else:
        settle = partial(settle_hidden, is_found=letters.holds, near=letters.near_words)
        settled = list(map(settle, places, readings))
    words = dict(zip(places, (word for word, _ in settled), strict=True))
    return BankReading(
        {key: tuple(word for at, word in words.items() if at.bank == key) for key in banks},
        tuple(doubt for _, doubt in settled if doubt is not None),
        (f"this print stands among the listed words, but was left out: {left_out}",) if left_out else (),
    )


def _from_layer(view: View, layer: Sequence[TextLine], boards: Sequence[Floats]) -> list[Line]:
    """The lines of a PDF's text layer that the picture shows too."""
    lines = []
    for line in layer:
        box = (
            np.sort(project(view.from_picture, np.reshape(line.box, (2, 2))), axis=0)
            .ravel()
            .round()
            .astype(int)
        )
        left, top, right, bottom = box.clip(0)
        rows = np.flatnonzero(view.ink[top:bottom, left:right].max(axis=1, initial=0) > 0.2)
        if len(rows) and all(apart(np.tile((box[:2] + box[2:]) / 2, 2), board) for board in boards):
            phrase = Phrase(np.array([(left, top + rows[0], right, top + rows[-1] + 1)]))
            lines.append(parse_line(phrase, [tesseract.Word(word, 1.0) for word in line.text.split()]))
    return lines


def _missed(
    view: View, listed: Sequence[Line], lines: Sequence[Line], is_found: IsFound | None
) -> list[Line]:
    """Print of the list's size that stands among its words, or next to them and is in the grid."""
    whole = Column(tuple(listed))

    def belongs(line: Line) -> bool:
        distance = apart(line.box, whole.box) / whole.size
        is_hidden = is_found is not None and len(line.spelling) > 3 and is_found(line.spelling)
        return distance == 0 or (is_hidden and distance < 20 and line.box[3] > whole.box[1])

    rest = [line for line in lines if line not in listed and not line.is_group_heading]
    rest = [line for line in rest if are_alike(line.size, whole.size) and belongs(line)]
    return list(compress(rest, ~shows_through(view, [line.phrase for line in (*rest, *listed)])))


def read_lines(view: View, phrases: Sequence[Phrase], looks: Sequence[tuple[int, float]]) -> list[list[Line]]:
    """For each look, a line for each phrase."""
    read = iter(tesseract.read_words([cutting(view, phrase, *look) for look in looks for phrase in phrases]))
    return [[parse_line(phrase, next(read)) for phrase in phrases] for _ in looks]


def _may_be_listed(line: Line, is_found: IsFound | None) -> bool:
    if line.is_group_heading:
        return True
    return bool(line.entries) and (not line.is_aside or (is_found is not None and is_found(line.spelling)))


def _own(
    columns: Sequence[Column],
    boards: Sequence[Floats],
    is_found: IsFound | None,
    slots: Mapping[int, int] | None,
) -> list[Column]:
    if is_found is not None and (hidden := hidden_in_grid(columns, is_found)):
        return hidden
    nearest = [c for c in columns if apart(c.box, boards[0]) <= min(apart(c.box, board) for board in boards)]
    # A puzzle and its solution may share one list.
    return fitting_slots(nearest, slots) or fitting_slots(columns if slots else [], slots)


def _headings(lines: Sequence[Line], keys: Sequence[str]) -> dict[Line, str]:
    """Across and Down, when both are there: either alone is just a word of the list."""
    found = {line: key for line in lines if (key := line.spelling.lower()) in _DIRECTIONS and key in keys}
    return found if len(set(found.values())) == len(_DIRECTIONS) else {}


def _key(line: Line, headings: Mapping[Line, str], keys: Sequence[str]) -> str:
    if not headings:
        return next((key for key in keys if key not in _DIRECTIONS), keys[0])

    def remoteness(heading: Line) -> tuple[bool, bool, float]:
        """A heading rules what lies under it and to its right."""
        below, rightward = heading.box[1] > line.box[1], heading.box[0] > line.box[2]
        return bool(below), bool(rightward), apart(heading.box, line.box)

    return headings[min(headings, key=remoteness)]


def _entries(view: View, lines: Sequence[Line], is_found: IsFound | None) -> list[list[Readings]]:
    """The entries on each line. Lines that the grid does not bear out are looked at again."""
    unsure = [
        line
        for line in lines
        if line.confidence < 1
        and (is_found is None or not all(is_found(t) for t, _ in _parts(line, is_found)))
    ]
    further = read_lines(view, [line.phrase for line in unsure], FURTHER_LOOKS)
    again = dict(zip(unsure, zip(*further, strict=True), strict=True))
    entries = []
    for line in lines:
        looks = [_parts(look, is_found) for look in (line, *again.get(line, ()))]
        count = Counter(len(look) for look in looks if look).most_common(1)[0][0]
        entries.append(
            [Readings(same) for same in zip(*(look for look in looks if len(look) == count), strict=True)]
        )
    return entries


def _parts(line: Line, is_found: IsFound | None) -> list[tuple[str, float]]:
    """Words parted only by spaces are one entry, unless the grid holds them apart."""
    parts = []
    for entry in line.entries:
        whole = "".join(word.text for word in entry)
        found = sum(len(word.text) > 2 and is_found(word.text) for word in entry) if is_found else 0
        if found >= max(2, len(entry) / 2) and is_found and not is_found(whole):
            parts += [(word.text, word.confidence) for word in entry if len(word.text) > 1]
        else:
            parts.append((whole, min(word.confidence for word in entry)))
    return parts
