"""Reads a range of symbols printed near a board: A~C, A-D, (1-4) or ABC, boxed or not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase, digits

import numpy as np

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Entry
from vision.arrays import Floats
from vision.flat import box_round, gaps
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.outputs import LAST_CHARACTERS
from vision.read.banks.characters import find_characters, has_dash, read_characters
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round
from vision.read.doubts import DOUBT_BELOW

# In cells.
REACH, CLUE_REACH, FURTHEST = 5, 3, 3.5
CELL_PIXELS = 48
# Characters closer than this, middle to middle, are a word and not the clues of neighbouring lines.
WORD_PITCH = 0.8
BOX_PADDING = 0.25
# In heights of a character.
DASH_GAP, LETTER_GAP, LONE_GAP = 2.0, 1.1, 1.0
SAME_HEIGHT = 1.25
MIN_CHANCE, MIN_ALTERNATIVE = 0.05, 0.002
# "Puzzles 1-4" and a title with "ABC" in it are no ranges, so one amid other words is never sure.
AMID_WORDS = 0.7
SERIES = (ascii_uppercase, digits[1:])


@dataclass(frozen=True, eq=False)
class _Range:
    box: Floats
    series: str
    chances: Floats
    """Of each number of symbols, from 0."""
    dashed: bool
    alone: bool

    @property
    def rank(self) -> tuple[bool, bool]:
        return self.dashed and (self.alone or self.series.isalpha()), self.alone


def read_range(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    view = look_round(pyramid, mesh, others, REACH, CELL_PIXELS)
    most = max(mesh.height, mesh.width)
    found = _own(view, list(_ranges(view, most)), FURTHEST)
    if found is None:
        return BankReading()
    count = int(found.chances.argmax())
    symbols = found.series[:count]
    counts = np.arange(len(found.chances))
    # What the model left unexplained goes to the ranges that are a little longer or shorter.
    near = np.where((counts >= 2) & (counts <= most) & (counts != count), 0.3 ** np.abs(counts - count), 0)
    chances = found.chances / (found.chances.sum() + 0.1 * (1 - found.chances.sum()))
    chances = chances * (1 if found.alone else AMID_WORDS)
    chances = chances + (1 - chances.sum()) * near / max(near.sum(), 1e-9)
    if chances[count] >= DOUBT_BELOW:
        return BankReading({key: tuple(symbols)})
    rivals = [n for n in np.argsort(-chances).tolist() if n != count and chances[n] > MIN_ALTERNATIVE]
    longer = [(" ".join(found.series[count - 1 : n]) or EMPTY, n) for n in rivals if n >= count - 1]
    alternatives = tuple((token, float(chances[n])) for token, n in longer)
    doubts = [Doubt(Entry(key, count - 1), symbols[-1], float(chances[count]), alternatives)]
    # A still shorter range drops the entries before the last as well.
    for number in range(min(rivals, default=count), count - 1):
        shorter = float(chances[: number + 1].sum())
        doubts.append(Doubt(Entry(key, number), symbols[number], 1 - shorter, ((EMPTY, shorter),)))
    return BankReading({key: tuple(symbols)}, tuple(doubts))


def range_box(pyramid: Pyramid, mesh: Mesh) -> tuple[float, float, float, float] | None:
    """The top, left, bottom and right, in rows and columns, of a range close to the board and its frame."""
    view = look_round(pyramid, mesh, (), CLUE_REACH, CELL_PIXELS)
    found = _own(view, list(_ranges(view, max(mesh.height, mesh.width))), CLUE_REACH)
    if found is None:
        return None
    padded = found.box / view.cell + BOX_PADDING * np.array([-1, -1, 1, 1])
    left, top, right, bottom = (padded - view.reach - 0.5).tolist()
    return top, left, bottom, right


def _own(view: Surroundings, ranges: list[_Range], furthest: float) -> _Range | None:
    for rank in sorted({found.rank for found in ranges}, reverse=True):
        equals = [found for found in ranges if found.rank == rank]
        # A range heads its board, so it is taken as standing a little lower than it does.
        lowered = [found.box + np.array([0, 0, 0, 0.5]) * view.cell for found in equals]
        if (chosen := view.own(lowered, furthest, leading_cost=0)) is not None:
            return equals[chosen]
    return None


def _ranges(view: Surroundings, most: int) -> Iterator[_Range]:
    boxes = find_characters(view)
    heights, middles = boxes[:, 3] - boxes[:, 1], (boxes[:, :2] + boxes[:, 2:]) / 2
    across = gaps(boxes, boxes)[0] / heights[:, None]
    level = np.abs(middles[:, None, 1] - middles[:, 1]) < 0.3 * heights[:, None]
    alike = level & (np.abs(np.log(heights[:, None] / heights)) < np.log(SAME_HEIGHT))
    onward = np.where(level & (middles[:, 0] > middles[:, None, 0]), across, np.inf)
    # Short marks are skipped: a tilde may be as high as small text.
    onward[heights < 0.6 * heights[:, None]] = np.inf
    following = {
        i: j for i, row in enumerate(onward) if row[j := int(row.argmin())] < DASH_GAP and alike[i, j]
    }
    dashed = {i for i, j in following.items() if has_dash(view.ink, boxes[i], boxes[j])}
    lettered = {
        i: j
        for i, j in following.items()
        if across[i, j] < LETTER_GAP and middles[j, 0] - middles[i, 0] < WORD_PITCH * view.cell
    }
    # Brackets and the sides of a frame are narrow, and no words.
    wordy = level & (across < LONE_GAP) & (boxes[:, 2] - boxes[:, 0] > 0.45 * heights)

    def found(members: list[int], series: str, chances: Floats, with_dash: bool) -> Iterator[_Range]:
        chances[:2] = chances[most + 1 :] = 0
        words = wordy[members].any(axis=0) & (heights > 0.6 * heights[members[0]])
        words[members] = False
        if chances.max() > MIN_CHANCE:
            yield _Range(box_round(boxes[members]), series, chances, with_dash, not words.any())

    wanted = sorted({n for i in dashed | set(lettered) for n in (i, following[i])})
    read = dict(zip(wanted, read_characters(view.ink, boxes[wanted]), strict=True))
    for series in SERIES:
        columns = [LAST_CHARACTERS.index(symbol) for symbol in series]
        for start in (i for i in wanted if read[i][columns[0]] > MIN_CHANCE):
            run = [start]
            while (
                (after := following.get(run[-1])) is not None
                and (run[-1] in lettered or run[-1] in dashed)
                and len(run) < len(series)
                and read[after][columns[len(run)]] > MIN_CHANCE
            ):
                run.append(after)
            if start in dashed and len(run) < 3:
                last = following[start]
                chances = read[start][columns[0]] * np.append(0, read[last][columns])
                yield from found([start, last], series, chances, True)
            elif len(run) > 2:
                yield from found(run, series, _spelt([read[i][columns] for i in run]), False)


def _spelt(letters: Sequence[Floats]) -> Floats:
    chances = np.zeros(len(letters[0]) + 1)
    chances[len(letters)] = np.prod([letter[place] for place, letter in enumerate(letters)])
    return chances
