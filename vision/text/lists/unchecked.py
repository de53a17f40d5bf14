"""Reads a list of words, or of crossing pairs, that nothing on the board can bear out.

A word that is misread or left out here makes another puzzle, so each is read in two independent ways.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Entry
from vision.arrays import Floats
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, project
from vision.read.banks.reading import BankReading
from vision.read.doubts import MAX_ALTERNATIVES
from vision.text import tesseract
from vision.text.lists.checked import FIRST_LOOK, FURTHER_LOOKS, NO_LIST, NO_TESSERACT, read_lines
from vision.text.lists.columns import Column, are_alike, in_reading_order, stack
from vision.text.lists.entries import Line, capitals
from vision.text.lists.phrases import apart, find_phrases, shows_through
from vision.text.lists.spelling import AT, Spelling, spell
from vision.text.lists.view import View, view_round

CUT_OFF = "the list of words runs up to the edge of the picture, so check that none is missing"
DOUBT_BELOW, MIN_ALTERNATIVE = 0.95, 1e-3
# In Tesseract's confidence: what a look counts for at least, and a spelling that no look gave.
_FAINTEST_VOTE, _UNSEEN_VOTE = 0.2, 0.01
# The network is the weaker reader of words, so it may speak only this loudly, in log-odds.
_MOST_AGAINST = 4.0
# Tesseract makes these slips in every look alike, so this share of its vote goes to what may be meant.
_SLIPS, _SLIP_SHARE = {"U": ("LI", "II"), "I": ("J",)}, 0.15
# The score of a spelling with more letters than the word can be cut into.
_NO_CUTTING = -1e3
# Without it, as for small letters, Tesseract must be at least this confident.
_SURE_ALONE = 0.8
# In heights of a capital: the widest gutter between columns, and the widest gap down one.
_GUTTER, _LEADING = 14.0, 2.6
# And how far over or under a list a line that is hard to read may still be one of it.
_NEXT_LINE = 1.6
# Width over height, of a word such as IT.
_NARROWEST = 0.8
# The chance that an illegible line within a list is no entry, and that spaces part entries.
_STRAY, _PARTED = 0.3, 0.3
_AT_SIGNS = re.compile(r"\s*[@©®]+\s*")
_TAKEN_FOR_AT = "ABCDEGOQS"


def read_unchecked_list(
    pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str, crossings: bool
) -> BankReading:
    """The list of the upright board `mesh`. With `crossings`, each entry is two words and an @ between."""
    view = view_round(pyramid, mesh)
    boards = [view.box_of(board) for board in (mesh, *others)]
    lines = _listed(
        view, read_lines(view, find_phrases(view, boards, _NARROWEST), [FIRST_LOOK])[0], boards, crossings
    )
    if tesseract.fault():
        return BankReading(advice=(NO_TESSERACT,))
    further = read_lines(view, [line.phrase for line in lines], FURTHER_LOOKS)
    # Where most lines hold several words, the words are the entries.
    are_parted = 2 * sum(len(_texts(line, crossings, parted=True)) > 2 for line in lines) > len(lines)
    entries: list[str] = []
    doubts = []
    for looks in zip(lines, *further, strict=True):
        is_over_list = looks[0].may_be_heading and all(
            line.box[3] > looks[0].box[3] for line in lines if line is not looks[0]
        )
        for (read, chance), *rivals in _entries(view, looks, crossings, are_parted):
            if is_over_list:
                chance, rivals = chance / 2, [(EMPTY, 0.5), *rivals]
            if chance < DOUBT_BELOW:
                kept = tuple(rival for rival in rivals[:MAX_ALTERNATIVES] if rival[1] > MIN_ALTERNATIVE)
                doubts.append(Doubt(Entry(key, len(entries)), read, chance, kept))
            entries.append(read)
    if not entries:
        return BankReading(advice=(NO_LIST,))
    advice = (CUT_OFF,) if _is_cut(pyramid, view, Column(tuple(lines))) else ()
    return BankReading({key: tuple(entries)}, tuple(doubts), advice)


def _listed(view: View, lines: Sequence[Line], boards: Sequence[Floats], crossings: bool) -> list[Line]:
    """The largest block of like lines by this board, with any illegible ones that stand among them."""
    lines = [
        line for line in lines if (line.may_be_heading or not line.is_aside) and not line.is_group_heading
    ]
    columns = [
        column
        for column in stack(
            [line for line in lines if line.entries and (line.text.isupper() or not line.is_aside)]
        )
        if column.is_legible
        and not all(line.is_aside for line in column.lines)
        and (not column.is_prose or all(line.text.isupper() for line in column.lines))
        and apart(column.box, boards[0]) <= min(apart(column.box, board) for board in boards)
    ]

    def worth(block: Sequence[Column]) -> int:
        texts = [text for c in block for line in c.lines for text in _texts(line, crossings, parted=False)]
        return sum(AT in text if crossings else len(text) > 2 for text in texts)

    block = max((_block(column, columns) for column in columns), key=worth, default=[])
    if worth(block) < (1 if crossings else 2):
        return []
    whole = Column(tuple(line for column in block for line in column.lines))
    reach = whole.box + np.array([-1, -_NEXT_LINE, 1, _NEXT_LINE]) * whole.size
    among = [
        line
        for line in lines
        if line in whole.lines
        or (
            apart(line.box, reach) == 0
            and are_alike(line.phrase.height, whole.size)
            and _keeps_to(line, whole)
        )
    ]
    faint = shows_through(view, [line.phrase for line in among])
    among = [line for line, is_faint in zip(among, faint, strict=True) if not is_faint]
    return [line for column in in_reading_order(stack(among)) for line in column.lines]


def _block(first: Column, columns: Sequence[Column]) -> list[Column]:
    """The columns in the same type that stand beside each other, or carry each other on."""
    block = [first]
    for member in block:
        for column in columns:
            across, down = np.maximum(column.box[:2] - member.box[2:], member.box[:2] - column.box[2:])
            is_near = (down < 0 and across < _GUTTER * first.size) or (
                across < 0 and down < _LEADING * first.size
            )
            is_alike = are_alike(column.size, first.size) and _in_capitals(column) == _in_capitals(first)
            if is_near and is_alike and column not in block:
                block.append(column)
    return block


def _keeps_to(line: Line, whole: Column) -> bool:
    """A caption may stand close to a list, but it is legible, and seldom in the same case."""
    alone = Column((line,))
    return not alone.is_legible or len(line.spelling) < 4 or _in_capitals(alone) == _in_capitals(whole)


def _in_capitals(column: Column) -> bool:
    text = "".join(line.text for line in column.lines)
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))


def _is_cut(pyramid: Pyramid, view: View, whole: Column) -> bool:
    left, top, right, bottom = whole.box + np.array([-1, -1, 1, 1]) * whole.size / 2
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    return not pyramid.holds(project(np.linalg.inv(view.from_picture), corners)).all()


def _texts(line: Line, crossings: bool, parted: bool) -> list[str]:
    """The entries that one look saw. Unless `parted`, the words of an entry keep a space between them."""
    if crossings:
        text = _AT_SIGNS.sub(AT, line.text)
        pieces = re.split(r"[,;\s]+", text) if text.count(AT) > 1 else [text]
        return [entry for piece in pieces if len(entry := AT.join(map(capitals, piece.split(AT)))) > 2]
    entries = [[word.text for word in entry] for entry in line.entries]
    return [word for entry in entries for word in entry] if parted else list(map(" ".join, entries))


def _entries(
    view: View, looks: Sequence[Line], crossings: bool, are_parted: bool
) -> list[list[tuple[str, float]]]:
    """For each entry on one line, its spellings with their chances, the likeliest first."""
    seen = [(texts, look.confidence) for look in looks if (texts := _texts(look, crossings, are_parted))]
    count = Counter(len(texts) for texts, _ in seen).most_common(1)[0][0] if seen else 1
    # Words are spelt in capitals only, and the network would take a number or a comma for a letter.
    is_plain = count == 1 and not all(re.search(r"^\W*\d+[.)]|[,;]", look.text) for look in looks)
    is_plain &= not seen or _in_capitals(Column(tuple(looks)))
    spelling = spell(view, looks[0].phrase) if is_plain else None
    entries = []
    for place in range(count):
        votes = [(texts[place], confidence) for texts, confidence in seen if len(texts) == count]
        if chances := _weighed(votes, spelling, crossings):
            if len(votes) < 2:
                chances = {text: chance * (1 - _STRAY) for text, chance in chances.items()} | {EMPTY: _STRAY}
            best = max(chances.keys() - {EMPTY}, key=lambda text: (chances[text], text))
            spaced = [text for text, _ in votes if text != best and text.replace(" ", "") == best]
            if 2 * len(spaced) > len(votes):
                chances |= {best: chances[best] * (1 - _PARTED), spaced[0]: chances[best] * _PARTED}
            entries.append(sorted(chances.items(), key=lambda item: (item[0] != best, -item[1])))
    return entries


def _weighed(
    votes: Sequence[tuple[str, float]], spelling: Spelling | None, crossings: bool
) -> dict[str, float]:
    weights = dict.fromkeys(spelling.likeliest(int(crossings)) if spelling else (), _UNSEEN_VOTE)
    for text, confidence in votes:
        meant = _with_at(text) if crossings and AT not in text else [text.replace(" ", "")]
        for entry in meant:
            weights[entry] = weights.get(entry, 0) + max(confidence, _FAINTEST_VOTE) / len(meant)
    shape = f"[A-Z]{{2,}}{AT}[A-Z]{{2,}}" if crossings else "[A-Z]{2,}"
    weights = {text: weight for text, weight in weights.items() if re.fullmatch(shape, text)}
    sureness = 1.0
    if spelling is None:
        sureness = min(max((confidence for _, confidence in votes), default=0) / _SURE_ALONE, 1)
    elif weights:
        scores = np.maximum([spelling.score(text) for text in weights], _NO_CUTTING)
        odds = np.exp(np.maximum(scores - scores.max(), -_MOST_AGAINST))
        weights = {
            text: weight * float(odd) for (text, weight), odd in zip(weights.items(), odds, strict=True)
        }
        weights |= _slips(max(weights, key=lambda text: weights[text]), weights, spelling)
    return {text: sureness * weight / sum(weights.values()) for text, weight in weights.items()}


def _slips(best: str, weights: dict[str, float], spelling: Spelling) -> dict[str, float]:
    """More weight for what the best spelling may be a slip for: enough to raise a doubt, and no more."""
    meant = [
        best[:n] + letters + best[n + 1 :]
        for n, letter in enumerate(best)
        for letters in _SLIPS.get(letter, ())
    ]
    own = max(spelling.score(best), _NO_CUTTING)
    shares = {
        text: min(_SLIP_SHARE * np.exp(min(spelling.score(text) - own, _MOST_AGAINST)), 0.5) for text in meant
    }
    return {text: max(weights.get(text, 0), float(share) * weights[best]) for text, share in shares.items()}


def _with_at(text: str) -> list[str]:
    return [f"{text[:n]}{AT}{text[n + 1 :]}" for n, letter in enumerate(text) if letter in _TAKEN_FOR_AT]
